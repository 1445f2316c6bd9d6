"""One click, touch or key does one thing."""

import pytest
from playwright.sync_api import expect

from simulator.tab import FOUR, LAP, PHONE

pytestmark = pytest.mark.slow


def test_a_screen_readers_click_is_one_press(table):
    t = table()
    t.page.locator("#button").evaluate("button => button.click()")
    t.says("find grass")


def test_a_double_click_does_one_thing(table):
    t = table(f"{FOUR}; set circuit grass grass ice snow; press")
    t.page.dblclick("[data-tag=grass1]")
    t.says("Round elf, find grass")
    t.do("until time_up; wait 2; press; wait 2; send new_game; press; tap grass1; hold 1.2")
    t.page.get_by_role("button", name="Take back: grass").dblclick()
    t.says("taken back", "news")
    t.settle()
    assert (t.state()["phase"], t.state()["elves"]) == ("paused", [0])
    steps = t.served.recording()
    assert (steps.count("tap grass1"), steps.count("undo"), steps.count("button")) == (2, 1, 0)


def test_a_double_click_on_the_star_starts_a_new_game_but_not_its_timer(table):
    t = table(f"{FOUR}; press;" + ";".join(f"tap {tag}" for tag in LAP) + "; wait 2", clock=True)
    t.page.dblclick("#button")
    t.says("Touch your elves")
    t.settle()
    assert t.state()["phase"] == "ready"


def test_a_finger_feels_before_it_pulls_and_the_blind_bag_lies_still(table):
    t = table("press", **PHONE)
    t.click("Blind bag", "radio")
    t.says("feel for grass: it is tickly")

    def feels():
        return t.page.locator(".lump").evaluate_all("all => all.map(one => one.ariaLabel.split(': ')[1])")

    def taps():
        t.settle()
        return t.served.recording().count("tap ")

    before = feels()
    wrong, right = (t.page.locator(".lump").nth(before.index(feel)) for feel in ("smooth", "tickly"))
    t.touch(wrong)
    t.touch(right)
    glimpses = t.page.locator(".lump img").evaluate_all(
        "all => all.map(one => getComputedStyle(one).opacity)"
    )
    assert (sorted(glimpses), taps()) == (["0"] * 11 + ["1"], 0)
    t.touch(right)
    t.says("Pointy elf found grass!", "news")
    assert [feel for feel, old in zip(feels(), before) if feel != old] == [None]
    t.touch(wrong)
    t.touch(wrong)
    t.says("Oops", "news")
    shaken = feels()
    t.do("wait 2")
    t.says("58", "clearing")
    assert feels() == shaken != before
    same_place = next(place for place in (before.index("smooth"), 0, 1) if shaken[place])
    t.touch(t.page.locator(".lump").nth(same_place))
    assert taps() == 2
    t.check_accessible()


def test_enter_held_down_does_one_thing(table):
    t = table("press; tap grass1; hold 1.2")
    t.tab_to("Take back: grass")
    t.page.keyboard.down("Enter")
    expect(t.page.get_by_role("button", name="New game")).to_be_focused()
    t.afresh(t.page.keyboard).down("Enter")  # The key's first repeat, which comes too late for a pair.
    t.page.keyboard.up("Enter")
    t.settle()
    assert t.state()["phase"] == "paused"


def test_a_double_click_does_not_answer_the_question_that_it_raises(table):
    t = table("press; tap grass1; hold 1.2", **PHONE)
    t.click("Settings")
    t.choose("Circuit", "taught")
    yes = t.page.get_by_role("button", name="Yes, do it").bounding_box()
    t.click("No")
    radio = t.page.get_by_role("radio", name="taught").bounding_box()
    t.afresh(t.page.mouse).dblclick(max(yes["x"], radio["x"]) + 10, max(yes["y"], radio["y"]) + 10)
    t.settle()
    expect(t.page.locator("#sure .sunny:hover")).to_be_visible()
    assert t.state()["elves"] == [1]


def test_a_resting_thumb_blocks_nothing_and_any_touch_can_be_taken_back(table):
    t = table("set circuit grass grass grass ice", **PHONE)
    t.choose_way("table")
    t.do("press")
    t.says("find grass")
    session = t.context.new_cdp_session(t.page)

    def finger(number, selector):
        box = t.afresh(t.page.locator(selector)).bounding_box()
        return {"id": number, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch_while_resting(resting, terrain):
        thumb, other = finger(0, resting), finger(1, f"[data-terrain={terrain}]")
        for kind, points in [("Start", [thumb]), ("Start", [thumb, other]), ("End", [other]), ("End", [])]:
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        t.do("wait 1.2")

    touch_while_resting("#board", "grass")
    touch_while_resting("#board", "snow")
    t.says("Oops, that was snow", "news")
    t.click("Take back: snow")
    t.says("Round elf, find grass")
    assert t.state()["elves"] == [1]
    touch_while_resting("#board", "grass")
    t.says("roll for the ogre")
    t.check_in_sight("#guide-actions button")
    t.click("Take back: grass")
    t.says("Paused")
    assert (t.state()["elves"], t.state()["die"]) == ([1], 0)
