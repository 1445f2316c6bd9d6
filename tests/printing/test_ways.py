"""Each way of playing has its own kit, which holds what that way needs and nothing else."""

import re

import pytest

from printing.rendered import texts
from tatons_host import art
from tatons_host.printing import WAYS, book, effort
from tatons_host.printing.build.guide import Guide
from tatons_host.printing.sheet import Sheet
from tatons_host.words import LANGUAGES, load

POD = r"\bpod\b|blue circle|breadboard|\bbutton|boîtier|rond bleu|plaque d.essai|bouton"
STICKERS = r"sticker|NFC|(?<!sans )\bpuce|face B"
NOT_MENTIONED = {"screen": f"{POD}|{STICKERS}", "phone": POD, "bag": r"Android|the star\b|l.étoile"}


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("way", WAYS)
def test_a_kit_has_its_own_words_shopping_list_and_time(way, language):
    pages = texts(language, way)
    printed = " ".join(pages)
    assert len(pages) == WAYS[way].pages
    assert re.findall(NOT_MENTIONED[way], printed) == []
    for row in Guide(language).shopping_list(way):
        assert letters("".join(row)) in letters("".join(pages[1:3]))
    assert letters(effort.of(way).duration(load(language)["print"])) in letters(pages[1])
    assert "Élodie Clément" in printed
    assert "Théo Rivière" in printed
    assert re.findall(r"(?i)\bcodes?\b|\b3 s\b", printed) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kit", [*WAYS, "reference"])
def test_nothing_printed_has_markup_a_path_or_a_numbered_player(kit, language):
    pattern = r"(?i)[{}*_]|\.(?:md|py|svg|toml)\b|docs/|hardware/|(?:player|joueur)s? \d"
    assert re.findall(pattern, " ".join(texts(language, kit))) == []


@pytest.mark.parametrize("way", WAYS)
def test_only_the_built_bag_s_kit_shows_a_pod(way, monkeypatch):
    shown = set()
    monkeypatch.setattr(Sheet, "picture", lambda _, name, *place: shown.add(name))
    book.make("en", "a4", way=way)
    assert any(name == "pod" or b'id="pod"' in art.svg(name) for name in shown) == (way == "bag")


def test_the_screen_s_kit_is_one_sided_and_its_rules_point_to_the_right_steps():
    first, *others = texts("en", "screen")
    assert "kitchen timer" in first
    right, wrong = re.search(r"as in steps (\d+) and (\d+)", first).groups()
    assert f"{right} Right?" in first
    assert f"{wrong} Wrong?" in first
    assert "both sides" not in " ".join(others)


def test_the_time_grows_with_the_pieces(monkeypatch):
    before = {way: effort.of(way) for way in WAYS}
    assert before["screen"].cuts == 8 + 5 + 1 + 12 + 12  # The tiles, pawns, die, tokens and textures.
    monkeypatch.setattr(effort, "DECK", effort.DECK * 2)
    assert effort.of("screen") == before["screen"]
    assert effort.of("phone").minutes > before["phone"].minutes > before["screen"].minutes
