import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import ImageChops

from printing.rendered import dark, render
from tatons.rules import FACE_A
from tatons_host import art
from tatons_host.printing.sheet import Box, Sheet

DRAWN_BY_FPDF2 = {"svg", "defs", "g", "use", "circle", "ellipse", "path", "polygon", "rect"}


@pytest.mark.parametrize("name", art.NAMES)
def test_a_picture_is_whole_and_keeps_to_shapes_that_fpdf2_draws(name):
    shapes = list(ElementTree.fromstring(art.svg(name)).iter())
    assert shapes[0].get("viewBox") == f"0 0 {100 * art.aspect(name):.0f} 100"
    assert {shape.tag.split("}")[1] for shape in shapes} <= DRAWN_BY_FPDF2
    assert b"url(" not in art.svg(name)
    defined = [f"#{shape.get('id')}" for shape in shapes if shape.get("id")]
    assert sorted(defined) == sorted({shape.get("href") for shape in shapes if shape.get("href")})


def test_the_pictured_circuit_is_face_a():
    shown = re.findall(r'href="#(\w+)"', art.svg("circuit").decode())
    assert shown == [f"land_{terrain}" for terrain in FACE_A] + FACE_A


def test_the_readme_shows_the_same_picture():
    shown = (Path(__file__).parents[2] / "docs/finished.svg").read_text("utf-8")
    assert shown == art.svg("finished").decode(), (
        "run: python -m tatons_host.art finished > docs/finished.svg"
    )


@pytest.mark.parametrize("name", ["build_tag", "land_bridge"])
def test_a_picture_that_is_converted_once_looks_as_fpdf2_draws_it(name):
    ours, theirs = Sheet("a4", "en"), Sheet("a4", "en")
    box = Box(20, 30, 80 * art.aspect(name), 80)
    for sheet in (ours, theirs):
        sheet.pdf.add_page()
    ours.picture(name, box.centre, box.height)
    theirs.pdf.image(BytesIO(art.svg(name)), *box)
    drawn, expected = (render(sheet.finish()) for sheet in (ours, theirs))
    assert dark(expected).getbbox()
    difference = ImageChops.difference(drawn, expected).convert("L").histogram()
    assert sum(difference[40:]) < 200
