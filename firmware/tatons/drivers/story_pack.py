"""Reads the stories in flash. docs/stories.md has the format of their packs.

A story's pack is a voice pack that also holds scenes. Neither its index nor its scenes are kept in memory:
each is read when it is needed. Only a bag that is asked for a story loads this file.
"""

import json
import struct
from binascii import crc32

from tatons.drivers import voice_pack
from tatons.drivers.speech_codec import CODEBOOK_BYTES
from tatons.drivers.voice_pack import HEADER, MAX_INDEX_BYTES, Pack, read_header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE_PREFIX = "story."
ABOUT = "@"  # This entry of the index describes the story. A scene's entry is this and then its number.
MARK_SHIFT = 22  # Whatever a voice's pack leaves in the speaker's NOW_PLAYING register fits in so many bits.


def mark(name: str) -> int:
    """Return the number, from 1 to 255, by which a simulated board can tell which story is being spoken."""
    return int(crc32(name.encode())) % 255 + 1


class StoryPack:
    """An open pack. Its methods raise ValueError if it is not a story's."""

    def __init__(self, file: "Any", name: str = "") -> None:
        self.file = file
        self.name = name
        self.codebook = b""  # It is read only for speaking.
        self.checksum, self.language, self._index_bytes = read_header(file)

    def find(self, name: str) -> "tuple[int, int]":
        """Return an entry's offset in the file, and its size: in frames for a line, or else in bytes."""
        index_at = struct.calcsize(HEADER) + CODEBOOK_BYTES
        self.file.seek(index_at)
        index = self.file.read(min(self._index_bytes, MAX_INDEX_BYTES))
        start = index.index(b"\n" + name.encode() + b" ") + 1
        _, offset, size = index[start : index.index(b"\n", start)].split()
        return index_at + self._index_bytes + int(offset), int(size)

    def read_codebook(self, known: bytes) -> None:
        """Get ready to speak. The codebook is normally the voice's, `known`, which spares a second copy."""
        self.file.seek(struct.calcsize(HEADER))
        codebook = self.file.read(CODEBOOK_BYTES)
        self.codebook = known if codebook == known else codebook

    def identify(self, offset: int) -> int:
        """Return the word that tells a simulated board which line is being spoken."""
        return mark(self.name) << MARK_SHIFT | offset

    def about(self) -> "dict[str, Any]":
        return self._read(ABOUT)

    def scene(self, number: int) -> "dict[str, Any]":
        return self._read(ABOUT + str(number))

    def _read(self, name: str) -> "dict[str, Any]":
        offset, size = self.find(name)
        self.file.seek(offset)
        entry: dict[str, Any] = json.loads(self.file.read(size))
        return entry


class Shelf:
    """The stories that a bag holds. Each is known by the name of its file."""

    def __init__(self, board: "Any") -> None:
        self._board = board
        self._verified: tuple[str, int] | None = None  # Verifying a pack is slow, so the last is remembered.

    def can_tell(self, settings: "dict[str, Any]") -> bool:
        """Whether the children could follow a story with these settings, by ear or on a screen."""
        board = self._board
        if board.has_screen:
            return True
        return bool(
            board.can_speak
            and board.has_speaker
            and settings["volume"]
            and self._language_of(settings["voice"])
        )

    def first_playable(self, voice: str, start: str, skip: int) -> "dict[str, Any] | None":
        """Describe the story called `start`, or the one `skip` places after it, passing over damaged ones.

        If there is no such name, it starts from the first story in the voice's language.
        """
        language = self._language_of(voice)
        names = [name for name in self._board.listdir() if name.startswith(FILE_PREFIX)]
        names.sort(key=lambda name: (not name.startswith(f"{FILE_PREFIX}{language}."), name))
        at = names.index(start) + skip if start in names else 0
        for name in names[at:] + names[:at]:
            if about := self.about(name):
                return about
        return None

    def about(self, name: str) -> "dict[str, Any] | None":
        """Describe a story, or return None if it is missing, damaged, or could not be followed here."""
        try:
            with self._board.open(name, "rb") as file:
                pack = StoryPack(file)
                if self._verified != (name, pack.checksum):
                    file.seek(0)
                    Pack(file, name)
                    self._verified = name, pack.checksum
                about = pack.about()
        except (OSError, ValueError):
            return None
        about.update({"name": name, "checksum": pack.checksum, "language": pack.language})
        return about if about["recorded"] or self._board.has_screen else None

    def scene(self, about: "dict[str, Any]", number: int) -> "dict[str, Any]":
        """Read one scene. Raises OSError or ValueError if the story is no longer as `about` describes it."""
        with self._board.open(about["name"], "rb") as file:
            pack = StoryPack(file)
            if pack.checksum != about["checksum"]:
                raise ValueError("the story has been replaced")
            return pack.scene(number)

    def _language_of(self, voice: str) -> str:
        """Return a voice's language, or no letters if the voice is off or the bag lacks its pack."""
        try:
            with self._board.open(voice_pack.FILE_PREFIX + voice, "rb") as file:
                return read_header(file)[1]
        except (OSError, ValueError):
            return ""


def recording(
    open: "Any", name: str, line: str, codebook: bytes
) -> "tuple[StoryPack, tuple[int, int]] | None":
    """Open a story's pack, and return it with a line's place. Returns None if that line has no recording."""
    try:
        pack = StoryPack(open(name, "rb"), name)
        pack.read_codebook(codebook)
        place = pack.find(line)
    except (OSError, ValueError):
        return None
    return (pack, place) if place[1] else None
