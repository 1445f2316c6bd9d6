"""Decides which voices and stories fit in a Pico's file system. This module also runs on MicroPython."""

from tatons.drivers.speech_codec import FRAME_BYTES, FRAME_SAMPLES, RATE
from tatons.drivers.voice_pack import FILE_PREFIX
from tatons_host.errors import BadInput
from tatons_host.story import pack as story_pack
from tatons_host.voice import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BLOCK_BYTES = 4096
SPARE_BLOCKS = 12  # This many blocks stay free, so that littlefs can spread the store's writes over them.
# This many stay free even during a copy, so that the bag can still save if the installation stops there.
WORKING_BLOCKS = 6
_DATA_BYTES_PER_BLOCK = BLOCK_BYTES - 8  # littlefs keeps two 4-byte pointers in a block, on average.


def blocks(size: int) -> int:
    """Return how many blocks a file of `size` bytes takes."""
    return (size + _DATA_BYTES_PER_BLOCK - 1) // _DATA_BYTES_PER_BLOCK


def bytes_for_own(free_blocks: int) -> int:
    """Return the size of the largest pack, a family's voice or a story, that fits in the free blocks."""
    return max(0, free_blocks - SPARE_BLOCKS) * _DATA_BYTES_PER_BLOCK


def seconds_in(size: int) -> int:
    """Return about how many seconds of speech so many bytes hold."""
    return size // FRAME_BYTES * FRAME_SAMPLES // RATE


def fitting(free_blocks: int, sizes: "Sequence[tuple[str, int]]") -> list[str]:
    """Return the names of the files that fit, when each in turn is given its room if there is enough."""
    names: list[str] = []
    for name, size in sizes:
        if name not in names and blocks(size) <= free_blocks - SPARE_BLOCKS:
            names.append(name)
            free_blocks -= blocks(size)
    return names


def shipped_voices(languages: "Sequence[str]") -> "list[tuple[str, bytes]]":
    named = [(FILE_PREFIX + language, pack.shipped(FILE_PREFIX + language)) for language in languages]
    return [(name, data) for name, data in named if data]


def shipped_stories(language: str) -> "list[tuple[str, bytes]]":
    names = [name for name in story_pack.shipped_names() if story_pack.language_of(name) == language]
    return [(name, story_pack.shipped(name) or b"") for name in names]


def choose(
    free_blocks: int,
    languages: "Sequence[str]" = pack.LANGUAGES,
    own: "bytes | None" = None,
    stories: "dict[str, bytes] | None" = None,
) -> dict[str, bytes]:
    """Return the packs for an empty drive, by their file names. jobs/voices.py plans for one that is in use.

    The family's own voice comes first, then the first language, the stories, and the other languages. By
    default the stories are those of the first language that fit. It is an error if the own voice, or a story
    that was asked for, does not fit.
    """
    if own and len(own) > bytes_for_own(free_blocks):
        size_kb, room_kb = len(own) // 1024, bytes_for_own(free_blocks) // 1024
        raise BadInput(
            f"The recordings take {size_kb} KB, and the Pico has room for {room_kb} KB. Leave some out."
        )
    usual = shipped_stories(languages[0]) if languages and stories is None else []
    packs = [(pack.OWN_FILE, own)] if own else []
    packs += shipped_voices(languages[:1]) + list((stories or {}).items()) + usual
    packs += shipped_voices(languages[1:])
    names = fitting(free_blocks, [(name, len(data)) for name, data in packs])
    for name in stories or ():
        if name not in names:
            raise BadInput(f"There is no room for the story {story_pack.short_name(name)}. Choose fewer.")
    return {name: data for name, data in packs if name in names}
