"""Checks a family's stories for the page, and holds their packs for the simulated bag.

The page stores each story's text and recordings, and sends them here whenever they change. The packs are
therefore not among the flash's files, which the browser keeps in its small localStorage.
"""

import io
from binascii import a2b_base64, b2a_base64

from tatons.core import validate
from tatons.drivers.voice_pack import read_header
from tatons_host import story_pictures
from tatons_host.story import pack
from tatons_host.story.parse import parse
from tatons_host.voice import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons_host.story.story import Story

_MAX_STORIES = 40  # Each browser that shares a served game may bring its own.


class OwnStories:
    """The packs of a family's stories. They outlive the simulated bag, as the page's copy of them does."""

    def __init__(self) -> None:
        self._by_id: dict[str, tuple[str, bytes]] = {}
        # The simulated flash lists its stories from this very list, so it is only ever changed in place.
        self.names = pack.shipped_names()

    def pack(self, name: str) -> "bytes | None":
        """Return the family's pack of this name, or else the shipped one."""
        return dict(list(self._by_id.values())).get(name) or pack.shipped(name)

    def put(self, request: "dict[str, Any]") -> None:
        """Build the pack of the story `id`, from its `text`, its `codebook` and its `takes`.

        A text that has mistakes, such as an empty one, removes the story. Raises ValueError for a story whose
        recordings are too long.
        """
        story_id, story = _text(request.get("id")), parse(_text(request.get("text")))
        self._by_id.pop(story_id, None)
        try:
            if len(self._by_id) >= _MAX_STORIES:
                raise ValueError(f"the simulator holds {_MAX_STORIES} stories at most")
            if not story.mistakes:
                self._by_id[story_id] = pack.file_name(story), _build(story, request)
        finally:
            self.names[:] = pack.shipped_names() + [name for name, _ in self._by_id.values()]

    def for_real_bag(self, name: str) -> "dict[str, Any]":
        """Return a pack in base64, with its checksum and its size in a bag's flash."""
        data = self.pack(name)
        if not data:
            raise ValueError("there is no such story")
        return {
            "pack": b2a_base64(data).decode().strip(),
            "checksum": read_header(io.BytesIO(data))[0],
            "blocks": room.blocks(len(data)),
        }


def check(text: str) -> "dict[str, Any]":
    """Return the story's summary, with its picture and the key under which each line's recording is kept."""
    story = parse(text)
    summary = pack.summary(story)
    for line, shown in zip(story.lines, summary["lines"]):
        shown["key"] = line.key()
    return dict(summary, picture=story_pictures.cover([scene.picture for scene in story.scenes]))


def _build(story: "Story", request: "dict[str, Any]") -> bytes:
    takes = validate.a_dict("the takes", request.get("takes"))
    frames = {line.name: _decoded(takes.get(line.key(), "")) for line in story.lines}
    return pack.build(story, _decoded(request.get("codebook")), frames)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a story's fields are texts")
    return value


def _decoded(value: object) -> bytes:
    return a2b_base64(_text(value))
