"""Draws the printable game kit and the build guide as PDF files.

`tatons print` and the page's ready-made downloads call `book.make`. Start reading at book.py, then sheet.py,
which has the drawing tools, and then a small part such as memo.py.

Each part in PARTS is the module of that name, whose `draw(sheet)` adds its pages. Each way of playing in WAYS
has a kit of its own. Every length in this package is in mm, with y going down the page, and font sizes on a
sheet are in points.
"""

from typing import NamedTuple


class Part(NamedTuple):
    two_sided: bool = False


class Way(NamedTuple):
    parts: tuple[str, ...]
    pages: int  # The page tells this before any PDF is made. A test keeps it true.
    # The kit with no stickers is for playing tonight. It is printed on one side, and has a paper die.
    has_stickers: bool = True


PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

# The parts are printed in this order, and the two-sided ones come first.
PARTS = {
    "start": Part(two_sided=True),
    "rules": Part(two_sided=True),
    "cards": Part(two_sided=True),
    "tiles": Part(two_sided=True),
    "pawns": Part(),
    "memo": Part(),
    "tokens": Part(),
    "reference": Part(),
    "build": Part(),
}

_WHOLE_GAME = ("start", "rules", "cards", "tiles", "pawns", "memo", "tokens")
WAYS = {
    "screen": Way(("start", "tiles", "pawns", "tokens"), pages=8, has_stickers=False),
    "phone": Way(_WHOLE_GAME, pages=18),
    "bag": Way(_WHOLE_GAME, pages=18),
}
DEFAULT_WAY = "bag"
