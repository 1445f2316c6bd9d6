"""Finds the shipped voice packs, assembles new ones, and reads them back.

docs/voice.md has the format. This module also runs on MicroPython, for the virtual board.
"""

import io
import json
import struct
from array import array
from binascii import crc32

from tatons.drivers import speech_codec as codec
from tatons.drivers import voice_pack
from tatons.drivers.speech_decoder import decode
from tatons.drivers.voice_pack import FILE_PREFIX, Pack

LANGUAGES = voice_pack.SHIPPED
OWN_FILE = FILE_PREFIX + voice_pack.OWN
SHIPPED_FOLDER = __file__[: -len("pack.py")] + "packs/"
# A Pico has room for this much beside one shipped voice. It is enough for every phrase but those of the
# set-up menu, said a quarter more slowly than in the shipped voices.
MAX_SECONDS = 273
MAX_BYTES = 626 * 1024  # This is the size of a pack of MAX_SECONDS, with its index and its words.

_shipped_cache: dict[str, bytes] = {}


def shipped(name: str) -> "bytes | None":
    """Return the pack that `tatons install` puts on the Pico under this file name, or None."""
    return read_shipped(name) if name in [FILE_PREFIX + language for language in LANGUAGES] else None


def read_shipped(name: str) -> "bytes | None":
    """Return a file of SHIPPED_FOLDER, which has the voices and the stories, or None if it is not there."""
    if name not in _shipped_cache:
        try:
            with open(SHIPPED_FOLDER + name, "rb") as file:
                _shipped_cache[name] = file.read()
        except OSError:
            pass
    return _shipped_cache.get(name)


def language_of(data: bytes) -> "str | None":
    """Return the language in a pack's header, or None if `data` does not start with such a header."""
    try:
        return voice_pack.read_header(io.BytesIO(data))[1]
    except ValueError:
        return None


def assemble(
    language: str,
    codebook: bytes,
    phrases: "dict[str, tuple[str, bytes]]",
    entries: "list[tuple[str, bytes]] | None" = None,
) -> bytes:
    """Return a pack of these phrases, which are given by name, each with its words and its encoded frames.

    A story's pack also has `entries` that are not sound, whose sizes the index gives in bytes.
    """
    body = json.dumps({name: words for name, (words, _) in phrases.items()}).encode() + b"\n"
    index = b"\n"
    for name, data in entries or []:
        index += f"{name} {len(body)} {len(data)}\n".encode()
        body += data
    offsets: dict[tuple[str, bytes], int] = {}
    sounds: list[bytes] = []
    sound_bytes = 0
    for name, phrase in phrases.items():
        if phrase not in offsets:  # Two names for the same words and sound share one copy of the frames.
            offsets[phrase] = len(body) + sound_bytes if phrase[1] else 0
            sounds.append(phrase[1])
            sound_bytes += len(phrase[1])
        index += f"{name} {offsets[phrase]} {len(phrase[1]) // codec.FRAME_BYTES}\n".encode()
    if len(index) > voice_pack.MAX_INDEX_BYTES:
        raise ValueError("the index is longer than the firmware reads")
    after_header = codebook + index + body + b"".join(sounds)

    def header(crc: int) -> bytes:
        return struct.pack(voice_pack.HEADER, voice_pack.MAGIC, crc, language.encode(), len(index))

    return header(crc32(header(0)[voice_pack.CHECKED_FROM :] + after_header)) + after_header


def _parse_words(line: bytes) -> dict[str, str]:
    """Parse the pack's table of words. The bag never reads it, so a damaged table counts as an empty one."""
    try:
        return {name: text for name, text in json.loads(line).items() if isinstance(text, str)}
    except (ValueError, AttributeError, RuntimeError):
        return {}


class Contents:
    """A whole pack, read as the firmware reads it. Raises ValueError if the firmware would refuse it."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._pack = pack = Pack(io.BytesIO(data), "")
        self.language = pack.language
        self.codebook = pack.codebook
        self.words: dict[str, str] = _parse_words(data[pack.body_at : data.find(b"\n", pack.body_at)])

    def name_at(self, offset: int) -> str:
        """Return the name of the phrase whose frames begin at `offset`, or the first if it has several."""
        index = self._pack.index
        end = index.find(f" {offset - self._pack.body_at} ".encode())
        return index[index.rfind(b"\n", 0, end) + 1 : end].decode()

    def seconds(self, name: str) -> float:
        location = self._pack.find(name)
        if not location:
            raise ValueError("it is damaged")
        return location[1] * codec.FRAME_SAMPLES / codec.RATE

    def frames(self, name: str) -> bytes:
        location = self._pack.find(name)
        if not location:
            raise KeyError(name)
        return self._data[location[0] : location[0] + location[1] * codec.FRAME_BYTES]

    def levels(self, name: str, level: int = codec.FULL_LEVEL) -> "array[int]":
        """Return the phrase as the PWM levels that the firmware's decoder gives, at the volume `level`."""
        frames, size = self.frames(name), codec.FRAME_BYTES
        levels = array("H", bytes(2 * len(frames) // size * codec.FRAME_SAMPLES))
        state = codec.new_state(level, 1 << 20)
        for at in range(0, len(frames), size):
            decode(frames[at : at + size], self.codebook, state, levels)
        return levels
