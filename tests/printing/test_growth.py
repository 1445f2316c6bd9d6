"""The printed pages take whatever the firmware gains: a mode, a keyed setting, a card or a cue."""

import copy

import pytest

from printing.rendered import poppler
from tatons.setup import keys
from tatons.state import settings
from tatons_host import words
from tatons_host.printing import book, cards

EDITIONS = pytest.mark.parametrize("language", words.LANGUAGES)


@pytest.fixture
def catalogue(language, monkeypatch):
    changed = copy.deepcopy(words.load(language))
    monkeypatch.setattr(words, "load", lambda _: changed)
    return changed


def pages(language, part):
    text = poppler("pdftotext", book.make(language, "letter", [part]).pdf, "-raw", "-", "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@EDITIONS
@pytest.mark.slow
def test_new_modes_settings_and_cues_are_on_the_reference_pages(language, catalogue, monkeypatch):
    names = catalogue["common"]["settings"]
    modes = ("treasure", "orchestra", "hide")
    names["mode"]["values"] |= {mode: f"the {mode} game" for mode in modes}
    added = [settings.Setting(f"extra{n}", 1, numbers=(1, 9), key=("ice", 10 + n)) for n in range(5)]
    names |= {each.name: {"name": each.name} for each in added}
    monkeypatch.setattr(settings.named("mode"), "steps", settings.MODES + modes)
    monkeypatch.setattr(settings, "ALL", (*settings.ALL, *added))
    monkeypatch.setattr(settings, "NAMES", tuple(each.name for each in settings.ALL))
    monkeypatch.setattr(keys, "KEYS", {key: (name, keys._pages(key)) for key, (name, _) in keys.KEYS.items()})
    groups = catalogue["print"]["cues"][0]["groups"]
    groups.append({"title": "More cues", "cues": groups[0]["cues"]})
    printed = " ".join(pages(language, "reference"))
    for text in [*(f"the {mode} game" for mode in modes), *(each.name for each in added), "More cues"]:
        assert text in printed


@EDITIONS
@pytest.mark.slow
def test_a_new_game_s_rules_go_on_to_another_page(language, catalogue):
    sections = catalogue["print"]["rules"]["sections"]
    sections += 2 * [sections[1] | {"title": "Treasure hunt"}]
    printed = pages(language, "rules")
    assert "Treasure hunt" in printed[1]
    assert len(printed) % 2 == 0


@pytest.mark.parametrize("language", ["fr"])
def test_a_new_card_has_its_number_behind_it(language, monkeypatch):
    monkeypatch.setattr(cards, "DECK", (*cards.DECK, "relay", "race", "memory"))
    printed = pages(language, "cards")
    assert len(printed) % 2 == 0
    assert str(len(cards.DECK)) in printed[-1].split()
