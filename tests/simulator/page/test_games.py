"""Whole games on the page, by mouse and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from simulator.desk import replayed
from simulator.tab import FOUR, LAP

pytestmark = pytest.mark.slow


def test_a_relay_by_mouse_and_its_download_replays_to_the_same_events(table):
    t = table(f"{FOUR}; dice 1")
    t.says("Touch your elves")
    t.click("Star button")
    t.says("Pointy elf, find grass")
    t.token("grass1")
    t.says("Round elf, find sand")
    t.token("pebbles1")
    t.says("Oops, that was pebbles", "news")
    expect(t.page.locator("[data-tag=grass1]")).to_have_accessible_name("grass 1, out on the table")
    t.check_accessible()
    t.do("until time_up; wait 1")
    t.says("roll for the ogre")
    t.click("Star button")
    t.says("The die shows 1", "news")
    expect(t.page.locator("#ogre")).to_have_attribute("data-position", "0")
    t.do("wait 1")
    t.click("Star button")
    for tag in LAP[1:]:
        t.says(f"find {tag[:-1]}")
        t.token(tag)
    t.says("You all win!")
    t.settle()  # The last tap must end before both the scenario and the events are taken.
    t.open_workbench()
    with t.page.expect_download() as download:
        t.click("Download the scenario")
    shown = t.page.locator("#events li").evaluate_all(
        "rows => rows.map(row => row.innerText.split(/\\s/, 2))"
    )
    again = replayed(download.value.path().read_text())
    assert [[f"{event['t'] / 1000:.3f}", event["event"]] for event in again] == shown


def test_a_race_by_keyboard_alone(table):
    t = table(FOUR)
    keys = t.page.keyboard
    t.tab_to("Grown-ups")
    t.page.keyboard.press("Enter")
    t.tab_to("Settings")
    keys.press("Enter")
    keys.press("Tab")
    keys.press("ArrowRight")
    expect(t.page.locator("#elf2")).to_be_attached()
    keys.press("Escape")
    t.tab_to("Star button")
    keys.press("Space")
    t.says("Pointy elf, find grass")
    keys.down("Enter")
    t.do("wait 1.2")
    t.says("Paused")
    expect(t.page.locator("#board")).to_have_accessible_name(re.compile("Pointy elf is on snow"))
    keys.up("Enter")
    keys.press("Enter")
    for tag in LAP:
        t.says(f"Pointy elf, find {tag[:-1]}")
        t.tab_to(f"{tag[:-1]} {tag[-1]}")
        keys.press("Enter")
    t.says("Pointy elf wins!")
    t.check_accessible()


def test_a_token_can_be_left_on_the_reader(table):
    t = table()
    t.open_workbench()
    t.click("stay on the reader", "radio")
    t.token("ice2")
    t.do("wait 2")
    t.says("That one is ice", "news")
    expect(t.page.locator("[data-tag=ice2]")).to_have_accessible_name("ice 2, on the reader")
    t.token("ice2")
    expect(t.page.locator("[data-tag=ice2]")).to_have_accessible_name("ice 2")


def test_one_click_shows_a_whole_game(table):
    t = table(FOUR)
    t.open_workbench()
    t.page.select_option("#speed", "20")
    t.click("Watch a game")
    expect(t.page.locator("#players")).to_contain_text("simulated")
    expect(t.page.locator("#guide-actions")).to_contain_text("Speed × 20")
    t.served.wait(4)
    t.says("to play again")
    t.click("Let me play")
    expect(t.page.locator("#speed")).to_have_value("1")
    expect(t.page.locator("#players")).not_to_contain_text("simulated")


def test_a_reload_and_a_seventh_window_show_the_same_game(table):
    t = table("press; tap grass1")
    windows = [t.open_page() for _ in range(6)]
    windows[-1].click("[data-tag=sand1]")
    t.says("find ice")
    t.page.reload()
    t.says("find ice")
    expect(t.page.locator("#events")).to_contain_text("hit elf=2 player=2 terrain=sand")


def test_practice_and_the_timer_and_die_are_playable(table):
    t = table("set mode practice")
    t.says("no ogre and no clock", "hint")
    t.click("Star button")
    t.says("Take your time", "hint")
    t.token(t.state()["target"] + "1")
    t.says("Pointy elf found", "news")
    t.do("set mode timer; dice 3")
    t.says("Touch your elves")
    t.click("Star button")
    t.says("be your own referee")
    t.do("hold 1")
    t.says("Out of breath?", "hint")
    t.do("hold 3; wait 1")
    t.says("roll for the ogre")
    t.click("Star button")
    t.says("The die shows 3", "news")


def test_the_players_show_where_the_line_is(table):
    t = table("set circuit grass sand grass ice; set line tapped")
    t.says("Choose a flag")
    t.says("press the star button twice", "hint")
    expect(t.page.locator(".gap")).to_have_count(4)
    expect(t.page.locator(".chequers")).to_have_count(0)
    t.token("grass1")
    t.says("2 flags still fit")
    expect(t.page.locator(".gap")).to_have_count(2)
    t.token("ice1")
    t.says("The line goes after sand, and before grass, ice.", "news")
    expect(t.page.locator(".chequers")).to_have_count(1)


def test_on_the_screen_a_flag_moves_the_line(table):
    t = table("set circuit b; set line tapped")
    t.page.locator(".gap").nth(3).click()
    t.says("The line goes after sand, and before snow, ice.", "news")
    assert t.state()["line"] == 3


def test_memory_shows_its_call_for_a_moment_and_never_the_target(table):
    t = table("set mode memory", clock=True)
    t.click("Star button")
    t.says("find number 1")
    first = t.state()["target"]
    t.token(f"{first}1")
    t.says("Hooray", "news")
    called = t.page.locator("#call img")
    expect(called).to_have_count(2)
    expect(called.first).to_have_attribute("alt", first)
    t.page.clock.run_for(5000)
    expect(called).to_have_count(0)
    assert first not in t.page.inner_text("#next") + t.page.text_content("#clearing")
    expect(t.page.locator(".lit, #clearing image")).to_have_count(0)
    t.do("send enrol")
    t.says("first grass token")
