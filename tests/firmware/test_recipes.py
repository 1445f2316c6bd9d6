"""The recipes of docs/architecture.md, followed to the letter in a copy of the firmware."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import Bag
from tatons.game import modes
from tatons.game.die import Die
from tatons.game.mode import Mode
from tatons.state import settings
from tatons.state.state import State
from tatons_host import bag as scripted
from tatons_host import firmware_files
from tatons_host.scenario.fields import PROMPT_FIELDS

RECIPES = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
(TWINS,) = [code for code in re.findall(r"```python\n(.*?)```", RECIPES, re.DOTALL) if "MODE = Twins" in code]
MODE = """
from tatons import rules
from tatons.core.events import event
from tatons.game.activity import Outcome
from tatons.game.mode import Mode


class Tour(Mode):
    uses = ("backwards",)

    def __init__(self, state, die):
        super().__init__(state, die)
        self.left = []

    def phase(self):
        return rules.SEARCH if self.left else rules.READY

    def record(self):
        return {"left": self.left}

    def restore(self, record):
        self.left = record["left"]

    def describe(self, now, status):
        super().describe(now, status)
        status["target"] = self.left[0] if self.left else None

    def press(self, now):
        self.left = sorted(rules.TERRAINS, reverse=self.settings["backwards"] == "on")
        return Outcome([event("turn", player=1, target=self.left[0])])

    def tap(self, now, uid, held):
        if self.left[:1] != [self.state.tokens[uid]]:
            return super().tap(now, uid, held)
        return Outcome([event("hit", player=1, terrain=self.left.pop(0), elf=0)])


MODE = Tour
"""
OUTPUT = """
import sys

from tatons.outputs import Output


class Motor(Output):
    def present(self, now, news, status, settings):
        for announcement in news:
            if announcement["kind"] == "miss":
                print("shakes for", announcement["terrain"], file=sys.stderr)

    def close(self):
        print("stops", file=sys.stderr)


OUTPUT = Motor
"""


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    package = shutil.copytree(firmware_files.PACKAGE, folder / "tatons")

    def add(name, after, line):
        text = (package / name).read_text("utf-8")
        assert text.count(after) == 1
        (package / name).write_text(text.replace(after, after + line), "utf-8")

    (package / "game/modes/tour.py").write_text(MODE)
    (package / "game/modes/twins.py").write_text(TWINS)
    add("state/settings.py", "\nMODES = (", '"tour", "twins", ')
    add(
        "state/settings.py",
        "\n_OF_THE_GAME = (",
        'Setting("backwards", "off", ("off", "on"), key=("grass", 9)),',
    )
    add("state/settings.py", "\n_OF_THE_POD = (", 'Setting("motor", "off", ("off", "on")),')
    (package / "outputs/motor.py").write_text(OUTPUT)
    add("outputs/__init__.py", '("show", None),', '("motor", "motor"),')

    def run(steps):
        done = subprocess.run(
            [
                sys.executable,
                "-c",
                "from tatons_host.cli import main; main()",
                "replay",
                "-",
                "--json",
                "--outputs",
            ],
            input=steps.replace(";", "\n"),
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.splitlines()

    return run


def test_a_new_mode_keeps_its_game_through_a_power_cut_and_a_change_of_settings(replay):
    events, _ = replay(
        "set mode tour; send card ca4d0000 backwards=on; press; tap bridge1; tap grass1; tap uid:ca4d0000;"
        "expect waiting settings=backwards; power_cut; status; expect state mode=tour target=ice;"
        "send new_game; press; expect turn target=snow"
    )
    assert [event for event in events if event["event"] == "fault"] == []


def named(events, name):
    return [event for event in events if event["event"] == name]


@pytest.mark.parametrize(("voice", "turns"), [("off", "rulebook"), ("en", "shared")])
def test_the_worked_example_plays_and_comes_through_power_cuts(replay, voice, turns):
    events, _ = replay(
        f"set voice {voice}; set turns {turns}; set mode twins; press; wait 3; status; power_cut; status;"
        "tap ice1; wait 2; power_cut; wait 3; status; tap sand1; tap ice1; tap ice2; wait 3; status;"
        "send take_back; status; tap ice2"
    )
    prompts = [state["prompt"] for state in named(events, "state")]
    any_token, ice = ["seek", 1, None], ["seek", 1, "ice"]
    assert prompts == [any_token, any_token, ice, ["seek", 2, None], ice]
    judged = [(each["event"], each["terrain"]) for each in events if each["event"] in ("hit", "miss")]
    assert judged == [("miss", "sand"), ("hit", "ice"), ("hit", "ice")]
    assert [event["reason"] for event in named(events, "ignored")] == ["already_out"]
    assert named(events, "fault") == [] and {boot["cause"] for boot in named(events, "boot")} == {"power"}

    first_search = events[events.index(named(events, "turn")[0]) : events.index(named(events, "state")[0])]
    assert any(len(set(light["pixels"]) - {"000000"}) == 4 for light in named(first_search, "light"))
    assert [said["words"] for said in named(first_search, "say")][:2] == (
        [] if voice == "off" else ["Put all the tokens in the bag.", "Your turn."]
    )
    assert ("Ice!" in [said["words"] for said in named(events, "say")]) == (voice == "en")


def test_the_recipe_lists_every_prompt_that_a_mode_can_give():
    listed = dict(re.findall(r"^\| `(\w+)` \| ((?:`\w+`(?:, )?)+) \|", RECIPES, re.MULTILINE))
    not_of_a_mode = {"enrol", "keys", "teach", "mend", "ask_card", "offer", "no_reader", "no_power", "asleep"}
    expected = {kind: fields for kind, fields in PROMPT_FIELDS.items() if kind not in not_of_a_mode}
    assert {kind: re.findall(r"\w+", fields) for kind, fields in listed.items()} == expected


def test_a_mode_may_use_any_key_in_its_record(monkeypatch):
    own = {"mode": "mine", "first": "ice", "began_with": [1], "_first": 3, "__mode": 4, "seen": {"ice": 1}}

    class Clashing(Mode):
        name, uses = "relay", ("turns",)

        def phase(self):
            return "search"

        def record(self):
            return own

        def restore(self, record):
            self.restored = record

    monkeypatch.setattr(modes, "named", lambda name: Clashing)
    state = State()
    state.change_settings({"turns": "shared"})
    game = modes.new("relay", state, Die(0))
    game.begin_with(2)
    state.change_settings({"players": 3})
    stored = modes.record_of(game)
    back = modes.restored(json.loads(json.dumps(stored)), state, Die(0))
    assert (back.restored, back.first_player, back.settings["players"]) == (own, 2, 2)
    own["seen"]["ice"] += 1
    assert modes.record_of(game) != stored  # So a change inside a dict is saved too.


def test_a_script_is_given_what_was_spoken_and_no_new_events():
    bag = scripted.Bag("set voice en; press; wait 3")
    events = bag.do("tap grass1; wait 3")
    assert events.spoken[0] == "Yes!"
    assert [event["event"] for event in events] == ["hit"]
    assert bag.do("set voice off; tap sand1; wait 3").spoken == []


def test_a_new_setting_is_on_the_keys_and_outlives_a_power_cut(replay):
    events, _ = replay("hold 3.2;" + "tap grass1; wait 1.1;" * 4 + "press; power_cut; send backup")
    assert next(event for event in events if event["event"] == "backup")["settings"]["backwards"] == "on"


def test_a_phrase_that_is_not_made_yet_does_not_cost_the_target(replay):
    events, _ = replay(
        "set voice en; send card ca4d0000 mode=tour new_game; tap uid:ca4d0000;wait 6; press; wait 30"
    )
    said = [event["words"] for event in events if event["event"] == "say"]
    assert said[said.index("We need:") + 1] == "Bridge!" and len(said) > 2


def test_a_new_output_runs_only_while_its_setting_is_on(replay):
    steps = "press; tap ice1; set motor on; tap snow1; set motor off; tap sand1; set motor on; tap bridge1"
    assert replay(steps)[1] == ["shakes for snow", "stops", "shakes for bridge"]


@pytest.mark.parametrize("mode", settings.MODES)
def test_every_mode_comes_through_a_power_cut(mode):
    bag = Bag(f"set voice en; set mode {mode}; press")
    if target := bag.state("target"):
        bag.do(f"tap {target}1")
    bag.do("send pause")
    kept = ("mode", "phase", "player", "target", "elves", "ogre", "out", "left_ms", "prompt", "layout")
    before = bag.state(*kept)
    bag.do("power_cut")
    assert bag.state(*kept) == before and before[1] != "ready"
    assert bag.all("fault") == [] and not any("damaged" in name for name in bag.board.files())
