"""The setting `terrains` may name any terrains, and not only count the first few."""

import pytest

from support import Bag
from tatons_host.device import backup_file
from tatons_host.typed import settings as typed

CARD = "ca4d0000"


def terrains(bag):
    return bag.backup()["settings"]["terrains"]


@pytest.mark.parametrize("mode", ["practice", "memory"])
def test_a_game_asks_only_for_the_chosen_terrains(mode):
    bag = Bag(f"set mode {mode}; set terrains snow sand; power_cut; press")
    asked = set()
    for number in range(6):
        target = bag.state("target")
        asked.add(target)
        assert bag.names(f"tap {target}{number % 2 + 1}; wait 1")[0] == "hit"
    assert asked == {"sand", "snow"}


def test_a_dealt_circuit_has_even_shares_of_them():
    assert (
        sorted(Bag("set circuit dealt; set terrains ice snow").state("circuit")) == ["ice"] * 8 + ["snow"] * 8
    )


def test_cards_the_key_and_backups_take_them():
    bag = Bag(f"send card {CARD} mode=practice terrains=snow,ice new_game; tap uid:{CARD}")
    held = backup_file.Backup.from_event(bag.backup())
    read = backup_file.parse(backup_file.as_text(held), "backup")
    assert (read.settings["terrains"], read.cards) == (["ice", "snow"], held.cards)
    for words, wanted in [
        ("easier", ["ice", "snow"]),
        ("harder", ["grass", "ice", "snow"]),
        ("easier", ["ice", "snow"]),
    ]:
        bag.do(f"send card {CARD} {words}; wait 1.1; tap uid:{CARD}")
        assert terrains(bag) == wanted
    bag.do("hold 3.2; tap bridge1; tap bridge2; wait 1.1; tap bridge1; press")
    assert terrains(bag) == 2


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("sand", "at least 2"),
        ("sand sand", "twice"),
        ("sand snwo", "snow"),
        ("3 4", "one value"),
        ("7", "2 to 6"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(value, cause):
    with pytest.raises(ValueError, match=cause):
        typed.from_text(f"terrains={value}")
