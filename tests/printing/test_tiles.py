"""Cut the tiles out of the rendered pages, and lay them on a table."""

import math
import random
import re
from functools import cache
from io import BytesIO

import pytest
from fpdf import FPDF
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps, ImageStat

from printing.rendered import PIXELS_PER_MM, dark, page_titled, picture, pixels, render, texts
from tatons.rules import FACE_A, FACE_B, TERRAINS
from tatons_host import art
from tatons_host.printing import PAPERS, tiles

TABLE = 480  # mm, shown at one pixel for each.


def page_of(number, face):
    first = number - (number - 1) % 2
    return page_titled(f"Tiles {first} and {first + 1}, face {face}")


@cache
def cut_out(number, face, paper="a4"):
    """The page, and a mask of what is inside the tile's printed outline."""
    page = picture(page_of(number, face), paper)
    x, y = tiles.ring_centre(PAPERS[paper], (number - 1) % 2)
    around = pixels(x - 95, y + 124, x + 95, y + 239)
    outside = (
        dark(page.crop(around)).resize(pixels(95, 57.5), Image.Resampling.BOX).point(lambda v: 255 * (v > 0))
    )
    ImageDraw.floodfill(outside, (0, 0), 128)
    mask = Image.new("L", page.size)
    mask.paste(outside.point(lambda level: 255 * (level != 128)).resize(pixels(190, 115)), around[:2])
    return page, mask


def lay(order):
    """The table, and how many tiles cover each mm² of it."""
    table, layers = Image.new("RGB", (TABLE, TABLE), "white"), Image.new("L", (TABLE, TABLE))
    for position, (number, face) in enumerate(order):
        x, y = tiles.ring_centre(PAPERS["a4"], (number - 1) % 2)
        left, top = pixels(x - TABLE / 2, y - TABLE / 2)
        square = (left, top, left + TABLE * PIXELS_PER_MM, top + TABLE * PIXELS_PER_MM)
        tile, mask = (
            image.crop(square).reduce(PIXELS_PER_MM).rotate(-45 * position, Image.Resampling.BILINEAR)
            for image in cut_out(number, face)
        )
        table.paste(tile, mask=mask)
        layers = ImageChops.add(layers, mask.point(lambda level: level > 64))
    return table, layers


def on_table(radius, degrees):
    angle = math.radians(degrees)
    return TABLE / 2 - radius * math.sin(angle), TABLE / 2 + radius * math.cos(angle)


@cache
def grey_art(terrain):
    page = FPDF(format=(tiles.PICTURE_DIAMETER,) * 2)
    page.add_page()
    page.image(BytesIO(art.svg(terrain)), 0, 0, page.w, page.h)
    return render(bytes(page.output())).reduce(PIXELS_PER_MM).convert("L").crop((5, 5, 26, 26))


@pytest.mark.parametrize("seed", range(3))
def test_the_tiles_close_into_a_loop_in_any_order_and_on_either_face(seed):
    shuffler = random.Random(seed)
    _, layers = lay([(number, shuffler.choice("AB")) for number in shuffler.sample(range(1, 9), 8)])
    for radius in (143, 190, 232):
        cover = [layers.getpixel(on_table(radius, tenth / 10)) for tenth in range(3600)]
        assert min(cover) == 1, "a gap"
        overlap_mm = cover.count(2) / 3600 * math.tau * radius
        assert overlap_mm < 8 * 2  # The outline's own width, at this coarse scale.
    assert layers.getbbox() == pytest.approx((5, 5, 475, 475), abs=1)


@pytest.mark.parametrize(("face", "circuit"), [("A", FACE_A), ("B", FACE_B)])
def test_in_number_order_and_in_grey_the_places_read_clockwise_as_the_bag_knows_them(face, circuit):
    table, _ = lay([(number, face) for number in range(1, 9)])
    seen = []
    for index in range(len(circuit)):
        upright = table.convert("L").rotate(-22.5 + (index + 0.5) * 360 / len(circuit))
        x, y = on_table(tiles.PICTURE_RADIUS, 0)
        place = upright.crop((x - 10, y - 10, x + 11, y + 11))
        seen.append(
            min(TERRAINS, key=lambda t: ImageStat.Stat(ImageChops.difference(place, grey_art(t))).rms)
        )
    assert seen == circuit


@pytest.mark.parametrize("face", "AB")
def test_only_the_first_tile_has_a_chequered_edge(face):
    def dark_squares(number):
        page, _ = cut_out(number, face)
        x, y = tiles.ring_centre(PAPERS["a4"], (number - 1) % 2)
        upright = page.rotate(-22.5, center=pixels(x, y))
        left, top, bottom = pixels(x - 2.7, y + 140, y + 235)
        return len(re.findall(rb"\xff{7,}", dark(upright.crop((left, top, left + 1, bottom)), 90).tobytes()))

    chequered = [number for number in range(1, 9) if dark_squares(number) > 20]
    assert chequered == [1]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("number", [1, 8])
def test_face_b_lies_behind_face_a(number, paper):
    assert page_of(number, "A") % 2 == 1
    assert page_of(number, "B") == page_of(number, "A") + 1
    front, back = cut_out(number, "A", paper)[1], ImageOps.mirror(cut_out(number, "B", paper)[1])
    assert front.getbbox()
    assert ImageChops.difference(front, back).filter(ImageFilter.MinFilter(5)).getbbox() is None


def test_the_pictures_at_the_tiles_ends_match_only_in_number_order():
    def end(number, side):
        page, _ = cut_out(number, "A")
        x, y = tiles.ring_centre(PAPERS["a4"], (number - 1) % 2)
        upright = page.rotate(side * 19.2, Image.Resampling.BILINEAR, center=pixels(x, y))
        return upright.crop(pixels(x - 4, y + 140.5, x + 4, y + 148.5)).reduce(4).convert("L")

    starts = {number: end(number, -1) for number in range(1, 9)}
    for number in starts:
        last = end(number, 1)
        alike = min(starts, key=lambda other: ImageStat.Stat(ImageChops.difference(last, starts[other])).rms)
        assert alike == number % 8 + 1


@pytest.mark.parametrize(("face", "circuit"), [("A", FACE_A), ("B", FACE_B)])
def test_each_gap_is_numbered_as_the_setting_line_counts_it(face, circuit):
    read = " ".join(texts("en")[page_of(number, face) - 1] for number in range(1, 9, 2))
    assert re.findall(rf"(\d+) ({'|'.join(TERRAINS)})", read) == [(str(i), t) for i, t in enumerate(circuit)]


@pytest.mark.parametrize("face", "AB")
@pytest.mark.parametrize("number", range(1, 9))
def test_a_tile_has_its_number_in_dots_big_enough_to_count_with_a_finger(number, face):
    x, y = tiles.ring_centre(PAPERS["a4"], (number - 1) % 2)
    patch = dark(picture(page_of(number, face)).crop(pixels(x, y + 140.4, x + 18.5, y + 149)), below=90)
    areas = []
    while (at := patch.tobytes().find(255)) >= 0:
        before = patch.histogram()[255]
        ImageDraw.floodfill(patch, (at % patch.width, at // patch.width), 0)
        areas.append((before - patch.histogram()[255]) / PIXELS_PER_MM**2)
    assert sum(area > 6 for area in areas) == number
