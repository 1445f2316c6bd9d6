"""Everything that a family does with only the bag, the tokens and the card."""

import random

import pytest

from support import CODE, TOKENS, Bag, monkey
from tatons import rules
from tatons.setup import keys
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

MID_GAME = "press; tap grass1; hold 1.2"
NEW = "a1b2c3d4"
PAGES = [
    (key, page, setting, values)
    for key, (_, pages) in keys.KEYS.items()
    for page, (setting, values) in enumerate(pages, 1)
    if values
]


def page(key, number):
    return "hold 3;" + f"tap {key}1; wait 1.1;" * number


def tap_all(tokens):
    return "; ".join(f"tap {token}" for token in tokens)


def held(token):
    return f"wait 1.1; button down; tap {token}; button up; wait 1.1"


def test_a_blank_bag_enrols_in_order_and_goes_on_after_every_power_cut():
    bag = Bag("blank")
    for token, uid in STARTER_UIDS.items():
        assert bag.state("phase", "target") == ("enrol", token[:-1])
        assert bag.said(f"tap {token}; power_cut")[0] == f"enrolled terrain={token[:-1]} uid={uid}"
    assert (bag.state("phase"), bag.backup()["tokens"]) == ("ready", STARTER_SET)
    assert bag.names("press; tap grass2") == ["offer_ended", "turn", "hit"]


def test_enrolling_refuses_a_duplicate_a_phone_and_two_at_once():
    bag = Bag("blank; tap grass1; wait 1.1")
    reasons = [
        event["reason"] for event in bag.do("tap grass1; tap uid:08a1b2c3; wait 0.1; place ice1; tap ice2")
    ]
    assert reasons == ["duplicate", "unknown", "two_at_once"]


def test_the_last_token_enrolled_can_be_taken_back():
    bag = Bag(f"blank; tap grass1; tap ice1; {held('ice1')}; {tap_all(TOKENS[1:])}")
    assert bag.backup()["tokens"] == STARTER_SET


@pytest.mark.parametrize(("key", "number", "setting", "values"), PAGES)
def test_each_page_steps_through_its_values_and_keeps_the_last(key, number, setting, values):
    bag = Bag(page(key, number))
    steps = [step for step in bag.do("press;" * (len(values) + 1)) if not step["event"].startswith("say")]
    assert {(step["setting"], step["page"]) for step in steps} == {(setting, number)}
    assert {step["value"] for step in steps} == set(values)
    bag.do("power_cut")
    assert bag.backup()["settings"][setting] == steps[-1]["value"]


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_a_value_is_a_count_of_lights_and_beeps(presses):
    bag = Bag(page("sand", 1) + "press;" * (presses - 1) + "wait 6; button down; wait 0.1")
    start = bag.now
    (setting,) = bag.do("button up; wait 5")
    assert len([tone for tone in bag.all("tone", start) if tone["hertz"]]) == setting["value"]
    assert len([pixel for pixel in bag.board.pixels if pixel != "000000"]) == setting["value"]


def test_set_up_times_out_by_itself():
    bag = Bag(f"{MID_GAME}; {page('ice', 1)}")
    assert bag.names("wait 25") == []
    assert bag.names("wait 6") == ["setup_done", "paused"]


def test_a_setting_applies_at_once_before_the_first_turn():
    assert Bag(f"{page('grass', 1)} press; hold 3").state("mode", "phase") == ("race", "ready")


def test_a_setting_waits_for_the_next_game_even_across_a_power_cut():
    bag = Bag(f"set turn_seconds 10; dice 3; {MID_GAME}; {page('grass', 1)} press; power_cut")
    assert bag.state("mode", "elves") == ("relay", [1])
    bag.do("press; until time_up; wait 1; press; wait 1; press")
    assert bag.state("mode", "elves") == ("race", [0, 0])


def test_a_circuit_is_taught_with_take_back_and_playback_and_remembered():
    bag = Bag(f"{page('bridge', 2)} press; tap ice1; tap ice2; tap sand1; {held('sand2')}; tap snow1")
    assert bag.do("press")[0]["circuit"] == ["ice", "ice", "snow"]
    bag.do("tap grass1; hold 3; power_cut")
    assert bag.state("circuit") == ["ice", "ice", "snow", "grass"]
    bag.do(f"{page('bridge', 1)} press")
    assert bag.state("circuit") == rules.FACE_A
    bag.do("press; press; press")
    assert bag.state("circuit") == ["ice", "ice", "snow", "grass"]


@pytest.mark.parametrize(
    "ending", ["hold 3", pytest.param("tap snow1; wait 185", marks=pytest.mark.slow), "tap snow1; power_cut"]
)
def test_an_unfinished_circuit_is_not_kept(ending):
    bag = Bag(f"{page('bridge', 2)} press; tap ice1; tap ice2; tap sand1; {ending}")
    assert bag.state("phase", "circuit") == ("ready", rules.FACE_A)


def test_a_taught_circuit_stops_at_64_places():
    bag = Bag(f"{page('bridge', 2)} press; {tap_all(TOKENS * 6)}; hold 3")
    assert (len(bag.state("circuit")), len(bag.all("refused"))) == (64, 8)


def test_each_game_is_dealt_afresh_from_the_chosen_terrains_and_outlives_a_cut():
    bag = Bag("set terrains 3; set circuit dealt")
    dealt = bag.state("circuit")
    assert set(dealt) == set(rules.TERRAINS[:3])
    bag.do("power_cut")
    assert bag.state("circuit") == dealt
    bag.do("send new_game")
    assert bag.state("circuit") != dealt


def test_the_code_gives_up_a_game_on_its_page_only():
    assert Bag(f"{MID_GAME}; {page('grass', 2)} {CODE}").state("phase", "elves") == ("ready", [0])
    assert Bag(f"{MID_GAME}; {page('grass', 1)} {CODE}").state("phase", "elves") == ("setup", [1])
    one_more = CODE.replace("button up", "tap ice2; button up")
    assert Bag(f"{MID_GAME}; {page('grass', 2)} {one_more}; press").state("phase", "elves") == ("setup", [1])


def test_a_lost_token_is_replaced_in_mid_game():
    bag = Bag(f"{MID_GAME}; {page('snow', 1)} {CODE}; tap sand1")
    assert bag.names(f"tap phone; tap uid:{NEW}")[:3] == ["ignored", "dropped", "enrolled"]
    assert bag.names(f"power_cut; press; tap sand2; tap uid:{NEW}")[-2:] == ["ignored", "hit"]


def test_a_lost_token_is_dropped_and_a_new_one_added_later():
    bag = Bag(f"set circuit ice ice sand sand; press; tap ice1; hold 1; {page('snow', 1)} {CODE}; tap ice1")
    assert bag.said(held("ice1"))[0] == f"dropped terrain=ice uid={STARTER_UIDS['ice2']}"
    assert bag.names("press") == ["resumed", "out_of_breath"]
    bag.do(f"{page('snow', 1)} {CODE}; tap ice1; tap uid:{NEW}")
    assert len(bag.backup()["tokens"]) == 12


@pytest.mark.parametrize("giving_up", ["hold 3", "wait 61", "power_cut; wait 61"])
def test_the_old_set_stays_until_a_new_one_is_whole(giving_up):
    bag = Bag(f"{MID_GAME}; {page('snow', 2)} {CODE}; tap ice1; tap uid:{NEW}; {giving_up}")
    assert (bag.backup()["tokens"], bag.state("phase", "elves")) == (STARTER_SET, ("paused", [1]))


def test_enrolling_anew_replaces_the_set():
    bag = Bag(f"{page('snow', 2)} {CODE}; {tap_all(reversed(TOKENS))}")
    assert bag.said("tap snow1") == ["memo terrain=grass"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_no_monkey_crashes_the_bag_erases_a_token_or_abandons_a_game(seed):
    chance = random.Random(seed)
    bag = Bag("set mode race; set players 4; set turn_seconds 10; set circuit b; press")
    for step in monkey(chance, 1200):
        was = bag.board.state()
        bag.do("power_cut" if chance.random() < 0.01 else step)
        state = bag.board.state()
        assert state["tokens"] == STARTER_SET
        assert (
            state["started"]
            or state["old_game"]
            or not was["started"]
            or was["result"]
            or was["mode"] == "timer"
        )
    assert len(bag.all("setting")) > 50
