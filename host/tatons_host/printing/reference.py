"""Draws the reference pages: the meaning of each light and tune, the set-up menu, and the codes."""

from tatons_host.printing import codes, cue_card, setup_card
from tatons_host.printing.sheet import Sheet


def draw(sheet: Sheet) -> None:
    cue_card.draw(sheet)
    setup_card.draw(sheet)
    codes.draw(sheet)
