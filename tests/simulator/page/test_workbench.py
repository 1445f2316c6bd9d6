"""The workbench, and a scenario that plays on the page."""

import pytest
from playwright.sync_api import expect

from tatons_host.virtual.faults import FAULTS

pytestmark = pytest.mark.slow


def test_the_workbench(table):
    t = table("press; tap grass1; wait 1")
    expect(t.page.locator("#events")).to_be_hidden()
    t.open_workbench()
    expect(t.page.locator("#faults button")).to_have_text(list(FAULTS))
    expect(t.page.locator("#traffic")).to_contain_text("NbTg=1 047a7001015c80")
    t.click("flash_full", "switch")
    expect(t.page.get_by_role("switch", name="flash_full")).to_be_checked()
    t.check_accessible()
    t.click("flash_full", "switch")
    t.click("A bank card")
    t.says("ignored reason=unknown", "events")
    t.click("Cut the power")
    t.says("Paused")
    t.page.fill("#step", "send <img src=x>")
    t.click("Play it")
    t.says("not '<img'", "events")
    t.page.fill("#step", "tap gras1")
    t.click("Play it")
    t.says("did you mean 'grass1'?", "step-answer")
    t.click("Reboot")
    expect(t.page.locator("#step-answer")).to_be_empty()
    t.page.locator("#volts").hover(position={"x": 1, "y": 8})
    t.page.mouse.down()
    t.says("2.00 V", "volts-value")
    t.page.mouse.up()
    t.page.locator("#volts").fill("2.95")
    t.wait_after("volts 2.95", 12)
    t.says("The battery is low", "hint")
    t.page.fill("#step", "wait 80000")
    t.click("Play it")
    t.click("Stop and take over")
    expect(t.page.get_by_role("button", name="Stop and take over")).to_be_hidden()


def test_a_scenario_that_fails_says_where(table):
    t = table(scenario="press\ntap ice1\nexpect hit\n")
    t.says("The scenario failed at line 3")
    t.says("game.txt:3: expected hit", "hint")
    t.click("Restart the clock")
    t.says("Round elf, find grass")
