"""Each refusal of a card, a token, a circuit or a pace, as the link gives it: code, sentence and values."""

import json

import pytest

from support import Bag
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

ICE1, ICE2 = STARTER_UIDS["ice1"], STARTER_UIDS["ice2"]
FORTY_CARDS = {f"ca4d00{number:02x}": "key" for number in range(40)}
# Sixteen cards of 250 letters each.
LONG_CARDS = {f"ca4d00{number:02x}": "circuit=" + "ice," * 59 + "bridge" for number in range(16)}


def restore(**parts):
    return "restore " + json.dumps({"settings": {}, "tokens": STARTER_SET, **parts})


REFUSALS = [
    (
        "card ca4d0000 jump",
        "one_of",
        "a word with no = is one of new_game, easier, harder, key, same_group; not 'jump'",
        {"name": "a_word_with_no_=", "words": "new_game, easier, harder, key, same_group", "value": "'jump'"},
    ),
    ("card ca4d0000 volume=1 volume=2", "twice", "volume is given twice", {"field": "volume"}),
    (
        "card ca4d0000 pixels=next",
        "whole",
        "pixels is a whole number from 1 to 60, not 'next'",
        {"name": "pixels", "low": 1, "high": 60, "value": "'next'"},
    ),
    (
        "card ca4d0000 volume=1=2",
        "whole",
        "volume is a whole number from 0 to 3, not '1=2'",
        {"name": "volume", "low": 0, "high": 3, "value": "'1=2'"},
    ),
    (
        restore(cards={"ca4d0000": " "}),
        "card_empty",
        "a card needs a SETTING=VALUE, or one of new_game, easier, harder, key, same_group",
        {"words": "new_game, easier, harder, key, same_group"},
    ),
    (
        "card ca4d0000 easier harder",
        "card_actions",
        "a card has each action once, and not both easier and harder",
        {},
    ),
    (
        "card ca4d0000 new_game new_game",
        "card_actions",
        "a card has each action once, and not both easier and harder",
        {},
    ),
    ("card ca4d0000 key volume=1", "key_card", "the key card can do nothing else", {}),
    (
        "card 08010203 key",
        "random_card",
        "08010203 is a phone's random UID, which cannot be a card",
        {"uid": "08010203"},
    ),
    (
        f"card {ICE1} key",
        "already_token",
        "047a7003015c80 is already one of the ice tokens",
        {"uid": "047a7003015c80", "terrain": "ice"},
    ),
    (
        restore(cards={"ca4d0000": 7}),
        "card_words",
        "a card is words, such as mode=race new_game; not '7'",
        {"value": "'7'"},
    ),
    (
        restore(cards=[]),
        "table",
        "cards is a table of names and values, not a list",
        {"name": "cards", "value": "a list"},
    ),
    (
        restore(cards={**FORTY_CARDS, "ca4d0100": "key"}),
        "many_cards",
        "the bag holds 40 cards at most, with 4000 letters in all",
        {"count": 40, "letters": 4000},
    ),
    (
        restore(cards={**LONG_CARDS, "ca4d0100": "key"}),
        "many_cards",
        "the bag holds 40 cards at most, with 4000 letters in all",
        {"count": 40, "letters": 4000},
    ),
    ("enrol ice 0102030", "uid", "a UID is 4, 7 or 10 bytes of hex, not '0102030'", {"text": "'0102030'"}),
    ("enrol ice 0102030x", "uid", "a UID is 4, 7 or 10 bytes of hex, not '0102030x'", {"text": "'0102030x'"}),
    (
        "enrol ice 88010203",
        "cascade",
        "no tag has the UID '88010203': 88 is the cascade tag, which some readers show before part of a "
        "longer UID. Read the whole UID with a phone, or with tatons doctor reader",
        {"uid": "'88010203'"},
    ),
    (
        "enrol ice 8804010203040506",
        "cascade",
        "no tag has the UID '8804010203040506': 88 is the cascade tag, which some readers show before "
        "part of a longer UID. Read the whole UID with a phone, or with tatons doctor reader",
        {"uid": "'8804010203040506'"},
    ),
    (
        "enrol ice 04010288030405",
        "fourth_byte",
        "no tag has the UID '04010288030405': the fourth of 7 bytes is never 88",
        {"uid": "'04010288030405'"},
    ),
    (
        "enrol ice 08010203",
        "random_uid",
        "08010203 is a phone's random UID, which cannot be a token",
        {"uid": "08010203"},
    ),
    (
        "enrol ice 01020304",
        "set_size",
        "a set has 1 to 2 ice tokens, not 3",
        {"high": 2, "terrain": "ice", "count": 3},
    ),
    (
        f"enrol snow {ICE1}",
        "already_token",
        "047a7003015c80 is already one of the ice tokens",
        {"uid": "047a7003015c80", "terrain": "ice"},
    ),
    (
        restore(tokens={ICE1: "ice"}),
        "set_size",
        "a set has 1 to 2 grass tokens, not 0",
        {"high": 2, "terrain": "grass", "count": 0},
    ),
    (
        restore(tokens={ICE1: "lava"}),
        "one_of",
        "a terrain is one of grass, sand, ice, bridge, pebbles, snow; not 'lava'",
        {"name": "a_terrain", "words": "grass, sand, ice, bridge, pebbles, snow", "value": "'lava'"},
    ),
    (
        "set circuit ice snow ice",
        "places",
        "a circuit has 4 to 64 places, not 3",
        {"low": 4, "high": 64, "count": 3},
    ),
    (
        restore(paces=[]),
        "table",
        "the pace is a table of names and values, not a list",
        {"name": "the_pace", "value": "a list"},
    ),
    (
        restore(paces={"table": 7}),
        "list",
        "the pace is a list, not '7'",
        {"name": "the_pace", "value": "'7'"},
    ),
    (
        restore(paces={"table": [1, 2, 3]}),
        "pace",
        "a pace is four whole numbers: ms searched, draws, finds and time-outs",
        {},
    ),
    (
        restore(paces={"table": [-1, 2, 1, 0]}),
        "whole",
        "the pace is a whole number from 0 to 100000000, not '-1'",
        {"name": "the_pace", "low": 0, "high": 100000000, "value": "'-1'"},
    ),
    (
        restore(paces={"table": [9000, 2, 3, 0]}),
        "whole",
        "the hits is a whole number from 0 to 2, not '3'",
        {"name": "the_hits", "low": 0, "high": 2, "value": "'3'"},
    ),
]


@pytest.mark.parametrize(("command", "code", "message", "values"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_a_refusal_names_its_cause(command, code, message, values):
    (answer,) = Bag().do(f"send {command}")
    assert (answer["code"], answer["message"], answer["values"]) == (code, message, values)


@pytest.mark.parametrize("cards", [FORTY_CARDS, LONG_CARDS], ids=["40 cards", "4,000 letters"])
def test_cards_are_taken_up_to_their_limits(cards):
    assert Bag(f"send {restore(cards=cards)}").backup()["cards"] == cards


@pytest.mark.parametrize(
    "uid", ["01880203", "08010203040506", "88010203040506", "04010203880405", "88010288030405060708"]
)
def test_a_uid_that_only_looks_like_a_refused_one_is_taken(uid):
    assert Bag(f"send drop {ICE2}; send enrol ice {uid}").backup()["tokens"][uid] == "ice"


def test_a_cards_words_are_kept_with_single_spaces():
    bag = Bag("send " + restore(cards={"ca4d0000": " volume=1\tnew_game "}))
    assert bag.backup()["cards"] == {"ca4d0000": "volume=1 new_game"}
