"""The jobs by which the page chooses a real bag's stories. This module also runs on MicroPython."""

from binascii import a2b_base64

from tatons_host.device.jobs import pico, stories
from tatons_host.voice import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons_host.device.jobs.needs import Job

    Table = dict[str, Any]


def look(request: "Table") -> "Job[Table]":
    bag = yield from pico.describe()
    return _for_page(bag["id"], (yield from stories.shelf()))


def put(request: "Table") -> "Job[Table]":
    """Send `packs` to the bag whose id is `bag`, and take off it the stories named in `remove`.

    Any other bag is only looked at.
    """
    bag = yield from pico.describe()
    if bag["id"] != request["bag"]:
        return _for_page(bag["id"], (yield from stories.shelf()))
    packs = {name: a2b_base64(encoded) for name, encoded in request.pop("packs").items()}
    return _for_page(bag["id"], (yield from stories.put(packs, request["remove"])))


def _for_page(bag_id: str, shelf: "Table") -> "Table":
    """Give all sizes in blocks. A damaged story has no checksum, so that the page offers to copy it again."""
    held = [
        dict(
            story, blocks=room.blocks(story["size"]), checksum=None if story["damaged"] else story["checksum"]
        )
        for story in shelf["stories"]
    ]
    blocks = room.blocks(shelf["free_bytes"]) + sum(room.blocks(story["size"]) for story in shelf["stories"])
    return {"id": bag_id, "room": blocks, "held": held}
