"""The drawing tools for the printed kit: `Box` for layout, and `Sheet`, which wraps an fpdf2 document.

Everything is drawn inside one frame that is centred on the page, and that fits both A4 and Letter.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import fontpkg  # type: ignore[import-untyped]
from fpdf import FPDF

from tatons_host import art, words
from tatons_host.printing import DEFAULT_WAY, PAPERS, WAYS, vector
from tatons_host.words import Words, typeset

Point = tuple[float, float]
# A placed picture is its name, the x and y of its centre, its height, and its clockwise rotation in degrees.
PlacedPicture = tuple[str, float, float, float, float]

FRAME_WIDTH = 186
FRAME_HEIGHT = 256
RULER_MM = 100

INK = "#35284a"
GREY = "#8d8798"
CREAM = "#fff6e3"
WHITE = "#ffffff"
RED = "#b5301f"

_FONT = "Atkinson Hyperlegible"
_LINE_MM_PER_POINT = 0.44


class Overflow(Exception):
    """Some text does not fit its box: shorten the words or change the layout."""


class Box(NamedTuple):
    """A rectangle on the page. Its methods return new boxes, from which a layout is built."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    def below(self, y: float) -> "Box":
        """Return the part of this box that is below `y`."""
        return Box(self.x, y, self.width, self.bottom - y)

    def top(self, height: float) -> "Box":
        return self._replace(height=height)

    def indent(self, left: float, right: float = 0) -> "Box":
        return Box(self.x + left, self.y, self.width - left - right, self.height)

    def inset(self, margin: float) -> "Box":
        return Box.around(self.centre, self.width - 2 * margin, self.height - 2 * margin)

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Divide the box into equal cells, and return them in reading order."""
        column_pitch, row_pitch = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.x + column * column_pitch, self.y + row * row_pitch, column_pitch - gap, row_pitch - gap)
            for row in range(rows)
            for column in range(columns)
        ]


def _for_way(entry: Any, way: str) -> Any:
    """Return words with every table of variants replaced by this way's, or else by its `other` one.

    A section that has a list of `ways` is left out of the others.
    """
    if isinstance(entry, list):
        return [
            _for_way(item, way) for item in entry if isinstance(item, str) or way in item.get("ways", WAYS)
        ]
    if not isinstance(entry, dict):
        return entry
    if set(entry) <= {*WAYS, "other"}:
        return entry[way if way in entry else "other"]
    return {key: _for_way(item, way) for key, item in entry.items()}


class Sheet:
    """A PDF that is being drawn. `words` is print.toml for its way of playing, and `names` is common.toml.

    In the methods that draw shapes, `fill` and `line` are colours, and an empty one is not drawn.
    """

    def __init__(self, paper: str, language: str, way: str = DEFAULT_WAY) -> None:
        self.language, self.way = language, way
        self.has_stickers = WAYS[way].has_stickers
        catalogue = words.load(language)
        self.names, self.words = catalogue["common"], _for_way(catalogue["print"], way)
        self.pdf = FPDF(format=PAPERS[paper])
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self.pdf.add_font(_FONT, "", fontpkg.path(_FONT))
        self.pdf.add_font(_FONT, "B", fontpkg.path(_FONT, weight=700))
        self._frame = Box.around((self.pdf.w / 2, self.pdf.h / 2), FRAME_WIDTH, FRAME_HEIGHT)
        self.two_sided_pages = 0  # This many pages, from the first, are printed on both sides.
        self._deferred: list[tuple[int, Callable[[], object]]] = []

    def defer(self, draw: Callable[[], object]) -> None:
        """Call `draw` on the current page after all the others, for text that depends on later pages."""
        self._deferred.append((self.pdf.page, draw))

    def finish(self) -> bytes:
        """Do the deferred drawing, and return the PDF."""
        last = self.pdf.page
        for page, draw in self._deferred:
            self.pdf.page = page
            # fpdf2 selects a font on a page only when the font changes, so force a change.
            self.pdf.set_font(_FONT, size=1)
            draw()
        self.pdf.page = last
        return bytes(self.pdf.output())

    def end_two_sided_sheet(self) -> None:
        """Add a blank back if it is needed for the next page to be a front."""
        if self.has_stickers and self.pdf.page % 2:
            self.pdf.add_page()

    def page(self, title: str, note: str = "", ruler: bool = False) -> Box:
        """Start a page with a title and a footer, and return the space that is left on it.

        `ruler` adds a scale, by which the user checks that the page was printed at its actual size.
        """
        self.pdf.add_page()
        self.pdf.start_section(typeset(title))
        footer = self._frame.below(self._frame.bottom - 4)
        self.text(footer, f"{self.names['game']} · {self.pdf.page}", 8, align="R")
        if ruler:
            self._ruler(footer.x, footer.bottom)
        y = self.text(self._frame.top(10), f"**{title}**", 20, RED) + 1
        if note:
            y = self.text(self._frame.below(y), note)
        return Box(footer.x, y + 3, footer.width, footer.y - (6 if ruler else 1) - y - 3)

    def text(
        self, box: Box, text: str, size: float = 10, colour: str = INK, align: str = "L", middle: bool = False
    ) -> float:
        """Write text, which may have **bold** parts, and return the y at which it ends.

        `middle` centres it vertically. Text that does not fit in the box raises Overflow.
        """
        height = self.text_height(box.width, text, size)
        if height > box.height + 0.01:
            raise Overflow(f"page {self.pdf.page}: {height:.1f} mm in {box.height:.1f} mm: {text!r}")
        y = box.y + (box.height - height) / 2 if middle else box.y
        self.pdf.set_text_color(colour)
        self.pdf.set_xy(box.x, y)
        self.pdf.multi_cell(box.width, size * _LINE_MM_PER_POINT, typeset(text), align=align, markdown=True)
        return y + height

    def text_height(self, width: float, text: str, size: float) -> float:
        self.pdf.set_font(_FONT, size=size)
        line_height = size * _LINE_MM_PER_POINT
        height = self.pdf.multi_cell(
            width, line_height, typeset(text), align="L", markdown=True, dry_run=True, output="HEIGHT"
        )
        return cast(float, height)

    def section(self, box: Box, title: str, paragraphs: Sequence[str], size: float = 10) -> float:
        """Write a heading and its paragraphs, and return the y at which they end."""
        y = self.text(box, f"**{title}**", size + 2.5, RED)
        for paragraph in paragraphs:
            y = self.text(box.below(y + size / 8), paragraph, size)
        return y

    def ensure_space(self, height: float, space: Box, title: str) -> Box:
        """Return `space` if it is at least `height` tall, or else the space on a new page."""
        return space if height <= space.height else self.page(title)

    def illustrated_sections(
        self,
        space: Box,
        title: str,
        sections: Sequence[Words],
        placeholders: Mapping[str, object],
        size: float = 10,
    ) -> Box:
        """Write each section beside its picture, adding pages as needed. Return the space that is left."""
        picture_height = 1.8 * size
        indent = picture_height + 4
        for section in sections:
            paragraphs = [text.format(**placeholders) for text in section["text"]]
            height = self.text_height(space.width - indent, f"**{section['title']}**", size + 2.5)
            height += sum(
                self.text_height(space.width - indent, text, size) + size / 8 for text in paragraphs
            )
            height = max(height, picture_height)
            space = self.ensure_space(height, space, title)
            self.picture(
                section["picture"],
                (space.x + picture_height / 2, space.y + picture_height / 2),
                picture_height,
            )
            self.section(space.indent(indent), section["title"], paragraphs, size)
            space = space.below(space.y + height + size / 4)
        return space

    def scene(self, corner: Point, pictures: Sequence[PlacedPicture], scale: float = 1) -> None:
        """Draw pictures at positions measured from a top left corner. Later ones go on top."""
        for name, x, y, height, degrees in pictures:
            centre = corner[0] + x * scale, corner[1] + y * scale
            with self.rotated(degrees, centre):
                self.picture(name, centre, height * scale)

    def picture(self, name: str, centre: Point, height: float) -> None:
        box, points_per_mm = Box.around(centre, height * art.aspect(name), height), self.pdf.k
        scale = height * points_per_mm / vector.HEIGHT
        left, bottom = box.x * points_per_mm, (self.pdf.h - box.bottom) * points_per_mm
        # fpdf2 has no public way to add operators to a page. A picture starts in black, as an SVG does.
        self.pdf._out(
            f"q {scale:.5f} 0 0 {scale:.5f} {left:.2f} {bottom:.2f} cm 0 g 0 G {vector.operators(name)} Q"
        )

    def disc(
        self, centre: Point, diameter: float, fill: str = "", line: str = "", dashed: bool = False
    ) -> None:
        with self._pen(fill, line, dashed) as style:
            self.pdf.ellipse(*Box.around(centre, diameter, diameter), style=style)

    def rectangle(self, box: Box, fill: str = "", line: str = "", corner: float = 0) -> None:
        with self._pen(fill, line) as style:
            self.pdf.rect(*box, style=style, round_corners=corner > 0, corner_radius=corner)

    def polygon(self, points: Sequence[Point], fill: str = "", line: str = "") -> None:
        with self._pen(fill, line) as style:
            self.pdf.polygon(points, style=style)

    def line(self, start: Point, end: Point, colour: str = INK, dashed: bool = False) -> None:
        with self._pen("", colour, dashed):
            self.pdf.line(*start, *end)

    def dots(self, centre: Point, count: int, diameter: float) -> None:
        """Draw a number as dots. More than four go in two rows, so that they can be counted at a glance."""
        rows = [count] if count <= 4 else [count - count // 2, count // 2]
        step = diameter * 1.4
        for row, dots in enumerate(rows):
            y = centre[1] + step * (row - (len(rows) - 1) / 2)
            for dot in range(dots):
                self.disc((centre[0] + step * (dot - (dots - 1) / 2), y), diameter, INK)

    def chequers(self, box: Box, columns: int, rows: int) -> None:
        self.rectangle(box, WHITE)
        for index, square in enumerate(box.grid(columns, rows)):
            if sum(divmod(index, columns)) % 2 == 0:
                self.rectangle(square, INK)

    @contextmanager
    def rotated(self, degrees: float, about: Point) -> Iterator[None]:
        """Rotate whatever is drawn inside the `with` block, clockwise about a point."""
        with self.pdf.rotation(-degrees, *about):
            yield

    @contextmanager
    def _pen(self, fill: str, line: str, dashed: bool = False) -> Iterator[str]:
        """Set the colours and dashes for one shape, and yield the style string that fpdf2 needs for it."""
        with self.pdf.local_context():
            self.pdf.set_line_width(0.25)
            self.pdf.set_fill_color(fill or WHITE)
            self.pdf.set_draw_color(line or WHITE)
            if dashed:
                self.pdf.set_dash_pattern(1.2, 1.2)
            yield ("D" if line else "") + ("F" if fill else "")

    def _ruler(self, x: float, y: float) -> None:
        self.line((x, y), (x + RULER_MM, y))
        for mm in range(RULER_MM + 1):
            self.line((x + mm, y), (x + mm, y - (4 if mm % 10 == 0 else 2.5 if mm % 5 == 0 else 1.5)))
        self.text(Box(x + RULER_MM + 2, y - 4, 55, 4), self.words["ruler"].format(mm=RULER_MM), 8)
