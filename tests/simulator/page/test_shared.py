"""The page on a tablet that has opened it from `tatons play --share`, over plain http."""

import shutil

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from simulator.tab import PHONE, Tab
from simulator.test_sharing import Shared
from tatons_host.simulator.served.server import LOOPBACK

pytestmark = pytest.mark.slow

NAME = "computer.test"


@pytest.fixture
def tablet(browser):
    """A browser trusts loopback as it trusts https, so this one reaches loopback by another name."""
    arguments = [f"--host-resolver-rules=MAP {NAME} {LOOPBACK}", "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=shutil.which("chromium"), args=arguments) as launched:
        yield launched.new_context(locale="en", **PHONE)


def test_a_tablet_plays_reconnects_and_is_told_what_needs_https(tablet):
    with Shared() as served:
        t = Tab(tablet, served.link.replace(LOOPBACK, NAME))
        assert t.page.evaluate("isSecureContext") is False
        t.open_menu()
        expect(t.page.locator("#menu .sharing")).to_contain_text("need an https address")
        t.afresh(t.page.locator("#way-list [data-way=table]")).click()
        served.do("press")
        t.touch(t.page.locator("#pictures").get_by_role("button", name="grass"))
        eventually(lambda: served.state()["elves"] == [1])

        t.page.reload()
        expect(t.page.locator("body")).to_have_attribute("data-phase", "paused")
        t.page.evaluate(
            """import("page/signals.js").then(({ viewChanged }) => viewChanged.subscribe(({ lost }) => {
                if (lost) window.whenLost = document.getElementById("guide-text").innerText;
            }))"""
        )
        served.call(lambda: [window.transport.abort() for window in served._server.windows])
        assert "scan its new QR code" in eventually(lambda: t.page.evaluate("window.whenLost"))
        expect(t.page.locator("#guide-text .sharing")).to_be_hidden()

        t.click("Set up my bag")
        expect(t.page.locator("#setup .sharing")).to_contain_text("use the computer that shares the game")
        t.page.keyboard.press("Escape")
        t.in_menu("#open-build")
        expect(t.page.locator("#files .sharing")).to_be_visible()
        with t.page.expect_download() as download:
            t.afresh(t.page.locator("#files [href$='.zip']")).click()
        assert download.value.path().read_bytes().startswith(b"PK")
        refusal = t.page.evaluate(
            """import("page/features/own/voice/microphone.js")
                .then(({ record }) => record(() => {})).catch(({ message }) => message)"""
        )
        assert refusal == "microphone.insecure"
        assert [each for each in t.complaints if "insecure connection" not in each] == []
