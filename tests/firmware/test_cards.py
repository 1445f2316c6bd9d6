"""Picture cards, the lock, and the easy way to a new game."""

import json
import random

import pytest

from support import CODE, TOKENS, Bag, monkey
from tatons import rules
from tatons.state import cards, settings
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

MID_GAME = "press; tap grass1; hold 1.2"
UIDS = {name: f"ca4d00{number:02x}" for number, name in enumerate(cards.DECK)}
DECK = "; ".join(f"send card {uid} {words}" for uid, words in zip(UIDS.values(), cards.DECK_WORDS))
OWN = "ca4dffff"


def card(name):
    return f"tap uid:{UIDS.get(name, name)}; wait 1.1"


def page(key, number):
    return "hold 3.1;" + f"tap {key}1; wait 1.1;" * number


def held(*terrains, gap=0):
    return (
        "wait 1.1; button down;"
        + "".join(f"tap {each}2; wait {gap};" for each in terrains)
        + "button up; wait 0.2"
    )


NEW_GAME, OLD_GAME = held("snow", "grass"), held("grass", "snow")


def chosen(bag, *names):
    return tuple(bag.backup()["settings"][name] for name in names)


def test_a_parent_introduces_the_deck_on_the_bag_and_may_skip_any():
    bag = Bag(f"{page('snow', 3)} press")
    for number, name in enumerate(cards.DECK[:12], 1):
        assert bag.state("phase", "card", "count") == ("cards", name, number)
        bag.do("press" if name in ("race", "key") else card(name))
    bag.do("power_cut")
    kept = {uid: cards.name_of(words) for uid, words in bag.backup()["cards"].items()}
    assert kept == {uid: name for name, uid in UIDS.items() if name in cards.DECK[:11] and name != "race"}


def test_introducing_refuses_a_token_a_phone_and_the_same_card_twice_and_keeps_each_at_once():
    bag = Bag(f"{page('snow', 3)} press; {card('new_game')}")
    assert bag.names(f"tap ice1; tap phone; {card('new_game')}") == ["ignored"] * 3
    bag.do("power_cut")
    assert bag.backup()["cards"] == {UIDS["new_game"]: "new_game"}


@pytest.mark.parametrize("mode", ["relay", "race", "practice", "memory"])
@pytest.mark.parametrize(
    "start", ["", MID_GAME, "hold 3.1", "set mode practice; press", "set mode memory; press"]
)
def test_a_games_card_starts_that_game_from_anywhere_but_a_timed_search(start, mode):
    bag = Bag(f"{DECK}; {start}")
    tapped = bag.do(card(mode))[0]
    assert (tapped["event"], tapped["name"], tapped["settings"]) == ("card", mode, {"mode": mode})
    assert bag.state("mode", "phase", "started") == (mode, "ready", False)


@pytest.mark.parametrize(
    "start", ["press", "send enrol", f"{page('bridge', 2)} press", f"{page('snow', 1)} {CODE}; tap ice1"]
)
def test_a_card_does_nothing_in_a_search_and_is_never_taken_for_a_token(start):
    bag = Bag(f"{DECK}; {start}")
    assert bag.said(card("race")) == ["ignored reason=card"]
    assert (bag.backup()["tokens"], chosen(bag, "mode")) == (STARTER_SET, ("relay",))


def test_easier_and_harder_step_to_their_ends_and_undo_each_other():
    bag = Bag(f"{DECK}; set fair_play on")
    seen = []
    for name in ["easier"] * 3 + ["harder"] * 6 + ["easier"] * 3:
        bag.do(card(name))
        turn_ms, ogre = bag.state("turn_ms", "ogre")
        seen.append((turn_ms // 1000, -ogre))
    assert seen[:4] == [(90, 2), (120, 3), (120, 3), (90, 2)]
    assert seen[4:] == [(seconds, 1) for seconds in (60, 45, 30, 15, 15, 30, 45, 60)]
    assert chosen(bag, "fair_play") == ("off",)


def test_with_no_clock_easier_means_fewer_terrains():
    bag = Bag(f"{DECK}; set mode practice; {card('harder')}; {card('easier')}; {card('easier')}")
    assert chosen(bag, "terrains", "turn_seconds") == (4, 60)


def test_a_card_in_mid_game_keeps_the_game_and_says_what_waits():
    bag = Bag(f"{DECK}; {MID_GAME}")
    assert bag.names(card("quiet")) == ["card", "paused"]
    assert bag.do(card("easier"))[1]["settings"] == ["ogre_gap", "turn_seconds"]
    bag.do("power_cut")
    assert bag.state("elves", "turn_ms", "waiting") == ([1], 60_000, ["ogre_gap", "turn_seconds"])
    assert chosen(bag, "volume") == (1,)


def test_a_card_of_ones_own_sets_several_things_and_can_be_changed_listed_and_dropped():
    bag = Bag(
        f"send card {OWN} volume=0; send card {OWN} players=4 circuit=ice,ice,sand,snow calm=next new_game"
    )
    assert bag.do(card(OWN))[0]["name"] is None
    assert bag.state("players", "circuit") == (4, ["ice", "ice", "sand", "snow"])
    assert chosen(bag, "volume", "calm") == (3, "on")
    assert list(bag.do("send cards")[0]["cards"]) == [OWN]
    assert bag.said(f"send drop {OWN}; {card(OWN)}") == [f"card_dropped uid={OWN}", "ignored reason=unknown"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"card {OWN}", "write it as"),
        (f"card {OWN} players=9", "from 1 to 4"),
        (f"card {OWN} players=", "from 1 to 4"),
        (f"card {OWN} sparkle=on", "sparkle"),
        (f"card {OWN} players 3", "no ="),
        (f"card {OWN} pixels=next", "from 1 to 60"),
        (f"card {OWN} players=2 players=3", "twice"),
        (f"card {OWN} easier harder", "not both"),
        (f"card {OWN} key volume=0", "nothing else"),
        ("card 08010203 new_game", "phone"),
        ("card 88041122 new_game", "cascade"),
        (f"card {STARTER_UIDS['ice1']} new_game", "ice token"),
        (f"enrol ice {UIDS['race']}", "is a card"),
        ('restore {"settings":{},"tokens":{},"cards":{"a1b2c3d4":7}}', "a card is words"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(command, cause):
    bag = Bag(f"send card {UIDS['race']} mode=race")
    (error,) = bag.do(f"send {command}")
    assert cause in error["message"]
    assert bag.backup()["cards"] == {UIDS["race"]: "mode=race"}


def test_a_full_box_of_long_cards_is_stored_backed_up_and_restored():
    words = "mode=race players=4 turn_seconds=120 player1_seconds=90 player2_seconds=15 line=random new_game"
    many = {f"{number:020x}": words for number in range(cards.MAX_CARDS)}
    whole = {
        "settings": settings.DEFAULTS | {"taught": ["pebbles"] * 64},
        "tokens": STARTER_SET,
        "cards": many,
    }
    bag = Bag(f"send restore {json.dumps(whole)}; press; hold 1.2; tap uid:{0:020x}; power_cut")
    assert (bag.backup()["cards"], bag.state("old_game", "faults")) == (many, (True, []))
    assert "at most" in bag.do(f"send card {OWN} new_game")[0]["message"]
    assert bag.said(f"{page('snow', 3)} press; {card(OWN)}")[-1] == "refused reason=too_many"


def test_a_restore_that_names_no_cards_keeps_them_unless_it_makes_one_a_token():
    tokens = {UIDS["race"] if uid == STARTER_UIDS["ice1"] else uid: each for uid, each in STARTER_SET.items()}
    bag = Bag(f"{DECK}; send restore {json.dumps({'settings': {}, 'tokens': tokens})}")
    assert set(UIDS.values()) - set(bag.backup()["cards"]) == {UIDS["race"]}


@pytest.mark.parametrize("way", [NEW_GAME, held("snow", "grass", gap=4), card("new_game"), card("race")])
def test_the_old_game_can_be_had_back_until_the_new_ones_first_turn(way):
    bag = Bag(f"{DECK}; {MID_GAME}")
    before = bag.state("mode", "phase", "player", "elves", "left_ms", "out")
    bag.do(f"{way}; {way}; power_cut")
    assert bag.state("phase", "started", "old_game") == ("ready", False, True)
    bag.do(OLD_GAME)
    assert bag.state("mode", "phase", "player", "elves", "left_ms", "out") == before
    bag.do(f"{way}; press; hold 1.2")
    assert "old_game" not in bag.names(f"{OLD_GAME}; send old_game")


@pytest.mark.parametrize(
    "steps",
    ["tap snow1; tap grass1", held("ice", "snow", "grass"), held("snow") + "; hold 1.2;" + held("grass")],
)
def test_nothing_less_than_the_gesture_starts_a_new_game(steps):
    assert "new_game" not in Bag("press; hold 1.2").names(steps)


def test_a_slow_child_has_ten_seconds_for_the_gesture_before_set_up_opens():
    assert Bag().names(held("snow", "grass", gap=7)) == ["memo", "new_game", "ready"]
    assert Bag().names(held("snow", gap=10)) == ["memo", "setup"]
    assert Bag().names(held("ice", gap=3)) == ["memo", "setup"]


def test_in_a_timed_search_the_gesture_is_two_draws():
    assert Bag("press").names("button down; tap snow1; tap grass1; button up")[:2] == ["miss", "hit"]


def test_leaving_set_up_says_which_changes_wait_for_the_next_game():
    bag = Bag(f"{MID_GAME}; {page('sand', 1)} press; tap pebbles1; press")
    assert bag.said("hold 3.1")[:2] == ["setup_done", "waiting settings=['players']"]
    assert bag.names(f"{page('sand', 1)} press; press; press; hold 3.1")[-2:] == ["setup_done", "paused"]
    assert "waiting" not in Bag(f"{page('sand', 1)} press").names("hold 3.1")


@pytest.mark.parametrize("where", [("grass", 1), ("bridge", 2), ("snow", 3), ("snow", 4)])
@pytest.mark.parametrize("opener", [CODE, pytest.param(card("key"), marks=pytest.mark.slow)])
def test_locked_keys_change_nothing_until_the_code_or_the_key_and_lock_again(where, opener):
    bag = Bag(f"{DECK}; set lock on; {page(*where)}")
    assert bag.said("press") == ["refused reason=locked"]
    assert bag.names(opener)[-1] == "unlocked"
    assert "refused" not in bag.names("press")
    bag.do(f"hold 3.1; set lock on; {page(*where)}")
    assert bag.said("press") == ["refused reason=locked"]


def test_with_the_lock_on_cards_work_and_the_key_opens_set_up():
    bag = Bag(f"{DECK}; set lock on; {card('race')}; {card('key')}; tap sand1; press")
    assert chosen(bag, "mode", "players") == ("race", 3)


@pytest.mark.parametrize(
    "way",
    [
        f"hold 3.1; {CODE}; {'tap snow1; wait 1.1;' * 5} {CODE}",
        f"{card('key')}; {'tap snow1; wait 1.1;' * 5} {card('key')}",
        "send defaults",
    ],
)
def test_one_guarded_action_puts_every_setting_back_and_keeps_tokens_and_cards(way):
    bag = Bag(
        f"{DECK}; set mode race; set volume 0; set pixels 24; set lock on; {page('snow', 5)} press; hold 3.1"
    )
    assert chosen(bag, "mode") == ("race",)
    bag.do(f"{way}; power_cut")
    backup = bag.backup()
    assert (backup["settings"], backup["tokens"], len(backup["cards"])) == (
        settings.DEFAULTS,
        STARTER_SET,
        len(cards.DECK),
    )


@pytest.mark.parametrize("then", ["hold 3.1", "fault reader_replug; wait 2; tap grass1; hold 3.1"])
def test_a_reader_lost_while_teaching_leaves_the_old_circuit(then):
    bag = Bag(f"{page('bridge', 2)} press; tap ice1; tap ice2; tap sand1; tap snow1")
    assert "refused reason=no_reader" in bag.said("fault reader_unplug; wait 1.5")
    bag.do(then)
    assert chosen(bag, "circuit", "taught") == ("a", rules.FACE_A)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_no_monkey_gets_past_the_lock(seed):
    bag = Bag("set lock on")
    bag.do("; ".join(monkey(random.Random(seed), 500)))
    assert bag.all("setting")
    assert bag.backup()["settings"] == settings.DEFAULTS | {"lock": "on"}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_monkey_with_the_deck_crashes_the_bag_and_a_cut_changes_nothing(seed):
    chance, bag = random.Random(seed), Bag(f"{DECK}; set turn_seconds 10")
    kept = (
        "mode",
        "elves",
        "circuit",
        "line",
        "old_game",
        "waiting",
        "started",
        "settings",
        "tokens",
        "cards",
    )
    for step in monkey(
        chance, 500, (*TOKENS, *(f"uid:{uid}" for name, uid in UIDS.items() if name != "voice"))
    ):
        bag.do(step)
        if chance.random() < 0.06:
            bag.do("button up; wait 0.4")
            was = bag.board.state()
            bag.do("power_cut")
            assert [bag.board.state()[key] for key in kept] == [was[key] for key in kept]
    assert len(bag.all("card")) > 10
