"""Draws the instructions for making the pieces, and the shopping list for the kit's way of playing."""

from tatons.rules import TERRAINS
from tatons_host.printing import effort, quoted
from tatons_host.printing.build.guide import Block, Guide
from tatons_host.printing.build.layout import Layout
from tatons_host.printing.sheet import Box, Sheet

_TEXTURES_HEIGHT = 27


def draw(sheet: Sheet) -> None:
    words, work = sheet.words["making"], effort.of(sheet.way)
    time = words["time"].format(duration=work.duration(sheet.words), cuts=work.cuts, glued=work.glued)
    space = sheet.page(words["title"], time)
    if sheet.has_stickers:
        sides = space.top(10)
        sheet.defer(lambda: sheet.text(sides, words["sides"].format(last=sheet.two_sided_pages), 11))
        _draw_steps(sheet, space.below(sides.bottom + 2), 10.5)
        _draw_shopping(sheet, sheet.page(words["shopping"], words["shopping_note"]))
    else:
        space = space.below(sheet.section(space, words["shopping"], [words["shopping_note"]], 9.5) + 1)
        space = _draw_steps(sheet, _draw_shopping(sheet, space), 10)
        sheet.text(space, sheet.words["credit"], 8)


def _draw_steps(sheet: Sheet, space: Box, size: float) -> Box:
    words = sheet.words["making"]
    return sheet.illustrated_sections(
        space, words["title"], words["sections"], quoted.placeholders(sheet), size
    )


def _draw_shopping(sheet: Sheet, space: Box) -> Box:
    """Draw the shopping list and a material for each terrain, and return the space that is left."""
    guide, title = Guide(sheet.language), sheet.words["making"]["shopping"]
    rows = [
        [amount.replace(" ", "\N{NO-BREAK SPACE}"), *rest] for amount, *rest in guide.shopping_list(sheet.way)
    ]
    for strip in Layout(sheet, guide).strips_for(Block(table=rows)):
        space = sheet.ensure_space(strip.height, space, title)
        strip.draw(space)
        space = space.below(space.y + strip.height)
    space = sheet.ensure_space(_TEXTURES_HEIGHT, space, title)
    for terrain, cell in zip(TERRAINS, space.top(_TEXTURES_HEIGHT).grid(3, 2, 1), strict=True):
        sheet.picture(terrain, (cell.x + 6, cell.centre[1]), 12)
        sheet.text(cell.indent(13.5), sheet.words["making"]["textures"][terrain], 8.5, middle=True)
    return space.below(space.y + _TEXTURES_HEIGHT + 3)
