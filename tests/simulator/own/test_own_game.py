"""A family gives the page its terrains, its tiles and its voice, on a phone."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from printing.rendered import PIXELS_PER_MM, poppler, render
from simulator.desk import eventually
from simulator.own.family import (
    NAMES,
    SAMPLE,
    TILES,
    VOICE_DOOR,
    check_upright_and_nowhere,
    game_file,
    layout,
    parts_of,
    photograph,
    spoken,
)
from tatons.rules import FACE_A, FACE_B, TERRAINS
from tatons_host import art
from tatons_host.simulator import own_game
from tatons_host.voice import pack, phrases, tuning
from voice.speaking import EN, RATE, record, tatons, vowel

pytestmark = pytest.mark.slow

# WebKit's rule, which Chromium lacks.
AUDIO_SESSION = """if (isSecureContext) {
    navigator.audioSession = { type: "auto" };
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = (wanted) =>
        wanted.audio && !["auto", "play-and-record"].includes(navigator.audioSession.type)
            ? Promise.reject(new DOMException("The session's type allows no capture", "InvalidStateError"))
            : ask(wanted);
}"""
# Passes everything through, and remembers what was opened and played.
SPIES = """if (isSecureContext) {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    globalThis.tracks = [];
    navigator.mediaDevices.getUserMedia = (wanted) =>
        ask(wanted).then((stream) => (tracks.push(...stream.getTracks()), stream));
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...rest) {
        if (this.buffer.sampleRate === 11025) globalThis.played = [...this.buffer.getChannelData(0)];
        return start.apply(this, rest);
    };
}"""
ALL_LET_GO = "tracks.length > 0 && tracks.every((track) => track.readyState === 'ended')"


def pictures_on_the_board(t):
    return t.page.locator("#tiles .place image").evaluate_all("(all) => all.map((one) => one.href.baseVal)")


def test_from_the_retail_box_to_a_game_on_its_own_tiles(family):
    t = family(script=SPIES)
    ours = pictures_on_the_board(t)
    t.enter()
    t.says("5 mm from the edge", "own-step-stickers")
    t.check_accessible()
    t.press("#own [data-next]")
    for terrain, name in NAMES.items():
        t.part("name").fill(name)
        if terrain == "grass":
            t.press("#own-camera")
            eventually(lambda: t.part("video").evaluate("(video) => video.videoWidth"))
            t.click("Take the photograph")
            expect(t.part("no-picture")).to_be_visible()
            assert t.page.evaluate(ALL_LET_GO)
            t.record()
            t.check_accessible()
        t.press("#own [data-next]")
    for number, places in enumerate(face for tile in TILES for face in tile):
        if number:
            t.click("Next face")
        for terrain in [*places, "ice"][: len(places) + (number == 0)]:
            t.part("palette").get_by_role("button", name=NAMES[terrain], exact=True).click()
        if number == 0:
            t.press("#own-face-back")
    t.says("still follows our tiles", "own-warning")
    t.check_accessible()
    t.click("Lay the tiles")
    order = ["3B", "1A", "8B", "2A", "5A", "7B", "4A", "6B"]
    for face in order:
        t.press(f"#own-lay [data-face='{face}']")
    laid = [TILES[int(tile) - 1]["AB".index(face)] for tile, face in order]
    places = [place for face in laid for place in face]
    t.afresh(t.part("ring").get_by_role("button").nth(3)).click()
    t.check_accessible()
    t.click("Make it a card")
    t.answers("new card")
    laid_out = layout(order, line={"tile": 0, "place": 1})
    ((uid, words),) = t.state()["cards"].items()
    assert json.loads(parts_of(t.saved("offer-save"))["game.json"]) == {
        "version": 2,
        "names": NAMES,
        "tiles": TILES,
        "draft": laid_out,
        "cards": {uid: {"name": "", "words": words, "circuit": laid_out}},
        "voice": "own",
    }
    expect(t.part("offer")).to_be_hidden()
    t.click("Play this circuit")
    circuit = places[3:] + places[:3]
    eventually(lambda: t.state()["circuit"] == circuit)
    t.holds("voice", "own")
    t.says("The voice still uses our words for: cork, tin foil", "own-notice")
    t.do("press")
    t.says(f"find {NAMES[circuit[0]]}")
    assert [address not in ours for address in pictures_on_the_board(t)] == [
        each in ("grass", "bridge") for each in circuit
    ]
    lengths = t.page.locator("#tiles .tile").evaluate_all("(all) => all.map((one) => one.getTotalLength())")
    assert sorted(np.unique(np.round(lengths, -1), return_inverse=True)[1] + 2) == sorted(map(len, laid))
    expect(t.page.locator("#open-bag")).to_contain_text(NAMES["snow"])

    t.do("hold 1.2; set circuit b")
    t.click("Cards")
    t.press("#deck .own")
    eventually(lambda: t.state()["circuit"] == circuit)


def test_one_click_goes_back_to_ours_and_another_returns(family):
    t = family()
    ours = pictures_on_the_board(t)
    t.open_file(SAMPLE.read_bytes())
    t.step("Circuit")
    t.click("Shuffle for me")
    t.click("Play this circuit")
    t.holds("voice", "own")
    theirs = t.state()["circuit"]
    assert theirs[0] != theirs[-1] and len(theirs) >= sum(min(map(len, tile)) for tile in TILES)
    t.enter()
    expect(t.page.locator("#own-lay [aria-pressed=true]")).to_have_count(8)
    t.click("Back to the original")
    t.holds("voice", "en")
    eventually(lambda: pictures_on_the_board(t) == ours)
    t.page.reload()
    expect(t.page.locator("#open-bag")).to_contain_text("grass")
    t.enter()
    t.click("Use my game")
    t.holds("voice", "own")
    assert t.state()["circuit"] == theirs
    expect(t.page.locator("#open-bag")).to_contain_text("moss")


def test_nothing_of_ours_is_said_of_their_terrain_without_a_warning(family, tmp_path):
    t = family("set voice fr")
    take = record(tmp_path / "a.wav", vowel(), RATE).read_bytes()
    t.enter(step="Voice")
    t.give("sounds", **{"grass.wav": take})
    t.answers("Files added: 1 of 1")
    t.step("Terrains")
    t.part("name").fill("moss")
    expect(t.part("stale")).to_be_visible()
    t.leave()
    t.holds("voice", "own")
    t.says("our words for: moss", "own-notice")
    t.page.locator("[value=blind]").check()
    expect(t.page.locator("#memo small").first).to_have_text("like moss")
    t.enter(step="Voice")
    t.give("sounds", **{"Moss.wav": take})
    expect(t.part("warning")).to_be_empty()
    about_grass = {each["name"] for each in own_game.about()["phrases"] if each.get("terrain") == "grass"}
    assert pack.Contents(parts_of(t.saved("offer-save"))["own.pack"]).words == dict.fromkeys(
        about_grass, "moss"
    )
    t.leave()
    assert ("own", "moss") in t.hears("press")
    t.do("hold 1.2; send new_game; set voice en")
    t.says("our words for: moss", "own-notice")


def test_a_phrase_is_recorded_played_back_and_said_by_the_bag(family, tmp_path):
    t = family(script=SPIES, locale="fr")
    t.enter("Enregistrer votre voix")
    t.says("herbe", "own-phrase")
    t.says(f"Il reste {pack.MAX_SECONDS} s", "own-room-text")
    t.press("#own-record")
    eventually(lambda: t.page.evaluate("globalThis.played"))
    t.says(f"Enregistré : 1 sur {len(EN)}. Il reste {pack.MAX_SECONDS - 1} s", "own-room-text")
    settings = t.page.evaluate("tracks[0].getSettings()")
    assert not any(settings[name] for name in ("autoGainControl", "noiseSuppression", "echoCancellation"))
    t.check_accessible()
    for _ in TERRAINS:
        t.press("#own-phrase-next")
    t.says("Le prénom de l’enfant", "own-phrase")
    (tmp_path / "jeu.tatons").write_bytes(t.saved("offer-save"))
    assert tatons("voice", "pack", tmp_path / "jeu.tatons", "-o", tmp_path / "own.pack").exit_code == 0
    contents = pack.Contents((tmp_path / "own.pack").read_bytes())
    assert (contents.language, list(contents.words)) == ("fr", ["grass"])
    heard, said = np.array(contents.levels("grass")) / 512 - 1, spoken("sand")
    assert np.corrcoef(heard, t.page.evaluate("played"))[0, 1] > 0.9999
    assert len(heard) == pytest.approx(len(said), abs=RATE / 5)
    assert heard.std() * 1.3 > 0.6 * tuning.MAX_RMS
    t.leave()
    eventually(lambda: t.page.evaluate(ALL_LET_GO))
    t.holds("voice", "own")
    assert {("own", contents.words["grass"]), ("fr", phrases.by_name("fr")["sand"])} <= set(
        t.hears("press; wait 3; tap grass1")
    )
    t.enter("Enregistrer votre voix")
    t.press("#own-phrase-back")
    t.click("Effacer")
    t.leave()
    t.holds("voice", "fr")


def test_an_iphone_is_set_to_play_past_its_mute_switch_and_still_opens_the_microphone(family):
    t = family(script=AUDIO_SESSION)
    t.enter(step="Terrains")
    assert t.page.evaluate("navigator.audioSession.type") == "playback"
    t.record()
    t.leave()
    eventually(lambda: t.page.evaluate("navigator.audioSession.type") == "playback")


def test_a_refused_microphone_or_camera_says_what_to_do(family):
    t = family(permissions=[])
    t.enter(step="Terrains")
    t.press("#own-record")
    t.answers("The microphone is not allowed")
    t.press("#own-camera")
    t.answers("The camera is not allowed")


def test_dropped_files_go_by_their_words_and_the_room_has_an_end(family, tmp_path):
    t = family()
    t.enter(VOICE_DOOR)
    files = {
        "herbe.mp3": record(tmp_path / "a.mp3", vowel(rate=44100), 44100, "libmp3lame").read_bytes(),
        "La glace.m4a": record(tmp_path / "a.m4a", vowel(rate=48000), 48000, "aac").read_bytes(),
        "snow.wav": b"RIFF and nothing",
        "<i>holiday.wav": b"",
    }
    t.drop(files)
    t.answers("Files added: 2 of 4. snow.wav: It is damaged")
    t.answers("<i>holiday.wav: No phrase has that name")
    assert list(pack.Contents(parts_of(t.saved("offer-save"))["own.pack"]).words) == ["grass", "ice"]

    frames = bytes(52 * ((pack.MAX_SECONDS - 1) * RATE // 256))
    nearly_full = pack.assemble("en", bytes(range(256)) * 8, {"hello": ("", frames)})
    t.step("File")
    t.give("open", **{"full.tatons": game_file({"own.pack": nearly_full})})
    t.press("#sure [data-close=yes]")
    t.answers("is open")
    t.step("Voice")
    t.says("Room left: 1 s", "own-room-text")
    t.give("sounds", **{"memo.wav": record(tmp_path / "a.wav", vowel(1.5), RATE).read_bytes()})
    t.answers(f"would pass the bag’s room of {pack.MAX_SECONDS} s")
    t.give("sounds", **{"memo.mp3": files["herbe.mp3"]})
    t.says("Recorded: 2 of", "own-room-text")
    t.leave()
    assert ("own", "moss") in t.hears("press")


def test_photographs_as_phones_take_them_and_files_that_are_none(family):
    t = family()
    t.enter(step="Terrains")
    t.give("photo", **{"IMG_1.JPG": photograph((8000, 6000))})
    expect(t.part("no-picture")).to_be_visible()
    kept = t.saved("offer-save")
    check_upright_and_nowhere(parts_of(kept)["grass.jpg"])
    script = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="console.log(1)"/>'
    small = photograph()
    size = small.index(b"\xff\xc0") + 5
    for name, data, cause in [
        ("shape.svg", script, "is not a JPEG, PNG or WebP"),
        ("empty.jpg", b"", "It is damaged"),
        (
            "wall.jpg",
            small[:size] + (12000).to_bytes(2) * 2 + small[size + 4 :],
            "It has over 120 megapixels",
        ),
    ]:
        t.give("photo", **{name: data})
        t.answers(f"{name}: ")
        t.answers(cause)
    t.step("File")
    assert t.saved() == kept


def test_their_pictures_print_at_the_size_of_ours(family):
    t = family(
        script="window.print = () => (window.printed = true)"
    )  # Headless, there is no dialog to answer.
    t.open_file(game_file({"ice.jpg": photograph()}, names={}))
    t.step("Terrains")
    t.click("Print the pictures")
    eventually(lambda: t.page.evaluate("window.printed"))
    for paper in ("A4", "Letter"):
        document = t.page.pdf(format=paper)
        listed = [
            line.split() for line in poppler("pdfimages", document, "-list", "-").decode().splitlines()[2:]
        ]
        widths = [round(25.4 * int(row[3]) / int(row[12])) for row in listed if row[2] == "image"]
        tiles = [art.TILE_PICTURE_DIAMETER] * (FACE_A + FACE_B).count("ice")
        assert widths[1:] == [art.TOKEN_DIAMETER] * 2 + tiles + [art.MEMO_PICTURE_DIAMETER]
    top = np.array(render(document).convert("L"))[: 20 * PIXELS_PER_MM] < 150
    assert top.sum(1).max() / PIXELS_PER_MM == pytest.approx(100, abs=0.6)
