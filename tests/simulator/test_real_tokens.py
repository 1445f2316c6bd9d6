"""The table view, the phone as the reader, and a real bag on USB. fakes.js stands in for the devices."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from simulator.tab import FOUR, LAP, PHONE
from tatons.rules import TERRAINS
from tatons_host.device import backup_file
from tatons_host.scenario import parse
from tatons_host.scenario.player import OUTPUTS, Player
from tatons_host.virtual.board import VirtualBoard

pytestmark = pytest.mark.slow

FAKES = Path(__file__).with_name("fakes.js").read_text("utf-8")
STICKERS = {f"04:AA:BB:CC:DD:EE:{index:02X}": TERRAINS[index // 2] for index in range(12)}


def test_a_relay_at_the_table_by_touch_with_the_screen_awake(table):
    t = table("set circuit ice snow grass grass; set line 2", script=FAKES, **PHONE)
    session = t.context.browser.new_browser_cdp_session()
    for context in session.send("Target.getBrowserContexts")["browserContextIds"]:  # Headless, it is denied.
        session.send(
            "Browser.grantPermissions", {"permissions": ["wakeLockScreen"], "browserContextId": context}
        )
    t.choose_way("table")
    t.says("The ogre starts 1 behind, on ice", "hint")
    t.says("The line goes after snow, and before grass, grass.", "guide")
    expect(t.page.locator("#elf1")).to_be_visible()
    t.touch(t.page.locator("#button"))
    for terrain, then in [
        ("sand", "Oops"),
        ("grass", "Round elf found"),
        ("grass", "Pointy elf found"),
        ("ice", "ice!"),
    ]:
        t.touch(t.page.locator(f"[data-terrain={terrain}]"))
        t.says(then, "news")
    t.says("find snow! Pull a token out")
    t.check_accessible()
    assert t.page.evaluate("[fakes.locks.size, Boolean(document.fullscreenElement)]") == [1, True]
    t.page.reload()
    t.says("Paused")
    t.touch(t.page.locator("#button"))
    t.says("find snow! Pull a token out")
    t.choose_way("screen")
    expect(t.page.locator("#open-bag")).to_be_visible()
    eventually(lambda: t.page.evaluate("fakes.locks.size") == 0)


def test_the_table_says_where_the_pawns_stand_while_a_change_waits(table):
    t = table("press; tap grass1; hold 1.2", **PHONE)
    t.choose_way("table")
    t.click("Cards")
    t.click("Easier")
    t.says("Waiting for the next game", "news")
    t.says("The elf is on grass (tile 1)", "hint")


@pytest.mark.parametrize("way", ["screen", "table"])
def test_someone_with_no_stickers_who_tries_the_phone_gets_the_game_back(table, way):
    t = table("press; tap grass1; hold 1.2", script=FAKES, **PHONE)
    t.choose_way("phone")
    t.answer_prompt()
    t.says("first grass token")
    t.choose_way(way)
    t.says("Paused")
    assert t.state()["elves"] == [1]


def test_a_relay_is_won_on_a_phone_from_its_very_first_permission_prompt(table):
    t = table(FOUR, script=FAKES, **PHONE)

    def present(serial_number):
        t.page.evaluate("fakes.present", serial_number)
        t.do("wait 0.2")

    t.choose_way("phone")
    t.answer_prompt()
    t.says("first grass token")
    for serial_number, wanted in [
        ("", "gives no serial number"),
        (None, "could not read that tag"),
        ("e0:04:01:00:11:22:33:44", "cannot use that kind of tag"),
        ("08:11:22:33", "not one of this bag’s tokens"),
    ]:
        present(serial_number)
        t.says(wanted, "news")
    stickers = list(STICKERS)
    for serial_number in [*stickers[:5], stickers[11]]:
        present(serial_number)
    t.click("Take back: ice")
    t.says("5 of 12")
    t.do("wait 61")
    eventually(lambda: "send enrol more" in t.served.recording())
    t.says("5 of 12 learnt. Tap the second ice token")
    t.do("button down; wait 3.2")
    t.do("button up; wait 0.1")
    t.click("Go on: 5 of 12")
    t.says("second ice token")
    for serial_number in stickers[5:]:
        present(serial_number)
    t.says("Tap the foot of the pointy elf")
    t.click("Skip this one")
    t.click("Skip this one")
    t.says("Tap the foot of the zigzag elf")
    present("04:AA:BB:CC:DD:EE:33")
    t.says("Tap the foot of the flower elf")
    t.do("send offer stop; wait 1.2")
    present("04:AA:BB:CC:DD:EE:33")
    t.says("Hello, Zigzag elf!", "news")
    t.check_in_sight("#board, #button, #next")
    t.touch(t.page.locator("#button"))
    t.says("Hold that token to the back of the phone")
    t.do("wait 1")
    for tag in LAP:
        sticker = [number for number in STICKERS if STICKERS[number] == tag[:-1]][int(tag[-1]) - 1]
        present(sticker)
        present(sticker)  # A wobble: the phone reads it again.
    t.says("You all win!")
    assert "already" not in t.page.text_content("#events")
    assert t.page.evaluate("Boolean(document.fullscreenElement)")
    t.page.evaluate("delete sessionStorage.nfc")  # The user allowed it for that visit only.
    t.page.reload()
    t.click("Start the reader")
    t.answer_prompt()
    t.says("You all win!")
    t.choose_way("screen")
    assert t.page.evaluate("fakes.readers.size") == 0


def test_a_phone_that_cannot_scan_says_what_to_do(table):
    t = table(script=f"{FAKES}; fakes.nfcTrouble = 'NotReadableError'", **PHONE)
    t.choose_way("phone")
    t.says("when the phone asks")
    t.answer_prompt("denied")
    t.says("Allow NFC for this site", "hint")
    t.page.evaluate("sessionStorage.nfc = 'granted'")
    t.click("Try again")
    t.says("Turn NFC on", "hint")
    t.page.evaluate("fakes.nfcTrouble = null")
    t.click("Try again")
    t.says("first grass token")


def test_a_browser_that_lacks_them_says_what_to_use(table):
    t = table(user_agent="Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36")
    assert t.page.evaluate("'serial' in navigator")  # As on Android, where it is for Bluetooth only.
    t.open_menu()
    for way, instead in [("phone", "Chrome on an Android phone"), ("serial", "needs a computer")]:
        expect(t.page.locator(f"#way-list [data-way={way}]")).to_be_disabled()
        t.says(instead, f"way-{way}")
    t.check_accessible()


class BagOnUsb:
    """A virtual bag at the other end of the fake port. It has been playing with nobody listening."""

    def __init__(self, tab):
        self.page = tab.page
        self.board = VirtualBoard(outputs=True)  # Announcements are outputs, and go on the port.
        self.mute = False
        self._events = []
        self._player = Player(self.board, self._events.append)
        self._run("status; send backup; press; tap grass1")
        self._half_a_line = 'ain":"grass"}\n'
        self.page.expose_function("bagHears", self._hear)

    def _run(self, steps):
        for step in parse.parse(steps.replace(";", "\n")):
            self._player.do(step)

    def _written(self):
        lines = [
            json.dumps({key: event[key] for key in event if key != "t"}) + "\n"
            for event in self._events
            if event["event"] == "announce" or event["event"] not in OUTPUTS
        ]
        text, self._half_a_line = self._half_a_line + "".join(lines), ""
        self._events.clear()
        return text

    def _hear(self, text):
        if self.mute:
            return ""
        self.board.send(text.encode())
        self._run("wait 0.4")
        return self._written()

    def play(self, steps):
        self._run(steps)
        self.page.evaluate("(text) => fakes.port.receive(text)", self._written())


@pytest.fixture
def plugged(table):
    t = table(script=FAKES, clock=True)
    return t, BagOnUsb(t)


def test_a_real_bags_game_shows_and_its_settings_and_backups_work(plugged, tmp_path):
    t, bag = plugged
    t.choose_way("serial")
    t.says("Round elf, find sand! Tap that token on the reader.")
    bag.play("tap sand1")
    t.says("Round elf found sand!", "news")
    expect(t.page.locator("#elf1")).to_have_attribute("data-position", "2")
    t.click("Settings")
    t.choose("Players", "3")
    t.click("Yes, do it")
    t.says("Players: 3.", "settings-answer")
    assert (bag.board.state()["players"], t.state()["players"]) == (3, 2)
    with t.page.expect_download() as download:
        t.click("Save a backup")
    text = download.value.path().read_text("utf-8")
    assert text == backup_file.as_text(backup_file.Backup.from_event(bag.board.state()))
    (tmp_path / "class.txt").write_text(text.replace("mode = relay", "mode = race"), "utf-8")
    t.page.set_input_files("#backup-file", tmp_path / "class.txt")
    t.click("Yes, do it")
    t.says("class.txt is restored", "settings-answer")
    assert bag.board.state()["mode"] == "race"
    t.click("Done")
    t.join(4)
    t.says("Flower elf, press the star button")
    assert (bag.board.state()["seats"], t.state()["joined"]) == ([4], [])
    t.click("Settings")
    t.page.click("#card-maker summary")
    t.page.select_option("#card-kind", label="Race")
    t.click("Make this card")
    t.says("First tap the card’s new tag", "settings-answer")
    bag.play("tap uid:04c0ffee123456")
    t.says("04c0ffee123456", "card-tag")
    t.click("Make this card")
    t.says("Race04c0ffee123456", "card-list")
    assert bag.board.state()["cards"] == {"04c0ffee123456": "mode=race new_game"}
    bag.play("fault flash_full")
    t.choose("Volume", "soft")
    t.says("cannot store it", "settings-answer")
    t.click("Done")
    t.choose_way("screen")
    t.says("Touch your elves")
    eventually(lambda: not t.page.evaluate("fakes.port.opened"))


def test_the_cable_may_be_pulled_and_a_passing_error_costs_nothing(plugged):
    t, bag = plugged
    t.choose_way("serial")
    t.says("find sand")
    t.page.evaluate("fakes.port.fail('BufferOverrunError')")
    bag.play("tap sand1")
    t.says("find ice")
    t.page.evaluate("fakes.port.fail('NetworkError')")
    t.says("The bag is unplugged")
    bag.play("tap ice1")
    t.page.evaluate("fakes.plugIn()")
    t.says("find bridge")
    t.page.reload()
    t.says("find bridge! Tap that token on the reader")
    t.page.evaluate("delete sessionStorage.serial")
    t.page.reload()
    t.says("no longer connected")
    t.click("Connect")
    t.says("find bridge")


def test_a_port_that_is_not_chosen_busy_or_silent_is_explained(plugged):
    t, bag = plugged
    t.page.evaluate("fakes.picks = 'none'")
    t.choose_way("serial")
    t.click("Done")
    t.says("Touch your elves")
    t.page.evaluate("fakes.picks = 'forbidden'")
    t.choose_way("serial")
    t.says("does not let this page use USB", "news")
    t.page.evaluate("Object.assign(fakes, { picks: 'port', busy: true })")
    t.choose_way("serial")
    t.says("Close any other program", "hint")
    t.says("dialout", "hint")
    t.page.evaluate("fakes.busy = false")
    bag.mute = True
    t.click("Connect")
    t.says("Calling the bag")
    eventually(lambda: t.page.clock.run_for(2000) or "does not answer" in t.page.inner_text("#next"))
    bag.mute = False
    t.click("Connect")
    t.says("find sand")
