"""What the bag says, and when, on the virtual board."""

import random
import re
import subprocess
import sys
from array import array
from itertools import pairwise

import pytest

from benchmarks.talk import skip_frame
from support import CODE, SHORT, TO_OUT_OF_BREATH, TOKENS, Bag, monkey
from tatons.boards import pins
from tatons.drivers import speaker
from tatons.drivers.speaker import LEVELS
from tatons.outputs import phrases
from tatons_host.scenario.player import OUTPUTS
from tatons_host.voice import pack
from tatons_host.voice import phrases as catalogue
from voice.speaking import EN, SpeakingBag, own_pack, shipped, stand_in, words

CARD = "uid:04c0ffee000001"
SOUNDS = ("say", "say_cut", "tone")


def test_a_relay_is_told_from_start_to_end():
    bag = SpeakingBag()
    assert bag.hear("wait 0") == words("hello circuit_a elf_at_start ogre_next player_1 your_turn press")
    bag.do(f"{SHORT}; dice 3; wait 9")
    assert bag.hear("press", 3) == words("look_for grass")
    assert bag.hear("tap grass1", 4) == words("yes player_2 look_for sand")
    assert bag.hear("tap snow1", 9) == words("miss player_1 look_for sand")
    assert bag.hear("tap grass1", 6) == words("already_out leave_out look_for sand")
    assert bag.hear("hold 1.2", 15) == words(
        "paused elf_on grass elf_at 1 ogre_on grass ogre_behind 2 player_1 your_turn press"
    )
    assert bag.hear("press; until time_up") == words(
        "look_for sand look_for sand feel_sand ten_seconds time_up tokens_back ogre_near press_to_roll"
    )
    assert bag.hear("press", 14) == words(
        "roll_3 ogre_stomps ogre_stomps ogre_stomps ogre_gloats caught play_again"
    )


def test_a_race_names_its_winner_and_each_elf():
    bag = SpeakingBag(mode="race")
    bag.do("set circuit grass sand ice snow; press; tap grass1; tap sand1; wait 3")
    assert bag.hear("hold 1.2", 16) == words(
        "paused player_1 elf_on sand elf_at 2 player_2 elf_at_start player_1 your_turn press"
    )
    bag.do("press; tap ice1; tap snow1; wait 1")
    assert bag.hear("tap grass2") == words("yes player_1 won play_again")


def test_out_of_breath_and_a_short_turn():
    bag = SpeakingBag(f"{SHORT}; {TO_OUT_OF_BREATH}")
    assert bag.hear("wait 0")[:3] == words("line_near out_of_breath tokens_back")
    assert EN["time_short"] in SpeakingBag(turn_seconds=15).hear("press", 12)


def test_a_newer_phrase_cuts_off_a_stale_one():
    bag = SpeakingBag("wait 2.5")
    events = bag.do("press; wait 10")
    assert [event.get("words") for event in events if "say" in event["event"]] == [
        None,
        EN["look_for"],
        EN[bag.state("target")],
    ]


def test_memory_says_the_call_and_keeps_its_secret():
    bag = SpeakingBag(mode="memory", players=1)
    bag.do("press")
    first = bag.state("target")
    said = bag.hear(f"tap {first}1")
    assert said[:4] == words(f"yes cheer listen {first}") and len(said) == 5
    assert bag.hear(f"tap {first}1") == words("yes next")


def test_it_leads_enrolling():
    bag = Bag("blank; set voice en; wait 1")
    assert SpeakingBag.hear(bag, "press") == words("enrol ask_token grass")
    assert SpeakingBag.hear(bag, "tap grass1") == words("thanks ask_token grass")
    assert SpeakingBag.hear(bag, "tap grass1") == words("duplicate")


def test_it_reads_the_keys():
    bag = SpeakingBag("wait 9")
    assert bag.hear("hold 3.2") == words("setup")
    assert bag.hear("tap ice1; wait 0.2; tap ice2", 4)[-2:] == words("page_turn_seconds seconds_60")
    assert bag.hear("press", 3) == words("seconds_90")
    assert bag.hear("tap snow1", 5) == words("page_mend needs_code")
    assert bag.hear(CODE, 4)[-1:] == words("ask_twin")


def test_stepping_the_voice_answers_in_the_new_language():
    bag = SpeakingBag("hold 3.2; tap pebbles1; tap pebbles2; wait 1; tap pebbles1; tap pebbles2; wait 4")
    assert bag.hear("press", 3) == [catalogue.by_name("fr")["voice_fr"]]


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("mode=race new_game", "mode_race new_game"),
        ("easier", "did_easier circuit_a"),
        ("volume=1", "did_quiet player_1 your_turn press"),
        ("turns=shared fair_play=on same_group", "did_fair_play player_1"),
        ("players=3", "page_players 3 player_1"),
        ("terrains=sand,snow", "page_terrains sand snow"),
        ("pixels=8", "did_settings player_1"),
        ("players=3 turn_seconds=47", "did_settings player_1"),
        ("line=tapped new_game", "card_line new_game circuit_a ask_line"),
    ],
)
def test_it_says_what_a_card_did(card, said):
    bag = SpeakingBag(f"send card {CARD[4:]} {card}; wait 9")
    assert bag.hear(f"tap {CARD}")[: len(said.split())] == words(said)


def test_it_says_where_the_line_goes():
    bag = SpeakingBag()
    said = bag.hear("set line 5", 14)
    line = bag.all("line")[-1]
    assert said[1 : 6 + len(line["after"])] == words(
        f"line_on_tile 3 line_after {line['before']} line_before {' '.join(line['after'])}"
    )


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ("fault reader_unplug", "reader"),
        ("fault flash_full; set volume 2", "storage"),
        ("fault battery_low; wait 20", "battery"),
        ("fault battery_flat; wait 20", "battery_flat"),
    ],
)
def test_it_names_a_fault(steps, fault):
    assert EN[f"fault_{fault}"] in SpeakingBag("wait 9").hear(steps)


def test_a_fault_that_was_cut_off_is_said_again():
    bag = SpeakingBag("wait 9; fault flash_full; set volume 2; wait 0.5")
    assert bag.hear("press", 5) == words(f"look_for {bag.state('circuit')[0]} fault_storage")


@pytest.mark.parametrize(
    ("number", "said"), [(7, "7"), (20, "20"), (21, "20 and_one"), (40, "40"), (67, "60 7")]
)
def test_numbers(number, said):
    assert phrases.for_number(number) == said.split()


def samples_of_the_target(**settings):
    bag, heard = SpeakingBag(f"{SHORT}; button down; wait 0.1", **settings), array("H")
    bag.board.speaker.on_samples = lambda start_us, levels: heard.frombytes(levels)
    bag.do("button up; wait 0.05")
    del heard[:]
    bag.do("wait 3")
    return heard


@pytest.mark.parametrize("volume", [1, 2, 3])
def test_the_speaker_gets_the_packs_very_samples_at_the_volume(volume):
    lead_in, target = (
        pack.Contents(shipped()).levels(name, LEVELS[volume]) for name in ("look_for", "grass")
    )
    assert samples_of_the_target(volume=volume) == lead_in + target


def test_calm_is_softer_and_volume_0_is_silent():
    assert 512 < max(samples_of_the_target(calm="on")) < max(samples_of_the_target()) - 80
    bag = SpeakingBag(volume=0)
    assert bag.hear("press; tap grass1; fault reader_unplug", 30) == []
    assert not bag.board.machine.Pin(pins.SPEAKER_ENABLE).level


def test_the_amplifier_is_on_only_around_speech():
    bag = SpeakingBag("press; wait 0.4")
    enable = bag.board.machine.Pin(pins.SPEAKER_ENABLE)
    assert enable.level
    bag.do("wait 5")
    assert not enable.level


def played(voice, seed):
    chance = random.Random(seed)
    bag = SpeakingBag(voice=voice, mode=("relay", "memory", "race")[seed], turn_seconds=15)
    bag.do(f"send card {CARD[4:]} easier")
    for steps in monkey(chance, 90, (*TOKENS, "phone", CARD)):
        # A touch shorter than the time between polls is seen or not by luck, with any voice.
        # So is one at the instant when a button left down becomes a hold.
        steps = re.sub(r" 0\.(01|02|1)\b", " 0.3", steps).replace("button down", "hold 1.5")
        bag.do(steps + chance.choice(["", "", "; wait 2", "; power_cut" * (chance.random() < 0.1)]))
    return bag.events


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_voice_changes_no_event_and_the_piezo_never_talks_over_it(seed, monkeypatch):
    monkeypatch.setattr(speaker, "decode", skip_frame)
    spoken, beeped = played("fr", seed), played("off", seed)
    # Each sense wakes the loop at its own moments, so times may differ by a pass.
    game = [
        [event | {"t": 0, "left_ms": 0} for event in events if event["event"] not in OUTPUTS]
        for events in (spoken, beeped)
    ]
    assert game[0] == game[1]
    speaks_until = hertz = 0
    for event in spoken:
        if event["event"] == "tone":
            hertz = event["hertz"]
        elif "say" in event["event"]:
            speaks_until = event["t"] + event.get("ms", 0)
        # An event has the time of its pass's start, which can be 1 ms behind the DMA's clock.
        assert not (hertz and event["t"] < speaks_until - 1), event
    assert sum(event["event"] == "say" for event in spoken) > 15


def test_the_ring_shows_the_same_with_the_voice_on():
    game = f"{SHORT}; dice 2; {TO_OUT_OF_BREATH}; wait 1.2; press; wait 9.1"
    spoken, beeped = (SpeakingBag(game, voice).all("light") for voice in ("en", "off"))
    assert [light["pixels"] for light in spoken] == [light["pixels"] for light in beeped]


def test_no_tail_of_a_tune_follows_a_word():
    bag = SpeakingBag("set circuit ice sand ice snow; wait 1", players=1)
    start = bag.now
    bag.do("press; wait 2")
    said = bag.all("say", start)[-1]
    bag.do("wait 5")
    ticks = [tone["t"] for tone in bag.all("tone", said["t"]) if tone["hertz"]]
    assert ticks[0] >= said["t"] + said["ms"]
    assert len(ticks) > 2 and all(abs(b - a - 1000) < 30 for a, b in pairwise(ticks))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-1],
    "cut in the header": lambda data: data[:10],
    "longer": lambda data: data + b"\0",
    "text": lambda data: b"hello" * 1000,
    "later format": lambda data: flipped(data, 6),
    "index length": lambda data: flipped(data, 15),
    "index": lambda data: flipped(data, 2100),
    "speech": lambda data: flipped(data, len(data) // 2),
}
GAME = f"wait 1; {SHORT}; press; wait 1; tap grass1; wait 2; tap ice1; wait 2"


def sounds(bag):
    bag.do(GAME)
    return [event for event in bag.events if event["event"] in SOUNDS]


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_pack_means_the_usual_beeps(damage):
    bag = SpeakingBag(files={"voice.en": DAMAGE[damage](shipped())})
    assert sounds(bag) == sounds(SpeakingBag(voice="off"))


def test_a_missing_pack_or_speaker_means_the_usual_beeps():
    beeps = sounds(SpeakingBag(voice="off"))
    assert sounds(SpeakingBag(voice="own")) == beeps
    bag = SpeakingBag(voice="off")
    bag.board.speaker_fitted = False
    bag.do("set voice en; power_cut")
    assert {event["event"] for event in sounds(bag)} == {"tone"}


def test_a_pack_that_fails_in_mid_phrase_leaves_the_beeps():
    bag = SpeakingBag("wait 2")
    bag.board.flash.unreadable.append("voice.en")
    start = bag.now + 1000
    bag.do(GAME)
    assert not bag.all("say", start) and len(bag.all("tone", start)) > 20


@pytest.mark.parametrize("language", pack.LANGUAGES)
@pytest.mark.slow
def test_an_own_voice_falls_back_on_its_shipped_language(language):
    bag = SpeakingBag(f"{SHORT}; press; wait 1", "own", {"voice.own": own_pack(language, sand="Sabbia!")})
    rest = catalogue.by_name(language)
    assert bag.hear("tap grass1", 4) == [*map(rest.get, ("yes", "player_2", "look_for")), "Sabbia!"]


def test_an_own_voice_falls_back_on_the_other_language_and_then_on_beeps():
    files = {"voice.own": own_pack("fr", grass="Erba!"), "voice.fr": b""}
    assert SpeakingBag(f"{SHORT}; press; wait 1", "own", files).hear("tap grass1", 4)[-1] == "Sand!"
    bag = SpeakingBag(f"{SHORT}; wait 1", "own", files | {"voice.en": b""})
    assert bag.hear("press", 2) == ["Erba!"]
    assert bag.hear("tap grass1", 2) == [] and bag.all("tone", bag.now - 1500)


@pytest.mark.parametrize("missing", ["elf_on", "elf_at", "1"])
def test_a_missing_phrase_costs_only_its_own_message_which_is_never_half_said(missing):
    files = {"voice.en": stand_in("en", (missing,))}
    bag = SpeakingBag(f"{SHORT}; press; tap grass1; wait 3", files=files)
    start = bag.now
    assert bag.hear("hold 1.2", 13) == words("paused ogre_on grass ogre_behind 2 player_2 your_turn press")
    assert [tone["hertz"] for tone in bag.all("tone", start + 1200) if tone["hertz"]] == [2093, 3136]


def test_a_missing_phrase_does_not_cost_the_target():
    bag = SpeakingBag(f"{SHORT}; press; wait 2", files={"voice.en": stand_in("en", ("miss",))})
    assert bag.hear("tap snow1", 8) == words("player_2 look_for grass")


def test_the_voice_can_be_switched_at_any_moment():
    bag = SpeakingBag("wait 2")
    events = bag.do("set voice fr; set voice off; set voice own; set voice en; set voice off; wait 10")
    assert [event["event"] for event in events if event["event"] != "ok"] == ["say_cut", "say", "say_cut"]
    assert bag.board.speaker.channel is None and not bag.board.machine.Pin(pins.SPEAKER_ENABLE).level
    assert bag.hear("set voice en", 9) == words(
        "hello circuit_a elf_at_start ogre_next player_1 your_turn press"
    )
    assert bag.hear("set voice fr", 0.5) == [catalogue.by_name("fr")["voice_fr"]]
    assert bag.hear("set mode race", 0.5) == [catalogue.by_name("fr")["mode_race"]]


def test_with_the_voice_off_the_firmware_loads_none_of_it():
    code = (
        "import sys; from tatons.loop.supervisor import Supervisor; import tatons.boards.board\n"
        "ours = ('voice', 'speaker', 'phrases', 'speech_codec', 'voice_pack', 'coach', 'lessons')\n"
        "print([name for name in sys.modules if name.endswith(ours)])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
    assert Bag("press; tap grass1").board.speaker.channel is None
