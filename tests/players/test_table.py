"""Simulated players move pawns and tokens of their own. Their table must equal the bag's after every step.

tests/simulator/page/test_players.py plays the same games by the page.
"""

import pytest

from players import cardboard, senses
from tatons.game.start_line import StartLine
from tatons.outputs import track
from tatons.outputs.track import Track
from voice.speaking import SpeakingBag

SENSES = {"ring": ("off", senses.by_ring), "voice": ("en", senses.by_voice)}

pytestmark = pytest.mark.usefixtures("silent_samples")


def play(name, sense):
    voice, follow = SENSES[sense]
    bag = SpeakingBag(f"{cardboard.set_up(name)}; dice 3 2 3", voice)

    def attend(table, steps):
        start = len(bag.events)
        bag.do(f"{steps}; wait 2")
        while bag.now - max(map(end_of_telling, bag.events[start:])) < 2600:
            bag.do("wait 0.5")
        follow(table, bag.events[start:])
        table.check(bag.board.state(), sum(roll["die"] for roll in bag.all("roll")))

    cardboard.play(name, bag.board.state, attend)


def end_of_telling(event):
    """0 for an event that tells nothing. Ticks are quieter than any tune."""
    tells = event["event"] in ("announce", "say") or event.get("duty") == 50
    return event["t"] + event.get("ms", 0) if tells else 0


@pytest.mark.parametrize("sense", SENSES)
@pytest.mark.parametrize("name", cardboard.GAMES)
@pytest.mark.slow
def test_the_players_table_is_the_bags(name, sense):
    play(name, sense)


def hasty_presses_cut_all(monkeypatch):
    add = Track.add
    cuttable = {track.FULL: track.BRIEF}
    monkeypatch.setattr(
        Track,
        "add",
        lambda self, now, told: add(
            self,
            now,
            [
                track.Entry(cuttable.get(each.priority, each.priority), each.kind, each.parts, each.fault)
                for each in told
            ],
        ),
    )


def tiles_have_two_places(monkeypatch):
    described = StartLine._described
    monkeypatch.setattr(StartLine, "_described", lambda self: (self.gap // 2 + 2, *described(self)[1:]))


@pytest.mark.slow
@pytest.mark.parametrize("sense", SENSES)
@pytest.mark.parametrize("plant", [hasty_presses_cut_all, tiles_have_two_places])
def test_the_players_notice_a_planted_fault(plant, sense, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        play("relay on face B", sense)
