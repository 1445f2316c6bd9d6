"""The pawns and the die, as they are cut from the page and folded."""

import itertools
import math
from collections import Counter

from PIL import Image, ImageChops, ImageDraw

from printing.rendered import PIXELS_PER_MM, dark, page_titled, picture, pixels, render, texts, word_boxes
from tatons.game.die import FACES
from tatons_host.printing import die, pawns
from tatons_host.printing.build import model
from tatons_host.printing.sheet import Sheet
from tatons_host.printing.tokens import TAG_DIAMETER
from tatons_host.words import load


def shapes(mask):
    """Yield each patch of a mask as a mask of its own."""
    while (at := mask.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(mask, (at % mask.width, at // mask.width), 128)
        yield mask.point(lambda level: 255 * (level == 128))
        mask = mask.point(lambda level: 255 * (level == 255))


def test_any_two_pawns_differ_in_height_and_in_outline():
    page = picture(page_titled("Pawns and line"))
    paper = ImageChops.difference(page, Image.new("RGB", page.size, "white")).convert("L")
    top, x, outlines = dark(page.crop(pixels(12, 42, 198, 100))).getbbox()[1] + pixels(42)[0], 12, []
    for pawn in pawns.PAWNS:
        foot = pawns.STICKER_FOOT_LENGTH if pawn in pawns.ELVES else pawns.PLAIN_FOOT_LENGTH
        strip = paper.crop((*pixels(x), top, *pixels(x + pawn.width), top + pixels(pawn.height + foot)[0]))
        rows = [strip.crop((0, y, strip.width, y + 1)).getbbox() for y in range(*pixels(foot), strip.height)]
        outlines.append([left / PIXELS_PER_MM for left, *_ in rows])
        x += pawn.width + 1
    for a, b in itertools.combinations(outlines, 2):
        assert abs(len(a) - len(b)) >= pixels(5)[0]
        assert max(abs(a[len(a) * at // 100] - b[len(b) * at // 100]) for at in range(100)) > 3.5


def test_each_elf_has_its_name_and_a_foot_that_seals_a_sticker_and_lies_within_the_reader_s_rim():
    page = page_titled("Pawns and line")
    assert [word for *_, word in word_boxes("en", "a4")[page - 1]].count("here") == len(pawns.ELVES)
    for name in load("en")["common"]["elves"].values():
        assert name.capitalize() in texts("en")[page - 1]
    for elf in pawns.ELVES:
        assert min(elf.width, pawns.STICKER_FOOT_LENGTH) >= TAG_DIAMETER + 2 * 4
        assert math.hypot(elf.width, pawns.STICKER_FOOT_LENGTH) < model.pod()["discs"]["reader"][2] - 10


def test_the_printed_die_has_each_of_the_ogre_s_faces_twice_and_covers_no_pawn(monkeypatch):
    corners = []
    monkeypatch.setattr(die, "draw", lambda sheet, corner: corners.append(corner))
    sheet = Sheet("a4", "en", "screen")
    pawns.draw(sheet)
    monkeypatch.undo()
    ((left, top),) = corners
    page = picture(page_titled("Pawns and die", "screen"), kit="screen")
    without_die = render(sheet.finish())
    counts = []
    for column, row in itertools.chain(*die.OPPOSITE_SQUARES):
        x, y = left + column * die.SIDE, top + row * die.SIDE
        face = page.crop(pixels(x + 1, y + 1, x + die.SIDE - 1, y + die.SIDE - 1))
        counts.append(len(list(shapes(dark(face)))))
        tab = die.TAB if row == 1 else 0
        assert not dark(without_die.crop(pixels(x, y - tab, x + die.SIDE, y + die.SIDE)), 250).getbbox()
    assert sorted(counts) == sorted(2 * FACES)


def test_the_die_folds_into_a_cube_with_one_tab_on_each_open_edge():
    squares = set(itertools.chain(*die.OPPOSITE_SQUARES))
    steps = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}
    # Each square is folded to the cube's face that looks along one axis, with its own right and down.
    folded, waiting, edges = {}, [((0, 1), 3, 1, 2)], Counter()
    while waiting:
        (column, row), face, right, down = waiting.pop()
        folded[column, row] = face
        for degrees, (across, along) in steps.items():
            beyond, neighbour = across * right + along * down, (column + across, row + along)
            if neighbour not in squares:
                edges[frozenset((face, beyond))] += ((column, row), degrees) in die.TABS
            elif neighbour not in folded:
                waiting.append((neighbour, beyond, -across * face or right, -along * face or down))
    assert sorted(folded.values()) == [-3, -2, -1, 1, 2, 3]
    assert list(edges.values()) == [1] * 7
