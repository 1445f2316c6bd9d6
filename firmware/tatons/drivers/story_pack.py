"""Reads a story's pack, which is a voice pack that also holds scenes. docs/stories.md has the format.

It keeps neither the index nor the scenes in memory, and reads each from flash when it is needed.
"""

import json
import struct

from tatons.drivers.speech_codec import CODEBOOK_BYTES
from tatons.drivers.voice_pack import HEADER, MAX_INDEX_BYTES, read_header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE_PREFIX = "story."
ABOUT = "@"  # This entry of the index describes the story. A scene's entry is this and then its number.


class StoryPack:
    """An open pack. Its methods raise ValueError if it is not a story's."""

    def __init__(self, file: "Any") -> None:
        self.file = file
        self.checksum, self.language, self._index_bytes = read_header(file)

    def find(self, name: str) -> "tuple[int, int]":
        """Return an entry's offset in the file, and its size: in frames for a line, or else in bytes."""
        index_at = struct.calcsize(HEADER) + CODEBOOK_BYTES
        self.file.seek(index_at)
        index = self.file.read(min(self._index_bytes, MAX_INDEX_BYTES))
        start = index.index(b"\n" + name.encode() + b" ") + 1
        _, offset, size = index[start : index.index(b"\n", start)].split()
        return index_at + self._index_bytes + int(offset), int(size)

    def about(self) -> "dict[str, Any]":
        return self._read(ABOUT)

    def scene(self, number: int) -> "dict[str, Any]":
        return self._read(ABOUT + str(number))

    def _read(self, name: str) -> "dict[str, Any]":
        offset, size = self.find(name)
        self.file.seek(offset)
        entry: dict[str, Any] = json.loads(self.file.read(size))
        return entry
