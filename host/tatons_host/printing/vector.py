"""Converts each SVG picture to PDF drawing operators, once in a run.

fpdf2 converts a picture anew each time that it is drawn. That took most of a kit's time, and the site has
many kits, which all use the same pictures.
"""

import re
from functools import cache
from io import BytesIO

from fpdf import FPDF

from tatons_host import art

HEIGHT = 100

# These are the operators for a line's width, cap, join, mitre limit and dashes, by their keys in a state.
_OPERATORS = {"LW": "w", "LC": "J", "LJ": "j", "ML": "M", "D": "d"}


@cache
def operators(name: str) -> str:
    """Return operators that draw the picture HEIGHT units high, from its bottom left corner at the origin.

    They are valid on any page of any document, since each named graphics state is written out in full.
    """
    scratch = FPDF(unit="pt", format=(HEIGHT * art.aspect(name), HEIGHT))
    scratch.set_compression(False)
    scratch.add_page()
    scratch.image(BytesIO(art.svg(name)), 0, 0, scratch.w, scratch.h)
    document = scratch.output().decode("latin-1")
    objects = dict(re.findall(r"(\d+) 0 obj\n(.*?)\nendobj", document, re.DOTALL))
    states = {
        state: _written_out(objects[number]) for state, number in re.findall(r"/(GS\d+) (\d+) 0 R", document)
    }
    content = document.partition("\nstream\n")[2].partition("\nendstream")[0]
    return re.sub(r"/(GS\d+) gs", lambda match: states[match[1]], content)


def _written_out(state: str) -> str:
    """Return the operators that set what a graphics state's dictionary sets."""
    # A dash pattern is an array of the operator's two operands, so its outer brackets are dropped.
    entries = re.findall(r"/(\w+) \[?(\[[\d. ]*\] [\d.]+|[^/\s>]+)", state)
    return " ".join(f"{value} {_OPERATORS[key]}" for key, value in entries)
