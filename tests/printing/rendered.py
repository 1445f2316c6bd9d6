"""The PDF as a printer would see it, through Poppler."""

import html
import re
import shutil
import subprocess
from functools import cache
from io import BytesIO

import pytest
from PIL import Image

from tatons_host.printing import PARTS, book

PIXELS_PER_MM = 5
MM_PER_POINT = 25.4 / 72


@cache
def pdf(language, paper, kit):
    """`kit` is a way of playing, or the reference."""
    return (book.make(language, paper, [kit]) if kit in PARTS else book.make(language, paper, way=kit)).pdf


def poppler(tool, document, *options):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}: install poppler-utils (Debian) or poppler (Homebrew)")
    done = subprocess.run([tool, *options], input=document, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def render(document, page=1):
    options = ["-r", str(PIXELS_PER_MM * 25.4), "-f", str(page), "-l", str(page), "-"]
    return Image.open(BytesIO(poppler("pdftoppm", document, *options)))


@cache
def picture(page, paper="a4", kit="bag"):
    return render(pdf("en", paper, kit), page)


@cache
def texts(language, kit="bag"):
    """Each page's text, on one line."""
    text = poppler("pdftotext", pdf(language, "a4", kit), "-raw", "-", "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def page_titled(title, kit="bag"):
    (number,) = [number for number, text in enumerate(texts("en", kit), 1) if title in text]
    return number


def word_boxes(language, paper, kit="bag"):
    """For each page, its words as (left, top, right, bottom, word), in mm."""
    xml = poppler("pdftotext", pdf(language, paper, kit), "-bbox", "-", "-").decode()
    word = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
    return [
        [
            (*(float(edge) * MM_PER_POINT for edge in edges), html.unescape(text))
            for *edges, text in re.findall(word, page)
        ]
        for page in xml.split("<page ")[1:]
    ]


def dark(image, below=170):
    return image.convert("L").point(lambda level: 255 * (level < below))


def pixels(*lengths_mm):
    return tuple(round(length * PIXELS_PER_MM) for length in lengths_mm)
