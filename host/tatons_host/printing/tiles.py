"""Draws the tiles of the circuit, which are equal sectors of one ring.

They are laid in number order, so that the bag knows the sequence of terrains. A tile is drawn as the sector
at the bottom of the ring, with the ring's centre above it, so clockwise runs from right to left. It is
symmetrical about the middle of the page, which puts face B behind face A when the sheet is turned over.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from tatons.rules import TILES_A, TILES_B
from tatons_host import art
from tatons_host.printing.sheet import INK, WHITE, Box, Point, Sheet

INNER_RADIUS = 140
OUTER_RADIUS = 235
PICTURE_RADIUS = 212
PICTURE_DIAMETER = 31
TILE_DEGREES = 360 / len(TILES_A)
TILES_PER_PAGE = 2

_LABEL_RADIUS = 144.5  # The tile's number and the arrows stand in the sky, at this radius.
_HORIZON_RADIUS = 165
_BORDER_WIDTH = 0.8
_SKIES = {"A": "#e2f4fd", "B": "#ffe6d6"}  # It is day on face A, and evening on face B.
# A terrain's landscape, land_TERRAIN.svg, is drawn in mm as a place of face A. Its middle is at this radius.
_LAND_RADIUS = 187.5
_LAND_HEIGHT = 100
# Both ends of a joint carry the same picture, so that a child can match them like dominoes.
_JOINT_PICTURES = ("line", "elf1", "die", "elf2", "cloth_bag", "elf3", "sandglass", "ogre")
_BLEED = 2.5  # Colour runs this far past the cut, since no printer lines up the two sides exactly.


def draw(sheet: Sheet) -> None:
    words = sheet.words["tiles"]
    faces = {"A": TILES_A, "B": TILES_B} if sheet.has_stickers else {"A": TILES_A}
    sheet.end_two_sided_sheet()
    for first in range(0, len(TILES_A), TILES_PER_PAGE):
        for face, tiles in faces.items():
            title = words["title"].format(first=first + 1, last=first + TILES_PER_PAGE, face=face)
            sheet.page(title, words[face], ruler=True)
            for slot in range(TILES_PER_PAGE):
                centre = ring_centre((sheet.pdf.w, sheet.pdf.h), slot)
                _draw_tile(sheet, centre, tiles, first + slot + 1, face)


def ring_centre(page_size: Point, slot: int) -> Point:
    """Return where the ring's centre would be, for the page's upper tile (slot 0) or its lower one (1)."""
    return page_size[0] / 2, page_size[1] / 2 + 1.5 + 114 * slot - OUTER_RADIUS


def tint(terrain: str) -> str:
    """Return a pale version of a terrain's background colour, which is the first fill in its picture."""
    background = re.findall(r'fill="#(\w{6})"', art.svg(terrain).decode())[0]
    return "#" + bytes(255 - (255 - level) * 2 // 5 for level in bytes.fromhex(background)).hex()


def _draw_tile(sheet: Sheet, centre: Point, tiles: Sequence[Sequence[str]], number: int, face: str) -> None:
    places = tiles[number - 1]
    start, step = -TILE_DEGREES / 2, TILE_DEGREES / len(places)
    edges = [start + index * step for index in range(len(places) + 1)]
    bleed = math.degrees(_BLEED / OUTER_RADIUS)
    bleed_edges = [start - bleed, *edges[1:-1], -start + bleed]
    sky = _sector(centre, INNER_RADIUS - _BLEED, OUTER_RADIUS, bleed_edges[0], bleed_edges[-1])
    sheet.polygon(sky, _SKIES[face])
    for terrain, (first, last) in zip(places, pairwise(bleed_edges)):
        sheet.polygon(_sector(centre, _HORIZON_RADIUS + 3, OUTER_RADIUS + _BLEED, first, last), tint(terrain))
    for edge, terrain in zip(edges, places):
        _draw_landscape(sheet, centre, terrain, edge, step)
    for edge in edges[:-1]:
        _draw_border(sheet, centre, edge, -_BORDER_WIDTH)
    for edge in edges[1:]:
        _draw_border(sheet, centre, edge, 0)
    first_place = sum(map(len, tiles[: number - 1]))
    for place, (edge, terrain) in enumerate(zip(edges, places), first_place):
        with sheet.rotated(edge, centre):
            _draw_gap_number(sheet, _polar(centre, OUTER_RADIUS), place)
        with sheet.rotated(edge + step / 2, centre):
            _draw_token_picture(sheet, _polar(centre, PICTURE_RADIUS), terrain)

    _draw_labels(sheet, centre, number, face)
    if number == 1:
        with sheet.rotated(start, centre):
            x, y = _polar(centre, INNER_RADIUS)
            sheet.chequers(Box(x - 3.6, y, 3.6, OUTER_RADIUS - INNER_RADIUS), 2, 50)
    sheet.polygon(_sector(centre, INNER_RADIUS, OUTER_RADIUS, start, -start), line=INK)


def _draw_landscape(sheet: Sheet, centre: Point, terrain: str, edge: float, degrees: float) -> None:
    """Draw a terrain's landscape, cut to a place that starts at the angle `edge` and is `degrees` wide.

    Face B's narrower places show only the middle of the picture, so nothing in it stands across their edges.
    """
    x, y = centre
    reach = OUTER_RADIUS + _BLEED
    with (
        sheet.rotated(edge, centre),
        sheet.pdf.rect_clip(x - reach, y, reach, reach),
        sheet.rotated(degrees, centre),
        sheet.pdf.rect_clip(x, y, reach, reach),
        sheet.rotated(-degrees / 2, centre),
    ):
        sheet.picture(f"land_{terrain}", _polar(centre, _LAND_RADIUS), _LAND_HEIGHT)


def _draw_border(sheet: Sheet, centre: Point, edge: float, left: float) -> None:
    """Draw a place's half of the dark line that parts it from its neighbour, who may be on another tile."""
    x, y = _polar(centre, _HORIZON_RADIUS)
    with sheet.rotated(edge, centre):
        sheet.rectangle(Box(x + left, y, _BORDER_WIDTH, OUTER_RADIUS - _HORIZON_RADIUS), INK)


def _draw_token_picture(sheet: Sheet, centre: Point, terrain: str) -> None:
    """Draw the picture of the token that a place asks for, and its name."""
    sheet.disc(centre, PICTURE_DIAMETER + 2.4, WHITE, INK)
    sheet.picture(terrain, centre, PICTURE_DIAMETER)
    name = Box.around((centre[0], centre[1] + PICTURE_DIAMETER / 2 + 2.4), 19, 5.4)
    sheet.rectangle(name, WHITE, INK, corner=2.5)
    sheet.text(name, f"**{sheet.names['terrains'][terrain]}**", 10, align="C", middle=True)


def _draw_gap_number(sheet: Sheet, corner: Point, place: int) -> None:
    """Label the gap before a place with the value of the setting `line` that puts the start line there."""
    x, y = corner
    label = Box(x - 12, y - 5, 7.6, 3.8)
    sheet.rectangle(label, WHITE, corner=1.5)
    sheet.picture("line", (label.right - 1.9, label.centre[1]), 3.2)
    sheet.text(label.indent(0.3, 3.3), str(place), 7, align="C", middle=True)


def _draw_labels(sheet: Sheet, centre: Point, number: int, face: str) -> None:
    """Draw the tile's number, in figures and in dots as the bag counts it, the arrows and the joints."""
    x, y = _polar(centre, _LABEL_RADIUS)
    sheet.text(Box(x - 13, y - 4, 12, 8), f"**{face} {number}**", 16, align="R", middle=True)
    sheet.dots((x + 9.5, y), number, 3.1)
    for degrees in (-13, -9, 9, 13):
        with sheet.rotated(degrees, centre):
            sheet.polygon([(x - 3, y), (x + 3, y - 2.4), (x + 1.5, y), (x + 3, y + 2.4)], INK)
    for side, joint in ((-1, number - 1), (1, number % len(TILES_A))):
        with sheet.rotated(side * (TILE_DEGREES / 2 - 3.3), centre):
            sheet.picture(_JOINT_PICTURES[joint], (x, y), 7.6)


def _polar(centre: Point, radius: float, degrees: float = 0) -> Point:
    """Return the point at `radius` from the centre, `degrees` clockwise from the bottom of the ring."""
    angle = math.radians(degrees)
    return centre[0] - radius * math.sin(angle), centre[1] + radius * math.cos(angle)


def _sector(centre: Point, inner: float, outer: float, start: float, end: float) -> list[Point]:
    """Return the outline of the sector between two radii and two angles, as a polygon."""
    angles = [start + (end - start) * step / 45 for step in range(46)]
    return [_polar(centre, outer, a) for a in angles] + [_polar(centre, inner, a) for a in reversed(angles)]
