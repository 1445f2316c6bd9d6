"""The cards keep up with the firmware."""

import inspect
import re
from functools import cache

import pytest
from PIL import ImageChops

from printing.rendered import render, texts
from tatons.outputs import cues
from tatons.setup import keys
from tatons_host.printing import cue_card, setup_card
from tatons_host.printing.sheet import Sheet
from tatons_host.words import LANGUAGES, load, value_name

PAGES = {setting: values for _, pages in keys.KEYS.values() for setting, values in pages}


def is_printed(text, language):
    def letters(text):
        return "".join(filter(str.isalnum, text))

    return letters(text) and letters(text) in letters("".join(texts(language, "reference")))


def drawn(card):
    sheet = Sheet("a4", "en")
    card.draw(sheet)
    return render(bytes(sheet.pdf.output()))


drawn_unchanged = cache(drawn)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cue_has_words_on_the_card(language):
    groups = [group for page in load(language)["print"]["cues"] for group in page["groups"]]
    meanings = {name: text for group in groups for name, text in group["cues"].items()}
    made_to_order = [
        name
        for name, function in inspect.getmembers(cues, inspect.isfunction)
        if function.__annotations__.get("return") in (cues.Cue, "Cue") and not name.startswith(("_", "named"))
    ]
    assert "die" in made_to_order
    made_to_order.remove("any_token")  # Only a mode of one's own searches with no target.
    assert set(meanings) == {*cues.CUES, *made_to_order, *cue_card.examples()}
    assert [name for name, text in meanings.items() if not is_printed(text, language)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_page_and_value_has_words_on_the_card(language):
    names = load(language)["common"]
    assert set(names["keys"]) == {name for name, _ in keys.KEYS.values()}
    notes = load(language)["print"]["setup"]["notes"]
    assert set(notes) <= set(PAGES)
    for setting, values in PAGES.items():
        if not values:
            assert is_printed(names["actions"][setting], language), setting
        elif not re.match("player[2-4]", setting):
            named = names["settings"][setting]
            assert {value for value in values if isinstance(value, str)} <= set(named.get("values", {}))
            labels = [value_name(names, setting, value) for value in values]
            assert is_printed(named["name"] + notes.get(setting, "") + "".join(labels), language), setting


def test_the_grown_up_code_is_the_bag_s_own(monkeypatch):
    before = drawn_unchanged(setup_card)
    monkeypatch.setattr(keys, "GROWN_UP_CODE", keys.GROWN_UP_CODE[::-1])
    assert ImageChops.difference(before, drawn(setup_card)).getbbox()


@pytest.mark.parametrize(
    ("track", "value"),
    [("light", ((b"#...........", 600),)), ("tune", ((cues.C7, 400),)), ("colour", 0x0000FF)],
)
def test_a_changed_cue_changes_the_card(track, value, monkeypatch):
    before = drawn_unchanged(cue_card)
    changed = cues.named("hit")
    setattr(changed, track, value)
    monkeypatch.setitem(cues.CUES, "hit", lambda: changed)
    assert ImageChops.difference(before, drawn(cue_card)).getbbox()


def test_the_dots_are_the_bag_s_own_count(monkeypatch):
    before = drawn_unchanged(setup_card)
    monkeypatch.setattr(keys, "count_for", lambda setting, values, value: values.index(value) + 1)
    assert ImageChops.difference(before, drawn(setup_card)).getbbox()
