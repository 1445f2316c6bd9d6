"""There is room for a slow speaker, and the page asks for the phrases in a useful order."""

import math
import re
from collections import Counter

import pytest

from emulated.images import image
from tatons import rules
from tatons.drivers.speech_codec import CODEBOOK_BYTES, FRAME_BYTES, FRAME_SAMPLES, RATE
from tatons_host import words
from tatons_host.simulator import own_game
from tatons_host.voice import pack, phrases
from voice.speaking import SpeakingBag, shipped, tatons

SLOWER = 1.25


@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_every_phrase_but_the_menus_fits_when_said_a_quarter_slower_than_ours(language):
    ours, groups = pack.Contents(shipped(language)), phrases.takes_by_group(language)
    menu = groups["pages"] | groups["values"]
    texts = {name: text for name, text in phrases.by_name(language).items() if name not in menu}
    frames = {name: math.ceil(SLOWER * ours.seconds(name) * RATE / FRAME_SAMPLES) for name in texts}
    assert sum(frames.values()) * FRAME_SAMPLES <= pack.MAX_SECONDS * RATE
    slow = {name: (f"{texts[name]} {name}", bytes(frames[name] * FRAME_BYTES)) for name in texts}
    assert len(pack.assemble(language, bytes(CODEBOOK_BYTES), slow)) <= pack.MAX_BYTES


@pytest.mark.slow
@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_a_pico_holds_the_largest_own_voice_beside_the_one_that_fills_its_gaps(language):
    files = image().with_firmware([language], bytes(pack.MAX_BYTES)).files()
    assert (len(files[pack.OWN_FILE]), files.get(f"voice.{language}")) == (pack.MAX_BYTES, shipped(language))


def test_the_command_states_the_room():
    assert f"together {pack.MAX_SECONDS} s" in " ".join(tatons("voice", "--help").output.split())


def test_the_terrains_and_the_childrens_names_come_first():
    listed = own_game.about()["phrases"]
    assert [each["name"] for each in listed[:6]] == list(rules.TERRAINS)
    assert [each.get("player") for each in listed[6:11]] == [1, 2, 3, 4, None]
    assert sorted(each["name"] for each in listed) == sorted(phrases.by_name("en"))


@pytest.mark.slow
def test_the_first_quarter_of_the_phrases_is_most_of_what_a_turn_says():
    turn = "press; wait 3; tap grass1; wait 3; tap snow1; wait 3; tap sand1; wait 3; tap ice1; until time_up"
    said = Counter(SpeakingBag(turn_seconds=20).hear(f"dice 1; {turn}; wait 4; press"))
    assert said.total() > 8
    texts = phrases.by_name("en")
    order = own_game.recording_order(texts)
    early, late = (
        {texts[name] for name in part} for part in (order[: len(order) // 4], order[len(order) // 4 :])
    )
    assert sum(said[text] for text in late - early) < 0.25 * said.total()


@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_the_page_knows_each_phrase_that_names_a_terrain(language):
    """So that it can keep our name from being said of a family's terrain."""
    texts, names = phrases.by_name(language), words.load(language)["common"]["terrains"]
    for phrase in own_game.about()["phrases"]:
        named = {
            terrain for terrain in names if re.search(rf"\b{names[terrain]}\b", texts[phrase["name"]], re.I)
        }
        assert named <= {phrase.get("terrain")}, phrase
