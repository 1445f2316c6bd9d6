"""The firmware with its voice on, on the emulated RP2040. docs/figures.md says what each figure counts."""

from array import array
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import on_chip
from benchmarks.playing import shows_a_miss
from tatons.announcer import lessons
from tatons.drivers.speech_codec import RATE
from tatons.drivers.voice_pack import FILE_PREFIX
from tatons.storage import store
from tatons_host.bag import Bag
from tatons_host.emulated.board import EmulatedBoard
from tatons_host.virtual.chip_commands import LIST_PASSIVE_TARGET
from tatons_host.virtual.tags import STARTER_SET
from tatons_host.voice import pack, phrases

_VERDICTS = 20
_RETRY_ON = bytes.fromhex("3205ff0101")
_LATE_US = 200  # Two samples.


class Stalls(NamedTuple):
    """While the bag spoke."""

    samples: int
    bad_samples: int  # Wrong, late or missing.
    flash_writes: int
    collections: int
    longest_ms: float


def _booted(board: EmulatedBoard, stored: str) -> Bag:
    """With what those steps leave in the store, for a table whose reminders have all faded."""
    record = store.encode(1, {"tokens": STARTER_SET, "coached": lessons.HEARINGS})
    files = {name: data for name, data in Bag().board.files().items() if name not in store.FILES}
    files[store.SLOTS[0]] = record
    return Bag(board=board, files=Bag(stored, files=files).board.files())


def _heard(bag: Bag, start: int = 0) -> list[tuple[int, Any]]:
    return list(zip(bag.times_us, bag.events))[start:]


def _next_phrase(bag: Bag, words: str = "") -> tuple[int, Any]:
    start = len(bag.events)
    for _ in range(1000):
        bag.board.run(bag.board.now_us + 5000)
        for us, event in _heard(bag, start):
            if event["event"] == "say" and words in event["words"]:
                return us, event
    raise RuntimeError("no such phrase came in 5 s")


def stalls(image: Path) -> Stalls:
    """One phrase, with saves and collections all through it, against its decoding on the computer."""
    contents = pack.Contents(pack.shipped(FILE_PREFIX + "en") or b"")
    with closing(EmulatedBoard(image, outputs=True)) as board:
        probe, runs = on_chip.Probe(board), []
        bag = _booted(board, "set voice en")
        board.speaker.on_samples = lambda start_us, levels: runs.append((start_us, array("H", levels)))
        board.send(b"new_game\n")
        began_us, said = _next_phrase(bag, contents.words["elf_at_start"])
        ends_us = began_us + 1000 * said["ms"]
        writes, saves, collections = board.pico.flash_writes, len(probe.saves_ms), len(probe.collections_ms)
        while board.now_us < ends_us - 400_000:
            bag.do("set brightness 3; set brightness 2; wait 0.1")
        writes = board.pico.flash_writes - writes
        stalls_ms = probe.saves_ms[saves:] + probe.collections_ms[collections:]
        collections = len(probe.collections_ms) - collections
        board.run(max(board.now_us, ends_us + 10_000))
    expected, at, good = contents.levels("elf_at_start"), 0, 0
    for start_us, levels in (run for run in runs if run[0] >= began_us):
        if abs(start_us - began_us - at * 1e6 / RATE) < _LATE_US + at * 0.01:  # The timer is 70 ppm fast.
            good += sum(level == wanted for level, wanted in zip(levels, expected[at:]))
        at += len(levels)
    return Stalls(len(expected), len(expected) - good, writes, collections, max(stalls_ms))


def verdicts_ms(image: Path, voice: str) -> list[float]:
    """For tokens that come just too late for a search, each while the bag says or plays the target."""
    times = []
    with closing(EmulatedBoard(image, outputs=True)) as board:
        bag = _booted(board, f"set voice {voice}")
        bag.do("wait 0.3; press")
        for trial in range(_VERDICTS):
            bag.do("wait 1")  # Or the ring's limit on flashes would hold the verdict back.
            bag.do(f"hold 0.05; wait {0.05 + 0.013 * trial:.3f}")  # A press in a search repeats the target.
            for searching in (False, True):
                while board.reader.searching() != searching:
                    board.run(board.now_us + 100)
            times.append(_verdict_ms(bag, f"{('ice', 'snow', 'sand')[trial % 3]}1", voice != "off"))
    return times


def first_verdicts_ms(image: Path) -> list[float]:
    """Until a chip has read a tag, the driver now and then tries a search with a retry, which is slower.

    The first token after power-on comes just too late for that search, and then for the one before it.
    """
    return [_first_verdict_ms(image, searches_before) for searches_before in (0, 1)]


def _first_verdict_ms(image: Path, searches_before: int) -> float:
    with closing(EmulatedBoard(image, outputs=True)) as board:
        bag = _booted(board, "set voice en")
        bag.do("wait 0.3; press; wait 1; hold 0.05")
        searches: list[int] = []  # How many have begun since each time that the retry was turned on.

        def count(us: int, kind: str, data: bytes) -> None:
            if kind == "command" and data == _RETRY_ON:
                searches.append(0)
            elif kind == "command" and data[0] == LIST_PASSIVE_TARGET and searches:
                searches[-1] += 1

        board.reader.on_traffic = count
        while len(searches) < 2 or searches[-1] < (searches[0] if searches_before else 1):
            board.run(board.now_us + 100)
        return _verdict_ms(bag, "ice1", False)


def _verdict_ms(bag: Bag, token: str, is_speaking: bool) -> float:
    placed_us, start = bag.board.now_us, len(bag.events)
    bag.do(f"tap {token} 0.1; wait 0.2")
    heard = _heard(bag, start)
    if is_speaking and not any(event["event"] == "say_cut" for _, event in heard):
        raise RuntimeError("the bag was not speaking when the token came")
    shown_us = next(us for us, event in heard if shows_a_miss(event.get("pixels", [])))
    return (shown_us - placed_us) / 1000


def costs(image: Path) -> dict[str, float]:
    """In play, on a bag with no cards that starts with its voice on."""
    with closing(on_chip.UnseededBoard(image, outputs=True)) as board:
        probe = on_chip.Probe(board)
        bag = _booted(board, "set voice en; set circuit grass sand ice snow")
        bag.do("wait 0.3; press; wait 0.3; tap grass1")
        hit_us = next(us for us, event in _heard(bag) if event["event"] == "hit")
        said_us, _ = _next_phrase(bag, phrases.by_name("en")["sand"])
        bag.do("tap snow1; wait 0.5; hold 1.2; wait 0.3")
    return {
        "hit_to_word_ms": (said_us - hit_us) / 1000,
        "free_at_peak_bytes": probe.heap_bytes - max(probe.before_collections),
        "free_without_garbage_bytes": probe.heap_bytes - max(probe.after_collections),
    }
