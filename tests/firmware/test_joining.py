"""Children join by tapping their elves."""

import pytest

from support import SHORT, Bag
from tatons.state import cards, settings
from tatons_host.device import backup_file

UIDS = {name: f"ca4d00{number:02x}" for number, name in enumerate(cards.NAMES)}
WIN = "press; tap grass1; tap sand1; tap ice1; tap snow1; tap grass2; wait 1.2"


def tap(*names):
    """Tap cards by name, and elves by number."""
    return "; ".join(f"tap uid:{UIDS[name if name in UIDS else f'elf_{name}']}" for name in names)


def bag_with(*names, steps=""):
    known = [f"send card {UIDS[name]} {cards.words_of(name)}" for name in (*cards.ELVES, *names)]
    return Bag("; ".join([*known, steps]))


def changed(bag):
    chosen = bag.backup()["settings"]
    return {name: value for name, value in chosen.items() if value != settings.DEFAULTS[name]}


def test_any_elves_join_in_any_order_and_the_first_game_is_gentle():
    bag = bag_with()
    assert bag.state("seats", "joined", "turn_ms", "ogre") == ([1, 2], [], 60_000, -1)
    assert bag.said(tap(4)) == ["joined elf=4 player=1", "ready player=1"]
    assert bag.said(f"power_cut; {tap(3)}")[-2] == "joined elf=3 player=2"
    assert bag.said(tap(4)) == ["elf elf=4"]
    assert bag.state("seats", "players", "player", "turn_ms", "ogre") == ([4, 3], 2, 1, 90_000, -3)
    assert changed(bag) == {"turns": "shared", "fair_play": "on"}


def test_a_round_ends_at_the_first_turn_and_the_next_replaces_the_players():
    bag = bag_with(steps=f"set circuit grass sand ice snow; {tap(2, 3, 1)}; press")
    assert bag.said(f"{tap(4)}; hold 1.2; {tap(2)}")[::2] == ["elf elf=4", "elf elf=2"]
    bag.do(f"{WIN}; power_cut; press")
    assert bag.state("seats", "phase", "player") == ([2, 3, 1], "ready", 2)
    paces = bag.backup()["paces"]
    bag.do(tap(1))
    assert bag.state("seats", "player") == ([1], 1)
    assert bag.state("turn_ms") < 90_000 and bag.backup()["paces"] == paces
    bag.do(f"{WIN}; {tap(3, 4)}")  # Nobody has pressed for a new game.
    assert bag.state("seats", "phase", "started") == ([3, 4], "ready", False)


def test_only_the_plain_new_game_card_starts_the_round_again():
    bag = bag_with("race", "new_game", steps=tap(1, "race", 2))
    assert bag.state("seats") == [1, 2]
    bag.do(tap("new_game", 3))
    assert bag.state("seats") == [3]


def test_the_old_game_comes_back_with_its_own_players():
    bag = bag_with("new_game", steps=f"{tap(3, 4)}; press; hold 1.2; {tap('new_game', 1)}; power_cut")
    bag.do("send old_game; power_cut")
    assert bag.state("seats", "phase", "joining") == ([3, 4], "paused", False)


def test_a_turn_s_length_follows_the_elf_and_other_elves_fill_extra_seats():
    bag = bag_with(steps=f"set mode race; set player3_seconds 10; set player1_seconds 20; {tap(3, 2)}")
    bag.do("set player3_seconds 10")
    assert bag.state("turn_ms") == 10_000 and bag.all("ok")[-1]["in_effect"] == 10
    bag.do("press; until time_up")
    assert bag.state("player", "turn_ms") == (2, 60_000)
    bag.do("set players 3")
    assert bag.state("seats") == [3, 2, 1]


@pytest.mark.parametrize("table", ["set circuit dealt", "set line random", "set line tapped; tap ice1"])
def test_joining_leaves_the_table_as_it_was_laid(table):
    bag = bag_with(steps=f"{table}; tap bridge1")
    laid = bag.state("circuit", "line")
    bag.do(f"{tap(1, 2, 3)}; power_cut")
    assert bag.state("circuit", "line") == laid and laid[1] is not None


@pytest.mark.parametrize("chosen", [{"turns": "shared"}, {"fair_play": "on"}])
def test_the_first_join_respects_a_family_s_own_choice(chosen):
    ((name, value),) = chosen.items()
    assert changed(bag_with(steps=f"set {name} {value}; {tap(1, 2)}")) == chosen


def test_two_cards_switch_between_the_printed_rules_and_fair_play_and_keep_the_pace():
    bag = bag_with("printed_rules", "fair_play", "easier", steps=f"{SHORT}; {tap(1, 2)}")
    bag.do("press; wait 4; tap grass1; wait 4; tap sand1; tap grass2; tap ice1; send new_game")
    planned = bag.state("turn_ms", "ogre")
    bag.do(f"{tap('easier', 'printed_rules')}; power_cut; {tap(3, 4)}")
    assert bag.state("turn_ms", "ogre") == (60_000, -1)
    assert set(changed(bag)) == {"circuit", "taught"}
    bag.do(tap("fair_play"))
    assert bag.state("turn_ms", "ogre") == planned != (90_000, -3)


def test_elves_go_through_a_backup_and_a_bad_one_is_refused():
    bag = bag_with("fair_play")
    held = backup_file.Backup.from_event(bag.backup())
    assert backup_file.parse(backup_file.as_text(held), "backup").cards == held.cards
    for words in ("elf=0", "elf=5", "elf=1 new_game", "elf=next", "elf=1 elf=2"):
        assert bag.do(f"send card ca4dffff {words}")[-1]["code"] == "elf_card"
    assert bag.do("send join 5")[-1]["code"] == "whole"
