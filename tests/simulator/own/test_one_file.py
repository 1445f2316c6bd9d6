"""What the browser keeps, and the file that goes out and in."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from simulator.desk import eventually
from simulator.own.family import (
    NAMES,
    SAMPLE,
    TILES,
    FromDisk,
    check_upright_and_nowhere,
    game_file,
    layout,
    parts_of,
    photograph,
    zipped,
)
from simulator.tab import PHONE

pytestmark = pytest.mark.slow

SPY = """
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (...given) {
        window.spoke = true;
        return copy.apply(this, given);
    };
"""


def test_version_1_opens_whole_and_outlives_the_tab(opened, one_file):
    t = opened(FromDisk, one_file.as_uri(), script=SPY, permissions=["microphone"], offline=True, **PHONE)
    t.open_file(SAMPLE.read_bytes())
    expect(t.part("offer")).to_be_hidden()
    t.says("This browser may erase them", "own-keeping")
    t.leave()
    expect(t.page.locator("#setting-voice [value=own]")).to_be_checked()
    t.page.close()
    t.page = t.open_page()
    expect(t.page.locator("#open-bag")).to_contain_text(NAMES["snow"])
    eventually(lambda: t.page.evaluate("import('page/view.js').then(({ view }) => view.own_voice)"))
    t.press("#button")
    eventually(lambda: t.page.evaluate("window.spoke"))  # With no pack, it would only beep.
    t.enter(step="File")
    kept, sample = parts_of(t.saved()), parts_of(SAMPLE.read_bytes())
    assert json.loads(kept["game.json"]) == {"version": 2, "names": NAMES, "tiles": TILES, "voice": "own"}
    assert kept.keys() == sample.keys() and sample["own.pack"][-2000:] in kept["own.pack"]
    check_upright_and_nowhere(kept["grass.jpg"])
    t.step("Voice")
    t.record()


def test_two_tabs_keep_each_others_changes(family):
    t = family()
    first, second = t.page, t.open_page()
    for t.page, name in [(first, "moss"), (second, "cork")]:
        t.enter(step="Terrains")
        if name == "cork":
            expect(t.part("name")).to_have_value("moss")
            t.press("#own [data-next]")
        t.part("name").fill(name)
    expect(first.locator("#open-bag")).to_contain_text("mossmosscorkcork")
    t.step("File")
    t.click("Erase it all from this browser")
    t.press("#sure [data-close=yes]")
    expect(first.locator("#open-bag")).to_contain_text("grassgrasssandsand")


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def bad_files():
    good, parts = SAMPLE.read_bytes(), parts_of(SAMPLE.read_bytes())
    bomb = bytearray(game_file({"own.pack": bytes(20_000_000)}))
    yield bytes(bomb), "own.pack is larger than the limit"
    at = bomb.rindex(b"PK\1\2") + 24
    bomb[at : at + 4] = (1000).to_bytes(4, "little")
    yield bytes(bomb), "own.pack is damaged"
    yield b"", "not a file that this page saved"
    yield zipped({"word/document.xml": ""}), "not a file that this page saved"
    yield good[:-30], "cut short"
    yield good + bytes(15_000_000), "limit of 15 MB"
    yield flipped(good, good.index(b"\xff\xd8") + 900), "grass.jpg is damaged"
    yield flipped(good, good.rindex(b"own.pack")), "list of contents is damaged"
    yield flipped(good, len(good) - 12), "list of contents is damaged"
    yield game_file({f"{number}": "" for number in range(100)}), "over 100 files"
    yield game_file({"copy/game.json": "{}"}), "game.json twice"
    yield zipped(parts, zipfile.ZIP_BZIP2), "game.json is damaged"
    yield zipped({"game.json": "[" * 9000}), "game.json is damaged"
    yield game_file(version=3), "version 3, from a later release"
    yield game_file(names={"grass": "m" * 21}), "up to 20 characters"
    yield game_file(names={"__proto__": "moss"}), "six terrains"
    yield game_file(tiles=[[["lava"], []]] * 8), "8 tiles of two faces"
    yield game_file(circuit=layout(["1A", "1B"])), "game.json is damaged"
    yield game_file(draft=layout(["9A"])), "game.json is damaged"
    yield game_file(cards={"__proto__": {"name": "", "words": ""}}), "game.json is damaged"
    yield game_file(version=2, stories=["game"]), "game.json is damaged"
    yield game_file(version=2, stories=["story_0123abcd"]), "story_0123abcd.txt is damaged"
    story = {"story_0123abcd.txt": "", "story_0123abcd.pack": parts["own.pack"][:-1]}
    yield game_file(story, version=2, stories=["story_0123abcd"]), "story_0123abcd.pack is damaged"
    yield game_file(voice="own\nblank"), "game.json is damaged"
    yield (
        game_file({"ice.jpg": '<svg xmlns="http://www.w3.org/2000/svg" onload="console.log(1)"/>'}),
        "ice.jpg is damaged",
    )
    yield game_file({"own.pack": flipped(parts["own.pack"], 3000)}), "own.pack is damaged"


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(family):
    t = family()
    t.open_file(SAMPLE.read_bytes())
    before = t.saved()
    for number, (data, cause) in enumerate(bad_files()):
        t.give("open", **{f"{number}.tatons": data})
        t.answers(f"{number}.tatons: ")
        t.answers(cause)
    t.give("open", **{"other.tatons": game_file(names={})})
    t.press("#sure [data-close=no]")
    t.page.reload()
    t.enter(step="File")
    assert t.saved() == before


def test_a_file_that_was_unzipped_edited_and_zipped_again(family):
    parts = parts_of(SAMPLE.read_bytes()) | {"grass.jpg": photograph()}
    parts["game.json"] = "\ufeff" + json.dumps(json.loads(parts["game.json"]), indent=2).replace(
        "moss", " mo\\u202ess"
    )
    t = family()
    t.open_file(
        zipped({f"my game/{name}": data for name, data in parts.items()} | {"__MACOSX/._game.json": "x"})
    )
    kept = parts_of(t.saved())
    assert json.loads(kept["game.json"])["names"] == NAMES | {"grass": "mo ss"}
    check_upright_and_nowhere(kept["grass.jpg"])


IN_STORE = """([method, ...given]) => new Promise((resolve) => {
    indexedDB.open("tatons.own").onsuccess = ({ target }) => {
        const files = target.result.transaction("files", "readwrite").objectStore("files");
        const request = files[method](...given.map((each) => (each.map ? Uint8Array.from(each) : each)));
        files.transaction.oncomplete = () => resolve(request.result && [...request.result]);
    };
})"""


def test_what_a_later_release_stored_is_not_lost(family):
    t = family()
    later = game_file(version=3)
    t.enter()
    t.page.evaluate(IN_STORE, ["put", list(later), "game"])
    t.page.reload()
    t.enter()
    t.says("from a later release", "own-keeping")
    assert t.saved() == later
    t.step("Terrains")
    t.part("name").fill("moss")
    eventually(lambda: t.page.evaluate(IN_STORE, ["get", "unread"]) == list(later))


def test_a_browser_that_keeps_nothing_says_so_and_still_saves_the_file(family):
    t = family(script="indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    t.enter(step="Terrains")
    t.part("name").fill("moss")
    t.says("cannot keep your work", "own-offer")
    assert json.loads(parts_of(t.saved("offer-save"))["game.json"])["names"] == {"grass": "moss"}


def test_a_game_that_the_browser_fails_to_read_is_not_overwritten(family):
    t = family(
        script="if (window.name === 'failing') "
        "IDBObjectStore.prototype.get = () => { throw new DOMException('', 'UnknownError'); }"
    )
    t.enter(step="Terrains")
    t.part("name").fill("moss")
    kept = t.saved("offer-save")
    t.page.evaluate("window.name = 'failing'")
    t.page.reload()
    t.enter(step="Terrains")
    t.part("name").fill("straw")
    t.says("cannot keep your work", "own-offer")
    t.page.evaluate("window.name = ''")
    t.page.reload()
    t.enter(step="File")
    assert t.saved() == kept
