"""Draws the deck of picture cards. A card's back has its number and the place for its NFC tag."""

from tatons.state.cards import DECK
from tatons_host.printing.sheet import GREY, INK, Box, Sheet
from tatons_host.printing.tokens import draw_tag_outline

_COLUMNS, _ROWS = 4, 4
_WIDTH, _HEIGHT = 46.5, 56


def draw(sheet: Sheet) -> None:
    sheet.end_two_sided_sheet()
    for first in range(0, len(DECK), _COLUMNS * _ROWS):
        _draw_both_sides(sheet, DECK[first : first + _COLUMNS * _ROWS], first + 1)


def _draw_both_sides(sheet: Sheet, names: tuple[str, ...], first_number: int) -> None:
    words = sheet.words["cards"]
    space = sheet.page(words["fronts"], words["fronts_note"].format(**sheet.words["terms"]), ruler=True)
    area = Box(space.x, space.bottom - _ROWS * _HEIGHT, _COLUMNS * _WIDTH, _ROWS * _HEIGHT)
    cells = area.grid(_COLUMNS, _ROWS)
    for name, cell in zip(names, cells):
        sheet.rectangle(cell.inset(0.8), line=INK, corner=5)
        sheet.picture(f"card_{name}", (cell.centre[0], cell.y + 23.5), 39)
        sheet.text(
            cell.inset(2).below(cell.y + 44),
            f"**{sheet.names['cards'][name]}**",
            11.5,
            align="C",
            middle=True,
        )

    sheet.page(words["backs"], words["backs_note"], ruler=True)
    for number, (name, front) in enumerate(zip(names, cells), first_number):
        # The backs are mirrored from left to right, so that each lies behind its front.
        cell = front._replace(x=sheet.pdf.w - front.right)
        sheet.rectangle(cell.inset(0.8), line=GREY, corner=5)
        inside = cell.inset(3)
        sheet.text(inside, f"**{number}**", 18)
        sheet.picture(f"card_{name}", (inside.right - 4, inside.y + 4), 8)
        draw_tag_outline(sheet, (cell.centre[0], cell.centre[1] - 4))
        sheet.text(inside.below(inside.bottom - 15), words["does"][name], 8.5, align="C", middle=True)
