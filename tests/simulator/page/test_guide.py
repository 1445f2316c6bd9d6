"""The page says what to do next, and only what is true."""

import pytest
from playwright.sync_api import expect

from simulator.tab import FOUR, LAP, PHONE
from tatons.rules import TERRAINS
from tatons_host.words import typeset

pytestmark = pytest.mark.slow


def test_the_guide_leads_through_enrolment(table):
    t = table()
    t.open_workbench()
    t.click("A blank bag")
    t.click("Yes, do it")
    t.says("first grass token")
    t.click("A phone")
    t.says("not one of this bag’s tokens", "news")
    t.token("grass1")
    t.says("second grass token")
    t.do("wait 1")
    t.click("tap, button held", "radio")
    t.token("grass1")
    t.says("first grass token")
    t.do("wait 1.2;" + ";".join(f"tap {terrain}{twin}" for terrain in TERRAINS for twin in (2, 1)))
    t.says("Tap the foot of the pointy elf")
    t.click("Tap it for me")
    t.says("Learnt: pointy elf.", "news")
    t.says("Tap the foot of the round elf")


def test_the_guide_leads_through_set_up_teaching_and_mending(table):
    t = table()
    t.open_workbench()
    t.click("Hold 3\N{NO-BREAK SPACE}s")
    t.says("Set-up: tap a token")
    t.click("sand 1, Players")
    t.says("Players: 2.")
    t.click("Star button")
    t.says("Players: 3.")
    t.do("tap bridge1; tap bridge2")
    t.says("Teach a circuit: press")
    t.do("press; tap ice1; tap snow1; tap sand2")
    t.says("tap the token for place 4")
    t.token("grass1")
    t.says("to keep this circuit")
    t.do("hold 3; hold 3; tap snow1; wait 1")
    t.says("Replace a lost token: hold the button and tap sand, pebbles, ice, bridge")
    t.click("Do that for me")
    t.says("tap its twin")
    t.do("wait 1.1")  # The code has just used this token.
    t.token("ice1")
    t.says("tap the new ice token")
    t.page.locator("#open-bag").get_by_role("button", name="new tag").click()
    t.says("Touch your elves")
    expect(t.page.locator("#open-bag .token")).to_have_count(12)
    expect(t.page.locator("[data-tag=ice2]")).to_have_count(0)
    assert t.state()["circuit"] == ["ice", "snow", "sand", "grass"]


def test_the_guide_offers_undo_and_explains_sleep_and_faults(table):
    t = table("press; tap grass1; hold 1")
    t.click("Take back: grass")
    expect(t.page.locator("#elf1")).to_have_attribute("data-position", "0")
    t.do("until asleep")
    t.says("asleep")
    t.click("Star button")
    t.says("Paused")
    t.do("fault battery_low; wait 2; fault reader_unplug; wait 2")
    t.says("The battery is low", "hint")
    t.click("Plug it in")
    t.wait_after("fault reader_replug", 2)
    t.says("The reader answers again.", "news")
    t.says("The battery is low", "hint")
    t.says("Paused")
    t.do("fault crash; wait 0.5;" * 6)
    t.says("too many crashes")


def test_french_on_a_phone_follows_the_browser_and_the_choice_is_kept(table):
    t = table("set players 4", locale="fr-CA", **PHONE)
    t.says("Touchez chacun votre lutin")
    t.open_workbench()
    t.says("Toute écriture échoue", "faults")
    t.check_accessible()
    t.click("English")
    t.page.reload()
    t.says("Touch your elves")
    expect(t.page.locator("html")).to_have_attribute("lang", "en")


def test_every_error_of_the_bag_and_the_parsers_is_french_on_the_french_page(table):
    t = table(locale="fr")
    t.open_workbench()
    for step, wanted in [
        ("tap gras1", "puce : 'gras1' n’existe pas ; vouliez-vous dire 'grass1' ?"),
        ("set players 9", "players : il faut un nombre entier de 1 à 4, et non '9'"),
        ("expect won", "attendu : won, mais aucun won n’est venu"),
    ]:
        t.page.fill("#step", step)
        t.click("Jouer")
        t.says(wanted, "step-answer")
    t.do("send undo")
    t.says("Le boîtier refuse : il n’y a aucun coup à annuler", "news")
    worded = """async (error) => (await import("page/words.js")).sayError(error)"""
    for of_another_release in [{"message": "no"}, {"message": "no", "code": "later", "values": {}}]:
        assert t.page.evaluate(worded, of_another_release) == typeset("refusé (détail en anglais : no)")


def test_the_news_is_gone_once_it_is_no_longer_true(table):
    t = table(f"{FOUR}; press;" + ";".join(f"tap {tag}" for tag in LAP[:-1]))
    news = t.page.locator("#news")
    t.token(LAP[-1])
    t.says("Well done!", "news")
    t.do("wait 1.5; press")
    t.says("Touch your elves")
    expect(news).to_have_text("Well done! The ogre goes off to sulk. A new game!")
    t.do("send undo")
    t.says("The bag refuses", "news")
    t.open_workbench()
    t.click("Hold 1\N{NO-BREAK SPACE}s")
    expect(news).to_be_empty()
    t.do("set circuit grass grass grass ice; press; tap grass1; tap grass2")
    t.says("Out of breath", "news")
    expect(t.page.locator(".token.out")).to_have_count(2)


def test_a_token_keeps_its_picture_when_it_is_learnt_as_another(table):
    t = table("blank; tap ice1")
    token = t.page.locator("[data-tag=ice1]")
    expect(token).to_have_accessible_name("ice 1, learnt as grass")
    twin = t.page.locator("[data-tag=ice2] > img").get_attribute("src")
    expect(token.locator("> img")).to_have_attribute("src", twin)


def test_the_page_says_when_the_simulator_has_stopped(table):
    t = table()
    t.served.__exit__()
    t.says("The simulator has stopped")
    t.token("grass1")
    t.says("does not answer", "news")
    t.page.close()
    t.complaints[:] = [text for text in t.complaints if "WebSocket" not in text]
