"""Both engines in Firefox, by touch, by mouse and by keyboard alone."""

import pytest

from simulator.desk import eventually
from simulator.firefox import ENTER, ESCAPE, RIGHT, TAB, started

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with started(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running):
    running.complaints.clear()
    yield running
    assert running.complaints == []


def test_the_file_plays_by_touch_on_a_phones_screen_and_keeps_its_flash(firefox, one_file):
    firefox.open(one_file.as_uri(), 390, 720)
    firefox.point("#open-menu", "touch")
    firefox.point("#open-settings", "touch")
    firefox.point("#setting-mode [value=practice]", "touch")  # It has no clock to race.
    firefox.says("Game: practice", "settings-answer")
    firefox.open(one_file.as_uri(), 390, 720)
    firefox.says("no ogre and no clock", "hint")
    firefox.point("#button", "touch")
    firefox.says("Pick that token")
    target = firefox.value("document.querySelector('#clearing .caption').textContent")
    firefox.point(f"[data-tag={target}1]", "touch")
    firefox.says(f"found {target}", "news")
    firefox.point("#open-menu", "touch")
    firefox.says("Chrome on an Android phone", "way-phone")


def test_a_race_by_keyboard_alone(firefox, serve):
    served = serve("set circuit grass sand ice snow")
    firefox.open(served.address, 1280, 720)
    firefox.tab_to("Grown-ups")
    firefox.keys(ENTER)
    firefox.tab_to("Settings")
    firefox.keys(ENTER, TAB, RIGHT)
    eventually(lambda: served.state()["mode"] == "race")
    firefox.keys(ESCAPE)
    firefox.tab_to("Star button")
    firefox.keys(" ")
    firefox.says("Pointy elf, find grass")
    firefox.value("document.querySelector('[data-tag=grass1]').focus()")
    for keys, then in [(0, "sand"), (2, "ice"), (2, "snow"), (6, "grass")]:
        firefox.keys(*[RIGHT] * keys, ENTER)
        firefox.says(f"find {then}")
    firefox.point("[data-tag=grass2]", "mouse")
    firefox.says("Pointy elf wins!")
