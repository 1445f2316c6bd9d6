"""`tatons voice` takes the recordings in the file that the page saves. The sample is never made again."""

import json
import random
from pathlib import Path

import pytest

from simulator.own.family import SAMPLE, game_file, parts_of, zipped
from tatons_host.voice import game_file as format_
from tatons_host.voice import pack, tuning
from voice.speaking import RATE, SpeakingBag, record, tatons, vowel

PARTS = parts_of(SAMPLE.read_bytes())


def packed(tmp_path, data):
    (tmp_path / "ours.tatons").write_bytes(data)
    return tatons("voice", "pack", tmp_path / "ours.tatons", "-o", tmp_path / "own.pack")


def test_the_bag_says_the_recordings_of_version_1(tmp_path):
    assert packed(tmp_path, SAMPLE.read_bytes()).exit_code == 0
    bag = SpeakingBag(voice="own", files={pack.OWN_FILE: (tmp_path / "own.pack").read_bytes()})
    assert "moss" in bag.hear("press")


def test_it_may_be_zipped_again_in_a_folder(tmp_path):
    assert packed(tmp_path, zipped({f"game/{name}": data for name, data in PARTS.items()})).exit_code == 0
    assert (tmp_path / "own.pack").read_bytes() == PARTS["own.pack"]


def test_a_file_with_stories_gives_its_voice_alone(tmp_path):
    story = {"story_0123abcd.txt": b"title: Ours", "story_0123abcd.pack": pack.shipped("voice.en")}
    data = game_file(story | {"own.pack": PARTS["own.pack"]}, version=2, stories=["story_0123abcd"])
    for run in (lambda: packed(tmp_path, data), lambda: unzipped(tmp_path, parts_of(data))):
        assert run().exit_code == 0
        assert (tmp_path / "own.pack").read_bytes() == PARTS["own.pack"]
        (tmp_path / "own.pack").unlink()


def unzipped(folder, parts, inside=""):
    for name, data in parts.items():
        path = folder / "ours" / (inside + name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return tatons("voice", "pack", folder / "ours", "-o", folder / "own.pack")


@pytest.mark.parametrize("inside", ["", "game/", "ours/game/", "game\\"])
def test_it_may_be_unzipped(tmp_path, inside):
    (tmp_path / "ours" / "__MACOSX").mkdir(parents=True)
    result = unzipped(tmp_path, PARTS | {"Thumbs.db": b"x"}, inside)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (tmp_path / "own.pack").read_bytes() == PARTS["own.pack"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({name: PARTS[name] for name in ("game.json", "grass.jpg")}, "no recordings"),
        (PARTS | {"game.json": b'{"version": 3}'}, "version 3, from a later release"),
        (PARTS | {"game.json": b"[" * 19_000}, "game.json is damaged"),
        (PARTS | {"own.pack": PARTS["own.pack"][:-1]}, "it is damaged"),
        (PARTS | {"own.pack": bytes(pack.MAX_BYTES + 1)}, "own.pack is larger"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_alike_when_unzipped(tmp_path, parts, cause):
    for result in (packed(tmp_path, zipped(parts)), unzipped(tmp_path, parts)):
        assert (result.exit_code, cause in result.output) == (2, True), result.output


@pytest.mark.slow
def test_recordings_beside_an_unzipped_game_are_used_and_the_game_is_said_to_be_left_out(tmp_path):
    take = record(tmp_path / "take.wav", vowel(0.2), RATE).read_bytes()
    assert "left out: the page's game" in unzipped(tmp_path, PARTS | {"neige.wav": take}).stderr
    assert list(pack.Contents((tmp_path / "own.pack").read_bytes()).words) == ["snow"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAMPLE.read_bytes()[:-30], "it is damaged"),
        (SAMPLE.read_bytes() + bytes(format_.MAX_BYTES), "limit of 15 MB"),
        (zipped({"sand.wav": ""}), "no game.json"),
        (zipped({"game.json": json.dumps([1])}), "game.json is damaged"),
        (game_file(version=3), "version 3, from a later release"),
        (game_file(), "no recordings"),
        (game_file({"own.pack": bytes(pack.MAX_BYTES + 1)}), "own.pack is larger"),
        (game_file({"own.pack": PARTS["own.pack"][:-1]}), "it is damaged"),
        (game_file({"own.pack": "", "copy/own.pack": ""}), "own.pack twice"),
        (game_file({f"{number}": "" for number in range(100)}), "over 100 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    result = packed(tmp_path, data)
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert not (tmp_path / "own.pack").exists()


def test_damage_anywhere_gives_the_same_pack_or_a_cause():
    chance, good = random.Random(0), zipped({name: PARTS[name] for name in ("game.json", "own.pack")})
    refused = 0
    for at in [*range(60), *range(len(good) - 140, len(good))] * 5:
        try:
            assert (
                format_.pack_from_zip(good[:at] + chance.randbytes(1) + good[at + 1 :]) == PARTS["own.pack"]
            )
        except ValueError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize("page", ["own-game.md", "fr/own-game.md"])
def test_the_manual_states_the_limits(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    for limit in (
        f"{pack.MAX_SECONDS} s",
        f"{tuning.MAX_PHRASE_SECONDS} s",
        f"{format_.MAX_BYTES // 10**6} M",
    ):
        assert f" {limit}" in text
