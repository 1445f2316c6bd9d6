"""Reads a text file that a person saved, whatever its encoding."""

import contextlib
import re
import sys

from charset_normalizer import from_bytes

from tatons_host.errors import BadInput
from tatons_host.typed import text

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Text pasted from a terminal may hold colour codes, which make a short file look like UTF-16 to the detector.
_ANSI_COLOUR_CODES = re.compile(rb"\x1b\[[0-9;]*m")


def read_text(path: str) -> str:
    """Return the plain text of a file, or of standard input if the path is `-`."""
    name = shown_name(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(text.MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(text.MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{name}: cannot be read: {error.strerror}") from None
    if len(data) > text.MAX_BYTES:
        raise BadInput(f"{name}: larger than the limit of 1 MB")
    return text.of_file(_decoded(data), name)


def _decoded(data: bytes) -> str:
    # The detector may take UTF-8 that has a few Chinese characters for another encoding. But other encodings
    # hardly ever make valid UTF-8, except that UTF-16 does with zero bytes.
    if b"\0" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8")
    # In a file with no other line ending, byte 0x85 is Latin-1's "next line", and not Windows' ellipsis.
    excluded_encodings = ["cp1252"] if b"\x85" in data and b"\n" not in data and b"\r" not in data else []
    # The threshold for messy text is set out of reach, so that the detector never refuses a file.
    best = from_bytes(
        _ANSI_COLOUR_CODES.sub(b"", data),
        cp_isolation=_ENCODINGS,
        cp_exclusion=excluded_encodings,
        threshold=99,
        preemptive_behaviour=False,
    ).best()
    return str(best)


def shown_name(path: str) -> str:
    """Return the name by which messages refer to the file."""
    return "<stdin>" if path == "-" else path
