"""The mode `story`, as the children hear and see it."""

import random

import pytest

from story.telling import SOCK, packed, titled
from support import monkey
from tatons.rules import TERRAINS
from tatons.storage import store
from tatons_host.bag import Bag
from tatons_host.story import pack
from tatons_host.story.parse import parse
from tatons_host.virtual.board import VirtualBoard
from tatons_host.virtual.tags import STARTER_SET
from tatons_host.voice.pack import Contents
from voice.speaking import stand_in

NAME = "story.en.sock"
CARD = "tap uid:04ca4d00000001; wait 1.2"
RIVER = ["The river is in our way.", "I cannot swim!", "Find something to cross it!"]
TWO = {NAME: packed(), "story.en.tart": titled("The tart")}


class Table(Bag):
    """A bag that holds these stories and no others. `board` has attributes to set on its board."""

    def __init__(self, steps="", stories=None, voice="en", **board):
        record = {"tokens": STARTER_SET, "settings": {"voice": voice}}
        record["cards"] = {"04ca4d00000001": "mode=story new_game", "04ca4d00000002": "mode=next"}
        virtual = VirtualBoard(outputs=True)
        virtual.flash.listed = []
        vars(virtual).update(board)
        virtual.preload({store.SLOTS[0]: store.encode(1, record), "voice.en": stand_in()})
        virtual.preload({NAME: packed()} if stories is None else stories)
        super().__init__(f"blank; wait 1; {steps}", board=virtual)

    def hear(self, steps, seconds=16):
        return self.do(f"{steps}; wait {seconds}").spoken

    def told(self, steps, seconds=16):
        events = self.do(f"{steps}; wait {seconds}")
        return [each["words"] for each in events if each["event"] == "say" and each["voice"] == "story"]

    def facts(self, *keys):
        return tuple(self.state()[key] for key in keys)

    def shown(self):
        return [line["words"] for scene in self.state()["story"]["scenes"] for line in scene["lines"]]

    def refusals(self, steps):
        events = self.do(steps)
        return [
            each.get("reason") or each["code"] for each in events if each["event"] in ("refused", "error")
        ]


def test_one_child_plays_a_story_through_and_nobody_is_named():
    bag = Table()
    assert bag.told(CARD, 4) == ["The lost sock"]
    said = bag.hear("press", 25)
    at = said.index(RIVER[0])
    assert said[at : at + 3] == RIVER and said[at + 4] == "Bridge!"
    assert bag.facts("target", "players") == ("bridge", 1)
    after = bag.hear("tap bridge1")
    assert "Take any token you like!" in after and any("back" in words for words in after)
    assert bag.facts("phase", "target") == ("search", None)
    assert bag.told("tap snow2") == ["Dig for it!"]
    ending = bag.hear("tap sand1")
    assert ending[ending.index("And they all went to sleep.") + 1] == "The end!"
    assert not any(word in words for words in said + after + ending for word in ("elf", "tile", "ogre"))
    assert bag.told("press", 4) == ["The lost sock"] and bag.facts("phase", "started") == ("ready", False)


def test_a_wrong_token_gets_the_storys_answers_in_turn_and_then_a_hint():
    bag = Table(f"{CARD}; press; wait 25")
    for answer in ["Oh! Not that one.", "Can I eat it?", "Oh! Not that one."]:
        events = bag.do("tap ice1; wait 12")
        kinds = [each[1] for event in events for each in event.get("news", ())]
        assert kinds == ["miss", "drew", "story", "seek", "feel"]
        assert answer in events.spoken and bag.state()["story"]["answer"]["words"] == answer
    bag.do("tap bridge1; wait 4; tap sand1")
    assert bag.state()["story"]["answer"] is None
    assert bag.told("tap ice1")[-1] == "That will not dig."


def test_joined_children_take_turns_by_name_and_a_miss_keeps_the_turn():
    bag = Table(f"{CARD}; wait 5")
    assert bag.told("send join 4; wait 1; send join 2", 4) == []
    assert "Flower elf!" in bag.hear("", 14)
    bag.do("press; wait 20; tap ice1; wait 5")
    assert bag.facts("player", "seats") == (1, [4, 2])
    said = bag.hear("tap bridge1")
    assert said.index("Take any token you like!") < said.index("Round elf!")
    bag.do("tap ice1; wait 5; send join 1")
    assert bag.facts("phase", "seats") == ("ready", [1]) and bag.state()["story"]["name"] == NAME


def test_a_press_repeats_the_scene_and_a_hold_stops_the_voice():
    bag = Table(f"{CARD}; press; wait 25", {NAME: packed(frames=130)})
    assert bag.told("press") == RIVER
    bag.do("tap bridge1; wait 6")
    assert bag.told("hold 1.2") == [] and bag.facts("phase") == ("paused",)
    assert bag.told("press") == bag.shown() and len(bag.shown()) == 2


def test_a_tap_during_the_telling_counts_at_once_and_no_word_is_lost():
    bag = Table(f"{CARD}; wait 30", {NAME: packed(frames=130)})
    events = bag.do("press; wait 2; tap ice1; wait 1; tap bridge1; wait 0.3; tap bridge1")
    assert [each["event"] for each in events if each["event"] in ("hit", "miss")] == ["miss", "hit"]
    said = [words for words in events.spoken if words in RIVER] + bag.told("", 25)
    assert said == RIVER + bag.shown()


def test_presses_do_not_cut_the_ending_short():
    bag = Table(f"{CARD}; press; wait 25; tap bridge1; wait 25", {NAME: packed(frames=130)})
    events = bag.do("tap ice1; wait 0.5; press; wait 0.5; press; wait 25")
    assert "say_cut" not in [each["event"] for each in events]
    assert events.spoken.index("The sock was in a tree.") + 1 == events.spoken.index("The end!")


def test_a_telling_differs_from_the_last_even_after_another_game_and_a_power_cut():
    bag, animals = Table(), []
    for _ in range(6):
        bag.do(f"set mode relay; power_cut; wait 1; {CARD}; press; tap bridge1; wait 1")
        animals.append(bag.shown()[0])
    assert animals[0] != animals[1] and animals == animals[:2] * 3


def test_it_goes_on_from_the_same_scene_after_a_power_cut():
    bag = Table(f"send join 1; send join 3; {CARD}; press; tap bridge1; wait 1")
    before = bag.facts("story", "phase", "player", "target")
    assert bag.told("power_cut") == bag.shown()
    assert bag.facts("story", "phase", "player", "target") == before


def test_the_card_offers_each_story_in_turn_and_loses_none_under_way():
    bag = Table(stories=TWO | {"story.en.torn": packed()[:-1], "story.en.mute": packed(frames=0)})
    assert [bag.told(CARD, 3) for _ in range(3)] == [["The lost sock"], ["The tart"], ["The lost sock"]]
    bag.do("press; tap bridge1; wait 25")
    scenes = bag.shown()
    for way_back in ("tap ice1", CARD, "power_cut"):
        assert bag.told(CARD, 3) == ["The tart"] and bag.facts("phase") == ("ready",)
        assert bag.told(way_back) == scenes and bag.facts("phase") == ("search",)
    assert bag.told(f"{CARD}; wait 3; press") == ["The tart", "The tart begins."]
    bag.do(f"tap ice1; wait 3; {CARD}")
    assert bag.facts("phase", "started") == ("ready", False) and bag.state()["story"]["name"] == NAME


def test_the_link_offers_a_story_by_name_and_takes_a_touch_back():
    bag = Table("send story story.en.tart", TWO)
    assert bag.state()["story"]["title"] == "The tart"
    assert bag.refusals("send story voice.en; send story story.en.x") == ["no_such_story"] * 2
    bag.do(f"send story {NAME}; press; wait 25; tap bridge1; wait 4; tap ice1")
    assert bag.told("send take_back")[-1] == "Take any token you like!" and bag.facts("phase") == ("search",)


@pytest.mark.parametrize("cut", ["power_cut; wait 2", "tap bridge1"])
@pytest.mark.parametrize(
    "now", [None, packed(SOCK.replace("cow", "hen")), b"damaged"], ids=["gone", "new", "bad"]
)
def test_a_story_that_changes_under_a_game_gives_way_to_an_offer(now, cut):
    bag = Table(f"{CARD}; press; wait 2", TWO)
    del bag.board.flash.files[NAME]
    bag.board.preload({NAME: now} if now else {})
    bag.do(cut)
    assert bag.facts("phase", "started", "faults") == ("ready", False, [])
    bag.do("press")
    assert bag.shown() == (RIVER if now and now != b"damaged" else ["The tart begins."])


def test_an_elf_joins_the_game_that_was_waiting_behind_a_story_that_has_gone():
    bag = Table(f"{CARD}; press; wait 2; tap uid:04ca4d00000002; wait 1", TWO)
    del bag.board.flash.files[NAME]
    bag.do("power_cut; wait 2; send join 3")
    assert bag.facts("mode", "phase", "seats", "faults") == ("relay", "ready", [3], [])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"stories": {}}, "no_story"),
        ({"voice": "off"}, "cannot_tell"),
        ({"voice": "own"}, "cannot_tell"),
        ({"steps": "set volume 0"}, "cannot_tell"),
        ({"speaker_fitted": False}, "cannot_tell"),
        ({"free_heap_bytes": 130_000}, "cannot_tell"),
    ],
)
def test_a_bag_that_cannot_tell_a_story_says_so_and_keeps_its_game(options, reason):
    bag = Table(**options)
    bag.do("press; tap grass1; hold 1.2")
    before = bag.facts("mode", "phase", "elves", "settings")
    assert bag.refusals(f"{CARD}; send set mode story") == [reason, reason]
    assert bag.facts("mode", "phase", "elves", "settings") == before


def test_a_story_waits_while_the_voice_is_off():
    bag = Table(f"{CARD}; press; set voice off")
    assert bag.refusals("tap bridge1; wait 1; press") == ["cannot_tell"] * 2
    assert bag.told("set voice en; wait 1; press") == RIVER


@pytest.mark.parametrize("voice", ["off", "en"])
def test_on_a_screen_a_story_needs_no_recording_and_no_voice(voice):
    bag = Table(f"{CARD}; press", {NAME: pack.build(parse(SOCK))}, voice, has_screen=True)
    assert bag.shown() == RIVER and bag.state()["story"]["scenes"][0]["picture"] == "river"
    assert bag.told("wait 5; tap bridge1; wait 4; tap ice1") == []
    assert bag.shown() == ["The sock was in a tree."] and bag.facts("phase") == ("over",)


def test_the_next_mode_is_never_the_story():
    bag = Table("set mode memory; tap uid:04ca4d00000002")
    assert bag.state()["settings"]["mode"] == "relay"


def test_nothing_that_a_child_does_crashes_it():
    bag = Table(f"send join 1; send join 2; {CARD}", TWO)
    tags = [f"{terrain}1" for terrain in ("bridge", "sand", "ice")] + ["uid:04ca4d00000001"]
    bag.do("; ".join(monkey(random.Random(1), 120, tags)))
    assert len([each for each in bag.events if each["event"] == "scene"]) > 10


@pytest.mark.parametrize("name", pack.shipped_names())
def test_each_shipped_pack_is_its_text_with_every_line_recorded(name):
    language, _, stem = pack.short_name(name).partition(".")
    with open(f"{pack.TEXTS_FOLDER}{language}/{stem}.txt", encoding="utf-8") as file:
        story = parse(file.read())
    held = Contents(pack.shipped(name))
    frames = {line.name: held.frames(line.name) for line in story.lines}
    assert pack.build(story, held.codebook, frames) == pack.shipped(name)
    assert {scene.find for scene in story.scenes} >= set(TERRAINS)
    assert sum(scene.ends for scene in story.scenes) >= 2
