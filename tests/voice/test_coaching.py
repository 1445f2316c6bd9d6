"""The voice teaches a new table, steps back, and returns when the table is stuck."""

import re

import pytest

from support import CODE, Bag
from tatons.announcer import lessons
from tatons.outputs import cues
from tatons.outputs import phrases as firmware_phrases
from tatons.state import cards
from tatons_host.voice import pack, phrases
from voice.speaking import SpeakingBag, own_pack, stand_in, words

LAID = {name: count for name, count in lessons.HEARINGS.items() if name not in lessons.IN_A_GAME}
FINDS = ["grass1", "sand1", "ice1", "bridge1", "pebbles1"]
SET_UP = "lay_tiles circuit_a lay_line one_elf elf_at_start ogre_next fill_bag rule_relay"

pytestmark = pytest.mark.usefixtures("silent_samples")


def laid_table(steps="press; wait 1", **settings):
    """A table that knows how to lay the game out, and how each terrain feels, but no step of play."""
    return SpeakingBag(steps, taught=False, stored={"coached": LAID}, turn_seconds=300, **settings)


def test_each_reminder_fades_and_a_power_cut_does_not_bring_it_back():
    bag = laid_table()
    told = "yes leave_out move_elf pass_bag player_{} look_for {} rule_feel"
    assert [bag.hear(f"tap {token}", 12) for token in FINDS[:3]] == [
        words(told.format(*each)) for each in ((2, "sand"), (1, "ice"), (2, "bridge"))
    ]
    assert bag.hear("tap bridge1", 6) == words("yes pass_bag player_1 look_for pebbles")
    bag.do("hold 1.2; wait 1; power_cut; wait 1; press; wait 1")
    assert bag.hear("tap pebbles1", 6) == words("yes player_2 look_for snow")
    assert "coached" not in bag.backup()
    bag.do("send defaults; set voice en")
    assert words("lay_tiles")[0] in bag.hear("send new_game", 5)


def test_a_reset_with_the_tokens_keeps_the_voice_which_teaches_again():
    bag = laid_table("wait 1", calm="on")
    bag.do("hold 3;" + "tap snow1; wait 1.1;" * 5 + CODE)
    settings = bag.backup()["settings"]
    assert (settings["voice"], settings["calm"]) == ("en", "off")
    assert words("lay_tiles")[0] in bag.hear("send new_game", 5)


def test_a_reminder_that_is_cut_off_has_not_been_heard_and_the_elf_is_then_placed():
    bag = laid_table("dice 1; press; wait 1")
    for token in FINDS[:4]:
        assert "hit" in bag.names(f"tap {token}; wait 1.5")
    assert bag.hear("tap pebbles1")[:3] == words("yes leave_out move_elf")
    bag.do("hold 1.2; wait 0.2; press; until time_up; wait 4")
    assert " ".join(words("line_on_tile 3 elf_on pebbles")) in " ".join(bag.hear("press", 12))


def test_a_press_before_the_set_up_was_ever_heard_brings_it_before_the_target():
    bag = SpeakingBag("wait 2", taught=False)
    assert bag.hear("press", 25) == words(f"{SET_UP} look_for grass feel_grass rule_feel")
    assert bag.hear("press", 3)[:2] == words("look_for grass")


def test_a_set_up_that_play_cut_off_comes_again_before_the_next_game():
    bag = SpeakingBag("press; tap grass1; wait 2", taught=False)
    assert words("lay_tiles")[0] in bag.hear("send new_game", 6)


def test_a_table_that_does_not_begin_is_called_then_taught_again_and_then_left_alone():
    bag = SpeakingBag("wait 9")
    assert bag.hear("wait 0", 22) == words("pass_bag player_1 rule_start")
    assert bag.hear("wait 0", 85) == words(f"{SET_UP} pass_bag player_1 press")
    assert bag.hear("wait 0", 60) == []


def test_a_table_that_does_not_draw_or_roll_gets_its_reminders_back_once():
    bag = SpeakingBag("dice 1; press; wait 30", players=1)
    assert bag.hear("wait 0", 15) == words("look_for grass rule_feel")
    assert bag.hear("tap grass1", 6)[:3] == words("yes leave_out move_elf")
    assert bag.hear("tap sand1", 4)[:3] == words("yes look_for ice")
    bag.do("until time_up; wait 10")
    assert bag.hear("wait 0", 40) == words("tokens_back press_to_roll")
    assert bag.hear("press")[:2] == words("roll_1 move_ogre")


def test_a_tag_that_is_tapped_during_the_set_up_is_named_at_once():
    bag = SpeakingBag("send join 2; wait 10", taught=False)
    assert bag.hear("send join 2", 1) == words("player_2")
    bag.do("wait 5")
    assert words("ice")[0] in bag.hear("tap ice1", 3)


def test_the_screens_own_game_never_speaks_of_cardboard():
    bag = SpeakingBag("send way screen; power_cut", taught=False)
    said = bag.hear("wait 0", 15) + bag.hear("press; wait 8; tap grass1; wait 9; hold 1.2")
    assert said == words(
        "hello join_by_touch rule_relay player_1 your_turn press look_for grass feel_grass feel_on_screen "
        "yes player_2 look_for sand feel_sand feel_on_screen paused player_2 your_turn press"
    )


def test_a_child_is_called_by_their_elf_and_its_recorded_name_in_any_seat():
    bag = SpeakingBag("wait 1", "own", {"voice.own": own_pack(player_4="Lou!")}, mode="race")
    assert bag.hear("send join 4", 4) == [*words("welcome"), "Lou!", *words("anyone_else")]
    assert bag.hear("send join 3", 14)[-3:] == ["Lou!", *words("your_turn press")]
    bag.do("press; wait 3")
    assert bag.hear("send join 3", 3) == words("player_3")
    assert bag.hear("until time_up")[-3:] == words("player_3 your_turn press")


def test_the_piezo_counts_a_childs_elf_and_not_their_seat():
    def notes(steps):
        start = bag.now
        bag.do(steps)
        return [tone["hertz"] for tone in bag.all("tone", start) if tone["duty"] == 50 and tone["hertz"]]

    def tunes(*sequence):
        return [hertz for cue in sequence for hertz, _ in cue.tune if hertz]

    bag = Bag("wait 4; send join 4; wait 9")
    greeting, call = tunes(cues.named("accepted"), cues.racer(3)), tunes(cues.player(4))
    heard = notes("send join 3; wait 9")
    assert heard[: len(greeting)] == greeting and heard[-len(call) :] == call
    bag.do("press; wait 2")
    assert notes("tap grass1; wait 4") == tunes(cues.named("hit"), cues.named("sand"), cues.pass_to(3))
    assert notes("send join 1; wait 2") == tunes(cues.racer(1))


def test_the_offer_names_each_elf_and_card_and_says_how_to_leave_it():
    bag = SpeakingBag("wait 1")
    assert bag.hear("send offer", 8) == words("ask_elf player_1 skip_offer")
    assert bag.hear("tap uid:e1f00001", 5) == words("thanks ask_elf player_2")
    assert bag.hear("tap ice1", 7) == words("ask_elf player_2 skip_card")
    assert bag.hear("send offer fair_play", 5) == words("ask_card card_fair_play")
    assert bag.hear("tap uid:ca4d0000")[:3] == words("thanks done circuit_a")


def test_a_familys_earlier_recordings_stand_in_for_newer_phrases():
    bag = SpeakingBag("press; wait 2", "own", {"voice.own": own_pack(cheer="Brava!")})
    assert bag.hear("tap grass1", 4) == ["Brava!", *words("player_2 look_for sand")]


def test_an_own_voice_beside_an_earlier_shipped_pack_still_speaks_a_game():
    old_lessons = {"put_it_back", "rule_feel", "rule_relay", "elf_at_start", "ogre_next"}
    newer = {*firmware_phrases.OLDER, *lessons.HEARINGS, "anyone_else"} - old_lessons - {"look_for"}
    without = tuple(take for take in phrases.takes("en") if take.partition("~")[0] in newer)
    files = {"voice.own": own_pack(sand="Sabbia!"), "voice.en": stand_in("en", without)}
    bag = SpeakingBag("wait 1", "own", files, taught=False)
    assert bag.hear("send join 2", 22) == words(
        "hello player_2 circuit_a elf_at_start ogre_behind 3 rule_relay press"
    )
    assert bag.hear("press; wait 7; tap grass1", 3)[3:6] == [*words("cheer look_for"), "Sabbia!"]


@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_no_phrase_tells_a_child_to_look_and_a_card_takes_one_short_sentence(language):
    takes = phrases.takes(language)
    assert not [
        text for text in takes.values() if re.search(r"(?i)\b(look|see|watch|regardez?|vois)\b", text)
    ]
    for name in set(cards.DECK) - {"new_game"}:
        card = {"priority": "brief", "kind": "card", "card": name, "settings": {"voice": "fr"}}
        (phrase,) = firmware_phrases.phrases_for(card)
        assert re.fullmatch(r"[^.!?]{1,40}[.!]", takes[phrase])
