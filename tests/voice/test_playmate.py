"""Help, takes, the ogre and the endings; and voices that were recorded before them."""

from itertools import pairwise
from pathlib import Path

import pytest

from support import SHORT, Bag, phrase_of
from tatons.outputs import cues
from tatons_host.voice import pack, phrases, recordings
from voice.speaking import RATE, SpeakingBag, own_pack, record, stand_in, vowel, words

RELEASED = Path(__file__).parents[1] / "released" / "1458c6a"
RELEASED_NAMES = [
    line.split()[0]
    for line in (RELEASED / "phrases.txt").read_text("utf-8").splitlines()
    if " = " in line and not line.startswith(("#", "language"))
]
LAP = "set circuit grass sand ice snow bridge pebbles grass sand; set turn_seconds 20; set players 1"
FINDS = [f"tap {terrain}1" for terrain in LAP.split()[2:8]] + ["tap grass2", "tap sand2"]
TIME_UP = "until time_up; wait 8"

pytestmark = pytest.mark.usefixtures("silent_samples")


def miss(bag, seconds=9):
    return bag.hear("tap bridge1" if bag.state("target") == "pebbles" else "tap pebbles1", seconds)


def test_a_miss_names_the_token_and_every_second_one_tells_how_the_target_feels():
    bag = SpeakingBag(f"{SHORT}; press; wait 2", players=1, turn_seconds=120)
    assert [miss(bag) for _ in range(4)] == [
        words("miss drew pebbles look_for grass"),
        words("miss drew pebbles look_for grass feel_grass"),
    ] * 2
    miss(bag)
    assert bag.hear("tap grass1", 3) == words("yes look_for sand")
    assert miss(bag) == words("miss drew pebbles look_for sand")


@pytest.mark.parametrize("mode", ["relay", "practice"])
def test_a_long_silence_brings_help_once(mode):
    bag = SpeakingBag("press", mode=mode, turn_seconds=120)
    target = bag.state("target")
    assert bag.hear("wait 0", 20) == words(f"look_for {target}")
    assert bag.hear("wait 0", 6) == words(f"look_for {target} feel_{target}")
    assert words(f"feel_{target}")[0] not in bag.hear("wait 0", 50)


def test_help_gives_way_to_the_next_tap():
    bag = SpeakingBag(f"{SHORT}; press; wait 20", players=1)
    assert any(bag.hear("wait 0", 0.2) for _ in range(20))
    assert bag.hear("tap grass1", 5) == words("yes look_for sand")
    assert bag.all("say")[-3]["t"] - bag.all("hit")[-1]["t"] <= 600


def test_the_warning_does_not_part_a_miss_from_its_target():
    bag = SpeakingBag(f"{SHORT}; press; wait 17.3", players=1, turn_seconds=30)
    assert miss(bag, 8) == words("miss drew pebbles look_for grass time_short")


def test_the_warning_does_not_delay_the_target_after_a_hit():
    bag = SpeakingBag(f"{SHORT}; press; wait 19.6", players=1, turn_seconds=30)
    assert bag.hear("tap grass1", 4) == words("yes look_for sand time_short")


def test_with_no_voice_the_ring_and_the_piezo_repeat_the_target():
    def calls(steps):
        start = bag.now
        bag.do(steps)
        notes = [tone["hertz"] for tone in bag.all("tone", start) if tone["duty"] == 50 and tone["hertz"]]
        lit = [[pixel != "000000" for pixel in light["pixels"]] for light in bag.all("light", start)]
        return notes.count(sand.tune[0][0]), [ink == ord("#") for ink in sand.light[0][0]] in lit

    sand = cues.named("sand")
    bag = Bag("set circuit sand ice grass snow; set players 1; press; wait 3")
    assert calls("wait 17")[0] == 0
    assert calls("wait 6") == (1, True)
    assert calls("tap snow1; wait 5") == (1, True)
    assert calls("tap snow1; wait 5") == (2, True)


def test_memory_gives_nothing_away():
    bag = SpeakingBag("press; wait 3", mode="memory", players=1)
    target = bag.state("target")
    said = miss(bag) + miss(bag)
    assert said.count(words("drew")[0]) == 2 and not {*said} & {*words(f"look_for feel_{target}")}
    assert bag.hear("wait 0", 30) == words("rule_feel press_to_repeat")


@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_what_is_said_often_has_takes_that_differ(language):
    takes = phrases.takes(language)
    for name, least in {"yes": 4, "miss": 4, "cheer": 4, "time_up": 3, "won": 3, "caught": 3}.items():
        assert len({text for take, text in takes.items() if phrase_of(take) == name}) >= least


def test_every_take_is_heard_and_none_twice_running_and_the_die_rolls_the_same():
    def played(voice):
        bag = SpeakingBag("press", voice, mode="practice")
        for _ in range(9):
            miss(bag, 1.5)
            bag.do(f"tap {bag.state('target')}2; wait 0.2")
        return [ask["target"] for ask in bag.all("ask")], [event["words"] for event in bag.all("say")]

    targets, said = played("en")
    takes = {text for take, text in phrases.takes("en").items() if phrase_of(take) == "miss"}
    misses = [text for text in said if text in takes]
    assert len(misses) == 9 and set(misses) == takes and all(a != b for a, b in pairwise(misses))
    assert played("en") == (targets, said) and played("off") == (targets, [])


@pytest.mark.slow
def test_one_recording_stands_for_every_take():
    bag = SpeakingBag("press", "own", {"voice.own": own_pack(miss="Raté !")}, mode="practice")
    assert [miss(bag, 2)[0] for _ in range(3)] == ["Raté !"] * 3


@pytest.mark.parametrize(
    ("calm", "finds", "die", "said"),
    [
        ("off", 0, 1, "roll_1 ogre_stomps ogre_gloats caught play_again"),
        ("off", 3, 2, "roll_2 ogre_stomps ogre_stomps press"),
        ("off", 6, 1, "roll_1 ogre_stomps ogre_puffs press"),
        ("off", 6, 2, "roll_2 ogre_stomps ogre_stomps press"),
        ("on", 0, 3, "roll_3 ogre_tiptoes ogre_greets caught play_again"),
        ("on", 6, 3, "roll_3 ogre_tiptoes press"),
    ],
)
def test_the_ogre_speaks_after_a_roll(calm, finds, die, said):
    bag = SpeakingBag("; ".join([LAP, f"dice {die}; press", *FINDS[:finds], TIME_UP]), calm=calm)
    assert bag.hear("press", 14) == words(said)


@pytest.mark.parametrize(
    ("calm", "rolls", "said"),
    [
        ("off", "", "yes won ending_far ogre_sulks play_again"),
        ("off", "3", "yes won ogre_sulks play_again"),
        ("off", "3 3 1", "yes won ending_narrow ogre_sulks play_again"),
        ("on", "3", "yes won ogre_claps play_again"),
    ],
)
@pytest.mark.slow
def test_a_win_ends_as_the_game_went(calm, rolls, said):
    turns = [f"dice {die}; until time_up; wait 1.1; press; wait 1.1; press" for die in rolls.split()]
    bag = SpeakingBag("; ".join([LAP, "press", *FINDS[:7], *turns, FINDS[7], "wait 9"]), calm=calm)
    if not rolls:  # Both grass tokens are out, so the elf is out of breath.
        bag.do("dice 1; press; wait 1.1; press; wait 9")
    assert bag.hear("tap grass1", 14) == words(said)


def test_a_loss_near_the_line_is_called_so():
    turns = ["until time_up; wait 1.1; press; wait 1.1; press"] * 2
    bag = SpeakingBag("; ".join([LAP, "dice 3 3 3; press", *FINDS[:7], *turns, TIME_UP]))
    assert bag.hear("press", 14)[-3:] == words("caught ending_almost play_again")


def test_a_pack_with_only_the_released_phrases_still_tells_a_game():
    later = tuple(name for name in phrases.takes("en") if name not in RELEASED_NAMES)
    bag = SpeakingBag(f"{SHORT}; dice 3; press; wait 2", files={"voice.en": stand_in("en", later)})
    assert miss(bag) == words("miss player_2 grass")
    assert bag.hear("until time_up")[-4:] == words("time_up tokens_back ogre_near press_to_roll")
    assert bag.hear("press") == words("roll_3 caught play_again")


@pytest.mark.slow
def test_a_released_list_and_a_file_named_after_its_words_still_make_a_pack(tmp_path):
    record(tmp_path / "Mamie.wav", vowel(), RATE)
    (tmp_path / "phrases.txt").write_bytes((RELEASED / "phrases.txt").read_bytes())
    assert pack.Contents(recordings.own_pack(tmp_path, None, pytest.fail)).words["player_1"] == "Mamie"
    assert set(RELEASED_NAMES) <= set(phrases.by_name("en"))
