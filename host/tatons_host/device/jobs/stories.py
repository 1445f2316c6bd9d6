"""The jobs that list a bag's stories, and that send and remove some. The firmware is left as it is."""

from tatons_host.device.jobs import held_stories, pico, voices
from tatons_host.device.jobs.needs import Refusal, sentence
from tatons_host.story import pack
from tatons_host.voice import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons_host.device.jobs.needs import Job


def shelf() -> "Job[dict[str, Any]]":
    """Return the bag's stories, as held_stories.checked() describes them, and the room that is left."""
    yield from voices.stop_bag_on_our_image()
    found = yield from _shelf()
    yield from pico.start()
    return found


def put(packs: dict[str, bytes], remove: "Sequence[str]" = ()) -> "Job[dict[str, Any]]":
    """Send these packs, which are given by file name, remove those others, and return the shelf then.

    If anything else must go to make room, the person is asked first.
    """
    check(packs)
    yield from voices.stop_bag_on_our_image()
    held = yield from held_stories.names()
    for name in remove:
        if name not in held:
            raise Refusal(sentence("no_such_story", name=pack.short_name(name)))
    selection = voices.Selection(stories=packs, unwanted=remove, adds_languages=False)
    yield from voices.put((yield from voices.plan(selection)))
    found = yield from _shelf()
    yield from pico.start()
    return found


def check(packs: dict[str, bytes]) -> None:
    """Refuse a pack that a bag could not tell."""
    for name, data in packs.items():
        try:
            about = pack.about(data)
        except ValueError:
            raise Refusal(sentence("bad_story")) from None
        if not pack.is_valid_name(name):
            raise Refusal(sentence("bad_story"))
        if not about.get("recorded"):
            raise Refusal(sentence("story_unrecorded", title=about["title"]))


def _shelf() -> "Job[dict[str, Any]]":
    stories = []
    for name in (yield from held_stories.names()):
        stories.append((yield from held_stories.checked(name)))
    free_bytes = room.bytes_for_own((yield from pico.free_blocks()))
    return {"stories": stories, "free_bytes": free_bytes, "free_seconds": room.seconds_in(free_bytes)}
