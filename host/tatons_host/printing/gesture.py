"""Draws a strip that shows the button held while tokens are tapped, and says what that does."""

from collections.abc import Sequence

from tatons_host.printing.sheet import INK, Box, Sheet


def draw(sheet: Sheet, box: Box, text: str, terrains: Sequence[str]) -> None:
    """Draw the `terrains` to tap, in order."""
    sheet.rectangle(box, line=INK, corner=3)
    box = box.indent(3)
    y = box.centre[1]
    sheet.scene((box.x, y), [("pod", 12.5, 0, 13, 0), ("hand", 5, 4, 9, 85)])
    sheet.text(Box(box.x + 19, y - 4, 6, 8), "**+**", 16, middle=True)
    x = box.x + 30
    for index, terrain in enumerate(terrains):
        if index:
            sheet.picture("arrow", (x - 8.5, y), 5)
        sheet.picture(terrain, (x, y), 11)
        x += 17
    sheet.text(box.indent(x - box.x - 7, 2), text, middle=True)
