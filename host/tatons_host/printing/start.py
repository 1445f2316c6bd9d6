"""Draws the kit's first pages: a first game in pictures, and then how to make the pieces."""

from collections.abc import Sequence
from itertools import count

from tatons.state.cards import DECK
from tatons_host.printing import making, quoted, scenes
from tatons_host.printing.pawns import ELVES
from tatons_host.printing.sheet import CREAM, INK, RED, WHITE, Box, Sheet
from tatons_host.printing.tokens import TOKENS

_GAP = 2
_TEXT_SIZE = 9
_BADGE_DIAMETER = 6.5
_THREE_THINGS = ("tap", "press", "hold")
_GAME = ("tiles", "join", "pawns", "feel", "right", "wrong", "roll", "win")


def draw(sheet: Sheet) -> None:
    _FirstPage(sheet).draw()
    making.draw(sheet)


class _FirstPage:
    """Fills the page with rows of panels from the top down, and numbers the steps as it goes."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._words = sheet, sheet.words["start"]
        self._placeholders = quoted.placeholders(sheet)
        self._scenes = scenes.for_way(sheet.way)
        self._numbers = count(1)
        self._space = sheet.page(self._words["title"])

    def draw(self) -> None:
        first = self._row(18)
        self._beside("open", first, 17, margin=6)
        self._number(first)
        if self._sheet.has_stickers:
            self._queue("tokens", self._row(26), TOKENS)
            row = self._row(35)
            self._queue("elves", row._replace(width=56), [elf.picture for elf in ELVES])
            self._queue("cards", row.indent(56 + _GAP), [f"card_{name}" for name in DECK])
        self._heading("three_things")
        for name, panel in zip(_THREE_THINGS, self._row(28).grid(len(_THREE_THINGS), 1, _GAP)):
            self._beside(name, panel, 23)
        self._heading("game")
        for name, panel in zip(_GAME, self._row(108).grid(len(_GAME) // 2, 2, _GAP)):
            self._above(name, panel)
        if not self._sheet.has_stickers:
            self._rules_with_no_screen()

    def _row(self, height: float) -> Box:
        row, self._space = self._space.top(height), self._space.below(self._space.y + height + _GAP)
        return row

    def _heading(self, name: str) -> None:
        bottom = self._sheet.text(self._space, f"**{self._words[name]}**", 12.5, RED)
        self._space = self._space.below(bottom + 0.5)

    def _caption(self, name: str, box: Box, middle: bool = False) -> None:
        text = self._words["steps"][name].format(**self._placeholders)
        self._sheet.text(box, text, _TEXT_SIZE, middle=middle)

    def _number(self, panel: Box) -> None:
        badge = Box.around((panel.x + 4.5, panel.y + 4.5), _BADGE_DIAMETER, _BADGE_DIAMETER)
        self._sheet.disc(badge.centre, _BADGE_DIAMETER, RED)
        self._sheet.text(badge, f"**{next(self._numbers)}**", 10, WHITE, "C", middle=True)

    def _beside(self, name: str, panel: Box, scene_height: float, margin: float = 1) -> None:
        """Draw a panel with its scene on the left and its words on the right."""
        scale = scene_height / scenes.HEIGHT
        self._sheet.rectangle(panel, CREAM, corner=3)
        self._sheet.scene((panel.x + margin, panel.centre[1] - scene_height / 2), self._scenes[name], scale)
        self._caption(name, panel.indent(margin + scenes.WIDTH * scale + 1, 1.5), middle=True)

    def _above(self, name: str, panel: Box) -> None:
        """Draw a numbered panel with its scene above its words."""
        scale = 0.84
        self._sheet.rectangle(panel, CREAM, corner=3)
        self._sheet.scene(
            (panel.centre[0] - scenes.WIDTH * scale / 2 + 1, panel.y + 1.5), self._scenes[name], scale
        )
        self._number(panel)
        self._caption(name, panel.below(panel.y + scenes.HEIGHT * scale + 2).indent(2, 1))

    def _queue(self, name: str, panel: Box, pictures: Sequence[str]) -> None:
        """Draw things in the order in which they are learnt. They are in one row, as two could be misread."""
        self._sheet.rectangle(panel, CREAM, corner=3)
        self._number(panel)
        cells = panel.indent(2, 2).grid(len(pictures), 1)
        size = min(cells[0].width - 0.6, 12.5)
        top = panel.bottom - 5 - size
        self._caption(
            name, Box(panel.x + 9, panel.y + 0.5, panel.width - 10, top - panel.y - 0.5), middle=True
        )
        for number, (picture, cell) in enumerate(zip(pictures, cells), 1):
            self._sheet.picture(picture, (cell.centre[0], top + size / 2), size)
            self._sheet.text(cell.below(top + size + 0.3), f"**{number}**", _TEXT_SIZE, align="C")

    def _rules_with_no_screen(self) -> None:
        words, box = self._words["no_screen"], self._space
        self._sheet.rectangle(box, line=INK, corner=3)
        pictures = [("kitchen_timer", 13, 17, 21, 0), ("die", 13, 40, 14, -12)]
        self._sheet.scene((box.x, box.y), pictures)
        paragraphs = [text.format(**self._placeholders) for text in words["text"]]
        self._sheet.section(box.inset(2).indent(24), words["title"], paragraphs, 10)
