"""A family's own game, as a released page saved it and kept it, opens whole in today's page."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from simulator.own.family import FromDisk, parts_of
from tatons_host.device import backup_file
from tatons_host.voice import pack

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).with_name("988d0f2")
GAME_FILE = (RELEASE / "game.tatons").read_bytes()
GAME = parts_of(GAME_FILE)
# The released page stored each value in IndexedDB as a Uint8Array, which the recording holds in base64.
FILL_STORAGE = """async (local, databases) => {
    Object.assign(localStorage, local);
    for (const [name, { version, stores }] of Object.entries(databases)) {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const [storeName, values] of Object.entries(stores)) {
                const store = opening.result.createObjectStore(storeName);
                for (const [key, text] of Object.entries(values)) {
                    store.put(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)), key);
                }
            }
        };
        await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
        opening.result.close();
    }
}"""


def assert_same_game(saved):
    """The page may add to the file, and may encode the photograph again."""
    parts = parts_of(saved)
    old, new = (json.loads(each["game.json"]) for each in (GAME, parts))
    assert (new["names"], new["tiles"]) == (old["names"], old["tiles"])

    old, new = (np.array(Image.open(io.BytesIO(each["grass.jpg"])), int) for each in (GAME, parts))
    assert new.shape == old.shape and np.abs(new - old).mean() < 2

    old, new = (pack.Contents(each["own.pack"]) for each in (GAME, parts))
    assert new.language == old.language
    for name, words in old.words.items():
        assert (new.words[name], list(new.levels(name))) == (words, list(old.levels(name)))


def test_a_released_game_file_opens_whole(opened, one_file):
    tab = opened(FromDisk, one_file.as_uri(), offline=True)
    tab.open_file(GAME_FILE)
    assert_same_game(tab.saved())
    tab.leave()
    expect(tab.page.locator("#open-bag")).to_contain_text("liège")
    expect(tab.page.locator("#setting-voice [value=own]")).to_be_checked()


def test_all_that_a_released_page_kept_opens_whole(opened, one_file):
    kept = [(RELEASE / name).read_text("utf-8") for name in ("browser.json", "browser-indexeddb.json")]
    tab = opened(FromDisk, one_file.as_uri(), stored=f"({FILL_STORAGE})({', '.join(kept)})", offline=True)
    tab.says("Pause")
    expect(tab.page.locator("html")).to_have_attribute("lang", "fr")
    expect(tab.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    expect(tab.page.get_by_role("radio", name="À tâtons")).to_be_checked()
    expect(tab.page.locator("#memo")).to_contain_text("liège")
    tab.in_menu("#language")

    tab.enter(step="File")
    assert_same_game(tab.saved())
    tab.leave()

    # The family's circuit, its card and the choice of their voice are all in the bag's backup.
    tab.click("Settings")
    with tab.page.expect_download() as download:
        tab.press("#back-up")
    old, new = (
        backup_file.parse(path.read_text("utf-8"), path.name)
        for path in (RELEASE / "browser-backup.txt", download.value.path())
    )
    assert (new.tokens, new.cards) == (old.tokens, old.cards)
    assert {name: new.settings[name] for name in old.settings} == old.settings
