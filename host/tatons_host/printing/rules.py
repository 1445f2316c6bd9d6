"""Draws the rules of each game."""

from tatons_host.printing import quoted
from tatons_host.printing.sheet import Sheet

_CREDIT_HEIGHT = 8


def draw(sheet: Sheet) -> None:
    words = sheet.words["rules"]
    space = sheet.page(words["title"], words["note"])
    space = sheet.illustrated_sections(space, words["title"], words["sections"], quoted.placeholders(sheet))
    sheet.text(sheet.ensure_space(_CREDIT_HEIGHT, space, words["title"]), sheet.words["credit"], 8)
