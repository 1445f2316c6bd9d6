"""A new bag offers to learn the elves and the cards, and the key card then locks it."""

import functools
import random

import pytest

from support import CODE, TOKENS, Bag, monkey
from tatons.setup import keys
from tatons.state import cards
from tatons_host.virtual.tags import STARTER_SET

UIDS = {name: f"ca4d00{number:02x}" for number, name in enumerate(cards.NAMES)}
SKIP = "tap ice1; wait 1.1; tap ice1; wait 1.1"


def tap(*names):
    return "; ".join(f"tap uid:{UIDS[name]}; wait 1.1" for name in names)


@functools.cache
def flash_after(steps):
    return Bag(f"blank; {'; '.join(f'tap {token}' for token in TOKENS)}; wait 0.3; {steps}").board.files()


def new_bag(*learnt):
    """A bag that has just learnt its tokens, and then these elves and cards."""
    return Bag(files=flash_after(tap(*learnt)))


def known(bag):
    return {cards.name_of(words): uid for uid, words in bag.backup()["cards"].items()}


def test_after_its_tokens_a_new_bag_learns_the_elves_and_the_cards():
    bag = Bag("blank; " + "; ".join(f"tap {token}" for token in TOKENS[:-1]))
    assert bag.said("tap snow2")[1:] == ["setup_done", "ready player=1", "offer name=elf_1"]
    for name in cards.NAMES:
        assert bag.state("phase", "offer") == ("ready", name)
        said = bag.said(f"tap uid:{UIDS[name]}")
        assert said[0] == f"learnt name={name} uid={UIDS[name]}"
    assert said[1:] == ["offer_ended finished=True"]
    assert known(bag) == UIDS
    assert (bag.state("offer"), bag.backup()["settings"]["lock"]) == (None, "on")


@pytest.mark.parametrize(("push", "then"), [("press", "turn"), ("hold 3.2", "setup")])
def test_a_press_or_a_hold_ends_it_and_does_what_it_always_does(push, then):
    bag = new_bag("elf_1")
    assert bag.names(push) == ["offer_ended", then]
    assert bag.said(f"power_cut; {tap('elf_2')}")[-1] == "ignored reason=unknown"
    assert (list(known(bag)), bag.backup()["settings"]["lock"]) == (["elf_1"], "off")


def test_it_goes_on_after_a_power_cut_and_after_sleep():
    bag = new_bag("elf_1")
    assert bag.said("power_cut")[-1] == "offer name=elf_2"
    bag.do(f"until asleep; press; wait 1; {tap('elf_2')}")
    assert bag.state("offer") == "elf_3"


def test_the_wrong_thing_teaches_nothing_and_the_same_token_twice_skips():
    bag = new_bag()
    assert bag.names(f"{tap('elf_1', 'elf_1')}; tap phone") == ["learnt", "offer", "offer", "ignored"]
    assert bag.names("tap snow2; tap ice2") == ["memo", "offer"] * 2
    assert bag.state("offer", "joined") == ("elf_2", [])
    bag.do(f"{SKIP}; {tap('elf_3')}")
    assert known(bag) == {name: UIDS[name] for name in ("elf_1", "elf_3")}


def test_the_last_tag_is_taken_back_as_a_token_is_and_the_lock_with_it():
    bag = Bag(f"send offer key fair_play; {tap('race')}")
    assert bag.names(f"button down; {tap('race')}; button up; wait 0.2") == ["card_dropped", "offer"]
    assert (bag.state("offer"), known(bag), bag.backup()["settings"]["lock"]) == ("key", {}, "off")


def test_a_family_with_elves_and_no_cards_joins_during_the_offer():
    bag = new_bag(*cards.ELVES)
    bag.do(f"{tap('elf_4', 'elf_2')}; press")
    assert bag.state("seats", "phase", "offer") == ([4, 2], "search", None)


def test_an_elf_that_was_tried_during_the_offer_keeps_no_seat():
    bag = Bag(f"send offer elf_1 elf_2 elf_3; {tap('elf_1', 'elf_2', 'elf_1', 'elf_3')}; send join 2")
    assert bag.state("seats") == [2]


def test_an_older_bag_offers_what_it_lacks_when_set_up_meets_an_unknown_tag():
    bag = Bag(f"send card {UIDS['elf_1']} elf=1; set lock on; hold 3.2")
    assert bag.names(tap("elf_2")) == ["ignored"]
    assert bag.said(f"{CODE}; {tap('elf_2')}")[-3:] == ["setup_done", "ready player=1", "offer name=elf_2"]


def test_an_offer_by_name_puts_right_two_elves_that_were_swapped():
    bag = Bag(f"send card {UIDS['elf_1']} elf=2; send card {UIDS['elf_2']} elf=1; hold 3.2")
    assert bag.names(tap("elf_1")) == ["elf"]
    bag.do(f"send offer elf_2 elf_1; {tap('elf_1', 'elf_2')}")
    assert known(bag) == {name: UIDS[name] for name in ("elf_1", "elf_2")}


def test_the_link_opens_skips_and_stops_it():
    bag = Bag("press; send offer; send offer skip")
    assert bag.state("phase", "offer") == ("paused", "elf_2")
    bag.do(f"send card {UIDS['elf_3']} elf=3; send card {UIDS['elf_2']} elf=2")
    assert bag.state("offer") == "elf_4"
    assert bag.do("send offer pixie")[-1]["event"] == "error"
    assert bag.said("send offer stop; send offer stop; send offer skip") == ["offer_ended finished=False"]
    assert Bag("blank").do("send offer")[-1]["code"] == "tokens_first"


def test_learning_the_tokens_anew_makes_no_offer():
    bag = Bag("send enrol; " + "; ".join(f"tap {token}" for token in TOKENS))
    assert bag.state("phase", "offer") == ("ready", None)


def test_after_three_wrong_codes_only_the_key_card_unlocks_until_the_next_start():
    wrong = "button down; tap ice1; button up; wait 1.1;" * keys.CODE_TRIES
    bag = Bag(f"send card {UIDS['key']} key; set lock on; hold 3.2; {wrong}")
    assert bag.said(CODE)[-1] == "refused reason=locked"
    assert bag.names(f"power_cut; hold 3.2; {CODE}")[-1] == "unlocked"
    bag.do(f"hold 3.2; hold 3.2; {wrong}")
    assert bag.names(tap("key"))[-1] == "unlocked"


@pytest.mark.slow
def test_once_the_key_is_learnt_ten_minutes_of_a_child_s_play_change_no_setting():
    bag = new_bag(*cards.NAMES)
    before, chance = bag.backup(), random.Random(0)
    # The child also gets into the fallback timer, and later hits on the grown-up code.
    luck = {
        100: "button up; fault reader_unplug; wait 2; hold 1.2; hold 3.2; hold 3.2; press;"
        "fault reader_replug",
        300: "button up; power_cut; send new_game; hold 3.2;"
        + "button down; tap ice1; button up; wait 1.1;" * keys.CODE_TRIES
        + f"{CODE}; tap grass1; press; press",
    }
    for count, steps in enumerate(monkey(chance, 10_000, TOKENS)):
        bag.do(luck.get(count, steps))
        if bag.now > 600_000:
            break
    after = bag.backup()
    assert (after["settings"], after["tokens"], after["cards"]) == (
        before["settings"],
        STARTER_SET,
        before["cards"],
    )
    assert bag.all("timer_only") and "locked" in [each["reason"] for each in bag.all("refused")]
