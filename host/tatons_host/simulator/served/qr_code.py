"""Prints a QR code in the terminal.

segno's own terminal output takes its colours from the terminal's theme, so on a light terminal it is a
negative, which many phones cannot read. Here the code is always black on white.
"""

import sys
from itertools import zip_longest

import click
import segno

_QUIET_ZONE = 4  # The standard asks for a white margin of this many modules.
_LOWER_HALF = "\N{LOWER HALF BLOCK}"
# Each colour is set twice. The basic one works in any terminal, but a theme may redefine it. The second is
# from the palette of 256, which themes leave alone. The index is a module: 0 is light and 1 is dark.
_FOREGROUND = ("\x1b[97m\x1b[38;5;231m", "\x1b[30m\x1b[38;5;16m")
_BACKGROUND = ("\x1b[107m\x1b[48;5;231m", "\x1b[40m\x1b[48;5;16m")
_RESET = "\x1b[0m"


def show(text: str) -> None:
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # The classic console prints colour codes as text until told.
    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=_QUIET_ZONE)]
    can_print_blocks = _LOWER_HALF.encode(sys.stdout.encoding or "ascii", "ignore")
    lines = _half_height(rows) if can_print_blocks else _spaces_only(rows)
    # The colours are the code, so they are kept even for a pipe, as Git Bash's terminal seems to be.
    click.echo("".join(f"{line}{_RESET}\n" for line in lines), nl=False, color=True)


def _half_height(rows: list[list[int]]) -> list[str]:
    """Draw two rows on each line, so that the code fits a terminal of 24 lines."""
    return [
        "".join(_cell(upper, lower) for upper, lower in zip_longest(upper_row, lower_row, fillvalue=0))
        for upper_row, lower_row in zip_longest(rows[::2], rows[1::2], fillvalue=[0])
    ]


def _cell(upper: int, lower: int) -> str:
    # A background fills its whole cell, whereas a full block leaves a gap between lines in many fonts.
    return _BACKGROUND[upper] + (" " if upper == lower else _FOREGROUND[lower] + _LOWER_HALF)


def _spaces_only(rows: list[list[int]]) -> list[str]:
    return ["".join(_BACKGROUND[module] + "  " for module in row) for row in rows]
