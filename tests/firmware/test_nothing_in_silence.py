"""A game, a setting, a card or an answer goes only when someone chose that, or else with a word."""

import json
import random

import pytest

from support import CODE, Bag, monkey
from tatons.storage import store
from tatons_host.virtual.tags import STARTER_SET

CARD = "uid:ca4d0000"
NEW_GAME = "wait 1.2; button down; tap snow1; tap grass2; button up; wait 1.2"
OLD_GAME = "button down; tap grass2; tap snow1; button up"


def card(words):
    return f"send card ca4d0000 {words}"


@pytest.mark.parametrize("grown_up", [CODE, f"wait 1.2; tap {CARD}; wait 1.2"], ids=["code", "key"])
@pytest.mark.parametrize(("key", "page"), [("grass", 2), ("snow", 1), ("snow", 2), ("snow", 5)])
def test_the_code_and_the_key_card_first_only_unlock(grown_up, key, page):
    choose = f"tap {key}1; wait 1.1;" * page
    bag = Bag(f"{card('key')}; set lock on; set players 3; press; tap grass1; hold 1.2; hold 3.2; {choose}")
    assert bag.names(grown_up)[-1] == "unlocked"
    bag.do(grown_up)
    assert bag.state("phase", "setting", "elves") == ("setup", None, [1])
    assert bag.backup()["settings"]["players"] == 3
    bag.do(choose + grown_up)
    assert bag.state("phase") != "setup"


def test_the_key_with_the_button_held_learns_tokens_anew_and_the_old_set_stays_until_the_new_is_whole():
    bag = Bag(f"{card('key')}; set lock on; button down; tap {CARD}; button up")
    uids = [f"a1b2c3{index:02}" for index in range(12)]
    for uid in uids:
        assert bag.backup()["tokens"] == STARTER_SET
        bag.do(f"tap uid:{uid}")
    assert sorted(bag.backup()["tokens"]) == uids


@pytest.mark.parametrize(
    "steps",
    [
        "hold 40; hold 40",
        "hold 3.2;" + "press; wait 0.4;" * 6 + "wait 4; press; press; hold 3.2",
        f"{card('key')}; tap {CARD}; wait 1.2; tap {CARD}; press",
        *(f"hold 3.2; {'press;' * count} hold 3.2" for count in (2, 6, 8, 30)),
    ],
)
def test_mashing_the_button_or_plain_taps_of_the_key_starts_no_learning(steps):
    assert Bag(steps).state("phase") != "enrol"


@pytest.mark.parametrize("button_only", [False, True])
@pytest.mark.slow
def test_a_monkey_starts_no_learning(button_only):
    bag = Bag("hold 3.2")
    for step in monkey(random.Random(0), 300):
        if not (button_only and "tap" in step):
            bag.do(step)
            assert bag.board.state()["phase"] != "enrol"


@pytest.mark.parametrize("game", ["mode memory", "mode practice", "mode timer", "circuit dealt"])
def test_the_line_card_ends_no_game_that_has_no_line(game):
    bag = Bag(f"{card('line=tapped new_game')}; set {game}; press; hold 1.2")
    assert bag.said(f"tap {CARD}") == ["ignored reason=card"]
    assert bag.backup()["settings"]["line"] == "mark"


def test_easier_leaves_the_timers_paused_turn():
    bag = Bag(f"{card('easier')}; set mode timer; press; wait 5; hold 1.2")
    before = bag.state("phase", "left_ms")
    assert bag.names(f"tap {CARD}") == ["card", "waiting", "paused"]
    assert bag.state("phase", "left_ms") == before


@pytest.mark.parametrize("leave", [NEW_GAME, f"tap {CARD}"], ids=["gesture", "card"])
@pytest.mark.parametrize(("mode", "phase"), [("timer", "paused"), ("practice", "search")])
def test_timer_and_practice_can_be_had_back(mode, phase, leave):
    bag = Bag(f"{card('mode=race new_game')}; set mode {mode}; press; hold 1.2; {leave}")
    assert bag.state("phase", "old_game") == ("ready", True)
    bag.do(f"power_cut; {OLD_GAME}; power_cut")
    assert bag.state("mode", "phase") == (mode, phase)


@pytest.mark.parametrize("name", store.SLOTS)
@pytest.mark.parametrize("left", [b"", b"t", None])
def test_an_empty_or_missing_record_is_a_fault_until_the_next_save(name, left):
    files = Bag(f"press; tap grass1; tap sand1; hold 1.2; {card('key')}").board.files() | {name: left}
    bag = Bag(files={name: data for name, data in files.items() if data is not None})
    assert bag.state("faults") == ["storage"]
    bag.do("set volume 1; power_cut")
    assert bag.state("faults") == []


def test_what_a_later_release_stored_is_no_damage_and_outlives_a_save():
    cards = {"ca4d0000": "weather=rain new_game", "ca4d0001": "dance"}
    later = {
        "tokens": STARTER_SET,
        "settings": {"players": 3, "weather": "rain"},
        "cards": cards,
        "hats": [1],
    }
    bag = Bag("set volume 1; send card ca4d0002 key; power_cut", files={"bag.a": store.encode(1, later)})
    assert (bag.all("fault"), bag.state("players")) == ([], 3)
    saved = store.Store(bag.board.flash).load()[0]
    assert (saved["settings"]["weather"], saved["hats"]) == ("rain", [1])
    assert saved["cards"] == cards | {"ca4d0002": "key"}


@pytest.mark.parametrize("lag", ["", "fault usb_unread"])
def test_a_computer_that_reads_loses_no_line_however_long(lag):
    cards = {f"ca4d00{index:02}": "circuit=" + ",".join(["pebbles"] * 11) for index in range(40)}
    bag = Bag(f"send restore {json.dumps({'settings': {}, 'tokens': STARTER_SET, 'cards': cards})}; press")
    bag.do(f"{lag}; place grass1")
    bag.board.send(b"cards\nbackup\nstatus\n")
    names = bag.names("wait 1; fault usb_ok; wait 1")
    assert sorted(names) == ["backup", "cards", "hit", "state"]
    assert bag.all("ok")[-1]["command"] == "cards"


def test_without_dtr_the_port_overwrites_what_is_unread_and_the_game_goes_on():
    bag = Bag("press; fault usb_unread")
    bag.board.port.dtr = False
    bag.board.send(b"status\n")
    bag.do("tap grass1")
    assert bag.board.state()["elves"] == [1]
    with pytest.raises(json.JSONDecodeError):
        bag.board.port.set_reading(True)


@pytest.mark.parametrize(
    ("steps", "in_effect"),
    [
        ("set line 40", 8),
        ("set line random", "random"),
        ("set circuit dealt; set line 4", None),
        ("set mode memory; set turn_seconds 30", None),
        ("set terrains 3", None),
        ("set mode race; set player3_seconds 30", None),
        ("set mode race; set player2_seconds 30", 30),
        ("set ogre_gap 2", 2),
        ("set volume 1", 1),
    ],
)
def test_a_setting_is_confirmed_as_the_game_uses_it(steps, in_effect):
    assert Bag(steps).all("ok")[-1]["in_effect"] == in_effect
