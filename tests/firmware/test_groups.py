"""Fair play, when several groups share a bag."""

import json

import pytest

from benchmarks import fair_play
from support import Bag

QUICK, SLOW, PLAIN, OTHER = (f"047a70070{number}5c80" for number in range(1, 5))
CARDS = (
    f"send card {QUICK} fair_play=on new_game; send card {SLOW} fair_play=on; send card {PLAIN} fair_play=off"
)


def play(bag, seconds):
    """Three finds at this pace, if there is time; then the game is given up."""
    bag.do("wait 1.2; press")
    for _ in range(3):
        bag.do(f"wait {seconds}; tap {bag.state('target')}1")
    bag.do("until time_up" if bag.state("phase") == "search" else "wait 1")
    bag.do("send new_game; wait 1; power_cut")
    return bag.state("turn_ms")


def seat(bag, card):
    bag.do(f"wait 1.2; tap uid:{card}; wait 1; power_cut")
    return bag.state("turn_ms")


@pytest.fixture
def met():
    """A bag that has met both groups, and the turn that it gives each."""
    bag = Bag(f"set turn_seconds 10; {CARDS}")
    assert seat(bag, QUICK) == 10_000
    quick = play(bag, 2)
    bag.do("set turn_seconds 40")
    assert seat(bag, SLOW) == 40_000
    slow = play(bag, 11)
    assert slow > 3 * quick
    return bag, quick, slow


def test_each_card_keeps_its_groups_pace_through_power_cuts_and_other_cards(met):
    bag, quick, slow = met
    assert [seat(bag, card) for card in (QUICK, SLOW, PLAIN, SLOW, QUICK)] == [
        quick,
        slow,
        40_000,
        slow,
        quick,
    ]
    assert not bag.all("fault")


def test_a_group_with_no_card_leaves_the_last_cards_pace_alone(met):
    bag, _, _ = met
    seat(bag, QUICK)
    quick = play(bag, 2)
    assert play(bag, 15) > 3 * quick
    play(bag, 15)
    assert seat(bag, QUICK) == quick


@pytest.mark.parametrize("erase", ["send erase_paces", f"send drop {QUICK}; {CARDS}"])
def test_erasing_the_paces_or_dropping_a_card_erases_its_pace(met, erase):
    bag, _, _ = met
    bag.do(erase)
    assert seat(bag, QUICK) == 40_000


def paces(bag):
    return bag.backup().get("paces", {})


def restore(backup, *parts):
    return "send restore " + json.dumps({part: backup[part] for part in ("settings", "tokens", *parts)})


def test_no_setting_and_no_restore_erases_a_pace(met):
    bag, quick, _ = met
    held = bag.backup()
    assert set(held["paces"]) == {QUICK, SLOW}
    for steps in ("set fair_play off", "send defaults", "send join 2", restore(held), restore(held, "cards")):
        bag.do(f"wait 1.2; {steps}; wait 0.5; power_cut")
        assert paces(bag) == held["paces"], steps
    assert seat(bag, QUICK) == quick


def test_the_pace_of_a_table_with_no_card_waits_while_fair_play_is_off():
    bag = Bag("set turn_seconds 10; set fair_play on")
    turn, held = play(bag, 4), paces(bag)
    bag.do("set fair_play off; press; tap grass1; hold 1.2; send undo; press; until time_up; power_cut")
    assert paces(bag) == held
    bag.do("set fair_play on")
    assert bag.state("turn_ms") == turn != 10_000


def test_a_backup_carries_the_paces_and_leaves_alone_those_that_it_does_not_list(met):
    bag, quick, slow = met
    held = bag.backup()
    other = Bag(restore(held, "cards", "paces"))
    assert [seat(other, card) for card in (QUICK, SLOW)] == [quick, slow]
    other.do(restore(held | {"paces": {QUICK: [9000, 3, 2, 0], "0badc0de": [1, 1, 1, 1]}}, "paces"))
    assert paces(other) == held["paces"] | {QUICK: [9000, 3, 2, 0]}


@pytest.mark.parametrize("bad", [[], {"table": [1, 2]}, {"table": [9000, 2, 3, 0]}, {"table": "quick"}])
def test_a_backup_with_a_bad_pace_changes_nothing(bad):
    bag = Bag()
    held = bag.backup()
    assert bag.names(restore(held | {"settings": {"players": 4}, "paces": bad}, "paces")) == ["error"]
    assert bag.backup()["settings"] == held["settings"]


def test_erasing_plans_a_waiting_relay_again_and_lets_one_under_way_go_on(met):
    bag, _, _ = met
    bag.do("send erase_paces")
    assert (paces(bag), bag.state("turn_ms", "ogre")) == ({}, (40_000, -1))
    bag.do("press; tap grass1; tap sand1; send erase_paces; send take_back; power_cut")
    assert (paces(bag), bag.state("elves")) == ({}, [2])


@pytest.mark.parametrize("own_card", [SLOW, None])
@pytest.mark.parametrize(
    "interruption",
    [f"tap uid:{QUICK}; wait 1; power_cut; send old_game", f"tap uid:{OTHER}; wait 1; power_cut"],
    ids=["given up and brought back", "in mid-game"],
)
def test_a_game_counts_for_the_group_that_began_it(own_card, interruption):
    bag = Bag(f"set fair_play on; {CARDS}; send card {OTHER} fair_play=on")
    if own_card:
        seat(bag, own_card)
    bag.do(f"press; tap grass1; hold 1.2; {interruption}; press; tap sand1; tap snow1; until time_up")
    assert {group: totals[1:] for group, totals in paces(bag).items()} == {own_card or "table": [3, 2, 1]}
    bag.do("send new_game; wait 1.2; press; tap grass1")
    assert set(paces(bag)) == {own_card or "table", *[OTHER] * (OTHER in interruption)}


@pytest.mark.slow
@pytest.mark.parametrize("with_cards", [False, True])
def test_quick_and_slow_groups_in_turn_both_have_close_games(with_cards):
    rates = fair_play.taking_turns(with_cards, 80)
    assert len(rates) == 4
    assert all(0.55 <= rate <= 0.85 for rate in rates.values()), rates
