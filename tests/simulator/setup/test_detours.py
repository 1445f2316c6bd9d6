"""People who leave the straight path, through the real page and the real jobs. See also test_walk.py."""

import json
import os
import random

import pytest
from playwright.sync_api import expect

from device.measurements import silent
from device.stand_in import installed, our_firmware, store_of
from simulator.desk import eventually
from tatons.probes.bench import HIGH
from tatons_host.virtual.tags import STARTER_SET

pytestmark = pytest.mark.slow

PAUSED = store_of("1458c6a", "race")
SEEDS = 2 * int(os.environ.get("TATONS_FUZZ", "1"))
STEPS = 15
TOWARDS_PLAY = [
    "Skip",
    "Play",
    "Yes",
    "Keep the",
    "Do this",
    "Next",
    "No voice",
    "Go on",
    "It is set",
    "Set up bag",
    "",
]
RESTART = "\x03\x02\x04"


def plays_with(c):
    expect(c.page.locator("#which-bag")).to_contain_text(f"{c.name} is connected")
    expect(c.page.locator("body")).to_have_attribute("data-lost", "")


def nearness_to_play(label):
    return next(rank for rank, start in enumerate(TOWARDS_PLAY) if label.startswith(start))


def test_a_test_that_is_cut_short_goes_on_and_never_leaves_the_bag_stopped(plug, packs):
    swapped = silent(HIGH, HIGH, crossed=True)
    c = plug(our_firmware() | packs | PAUSED, measured=swapped | {"button_goes": False})
    c.connect()
    c.click("Test the parts")
    c.shows("What colour is the ring?")
    c.pull()
    c.shows("SDA and SCL are swapped", "details")
    c.shows(f"{c.name} is not connected", "which")
    c.pico.measured = {"button_goes": False, "search": ["04010203040506"]}
    c.pico.power_off()
    c.plug_in()
    c.click("Try again")
    for part in ("Ring of lights", "Buzzer"):
        c.shows(part, "title")
        c.click("Skip this test")
    c.click("On a breadboard")
    c.shows("Something needs mending", "title")
    assert c.marked_wires() == {"button_no", "button_com"}
    assert c.is_running()

    # The page renews the bag's restart timer while it waits for an answer.
    c.page.evaluate("fakes.shortened[20_000] = 50")
    c.click("Test again")
    c.shows("What colour is the ring?")
    c.sent = ""
    eventually(lambda: c.page.evaluate("0") or c.sent.count("keep_alive()") >= 2)
    c.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    c.wait_until_released()
    assert c.sent.endswith(RESTART)
    assert c.is_running()


def test_closing_cancels_new_tokens_and_the_last_screen_is_true(plug, packs):
    c = plug(our_firmware() | packs | PAUSED)
    before = c.pico.ask("status")
    c.connect()
    c.click("Skip the tests", "Learn new tokens")
    c.shows("first grass", "title")
    c.pico.tap("snow1")
    c.shows("1 of 12")
    c.click("Close")
    c.wait_until_released()
    assert all(c.pico.ask("status")[field] == before[field] for field in ("phase", "elves", "left_ms"))
    assert c.pico.ask("backup")["tokens"] == STARTER_SET

    c.connect()
    c.click("Skip the tests", "Next")
    c.shows("The bag knows 0 of the 4 elves")  # An upgraded bag is offered them.
    c.click("Learn the missing ones")
    c.shows("pointy elf", "title")
    lost_elf = c.tap_new_tag(1)
    c.shows("round elf", "title")
    c.click("Close")
    c.wait_until_released()
    after = c.pico.ask("status")
    assert after["offer"] is None
    assert all(after[field] == before[field] for field in ("phase", "elves", "left_ms"))

    c.connect()
    c.click("Skip the tests", "Next", "Learn the elves again")
    c.shows("pointy elf", "title")
    new_elf = c.tap_new_tag(2)
    c.shows("round elf", "title")
    c.click("Stop here", "Next", "No voice")
    known = c.pico.ask("backup")["cards"]
    assert (known[new_elf], lost_elf in known) == ("elf=1", False)
    c.shows("Ready to play", "title")
    c.replug()
    c.click("Play")
    plays_with(c)

    c.pull()
    c.pico.flash(our_firmware() | packs)
    c.plug_in()
    c.connect()
    c.click("Skip the tests", "Do this later", "No voice")
    c.shows("The bag knows no tokens yet")
    c.click("Learn the tokens now")
    c.shows("first grass", "title")


def test_the_page_keeps_to_its_bag_and_offers_an_older_one_the_update(plug, packs):
    c = plug(our_firmware() | packs | PAUSED)
    other = plug(our_firmware() | packs | PAUSED, beside=c)
    other.plug_in()
    c.tab.choose_way("serial")
    plays_with(c)
    other.will_be_picked()
    c.tab.click("Choose another port")
    plays_with(other)
    c.page.reload()
    plays_with(other)
    c.tab.check_accessible()
    c.connect()
    c.shows(f"{other.name} is connected", "which")
    c.will_be_picked()
    c.click("Choose another port")
    c.shows(f"{c.name} is connected", "which")
    c.click("Close")
    plays_with(other)
    c.tab.click("Settings")
    c.tab.says(other.name, "settings-bag")
    c.tab.choose("Volume", "soft")
    c.tab.says("Volume", "settings-answer")
    assert [each.pico.ask("backup")["settings"]["volume"] for each in (c, other)] == [3, 1]
    c.click("Done")
    other.pull()
    c.replug()
    c.tab.says("no longer connected")
    c.tab.says(f"{other.name} is not connected", "which-bag")

    c.pico.flash(installed("988d0f2") | PAUSED)
    hears = c.pico.hears  # The stand-in cannot play that release, which refuses both lines that it is sent.
    c.pico.hears = lambda data: json.dumps({"event": "error", "message": data.decode()}).encode() + b"\n"
    c.tab.click("Choose another port")
    c.tab.says("needs an update")
    c.pico.hears = hears
    c.tab.click("Update the bag")
    c.click("It is set up, or I am not sure", "Connect", "No")
    c.shows("The bag keeps its firmware", "title")
    assert c.sent.endswith(RESTART)
    c.click("Update the bag", "Yes", "Skip the tests", "Next", "Next")
    c.shows("has no room for a voice")
    c.click("Close")
    plays_with(c)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_walk_loses_nothing_and_ends_in_a_game(plug, packs, seed):
    chance = random.Random(seed)
    c = plug(our_firmware() | PAUSED, measured={"search": ["04010203040506"]})
    other = plug(our_firmware() | packs | store_of("1458c6a", "cards-and-lock"), beside=c)
    page, plugged = c.page, c
    held = [each.pico.ask("backup") for each in (c, other)]
    buttons = page.locator("#setup-actions button:not([aria-disabled])")

    def is_open():
        """Once the wizard waits for the person, or has ended. It must do one or the other."""
        eventually(lambda: buttons.first.is_visible() or not page.locator("#setup").is_visible())
        return page.locator("#setup").is_visible()

    def offered():
        while not (is_open() and (labels := buttons.all_inner_texts())):
            if not is_open():
                plugged.connect()
        return labels

    def swap(to):
        nonlocal plugged
        plugged.pull()
        plugged.pico.power_off()
        plugged = to
        plugged.plug_in()

    def close():
        page.keyboard.press("Escape")
        expect(page.locator("#setup")).to_be_hidden()

    def click(label):
        """The screen may move on by itself meanwhile."""
        buttons.evaluate_all("(all, label) => all.find((each) => each.innerText === label)?.click()", label)

    mishaps = [lambda: swap(plugged), lambda: swap(other if plugged is c else c), close, page.reload]
    for _ in range(STEPS):
        labels = offered()
        which = page.inner_text("#setup-which")
        assert which in (f"{plugged.name} is connected.", "No bag is connected.") or "not connected" in which
        if chance.random() < 0.25:
            chance.choice(mishaps)()
        else:
            click(chance.choice(labels + labels[:1] * 2))
    for _ in range(2 * STEPS):
        label = min(offered(), key=nearness_to_play)
        click(label)
        if label == "Play" and not is_open():
            break
    plays_with(plugged)
    for each, before in zip((c, other), held, strict=True):
        now = each.pico.ask("backup")
        assert (now["tokens"], now["cards"]) == (before["tokens"], before["cards"])
