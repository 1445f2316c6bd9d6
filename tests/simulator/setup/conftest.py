import contextlib

import pytest

from device.stand_in import StandIn, voice
from simulator.setup.cable import SCRIPT, Cable
from simulator.tab import Tab
from story.telling import titled
from tatons_host.simulator.site import archive, folder
from tatons_host.story import pack as story_pack
from tatons_host.voice import pack

SMALL_VOICES = {f"voice.{language}": voice(language, 2, 1) for language in pack.LANGUAGES}
SMALL_STORIES = {f"story.{language}.sock": titled("Sock", 1, language) for language in pack.LANGUAGES}
# This is what a page in English puts on a bag.
SMALL_PACKS = SMALL_VOICES | {"story.en.sock": SMALL_STORIES["story.en.sock"]}


def ship_small_stories(patch):
    patch.setattr(story_pack, "shipped", SMALL_STORIES.get)
    patch.setattr(story_pack, "shipped_names", lambda: sorted(SMALL_STORIES))


@pytest.fixture
def packs(monkeypatch):
    """Voices and a story that copy quickly, for `tatons play`."""
    monkeypatch.setattr(pack, "shipped", SMALL_VOICES.get)
    ship_small_stories(monkeypatch)
    return SMALL_PACKS


@pytest.fixture(scope="session")
def small_archive(wasm_runtime):
    """The page's engine, with those voices in place of the real ones."""
    library = archive.library()
    library |= {f"tatons_host/voice/packs/{name}": data for name, data in SMALL_VOICES.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "library", lambda: library)
        return archive.pack(wasm_runtime)


@pytest.fixture(scope="session")
def lone_page(small_archive, tmp_path_factory):
    """The address of a tatons.html that has the small voices and stories, and what it installs."""
    path = tmp_path_factory.mktemp("disk") / folder.PAGE
    with pytest.MonkeyPatch.context() as patch:
        ship_small_stories(patch)
        path.write_bytes(folder.page(small_archive, []))
    return path.as_uri(), SMALL_PACKS


@pytest.fixture
def plug(table, opened, packs, request):
    """A stand-in on the port of `tatons play`, or of the lone file, whose own MicroPython runs the jobs.

    With `beside`, it is a second board for the page of that cable, and starts unplugged.
    """
    with contextlib.ExitStack() as stack:

        def plug(files=None, lone=False, locale="en", beside=None, **about):
            pico = stack.enter_context(StandIn(files, **about))
            if beside:
                return Cable(beside.tab, pico, "other")
            options = {
                "script": SCRIPT,
                "reduced_motion": "reduce",
                "locale": locale,
                "permissions": ["clipboard-read", "clipboard-write"],
            }
            tab = (
                opened(Tab, request.getfixturevalue("lone_page")[0], **options) if lone else table(**options)
            )
            return Cable(tab, pico)

        yield plug
