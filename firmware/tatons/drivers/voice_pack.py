"""Reads a voice pack, which holds the phrases of one voice in one file. docs/voice.md has the format.

A pack has a header, a codebook, a text index with one line for each phrase, and then the frames of sound. A
phrase may have several recordings, called takes, which are used in rotation.
"""

import struct
from binascii import crc32

from tatons.drivers.speech_codec import CODEBOOK_BYTES, FRAME_BYTES
from tatons.state.settings import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SHIPPED = LANGUAGES
OWN = "own"
VOICES = SHIPPED + (OWN,)
FILE_PREFIX = "voice."
MAGIC = b"tatvox1\n"
# The header holds the magic, the CRC-32 of all that follows it, the language, and the index's length.
HEADER = "<8sI2sH"
CHECKED_FROM = 12
MAX_INDEX_BYTES = 6000
TAKE_MARK = "~"
_CHECK_BYTES = 4096


def read_header(file: "Any") -> "tuple[int, str, int]":
    """Return the checksum, the language whose pack supplies any missing phrase, and the index's length."""
    size = struct.calcsize(HEADER)
    header = file.read(size)
    if len(header) < size or not header.startswith(MAGIC):
        raise ValueError("it is not a voice pack, or comes from a later release")
    _, checksum, language, index_bytes = struct.unpack(HEADER, header)
    known = [each for each in SHIPPED if each.encode() == language]
    return checksum, (known or SHIPPED)[0], index_bytes


class Pack:
    """An open pack.

    Creating it reads the whole file to verify it, and raises ValueError if it is not valid.
    """

    def __init__(self, file: "Any", voice: str) -> None:
        self.file = file
        self.voice = voice
        checksum, self.language, index_bytes = read_header(file)
        self.codebook: bytes = file.read(CODEBOOK_BYTES)
        self.index: bytes = file.read(min(index_bytes, MAX_INDEX_BYTES))
        self.body_at = struct.calcsize(HEADER) + CODEBOOK_BYTES + index_bytes
        file.seek(CHECKED_FROM)
        buffer, crc, length = bytearray(_CHECK_BYTES), 0, CHECKED_FROM
        while count := file.readinto(buffer):
            crc = crc32(buffer if count == len(buffer) else buffer[:count], crc)
            length += count
        if crc != checksum or length < self.body_at:
            raise ValueError("it is damaged")
        self._body_bytes = length - self.body_at

    def identify(self, offset: int) -> int:
        """Return the word that tells a simulated board which phrase is being spoken."""
        return offset * len(VOICES) + VOICES.index(self.voice)

    def line(self, phrase: str) -> bytes:
        """Return the phrase's line in the index, or no bytes if the pack lacks the phrase."""
        start = self.index.find(b"\n" + phrase.encode() + b" ") + 1
        return self.index[start : self.index.find(b"\n", start)] if start else b""

    def find(self, phrase: str) -> "tuple[int, int] | None":
        """Return the phrase's offset in the file and its number of frames, or None if no line is valid."""
        words = self.line(phrase).split()
        if (
            len(words) != 3
            or not (words[1].isdigit() and words[2].isdigit())
            or len(words[1] + words[2]) > 16
        ):
            return None
        offset, frames = int(words[1]), int(words[2])
        inside = frames and offset + frames * FRAME_BYTES <= self._body_bytes
        return (self.body_at + offset, frames) if inside else None


def load(open: "Callable[[str, str], Any]", voice: str) -> "Pack | None":
    """Open a voice's pack, or return None if it is missing or damaged. A read-only file needs no closing."""
    try:
        return Pack(open(FILE_PREFIX + voice, "rb"), voice)
    except (OSError, ValueError):
        return None


def for_voice(open: "Callable[[str, str], Any]", voice: str) -> list[Pack]:
    """Return the packs to search for a voice. For `own`, a shipped pack follows to supply missing phrases."""
    pack = load(open, voice)
    if not pack:
        return []
    if voice == OWN:
        # The language that the own pack names is tried first.
        for other in sorted(SHIPPED, key=lambda each: each != pack.language):
            if shipped := load(open, other):
                return [pack, shipped]
    return [pack]


def has(packs: list[Pack], phrases: list[str]) -> bool:
    """Whether every one of the phrases is in at least one of the packs."""
    for pack in packs:
        phrases = [phrase for phrase in phrases if not pack.line(phrase)]
    return not phrases


def find(packs: list[Pack], phrase: str, next_takes: dict[str, int]) -> "tuple[Pack, tuple[int, int]] | None":
    """Return the first pack that has the phrase, and the place of its next take there.

    `next_takes` remembers which take comes next, for each phrase that has several.
    """
    for pack in packs:
        take = next_takes.get(phrase, 0)
        place = pack.find(take_name(phrase, take)) if take else None
        if not place:  # After the last take, start again from the first.
            take, place = 0, pack.find(phrase)
        if place:
            if pack.line(take_name(phrase, 1)):
                next_takes[phrase] = take + 1
            return pack, place
    return None


def take_name(phrase: str, take: int) -> str:
    return f"{phrase}{TAKE_MARK}{take + 1}" if take else phrase
