"""A story's text: how it is read, the mistakes that are named, and `tatons story check`."""

import json
import os
import random
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

from story.telling import SOCK, packed
from tatons import rules
from tatons_host import words
from tatons_host.cli import main
from tatons_host.story import keywords, pack
from tatons_host.story import story as limits
from tatons_host.story.parse import parse
from tatons_host.text_file import read_text

ROOT = Path(__file__).parents[2]
FRENCH = """\
titre : L'étoile
scène : Départ
image : forêt
ogre : Il dit "viens" - et puis...
Si tu veux : on y va !
cherche : herbe
suite : choix
scène : choix
Choisis !
si sable, neige : départ
sinon : fête
scène : fête
fin
"""


def check(tmp_path, data):
    (tmp_path / "story.txt").write_bytes(data)
    return CliRunner().invoke(main, ["story", "check", str(tmp_path / "story.txt")], catch_exceptions=False)


def mistakes(text):
    return [(line, error.code) for line, error in parse(text).mistakes]


def test_the_command_counts_paths_and_a_repeated_line_is_recorded_once(tmp_path):
    result = check(tmp_path, SOCK.replace("There is a snail.", "There is a cow.").encode())
    assert result.exit_code == 0
    assert "Scenes: 7. Endings: 2. Different paths: 4." in result.output
    assert "Lines to record: 12," in result.output and re.search(r"about 0 min 5\d s", result.output)


def test_the_command_names_every_mistake_with_its_line(tmp_path):
    result = check(
        tmp_path,
        SOCK.replace("find: bridge", "find: brige")
        .replace(": wood\n\nscene: b", ": wod\n\nscene: b")
        .encode(),
    )
    assert result.exit_code == 2
    assert [line.partition("story.txt")[2] for line in result.stderr.splitlines()] == [
        ":11: 'brige' is not known here; did you mean 'bridge'?",
        ":25: there is no scene called 'wod'; did you mean 'wood'?",
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("title: The lost sock", "", [(1, "story_title")]),
        ("# A comment.", "Once upon a time.", [(1, "story_no_scene")]),
        ("# A comment.", "language: klingon", [(1, "use_one_of")]),
        ("picture: river", "title: Another", [(7, "story_too_late")]),
        ("picture: river", "picture: rivr", [(7, "did_you_mean")]),
        ("picture: river", "find: ice", [(11, "twice")]),
        ("I cannot swim!", "", [(9, "story_empty")]),
        ("I cannot swim!", "a" * 161, [(9, "story_line_long")]),
        ("find: bridge", "fnd: bridge", [(11, "did_you_mean")]),
        ("next: cow, snail", "", [(6, "story_no_way")]),
        ("next: cow, snail", "end", [(6, "story_find")]),
        ("next: cow, snail", "next: cow", [(18, "story_unreached")]),
        ("There is a cow.", "end", [(14, "story_two_ways")]),
        ("There is a cow.", "wrong: No.", [(14, "story_wrong")]),
        ("scene: snail", "scene: Cow", [(12, "use_one_of"), (18, "story_same_name")]),
        ("Take any token you like!", "", [(22, "story_silent")]),
        ("if sand, snow", "if sand, snw", [(24, "did_you_mean")]),
        ("if sand, snow", "if sand, sand", [(24, "twice")]),
        ("otherwise: wood", "if ice: wood", [(22, "story_otherwise")]),
        ("next: home", "next: beach", [(27, "story_endless"), (37, "story_unreached")]),
        ("cow.\nnext: fork", "cow.\nnext: fork, cow", [(14, "story_runs_on")]),
    ],
)
def test_each_kind_of_mistake(old, new, expected):
    assert mistakes(SOCK.replace(old, new)) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (SOCK + "#" * limits.MAX_LETTERS, "story_long"),
        (SOCK + "".join(f"scene: s{number}\nend\n" for number in range(60)), "story_scenes"),
        (SOCK + "".join(f"Line {number}.\n" for number in range(150)), "story_lines"),
        ("wrong: No.\n" * 7 + SOCK, "story_answers"),
    ],
    ids=lambda value: value[:14],
)
def test_a_text_past_a_limit_is_refused(text, code):
    assert [found for _, found in mistakes(text)] == [code]


def test_recordings_past_the_limit_are_refused():
    assert pack.about(packed(frames=660))["seconds"] == 199
    with pytest.raises(ValueError, match="200 s at most"):
        packed(frames=670)


def test_french_keywords_and_a_sentence_that_begins_with_one():
    story = parse(FRENCH)
    first, choice, last = story.scenes
    assert (story.mistakes, story.language, first.picture, first.find) == ([], "fr", "wood", "grass")
    assert [(line.ogre, line.words) for line in first.lines] == [
        (True, 'Il dit "viens" - et puis...'),
        (False, "Si tu veux : on y va !"),
    ]
    assert choice.choices == {each: [first if each in ("sand", "snow") else last] for each in rules.TERRAINS}


def test_a_word_processor_changes_nothing():
    typed = FRENCH.replace('"viens"', "«\u202fviens\u00a0»").replace("...", "…").replace(" - ", " – ")
    typed = typed.replace("'", "’").replace(" :", "\u00a0:").replace(" !", "\u202f!")
    typed = typed.replace("scène", "SCÈNE").replace("cherche", "Cherche").replace("herbe", "L’Herbe.")
    typed = "\ufeff" + typed.replace("fin", "Fin").replace("\n", " \r\n\t")
    assert packed(typed) == packed(FRENCH)
    assert packed(FRENCH.replace("fête\ns", unicodedata.normalize("NFD", "FÊTE\ns").lower())) == packed(
        FRENCH
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_reads_the_same(tmp_path, encoding):
    assert check(tmp_path, FRENCH.encode(encoding)).output == check(tmp_path, FRENCH.encode()).output


@pytest.mark.parametrize("table", ["LANGUAGES", "TERRAIN_NAMES", "PICTURE_NAMES"])
def test_a_story_can_be_written_in_each_language(table):
    missing = [language for language in words.LANGUAGES if language not in getattr(keywords, table)]
    assert not missing, f"add {missing} to {table} in host/tatons_host/story/keywords.py"


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_the_terrains_have_the_names_that_the_bag_says(language):
    names = words.load(language)["common"]["terrains"]
    assert keywords.TERRAIN_NAMES[language] == tuple(names[terrain] for terrain in rules.TERRAINS)


def test_a_mangled_text_has_mistakes_or_makes_a_pack():
    chance, rows = random.Random(1), (SOCK + FRENCH).split("\n")
    built = 0
    for _ in range(300):
        text = SOCK.split("\n")
        for _ in range(chance.randrange(1, 4)):
            row = chance.choice(rows)
            text[chance.randrange(len(text))] = row[: chance.choice([99, chance.randrange(len(row) + 1)])]
        story = parse("\n".join(text))
        json.dumps(pack.summary(story))
        built += bool(story.mistakes or pack.build(story)) and not story.mistakes
    assert 10 < built < 290


@pytest.mark.skipif(not shutil.which("micropython"), reason="needs MicroPython's unix port")
def test_micropython_reads_them_alike():
    texts = [
        SOCK,
        FRENCH.replace("scène", "SCÈNE"),
        FRENCH.replace("herbe", "hérb").replace(": choix\ns", ": x\ns"),
    ]
    code = (
        "import json, sys\nfrom tatons_host.story import pack, parse\n"
        "print(json.dumps([pack.summary(parse.parse(text)) for text in json.load(sys.stdin)]))"
    )
    printed = subprocess.run(
        ["micropython", "-c", code],
        input=json.dumps(texts, ensure_ascii=False).encode(),
        env=os.environ | {"MICROPYPATH": f"{ROOT / 'firmware'}:{ROOT / 'host'}"},
        capture_output=True,
        check=True,
    ).stdout
    assert json.loads(printed) == [pack.summary(parse(text)) for text in texts]


@pytest.mark.parametrize("path", ["docs/stories.md", "docs/fr/stories.md"])
def test_the_manuals_example_is_whole_and_its_report_is_true(tmp_path, path):
    manual = (ROOT / path).read_text("utf-8")
    (example,) = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    result = check(tmp_path, example.encode())
    assert result.exit_code == 0 and "Endings: 2. Different paths: 4." in result.output
    stated = (limits.MAX_SCENES, limits.MAX_LINES, limits.MAX_LINE_LETTERS, limits.MAX_LINES_IN_A_ROW)
    assert all(f"| {number}" in manual for number in (*stated, limits.MAX_SECONDS, limits.MAX_ANSWERS))


@pytest.mark.parametrize("note", ["丰褂覆俊", "欌侓枉錒", "咋半表ゴエゴゲ", "뛸갸앞 봤낳"])
def test_utf_8_with_a_note_in_another_script_is_read_as_utf_8(tmp_path, note):
    for text in (f"press\ntap grass1\nexpect hit\n# {note}\n", f"{SOCK}# {note}\n"):
        (tmp_path / "a").write_bytes(text.encode())
        assert read_text(str(tmp_path / "a")) == text
