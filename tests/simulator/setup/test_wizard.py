"""The set-up of a bag, in Chromium, against the quick stand-in."""

import http.server
import itertools
import os
import threading
from base64 import b64encode
from functools import partial

import pytest
from playwright.sync_api import expect

from device.bags import stored
from device.measurements import FITTED, HEALTHY, WIRING_FAULTS, in_turn, silent
from device.stand_in import PICO_W_BLOCKS, first_release, installed, our_firmware, store_of, voice
from simulator.desk import eventually
from simulator.setup.cable import SCRIPT
from simulator.tab import Tab
from tatons import __version__
from tatons.loop import first_voice
from tatons.probes.bench import HIGH, OPEN
from tatons.state.cards import DECK
from tatons_host import words
from tatons_host.device import backup_file
from tatons_host.device.compiled import compiled_firmware
from tatons_host.device.jobs.layout import BUNDLE, MAIN
from tatons_host.device.jobs.pico import CHUNK_BYTES
from tatons_host.simulator.site import folder, web_app
from tatons_host.story import pack as story_pack
from tatons_host.virtual.tags import STARTER_SET, STARTER_UIDS

pytestmark = pytest.mark.slow

STORE = store_of("1458c6a", "cards-and-lock")
TESTED_STOCK = "https://micropython.org/resources/firmware/RPI_PICO-20250415-v1.25.0.uf2"
OWN = {"voice.own": voice("fr", 3)}


def unstored(pico):
    return {name: data for name, data in pico.files().items() if not name.startswith("bag.")}


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_from_a_new_pico_to_a_first_turn(plug, packs, language):
    """Set TATONS_SHOTS to a folder to keep a picture of each screen."""
    catalogue = words.load(language)
    setup, choices = catalogue["page"]["setup"], catalogue["device"]["choices"]
    measured = silent(OPEN, HIGH) | FITTED | {"search": in_turn([], [], ["04010203040506"])}
    measured["question_reader"] = in_turn(measured["question_reader"], HEALTHY["question_reader"])
    c = plug(lone=language == "fr", locale=language, measured=measured)
    shots = itertools.count()

    def keep_picture():
        if pictures := os.environ.get("TATONS_SHOTS"):
            c.page.screenshot(path=f"{pictures}/{language}-{next(shots):02}.png")

    def take(*labels):
        for label in map(words.typeset, labels):
            expect(c.page.get_by_role("button", name=label, exact=True)).to_be_visible()
            keep_picture()
            c.click(label)

    def do(*names):
        take(*(setup["do"][name] for name in names))

    c.tab.click(words.typeset(setup["door"]))
    do("is_new", "next")
    c.shows("python3 run.py image -o tatons.uf2")
    expect(c.page.locator("#setup a")).to_have_attribute("href", TESTED_STOCK)
    c.pico.flash(our_firmware())
    do("next", "connect")
    c.shows(words.typeset(catalogue["device"]["found_voices"]))
    take(choices["yes"])
    do("test")
    take(choices["green"], choices["red"])
    c.page.locator("#setup-actions input").fill("16")
    do("next")
    take(choices["clockwise"], choices["again"], choices["yes"], choices["yes"])
    c.shows(words.typeset(catalogue["device"]["ask_fix"]))
    take(choices["yes"])
    do("breadboard")
    c.shows(words.typeset(setup["results"]["faults"]))
    c.shows("Pico", "details")
    expect(c.page.locator("#setup-details .hole").first).to_be_attached()
    assert c.marked_wires() == {"reader_sda"}
    c.tab.check_accessible()
    do("ask_build", "pod")
    expect(c.page.locator("#setup-details svg")).to_have_count(1)
    expect(c.page.locator("#setup-details .hole")).to_have_count(0)
    do("test_again", "ready")
    c.shows(setup["results"]["sound"])
    do("next")
    c.shows(catalogue["common"]["terrains"]["grass"], "title")
    c.pico.tap("snow1")
    do("take_back")
    expect(c.page.get_by_role("button", name=setup["do"]["take_back"])).to_have_count(0)
    for token in STARTER_UIDS:
        c.pico.tap(token)
    elves = catalogue["common"]["elves"]
    c.shows(elves["1"], "title")
    expect(c.page.locator("#setup-picture")).to_have_js_property("complete", True)
    assert c.page.evaluate("document.getElementById('setup-picture').naturalWidth")
    cards = {c.tap_new_tag(1): "elf=1"}
    c.shows(elves["2"], "title")
    do("skip_one")
    c.shows(elves["3"], "title")
    c.pull()
    c.pico.power_off()
    way_on = c.page.locator("#setup-actions .sunny")  # It is "Connect", or "Try again" if a question was cut.
    expect(way_on).to_be_visible()
    c.plug_in()
    c.tab.afresh(way_on).click()
    c.shows(elves["3"], "title")
    cards[c.tap_new_tag(3)] = "elf=3"
    c.shows(elves["4"], "title")
    do("back")
    c.shows(setup["tokens"]["known"].format(count=12))
    do("next", "learn_missing")
    c.shows(elves["2"], "title")
    c.pico.ask("offer key")  # This saves skipping every card before it.
    c.shows(words.typeset(setup["cards"]["key_locks"]))
    keep_picture()
    cards[c.tap_new_tag(5)] = "key"
    c.shows(words.typeset(setup["cards"]["locked"]))
    c.shows(words.typeset(setup["cards"]["known"].format(elves=2, all_elves=4, cards=1, all_cards=len(DECK))))
    do("next")
    take(catalogue["common"]["settings"]["voice"]["values"][language])
    do("play")
    expect(c.page.locator("body")).to_have_attribute("data-way", "serial")
    c.page.evaluate("(text) => fakes.port.receive(text)", c.pico.press().decode())
    expect(c.page.locator("body")).to_have_attribute("data-phase", "search")
    held = c.pico.ask("backup")
    assert (held["tokens"], held["settings"]["voice"], held["settings"]["pixels"]) == (
        STARTER_SET,
        language,
        16,
    )
    assert (held["cards"], held["settings"]["lock"]) == (cards, "on")
    voices = {name: data for name, data in packs.items() if name.startswith("voice.")}
    story = f"story.{language}.sock"
    assert unstored(c.pico) == our_firmware() | voices | {story: story_pack.shipped(story)}
    assert c.pico.files()[first_voice.FILE] == language.encode()


def test_the_first_release_is_updated_though_the_cable_is_pulled_again_and_again(plug):
    kept = store_of("fb98d31", "relay-paused") | OWN
    c = plug(first_release() | kept, lone=True)
    c.connect()
    c.shows(f"This bag has version 0.1.0. Version {__version__} is newer.")
    points = [
        "part = open",
        b64encode(compiled_firmware()[BUNDLE][CHUNK_BYTES:][:30]).decode(),
        "os.rename(*('tatons.part', 'tatons.mpy'",
        "os.rename(*('tatons', ",
    ]
    for number, point in enumerate(points):
        c.pull_when = lambda text, point=point: point in text
        c.click("Try again" if number else "Yes")
        c.shows("The cable has come out")
        assert kept.items() <= c.pico.files().items(), point
        if number % 2:  # Otherwise it runs on, from its cells.
            c.pico.power_off()
        c.plug_in()
    c.pull_when = lambda text: False
    c.click("Try again")
    c.shows("Test the parts")
    assert unstored(c.pico) == {name: compiled_firmware()[name] for name in (MAIN, BUNDLE)} | OWN
    assert (c.pico.ask("status")["phase"], c.pico.ask("backup")["tokens"]) == ("paused", STARTER_SET)


def test_an_update_that_would_cost_the_voice_asks_first_and_leads_to_our_image(plug, packs):
    before = installed("988d0f2") | stored(voice="en") | packs
    c = plug(before)
    c.connect()
    c.shows("lose the voice?")
    expect(c.page.locator("#setup-actions .sunny")).to_have_count(0)  # "Yes" is not the suggested answer.
    c.click("No")
    c.shows("This Pico needs another MicroPython", "title")
    expect(c.page.get_by_role("button", name="Save a backup")).to_be_visible()
    assert c.pico.files() == before
    c.click("Back", "It is set up, or I am not sure", "Connect")
    c.shows("lose the voice?")
    c.click("Yes")
    c.shows("The bag has its firmware", "title")
    assert unstored(c.pico) == packs | {name: compiled_firmware()[name] for name in (MAIN, BUNDLE)}
    c.click("Skip the tests", "Next", "Next")
    c.shows("has no room for a voice")
    assert c.pico.ask("backup")["tokens"] == STARTER_SET


def test_the_uf2_is_downloaded_from_a_site_or_found_beside_a_page_on_a_disk(
    opened, small_archive, packs, tmp_path
):
    listed = [{"name": "tatons.uf2", "kind": "firmware"}, {"name": "tatons-licences.txt", "kind": "notices"}]
    files = {"tatons.uf2": b"UF2\n\x00\xff", "tatons-licences.txt": b"Licences"}
    files[folder.PAGE] = folder.page(small_archive, listed)
    folder.write(tmp_path, files | web_app.files_for(folder.PAGE, files))

    def at_the_drag_step(address):
        tab = opened(Tab, address, script=SCRIPT)
        for name in "Set up my bag", "It is a new Pico", "Next":
            tab.click(name)
        tab.says("Drag one file", "setup-title")
        return tab

    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            page = at_the_drag_step(f"http://127.0.0.1:{host.server_port}/{folder.PAGE}").page
            with page.expect_download() as download:
                page.get_by_role("link", name="Download tatons.uf2").click()
            assert download.value.suggested_filename == "tatons.uf2"
            assert download.value.path().read_bytes() == files["tatons.uf2"]
            licences = page.locator("#setup").get_by_role("link", name="licences")
            expect(licences).to_have_attribute("href", "tatons-licences.txt")
            page.context.close()
        finally:
            host.shutdown()
    at_the_drag_step((tmp_path / folder.PAGE).as_uri()).says("tatons.uf2, in the same folder", "setup-text")


def test_each_wiring_fault_is_marked_on_both_pictures(plug, packs):
    c = plug(our_firmware() | packs | STORE)
    c.connect()
    c.shows("This bag is up to date")
    c.click("Close")
    c.wait_until_released()
    for part, measured, answers, wires in WIRING_FAULTS:
        c.pico.do(f"measured.update({HEALTHY | measured!r})")
        found = c.page.evaluate(
            """async ([part, answers]) => {
                const { askEngine, openPico } = await import("page/features/setup/jobs.js");
                const { runJob } = await import("page/features/setup/driver.js");
                const { suspectWiresFigure } = await import("page/features/setup/findings.js");
                const pico = await openPico(fakes.port);
                const wires = [];
                const request = { job: "examine", parts: [part], required: [part] };
                await runJob(askEngine, pico, request, (need) => {
                    if (need.do === "finding" && need.part === part) wires.push(...need.wires);
                    return need.do === "ask" ? answers.shift() : null;
                });
                await pico.close();
                window.wiring ??= (await runJob(askEngine, null, { job: "supplies" })).wiring;
                return [wiring.pod, wiring.breadboard].map((pictures) => {
                    const figure = suspectWiresFigure(pictures, wires) || document.createElement("figure");
                    return [...figure.querySelectorAll(".suspect")].map((line) => line.classList[0]);
                });
            }""",
            [part, answers],
        )
        on_the_breadboard = set(wires.split()) - {"reader_rstpdn", "amplifier_sd"}
        assert list(map(set, found)) == [set(wires.split()), on_the_breadboard], (part, measured)


def test_the_report_is_copied_as_the_command_prints_it(plug, packs):
    c = plug(our_firmware() | packs | STORE | {"bag.crash": b"\xff<b>MemoryError\n"}, lone=True)
    c.connect()
    c.click("Test the parts")
    for part in ("Stickers", "Ring of lights", "Buzzer"):
        c.shows(part, "title")
        c.click("Skip this test")
    c.click("Soldered, as for the pod")  # Its voice is on, and it has no speaker.
    c.shows("has crashed", "details")
    c.click("Copy the report")
    c.shows("The report has been copied")
    copied = c.page.evaluate("navigator.clipboard.readText()")
    c.click("Close")
    c.wait_until_released()
    assert "<b>MemoryError" in copied
    assert copied.splitlines()[1:] == c.pico.run("report").output.splitlines()[1:]


def test_a_pico_2_a_newer_bag_and_a_silent_port_are_told_apart_and_left_alone(plug):
    c = plug(board="Raspberry Pi Pico2 with RP2350")
    c.page.evaluate("fakes.picks = 'none'")
    c.connect()
    c.shows("No Pico was chosen")
    c.page.evaluate("fakes.picks = 'port'; fakes.busy = true")
    c.click("Try again")
    c.shows("dialout")
    c.page.evaluate("fakes.busy = false")
    c.click("Try again")
    c.shows("This board is a Pico 2")
    newer = {"tatons/__init__.py": b"__version__ = '0.30.0'", "main.py": b"import tatons"}
    c.pico.flash(newer)
    c.click("Try again")
    c.shows("version 0.30.0, which is newer")
    c.click("No")
    c.shows("The bag keeps version 0.30.0")
    assert c.pico.files() == newer
    hears = c.pico.hears
    c.pico.hears = lambda data: b""
    c.page.evaluate("fakes.stretch = 0.01")
    c.click("Choose another port")
    c.shows("MicroPython does not answer")
    c.page.evaluate("fakes.stretch = 30")
    c.pico.hears = hears
    c.click("Try again")
    c.shows("which is newer")
    c.pico.hears = lambda data: b""
    c.page.evaluate("fakes.stretch = 0.001")
    c.click("Yes")
    c.shows("The Pico has stopped answering")


def test_a_backup_outlives_a_reload_and_is_put_back_only_on_its_own_bag(plug, packs):
    c = plug(our_firmware() | packs | STORE | OWN, lone=True)
    held, state = c.pico.ask("backup"), c.pico.ask("status")
    c.pico.flash(STORE | OWN, blocks=PICO_W_BLOCKS, board="Raspberry Pi Pico W with RP2040")
    downloads = []
    c.page.on("download", lambda download: downloads.append(download))
    c.connect()
    c.click("Save a backup")
    c.shows("This browser keeps a copy")
    c.click("Next", "Next")
    # Playwright delivers its events only during a call to the page.
    eventually(lambda: c.page.evaluate("0") or len(downloads) == 2)
    saved = {download.suggested_filename: download.path().read_bytes() for download in downloads}
    short_id = c.name.removeprefix("Bag ")
    assert saved[f"own-{short_id}.pack"] == OWN["voice.own"]
    assert backup_file.parse(saved[f"bag-{short_id}.txt"].decode(), "").fields().items() <= held.items()
    c.pull()
    c.pico.flash(our_firmware())

    other = plug(our_firmware() | packs, beside=c)
    other.plug_in()
    c.click("Next", "Connect")
    c.shows(f"it is {other.name.replace('B', 'b', 1)} that answered")
    c.click(f"Set up {other.name.replace('B', 'b', 1)} instead")
    c.shows("The bag has its firmware", "title")
    c.shows(f"{other.name} is connected", "which")
    other.pull()

    c.page.reload()
    c.plug_in()
    c.click("Grown-ups", "Set up my bag")
    c.shows(f"has a backup of bag {short_id}")
    c.click("It is set up, or I am not sure", "Connect", "Yes", "Put it all back")
    c.shows("Test the parts")
    assert unstored(c.pico) == our_firmware() | packs | OWN
    assert c.pico.ask("backup") | {"t": 0} == held | {"t": 0}
    assert c.pico.ask("status")["phase"] == state["phase"]
    assert other.pico.ask("backup")["tokens"] == {}


def test_an_own_voice_is_sent_in_one_click_from_the_view_of_a_real_bag(plug, packs):
    c = plug(our_firmware() | packs | STORE | OWN, lone=True)
    c.tab.choose_way("serial")
    expect(c.page.locator("body")).to_have_attribute("data-lost", "")
    send = """async (bytes) => {
        const { runBagJob } = await import("page/features/setup/jobs.js");
        const seen = [];
        const page = { onProgress: ({ done }) => seen.push(done), agrees: async () => false };
        const request = { job: "install", own: Uint8Array.from(bytes).toBase64() };
        const { problem } = await runBagJob(() => request, page);
        return [problem ? { problem } : {}, Math.max(...seen)];
    }"""
    new = voice("en", 4)
    assert "not a whole voice pack" in c.page.evaluate(send, list(new[:-1]))[0]["problem"]
    assert c.page.evaluate(send, list(new)) == [{}, len(new)]
    expect(c.page.locator("body")).to_have_attribute("data-way", "serial")
    assert (c.pico.files()["voice.own"], c.pico.ask("backup")["settings"]["voice"]) == (new, "own")

    c.pull()
    c.pico.flash({name: compiled_firmware()[name] for name in (MAIN, BUNDLE)} | STORE)
    c.plug_in()
    expect(c.page.locator("body")).to_have_attribute("data-lost", "")
    assert "Nothing was sent" in c.page.evaluate(send, list(new))[0]["problem"]
    assert "voice.own" not in c.pico.files()


def test_a_device_with_no_web_serial_is_told_what_it_can_do(table):
    t = table(script="delete Navigator.prototype.serial")
    t.click("Grown-ups")
    t.click("Set up my bag")
    t.says("can play, but cannot set up a bag", "setup-text")
