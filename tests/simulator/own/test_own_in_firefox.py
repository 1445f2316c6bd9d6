"""The microphone, the camera, a file and the browser's storage, in Firefox from the disk."""

import base64
import io

import pytest
from PIL import Image

from simulator.desk import eventually
from simulator.firefox import started
from simulator.own.family import (
    BLUE,
    NAMES,
    RED,
    SAMPLE,
    check_upright_and_nowhere,
    game_file,
    parts_of,
    photograph,
)
from tatons_host.voice import pack
from voice.speaking import record, vowel

pytestmark = pytest.mark.slow

FAKE_DEVICES = ("media.navigator.streams.fake", "media.navigator.permission.disabled")
DROP = """(name, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
    document.getElementById("own").dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
}"""
CHOOSE = """(bytes) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([Uint8Array.fromBase64(bytes)], "photo.jpg"));
    const input = Object.assign(document.getElementById("own-photo-input"), { files: chosen.files });
    input.dispatchEvent(new Event("change"));
}"""
SHOWN_PICTURE = """(async (image) => (await image.decode(), image.getBoundingClientRect()))
    (document.querySelector("#own-picture img"))"""
# With no sound output, as on a server, Firefox never starts an audio context.
SOUND_RUNS = """Promise.race([
    new AudioContext().resume().then(() => true),
    new Promise((done) => setTimeout(done, 5000, false)),
])"""
# Its fake microphone gives an endless tone.
STOP_ONCE_HEARD = """new Promise((done) => {
    let moves = 0;
    new MutationObserver(() => ++moves === 20 && done(document.getElementById("own-record").click()))
        .observe(document.getElementById("own-level"), { attributes: true });
})"""
KEPT = """Promise.all(["file", "game"].map((name) => import(`page/features/own/storage/${name}.js`)))
    .then(([{ writeFile }, { game }]) => writeFile(game).toBase64())"""


def firefox_with(preferences, profile):
    (profile / "prefs.js").write_text("".join(f'user_pref("{name}", true);\n' for name in preferences))
    return started(profile)


def enter(firefox, page):
    """Opens the dialog, and gives a function that drops a file on it."""
    firefox.open(page.as_uri(), 390, 720)
    firefox.point("#open-menu", "touch")
    firefox.value("document.querySelector('[data-say=\"own.door\"]').click()")
    firefox.says("Terrains", "own-steps")
    return lambda name, data: firefox.value(f'({DROP})("{name}", "{base64.b64encode(data).decode()}")')


def test_with_its_canvas_scrambled_a_saved_game_opens_whole_and_a_photograph_is_refused(one_file, tmp_path):
    with firefox_with(["privacy.resistFingerprinting"], tmp_path) as firefox:
        enter(firefox, one_file)("ours.tatons", SAMPLE.read_bytes())
        firefox.says("is open", "own-answer")
        firefox.value("document.querySelector('#own-steps :nth-child(2)').click()")
        firefox.value(f'({CHOOSE})("{base64.b64encode(photograph()).decode()}")')
        firefox.says("scrambles pictures", "own-answer")
        box = firefox.value(SHOWN_PICTURE)
        screen = Image.open(io.BytesIO(base64.b64decode(firefox.screenshot()))).convert("RGB")
        kept = parts_of(base64.b64decode(firefox.value(KEPT)))
    assert kept["grass.jpg"] == parts_of(SAMPLE.read_bytes())["grass.jpg"]
    for share, colour in [(0.25, RED), (0.75, BLUE)]:
        at = box["x"] + box["width"] / 2, box["y"] + share * box["height"]
        assert screen.getpixel(at) == pytest.approx(colour, abs=12)


def test_a_game_is_opened_added_to_and_kept(one_file, tmp_path):
    with firefox_with(FAKE_DEVICES, tmp_path) as firefox:
        drop = enter(firefox, one_file)
        drop("ours.tatons", game_file({"sand.jpg": photograph()}))
        firefox.says("is open", "own-answer")
        firefox.point("#own-steps :nth-child(2)", "touch")
        firefox.point("#own-camera", "touch")
        eventually(lambda: firefox.value("document.getElementById('own-video').videoWidth"))
        firefox.point("#own-camera", "touch")
        eventually(lambda: firefox.value("!document.getElementById('own-no-picture').hidden"))
        firefox.point("#own-steps :nth-child(5)", "touch")
        firefox.point("#own-record", "touch")
        firefox.says("Speak now", "own-take")
        if hears := firefox.value(SOUND_RUNS):
            firefox.value(STOP_ONCE_HEARD)
            firefox.says("Recorded: 1 of", "own-room-text")
        else:
            firefox.point("#own-record", "touch")
            firefox.says("The microphone does not answer", "own-answer")
        drop("neige.ogg", record(tmp_path / "a.ogg", vowel(rate=48000), 48000, "libopus").read_bytes())
        firefox.says(f"Recorded: {1 + hears} of", "own-room-text")

        firefox.open(one_file.as_uri(), 390, 720)
        firefox.says(NAMES["snow"], "open-bag")
        kept = firefox.value(KEPT)
        assert firefox.complaints == []
    parts = parts_of(base64.b64decode(kept))
    check_upright_and_nowhere(parts["sand.jpg"])
    assert parts["grass.jpg"].startswith(b"\xff\xd8")
    assert ("grass" in pack.Contents(parts["own.pack"]).words) == hears
    assert pack.Contents(parts["own.pack"]).seconds("snow") == pytest.approx(0.52, abs=0.06)
