"""The real firmware on real MicroPython. An emulated second costs several real ones, so stories are short."""

import json
import subprocess
import sys
from contextlib import closing
from itertools import pairwise

import pytest
from rp2040py.gpio_pin import GPIOPinState

from benchmarks.on_chip import SMALLEST_STOCK_HEAP_BYTES, Probe, full_bag
from emulated.images import image, image_path, stock_path
from tatons.boards import pins
from tatons.drivers.watchdog import TIMEOUT_MS
from tatons.loop import first_voice
from tatons.storage import store
from tatons_host.emulated.board import EmulatedBoard
from tatons_host.emulated.terminal import on_terminal
from tatons_host.errors import BadInput
from tatons_host.scenario.parse import parse
from tatons_host.scenario.player import Failed, Player
from tatons_host.virtual.tags import STARTER_UIDS
from tatons_host.voice import pack


def tatons(*arguments, stdin=None):
    command = [sys.executable, "-c", "from tatons_host.cli import main; main()", *map(str, arguments)]
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stderr
    return result.stdout


class Story:
    """Plays a board a few steps at a time."""

    def __init__(self, board, opening=""):
        self.board = board
        self.events = []
        self._player = Player(board, self.events.append, parse(opening, "story"))

    def play(self, text):
        """The events of these steps, and those that the last call left unseen."""
        for step in parse(text, "story"):
            self._player.do(step)
        events = list(self.events)
        self.events.clear()
        return events


def named(events, *names):
    return [{key: event[key] for key in event if key != "t"} for event in events if event["event"] in names]


def piezo_levels(board, ms):
    """How long the piezo's two pins spent at each pair of levels."""
    a, b = (board.pico.rp2040.gpio[pin] for pin in (pins.PIEZO_A, pins.PIEZO_B))
    changes = []

    def note(*_):
        changes.append((board.pico.now_ms, (a.value == GPIOPinState.HIGH, b.value == GPIOPinState.HIGH)))

    stops = [pin.add_listener(note) for pin in (a, b)]
    note()
    board.pico.run(ms)
    note()
    for stop in stops:
        stop()
    spent = {}
    for (since, levels), (until, _) in pairwise(changes):
        if until - since > 1e-4:
            spent[levels] = spent.get(levels, 0) + until - since
    return spent


def levels_in_a_loud_note(story, ms):
    """Some notes last 30 ms or less, so one may end while it is measured. The next is then taken."""
    board = story.board
    for _ in range(10):
        board.run(board.now_us + 2_000_000, lambda: board.piezo.tone[1] == 50)
        is_loud, tones = board.piezo.tone[1] == 50, named(story.events, "tone")
        board.pico.run(3)
        levels = piezo_levels(board, ms)
        if is_loud and named(story.events, "tone") == tones:
            return levels
    raise AssertionError("no loud note lasted long enough")


def test_a_blank_pico_takes_our_image_and_a_voice_learns_its_tokens_and_speaks_a_relay_to_its_win():
    with closing(EmulatedBoard(image_path(), outputs=True, as_is=True)) as board:
        board.power_on()
        with on_terminal(board.pico) as terminal:
            said = tatons("install", "--voice", "en", "--story", "none", "--port", terminal.path)
        assert "installed and running" in said
        files = board.pico.image().files()
        installed = {name: content for name, content in files.items() if name not in store.FILES}
        assert installed == {"voice.en": pack.shipped("voice.en"), first_voice.FILE: b"en"}

        board.power_off()
        story = Story(board, "blank")
        assert named(story.play("send backup"), "backup")[0]["settings"]["voice"] == "en"
        story.play("set voice off")  # Speech is slow to emulate, so it is kept for the end.
        taps = "".join(f"tap {token} 0.25\n" for token in STARTER_UIDS)
        enrolled = named(story.play(f"{taps}wait 0.5"), "enrolled")
        assert [event["uid"] for event in enrolled] == list(STARTER_UIDS.values())
        story.play("set circuit sand ice sand ice\nset ogre_gap 3\ndice 2\npress")

        events = story.play("tap sand1")
        assert named(events, "hit") == [{"event": "hit", "player": 1, "terrain": "sand", "elf": 1}]
        lit = [event["pixels"] for event in named(events, "light")]
        assert any(len(pixels) == 12 and set(pixels) != {"000000"} for pixels in lit)

        board.place(STARTER_UIDS["snow1"])
        miss = {"event": "miss", "player": 2, "terrain": "snow", "target": "ice"}
        assert named(story.play("until miss"), "miss") == [miss]
        board.lift(STARTER_UIDS["snow1"])
        levels = levels_in_a_loud_note(story, 20)
        assert levels == pytest.approx({(True, False): 10, (False, True): 10}, abs=1)

        story.play("tap ice1 0.15\ntap sand2 0.15\ntap ice2 0.15\nwait 1.1")
        events = story.play("press\nwait 0.3")
        assert named(events, "roll") == [{"event": "roll", "player": 1, "die": 2, "ogre": -1}]

        before = named(story.play("status"), "state")
        assert (before[0]["elves"], before[0]["ogre"], before[0]["player"]) == ([4], -1, 2)
        assert named(story.play("reboot\nstatus"), "state") == before

        events = story.play("set voice en\npress\nwait 0.3\ntap sand1 0.25\nwait 0.3")
        assert named(events, "won")
        words = pack.Contents(pack.shipped("voice.en")).words["won"]
        for _ in range(100):
            if words in [event["words"] for event in named(events, "say")]:
                break
            events = story.play("wait 0.1")
        else:
            pytest.fail("the win was not spoken")
        assert board.pico.watchdog_resets == board.wires.uart.overruns == 0


def test_the_file_that_tatons_uf2_makes_of_stock_micropython_boots(tmp_path):
    tatons("uf2", stock_path(), "-o", tmp_path / "bag.uf2")
    with closing(EmulatedBoard(tmp_path / "bag.uf2", as_is=True)) as board:
        events = Story(board, "blank").play("tap grass1 0.2")
    assert [event["event"] for event in events[:4]] == ["boot", "ask", "listening", "enrolled"]
    assert store.SLOTS[0] in board.pico.image().files()


def test_the_fullest_bag_speaks_sets_up_and_restores_on_our_image_with_20_kb_to_spare():
    assert full_bag(image_path(), taken_bytes=20 * 1024)["set_up_free_bytes"] > 0


def test_the_fullest_bag_plays_sets_up_and_restores_on_the_smallest_heap_of_stock_micropython():
    assert full_bag(stock_path(), heap_bytes=SMALLEST_STOCK_HEAP_BYTES)["set_up_free_bytes"] > 0


def test_the_watchdog_restarts_a_hang_and_leaves_the_repl_alone():
    with closing(EmulatedBoard(image_path())) as board:
        story = Story(board)
        story.play("set circuit grass sand grass ice\npress\ntap grass1\nwait 0.2")
        hung_ms = board.pico.now_ms
        board.fault("hang")
        board.run(board.now_us + 10_000_000, lambda: board.pico.watchdog_resets)
        events = story.play("status")  # It has started again by the time it first sleeps.
        assert named(events, "boot")[0]["cause"] == "hang"
        assert named(events, "state")[0]["elves"] == [1]
        assert board.pico.now_ms - hung_ms < TIMEOUT_MS + 3000

        # Ctrl-C in mid-note, then 30 s at the REPL, as during a long copy.
        assert board.run(board.now_us + 1_000_000, lambda: board.piezo.tone[0])
        board.send(b"\x03")
        board.pico.run(30_000)
        assert board.pico.watchdog_resets == 1
        assert piezo_levels(board, 10).keys() == {(False, False)}

        board.send(b"\x04")
        assert named(story.play("until boot"), "boot")[0]["cause"] == "power"


@pytest.mark.parametrize("path", [image_path, stock_path])
def test_a_quiet_search_allocates_nothing(path):
    with closing(EmulatedBoard(path())) as board:
        probe = Probe(board)
        story = Story(board)
        story.play("press\nwait 0.5")
        before = probe.allocated()
        assert before > 0
        assert story.play("wait 1.5") == []
        assert probe.allocated() == before


def test_a_scenario_gives_the_same_events_as_on_cpython():
    scenario = """
        uptime 1073740.5  # The ticks wrap during the search.
        set players 3
        set circuit dealt
        status
        set circuit grass sand grass ice
        press
        tap grass1 0.2
        tap ice1 0.2
        tap uid:01020304 0.2
        fault reader_noise
        tap sand1 0.2
        tap grass2 0.2
        fault usb_unread
        tap snow1 0.2
        tap snow2 0.2
        tap bridge1 0.2
        tap ice2 0.2
        wait 1.1
        fault usb_ok
        wait 0.2
        expect out_of_breath
        press
        expect roll
        fault battery_low
        until fault
        power_cut
        status
    """
    on_cpython, on_chip = (
        [json.loads(line) for line in tatons("replay", "-", "--json", *runtime, stdin=scenario).splitlines()]
        for runtime in ((), ("--runtime", "rp2040", "--image", image_path()))
    )
    for event in on_cpython + on_chip:
        del event["t"]
    assert len(on_cpython) > 20
    assert on_chip == on_cpython


def test_a_firmware_that_cannot_start_says_why(tmp_path):
    (tmp_path / "bad.uf2").write_bytes(image().with_rom(b"").to_uf2())
    with closing(EmulatedBoard(tmp_path / "bad.uf2", as_is=True)) as board:
        with pytest.raises(Failed, match=r"(?s)firmware stopped.*ImportError"):
            Story(board, "blank")
        with pytest.raises(BadInput, match="cannot stage `fault crash`"):
            board.fault("crash")
