"""The shipped packs, and the codec that they are in."""

import os
from array import array

import numpy as np
import pytest

from tatons import rules
from tatons.drivers import speech_codec as codec
from tatons.drivers.speech_decoder import decode
from tatons_host.voice import encoder, pack, tuning
from tatons_host.voice import phrases as catalogue
from voice.speaking import EN, RATE, own_pack, shipped, vowel

SYNTHESISED = [language for language in pack.LANGUAGES if shipped(language)]


@pytest.mark.parametrize("language", pack.LANGUAGES if os.environ.get("TATONS_RELEASE") else SYNTHESISED)
def test_a_shipped_pack_is_sound_and_for_a_release_has_the_catalogues_words(language):
    contents = pack.Contents(shipped(language) or b"")
    assert contents.language == language and set(rules.TERRAINS) <= set(contents.words)
    if os.environ.get("TATONS_RELEASE"):
        assert contents.words == catalogue.takes(language), "remake the packs: see docs/voice.md"


@pytest.mark.parametrize("language", SYNTHESISED)
@pytest.mark.slow
def test_no_shipped_phrase_passes_the_cap_on_loudness(language):
    contents = pack.Contents(shipped(language))
    for name in list(contents.words)[::4]:
        levels = np.array(contents.levels(name)) / codec.SILENCE - 1
        loudest = np.sqrt(np.convolve(levels**2, np.ones(RATE // 4) / (RATE // 4)).max())
        assert 0.6 * tuning.MAX_RMS < loudest < 1.1 * tuning.MAX_RMS, name


def test_the_codec_keeps_a_sound():
    said = vowel()
    levels = np.array(pack.Contents(encoder.make_pack("en", {"sand": ("", said)})).levels("sand"))
    error = levels[: len(said)] / codec.SILENCE - 1 - said
    assert 10 * np.log10((said**2).sum() / (error**2).sum()) > 15


def test_no_frame_can_pass_the_level_that_was_asked_for():
    chance = np.random.RandomState(0)
    state, ring = codec.new_state(100, 256), array("H", range(256))
    for _ in range(50):
        frame = bytearray(chance.bytes(codec.FRAME_BYTES))
        frame[9::11] = b"\x7f" * 4  # The pitch gains.
        decode(frame, chance.bytes(codec.CODEBOOK_BYTES), state, ring)
        assert 512 - 200 <= min(ring) <= max(ring) <= 512 + 200


def test_the_longest_own_pack_is_within_the_limit_in_bytes():
    frames = pack.MAX_SECONDS * RATE // codec.FRAME_SAMPLES // len(EN)
    longest = {name: (f"{name:<100}", bytes(frames * codec.FRAME_BYTES)) for name in EN}
    assert len(pack.assemble("en", bytes(codec.CODEBOOK_BYTES), longest)) <= pack.MAX_BYTES


@pytest.mark.slow
def test_words_in_any_script_survive():
    assert pack.Contents(own_pack(sand="砂\n« ! »")).words == {"sand": "砂\n« ! »"}


def test_a_packs_first_bytes_tell_its_language():
    assert [pack.language_of(data[:20]) for data in (shipped("fr"), shipped("en"), b"RIFF")] == [
        "fr",
        "en",
        None,
    ]
