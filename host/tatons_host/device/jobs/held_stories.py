"""Reads what stories a stopped Pico holds. It imports nothing there, since the firmware may be changing."""

import io
import json
import struct
from binascii import a2b_base64

from tatons.drivers.speech_codec import CODEBOOK_BYTES
from tatons.drivers.story_pack import ABOUT, FILE_PREFIX, StoryPack
from tatons.drivers.voice_pack import CHECKED_FROM, HEADER, MAX_INDEX_BYTES
from tatons_host.device.jobs import pico
from tatons_host.story import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons_host.device.jobs.needs import Job

_TO_INDEX_END = struct.calcsize(HEADER) + CODEBOOK_BYTES + MAX_INDEX_BYTES
_CRC = f"""
def crc(path):
    total = 0
    with open(path, 'rb') as file:
        file.seek({CHECKED_FROM})
        while chunk := file.read(2048):
            total = binascii.crc32(chunk, total)
    return total
"""


def names() -> "Job[list[str]]":
    """Return the stories' file names. A maker's own story.py or story.txt is not one."""
    found = yield from pico.value(f"[name for name in os.listdir('/') if name.startswith({FILE_PREFIX!r})]")
    return sorted(name for name in found if pack.is_valid_name(name))


def about(name: str) -> "Job[dict[str, Any]]":
    """Describe one story. One that cannot be read has its file's name for a title, and no checksum."""
    found = {"name": name, "title": pack.short_name(name), "language": pack.language_of(name)}
    start = a2b_base64((yield from pico.call("read", name, 0, _TO_INDEX_END)))
    try:
        story = StoryPack(io.BytesIO(start))
        offset, size = story.find(ABOUT)
        entry = json.loads(
            a2b_base64((yield from pico.call("read", name, offset, min(size, pico.CHUNK_BYTES))))
        )
        return dict(found, title=entry["title"]["words"], seconds=entry["seconds"], checksum=story.checksum)
    except (ValueError, LookupError, TypeError):
        return dict(found, seconds=0, checksum=None)


def checked(name: str) -> "Job[dict[str, Any]]":
    """Describe one story as about() does, and add its size, and whether it is damaged or a family's own."""
    found = yield from about(name)
    yield from pico.run(_CRC)
    size, checksum = yield from pico.value(f"[size({name!r}), crc({name!r})]")
    return dict(found, size=size, damaged=checksum != found["checksum"], own=pack.is_own(name))
