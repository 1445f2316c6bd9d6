"""The page and the command give the same answer for each file of real_files.py. One page takes them all."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from simulator.desk import Served
from simulator.own.family import NAMES, TILES, Family, check_upright_and_nowhere, chromium_hearing
from simulator.own.real_files import (
    GAMES,
    HEIC,
    MICROPHONES,
    PARTS,
    PICTURES,
    RECORDINGS,
    REDRAWN,
    UNTOUCHED,
    WHOLE,
    WORD_SECONDS,
    NeedsConverting,
    Refused,
)
from tatons_host.simulator.engine.engine import Engine
from tatons_host.voice import pack, sound, tuning
from voice.speaking import RATE, tatons, vowel

pytestmark = pytest.mark.slow

READ_GAME = """async (file) => {
    const { readFile } = await import("page/features/own/storage/file.js");
    const { names, tiles, pictures, voice } = await readFile(Uint8Array.fromBase64(file));
    const jpegs = Object.entries(pictures).map(([terrain, jpeg]) => [`${terrain}.jpg`, jpeg.toBase64()]);
    return { names, tiles, pictures: Object.fromEntries(jpegs), phrases: [...voice.takes.keys()] };
}"""
READ_RECORDING = """async (file) => {
    const { decodeSoundFile } = await import("page/features/own/voice/files.js");
    const { preparePhrase } = await import("page/features/own/voice/prepare.js");
    const recording = await decodeSoundFile(new File([Uint8Array.fromBase64(file)], "sand"));
    return { sound: preparePhrase(recording).join() };
}"""
READ_PICTURE = """async (file) => {
    const { loadImage, toJpeg } = await import("page/features/own/pictures.js");
    return { jpeg: (await toJpeg(await loadImage(new Blob([Uint8Array.fromBase64(file)])))).toBase64() };
}"""
# An iPhone's speaker is at its full volume only under the type "playback", with no microphone open.
ON_AN_IPHONE = """async () => {
    const { record, stop } = await import("page/features/own/voice/microphone.js");
    const [devices, tracks, seen] = [navigator.mediaDevices, [], []];
    const ask = devices.getUserMedia.bind(devices);
    navigator.audioSession = { type: "playback" };
    devices.getUserMedia = async (wanted) => {
        if (navigator.audioSession.type !== "play-and-record")
            throw new DOMException("", "InvalidStateError");
        const stream = await ask(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
    while (seen.length < 2) {
        const take = await record((level) => level && stop());
        seen.push([take.length > 0, navigator.audioSession.type, tracks.at(-1).readyState]);
    }
    delete navigator.audioSession;
    delete devices.getUserMedia;
    return seen;
}"""
# A browser runs its sound at its device's rate, unless the page asks for another.
RECORD = """async (sampleRate) => {
    const { record, release } = await import("page/features/own/voice/microphone.js");
    const { preparePhrase, INPUT_RATE } = await import("page/features/own/voice/prepare.js");
    const Context = AudioContext;
    AudioContext = class extends Context {
        constructor(options) { super({ sampleRate, ...options }); }
    };
    const take = await record(() => {}).finally(() => (release(), (AudioContext = Context)));
    return { seconds: take.length / INPUT_RATE, sound: preparePhrase(take).join() };
}"""


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """The file that Chromium's microphone plays, from its start, each time that it is opened."""
    return tmp_path_factory.mktemp("microphone") / "heard.wav"


@pytest.fixture(scope="module")
def t(microphone):
    with chromium_hearing(microphone) as browser, Served(Engine(1, [])) as served:
        tab = Family(browser.new_context(locale="en", permissions=["microphone"]), served)
        tab.enter(step="Terrains")  # A click lets the page start its sound.
        yield tab
        assert tab.complaints == []


def in_the_page(t, script, data):
    refusal = "({ message, fields }) => ({ refused: message, ...fields })"
    return t.page.evaluate(f"(file) => ({script})(file).catch({refusal})", base64.b64encode(data).decode())


def by_the_command(source, tmp_path):
    """The pack, or else the refusal's text."""
    result = tatons("voice", "pack", source, "-o", tmp_path / "made.pack")
    assert result.exit_code in (0, 2)
    return result.output if result.exit_code else (tmp_path / "made.pack").read_bytes()


def check_is_the_word(said):
    """It has the word's length and level, and little but the word's pitches."""
    assert len(said) / RATE == pytest.approx(WORD_SECONDS + 0.04, abs=0.06)
    assert 0.17 < said.std() < tuning.MAX_RMS
    power, clean = (np.abs(np.fft.rfft(each, RATE)) ** 2 for each in (said, vowel()))
    assert power[np.convolve(clean, np.ones(21), "same") > clean.max() / 200].sum() > 0.95 * power.sum()


def samples(answer):
    assert "sound" in answer, answer
    return np.array(answer["sound"].split(","), float)


@pytest.mark.parametrize("case", GAMES)
def test_a_saved_game(t, tmp_path, case):
    make, wanted = GAMES[case]
    (tmp_path / "ours.tatons").write_bytes(data := make())
    page, command = in_the_page(t, READ_GAME, data), by_the_command(tmp_path / "ours.tatons", tmp_path)
    if wanted == WHOLE:
        assert command == PARTS["own.pack"]
        assert (page.get("refused"), page.get("names"), page.get("tiles")) == (None, NAMES, TILES)
        pictures = {name: base64.b64decode(jpeg) for name, jpeg in page["pictures"].items()}
        assert pictures == {name: part for name, part in PARTS.items() if name.endswith(".jpg")}
        assert set() < set(page["phrases"]) <= set(pack.Contents(command).words)
    else:
        assert page["refused"] == wanted.key
        assert wanted.words in command


@pytest.mark.parametrize("case", RECORDINGS)
def test_a_recording(t, tmp_path, case):
    make, wanted = RECORDINGS[case]
    (tmp_path / "sand.wav").write_bytes(data := make())  # Neither goes by the ending.
    page = in_the_page(t, READ_RECORDING, data)
    if isinstance(wanted, Refused):
        assert page["refused"] == wanted.key
        assert wanted.words in by_the_command(tmp_path, tmp_path)
        return
    check_is_the_word(sound.read_phrase(tmp_path / "sand.wav"))
    if isinstance(wanted, NeedsConverting):
        assert page == {"refused": "sound_format", "format": wanted.format}
    else:
        check_is_the_word(samples(page))


@pytest.mark.parametrize("case", PICTURES)
def test_a_picture(t, case):
    """The command takes no pictures."""
    make, wanted = PICTURES[case]
    page = in_the_page(t, READ_PICTURE, data := make())
    if wanted not in (UNTOUCHED, REDRAWN):
        assert page == {"refused": wanted}
        return
    check_upright_and_nowhere(kept := base64.b64decode(page["jpeg"]))
    given, made = (Image.open(io.BytesIO(each)).tobytes() for each in (data, kept))
    assert (given == made) == (wanted == UNTOUCHED)


@pytest.mark.parametrize(
    ("button", "name", "make", "answer"),
    [
        ("photo", "photo.heic", lambda: HEIC, "This browser cannot open HEIC pictures"),
        ("photo", "IMG_0001", lambda: HEIC, "This browser cannot open HEIC pictures"),
        (None, "sand.m4a", RECORDINGS["lossless M4A"][0], "This browser cannot read the Apple Lossless"),
    ],
)
def test_a_dropped_file_with_no_type_gets_the_answer_of_its_button(t, button, name, make, answer):
    t.drop({name: make()})
    t.answers(f"{name}: {answer}")
    if button:
        t.give(button, **{f"chosen {name}": make()})
        t.answers(f"chosen {name}: {answer}")


@pytest.mark.parametrize("case", MICROPHONES)
def test_a_microphone_gives_the_word_and_the_take_ends_at_the_pause(t, microphone, case):
    make, rate = MICROPHONES[case]
    microphone.write_bytes(make())
    take = t.page.evaluate(RECORD, rate)
    assert take["seconds"] < 5  # The word would come again after that.
    # A busy computer drops some of a live sound, so only the length is compared.
    assert len(samples(take)) == pytest.approx(len(sound.read_phrase(microphone)), abs=RATE / 5)


def test_a_take_that_is_stopped_is_kept_even_if_the_microphone_is_let_go_at_once(t, microphone):
    microphone.write_bytes(MICROPHONES["opposite phases"][0]())
    script = """async () => {
        const { record, stop, release } = await import("page/features/own/voice/microphone.js");
        const kept = await record((level) => level && (stop(), release()));
        return [kept?.length > 0, await record((level) => level && release())];
    }"""
    assert t.page.evaluate(script) == [True, None]


def test_an_iphone_lets_go_of_the_microphone_before_a_take_is_played_back(t, microphone):
    microphone.write_bytes(MICROPHONES["opposite phases"][0]())
    assert t.page.evaluate(ON_AN_IPHONE) == [[True, "playback", "ended"]] * 2
