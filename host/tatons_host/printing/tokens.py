"""Draws the tokens that are made of card."""

from tatons.rules import TERRAINS, TOKENS_PER_TERRAIN
from tatons_host.art import TOKEN_DIAMETER as TOKEN_DIAMETER
from tatons_host.printing.sheet import GREY, INK, Box, Point, Sheet

TAG_DIAMETER = 25
# This has each token's terrain, in the order in which the bag learns them.
TOKENS = tuple(terrain for terrain in TERRAINS for _ in range(TOKENS_PER_TERRAIN))


def draw(sheet: Sheet) -> None:
    """Draw a page of faces and a page of backs. A token is one of each, with its sticker between them.

    A token with no sticker needs no back.
    """
    words = sheet.words["tokens"]
    sizes = {"token": TOKEN_DIAMETER, "tag": TAG_DIAMETER}

    space = sheet.page(words["faces"], words["faces_note"].format(**sizes), ruler=True)
    for terrain, cell in zip(TOKENS, space.grid(3, 4), strict=True):
        sheet.picture(terrain, cell.centre, TOKEN_DIAMETER)
        sheet.disc(cell.centre, TOKEN_DIAMETER, line=INK)
    if not sheet.has_stickers:
        return

    space = sheet.page(words["backs"], words["backs_note"].format(**sizes), ruler=True)
    for cell in space.grid(3, 4):
        sheet.disc(cell.centre, TOKEN_DIAMETER, line=INK)
        draw_tag_outline(sheet, cell.centre)


def draw_tag_outline(sheet: Sheet, centre: Point) -> None:
    sheet.disc(centre, TAG_DIAMETER, line=GREY, dashed=True)
    sheet.text(Box.around(centre, 21, 15), sheet.words["tokens"]["tag"], 9, align="C", middle=True)
