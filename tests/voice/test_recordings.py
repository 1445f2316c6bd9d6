"""`tatons voice`, with no bag; and `tatons replay`'s sound."""

import json
import wave

import numpy as np
import pytest

from support import needs_micropython
from tatons_host.voice import pack, sound, tuning, wav
from tatons_host.voice.wav import VOICE_GAIN
from voice.speaking import EN, RATE, own_pack, record, shipped, tatons, vowel

NO_PORT = "/no/such/port"


def made(folder, *options):
    result = tatons("voice", "pack", folder, "-o", folder / "own.pack", *options)
    assert result.exit_code == 0, result.output
    return pack.Contents((folder / "own.pack").read_bytes()), result


def refused(folder):
    result = tatons("voice", "install", folder, "--port", NO_PORT)
    assert result.exit_code == 2 and NO_PORT not in result.output, result.output
    return result.stderr


def as_from_a_phone(rate):
    """Quiet, in a noisy room, with a second to spare at each end and the click of the stop button."""
    take = np.pad(0.02 * vowel(0.5, rate), rate) + 0.004
    take += np.random.RandomState(0).normal(0, 1e-4, len(take))
    take[-rate // 4 :][: rate // 200] += 0.1
    return take


@pytest.mark.parametrize(
    ("name", "rate", "codec", "container"),
    [
        ("sand.wav", 8000, "pcm_s16le", None),
        ("SAND.WAV", 96000, "pcm_s24le", "wav"),
        ("sand.wav.wav", 44100, "pcm_f32le", None),
        ("Sand.m4a", 44100, "aac", None),
        ("sand.m4a", 48000, "alac", None),
        ("sand.mp3", 44100, "libmp3lame", None),
        ("sand.ogg", 48000, "libopus", None),
        ("sand.ogg", 44100, "vorbis", None),
        ("sand.webm", 48000, "libopus", None),
        ("sand.flac", 22050, "flac", None),
        ("sand.mp3", 44100, "aac", "mp4"),
    ],
)
def test_a_recording_is_trimmed_and_brought_to_the_usual_level(tmp_path, name, rate, codec, container):
    take = as_from_a_phone(rate)
    said = sound.read_phrase(record(tmp_path / name, [0 * take, take], rate, codec, container))
    assert 0.45 < len(said) / RATE < 0.65
    assert 0.15 < said.std() < tuning.MAX_RMS and abs(said).max() < 1
    assert abs(np.abs(np.fft.rfft(said, RATE)).argmax() - 360) < 5


def room_noise(seconds):
    """Deeper than white noise, as a room's is."""
    return np.convolve(np.random.RandomState(0).normal(0, 0.003, seconds * RATE), np.ones(4) / 4, "same")


@pytest.mark.parametrize("seconds", [3, 12])
def test_a_recorder_that_starts_on_perfect_silence_does_not_hide_the_rooms_noise(tmp_path, seconds):
    take = room_noise(seconds)
    take[RATE : RATE + len(vowel())] += 0.1 * vowel()
    said = sound.read_phrase(record(tmp_path / "a.wav", np.pad(take, (len(take) // 10, 0)), RATE))
    assert 0.45 < len(said) / RATE < 0.65


@pytest.mark.parametrize("silence", [0, RATE // 2])
def test_a_recording_of_the_room_alone_is_not_turned_up_to_a_roar(tmp_path, silence):
    record(tmp_path / "sand.wav", np.pad(room_noise(3), (silence, 0)), RATE)
    assert "sand.wav: it has only a faint, steady noise" in refused(tmp_path)


def test_a_steady_sound_that_was_meant_is_kept(tmp_path):
    whistle = 0.3 * np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE)
    assert len(sound.read_phrase(record(tmp_path / "a.wav", np.pad(whistle, RATE), RATE))) >= RATE


def test_channels_in_opposite_phase_do_not_cancel(tmp_path):
    assert sound.read_phrase(record(tmp_path / "a.wav", [vowel(), -vowel()], RATE)).std() > 0.15


@pytest.mark.slow
def test_from_the_list_to_a_replay_in_ones_own_words(tmp_path):
    folder = tmp_path / "ma voix"
    assert tatons("voice", "list", folder, "--lang", "fr").exit_code == 0
    listed = folder / "phrases.txt"
    text = listed.read_text("utf-8")
    assert all(f"\n{name} = " in text for name in EN)
    listed.write_bytes(text.replace("Le sable !", "La plage, hé !").replace("\n", "\r\n").encode("utf-16"))
    record(folder / "Sand.m4a", as_from_a_phone(44100), 44100, "aac")
    record(folder / "player 2.wav", vowel(), RATE)
    for stray in ("snad.wav", "._sand.m4a", "Thumbs.db", "notes.doc"):
        (folder / stray).write_bytes(b"junk")
    contents, result = made(folder)
    assert (contents.language, set(contents.words)) == ("fr", {"sand", "player_2"})
    assert [line.split(": ", 1)[1] for line in result.stderr.splitlines()] == [
        "left out: no phrase is named 'notes'",
        "left out: no phrase is named 'snad'; did you mean 'sand'?",
    ]
    steps = "set voice own\nset circuit sand ice sand snow\nwait 1\npress\nwait 15\ntap sand1\nwait 9"
    replayed = tatons("replay", "-", "--outputs", "--own", folder / "own.pack", input=steps).output
    assert "Voice: La plage, hé !" in replayed and "Voice: La glace !" in replayed
    assert made(folder, "--lang", "en")[0].language == "en"
    assert tatons("voice", "list", folder).exit_code == 2 and "La plage" in listed.read_text("utf-16")


def test_every_file_that_cannot_be_used_is_named_before_the_bag_is_touched(tmp_path):
    record(tmp_path / "sand.wav", vowel(), RATE)
    record(tmp_path / "sand.flac", vowel(), RATE, "flac")
    record(tmp_path / "ice.wav", np.zeros(RATE), RATE)
    record(tmp_path / "snow.wav", vowel(8.5), RATE)
    record(tmp_path / "won.wav", np.pad(vowel(), 31 * RATE), RATE)
    (tmp_path / "grass.mp3").write_bytes(b"not a recording" * 100)
    (tmp_path / "bridge.m4a").write_bytes(b"")
    (tmp_path / "miss.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nsand.wav\n")
    lines = refused(tmp_path).replace(f"{tmp_path}/", "").splitlines()
    reasons = dict(line.split(": ", 1) for line in lines[:-1])
    expected = {
        "sand.wav": "same phrase",
        "ice.wav": "silent",
        "snow.wav": "may last 8 s",
        "won.wav": "over 60 s",
        "grass.mp3": "not a recording",
        "bridge.m4a": "not a recording",
        "miss.m3u8": "not a recording",
    }
    assert reasons.keys() == expected.keys()
    assert all(expected[name] in reasons[name] for name in expected), reasons


@pytest.mark.slow
def test_too_much_in_all_is_refused(tmp_path):
    long = record(tmp_path / "sand.wav", vowel(7.8), RATE).read_bytes()
    for name in list(EN)[: pack.MAX_SECONDS // 7]:
        (tmp_path / f"{name}.wav").write_bytes(long)
    assert f"limit of {pack.MAX_SECONDS} s" in refused(tmp_path)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("snad = Sand", "did you mean 'sand'"), ("Sand!", "then ="), ("language = de", "en or fr")],
)
def test_a_wrong_line_in_the_list_is_named(tmp_path, line, reason):
    (tmp_path / "phrases.txt").write_text(f"# Mine\n{line}\n")
    said = refused(tmp_path)
    assert "phrases.txt:2: " in said and reason in said


@pytest.mark.parametrize("typed", ['"fr"', "« FR »"])
@pytest.mark.slow
def test_the_lists_language_may_be_in_quotes_like_any_setting(tmp_path, typed):
    (tmp_path / "phrases.txt").write_text(f"language = {typed}\n", "utf-8")
    record(tmp_path / "sand.wav", vowel(), RATE)
    assert made(tmp_path)[0].language == "fr"


@pytest.mark.parametrize("command", ["list", "install"])
def test_a_folder_that_the_system_will_not_look_at_is_refused(tmp_path, command):
    result = tatons("voice", command, tmp_path / ("x" * 300), *["--port", NO_PORT] * (command == "install"))
    assert result.exit_code == 2 and "cannot" in result.stderr


@pytest.mark.slow
def test_an_empty_folder_a_missing_one_and_a_bad_pack_are_refused(tmp_path):
    assert "no recording here" in refused(tmp_path)
    assert "cannot be read" in refused(tmp_path / "gone")
    path = tmp_path / "own.pack"
    for content, reason in (
        (own_pack(sand="")[:-1], "damaged"),
        (b"RIFF", "not a voice"),
        (bytes(10**6), "limit"),
    ):
        path.write_bytes(content)
        assert reason in refused(path)


def test_a_pack_is_never_written_over_a_recording(tmp_path):
    before = record(tmp_path / "sand.wav", vowel(), RATE).read_bytes()
    assert tatons("voice", "pack", tmp_path, "-o", tmp_path / "sand.wav").exit_code == 2
    assert (tmp_path / "sand.wav").read_bytes() == before


STEPS = "set voice en\nset circuit ice sand ice snow\nwait 1\npress\nwait 13\n"
STEPS += "tap ice1\nwait 0.4\ntap snow1\nwait 3"


def test_the_wav_holds_the_very_samples_and_the_piezos_notes(tmp_path):
    path = tmp_path / "game.wav"
    assert (
        tatons("replay", "-", "--wav", path, input=STEPS).output == tatons("replay", "-", input=STEPS).output
    )
    events = map(json.loads, tatons("replay", "-", "--json", "--outputs", input=STEPS).output.splitlines())
    at = {event.get("words") or event.get("hertz"): event["t"] * RATE // 1000 for event in events}
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        heard = np.frombuffer(file.readframes(10**8), "<i2")
    assert 18.2 < len(heard) / RATE < 18.7
    word = (np.array(pack.Contents(shipped()).levels("ice"), int) - 512) * VOICE_GAIN
    assert list(heard[at["Ice!"] :][: len(word)]) == list(word)
    assert abs(np.abs(np.fft.rfft(heard[at[1568] :][:1000], RATE)).argmax() - 1568) < 5


@pytest.mark.parametrize("limit_seconds", [5, 9.99], ids=["in the middle", "after the last event"])
def test_a_scenario_that_is_too_long_for_a_wav_is_refused(tmp_path, monkeypatch, limit_seconds):
    monkeypatch.setattr(wav, "MAX_MINUTES", limit_seconds / 60)
    result = tatons("replay", "-", "--wav", tmp_path / "long.wav", input="wait 10")
    assert result.exit_code == 2 and "--wav takes a scenario of up to" in result.stderr
    assert not (tmp_path / "long.wav").exists()


@pytest.mark.slow
@needs_micropython
def test_micropython_makes_the_same_sound(tmp_path):
    (tmp_path / "own.pack").write_bytes(own_pack(ice="Glaçon !"))
    printed = {
        runtime: tatons(
            *("replay", "-", "--json", "--outputs", "--runtime", runtime, "--own", tmp_path / "own.pack"),
            *("--wav", tmp_path / f"{runtime}.wav"),
            input=STEPS.replace("voice en", "voice own"),
        ).output
        for runtime in ("cpython", "micropython")
    }
    assert printed["cpython"] == printed["micropython"] and "Gla\\u00e7on" in printed["cpython"]
    assert (tmp_path / "cpython.wav").read_bytes() == (tmp_path / "micropython.wav").read_bytes()
