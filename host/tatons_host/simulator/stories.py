"""Collects what the page needs to offer the shipped stories, without opening their packs."""

import io
from typing import Any

from tatons.drivers.story_pack import StoryPack
from tatons_host import story_pictures
from tatons_host.story import pack
from tatons_host.story.story import MAX_SECONDS
from tatons_host.voice import room


def about() -> dict[str, Any]:
    french = {name: word for word, name in story_pictures.FRENCH.items()}
    return {
        "shipped": [_describe(name, data) for name, data in shipped_packs().items()],
        "pictures": {
            name: {"art": story_pictures.art_name(name), "french": french.get(name)}
            for name in story_pictures.NAMES
        },
        "max_seconds": MAX_SECONDS,
    }


def shipped_packs() -> dict[str, bytes]:
    return {name: pack.shipped(name) or b"" for name in pack.shipped_names()}


def _describe(name: str, data: bytes) -> dict[str, Any]:
    story = StoryPack(io.BytesIO(data))
    pictures = [story.scene(number)["picture"] for number in range(story.about()["scenes"])]
    return {
        "name": name,
        "title": story.about()["title"]["words"],
        "language": story.language,
        # A shipped story's name, such as "sock", says best what it is about.
        "picture": story_pictures.cover([name.rpartition(".")[2], *pictures]),
        "checksum": story.checksum,
        "blocks": room.blocks(len(data)),
    }
