"""The dialog of settings."""

import re

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from tatons.state import settings

pytestmark = pytest.mark.slow


def test_the_form_has_every_declared_setting_and_each_reaches_the_bag(table):
    t = table()
    t.click("Settings")
    for setting in settings.ALL:
        if setting.name in ("mode", "taught", "terrains"):
            continue
        t.do("set mode race" if setting.name.startswith("player") else "set mode relay")
        field = t.page.locator(f"#setting-{setting.name}")
        wanted = setting.numbers[1] if setting.numbers else setting.choices[-1]
        if field.locator("[type=number]").count():
            field.locator("[type=number]").fill(str(wanted))
            t.page.keyboard.press("Enter")
        else:
            field.get_by_role("radio").last.click()
        t.holds(setting.name, wanted)
    t.check_accessible()
    t.choose("Game", "practice")
    expect(t.page.locator("#game-fields .field:visible")).to_have_count(4)
    assert not re.search(r"player \d", t.page.text_content("#settings"), re.IGNORECASE)


def test_numbers_step_with_the_arrows_and_a_wrong_one_is_refused_by_name(table):
    t = table("set mode race")
    t.click("Settings")
    for label, key, name, wanted in [
        ("Turn length", "ArrowUp", "turn_seconds", 63),
        ("Pointy elf’s turn", "ArrowUp", "player1_seconds", 12),
    ]:
        for _ in range(3):
            t.page.get_by_role("spinbutton", name=label).press(key)
        t.holds(name, wanted)
    t.says("Pointy elf’s turn: 12 s. A new game starts.", "settings-answer")
    box = t.page.get_by_role("spinbutton", name="Turn length")
    for typed in ("7", "60.5", ""):
        box.fill(typed)
        box.press("Enter")
        t.says("Turn length: choose a whole number from 10 to 300", "settings-answer")
        expect(box).to_have_value("63")
    t.page.get_by_role("checkbox", name="Round elf").check()
    t.page.get_by_role("group", name="Round elf").get_by_label("s a draw").fill("99")
    t.page.keyboard.press("Enter")
    t.says("Seconds a draw: choose a whole number from 2 to 30", "settings-answer")


def test_a_setting_is_confirmed_as_the_game_takes_it_and_shows_on_the_table(table):
    t = table("set volume 0")
    t.click("Settings")
    line = t.page.get_by_role("spinbutton", name="Start line")
    line.fill("40")
    line.press("Enter")
    t.says("Start line: 40. That is kept, but the new game uses 8.", "settings-answer")
    t.choose("Circuit", "dealt")
    t.choose("Start line", "at random")
    t.says("makes no difference to this game", "settings-answer")
    t.choose("Game", "practice")
    for terrain in ("grass", "ice", "bridge", "pebbles"):
        t.click(terrain, "checkbox")
    t.says("Terrains in use: sand, snow. A new game starts.", "settings-answer")
    t.click("snow", "checkbox")
    t.says("Keep at least 2 terrains", "settings-answer")
    t.click("ice", "checkbox")
    t.holds("terrains", ["sand", "ice", "snow"])
    t.click("Done")
    expect(t.page.locator("#pictures .token")).to_have_text(["sand", "ice", "snow"])
    t.click("Blind bag", "radio")
    for part, count in [(".place", 3), (".lump", 6), ("#memo .token", 3), ("#pictures .token", 3)]:
        expect(t.page.locator(part)).to_have_count(count)
    rubs = []
    session = t.context.new_cdp_session(t.page)
    session.on("WebAudio.audioNodeCreated", lambda made: rubs.append(made["node"]["nodeType"]))
    session.send("WebAudio.enable")
    for volume in (0, 1):
        t.do(f"set volume {volume}")
        t.settle()
        t.afresh(t.page.locator("#memo .token").first).click()
    eventually(lambda: t.settle() or "AudioBufferSource" in rubs)
    assert rubs.count("AudioBufferSource") == 1


def test_the_chart_is_for_the_child_who_is_watched(table):
    t = table("set turn_seconds 50")
    t.click("Settings")
    chosen = t.page.locator("#odds-bars [aria-current=true]")
    expect(chosen).to_contain_text(re.compile(r"50\ss \(set\).*(99|100)%"))
    t.page.locator("#odds-child").get_by_label("s a draw").fill("30")
    t.page.keyboard.press("Enter")
    expect(chosen).to_contain_text(re.compile(r"\(set\)\D*\d%"))
    t.click("Done")
    t.click("Watch a game")
    t.click("Settings")
    t.says("like Pointy elf: about 30 s a draw, 80% right", "odds-note")


def test_a_circuit_is_taught_from_the_settings(table):
    t = table()
    t.click("Settings")
    t.page.click("#teach summary")
    t.click("Clear")
    for terrain in ("ice", "ice", "snow", "grass"):
        t.page.locator("#teach-terrains").get_by_role("button", name=terrain).click()
    t.click("One less")
    t.click("Use this circuit")
    t.says("A circuit has 4 to 64 places.", "settings-answer")
    t.page.locator("#teach-terrains").get_by_role("button", name="sand").click()
    t.click("Use this circuit")
    t.says("learnt a circuit of 4 places", "settings-answer")
    assert t.state()["circuit"] == ["ice", "ice", "snow", "sand"]


def test_nothing_ends_a_game_without_asking(table):
    t = table("press; tap grass1; hold 1.2")
    t.open_workbench()
    t.page.fill("#step", "blank")
    for button in ("A blank bag", "A fresh bag", "Play it"):
        t.click(button)
        t.click("No")
    t.click("Watch a game")
    t.click("No")
    t.do("press")
    t.says("find sand")
    t.click("Settings")
    t.says("Paused")
    t.click("Pointy elf", "checkbox")
    t.click("No")
    expect(t.page.locator("#seats :checked")).to_have_count(0)
    for button in ("#new-game", "#defaults"):
        t.afresh(t.page.locator(button)).click()
        t.click("No")
    t.choose("Players", "4")
    t.click("No")
    expect(t.page.locator("#setting-players [value='2']")).to_be_checked()
    assert (t.state()["elves"], t.state()["players"]) == ([1], 2)
    t.choose("Players", "4")
    t.click("Yes, do it")
    t.holds("players", 4)


def test_a_refusal_outlives_the_click_that_left_the_number_but_no_answer_outlives_the_dialog(table):
    t = table()
    box = t.page.get_by_role("spinbutton", name="Turn length")
    for control in [("race", "radio"), ("New game", "button"), ("Done", "button")]:
        if not box.is_visible():
            t.click("Settings")
        box.fill("5")
        t.click(*control)
        t.settle()
        expect(t.page.get_by_text("Turn length: choose a whole number")).to_be_visible()
        t.click(*control)
        t.settle()
        expect(t.page.get_by_text("Turn length: choose a whole number")).to_be_hidden()

    t.click("Settings")
    box.fill("4")
    box.press_sequentially("5")
    box.press("Escape")
    t.click("Settings")
    t.settle()
    assert (box.input_value(), t.state()["settings"]["turn_seconds"]) == ("60", 60)
    t.click("Done")
    t.page.evaluate("import('page/panels/settings.js').then(({ send }) => send('status', 'A late answer'))")
    t.click("Settings")
    assert t.page.inner_text("#settings-answer") == ""
