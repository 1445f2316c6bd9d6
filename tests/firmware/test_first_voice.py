"""A new bag that has a speaker speaks from its first start."""

import pytest

from tatons.loop import first_voice
from tatons.storage import store
from tatons_host.virtual.board import VirtualBoard

FRENCH = {first_voice.FILE: b"fr"}


def started(files, **parts):
    """Return a board four seconds after its start, and the words that it has said."""
    board, said = VirtualBoard(outputs=True), []
    vars(board).update(parts)
    board.report = lambda event: said.append(event["words"]) if event["event"] == "say" else None
    board.preload(files)
    board.power_on()
    board.run(4_000_000)
    return board, said


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_new_bag_speaks_the_language_that_was_installed(language):
    board, said = started({first_voice.FILE: language.encode()})
    assert board.state()["settings"]["voice"] == language
    assert said


@pytest.mark.parametrize(
    ("files", "parts"),
    [
        ({}, {}),
        ({first_voice.FILE: b"\xff\xfe"}, {}),
        (FRENCH, {"speaker_fitted": False}),
        (FRENCH, {"free_heap_bytes": 100_000}),
        (FRENCH | {store.SLOTS[0]: store.encode(1, {"settings": {"voice": "off"}})}, {}),
    ],
    ids=["a scenario", "a damaged file", "no speaker", "stock MicroPython", "a bag with a store"],
)
def test_any_other_bag_starts_with_its_voice_off(files, parts):
    board, said = started(files, **parts)
    assert (board.state()["settings"]["voice"], said) == ("off", [])


@pytest.mark.parametrize(("command", "voice"), [("set volume 1", "fr"), ("set voice off", "off")])
def test_the_first_save_keeps_the_voice_or_the_choice_of_none(command, voice):
    board, _ = started(FRENCH)
    board.send(command.encode() + b"\n")
    board.run(board.now_us + 1_000_000)
    assert store.SLOTS[0] in board.files()
    assert started(board.files())[0].state()["settings"]["voice"] == voice
