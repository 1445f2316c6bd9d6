"""The store at the limits that docs/storage.md gives, and what a later release or a lost file leaves."""

import json

import pytest

from firmware.stored import bag_with, opened, saved_by, written
from support import Bag
from tatons.storage import store
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

ICE1 = STARTER_UIDS["ice1"]
RECORD = {"tokens": STARTER_SET}


def test_the_files_are_numbered_from_one_and_a_delta_holds_only_what_differs_from_either_record():
    flash, kept, _ = opened()
    for elf, pace in [(0, [1]), (1, [1]), (1, [2]), (0, [1])]:
        assert kept.save({"cards": {}, "game": {"elf": elf, "die": 1}, "pace": pace})
    first = written(1, '{"cards":{},"game":{"elf":0,"die":1},"pace":[1]}')
    second = written(2, '{"cards":{},"game":{"elf":1,"die":1},"pace":[1]}')
    bases = json.dumps(sorted(data.split()[1].decode() for data in (first, second))).replace(" ", "")
    assert flash.files == {
        "bag.a": first,
        "bag.b": second,
        "bag.c": written(3, f'[{bases},{{"game":{{"elf":1}},"pace":[2]}}]'),
        "bag.d": written(4, f'[{bases},{{"game":{{"elf":0}}}}]'),
    }


def test_after_a_restart_the_numbers_go_on_from_the_newest_file():
    flash, kept, _ = opened({"bag.a": written(41, "{}"), "bag.b": written(40, "{}")})
    assert kept.save({"cards": {}})
    assert flash.files["bag.b"] == written(42, '{"cards":{}}')


def test_a_delta_has_512_bytes_at_most():
    sizes = []
    for letters in range(440, 470):
        flash, kept, _ = opened()
        assert all(kept.save({"game": {"note": note}}) for note in ("", "", "x" * letters))
        sizes.append(len(flash.files.get("bag.c", b"")))
    assert (max(sizes), sizes[-1]) == (512, 0)


@pytest.mark.parametrize(("size", "records"), [(12_288, [{}]), (12_289, [])])
def test_a_record_has_12_kb_at_most(size, records):
    data = written(1, "{}".ljust(size - len(written(1, ""))))
    _, kept, found = opened({"bag.a": data})
    assert (found, kept.newer) == (records, False)


def test_a_delta_with_no_record_under_it_is_ignored():
    assert opened({"bag.c": written(3, '[[""],{"pace":[1]}]')})[2] == []


@pytest.mark.parametrize(
    ("names", "version", "is_a_fault"),
    [
        ("a", 2, False),
        ("b", 2, True),
        ("b", 1, False),
        ("a b", 2, False),
        ("a c", 2, True),
        ("b c d", 2, True),
        ("a b d", 2, False),
        ("b damaged1", 2, False),
    ],
)
def test_a_missing_record_is_noticed_where_the_other_files_show_it(names, version, is_a_fault):
    bodies = {name: "[[],{}]" if name in ("c", "d") else json.dumps(RECORD) for name in names.split()}
    files = {f"bag.{name}": written(at, body, version) for at, (name, body) in enumerate(bodies.items(), 1)}
    assert bool(Bag(files=files).all("fault")) == is_a_fault


@pytest.mark.parametrize(
    "parts",
    [
        {"settings": 7},
        {"tokens": 7},
        {"cards": 7},
        {"cards": {"ca4d0000": 7}},
        {"cards": {"ca4d0000": "volume=9 new_game"}},
        {"cards": {"ca4d0000": "volume=1=2"}},
        {"cards": {ICE1: "key"}},
        {"game": 7},
        {"old_game": 7},
        {"stand_in": 7},
        {"enrolment": 7},
        {"unfinished": 7},
        {"learnt": 7},
    ],
    ids=str,
)
def test_a_part_of_the_wrong_kind_is_one_fault_and_is_not_saved_again(parts):
    bag = bag_with(**parts)
    assert ([fault["part"] for fault in bag.all("fault")], len(bag.all("boot"))) == (["storage"], 1)
    assert not parts.items() <= saved_by(bag).items()


def test_a_later_releases_card_gives_way_when_its_tag_becomes_a_token_or_a_card_of_ours():
    later = dict.fromkeys(["ca4d0000", "ca4d0001", "ca4d0002"], "dance=on")
    bag = bag_with(f"send drop {ICE1}; send enrol ice ca4d0000; send card ca4d0001 key", cards=later)
    assert saved_by(bag)["cards"] == {"ca4d0001": "key", "ca4d0002": "dance=on"}


def test_an_older_record_gives_no_setting_or_key_that_the_newest_lacks():
    older = {**RECORD, "settings": {"volume": 1, "weather": "rain"}, "hats": 1}
    bag = Bag(files={"bag.a": store.encode(1, older), "bag.b": store.encode(2, RECORD)})
    record = saved_by(bag)
    assert (bag.all("fault"), record["settings"]["volume"]) == ([], 3)
    assert "hats" not in record and "weather" not in record["settings"]


@pytest.mark.parametrize("older", [{}, {"settings": 7}])
def test_a_bad_setting_that_no_older_record_has_takes_its_default(older):
    newest = {**RECORD, "settings": {"volume": 9, "players": 3}}
    bag = Bag(files={"bag.a": store.encode(1, {**RECORD, **older}), "bag.b": store.encode(2, newest)})
    chosen = bag.backup()["settings"]
    assert (chosen["volume"], chosen["players"], len(bag.all("boot"))) == (3, 3, 1)


def test_a_store_that_has_saved_nothing_has_written_no_whole_record():
    _, kept, _ = opened({"bag.a": written(1, "{}", version=3)})
    assert (kept.save({}), kept.wrote_whole) == (False, False)


def test_a_bad_setting_is_not_taken_from_before_a_record_that_had_no_settings():
    files = {
        "bag.a": store.encode(1, {**RECORD, "settings": {"volume": 1}}),
        "bag.b": store.encode(2, RECORD),
    }
    bases = [files["bag.b"].split()[1].decode()]
    files["bag.c"] = store.encode(3, [bases, {"settings": {"volume": 9}}])
    assert Bag(files=files).backup()["settings"]["volume"] == 3
