"""What simulated children hear in six relays in a row. docs/figures.md has the method.

Run it alone, with a language, to read the transcript.
"""

import random
import sys
from collections import Counter
from typing import Any, NamedTuple
from unittest import mock

from tatons import rules
from tatons.drivers import speaker, speech_codec
from tatons.outputs import cues
from tatons_host.scenario.parse import parse
from tatons_host.scenario.player import Player
from tatons_host.virtual.board import VirtualBoard
from tatons_host.virtual.tags import STARTER_SET
from tatons_host.voice import phrases

GAMES = 6
# Once the reminders have faded, the next target must follow a hit within these many seconds.
SPOKEN_WITHIN_SECONDS = 3
SHOWN_WITHIN_SECONDS = 0.6
_DRAW_SECONDS = (6, 16)
_QUIET_MS = 1500  # Between searches, they press once the bag has been silent this long.
_SET_UP_QUIET_MS = 14_000  # Before a game they take longer, though not so long that they seem stuck.
_ACCURACY = 0.75


class Heard(NamedTuple):
    phrases: Counter[str]
    search_share: float  # Of the searches' time, how much is speech.


class Delays(NamedTuple):
    """The seconds from each hit to the start of the next target's word, and to its pattern on the ring."""

    spoken: list[float]
    shown: list[float]


def skip_frame(frame: Any, codebook: Any, state: Any, ring: Any) -> None:
    """In place of the decoder, which is slow, where only words and times matter."""
    state[speech_codec.POSITION] += speech_codec.FRAME_SAMPLES


@mock.patch.object(speaker, "decode", skip_frame)
def relays(language: str, calm: str = "off") -> list[dict[str, Any]]:
    """Return every event of the games of four children, who join a bag that has taught nobody yet."""
    events: list[dict[str, Any]] = []
    board, chance = VirtualBoard(outputs=True), random.Random(1)
    player, games = Player(board, events.append), GAMES

    def do(*steps: str) -> Any:
        for step in parse("\n".join(steps)):
            player.do(step)
        return board.state()

    def speech_ends() -> int:
        return next(int(each["t"] + each["ms"]) for each in reversed(events) if each["event"] == "say")

    state = do(f"set calm {calm}", f"set voice {language}", "power_cut", "wait 1")
    for elf in range(rules.MAX_PLAYERS):
        state = do(f"send join {elf + 1}", "wait 3")
    while games:
        if state["phase"] != rules.SEARCH:
            do("wait 2")
            while player.now_ms() < speech_ends() + (_QUIET_MS if state["started"] else _SET_UP_QUIET_MS):
                do("wait 0.5")
            games -= state["phase"] == rules.OVER
            state = do("press") if games else state
            continue
        state = do(f"wait {min(chance.uniform(*_DRAW_SECONDS), state['left_ms'] / 1000 + 0.1):.1f}")
        if state["phase"] == rules.SEARCH:
            in_bag = [uid for uid in STARTER_SET if uid not in state["out"]]
            right = [uid for uid in in_bag if STARTER_SET[uid] == state["target"]]
            wrong = [uid for uid in in_bag if uid not in right]
            state = do(f"tap uid:{chance.choice(right if chance.random() < _ACCURACY else wrong)}")
    return events


def heard(events: list[dict[str, Any]]) -> Heard:
    speech: list[list[int]] = []
    searches: list[list[int]] = []
    for event in events:
        name, now = event["event"], event["t"]
        if name == "say":
            speech.append([now, now + event["ms"]])
        elif name == "say_cut":
            speech[-1][1] = now
        elif name == "turn":
            searches.append([now, now])
        elif name in ("time_up", "out_of_breath", "won"):
            searches[-1][1] = now
    spoken = sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a in speech for b in searches)
    said = Counter(event["words"] for event in events if event["event"] == "say")
    return Heard(said, spoken / sum(end - start for start, end in searches))


def delays(events: list[dict[str, Any]], language: str) -> Delays:
    """Measure each hit that leaves a target to find, after the first game, whose reminders take longer."""
    words, found = phrases.by_name(language), Delays([], [])
    second_game = next(index for index, event in enumerate(events) if event["event"] in ("won", "caught"))
    hit_ms, target = 0, ""
    waiting_for: set[str] = set()
    for event in events[second_game:]:
        name, now = event["event"], event["t"]
        if name == "hit":
            hit_ms = now
        elif name == "time_up":  # The target is no longer wanted, so it is rightly left unsaid.
            waiting_for = set()
        for _, kind, *values in event.get("news", ()):
            if kind == "search" and now - hit_ms < 100:
                target, waiting_for = values[1], {"say", "light"}
        if name == "say" and name in waiting_for and event["words"] == words[target]:
            found.spoken.append((now - hit_ms) / 1000)
            waiting_for.remove(name)
        elif name == "light" and name in waiting_for and _shows(event["pixels"], target):
            found.shown.append((now - hit_ms) / 1000)
            waiting_for.remove(name)
    return found


def _shows(pixels: list[str], terrain: str) -> bool:
    pattern, _ = cues.named(terrain).light[0]
    return [pixel != "000000" for pixel in pixels] == [ink == ord("#") for ink in pattern]


def transcript(events: list[dict[str, Any]]) -> str:
    """A line for each thing that happens, with what is said after it."""
    text = ""
    for event in events:
        name = event["event"]
        if name in ("boot", "joined", "turn", "hit", "miss", "time_up", "out_of_breath", "roll", "new_game"):
            text += f"\n{event['t'] // 1000:5} s {name:14}"
        elif name in ("say", "say_cut"):
            text += " " + event.get("words", "[cut]")
    return text


if __name__ == "__main__":
    print(transcript(relays(sys.argv[1])))
