"""Draws the ogre's die, as a net to cut out and fold into a cube."""

from itertools import pairwise

from tatons.game.die import FACES
from tatons_host.printing.sheet import CREAM, INK, Box, Point, Sheet

SIDE = 26
TAB = 7

# The net is a cross. These are its squares, as (column, row), with those that end up opposite in pairs.
OPPOSITE_SQUARES = (((0, 1), (2, 1)), ((1, 1), (3, 1)), ((2, 0), (2, 2)))
_SQUARES = {square for pair in OPPOSITE_SQUARES for square in pair}
# These are the angles, clockwise, that turn a square's top edge into the edge towards each neighbour.
_EDGES = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}
# Each of the cube's seven open edges has one tab, given as its square and the angle of its edge.
TABS = {((column, 1), degrees) for column in (0, 1, 3) for degrees in (0, 180)} | {((3, 1), 90)}
_PIP_DIAMETER, _PIP_STEP = 5.6, 6.6


def draw(sheet: Sheet, corner: Point) -> None:
    """Draw the net, which is four squares and a tab wide and three squares high, from its top left corner."""
    faces = {
        (column, row): (Box(corner[0] + column * SIDE, corner[1] + row * SIDE, SIDE, SIDE), pips)
        for pair, pips in zip(OPPOSITE_SQUARES, FACES, strict=True)
        for column, row in pair
    }
    for box, pips in faces.values():
        sheet.rectangle(box, CREAM)
        for pip in range(pips):
            shift = _PIP_STEP * (pip - (pips - 1) / 2)
            sheet.disc((box.centre[0] + shift, box.centre[1] + shift), _PIP_DIAMETER, INK)
    for (column, row), (box, _) in faces.items():
        for degrees, (across, down) in _EDGES.items():
            neighbour = column + across, row + down
            has_tab = ((column, row), degrees) in TABS
            if neighbour in _SQUARES and neighbour < (column, row):
                continue  # The neighbour draws the fold between them.
            with sheet.rotated(degrees, box.centre):
                if has_tab:
                    _draw_tab(sheet, box)
                sheet.line((box.x, box.y), (box.right, box.y), dashed=has_tab or neighbour in _SQUARES)


def _draw_tab(sheet: Sheet, square: Box) -> None:
    left, right, top = square.x, square.right, square.y
    outline = [(left, top), (left + TAB, top - TAB), (right - TAB, top - TAB), (right, top)]
    for start, end in pairwise(outline):
        sheet.line(start, end)
    sheet.text(Box(left, top - TAB, SIDE, TAB), sheet.words["pawns"]["glue"], 8, align="C", middle=True)
