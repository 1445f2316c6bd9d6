"""Lays out the guide's blocks for paper: text, steps, pictures and tables.

Each block becomes a list of strips, which have a known height and can be drawn later at any position.
booklet.py divides the strips into pages.
"""

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from typing import NamedTuple

from tatons_host import art
from tatons_host.printing.build import illustrations
from tatons_host.printing.build.drawing import Drawing
from tatons_host.printing.build.guide import LINK, Block, Guide
from tatons_host.printing.sheet import CREAM, FRAME_WIDTH, INK, RED, Box, Sheet
from tatons_host.words import typeset

_TEXT_SIZE, _HEADING_SIZE, _TABLE_SIZE = 10.5, 13, 8.5
_STEP_PICTURE_SIZE = 72, 52
_WIDE_PICTURE_SIZE = FRAME_WIDTH, 93
_ICON_SIZE, _CELL_MARGIN, _GAP = 9, 1.2, 1.4
_MAX_UNSPLIT_ROWS = 24  # A table with more rows than this may continue on the next page.
_ROW_SQUEEZE = 0.7  # Table rows are this much closer together than paragraphs.
_NO_BREAK = "\N{NO-BREAK SPACE}"
_MM_PER_POINT = 25.4 / 72


class Strip(NamedTuple):
    """A piece of content that fills its column's width, and is never split between pages.

    `draw` draws it at the top of the box that it is given. `heading` is set if a link can lead to it.
    """

    height: float
    draw: Callable[[Box], object]
    heading: str = ""
    keep_with_next: bool = False


def total_height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def draw_strips(strips: Sequence[Strip], space: Box) -> None:
    """Draw the strips one below another, from the top of `space`."""
    for strip in strips:
        strip.draw(space)
        space = space.below(space.y + strip.height)


class Layout:
    """Turns blocks into strips.

    The caller fills in `page_of`, the page number of each link's target, before it draws any strip.
    """

    def __init__(self, sheet: Sheet, guide: Guide) -> None:
        self._sheet, self._guide = sheet, guide
        # fpdf2 measures text only on an open page, so use a spare sheet. A page has the same space on either
        # paper.
        self._measuring_sheet = Sheet("a4", sheet.language)
        self.page_height = self._measuring_sheet.page(guide.chapters[0].title).height
        self.page_of: dict[str, int] = {}

    def strips_for(self, block: Block) -> Iterator[Strip]:
        if block.beside:
            yield self._step_strip(block)
            return
        yield from self._prose_strips(block, FRAME_WIDTH)
        if block.picture:
            size, draw_picture = self._picture(block.picture)
            scale = 1 if block.picture in illustrations.DRAWN else _scale_to_fit(size, _WIDE_PICTURE_SIZE)
            width, height = size[0] * scale, size[1] * scale
            yield Strip(
                height + 2 * _GAP,
                lambda space: draw_picture(Box(space.centre[0] - width / 2, space.y, width, height)),
                keep_with_next=bool(block.check),
            )
        if block.table:
            yield from self._table_strips(block.table, block.icons)
        yield from self._check_strips(block, FRAME_WIDTH)

    def _step_strip(self, block: Block) -> Strip:
        """Return one strip, with the block's picture on the left and its text on the right."""
        indent = _STEP_PICTURE_SIZE[0] + 4
        text_strips = [
            *self._prose_strips(block, FRAME_WIDTH - indent),
            *self._check_strips(block, FRAME_WIDTH - indent),
        ]
        size, draw_picture = self._picture(block.picture)
        width, height = (side * _scale_to_fit(size, _STEP_PICTURE_SIZE) for side in size)

        def draw_step(space: Box) -> None:
            draw_picture(Box(space.x + (_STEP_PICTURE_SIZE[0] - width) / 2, space.y + _GAP, width, height))
            draw_strips(text_strips, space.indent(indent))

        return Strip(max(total_height(text_strips), height + 2 * _GAP) + _GAP, draw_step, block.heading)

    def _prose_strips(self, block: Block, width: float) -> Iterator[Strip]:
        if block.heading:
            yield Strip(_GAP, lambda space: None, keep_with_next=True)
            heading = self._text_strip(f"**{block.heading}**", width, _HEADING_SIZE, RED)
            yield heading._replace(heading=block.heading, keep_with_next=True)
        for paragraph in block.text:
            yield self._text_strip(paragraph, width)._replace(
                keep_with_next=bool(block.picture or block.table)
            )
        for bullet in block.bullets:
            strip = self._text_strip(bullet, width - 4)
            yield strip._replace(draw=partial(self._draw_bullet, strip))

    def _draw_bullet(self, strip: Strip, space: Box) -> None:
        self._sheet.disc((space.x + 1.2, space.y + 2.3), 1.2, RED)
        strip.draw(space.indent(4))

    def _check_strips(self, block: Block, width: float) -> Iterator[Strip]:
        if block.check:
            strip = self._text_strip(f"**{self._guide.labels['check']}** {block.check}", width - 4)

            def draw_check(space: Box) -> None:
                self._sheet.rectangle(space.top(strip.height + 0.4), CREAM, corner=1.5)
                strip.draw(space.below(space.y + 0.9).indent(2, 2))

            yield Strip(strip.height + _GAP, draw_check)

    def _text_strip(self, text: str, width: float, size: float = _TEXT_SIZE, colour: str = INK) -> Strip:
        height = self._measuring_sheet.text_height(width, self._to_pdf_markup(text, measuring=True), size)
        return Strip(
            height + _GAP, lambda space: self._sheet.text(space, self._to_pdf_markup(text), size, colour)
        )

    def _to_pdf_markup(self, text: str, measuring: bool = False) -> str:
        """Convert the guide's markup for fpdf2: code becomes bold, and a link gains a page number.

        A link to a 3D model gains the name that its file has on the site, and any other keeps only its words.
        Page numbers are not yet known while `measuring`, so a placeholder takes their place.
        """

        def replace_link(match: re.Match[str]) -> str:
            link_text, target = match.groups()
            if target.endswith(".stl"):
                return f"{link_text} ({target.rpartition('/')[2]})"
            if target.partition(".md")[0] not in [each.name for each in self._guide.chapters if each.printed]:
                return link_text
            page = 88 if measuring else self.page_of[target]  # No real page number is wider than 88.
            return f"{link_text} (p.{_NO_BREAK}{page})"

        def replace_code(match: re.Match[str]) -> str:
            # Two bold hyphens run together into a dash, and to fpdf2 a bare "--" starts an underline.
            return "**" + match[1].replace(" ", _NO_BREAK).replace("--", r"**\--**") + "**"

        return re.sub("`(.+?)`", replace_code, LINK.sub(replace_link, text))

    def _table_strips(self, rows: Sequence[Sequence[str]], icons: Sequence[str]) -> Iterator[Strip]:
        indent = _ICON_SIZE + 1 if icons else 0
        widths = self._column_widths(rows, FRAME_WIDTH - indent)

        def draw_row(cells: list[Strip], index: int, height: float, space: Box) -> None:
            if index == 0:
                self._sheet.rectangle(space.top(height), CREAM)
            elif icons:
                self._sheet.picture(
                    icons[index - 1], (space.x + _ICON_SIZE / 2, space.y + height / 2), _ICON_SIZE - 1
                )
            self._sheet.line((space.x, space.y + height), (space.right, space.y + height), "#d9d5de")
            x = space.x + indent
            for cell, width in zip(cells, widths):
                top = space.y + (_GAP - _ROW_SQUEEZE) / 2 + ((height - cell.height) / 2 if icons else 0)
                cell.draw(Box(x, top, width, height).indent(_CELL_MARGIN, _CELL_MARGIN))
                x += width

        for index, row in enumerate(rows):
            texts = [f"**{text}**" if index == 0 and text else text for text in row]
            cells = [
                self._text_strip(text, width - 2 * _CELL_MARGIN, _TABLE_SIZE)
                for text, width in zip(texts, widths)
            ]
            height = max(
                _ICON_SIZE if icons and index else 0, *(cell.height - _ROW_SQUEEZE for cell in cells)
            )
            # Even a long table is not split within a few rows of either end.
            may_split = len(rows) > _MAX_UNSPLIT_ROWS and 2 < index < len(rows) - 3
            yield Strip(height, partial(draw_row, cells, index, height), keep_with_next=not may_split)
        yield Strip(2 * _GAP, lambda space: None)

    def _column_widths(self, rows: Sequence[Sequence[str]], width: float) -> list[float]:
        """Divide `width` among a table's columns.

        If no cell needs to wrap, the columns are stretched in proportion. Otherwise each gets the width of
        its longest word, and the rest is shared by how much text each holds.
        """
        pdf = self._measuring_sheet.pdf
        pdf.set_font(style="B", size=_TABLE_SIZE)
        columns = [
            [typeset(self._to_pdf_markup(text, True)).replace("**", "") for text in column]
            for column in zip(*rows)
        ]
        min_widths = [
            max(pdf.get_string_width(word) for text in column for word in text.split(" ")) + 3 * _CELL_MARGIN
            for column in columns
        ]
        natural_widths = [max(map(pdf.get_string_width, column)) + 3 * _CELL_MARGIN for column in columns]
        if sum(natural_widths) <= width:
            return [each * width / sum(natural_widths) for each in natural_widths]
        # The exponent keeps a wordy column from taking nearly all of the spare width.
        weights = [
            sum(max(pdf.get_string_width(text) - min_width, 0) for text in column) ** 0.7 + 0.1
            for column, min_width in zip(columns, min_widths)
        ]
        return [
            min_width + (width - sum(min_widths)) * weight / sum(weights)
            for min_width, weight in zip(min_widths, weights)
        ]

    def _picture(self, name: str) -> tuple[tuple[float, float], Callable[[Box], object]]:
        """Return a picture's width and height, and a function that draws it in a box of that shape."""
        if name in illustrations.DRAWN:
            drawing = illustrations.DRAWN[name](self._guide.labels)
            return (drawing.width, drawing.height), partial(self._draw_diagram, drawing)
        size: tuple[float, float]
        if name in art.NAMES:
            content, size = art.svg(name), (art.aspect(name), 1)
        else:
            content = illustrations.render(name).read_bytes()
            size = struct.unpack(">II", content[16:24])  # These bytes of a PNG's header hold its size.
        return size, lambda box: self._sheet.pdf.image(BytesIO(content), *box)

    def _draw_diagram(self, drawing: Drawing, box: Box) -> None:
        """Draw a diagram's shapes as an SVG, and then its labels as text in the booklet's font."""
        pdf, scale = self._sheet.pdf, box.width / drawing.width
        pdf.image(BytesIO(drawing.svg(labelled=False).encode()), *box)
        for (x, y), text, size, anchor, colour, bold in drawing.labels:
            pdf.set_font(style="B" if bold else "", size=size * scale / _MM_PER_POINT)
            pdf.set_text_color(colour)
            offset = pdf.get_string_width(typeset(text)) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            pdf.text(box.x + x * scale - offset, box.y + y * scale, typeset(text))


def _scale_to_fit(size: tuple[float, float], space: tuple[float, float]) -> float:
    return min(space[0] / size[0], space[1] / size[1])
