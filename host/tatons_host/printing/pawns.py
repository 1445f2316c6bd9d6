"""Draws the pawns and the line. Each pawn has its own outline and height, for fingers to tell it by.

A pawn is a strip that folds into a tent. Its two ends overlap underneath as a flat foot, and an elf's sticker
is glued between them.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from tatons_host.printing import die
from tatons_host.printing.sheet import CREAM, INK, Box, Point, Sheet
from tatons_host.printing.tiles import INNER_RADIUS, OUTER_RADIUS
from tatons_host.printing.tokens import draw_tag_outline

# A foot with a sticker leaves 4 mm of glue all round it, and still lies flat within the reader's rim.
STICKER_FOOT_LENGTH = 33
PLAIN_FOOT_LENGTH = 20
_NAME_HEIGHT = 4.6
_OUTLINE_STEPS = 120


class Pawn(NamedTuple):
    picture: str
    width: float
    height: float
    picture_height: float
    # Given a level from 0 at the foot to 1 at the ridge, this returns the mm to cut from each side.
    narrowing: Callable[[float], float]


def _flower_narrowing(level: float) -> float:
    """Shape the outline as two petals on each side, above a deep notch."""
    if level < 0.7:
        return 8.5 * max(0, 1 - (0.7 - level) / 0.08)
    # Each petal has its level, half its height, and its reach in mm.
    petals = ((0.79, 0.09, 8.5), (0.92, 0.085, 5))
    return 8.5 - max(reach * math.sqrt(max(0, 1 - ((level - at) / half) ** 2)) for at, half, reach in petals)


# The elves' outlines are, in order, pointed, round, toothed and like a flower. The ogre's is a rectangle.
ELVES = (
    Pawn("elf1", 34, 62, 40, lambda level: 26 * max(0, level - 0.5)),
    Pawn("elf2", 34, 44, 37, lambda level: 12 - 12 * math.sqrt(1 - max(0, 4 * level - 3) ** 2)),
    Pawn("elf3", 34, 56, 38, lambda level: 4 - 8 * abs(level * 6 % 1 - 0.5)),
    Pawn("elf4", 34, 50, 42, _flower_narrowing),
)
_OGRE = Pawn("ogre", 46, 68, 45, lambda level: 0)
_FLAG = Pawn("line", 26, 29, 24, lambda level: 0)
# From left to right the strips get shorter, which leaves room under them for the die or the flag.
PAWNS = (_OGRE, *sorted(ELVES, key=lambda elf: -elf.height))


def draw(sheet: Sheet) -> None:
    words = sheet.words["pawns"]
    space = sheet.page(words["title"], words["note"], ruler=True)
    x = space.x
    for pawn in PAWNS:
        _draw_strip(sheet, (x + pawn.width / 2, space.y + foot_length(sheet, pawn) + pawn.height), pawn)
        x += pawn.width + 1

    if sheet.has_stickers:
        _draw_line(sheet, space)
    else:  # The shortest kit makes do with the chequered edge of the first tile.
        die.draw(sheet, (space.right - 4 * die.SIDE - die.TAB, space.bottom - 3 * die.SIDE))


def _draw_line(sheet: Sheet, space: Box) -> None:
    """Draw the line and its flag, at the bottom of `space`."""
    line = Box(space.x, space.bottom - 10, OUTER_RADIUS - INNER_RADIUS, 10)
    sheet.chequers(line, 19, 2)
    sheet.rectangle(line, line=INK)
    sheet.text(Box(line.x, line.y - 10, 78, 9), sheet.words["pawns"]["line"], 9, middle=True)
    flag = (space.right - PLAIN_FOOT_LENGTH - _FLAG.height, line.y - 2 - _FLAG.width / 2)
    with sheet.rotated(90, flag):
        _draw_strip(sheet, flag, _FLAG)


def foot_length(sheet: Sheet, pawn: Pawn) -> float:
    return STICKER_FOOT_LENGTH if sheet.has_stickers and pawn in ELVES else PLAIN_FOOT_LENGTH


def _draw_strip(sheet: Sheet, ridge: Point, pawn: Pawn) -> None:
    """Draw a strip that folds at `ridge` into a tent. Its four panels are a foot, two figures and a foot."""
    x, y = ridge
    half_width, fold_y = pawn.width / 2, y + pawn.height
    foot = Box(x - half_width, fold_y, pawn.width, foot_length(sheet, pawn))
    levels = [step / _OUTLINE_STEPS for step in range(_OUTLINE_STEPS + 1)]
    # The outline is symmetrical both ways, so one quarter of it is computed and then mirrored twice.
    quarter = [(half_width, pawn.height + foot.height)] + [
        (half_width - pawn.narrowing(level), pawn.height * (1 - level)) for level in levels
    ]
    side = quarter + [(dx, -dy) for dx, dy in reversed(quarter)]
    outline = side + [(-dx, dy) for dx, dy in reversed(side)]
    sheet.polygon([(x + dx, y + dy) for dx, dy in outline], CREAM, INK)
    is_elf = pawn in ELVES
    ground = fold_y - (_NAME_HEIGHT + 0.4 if is_elf else 1.5)
    for degrees in (0, 180):
        with sheet.rotated(degrees, ridge):
            sheet.picture(pawn.picture, (x, ground - pawn.picture_height / 2), pawn.picture_height)
            sheet.line((x - half_width, fold_y), (x + half_width, fold_y), dashed=True)
            if is_elf:
                name = sheet.names["elves"][str(ELVES.index(pawn) + 1)].capitalize()
                sheet.text(foot._replace(y=fold_y - _NAME_HEIGHT), f"**{name}**", 10, align="C")
    ridge_half_width = half_width - pawn.narrowing(1)
    sheet.line((x - ridge_half_width, y), (x + ridge_half_width, y), dashed=True)
    if is_elf and sheet.has_stickers:
        draw_tag_outline(sheet, foot.centre)
    else:
        sheet.text(foot, sheet.words["pawns"]["glue"], 9, align="C", middle=True)
