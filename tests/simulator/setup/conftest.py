import contextlib

import pytest

from device.stand_in import StandIn, voice
from simulator.setup.cable import SCRIPT, Cable
from simulator.tab import Tab
from tatons_host.simulator.site import archive, folder
from tatons_host.voice import pack

SMALL_PACKS = {f"voice.{language}": voice(language, 2, 1) for language in pack.LANGUAGES}
# The page lists these, but a test must put them beside it.
FILES_OF_THE_SITE = [
    {"name": "tatons.uf2", "kind": "firmware"},
    {"name": "tatons-licences.txt", "kind": "notices"},
]


@pytest.fixture
def packs(monkeypatch):
    """Voices that copy quickly, for `tatons play`."""
    monkeypatch.setattr(pack, "shipped", SMALL_PACKS.get)
    return SMALL_PACKS


@pytest.fixture(scope="session")
def lone_page(wasm_runtime, tmp_path_factory):
    """The address of tatons.html, with those voices in place of the real ones, and the voices."""
    library = archive.library()
    library |= {f"tatons_host/voice/packs/{name}": data for name, data in SMALL_PACKS.items()}
    path = tmp_path_factory.mktemp("disk") / folder.PAGE
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "library", lambda: library)
        path.write_bytes(folder.page(archive.pack(wasm_runtime), FILES_OF_THE_SITE))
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
