"""Draws the kit's first sheet: a first game in pictures, and on the back how to make the pieces."""

import math

from tatons.rules import FACE_A, TERRAINS, TILES_A, TOKENS_PER_TERRAIN
from tatons_host import art
from tatons_host.printing import quoted
from tatons_host.printing.sheet import CREAM, RED, WHITE, Box, PlacedPicture, Sheet

_COLUMNS, _ROWS = 4, 3
_SCENE_HEIGHT = 35
# The scenes show the terrains on each side of the start line, as they are on face A.
_BEFORE_LAST, _LAST = FACE_A[-2:]
_FIRST, _SECOND = FACE_A[:2]

# These are the pictures of each step, placed in mm from the top left corner of its panel, which is 44 mm
# wide.
_STEPS: dict[str, list[PlacedPicture]] = {
    "switch_on": [("pod", 28, 20, 28, 0), ("hand", 15.5, 9, 15, 75)],
    "learn": [("pod", 21, 19, 29, 0), (TERRAINS[0], 25.2, 26, 10, 0), ("hand", 36, 26.5, 15, -70)],
    "fill": [
        ("bag", 29, 22, 25, 0),
        ("pebbles", 8, 27, 9, 0),
        ("ice", 9, 18, 9, 0),
        ("grass", 14.5, 10.5, 9, 0),
        ("arrow", 25, 6, 8, 30),
    ],
    "tiles": [("circuit", 24, 18.5, 32, 0)],
    "pawns": [
        (_BEFORE_LAST, 9, 28, 11, 0),
        (_LAST, 22, 28, 11, 0),
        (_FIRST, 37, 28, 11, 0),
        ("ogre", 9.5, 17.5, 16, 0),
        ("elf1", 22, 18, 15, 0),
        ("line", 34.5, 15, 17, 0),
    ],
    "press": [("pod", 31, 17, 28, 0), ("hand", 16.5, 28, 16, 90)],
    "feel": [
        ("elf1", 6.5, 26, 14, 0),
        (_FIRST, 17, 28, 11, 0),
        ("bag", 33, 23, 22, 0),
        ("hand", 32.5, 8, 13, 180),
    ],
    "tap": [("pod", 21, 19, 29, 0), (_FIRST, 25.2, 26, 10, 0), ("hand", 36, 26.5, 15, -70)],
    "right": [
        ("right", 36, 8, 10, 0),
        (_LAST, 9, 28, 11, 0),
        (_FIRST, 22, 28, 11, 0),
        (_SECOND, 35, 28, 11, 0),
        ("arrow", 11, 18, 9, 0),
        ("elf1", 22, 16.5, 17, 0),
    ],
    "wrong": [
        ("wrong", 36, 8, 10, 0),
        ("pebbles", 8, 20, 11, 0),
        ("arrow", 16, 10, 8, 10),
        ("bag", 26, 23, 22, 0),
    ],
    "roll": [
        ("sandglass", 7, 23, 16, 0),
        ("die", 18, 24, 10, -12),
        ("ogre", 33, 19, 20, 0),
        ("arrow", 33, 32, 7, 0),
    ],
    "win": [("line", 16, 21, 24, 0), ("elf1", 33, 18, 25, 12)],
}


def draw(sheet: Sheet) -> None:
    _draw_first_game(sheet)
    _draw_making_page(sheet)


def _draw_first_game(sheet: Sheet) -> None:
    words, placeholders = sheet.words["start"], quoted.placeholders(sheet)
    space = sheet.page(words["title"])
    cover = space.top(17)
    sheet.picture("finished", (cover.right - cover.height, cover.centre[1]), cover.height)
    sheet.text(cover.indent(0, 2 * cover.height + 3), words["note"], 10, middle=True)
    order = space.below(cover.bottom + 1).top(34)
    _draw_enrolment_order(sheet, order)
    steps = space.below(order.bottom + 2).top(158.5)
    for number, (panel, name) in enumerate(zip(steps.grid(_COLUMNS, _ROWS, 2), _STEPS, strict=True), 1):
        sheet.rectangle(panel, CREAM, corner=3)
        sheet.scene(panel, _STEPS[name])
        if name == "tiles":
            _draw_tile_numbers(sheet, panel)
        badge = (panel.x + 4.5, panel.y + 4.5)
        sheet.disc(badge, 6.5, RED)
        sheet.text(Box.around(badge, 6.5, 5), f"**{number}**", 10, WHITE, "C", middle=True)
        caption = panel.below(panel.y + _SCENE_HEIGHT + 0.5).indent(2, 1.5)
        sheet.text(caption, words["steps"][name].format(**placeholders), 9)
    sheet.text(space.below(steps.bottom + 1), words["again"].format(**placeholders), 9, middle=True)


def _draw_enrolment_order(sheet: Sheet, box: Box) -> None:
    """Show the order in which a new bag learns its tokens, in one row: two could be read two ways."""
    words = sheet.words["start"]
    sheet.rectangle(box, CREAM, corner=3)
    inside = box.indent(2, 2)
    sheet.text(inside.below(box.y + 1.2), words["order"], 10)
    row = inside.below(box.y + 6).top(inside.width / art.aspect("build_enrol"))
    sheet.picture("build_enrol", row.centre, row.height)
    for number, cell in enumerate(row.grid(len(TERRAINS) * TOKENS_PER_TERRAIN, 1), 1):
        sheet.text(cell.below(row.bottom - 1).top(5), f"**{number}**", 10, align="C")


def _draw_tile_numbers(sheet: Sheet, panel: Box) -> None:
    _, x, y, diameter, _ = _STEPS["tiles"][0]
    for index in range(len(TILES_A)):
        angle = math.tau * (index + 0.5) / len(TILES_A)
        at = panel.x + x + diameter * 0.22 * math.sin(angle), panel.y + y - diameter * 0.22 * math.cos(angle)
        sheet.text(Box.around(at, 3, 4), f"**{index + 1}**", 8, align="C", middle=True)


def _draw_making_page(sheet: Sheet) -> None:
    words = sheet.words["making"]
    space = sheet.page(words["title"])
    sides = space.top(12)
    sheet.defer(lambda: sheet.text(sides, words["sides"].format(last=sheet.two_sided_pages), 12))
    space = space.below(sides.bottom + 3)
    space = sheet.illustrated_sections(space, words["title"], words["sections"], quoted.placeholders(sheet))
    sheet.text(space, sheet.words["credit"], 9)
