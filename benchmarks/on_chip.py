"""The firmware's time and memory on the emulated RP2040. docs/figures.md says what each figure counts."""

import json
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from rp2040py.peripherals.peripheral import BasePeripheral

from tatons.rules import MAX_PLACES, TERRAINS
from tatons.state.cards import MAX_CARDS
from tatons_host.bag import Bag
from tatons_host.emulated.board import EmulatedBoard
from tatons_host.scenario.parse import parse
from tatons_host.scenario.player import Player
from tatons_host.story import pack as story_pack

PROBE_ADDRESS = 0x40070000  # Nothing is there on a real chip.
BEGIN, END, ASKED, WEIGHING, HEAP, COLLECTED, HEAP_SIZE = range(0, 28, 4)

# Runs before the firmware's own main.py, and tells the probe of each pass and collection after loading.
BOOT_PY = f"""
import gc, sys
from machine import mem32
mem32[{PROBE_ADDRESS + HEAP_SIZE}] = gc.mem_alloc() + gc.mem_free()
step = None

def weigh(register):
    mem32[{PROBE_ADDRESS + WEIGHING}] = 0
    mem32[register] = gc_mem_alloc()

def timed_step(self, ticks):
    mem32[{PROBE_ADDRESS + BEGIN}] = 0
    wait = step(self, ticks)
    mem32[{PROBE_ADDRESS + END}] = 0
    if mem32[{PROBE_ADDRESS + ASKED}]:
        weigh({PROBE_ADDRESS + HEAP})
    return wait

class WatchedGc:
    def __getattr__(self, name):
        return getattr(real_gc, name)

    def mem_free(self):  # The bag asks once, when it has loaded.
        global step
        from tatons.loop.supervisor import Supervisor
        step, Supervisor.step = Supervisor.step, timed_step
        return real_gc.mem_free()

    def collect(self):
        if not step:
            return real_gc.collect()
        weigh({PROBE_ADDRESS + HEAP})
        real_gc.collect()
        weigh({PROBE_ADDRESS + COLLECTED})

real_gc, gc_mem_alloc = gc, gc.mem_alloc
sys.modules["gc"] = WatchedGc()
"""

OPENING = """
set turn_seconds 10
set circuit grass sand grass ice snow bridge pebbles
dice 1
press
tap grass1
tap ice1
status
hold 1.2
expect paused
wait 0.5
press
expect resumed
wait 0.3
"""
# The countdown's loop, with nothing tapped.
QUIET_SEARCH = "wait 2"
WARNING = "until warning\nwait 0.3"
QUIET_HURRY = "wait 2"
SEQUEL = """
until time_up
wait 1.1
press
expect roll
set calm on
tap snow2
expect memo
wait 0.8
press
tap sand1
expect hit
tap snow1
expect miss
tap uid:01020304
expect ignored
status
wait 0.3
"""
QUIET_CALM_SEARCH = "wait 1.5"
ENDING = """
tap grass2
tap ice2
expect hit terrain=ice
hold 1.2
expect paused
wait 0.5
"""

# For the heap: a voice, fair play, the longest circuit, an old game, and as many and as long cards as fit.
_LONG_CARD = "mode=relay players=4 turn_seconds=120 ogre_gap=3 fair_play=on volume=3 brightness=2 new_game"
FULL_BAG = """
send card 04ca4d00000000 key
set voice en
set fair_play on
set circuit """ + " ".join((TERRAINS * 11)[:MAX_PLACES])
# The waits are for whole saves, which take this bag up to 0.6 s.
FULL_PLAY = """
press; wait 0.3
tap grass1 0.2; expect hit
tap snow1 0.2
hold 1.1; expect paused
tap uid:04ca4d00000001; wait 0.6
press; wait 0.3
tap grass1 0.2; expect hit
hold 1.2; expect paused
"""
FULL_SET_UP = """
tap uid:04ca4d00000000; wait 0.3; expect setup
tap grass1 0.2
press
send backup
set mode memory
set mode practice
set mode timer
set mode race
"""
FULL_SEQUEL = "wait 0.6; press; wait 0.3; tap grass1 0.2; send backup"
_STORY = "story.en.cake"
SMALLEST_STOCK_HEAP_BYTES = 233_792  # Of a preview build of MicroPython 1.29.


class UnseededBoard(EmulatedBoard):
    """As on a table, where no command comes. The first, even the player's seed, loads 5 KB of code."""

    def send(self, data: bytes) -> None:
        if not data.startswith(b"seed "):
            super().send(data)


class Probe(BasePeripheral):
    """Put it on a board before the power comes on."""

    def __init__(self, board: EmulatedBoard, heap_bytes: int = 0, taken_bytes: int = 0) -> None:
        """It takes `taken_bytes` of the heap away, or else all beyond `heap_bytes`."""
        super().__init__(board.pico.rp2040, "probe")
        self.passes_ms: list[float] = []  # Those that neither write nor collect.
        self.saves_ms: list[float] = []
        self.collections_ms: list[float] = []
        self.heap_bytes = 0
        self.before_collections: list[int] = []
        self.after_collections: list[int] = []
        self._pico = board.pico
        self._asked = self._collected = False
        self._began_ms = self._weighing_since_ms = 0.0
        self._flash_writes = self._heap = self._allocated = 0
        self._pico.map(PROBE_ADDRESS, self)
        taken = f"max(0, gc.mem_alloc() + gc.mem_free() - {heap_bytes})" if heap_bytes else taken_bytes
        board.preload({"boot.py": f"{BOOT_PY}taken = bytearray({taken})".encode()})

    def allocated(self) -> int:
        """Bytes allocated since boot, by gc.mem_alloc() at the end of the next pass."""
        self._asked = True
        if not self._pico.run(1000, until=lambda: not self._asked):
            raise RuntimeError("the firmware's loop does not run")
        return self._allocated

    def read_uint32(self, offset: int) -> int:
        return self._asked

    def write_uint32(self, offset: int, value: int) -> None:
        pico = self._pico
        if offset == BEGIN:
            self._began_ms, self._flash_writes, self._collected = pico.now_ms, pico.flash_writes, False
        elif offset == END:
            wrote = pico.flash_writes != self._flash_writes
            times = self.saves_ms if wrote else self.collections_ms if self._collected else self.passes_ms
            times.append(pico.now_ms - self._began_ms)
        elif offset == HEAP_SIZE:
            self.heap_bytes = value
        elif offset == WEIGHING:
            self._weighing_since_ms = pico.now_ms
        else:
            self._began_ms += pico.now_ms - self._weighing_since_ms  # Weighing is not the firmware's work.
            if offset == HEAP:
                self._allocated += value - self._heap
                self._asked = False
                pico.stop()
            (self.before_collections if offset == HEAP else self.after_collections).append(value)
            self._heap, self._collected = value, offset == COLLECTED


def boot_ms(image: Path) -> dict[str, float]:
    """When each kind of event first comes, with the voice on and nothing added to the firmware."""
    first_ms: dict[str, float] = {}

    def note(event: dict[str, Any]) -> None:
        first_ms.setdefault(event["event"], board.pico.now_ms)

    with closing(EmulatedBoard(image, outputs=True, language="fr")) as board:
        board.preload(Bag("set voice fr").board.files())  # The French pack is the longer to check.
        board.report = note
        board.power_on()
        board.run(5_000_000, lambda: "ready" in first_ms)
    return first_ms


def measure(image: Path) -> dict[str, float]:
    with closing(EmulatedBoard(image)) as board:
        probe = Probe(board)
        parts = [
            parse(text, "on_chip")
            for text in (OPENING, QUIET_SEARCH, WARNING, QUIET_HURRY, SEQUEL, QUIET_CALM_SEARCH, ENDING)
        ]
        events: list[dict[str, Any]] = []
        player = Player(board, events.append, [step for part in parts for step in part])
        probe.passes_ms.clear()  # The game has not begun, and one of those loaded the link's commands.
        quiet_bytes = 0
        for number, part in enumerate(parts):
            before, heard = probe.allocated(), len(events)
            for step in part:
                player.do(step)
            if number % 2:
                quiet_bytes += probe.allocated() - before
                if events[heard:]:
                    raise RuntimeError(f"the search was not quiet: {events[heard:]}")
    return {
        "longest_pass_ms": max(probe.passes_ms),
        "save_ms": median(probe.saves_ms),
        "collection_ms": max(probe.collections_ms),
        "median_pass_ms": median(probe.passes_ms),
        "plain_free_bytes": probe.heap_bytes - max(probe.before_collections),
        "quiet_search_bytes": quiet_bytes,
    }


def full_bag(image: Path, heap_bytes: int = 0, taken_bytes: int = 0) -> dict[str, float]:
    """Plays, sets up, backs up and restores. Raises Failed if the bag runs out of memory."""
    deck = "".join(f"send card 04ca4d000000{number:02x} {_LONG_CARD};" for number in range(1, MAX_CARDS))
    stored = Bag(deck + FULL_BAG).board.files()
    with closing(UnseededBoard(image, outputs=True)) as board:
        probe = Probe(board, heap_bytes, taken_bytes)
        bag = Bag(FULL_PLAY, board=board, files=stored)
        found = {
            "free_at_peak_bytes": probe.heap_bytes - max(probe.before_collections),
            "free_without_garbage_bytes": probe.heap_bytes - max(probe.after_collections),
        }
        backup = next(event for event in bag.do(FULL_SET_UP) if event["event"] == "backup")
        parts = {"settings": backup["settings"], "tokens": backup["tokens"], "cards": backup["cards"]}
        bag.do("send restore " + json.dumps(parts, separators=(",", ":")))
        bag.do(FULL_SEQUEL)
        seen = {event.get("command", event["event"]) for event in bag.events}
        if missing := {"hit", "say" if board.pico.image().rom else "tone", "card", "setup", "restore"} - seen:
            raise RuntimeError(f"the full bag gave no {missing}")
        return {**found, "set_up_free_bytes": probe.heap_bytes - max(probe.after_collections)}


def story_heap(image: Path) -> dict[str, float]:
    """The least free heap, without garbage, in a talking relay and in a story's longest passage.

    Both games are begun on the virtual board, which is quicker, and spares the chip the link's commands.
    """
    opening = "set voice en; send join 1; send join 2"
    relay = Bag(f"{opening}; press; wait 1").board.files()
    story, passages = Bag(f"{opening}; send story {_STORY}; press; wait 1"), []
    while (state := story.state())["phase"] == "search":
        if state["target"]:
            lines = sum(len(scene["lines"]) for scene in state["story"]["scenes"])
            passages.append((lines, state["target"], story.board.files()))
        story.do(f"tap {state['target'] or 'ice'}1; wait 3")
    _, target, stored = max(passages, key=lambda passage: passage[0])
    relay_bytes = _least_free(image, relay, "press; wait 0.3", "grass")
    story_bytes = _least_free(image, stored | {_STORY: story_pack.shipped(_STORY) or b""}, "wait 1.2", target)
    return {"story_free_bytes": story_bytes, "story_extra_bytes": relay_bytes - story_bytes}


def _least_free(image: Path, stored: dict[str, bytes], opening: str, target: str) -> int:
    wrong = TERRAINS[TERRAINS.index(target) - 1]
    steps = f"{opening}; tap {wrong}1 0.2; expect miss; wait 0.4; tap {target}1 0.2; expect hit; wait 0.8"
    with closing(UnseededBoard(image, outputs=True)) as board:
        probe = Probe(board)
        bag = Bag(steps, board=board, files=stored)
    voices = {event.get("voice") for event in bag.events if event["event"] == "say"}
    if ("story" if _STORY in stored else "en") not in voices:
        raise RuntimeError("the bag did not speak")
    return probe.heap_bytes - max(probe.after_collections)
