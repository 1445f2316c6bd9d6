"""Packs going onto the emulated chip, and the bag speaking there."""

import pytest

from benchmarks import voice as benchmark
from device import bags
from emulated.images import image_path
from tatons_host.device import link, ports, repl, uf2
from tatons_host.errors import BadInput
from tatons_host.voice import pack, room
from voice.speaking import RATE, record, shipped, tatons, vowel

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    for module, name in ((ports, "PATIENCE"), (repl, "FIRST_ANSWER"), (link, "GREETING")):
        monkeypatch.setattr(module, f"{name}_SECONDS", 900)


def packs_in(files):
    return {name: data for name, data in files.items() if name.startswith("voice.")}


def test_uf2_holds_a_voice_a_story_and_room_for_the_store(tmp_path):
    result = tatons("uf2", image_path(), "-o", tmp_path / "bag.uf2")
    files = uf2.read_image(tmp_path / "bag.uf2").files()
    assert 'Voices: en. There is no room for fr. Stories: "' in result.output
    assert packs_in(files) == {"voice.en": shipped("en")}
    assert "story.en.cake" in files and files["bag.language"] == b"en"
    assert uf2.read_image(tmp_path / "bag.uf2").free_blocks() >= room.SPARE_BLOCKS


def test_an_own_voice_displaces_the_language_that_it_does_not_need(tmp_path):
    (tmp_path / "own").write_bytes(own := pack.assemble("fr", bytes(2048), {"sand": ("", bytes(52 * 8600))}))
    result = tatons("uf2", image_path(), "-o", tmp_path / "bag.uf2", "--own", tmp_path / "own")
    assert "Voices: fr, own. There is no room for en." in result.output
    assert packs_in(uf2.read_image(tmp_path / "bag.uf2").files()) == {
        "voice.fr": shipped("fr"),
        "voice.own": own,
    }
    with pytest.raises(BadInput, match="has room for"):
        room.choose(100, own=own)


def test_recordings_go_onto_the_bag_and_the_doctor_finds_a_damaged_pack(tmp_path):
    record(tmp_path / "hello.wav", vowel(), RATE)
    board = bags.emulated_board(bags.stored(players=3) | {"voice.en": shipped("en")[:-1]}, outputs=True)
    events = []
    board.report = events.append
    with bags.plugged(board) as terminal:
        damaged = bags.tatons("doctor", "speaker", port=terminal.path)
        terminal.do(lambda: board.preload({"voice.en": shipped("en")}))
        result = bags.tatons("voice", "install", tmp_path, port=terminal.path)
        with link.running_bag(terminal.path) as bag:
            settings = bag.ask("backup")["settings"]
        own = terminal.do(board.files)["voice.own"]
        removed = bags.tatons("voice", "remove", port=terminal.path)
    assert damaged.exit_code == 1 and "en is damaged" in damaged.output
    assert result.exit_code == 0 and "Voices: en, own." in result.output, result.output
    assert (settings["voice"], settings["players"]) == ("own", 3)
    assert list(pack.Contents(own).words) == ["hello"]
    assert "voice is now en" in removed.output and "voice.own" not in board.files()


def test_a_phrase_goes_on_unharmed_through_saves_and_collections():
    found = benchmark.stalls(image_path())
    assert found.samples > RATE and found.bad_samples == 0
    assert found.flash_writes and found.collections and found.longest_ms > 45
