"""What is announced, and that every output has an answer for it."""

import functools
import itertools
import re

import pytest

from support import CODE, SHORT, TO_OUT_OF_BREATH, Bag
from tatons import rules
from tatons.announcer import lessons
from tatons.boards.board import HEAP_FOR_VOICE_BYTES
from tatons.outputs import cue_selection, cues, phrases
from tatons.setup import keys
from tatons.state import cards, settings
from tatons_host import firmware_files, words
from tatons_host.scenario import events
from tatons_host.scenario.fields import ANNOUNCEMENT_FIELDS, named
from tatons_host.voice import phrases as catalogue

CARD = "uid:ca4d0000"
NEW_GAME = "wait 1.1; button down; tap snow1; tap grass2; button up"
OLD_GAME = "wait 1.1; button down; tap grass2; tap snow1; button up"
LAP = "set circuit grass sand ice snow; press; tap grass1; tap sand1; tap ice1; tap snow1; tap grass2"
NECK_AND_NECK = "tap grass1; tap sand1; until time_up; wait 1.1; press; " + LAP.partition("press; ")[2]
# Between them, these bring every kind of announcement.
STORIES = [
    f"wait 16; {SHORT}; dice 1; {TO_OUT_OF_BREATH}; send undo; tap snow1; press; tap grass1;"
    "tap ice1; wait 1.1; press",
    f"set circuit b; press; tap grass1; tap ice1; tap pebbles1; tap sand1; tap snow1; hold 1.2; {NEW_GAME};"
    f"{OLD_GAME}; press; tap ice2; tap snow2; hold 1.2",
    "set turn_seconds 15; set line tapped; tap ice1; tap grass1; tap ice2; tap snow1; press; until time_up;"
    "wait 1.1; press",
    "set circuit b; set line 7; set turn_seconds 30; press; hold 1.2; press; until warning",
    f"set mode race; set players 4; {LAP}; send undo",
    f"set mode race; set players 2; set circuit grass sand ice snow; press; wait 25; {NECK_AND_NECK}",
    "set mode timer; press; hold 1.2; fault battery_low; wait 20; fault battery_ok; wait 20; hold 11",
    "set mode practice; press; tap grass1; tap sand1; tap ice1; tap bridge1; tap pebbles1; tap snow1;"
    "until asleep",
    "set mode memory; set terrains 2; press; tap snow1; tap snow2; tap grass1; tap sand1",
    "fault reader_unplug; wait 2; hold 3.2; hold 3.2; fault reader_replug; wait 2",
    "fault battery_flat; wait 12",
    "set voice en; set mode story; press",
    "send join 3; send join 3; send offer; tap uid:e1f00001; send offer stop",
    f"send card {CARD[4:]} easier; press; hold 1.2; tap {CARD}; send drop {CARD[4:]}; send defaults",
    "hold 3.2; tap bridge1; tap bridge2; press; tap ice1; press; send take_back; hold 3.2",
    f"set lock on; hold 3.2; {CODE}; tap snow1; {CODE}; tap ice1; tap uid:01020304",
    "hold 3.2; tap snow1; tap snow2; wait 1; tap snow1; press; send enrol; tap ice1; hold 3.2",
]


def told(bag, since=0):
    return [each for event in bag.all("announce", since) for each in event["news"]]


def kinds(bag, steps):
    start = len(bag.events)
    bag.do(f"{steps}; wait 0.2")
    return [each[1] for event in bag.events[start:] for each in event.get("news", ())]


@functools.cache
def all_told():
    return [each for story in STORIES for each in told(Bag(f"{story}; wait 0.2"))] + [["next", "no_voice"]]


@pytest.mark.slow
def test_each_kind_is_declared_with_its_values_and_has_a_sentence():
    assert {each[1] for each in all_told()} == set(ANNOUNCEMENT_FIELDS)
    assert set(ANNOUNCEMENT_FIELDS) == set(events.SENTENCES)
    for each in all_told():
        assert len(each) - 2 == len(ANNOUNCEMENT_FIELDS[each[1]]), each
        events.as_sentences({"event": "announce", "news": [each]})


def test_whatever_moves_a_pawn_or_a_token_has_a_cue_and_words():
    # The cues of a new game and of its result already stand for these.
    words_only = ("circuit", "start", "ending", "ogre_says", "story")
    for each in all_told():
        if each[0] == "full" and each[1] != "line_mark":
            usual_gap = each[1:3] == ["head_start", 1]
            assert cue_selection.cues_for(named(each), False, False) or each[1] in words_only or usual_gap, (
                each
            )
            assert phrases.phrases_for(named(each)), each


def test_the_catalogue_has_just_the_phrases_that_the_bag_can_ask_for():
    source = "".join(path.read_text("utf-8") for path in firmware_files.sources().values())
    reasons = set(re.findall(r'(?:refusal\(|reason=|"reason": )"(\w+)"', source))
    pages = [page for _, pages in keys.KEYS.values() for page in pages]
    more = [
        *(("refused", reason) for reason in reasons),
        *(("fault", part) for part in words.load("en")["common"]["faults"]),
        *(("offer", name, cards.NAMES.index(name) % len(cards.ELVES) + 1) for name in cards.NAMES),
        *(("card", name, {"voice": "en"}) for name in cards.DECK),
        ("card", None, {"players": 3, "calm": "on"}),
        *(("roll", None, 1, die) for die in (1, 2, 3)),
        *(("ready", player + 1, False, 0, "") for player in range(rules.MAX_PLAYERS)),
        *(("head_start", gap, None) for gap in range(1, rules.MAX_PLACES + rules.MAX_OGRE_GAP + 1)),
        *(("ask_card", name, 1) for name in cards.DECK),
        *(("setting", "", 1, name, value, 1, False) for name, values in pages for value in values or [None]),
        *(("feel", terrain, True) for terrain in rules.TERRAINS),
        *(("ending", how) for how in words.load("en")["page"]["news"]["ending"]),
        *(("ogre_says", mood, 1) for mood in words.load("en")["page"]["news"]["ogre_says"]),
        ("setting", "", 1, "turn_seconds", 47, 0, False),
    ]
    coach = firmware_files.sources()["tatons/announcer/coach.py"].read_text("utf-8")
    tips = [*lessons.HEARINGS, *re.findall(r'\btip\("(\w+)"\)', coach)]
    tips += [f"mode_{mode}" for mode in settings.MODES]
    every = [*map(named, [*all_told(), *(("brief", *each) for each in more)]), *map(lessons.tip, tips)]
    wanted = set(itertools.chain.from_iterable(map(phrases.phrases_for, every)))
    wanted = {phrase for phrase in wanted if phrases.IN_STORY not in phrase}  # A story has its own pack.
    assert (wanted - {"volume_0"}) ^ set(catalogue.by_name("en")) == set()  # It is silent at 0.


def test_a_batch_ends_with_its_announcements_and_then_the_answer():
    bag = Bag("wait 0.1")
    start = len(bag.events)
    bag.do("set line 3; status")
    names = [event["event"] for event in bag.events[start:] if event["event"] not in ("light", "tone")]
    assert names == ["line", "ready", "announce", "ok", "state"]


@pytest.mark.parametrize(("face", "tiles"), [("a", rules.TILES_A), ("b", rules.TILES_B)])
def test_every_place_is_named_so_that_only_it_fits(face, tiles):
    spots = [(number, rank) for number, tile in enumerate(tiles, 1) for rank in range(len(tile))]
    bag = Bag(f"set circuit {face}")
    for gap in range(len(spots)):
        assert bag.do(f"set line {gap}")[0]["tile"] == spots[gap][0]
        layout = {each[1]: named(each) for each in bag.state("layout")}
        assert layout["line"]["tile"] == spots[gap][0]
        form, terrain, tile = layout["head_start"]["place"]
        fits = [(tile, rank) for rank, kind in enumerate(tiles[tile - 1]) if kind == terrain]
        assert {"tile": fits, "first": fits[:1], "last": fits[-1:]}[form] == [spots[gap - 2]]


@pytest.mark.parametrize(("before", "asks"), [("", "ready"), ("press; hold 1.2", "ask_resume")])
def test_a_token_that_does_not_count_is_followed_by_a_call_for_the_button(before, asks):
    assert kinds(Bag(f"{before}; wait 0.2"), "tap grass1") == ["memo", asks]


@pytest.mark.parametrize("calm", ["off", "on"])
def test_calm_mode_warns_of_the_ogre_in_no_sense(calm):
    bag = Bag(f"set calm {calm}; set turn_seconds 10; press")
    assert ("ogre_near" in kinds(bag, "until time_up")) == (calm == "off")


@pytest.mark.parametrize("mode", ["memory", "practice"])
def test_a_game_with_no_board_speaks_of_no_elf_and_no_line(mode):
    bag = Bag(f"set mode {mode}; set terrains 2; wait 0.1")
    start = bag.now
    bag.do("press")
    for _ in range(6):
        bag.do(f"tap {bag.state('target')}1; wait 1")
    said = " ".join(text for event in bag.all("announce", start) for text in events.as_sentences(event))
    assert "finds" in said and ("won" in said) == (mode == "memory")
    assert not re.search(r"\b(elf|line)\b", said)


def test_on_a_small_heap_the_voice_stays_off_and_the_bag_says_why():
    bag = Bag()
    bag.board.free_heap_bytes = HEAP_FOR_VOICE_BYTES - 1
    bag.do("power_cut; send about")
    assert bag.all("ok")[-1]["can_speak"] is False
    assert kinds(bag, "set voice en") == ["no_voice"]
    assert kinds(bag, "power_cut").count("no_voice") == 1
    bag.do("press; wait 3")
    assert bag.all("say") == []
    assert cues.named("grass").tune[0][0] in [tone["hertz"] for tone in bag.all("tone", bag.now - 2900)]
