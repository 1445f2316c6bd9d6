"""The teacher's tables of which textures were confused with which."""

import csv
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from simulator.tab import FOUR, PHONE
from tatons import rules

pytestmark = pytest.mark.slow

EVERYONE = "The whole table"


def shown(t):
    """Return the numbers in the open dialog, by group, terrain asked for and terrain drawn."""
    t.settle()
    cells = t.page.locator("#confusions tbody td:not(:empty)").evaluate_all(
        """(cells) => cells.map((cell) => {
            const table = cell.closest("table");
            const drawn = table.tHead.rows[1].cells[cell.cellIndex].querySelector("img").alt;
            return [table.ariaLabel, cell.parentNode.cells[0].textContent, drawn, Number(cell.textContent)];
        })"""
    )
    return {(group, asked, drawn): times for group, asked, drawn, times in cells}


def with_totals(*draws):
    return Counter([*draws, *[(EVERYONE, asked, drawn) for _, asked, drawn in draws]])


def start_afresh(t):
    t.click("Start afresh")
    t.click("Yes, do it")
    t.says("Nothing has been counted yet", "confusions-report")
    t.page.keyboard.press("Escape")


def test_each_draw_is_counted_for_its_elf_in_every_game_unless_it_was_taken_back(table):
    t = table(f"{FOUR}; send join 4; send join 2; wait 2", **PHONE)
    flower, round_ = "Flower elf", "Round elf"
    t.do("press; tap sand1; tap grass1; tap snow1; send take_back; tap sand1; send take_back; tap grass2")
    t.do("tap sand2; tap snow2; hold 1.2; send undo")  # The undo cancels the hit, and not the later miss.
    t.click("Confused textures")
    assert shown(t) == with_totals(
        (flower, "grass", "sand"),
        (round_, "grass", "grass"),
        (flower, "sand", "grass"),
        (flower, "ice", "snow"),
    )
    t.says(
        "Right tokens: 1 of 4Most often confused:grass and sand, 2 timesice and snow, once",
        "confusions-report",
    )
    t.check_accessible()

    # The second miss makes a memory game start its call again, so that the target changes with it.
    for mode in ("memory", "practice", "race"):
        start_afresh(t)
        t.do(f"set mode {mode}; send new_game; wait 2; press")
        draws = []
        for is_right in (True, True, False, False, True):
            bag = t.state()
            drawn = bag["target"] if is_right else rules.TERRAINS[rules.TERRAINS.index(bag["target"]) - 1]
            draws.append(([flower, round_][bag["player"] - 1], bag["target"], drawn))
            t.do(f"tap {drawn}{1 if is_right else 2}; wait 1")
        t.click("Confused textures")
        assert shown(t) == with_totals(*draws), mode

    start_afresh(t)
    t.do("send take_back")  # That draw has already been forgotten.
    t.served.call(lambda: t.served.engine.control({"watch": True}))
    t.do("wait 1")
    t.do("wait 30")
    assert "hit" in [event["event"] for event in t.served.engine.news.so_far()["log"][-20:]]
    t.click("Confused textures")
    assert shown(t) == {}


def test_a_storys_free_choice_is_not_counted(table):
    t = table("send story story.en.sock; wait 1; press; wait 1")
    targets = []
    while (bag := t.state())["phase"] == "search":
        targets.append(bag["target"])
        t.do(f"tap {bag['target'] or 'snow'}1; wait 3")
    assert None in targets
    t.click("Confused textures")
    assert shown(t) == with_totals(*[("Pointy elf", target, target) for target in targets if target])


def test_the_counts_are_saved_or_printed_only_when_asked(table):
    t = table(FOUR, locale="fr")
    stored = t.context.storage_state(indexed_db=True)
    t.do("press; tap sand1; tap sand2; tap grass1")
    t.page.evaluate(
        """import("page/customisation.js").then(({ customisation, setCustomisation }) => setCustomisation({
            ...customisation, text: (key) => (key === "common.terrains.sand" ? '=1;"<b>' : undefined),
        }))"""
    )
    t.click("Textures confondues")
    with t.page.expect_download() as download:
        t.click("Enregistrer pour un tableur")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert rows[:3] == [
        ["Qui", "Demandé", "Tiré", "Nombre"],
        ["Toute la table", "herbe", "herbe", "1"],
        ["Toute la table", "herbe", "'=1;\"<b>", "2"],
    ]
    t.page.emulate_media(media="print")
    expect(t.page.locator("body > :visible")).to_have_id("confusions-sheet")
    t.says('herbe et =1;"<b>, 2 fois', "confusions-sheet")
    assert len(re.findall(rb"/Type /Page\b", t.page.pdf())) == 1
    t.page.emulate_media(media="screen")

    assert t.context.storage_state(indexed_db=True) == stored
    t.page.reload()
    expect(t.page.locator("body")).to_have_attribute("data-phase", "paused")
    t.click("Textures confondues")
    t.says("Rien n’a encore été compté", "confusions-report")
    expect(t.page.locator("#confusions-print")).to_be_disabled()
