"""The picture cards on the page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from simulator.tab import PHONE

pytestmark = pytest.mark.slow

BOXES = "all => all.map(one => one.getBoundingClientRect())"


def test_the_deck_plays_and_the_old_game_can_be_had_back(table):
    t = table("press; tap grass1; hold 1.2")
    t.click("Cards")
    t.click("Easier")
    t.says("Card: Easier. Fair play: off. Head start on the ogre: 2. Turn length: 90 s.", "news")
    t.says("Waiting for the next game: Head start on the ogre, Turn length", "news")
    expect(t.page.locator("#hint")).to_be_empty()
    t.do("wait 1; press; hold 1.2")
    t.says("Waiting for the next game: Head start on the ogre, Turn length", "hint")
    t.click("Cards")
    t.click("Race")
    expect(t.page.locator("#elf2")).to_be_attached()
    t.check_accessible()
    t.click("Bring the old game back")
    t.says("Paused")
    expect(t.page.locator("#elf1")).to_have_attribute("data-position", "1")
    t.do("wait 1")
    t.click("New game")
    t.says("Touch your elves")


def test_a_card_of_ones_own_is_made_played_and_dropped(table):
    t = table("set players 4")
    t.click("Settings")
    t.page.click("#card-maker summary")
    t.click("Players: 4", "checkbox")
    t.click("Make this card")
    t.says("The card is made: Players: 4; New game.", "settings-answer")
    t.check_accessible()
    t.choose("Players", "1")
    t.holds("players", 1)
    t.click("Done")
    t.click("Cards")
    t.click("Players: 4; New game")
    expect(t.page.locator("#players .playing")).to_have_count(4)
    t.click("Settings")
    for answer in ("No", "Yes, do it"):  # After "No", the card must still be there to be dropped.
        t.click("Drop: Players: 4; New game")
        assert len(t.state()["cards"]) == 1
        t.click(answer)
    expect(t.page.locator("#card-list li")).to_have_count(0)
    assert t.state()["cards"] == {}


def test_cards_that_do_the_same_are_told_apart_and_can_be_named(table):
    t = table(**PHONE)
    t.click("Settings")
    t.page.click("#card-maker summary")
    t.click("Players: 2", "checkbox")
    for count, name in enumerate(["", "", "<b>Owls</b>"], 1):
        t.page.fill("#card-name", name)
        t.click("Make this card")
        expect(t.page.locator("#card-list li")).to_have_count(count)
    labels = t.page.locator("#deck .own")
    t.click("Done")
    t.click("Cards")
    expect(labels).to_have_text(["Players: 2; New game (1)", "Players: 2; New game (2)", "<b>Owls</b>"])
    for one, other in combinations(t.page.locator("#deck .card").evaluate_all(BOXES), 2):
        assert one["bottom"] <= other["top"] or one["right"] <= other["left"]
    t.click("Done")
    t.click("Settings")
    t.page.get_by_label("Name of the card: Players: 2; New game (1)").fill("Foxes")
    t.page.keyboard.press("Enter")
    expect(t.page.get_by_role("button", name="Drop: Foxes")).to_be_visible()
    t.check_accessible()
    t.page.reload()
    t.click("Cards")
    expect(labels).to_have_text(["Foxes", "Players: 2; New game", "<b>Owls</b>"])


def test_a_groups_card_keeps_its_own_circuit_and_the_keyboard_keeps_its_place(table):
    t = table("set circuit ice ice sand snow")
    t.click("Settings")
    t.page.click("#card-maker summary")
    t.click("Circuit: taught", "checkbox")
    t.click("Make this card")
    t.click("Done")
    t.do("set circuit grass sand grass ice bridge")
    t.click("Cards")
    for key in ("Tab", "Enter"):
        t.afresh(t.page.keyboard).press(key)
    t.says("Taught circuit: ice, ice, sand, snow.", "news")
    assert t.state()["circuit"] == ["ice", "ice", "sand", "snow"]
    expect(t.page.locator("#open-menu")).to_be_focused()


def test_the_code_can_be_given_with_one_mouse(table):
    t = table("set lock on; hold 3")
    t.open_workbench()
    t.click("tap, button held", "radio")
    for tag in ("sand1", "pebbles1", "ice1", "bridge1"):
        t.token(tag)
    t.says("The keys are unlocked", "news")


def test_the_guide_leads_through_the_lock_and_introducing_the_cards(table):
    t = table("set lock on; press; tap grass1; hold 1.2; hold 3")
    t.says("The keys are locked")
    expect(t.page.locator("#clearing .caption")).to_have_text("Set-up")  # It is not the game's target.
    t.do("tap sand2")
    t.says("Players: 2.")
    t.says("The keys are locked", "hint")
    t.click("Do that for me")
    t.says("unlocked", "news")
    t.do("tap snow1; tap snow2; wait 1; tap snow1")
    t.says("Learn the cards: press")
    t.click("Star button")
    t.says("Tap the card “New game”")
    expect(t.page.locator("#clearing .caption")).to_have_text("New game")
    t.click("Tap it for me")
    t.says("Tap the card “Relay”")
