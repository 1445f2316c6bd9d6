"""Draws the reference page of the gestures that no game needs, such as starting again with no card."""

from tatons.game.die import Die
from tatons.game.start_line import StartLine
from tatons.rules import FACE_A, TILES_A
from tatons_host.printing import quoted
from tatons_host.printing.sheet import CREAM, GREY, INK, Box, Sheet
from tatons_host.printing.tiles import tint

_EXAMPLE_GAP = 5
_EXAMPLE_HEIGHT = 36
_PLACE_WIDTH = 17


def draw(sheet: Sheet) -> None:
    words = sheet.words["codes"]
    space = sheet.page(words["title"], words["note"])
    space = sheet.illustrated_sections(space, words["title"], words["sections"], quoted.placeholders(sheet))
    space = sheet.ensure_space(_EXAMPLE_HEIGHT, space, words["title"])
    _draw_line_example(sheet, space.indent(22).top(_EXAMPLE_HEIGHT))


def _draw_line_example(sheet: Sheet, box: Box) -> None:
    """Draw what the bag announces for one position of the start line, and where the line then goes."""
    ((_, announcement),) = StartLine(FACE_A, {"circuit": "a", "line": _EXAMPLE_GAP}, Die(0)).recap()
    sheet.rectangle(box, CREAM, corner=3)
    y = box.y + 21.5
    sheet.picture("pod", (box.x + 12, y - 4), 22)
    sheet.dots((box.x + 29, y), announcement["tile"], 2.6)
    for index, terrain in enumerate(announcement["after"]):
        sheet.picture(terrain, (box.x + 43 + 13 * index, y), 12)
    sheet.picture("arrow", (box.x + 74, y), 10)

    x, per_tile = box.x + 85, len(TILES_A[0])
    for number in (announcement["tile"], announcement["tile"] + 1):
        tile = Box(x, y - 9, per_tile * _PLACE_WIDTH, 18)
        for place, cell in enumerate(tile.grid(per_tile, 1), per_tile * (number - 1)):
            sheet.rectangle(cell, tint(FACE_A[place]), GREY)
            sheet.picture(FACE_A[place], cell.centre, 12)
            if place == announcement["place"]:
                sheet.chequers(Box(cell.x - 1.5, cell.y, 3, cell.height), 2, 12)
                sheet.picture("line", (cell.x + 3.2, cell.y - 6), 12)
        sheet.rectangle(tile, line=INK)
        sheet.dots((tile.centre[0], tile.bottom + 2.1), number, 1.8)
        x = tile.right
