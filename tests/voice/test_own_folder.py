"""A folder of recordings as people really name and fill it."""

import json
import unicodedata
import zlib
from pathlib import Path

import pytest

from tatons.rules import TERRAINS
from tatons_host import words
from tatons_host.voice import file_names, pack, phrases
from voice.speaking import RATE, SpeakingBag, own_pack, record, tatons, vowel


def packed(folder, *recordings):
    for name in recordings:
        record(folder / name, vowel(0.3), RATE, container="wav")
    return tatons("voice", "pack", folder, "-o", folder / "own.pack")


def contents(folder, *recordings):
    result = packed(folder, *recordings)
    assert result.exit_code == 0, result.output
    return pack.Contents((folder / "own.pack").read_bytes())


@pytest.mark.slow
def test_a_relay_is_won_with_ones_own_recordings(tmp_path):
    assert tatons("voice", "list", tmp_path, "--lang", "fr").exit_code == 0
    for name in [*words.load("fr")["common"]["terrains"].values(), "won"]:
        record(tmp_path / f"{name}.m4a", vowel(0.3, 44100), 44100, "aac")
    result = packed(tmp_path)
    assert "sand 0.3 s" in " ".join(result.stdout.split()), result.output
    steps = "set voice own\n" + (Path(__file__).parents[2] / "examples/relay-won.txt").read_text("utf-8")
    options = ["--json", "--outputs", "--own", tmp_path / "own.pack"]
    result = tatons("replay", "-", *options, input=steps + "\nwait 20")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0 and "won" in [event["event"] for event in events]
    said = {event["words"] for event in events if event["event"] == "say" and event["voice"] == "own"}
    french = phrases.by_name("fr")
    assert french["won"] in said and said & {french[terrain] for terrain in TERRAINS}


@pytest.mark.parametrize("language", pack.LANGUAGES)
def test_every_phrase_is_found_by_its_words(language):
    names = file_names.PhraseMatcher({})
    for name, text in phrases.by_name(language).items():
        for typed in (text, unicodedata.normalize("NFD", words.typeset(text).upper())):
            file = f"{typed}.m4a"
            # The phrase and_one is "1." in English.
            assert name in names.phrases_for(file) or names.is_exact(file), typed
    for terrain, word in words.load(language)["common"]["terrains"].items():
        for typed in (word, f"Le {word}", f"l’{word}", f"the_{word}"):
            assert names.phrases_for(f"{typed}.m4a") == [terrain]


@pytest.mark.slow
def test_ones_own_words_name_a_file_and_an_ambiguous_name_is_refused(tmp_path):
    (tmp_path / "phrases.txt").write_text("won = Génial !\n", "utf-8")
    assert contents(tmp_path, "genial.wav").words == {"won": "Génial !"}
    (tmp_path / "phrases.txt").write_text("won = Génial !\nmiss = Génial.\n", "utf-8")
    result = packed(tmp_path)
    assert result.exit_code == 2 and "genial.wav: these words fit miss and won" in result.stderr


@pytest.mark.slow
def test_what_is_no_recording_is_left_out_unless_it_stands_for_one(tmp_path):
    for name in ("sand.wav:Zone.Identifier", "sand.aup3", "herbe.jpg"):
        (tmp_path / name).write_text("[ZoneTransfer]\nZoneId=3\n")
    assert set(contents(tmp_path, "sand.wav", "sable.wav").words) == {"sand"}
    assert packed(tmp_path).stderr.count("left out") == 4


@pytest.mark.slow
def test_stray_files_past_the_first_few_are_only_counted(tmp_path):
    for number in range(998):
        (tmp_path / f"IMG_{number}.jpg").touch()
    lines = packed(tmp_path, "sand.wav").stderr.splitlines()
    assert len(lines) == 11 and "988 more" in lines[-1]


@pytest.mark.parametrize("name", ["Phrases.txt", "phrases.txt.txt", "PHRASES.TXT"])
@pytest.mark.slow
def test_the_list_is_found_as_windows_names_it(tmp_path, name):
    (tmp_path / name).write_text("language = fr # ours\nmiss = Token #2  # the felt one\n")
    made = contents(tmp_path, "miss.wav")
    assert (made.language, made.words) == ("fr", {"miss": "Token #2"})
    assert tatons("voice", "list", tmp_path).exit_code == 2


def test_two_lists_are_refused(tmp_path):
    for name in ("phrases.txt", "phrases.txt.txt"):
        (tmp_path / name).touch()
    assert "keep one" in packed(tmp_path, "sand.wav").stderr


@pytest.mark.parametrize("lines", ["language = fr\nlanguage = en", "sand = A\nSand = B"])
def test_two_lines_that_disagree_are_refused(tmp_path, lines):
    (tmp_path / "phrases.txt").write_text(lines)
    result = packed(tmp_path, "sand.wav")
    assert result.exit_code == 2 and "phrases.txt:2: " in result.stderr and "twice" in result.stderr


@pytest.mark.parametrize("line", [b"[1]", b"{}", b"junk"])
@pytest.mark.slow
def test_a_pack_whose_words_are_damaged_still_plays(line):
    whole = own_pack(sand="x")
    rest = whole[12:].replace(b'{"sand": "x"}', line.ljust(13))
    data = whole[:8] + zlib.crc32(rest).to_bytes(4, "little") + rest
    assert "" in SpeakingBag(voice="own", files={pack.OWN_FILE: data}).hear("press; tap grass1")
