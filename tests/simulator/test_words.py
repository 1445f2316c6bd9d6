"""The page has words for all that the firmware can report, and for all that it asks the catalogue for."""

import re
from importlib.resources import files

import pytest

from printing.catalogue import leaves
from tatons import rules
from tatons.game import modes
from tatons.setup import keys
from tatons.state import settings
from tatons_host import firmware_files, simulator, words
from tatons_host.scenario.fields import NEWS_FIELDS
from tatons_host.virtual.faults import FAULTS

CATALOGUE = words.load("en")
PAGE, COMMON = CATALOGUE["page"], CATALOGUE["common"]
FIRMWARE = "".join(path.read_text("utf-8") for path in firmware_files.sources().values())


def test_every_announcement_has_news_or_is_listed_as_needing_none():
    assert set(PAGE["news"]) == {*NEWS_FIELDS, "error"}


@pytest.mark.parametrize("kind", NEWS_FIELDS)
def test_news_names_only_the_announcements_values(kind):
    sentences = {table: PAGE[table].get(kind, "") for table in ("news", "on_screen")}
    texts = " ".join(text for _, text in leaves(sentences))
    values = NEWS_FIELDS[kind]
    assert set(re.findall(r"{(\w+)}", texts)) <= {
        *values,
        *["card"] * ("words" in values),
        *{kind} & {"feel"},
    }


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("refused", r'(?:refusal\(|"refused", reason=)"(\w+)"'),
        ("ignored", r'"ignored", (?:reason=|{"reason": )"(\w+)"'),
    ],
)
def test_every_reason_has_words(name, pattern):
    reasons = set(re.findall(pattern, FIRMWARE))
    assert len(reasons) > 3
    assert reasons <= set(PAGE["news"][name])


def test_every_fault_has_words():
    assert set(PAGE["faults"]) == set(FAULTS)
    assert set(PAGE["news"]["recovered"]) == set(COMMON["faults"]) <= {"reader", *PAGE["fault"]}


@pytest.mark.parametrize("terrain", rules.TERRAINS)
def test_every_key_and_page_of_set_up_has_a_name(terrain):
    name, pages = keys.KEYS[terrain]
    assert terrain in PAGE["feel"]
    assert name in COMMON["keys"]
    assert set(dict(pages)) <= {*COMMON["settings"], *COMMON["actions"]}


def test_every_key_that_the_page_spells_out_is_in_the_catalogue():
    def sources(folder):
        for file in folder.iterdir():
            yield from sources(file) if file.is_dir() else [file.read_text("utf-8")]

    source = "".join(sources(files(simulator).joinpath("page")))
    used = set(re.findall(r'(?:\bsay\(|data-say=|data-label=)"([\w.]+)"', source))
    for table, pattern in [("action", "action"), ("next", "told"), ("sure", "sure")]:
        used |= {f"{table}.{key}" for key in re.findall(rf'\b{pattern}\("(\w+)"', source)}
    known = {".".join(path) for path, _ in leaves({**PAGE, "common": COMMON, "errors": CATALOGUE["errors"]})}
    assert len(used) > 100
    assert {key for key in used if key.replace("next.", "hint.") not in known} - known == set()


def test_the_note_on_terrains_names_each_game_that_draws_from_them():
    uses = {mode: modes.named(mode).uses for mode in settings.MODES}
    boardless = {mode for mode in uses if "terrains" in uses[mode] and "circuit" not in uses[mode]}
    assert {mode for mode in uses if mode in PAGE["notes"]["terrains"]} == boardless


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_no_child_is_called_by_a_number(language):
    texts = [text for _, text in leaves(words.load(language)["page"])]
    assert [text for text in texts if re.search(r"(?i)(player|joueur)\s[{\d]", text)] == []


def test_the_screens_own_game_asks_nobody_to_move_anything():
    news = {**PAGE["news"], **PAGE["on_screen"]}
    orders = re.compile(r"(?i)\b(move|put|lay|leave it|back in the bag|pawns)\b")
    assert set(PAGE["on_screen"]) <= set(PAGE["news"])
    assert [text for _, text in leaves(news) if orders.search(text)] == []
