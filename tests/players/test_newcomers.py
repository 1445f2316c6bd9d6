"""Children who know no rule play each game through by the voice alone, with their cardboard in step.

Run with TATONS_RECORD=1 to rewrite the transcript in docs/voice.md, and read it before you commit it.
"""

import os
import re
from pathlib import Path

import pytest

from players.newcomers import Newcomers
from tatons.announcer import lessons
from tatons.outputs import phrases

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("silent_samples")]
DOC = Path(__file__).parents[2] / "docs" / "voice.md"
TIPS = {name for lesson in lessons.HEARINGS for name in phrases.phrases_for(lessons.tip(lesson))}
REMINDERS = (
    TIPS - {"elf_at_start", "ogre_next"} - {name for name in TIPS if re.fullmatch(r"feel_[a-z]+", name)}
)


@pytest.mark.parametrize(
    ("mode", "elves", "way", "language"),
    [
        ("relay", [3], "table", "fr"),
        ("relay", [2, 1, 4], "screen", "en"),
        ("race", [4, 2], "tags", "fr"),
        ("memory", [2, 3], "table", "en"),
        ("memory", [1], "tags", "fr"),
    ],
)
def test_newcomers_finish_a_first_game(mode, elves, way, language):
    children = Newcomers(elves, way, language, 0.85, (2, 4), mode=mode)
    children.play()
    assert children.is_over and children.bag.board.state()["seats"] == elves


def test_newcomers_practise_in_turn():
    children = Newcomers([4, 1], mode="practice", draw_seconds=(1, 2))
    children.play(draws=10)
    drawn_by = [what.split()[0] for what, _ in children.transcript() if "draws" in what]
    assert drawn_by == ["Flower", "Pointy"] * 5


def test_newcomers_referee_themselves_beside_the_timer():
    children = Newcomers([1, 2], mode="timer", draw_seconds=(3, 5), turn_seconds=30)
    children.play()
    rolled = sum(roll["die"] for roll in children.bag.all("roll"))
    assert children.pawns[0] == 17 and rolled and children.ogre == rolled - 1


def test_children_who_press_before_they_have_listened_still_learn_the_printed_rules():
    children = Newcomers([1, 2], accuracy=0.9, draw_seconds=(1, 2))
    children.hasty = True
    children.wait(2)
    children.act("They press.", "press")
    children.holder = 1  # Whoever pressed has the bag.
    children.play()
    assert children.bag.board.state()["settings"]["turns"] == "rulebook"


@pytest.mark.parametrize("lesson", ["lay_line", "fill_bag", "leave_out", "move_elf", "pass_bag"])
def test_the_children_do_need_each_lesson(lesson, monkeypatch):
    monkeypatch.setitem(lessons.HEARINGS, lesson, 0)
    with pytest.raises((AssertionError, KeyError)):
        Newcomers([1, 2], accuracy=1, draw_seconds=(1, 2)).play(draws=3)


def test_the_first_game_is_as_the_manual_says_and_by_the_third_the_voice_has_stepped_back():
    children = Newcomers([3, 4], accuracy=0.8)
    children.play()
    rows = "".join(f"| {what} | {said} |\n" for what, said in children.transcript())
    heading, text = "| The children | The voice |\n| --- | --- |\n", DOC.read_text("utf-8")
    recorded = re.search(re.escape(heading) + r"((?:\|.*\n)*)", text)[1]
    if os.environ.get("TATONS_RECORD"):
        DOC.write_text(text.replace(heading + recorded, heading + rows), "utf-8", newline="\n")
    assert recorded == rows

    children.draw_seconds = 3, 5
    children.play()
    start = len(children.heard)
    children.play()
    assert not REMINDERS & set(children.heard[start:])
