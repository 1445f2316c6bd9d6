"""Assembles the chosen parts into one PDF."""

from collections.abc import Collection
from importlib import import_module
from typing import NamedTuple

from fpdf import ViewerPreferences

from tatons import __version__
from tatons_host.printing import DEFAULT_WAY, PARTS, WAYS
from tatons_host.printing.sheet import Sheet


class Book(NamedTuple):
    pdf: bytes
    pages: int
    two_sided: int  # This many pages, from the first, are printed on both sides.


def make(language: str, paper: str, parts: Collection[str] = (), way: str = DEFAULT_WAY) -> Book:
    """Make these parts as they are for a way of playing, or with no `parts` the whole of that way's kit."""
    sheet = Sheet(paper, language, way)
    pdf = sheet.pdf
    chosen = [name for name in PARTS if name in (parts or WAYS[way].parts)]
    two_sided = [name for name in chosen if PARTS[name].two_sided and sheet.has_stickers]
    for name in chosen:
        import_module(f"{__package__}.{name}").draw(sheet)
        if two_sided and name == two_sided[-1]:
            sheet.end_two_sided_sheet()
            sheet.two_sided_pages = pdf.page
    pdf.set_title(sheet.words["start"]["title"])
    pdf.set_lang(language)
    pdf.set_creator(f"tatons {__version__}")
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    return Book(sheet.finish(), pdf.pages_count, sheet.two_sided_pages)
