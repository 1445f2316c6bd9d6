"""The booklet as a printer would see it."""

import math
import re
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import pytest

from printing import rendered
from tatons_host.printing import book
from tatons_host.printing.build import illustrations, model
from tatons_host.printing.build.guide import LINK, Guide
from tatons_host.words import LANGUAGES

pytestmark = pytest.mark.slow


@cache
def booklet(language, paper="a4"):
    return book.make(language, paper, ["build"]).pdf


def squeezed(text):
    return re.sub(r"[\s*`]", "", text).replace("’", "'")


@cache
def pages(language):
    text = rendered.poppler("pdftotext", booklet(language), "-raw", "-", "-").decode()
    return [squeezed(page) for page in text.split("\f")[:-1]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_holds_every_word_of_the_guide_in_21_pages(language):
    assert len(pages(language)) <= 21
    whole = "".join(pages(language))
    for chapter in (each for each in Guide(language).chapters if each.name != "board"):
        for block in chapter.blocks:
            cells = [cell for row in block.table for cell in row]
            for text in [chapter.title, block.heading, *block.text, *block.bullets, *cells, block.check]:
                for piece in LINK.sub("\\1\n", text).split("\n"):
                    assert squeezed(piece) in whole


def test_a_link_gives_the_page_of_its_heading():
    (number,) = re.findall(r"loadthefirmware\(p\.(\d+)\)", "".join(pages("en")))
    assert "1.Loadthefirmware" in pages("en")[int(number) - 1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_names_the_models_files_and_no_path_in_the_repository(language):
    whole = "".join(pages(language))
    assert "(pod-body.stl)" in whole and "(token-lid.stl)" in whole
    assert re.findall(r"(?:hardware|docs|stl)/|\.md\b|\.csv", whole) == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("title", "widest"), [("Thesquare", 160), ("Thecollar", 166.2)])
def test_the_pattern_prints_at_full_size(paper, title, widest):
    (number,) = [number for number, text in enumerate(pages("en"), 1) if title + "Cut" in text]
    page = rendered.render(booklet("en", paper), number)
    top_part = page.crop((0, 0, page.width, *rendered.pixels(180))).convert("RGB")
    cloth = top_part.split()[2].point(lambda blue: 255 * (blue == 0xE3))
    rows = [cloth.crop((0, y, page.width, y + 1)) for y in range(cloth.height)]
    spans = [box[2] - box[0] for row in rows if row.histogram()[255] > 300 and (box := row.getbbox())]
    assert max(spans) / rendered.PIXELS_PER_MM == pytest.approx(widest, abs=1)


def sides(picture, name):
    svg = ElementTree.fromstring(illustrations.DRAWN[picture](Guide("en").labels).svg())
    assert svg.get("viewBox") == f"0 0 {svg.get('width')} {svg.get('height')}".replace("mm", "")
    (shape,) = [element for element in svg.iter() if element.get("class") == name]
    points = [tuple(map(float, point.split(","))) for point in shape.get("points").split()]
    closing = points[:1] if shape.tag.endswith("polygon") else []
    return [math.dist(*pair) for pair in zip(points, points[1:] + closing)]


def test_the_pieces_fit_each_other_and_no_head_fits_the_opening():
    _, wide, _, narrow = sides("pattern-collar", "collar seam")
    assert set(sides("pattern-square", "square seam")) == {wide}
    assert 4 * narrow <= 340
    half, deep, _, _ = sides("pattern-square", "sleeve")
    seam = sides("pattern-square", "sleeve seam")
    assert 2 * half == pytest.approx(sum(seam))
    assert seam[1] == model.pod()["width"]
    assert deep >= model.pod()["depth"] + 9


@pytest.mark.parametrize("picture", ["pattern-square", "pattern-collar", "face"])
def test_whatever_is_cut_out_has_a_100_mm_ruler(picture):
    assert sides(picture, "ruler") == [100]


def test_it_needs_neither_the_checkout_nor_an_optional_library(tmp_path):
    script = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['hardware', 'manifold3d', 'numpy', 'trimesh']))\n"
        "from tatons_host.cli import main\n"
        "main(['print', '--part', 'build', '-o', 'build.pdf'])"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "build.pdf").read_bytes().startswith(b"%PDF")
