"""Prints the table of docs/figures.md. Exit code 1 if a target is missed, or could not be measured."""

import itertools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import (
    battery,
    fair_play,
    inputs,
    on_chip,
    page_latency,
    page_speed,
    reader_speed,
    recogniser,
    replay_speed,
    talk,
    webassembly,
)
from benchmarks import voice as speaking
from tatons import rules
from tatons.drivers.voice_pack import SHIPPED
from tatons_host.errors import UserError
from tatons_host.odds import relay_odds
from tatons_host.scenario.player import Failed
from tatons_host.scenario.runtimes import start_micropython
from tatons_host.simulator.site import runtime
from tatons_host.virtual.chip_commands import SLOW_CHIP, Quirks

# The figure, its target, its value, and whether that meets the target (None where there is no target).
Row = tuple[str, str, str, bool | None]

_HERE = Path(__file__).resolve().parent
_BAGS = 300


def _at_most(figure: str, value: float, target: float, unit: str) -> Row:
    return figure, f"{target:g} {unit} or less", f"{value:.3g} {unit}", value <= target


def _at_least(figure: str, value: float, target: float, unit: str, beside: str = "") -> Row:
    return figure, f"{target:g} {unit} or more", f"{value:.3g} {unit}{beside}", value >= target


def reader() -> Iterator[Row]:
    ours = reader_speed.ours_ms
    on_cells = max(ours(Quirks(waits_for_tags=waits)) for waits in (True, False))
    yield _at_most("Token in the field to verdict, 99th percentile, on cells (modelled)", on_cells, 50, "ms")
    yield _at_most("The same, on USB power (modelled)", ours(Quirks(), on_usb=True), 40, "ms")
    yield "The same, the floor that the chip allows (modelled)", "", f"{reader_speed.floor_ms():.3g} ms", None
    adafruit_ms, blocks_ms = reader_speed.adafruit_ms()
    yield "The same, Adafruit's library (modelled)", "", f"{adafruit_ms:.3g} ms", None
    yield "Longest that Adafruit's library blocks (modelled)", "", f"{blocks_ms:.3g} ms", None
    slow = ours(SLOW_CHIP)
    yield _at_most("Token to verdict on the slow chip, on cells (modelled)", slow, 60, "ms")
    lead = reader_speed.adafruit_ms(SLOW_CHIP)[0] / slow
    yield _at_least("Adafruit's library on that chip, against that (modelled)", lead, 2.5, "times")
    yield _at_most(
        "Shortest tap never missed in a search (modelled)", reader_speed.shortest_tap_ms(), 80, "ms"
    )
    yield _at_most(
        "Error of the minute under constant tapping (modelled)", reader_speed.minute_error_ms(), 10, "ms"
    )


def play() -> Iterator[Row]:
    yield _at_most("From a hit to the next target's cue (modelled)", inputs.next_cue_seconds(), 0.6, "s")
    lost = inputs.presses_lost()
    yield "Presses of 30 ms lost around an erase (modelled)", "none", f"{lost} of {inputs.TRIALS}", not lost
    for figure, times in (
        ("Reader blind after a saved verdict", inputs.blind_ms()),
        ("A cut loses a press, from its release", inputs.unsaved_ms("turn")),
        ("A cut loses a time-up", inputs.unsaved_ms("time_up")),
    ):
        yield f"{figure} (modelled)", "", f"{median(times):.0f} ms (median), {max(times):.0f} at worst", None


def _image(variable: str = "TATONS_IMAGE", name: str = "tatons.uf2") -> Path:
    image = Path(os.environ.get(variable) or _HERE.parent / ".cache" / name)
    if not image.exists():
        raise UserError(f"no {image}: see docs/emulator.md")
    return image


def chip() -> Iterator[Row]:
    found = on_chip.measure(_image())
    usual = f" (median {found['median_pass_ms']:.2g})"
    longest = f"{found['longest_pass_ms']:.3g} ms{usual}"
    yield "Longest pass in a game, writes and collections aside (emulated)", "", longest, None
    yield "A pass that saves a move (emulated)", "", f"{found['save_ms']:.2g} ms (median)", None
    yield "A pass that collects garbage (emulated)", "", f"{found['collection_ms']:.3g} ms", None
    boot = on_chip.boot_ms(_image())
    yield _at_most("Power-on to the first light (emulated)", boot["light"] / 1000, 0.3, "s")
    yield _at_most("Power-on to `ready`, with the voice on (emulated)", boot["ready"] / 1000, 1, "s")
    plain = f"{found['plain_free_bytes'] / 1000:.0f} KB"
    yield "Heap free at the peak of play, with no voice and no cards (emulated)", "", plain, None
    quiet = found["quiet_search_bytes"]
    yield "Allocation in a search with no tap (emulated)", "none", f"{quiet:.0f} bytes", not quiet


def memory() -> Iterator[Row]:
    extra = on_chip.story_heap(_image())["story_extra_bytes"] / 1000
    yield _at_most("Heap that a story takes beyond a relay (emulated)", extra, 5, "KB")
    found = on_chip.full_bag(_image())
    figure = "Heap free after set-up and a restore, with every feature on (emulated)"
    yield _at_least(figure, found["set_up_free_bytes"] / 1000, 80, "KB")
    peak, live = found["free_at_peak_bytes"] / 1000, found["free_without_garbage_bytes"] / 1000
    yield "Its heap free at the peak of play", "", f"{peak:.0f} KB ({live:.0f} KB without garbage)", None


def stock_memory() -> Iterator[Row]:
    figure = "Out of memory on stock MicroPython's smallest heap, with no voice (emulated)"
    try:
        found = on_chip.full_bag(_image("TATONS_PICO_IMAGE", "pico.uf2"), on_chip.SMALLEST_STOCK_HEAP_BYTES)
    except Failed as failure:
        yield figure, "never", " ".join(str(failure.args[1]).split()), False
    else:
        yield figure, "never", f"never; {found['set_up_free_bytes'] / 1000:.0f} KB stay free", True


def endurance() -> Iterator[Row]:
    with start_micropython([str(_HERE / "endurance.py")]) as process:
        found = json.loads(process.communicate()[0])
    figure = f"Heap growth over {found['games']:,} games (measured on the unix port)"
    yield figure, "none", f"{found['growth']} bytes", found["growth"] <= 0 and found["games"] >= 1000


def cells() -> Iterator[Row]:
    draw = battery.while_playing()
    alkaline, nimh = battery.life(draw, battery.ALKALINE), battery.life(draw, battery.NIMH)
    yield _at_least("Play on alkaline cells, until it stops saving (modelled)", alkaline.hours, 15, "h")
    yield "The same on NiMH cells (modelled)", "", f"{nimh.hours:.3g} h", None
    latched = battery.life(draw, battery.ALKALINE, latch=True).hours
    yield "The same on alkaline cells, with the latch (modelled)", "", f"{latched:.3g} h", None
    days = battery.left_alone(battery.ALKALINE, draw)
    figure = f"Cells with one game of {60 * draw.hours:.0f} minutes a day, never switched off"
    yield _at_least(f"{figure}, with the latch (modelled)", days.with_latch, 60, "days")
    yield "The same with no latch (modelled)", "", f"{days.without:.2g} days", None
    yield "A bag with no latch, left asleep on new cells (modelled)", "", f"{days.hours_asleep:.0f} h", None
    for name, kind in ("alkaline", battery.ALKALINE), ("NiMH", battery.NIMH):
        left = [
            battery.life(draw, kind._replace(fuse_ohms=ohms)).left_at_warning for ohms in battery.FUSE_OHMS
        ]
        yield (
            f"Play left at the low-battery warning on {name} cells, over the fuse's range (modelled)",
            "about a fifth: 10 to 30%",
            f"{min(left):.0%} to {max(left):.0%}",
            min(left) >= 0.1 and max(left) <= 0.3,
        )
    current = f"{draw.rail_ma:.0f} mA at 3.3 V, {draw.ring_ma:.0f} mA for the ring"
    yield "Mean current (modelled)", "", current, None
    writes = f"{draw.writes_per_game:.0f}, with {draw.erases_per_game:.0f} erases"
    yield "Flash writes in a relay (modelled)", "", writes, None


def voice() -> Iterator[Row]:
    on, off = (speaking.verdicts_ms(_image(), setting) for setting in ("en", "off"))
    yield _at_most("Token to verdict, worst, with the voice on (emulated)", max(on), 55, "ms")
    first = max(speaking.first_verdicts_ms(_image()))
    yield _at_most("The same for the first token after power-on (emulated)", first, 55, "ms")
    medians = f"{median(on):.3g} ms; {median(off):.3g} with no voice"
    yield "Token to verdict while it speaks, median (emulated)", "", medians, None
    gaps = speaking.stalls(_image())
    during = f"{gaps.flash_writes} flash writes and {gaps.collections} collections"
    yield (
        "Samples of a phrase that are wrong or late (emulated)",
        "none",
        f"{gaps.bad_samples} of {gaps.samples:,}, through {during}, of up to {gaps.longest_ms:.0f} ms",
        not gaps.bad_samples,
    )
    found = speaking.costs(_image())
    yield _at_most("From a hit to the next target's word (emulated)", found["hit_to_word_ms"] / 1000, 3, "s")
    peak, live = found["free_at_peak_bytes"] / 1000, found["free_without_garbage_bytes"] / 1000
    free = f"{peak:.0f} KB ({live:.0f} KB without garbage)"
    yield "Heap free at the peak, with the voice and no cards (emulated)", "", free, None
    hours = battery.life(battery.while_playing("en"), battery.ALKALINE).hours
    yield "Play on alkaline cells with the voice on (modelled)", "", f"{hours:.3g} h", None


def speech() -> Iterator[Row]:
    for language in SHIPPED:
        score = recogniser.score(language)
        terrains = f"{score.terrains} of {score.terrain_trials}"
        yield (
            f"Terrains that a recogniser gets, {language} (measured)",
            "all",
            terrains,
            score.terrains == score.terrain_trials,
        )
        share, count = (
            100 * score.phrases_right / score.phrases,
            f" ({score.phrases_right} of {score.phrases})",
        )
        yield _at_least(f"Phrases that it gets word for word, {language} (measured)", share, 90, "%", count)
        told = recogniser.story_score(language)
        figure = f"Lines of the stories that it gets word for word, {language} (measured)"
        yield figure, "", f"{told.phrases_right} of {told.phrases}", None


def words() -> Iterator[Row]:
    for language in SHIPPED:
        events = talk.relays(language)
        said, share = talk.heard(events)
        yield (
            f"Phrases that differ in six relays, {language} (simulated)",
            "",
            f"{len(said)} of {said.total()}",
            None,
        )
        yield f"The most repeated, {language}", "", '"{}", {} times'.format(*said.most_common(1)[0]), None
        yield f"Share of a search that is speech, {language}", "", f"{share:.1%}", None
        spoken, shown = talk.delays(events, language)
        figure = f"From a hit to the next target, worst once the reminders have faded, {language} (modelled)"
        yield _at_most(f"{figure}: its word", max(spoken), talk.SPOKEN_WITHIN_SECONDS, "s")
        yield _at_most(f"{figure}: the ring", max(shown), talk.SHOWN_WITHIN_SECONDS, "s")
        spoken, shown = talk.delays(talk.relays(language, calm="on"), language)
        yield _at_most("The same in calm mode: its word", max(spoken), talk.SPOKEN_WITHIN_SECONDS, "s")
        yield _at_most("The same in calm mode: the ring", max(shown), talk.SHOWN_WITHIN_SECONDS, "s")


def host() -> Iterator[Row]:
    short, long = replay_speed.times_real_time(6), replay_speed.times_real_time(60)
    yield _at_least("`tatons replay` against real time (measured)", long, 50, "times")
    cost = 10 * short / long
    yield (
        "Time for ten times the scenario (measured)",
        "10 times, within 10% of noise",
        f"{cost:.1f} times",
        cost <= 11,
    )
    small, large = replay_speed.peak_kb(6), replay_speed.peak_kb(60)
    sizes = f"{small:.0f} KB, then {large:.0f} KB"
    yield (
        "Memory beyond the steps, for ten times the scenario (measured)",
        "no more",
        sizes,
        large < 1.1 * small,
    )
    start = time.process_time()
    relay_odds(list(rules.TERRAINS * 11)[: rules.MAX_PLACES], 10, 0.4, rules.MAX_OGRE_GAP)
    yield _at_most("`tatons odds` on 64 places (measured)", time.process_time() - start, 1, "s")


def page() -> Iterator[Row]:
    worst = page_latency.measure()["overhead_worst_ms"]
    yield _at_most("Simulator: click to ring, beyond the reader's delay, worst (measured)", worst, 50, "ms")


def site() -> Iterator[Row]:
    files = runtime.fetch()
    found = page_speed.measure(files)
    slowed = f"with the processor slowed {page_speed.SLOWED} times"
    included = f"voices and {found['stories']} stories included"
    yield _at_most(f"`tatons.html`, {included} (measured)", found["megabytes"], 7, "MB")
    yield _at_most("The same, opened to `ready` (measured)", found["ready_s"], 2, "s")
    yield _at_most(f"The same, {slowed} (measured)", found["slowed_ready_s"], 5, "s")
    yield _at_most(
        f"Its longest story, chosen to shown, {slowed} (measured)", found["slowed_story_s"], 1, "s"
    )
    pace = found["slowed_pace"]
    yield (
        f"Its clock against the wall, {slowed}, voice on (measured)",
        "99% or more",
        f"{pace:.1%}",
        pace >= 0.99,
    )
    differs = webassembly.examples_that_differ(files)
    same = f"{len(differs) - sum(differs.values())} of {len(differs)}"
    yield "Examples with the same events on WebAssembly as on CPython", "all", same, not any(differs.values())


def fairness() -> Iterator[Row]:
    children = list(itertools.product(fair_play.DRAW_SECONDS, fair_play.ACCURACIES))
    fair = [fair_play.win_rates(*child, True, _BAGS) for child in children]
    printed = [fair_play.win_rates(*child, False, _BAGS // 10)[1] for child in children]
    for games, rates in zip(("the third game", "games 3 to 10"), zip(*fair)):
        met = min(rates) >= 0.55 and max(rates) <= 0.85
        yield f"Relays won with fair play, {games} (simulated)", "55 to 85%", _span(rates), met
    yield "The same children with the printed rules (simulated)", "", _span(tuple(printed)), None
    first, later = zip(*(fair_play.joined_win_rates(*group, _BAGS) for group in fair_play.JOINED_GROUPS))
    name = "Relays won by children who join with their elves"
    yield f"{name}, the first game (simulated)", "at least 70%", _span(first), min(first) >= 0.7
    met = min(later) >= 0.55 and max(later) <= 0.85
    yield f"{name}, games 2 to {fair_play.JOINED_GAMES} (simulated)", "55 to 85%", _span(later), met
    for how, with_cards in (("a card each", True), ("no card", False)):
        rates = tuple(fair_play.taking_turns(with_cards, _BAGS).values())
        name = f"Relays won by quick and slow groups in turn, with {how}, from their second (simulated)"
        yield name, "55 to 85%", _span(rates), min(rates) >= 0.55 and max(rates) <= 0.85


def _span(rates: tuple[float, ...]) -> str:
    return f"{100 * min(rates):.0f} to {max(rates):.0%}"


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    part.__name__: part
    for part in (
        reader,
        play,
        chip,
        memory,
        stock_memory,
        endurance,
        cells,
        voice,
        speech,
        words,
        host,
        page,
        site,
        fairness,
    )
}


def main(names: list[str]) -> int:
    if not set(names) <= set(PARTS):
        print(f"Name any of: {', '.join(PARTS)}; or nothing, for all.", file=sys.stderr)
        return 2
    print("| Figure | Target | Result |\n| --- | --- | --- |")
    missed = False
    for name in names or PARTS:
        try:
            for figure, target, value, met in PARTS[name]():
                missed |= met is False
                print(f"| {figure} | {target} | {value}{' **MISSED**' if met is False else ''} |", flush=True)
        except UserError as error:
            missed = True
            print(f"| {name} | | **NOT MEASURED**: {error} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
