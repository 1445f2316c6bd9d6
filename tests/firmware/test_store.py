"""The store's files, one save at a time. test_nothing_lost.py and test_moves.py go through the whole bag."""

import pytest

from firmware.stored import opened, written
from tatons.storage import store


def record(volume, elf=0):
    return {"settings": {"volume": volume}, "game": {"elf": elf}, "pace": None, "stand_in": None}


def changed_by(save, flash):
    before = dict(flash.files)
    assert save()
    return [name for name in sorted(flash.files) if flash.files[name] != before.get(name)]


@pytest.mark.parametrize("restarts", [False, True])
def test_each_kind_of_file_is_written_in_turn_so_the_last_good_one_is_never_touched(restarts):
    flash, kept, _ = opened({})
    saves = [record(1), record(2), record(2, 1), record(2, 2), record(2, 3), record(2, 4), record(3, 4)]
    names = []
    for each in saves:
        names += changed_by(lambda: kept.save(each), flash)  # noqa: B023
        assert kept.wrote_whole == (names[-1] in store.SLOTS)
        restarted = opened(flash.files)
        assert (restarted[2][0], restarted[1].damaged) == (each, [])
        if restarts:
            flash, kept, _ = restarted
    assert "".join(name[-1] for name in names) == "abacdcb"


def test_records_come_newest_first_by_their_numbers():
    files = {"bag.a": written(10, '{"n":10}'), "bag.b": written(9, '{"n":9}')}
    assert opened(files)[2] == [{"n": 10}, {"n": 9}]


def test_no_record_with_a_wrong_bit_is_taken():
    good = written(1, '{"players":2}')
    for at in range(len(good)):
        _, kept, records = opened({"bag.a": good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :]})
        assert (records, kept.damaged, kept.newer) == ([], ["bag.a"], False), at


@pytest.mark.parametrize(
    "data",
    [
        written(1, "[]"),
        written(1, "{"),
        written(1, "[" * 5000),
        written(1, "{}" + " " * 20_000),
        bytes(20_000),
    ],
    ids=["a list", "cut", "nested", "long", "long junk"],
)
def test_what_is_no_record_is_damage(data):
    _, kept, records = opened({"bag.a": data})
    assert (records, kept.damaged, kept.newer) == ([], ["bag.a"], False)


def test_a_long_file_of_another_program_is_not_taken_for_a_later_releases():
    assert not opened({"bag.a": b"page of 9 9\n" + bytes(20_000)})[1].newer


def test_a_move_counts_only_beside_the_record_that_it_was_made_on():
    flash, kept, _ = opened({})
    assert all(kept.save(record(1, elf)) for elf in range(3))
    other = {"bag.a": store.encode(1, record(3)), "bag.c": flash.files["bag.c"]}
    assert opened(other)[2] == [record(3)]


def test_an_empty_file_is_damage():
    _, kept, records = opened(dict.fromkeys(store.FILES, b""))
    assert (records, kept.damaged) == ([], list(store.FILES))


def test_a_cut_in_a_files_first_write_is_no_damage():
    flash, kept, _ = opened({})
    assert kept.save(record(1))
    flash.lose_power()
    _, kept, records = opened(flash.files)
    assert (list(flash.files.values()), records, kept.damaged, kept.missing) == ([b""], [], [], False)


@pytest.mark.parametrize("padding", [0, 20_000])
@pytest.mark.parametrize("later", store.SLOTS)
def test_beside_a_later_releases_record_nothing_is_written(later, padding):
    files = dict.fromkeys(store.SLOTS, written(1, '{"n":1}'))
    files[later] = written(2, '{"n":2}' + " " * padding, store.FORMAT + 1)
    flash, kept, records = opened(files | {"bag.d": bytes(20_000)})
    assert (records, kept.newer, kept.save(record(1)), flash.writes) == ([{"n": 1}], True, False, 0)


def test_each_damaged_file_is_kept_under_a_name_of_its_own():
    flash, kept, _ = opened({"bag.a": b"one", "bag.b": b"two", "bag.damaged1": b"earlier"})
    assert kept.save(record(1))
    aside = [flash.files[f"bag.damaged{number}"] for number in (1, 2, 3)]
    assert (aside, kept.damaged, opened(flash.files)[2]) == ([b"earlier", b"one", b"two"], [], [record(1)])


def test_damaged_files_cannot_fill_the_flash():
    full = {f"bag.damaged{number}": b"earlier" for number in range(1, 10)}
    flash, kept, _ = opened(full | {"bag.a": b"junk"})
    assert kept.save(record(1))
    assert flash.files.keys() == full.keys() | {"bag.a"}


def test_a_save_that_fails_leaves_the_turn_of_the_files_as_it_was():
    flash, kept, _ = opened({"bag.a": written(1, '{"n":1}')})
    flash.full = True
    assert not kept.save(record(1))
    flash.full = False
    assert changed_by(lambda: kept.save(record(1)), flash) == ["bag.b"]


def test_a_move_too_long_to_spare_an_erase_is_saved_whole():
    flash, kept, _ = opened({})
    assert kept.save(record(1)) and kept.save(record(1, 1))
    assert changed_by(lambda: kept.save(record(1, "x" * 600)), flash) == ["bag.a"]


def test_no_move_stands_on_a_record_that_was_found_unsound():
    flash, kept, _ = opened({})
    assert kept.save(record(1)) and kept.save(record(1, 1))
    flash, kept, _ = opened(flash.files)
    kept.mark_newest_damaged()
    assert changed_by(lambda: kept.save(record(1, 2)), flash) == ["bag.a", "bag.damaged1"]
    assert opened(flash.files)[2] == [record(1, 2)]
