"""What is in sight on a phone, a tablet and a laptop."""

import pytest
from playwright.sync_api import expect

from simulator.tab import FOUR, LAP, PHONE
from tatons.rules import TERRAINS

pytestmark = pytest.mark.slow

# These are the two smallest screens, a phone, the squarest small screen and a tablet. Each has the least
# size of a board that must be copied to the table.
BOARDS = {(320, 460): 280, (568, 270): 250, (390, 720): 370, (570, 460): 280, (1024, 768): 700}
JOINING = "send join 4; send join 3; send join 2; send join 1"
# Each entry has the steps that lead on from the one before, and the phase that they reach.
SITUATIONS = [
    (
        f"{JOINING}; set circuit b; set fair_play off; set turn_seconds 10; dice 3 3 3",
        "ready",
    ),
    ("press; tap pebbles1; tap pebbles2", "search"),
    ("hold 1.2", "paused"),
    ("press; until time_up; wait 2", "roll"),
    ("press; wait 1", "over"),
    (f"set mode race; {FOUR}; set line tapped", "ready"),
    ("set line 0; press;" + ";".join(f"tap {tag}" for tag in LAP), "over"),
    ("set mode timer; wait 2; press; wait 11; press; wait 1", "ready"),
    ("set mode memory; press", "search"),
    ("set mode story", "ready"),
    ("press; wait 1; tap snow1", "search"),
    ("set mode practice; fault battery_low; wait 2; press; tap ice1", "search"),
    ("fault battery_ok; set mode relay; set lock on; hold 3; tap bridge1", "setup"),
    ("hold 3; set lock off; hold 3; tap bridge1; tap bridge2; press; tap ice1", "teach"),
    ("send enrol; tap grass1", "enrol"),
]
# This lists whatever scrolls, is cut off, is too small, or is covered so that a finger would miss it.
FLAWS = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const overflows = (one) =>
        one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
    const isOutOfReach = (one) => {
        const { left, top, right, bottom, width, height } = one.getBoundingClientRect();
        const isWhole = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const isHit = one.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        return !(isWhole && isHit && Math.min(width, height) >= 34);
    };
    return [
        ...all("html, #game, #guide, #scene-told, .token small").filter(overflows),
        ...all("#play button").filter(isOutOfReach),
        ...all("#next, .token small").filter((one) => parseFloat(getComputedStyle(one).fontSize) < 11),
    ].map((one) => one.id || one.ariaLabel || one.textContent);
}"""


def test_nothing_scrolls_and_all_is_within_reach_in_every_phase_on_any_screen(table):
    t = table(locale="fr", reduced_motion="reduce")  # French has the longer sentences.
    flaws = []
    for way in ("table", "screen"):
        t.served.call(lambda: t.served.engine.control({"restart": True}))
        t.choose_way(way)
        for steps, phase in SITUATIONS:
            t.do(steps)
            t.settle()  # Two situations in a row may have the same phase.
            expect(t.page.locator("body")).to_have_attribute("data-phase", phase)
            for size in list(BOARDS)[: None if way == "table" else 2]:
                t.resize(*size)
                found = t.page.evaluate(FLAWS)
                board = t.page.locator("#table").bounding_box()
                is_copied = way == "table" and t.page.locator("[data-stage=star] .laid").count()
                least = BOARDS[size] if is_copied else 110
                if min(board["width"], board["height"]) < least:
                    found.append(f"a board of {board['width']:.0f} x {board['height']:.0f}")
                flaws += [f"{way}, {size}, after {steps}: {found}"] if found else []
    assert not flaws, "\n".join(flaws)


def test_at_a_table_the_die_is_whole_and_pictures_say_what_to_move(table):
    t = table("set ogre_gap 3", viewport={"width": 320, "height": 460}, reduced_motion="reduce")
    t.choose_way("table")
    for face in (1, 2, 3):
        t.do(f"set turn_seconds 10; dice {face}; wait 2; press; tap grass1; until time_up; wait 2; press")
        expect(t.page.locator(".die circle")).to_have_count(face)
        assert t.page.locator(".die").bounding_box()["width"] >= 70
        expect(t.page.locator("#ring")).to_be_hidden()
    for steps, chore in [
        ("set circuit b; wait 2; press; wait 1; tap ice1", "miss"),
        ("tap grass1", "hit"),
        ("send take_back", "elf_back"),
        ("until time_up", "tokens_back"),
    ]:
        t.do(f"{steps}; wait 1")
        for size in [(568, 270), (320, 460)]:
            t.resize(*size)
            expect(t.page.locator(f"[data-chore={chore}]").first).to_be_in_viewport(ratio=1)


def test_any_circuit_fits_on_a_phone_with_no_picture_over_another(table):
    t = table(**PHONE)
    for places in (4, 13, 24, 64):
        t.do("set circuit " + " ".join(TERRAINS[index % 6] for index in range(places)))
        expect(t.page.locator(".place image")).to_have_count(places)
        expect(t.page.locator(".tile")).to_have_count(min(8, places))
        spots = t.page.locator(".place image").evaluate_all(
            "all => all.map(({ x, y, width }) => [x, y, width].map(length => length.baseVal.value))"
        )
        for index, (x, y, size) in enumerate(spots):
            assert abs(complex(x + size / 2, y + size / 2)) + size / 2 <= 500
            assert all(
                abs(complex(x - other_x, y - other_y)) >= size for other_x, other_y, _ in spots[:index]
            )


def test_pawns_hop_unless_motion_is_reduced(table):
    t = table("press")
    t.page.evaluate(
        """() => new MutationObserver(() => (window.hops ||= elf1.getAnimations().length))
            .observe(elf1, { attributes: true })"""
    )
    for position, (motion, tag, hops) in enumerate(
        [("reduce", "grass1", 0), ("no-preference", "sand1", 1)], 1
    ):
        t.page.emulate_media(reduced_motion=motion)
        t.token(tag)
        expect(t.page.locator("#elf1")).to_have_attribute("data-position", str(position))
        assert t.page.evaluate("hops") == hops


# With the open dialog scrolled to its end, this lists what is too wide, and what an answer hides.
DIALOG_FLAWS = """(dialog) => {
    dialog.scrollTop = dialog.scrollHeight;
    const all = (selector) => [...dialog.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const [answer] = all(".answer:not(:empty)");
    const top = answer?.getBoundingClientRect().top;
    const isHidden = (one) => !one.closest(".heading, #own-foot") && one.getBoundingClientRect().bottom > top;
    return [
        ...[dialog, ...all("button, p, h2, h3")].filter((one) => one.scrollWidth > one.clientWidth + 1),
        ...all("button, p").filter(isHidden),
    ].map((one) => one.id || one.textContent);
}"""


def test_on_a_small_phone_the_dialogs_fit_and_a_long_answer_hides_nothing(table):
    t = table(locale="fr", viewport={"width": 320, "height": 460}, script="delete Navigator.prototype.serial")

    def check():
        assert t.page.locator("dialog[open]").evaluate(DIALOG_FLAWS) == []

    t.click("Réglages")
    t.click("Sauvegarder")
    t.says("ceux de l’écran", "settings-answer")
    check()
    t.click("Terminé")

    t.click("Préparer mon boîtier")
    t.says("Changez de navigateur", "setup-title")
    check()
    t.page.keyboard.press("Escape")

    t.click("Enregistrer votre voix")
    for step in t.page.locator("#own-steps button").all():
        t.afresh(step).click()
        check()
    t.afresh(t.page.locator("#own-steps").get_by_role("button", name="Terrains")).click()
    t.page.fill("#own-name", "papier d'aluminium")
    t.afresh(t.page.locator("#own-steps").get_by_role("button", name="Voix")).click()
    memos = [{"name": f"Mémo vocal {number}.m4a", "mimeType": "", "buffer": b""} for number in range(4)]
    t.page.set_input_files("#own-sounds-input", memos)
    t.says("0 sur 4", "own-answer")
    check()
    t.click("Terminé")

    t.resize(820, 1180)
    t.says("aluminium", "open-bag")
    one, twin = (t.page.locator(f"[data-tag=grass{number}] small").bounding_box() for number in (1, 2))
    assert twin["x"] - one["x"] - one["width"] >= 4
