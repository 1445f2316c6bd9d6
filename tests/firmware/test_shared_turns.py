"""The setting `turns`."""

import random
from collections import Counter

import pytest

from support import SHORT, TO_OUT_OF_BREATH, Bag
from tatons.state import settings
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

SHARED = "set players 3; set turns shared"
ROLL = "wait 1.2; press; wait 1.2"


@pytest.mark.parametrize(("turns", "starts"), [("rulebook", 3), ("shared", 2)])
def test_a_child_who_is_cut_off_rolls_and_with_shared_turns_starts_again(turns, starts):
    bag = Bag(f"set players 3; set turns {turns}; set turn_seconds 10; dice 1; press; tap grass1")
    bag.do(f"until time_up; {ROLL}")
    assert (bag.all("roll")[0]["player"], bag.state("player")) == (2, starts)


def test_a_child_who_ran_out_of_breath_has_drawn_and_passes_the_bag():
    bag = Bag(f"{SHARED}; {SHORT}; {TO_OUT_OF_BREATH}; wait 1; power_cut; dice 1; {ROLL}")
    assert (bag.all("roll")[0]["player"], bag.state("player")) == (1, 2)


@pytest.mark.parametrize("mode", settings.MODES)
def test_each_game_that_was_played_moves_the_first_seat_on(mode):
    bag, firsts = Bag(f"{SHARED}; set voice en; set mode {mode}"), []
    for _ in range(4):
        bag.do("send new_game; send new_game; power_cut; wait 1; press; wait 1; power_cut")
        firsts.append(bag.all("turn")[-1]["player"])
    assert firsts == [1, 2, 3, 1]
    assert bag.do("send new_game; set turns rulebook; press")[-1]["player"] == 1


@pytest.mark.parametrize(("turns", "players"), [("rulebook", [1, 1, 1, 1]), ("shared", [1, 2, 3, 1])])
def test_practice_passes_the_bag_after_every_token(turns, players):
    bag = Bag(f"set players 3; set turns {turns}; set terrains 3; set mode practice; press")
    for _ in range(2):
        bag.do(f"tap snow1; wait 1; power_cut; wait 1; tap {bag.state('target')}1; wait 1.2")
    assert [event["player"] for event in bag.events if event["event"] in ("hit", "miss")] == players


def next_step(state, chance):
    if state["undoable"] and chance.random() < 0.3:
        return "send undo"
    if state["last_touch"] and chance.random() < 0.1:
        return "send take_back"
    if state["phase"] != "search":
        return chance.choice(["press"] * 5 + ["power_cut"])
    in_bag = [name for name, uid in STARTER_UIDS.items() if uid not in state["out"]]
    right = [name for name in in_bag if STARTER_SET[STARTER_UIDS[name]] == state["target"]]
    taps = [f"tap {chance.choice(right)}"] * 6 + [f"tap {chance.choice(in_bag)}"] * 3
    return chance.choice([*taps, "until time_up", "hold 1.2", "power_cut"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_in_a_shared_relay_no_two_children_differ_by_more_than_one_draw(seed):
    chance, players = random.Random(seed), 4 - seed
    bag = Bag(f"seed {seed}; set players {players}; set turns shared; set turn_seconds 10; set ogre_gap 3")
    bag.do("set circuit " + "grass sand grass ice grass snow " * 2)
    draws, owed = Counter(), None
    for _ in range(130):
        state = bag.state()
        if state["phase"] == "over":
            draws, owed = Counter(), None
            bag.do("send new_game")
            continue
        for event in bag.do(next_step(state, chance) + "; wait 1.05"):
            if event["event"] in ("hit", "miss"):
                assert owed in (None, event["player"])
                draws[event["player"]] += 1
                owed = None
            elif event["event"] in ("undone", "taken_back"):
                draws[event["player"]] -= 1
                owed = event["player"]
        counts = [draws[player] for player in range(1, players + 1)]
        # A find may be taken back after others have missed. Its finder then draws next, as checked above.
        if owed and max(counts) - draws[owed] > 1:
            counts[owed - 1] += 1
        assert max(counts) - min(counts) <= 1
    met = {event["event"] for event in bag.events}
    assert met >= {"time_up", "out_of_breath", "undone", "taken_back"}
    assert len(bag.all("boot")) > 1
    assert not bag.all("fault")
