"""tatons.html sets up real MicroPython on the emulated chip. Only its voices are made smaller."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from device.stand_in import installed, store_of, voice
from emulated.images import image, image_path, stock, stock_path
from simulator.setup.cable import SCRIPT, Cable
from simulator.tab import Tab
from tatons_host.device.compiled import compiled_firmware
from tatons_host.device.jobs.layout import BUNDLE, MAIN
from tatons_host.emulated.board import EmulatedBoard
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

pytestmark = pytest.mark.slow

MOST_STEPS = 2_000


class Chip(Cable):
    """The chip runs only while the test waits for the page to show something."""

    def __init__(self, tab, board):
        super().__init__(tab, self)
        self.board, self.events, self._said = board, [], bytearray()
        board.report = self.events.append
        listener = board.pico.usb.on_data
        board.pico.usb.on_data = lambda data: (self._said.extend(data), listener(data))
        board.set_power(4700, on_usb=True)
        board.power_on()

    def hears(self, data):
        self.board.pico.usb.write(data)
        return b""

    def run(self, ms, until=lambda: False):
        self.board.pico.run(ms, until)
        said, self._said = self._said.decode(errors="replace"), bytearray()
        self.page.evaluate("(text) => fakes.port.receive(text)", said)

    def until(self, found):
        for _ in range(MOST_STEPS):
            if found():
                return
            self.run(60, lambda: self._said.endswith((b">", b"OK")))
        raise AssertionError(self.page.inner_text("#setup"))

    def until_shown(self, text):
        def is_shown():
            shown = self.page.inner_text("#setup-screen")
            assert "Try again" not in shown, shown
            return text in shown

        self.until(is_shown)

    def until_event(self, name):
        self.events.clear()
        self.until(lambda: any(event["event"] == name for event in self.events))
        return next(event for event in self.events if event["event"] == name)

    def press(self):
        self.board.push_button(True)
        self.run(100)
        self.board.push_button(False)

    def tap(self, uid, event):
        self.board.place(uid)
        found = self.until_event(event)
        self.board.lift(uid)
        return found


@pytest.fixture
def chip(opened, lone_page):
    with ExitStack() as stack:

        def plug(path, loaded):
            board = stack.enter_context(closing(EmulatedBoard(path, as_is=True)))
            board.pico.load(loaded)
            return Chip(opened(Tab, lone_page[0], script=SCRIPT, reduced_motion="reduce"), board)

        yield plug


def unstored(board):
    return {name: data for name, data in board.files().items() if not name.startswith("bag.")}


def test_from_our_image_to_a_first_hit(chip, lone_page):
    c = chip(image_path(), image().with_files({}))
    c.until_event("boot")
    c.connect()
    c.until_shown("Install now?")
    c.click("Yes")
    c.until_shown("Test the parts")
    assert unstored(c.board) == lone_page[1]
    assert [event["settings"]["voice"] for event in c.events if event["event"] == "backup"] == ["en"]
    c.click("Test the parts")
    c.until(lambda: "question_reader" in c.sent)  # Any sooner, the running bag would learn the token.
    c.board.place(STARTER_UIDS["grass1"])
    for question, answer in [("What colour is the ring?", "Skip this test"), ("three rising notes", "Yes")]:
        c.until_shown(question)
        c.click(answer)
    c.until_shown("a clear voice")
    c.click("Yes")
    c.until_shown("Press the button")
    c.board.lift(STARTER_UIDS["grass1"])
    c.until(lambda: "button_goes(*(True" in c.sent)
    c.run(100)
    c.press()
    c.until_shown("Some parts were not checked")
    c.shows(f"Read {STARTER_UIDS['grass1']}", "details")
    c.click("Next")
    c.until_shown("Tap the first grass token")
    for uid in STARTER_SET:
        c.tap(uid, "enrolled")
    c.until_shown("Tap the pointy elf")
    assert c.tap("04e1f000000001", "learnt")["name"] == "elf_1"
    c.until_shown("Tap the round elf")
    c.click("Stop here")
    c.until_shown("knows 1 of the 4 elves")
    c.click("Next")
    c.until_shown("Which voice?")
    c.click("No voice")
    c.until_shown("Ready to play")
    c.click("Play")
    body = c.page.locator("body")
    c.until(lambda: (body.get_attribute("data-way"), body.get_attribute("data-phase")) == ("serial", "ready"))
    c.press()
    c.until(lambda: body.get_attribute("data-phase") == "search")
    c.run(300)
    assert c.tap(STARTER_UIDS["grass1"], "hit")["terrain"] == "grass"
    c.until(lambda: c.page.get_attribute("#elf1", "data-position") == "1")
    assert c.board.pico.watchdog_resets == 0


def test_an_update_from_1458c6a_keeps_the_game_under_way(chip, lone_page):
    kept = {"voice.own": voice("fr", 1), "voice.fr": lone_page[1]["voice.fr"]}
    c = chip(stock_path(), stock().with_files(installed("1458c6a") | kept | store_of("1458c6a", "race")))
    assert c.until_event("boot")["version"] == "0.2.0"
    c.until_event("listening")
    c.press()
    c.run(300)
    c.tap(STARTER_UIDS["grass1"], "hit")
    c.run(500)
    c.connect()
    c.until_shown("Install now?")
    c.click("Yes")
    c.until_shown("Test the parts")
    assert unstored(c.board) == {name: compiled_firmware()[name] for name in (MAIN, BUNDLE)} | kept
    assert c.sent.count("part = open") == 2
    c.click("Skip the tests")
    c.until_shown("knows its 12 tokens")
    state = [event for event in c.events if event["event"] == "state"][-1]
    assert (state["mode"], state["phase"], state["elves"]) == ("race", "paused", [0, 1, 0, 0])
    expect(c.page.get_by_role("button", name="Learn new tokens")).to_be_visible()
    assert c.board.pico.watchdog_resets == 0
