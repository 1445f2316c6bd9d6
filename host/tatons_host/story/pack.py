"""Builds a story's pack, reads one back, and finds the shipped ones. This module also runs on MicroPython.

A story's pack is a voice pack whose phrases are the story's lines. It also holds the scenes, as JSON.
"""

import io
import json
import os
from binascii import crc32

from tatons.core import validate
from tatons.drivers import speech_codec as codec
from tatons.drivers.story_pack import ABOUT, FILE_PREFIX, StoryPack
from tatons.drivers.voice_pack import Pack
from tatons_host.errors import described
from tatons_host.story import routes
from tatons_host.story.story import MAX_SECONDS, Line, Scene, Story
from tatons_host.voice import pack as voice_pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXTS_FOLDER = __file__[: -len("pack.py")] + "stories/"
_OWN_PREFIX = "own-"
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789._-"


def file_name(story: Story, shipped_name: "str | None" = None) -> str:
    """Return the pack's name on a bag. A family's story is known by its title, whatever its version."""
    assert story.title
    name = shipped_name or f"{_OWN_PREFIX}{crc32(story.title.words.encode()):08x}"
    return f"{FILE_PREFIX}{story.language}.{name}"


def is_own(name: str) -> bool:
    return name.split(".")[-1].startswith(_OWN_PREFIX)


def short_name(name: str) -> str:
    """Return the name by which the commands know a story's file, such as en.sock."""
    return name[len(FILE_PREFIX) :]


def language_of(name: str) -> str:
    return short_name(name).partition(".")[0]


def is_valid_name(name: str) -> bool:
    """Whether a file of this name would be taken for a story, and could be named in a link command."""
    is_plain = len(name) <= 48 and not name.strip(_NAME_LETTERS)
    return is_plain and any(name.startswith(f"{FILE_PREFIX}{each}.") for each in voice_pack.LANGUAGES)


def shipped_names() -> list[str]:
    """Return the file names of the shipped packs."""
    try:
        return sorted(name for name in os.listdir(voice_pack.SHIPPED_FOLDER) if name.startswith(FILE_PREFIX))
    except OSError:
        return []


def shipped(name: str) -> "bytes | None":
    return voice_pack.read_shipped(name) if is_valid_name(name) else None


def summary(story: Story) -> "dict[str, Any]":
    """Return what the page shows of a text that it has parsed, in types that JSON holds."""
    mistakes = [dict(described(error), line=at) for at, error in story.mistakes]
    paths, seconds = (0, 0.0) if mistakes else routes.paths(story)
    return {
        "mistakes": mistakes,
        "name": None if mistakes else file_name(story),
        "title": story.title.words if story.title else None,
        "language": story.language,
        "lines": [dict(_line(line), line=line.at) for line in story.lines],
        "paths": paths,
        "play_seconds": round(seconds),
        "speech_seconds": round(story.estimated_seconds()),
    }


def build(story: Story, codebook: bytes = b"", frames: "dict[str, bytes] | None" = None) -> bytes:
    """Return the pack of a story that has no mistakes. `frames` has the recordings, by their lines' names.

    A pack that lacks some can be played only on a screen. Raises ValueError if they are too long together.
    """
    assert story.title and not story.mistakes
    phrases = {line.name: (line.words, (frames or {}).get(line.name, b"")) for line in story.lines}
    seconds = _seconds(sum(len(sound) for _, sound in phrases.values()))
    if seconds > MAX_SECONDS:
        raise validate.error(
            "story_seconds",
            "the recordings last {seconds} s, and a story has {count} s at most",
            seconds=int(seconds) + 1,
            count=MAX_SECONDS,
        )
    about = {
        "title": _line(story.title),
        "recorded": all(sound for _, sound in phrases.values()),
        "seconds": round(seconds),
        "scenes": len(story.scenes),
    }
    entries = [(ABOUT, about)] + [
        (f"{ABOUT}{number}", _scene(scene, story)) for number, scene in enumerate(story.scenes)
    ]
    data = [(name, json.dumps(entry).encode()) for name, entry in entries]
    return voice_pack.assemble(story.language, codebook or bytes(codec.CODEBOOK_BYTES), phrases, data)


def about(data: bytes) -> "dict[str, Any]":
    """Return a pack's title, language and length, and whether it is all recorded. Raises ValueError."""
    language = Pack(io.BytesIO(data), "").language
    try:
        entry = StoryPack(io.BytesIO(data)).about()
        return dict(entry, title=entry["title"]["words"], language=language)
    except (LookupError, TypeError):
        raise ValueError("it is not a story") from None


def _seconds(frame_bytes: int) -> float:
    return frame_bytes // codec.FRAME_BYTES * codec.FRAME_SAMPLES / codec.RATE


def _line(line: Line) -> "dict[str, Any]":
    return {"name": line.name, "words": line.words, "ogre": line.ogre}


def _scene(scene: Scene, story: Story) -> "dict[str, Any]":
    def numbers(scenes: list[Scene]) -> list[int]:
        return [story.scenes.index(each) for each in scenes]

    return {
        "picture": scene.picture or scene.find,
        "lines": [_line(line) for line in scene.lines],
        "find": scene.find,
        "wrong": [_line(line) for line in scene.wrong or story.wrong] if scene.find else [],
        "next": numbers(scene.next),
        "choices": {terrain: numbers(scenes) for terrain, scenes in scene.choices.items()},
    }
