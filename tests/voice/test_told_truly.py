"""However hasty the players are, the voice leaves out nothing that matters, and says nothing false."""

import pytest

from voice.speaking import SpeakingBag, words

WIN = "set circuit grass sand ice snow; press; tap grass1; tap sand1; tap ice1; tap snow1; wait 5; tap grass2"
LOSE = "dice 3; press; until time_up; wait 8; press"


@pytest.mark.parametrize(
    ("ending", "told"),
    [(LOSE, "roll_3 ogre_gloats caught new_game"), (WIN, "won ogre_sulks new_game")],
    ids=["caught", "won"],
)
@pytest.mark.parametrize(
    "seconds", [1.2, pytest.param(2, marks=pytest.mark.slow), pytest.param(4, marks=pytest.mark.slow)]
)
def test_a_hasty_press_starts_the_new_game_which_is_announced_after_the_ending(ending, told, seconds):
    bag = SpeakingBag()
    heard = bag.hear(f"{ending}; wait {seconds}; press", 0.1)
    assert bag.state("phase", "started") == ("ready", False)
    heard += bag.hear("wait 1", 12)
    assert [each for each in heard if each in words(told)] == words(told)


def test_the_piezo_plays_the_whole_ending_too():
    def notes(steps):
        return [tone["hertz"] for tone in SpeakingBag(steps, voice="off").all("tone") if tone["hertz"]]

    patient, hasty = notes(f"{LOSE}; wait 7"), notes(f"{LOSE}; wait 2; press; wait 8")
    assert hasty[: len(patient)] == patient


def test_a_win_that_is_taken_back_is_not_told():
    heard = SpeakingBag().hear(f"{WIN}; send take_back", 15)
    assert not {*words("won ogre_sulks")} & {*heard}
    assert words("elf_back")[0] in heard


def test_tokens_are_not_sent_back_once_the_search_is_open_again():
    bag = SpeakingBag("set circuit grass grass grass sand; press; tap grass1; wait 3")
    heard = bag.hear("tap grass2; send take_back", 15)
    assert heard[heard.index(*words("undone")) :][:5] == words("undone elf_back paused tokens_out grass")
    assert words("tokens_back")[0] not in heard


@pytest.mark.parametrize("touch", ["grass1", "ice1"])
def test_after_a_take_back_the_voice_says_who_has_the_bag_again(touch):
    bag = SpeakingBag(f"press; wait 2; tap {touch}; wait 8")
    assert bag.hear("send take_back", 8)[-3:] == words("player_1 look_for grass")


@pytest.mark.parametrize(
    ("steps", "warning"), [("wait 1", "ten_seconds"), ("tap sand1; wait 3.7; tap ice1", "time_short")]
)
def test_ten_seconds_are_announced_only_while_ten_are_left(steps, warning):
    heard = SpeakingBag("press; wait 48").hear(steps, 7)
    assert [each for each in heard if each in words("ten_seconds time_short")] == words(warning)


def test_two_presses_that_choose_the_mark_also_place_the_pawns():
    bag = SpeakingBag("set line tapped; wait 5; press; wait 1")
    assert bag.hear("press", 15)[-4:] == words("elf_at_start ogre_next look_for grass")


def test_on_flat_cells_each_press_is_told_why_the_game_waits():
    bag = SpeakingBag("press; wait 2")
    assert {*words("paused fault_battery_flat")} <= {*bag.hear("volts 2.6", 25)}
    assert bag.hear("press") == words("fault_battery_flat")
