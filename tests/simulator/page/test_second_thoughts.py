"""The page stays true when the players are hasty, take something back, or change their minds."""

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from simulator.tab import FOUR, LAP, PHONE

pytestmark = pytest.mark.slow


def test_the_news_keeps_an_ending_and_drops_what_is_taken_back(table):
    t = table(FOUR, **PHONE)
    news = t.page.locator("#news")
    t.choose_way("table")
    t.do("press; tap grass1")
    t.click("Take back: grass")
    t.says("Move the elf back", "news")
    expect(news).not_to_contain_text("move the elf on")
    t.do("wait 1; tap grass1")
    t.says("move the elf on", "news")
    expect(news).not_to_contain_text("Move the elf back")

    t.do("tap pebbles1; wait 0.5; power_cut")
    expect(t.page.get_by_role("button", name="Take back: grass")).to_be_visible()

    lap = "; ".join(f"tap {tag}" for tag in LAP[1:])
    t.do(f"press; {lap}; send take_back")
    t.says("Move the elf back", "news")
    expect(news).not_to_contain_text("Well done")
    t.do(f"wait 1; press; tap {LAP[-1]}; wait 1.2; press")
    t.says("A new game", "news")
    t.says("Well done", "news")

    t.do("set line tapped; press; press")
    t.says("Each elf starts just behind the line. The ogre starts 1 behind", "news")
    t.do("volts 2.6; wait 1")
    t.says("The game waits: the bag cannot save it")


def test_a_token_clicked_twice_counts_twice(table):
    t = table("press")
    for _ in range(2):
        t.token("ice1")
        t.settle()
    expect(t.page.locator("#events")).to_contain_text("miss player=2")


def test_only_its_own_button_erases_the_paces(table):
    t = table("set fair_play on; press; wait 5; tap grass1; until time_up; send new_game")
    held = t.state()["paces"]
    t.in_menu("#open-settings")
    t.choose("Fair play", "off")
    t.holds("fair_play", "off")
    with t.page.expect_download() as saved:
        t.click("Save a backup")
    t.click("Erase the paces")
    t.click("No")
    assert t.state()["paces"] == held
    t.click("Erase the paces")
    t.click("Yes, do it")
    t.says("Every pace is erased", "settings-answer")
    assert "paces" not in t.state()
    t.page.set_input_files("#backup-file", saved.value.path())
    t.click("Yes, do it")
    eventually(lambda: t.state().get("paces") == held)
