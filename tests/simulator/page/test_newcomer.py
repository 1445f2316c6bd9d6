"""What a child meets first: the elves, the games and the voice."""

import pytest
from playwright.sync_api import expect

from simulator.tab import PHONE

pytestmark = pytest.mark.slow


def test_children_join_choose_a_game_and_are_called_by_their_elves(table):
    t = table("set circuit grass sand ice snow", **PHONE)
    others = t.page.locator("button:visible:not(.token, .game, [data-elf])")
    expect(others).to_have_count(2)
    for button, name in zip(others.all(), ["Grown-ups", "Star button"], strict=True):
        expect(button).to_have_accessible_name(name)
    t.join(4)
    t.says("Hello, Flower elf!", "news")
    t.join(3)
    t.join(4)
    t.says("That is Flower elf.", "news")
    expect(t.page.locator("#pawns > g")).to_have_count(2)
    expect(t.page.locator("#elf4")).to_be_attached()
    t.click("race")
    t.holds("mode", "race")
    expect(t.page.locator("#ogre")).to_have_count(0)
    assert t.page.locator("#pawns > g").evaluate_all("all => all.map(one => one.id)") == ["elf4", "elf3"]
    t.check_accessible()

    t.do("send join 4; send join 3; press")
    t.says("Flower elf, find grass")
    expect(t.page.locator("#players button")).to_have_count(2)
    expect(t.page.locator("[data-elf='4']")).to_have_accessible_name("Flower elf, holds the bag")
    t.token("grass1")
    expect(t.page.locator("#news span").last).to_have_text("Flower elf found grass!")

    for answer, mode in [("No", "race"), ("Yes, do it", "practice")]:
        if answer == "No":
            t.click("Games")
            t.check_accessible()
        t.click("practice")
        t.click(answer)
        t.settle()
        t.holds("mode", mode)
    expect(t.page.locator("#game-choice")).to_be_hidden()
    assert t.state()["joined"] == [4, 3]


def test_the_page_speaks_its_own_language_from_the_first_touch_until_someone_chooses(table):
    t = table(speaks=True, locale="fr")
    t.settle()
    assert t.state()["settings"]["voice"] == "off"
    t.join(2)
    t.holds("voice", "fr")
    assert t.state()["way"] == "screen"
    t.click("English")
    t.holds("voice", "en")
    other_window = t.open_page()
    other_window.click("h1")
    t.choose_way("table")
    t.do("wait 1")
    t.settle()
    assert (t.state()["way"], t.served.recording().count("send way")) == ("table", 2)
    other_window.close()
    for chosen in ("off", "fr"):
        t.do(f"set voice {chosen}")
        t.page.reload()
        t.click("Français")
        t.click("English")
        t.settle()
        assert t.state()["settings"]["voice"] == chosen
    t.do("send defaults")
    t.holds("voice", "en")
