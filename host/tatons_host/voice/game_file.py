"""Reads the voice pack and the stories out of a `.tatons` file.

The page saves a family's names, pictures, tiles, stories and recordings in that file, whose format is in
docs/own-game.md. The commands need only its recordings. The page also takes its limits from here.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tatons_host.voice import pack

MAGIC = b"PK"  # A `.tatons` file is a ZIP archive.
VERSION = 2  # Version 2 added the stories.
DESCRIPTION = "game.json"
VOICE = "own.pack"
MAX_BYTES = 15_000_000
MAX_ENTRIES = 100
MAX_DESCRIPTION_BYTES = 20_000
MAX_PICTURE_BYTES = 600_000
MAX_NAME_CHARACTERS = 20
STORY_ID = "story_[0-9a-f]{8}"  # This pattern, with .txt or .pack, names the two files of a story.
MAX_STORIES = 10
MAX_STORY_BYTES = 200_000
PICTURE_PIXELS = 600  # This is about a token's width at 300 dpi.


def pack_from_zip(data: bytes) -> bytes:
    """Return the voice pack in a `.tatons` file, or raise a ValueError that gives the cause."""
    with _opened(data) as archive:
        return _read_voice(partial(_read_entry, archive))


def stories_from_zip(data: bytes) -> list[tuple[str, bytes]]:
    """Return the text and the recordings of each story that has some, or raise a ValueError."""
    stories = []
    with _opened(data) as archive:
        _check_version(_read_entry(archive, DESCRIPTION, MAX_DESCRIPTION_BYTES) or b"")
        for name in sorted(map(base_name, archive.namelist())):
            if match := re.fullmatch(rf"({STORY_ID})\.txt", name):
                text = _read_entry(archive, name, MAX_STORY_BYTES) or b""
                if recordings := _read_entry(archive, f"{match[1]}.pack", pack.MAX_BYTES):
                    stories.append((text.decode("utf-8-sig"), recordings))
    return stories


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MAX_ENTRIES:
                raise ValueError(f"it holds over {MAX_ENTRIES} files")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OverflowError):
        raise ValueError("it is damaged") from None


def pack_from_files(paths: list[Path]) -> bytes:
    """Return the voice pack among the files of an unzipped game, or raise ValueError or OSError."""

    def read(name: str, limit: int) -> bytes | None:
        index = _index_of(name, (path.name for path in paths))
        if index is None:
            return None
        _check_size(name, paths[index].stat().st_size, limit)
        return paths[index].read_bytes()

    return _read_voice(read)


def base_name(path: str) -> str:
    """Return a file's name in lower case and without its folder, which zipping the files again often adds.

    Windows PowerShell writes a backslash after the folder, and other systems unzip that into the file's name.
    """
    return re.split(r"[/\\]", path)[-1].lower()


def _read_voice(read: Callable[[str, int], bytes | None]) -> bytes:
    """Check the game's version and return its pack. `read` takes a file's name and a limit on its size."""
    description = read(DESCRIPTION, MAX_DESCRIPTION_BYTES)
    if description is None:
        raise ValueError(f"it is a ZIP file with no {DESCRIPTION}, so the page did not save it")
    _check_version(description)
    voice = read(VOICE, pack.MAX_BYTES)
    if voice is None:
        raise ValueError("it holds no recordings of the bag's phrases")
    return voice


def _read_entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes | None:
    index = _index_of(name, archive.namelist())
    if index is None:
        return None
    entry = archive.infolist()[index]
    if entry.flag_bits & 1:  # This bit marks an encrypted entry.
        raise ValueError("it is locked with a password; zip it again without one")
    _check_size(name, entry.file_size, limit)
    if entry.header_offset < 0 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(entry) as file:
        return file.read(limit + 1)


def _index_of(name: str, paths: Iterable[str]) -> int | None:
    found = [index for index, path in enumerate(paths) if base_name(path) == name]
    if len(found) > 1:
        raise ValueError(f"it holds {name} twice")
    return found[0] if found else None


def _check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"its {name} is larger than the limit of {limit // 1000} KB")


def _check_version(description: bytes) -> None:
    try:
        version = json.loads(description.decode("utf-8-sig"))["version"]
    except (ValueError, KeyError, TypeError, RecursionError):
        version = None
    if type(version) not in (int, float) or version % 1 or version < 1:  # JSON does not tell 1.0 from 1.
        raise ValueError(f"its {DESCRIPTION} is damaged")
    if version > VERSION:
        raise ValueError(f"it is of version {version}, from a later release")
