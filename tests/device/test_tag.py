"""`tatons tag`, as the hardware guide gives it, on the emulated chip."""

import contextlib
import json
import re

import pytest

from device.bags import VirtualBag, emulated_board, plugged, tatons
from device.measurements import HEALTHY, silent
from device.stand_in import PICO
from emulated.images import stock, stock_path
from tatons.boards import pins
from tatons.probes.bench import HIGH
from tatons_host.commands import tag
from tatons_host.device.catalogue import english
from tatons_host.device.jobs import first_tag
from tatons_host.emulated.board import EmulatedBoard

UID = "047a7001015c80"


def test_the_help_names_the_firmware_s_pins_and_the_job_s_wait():
    text = " ".join(tag.command.help.split())
    assert f"SDA to GP{pins.READER_RX} and SCL to GP{pins.READER_TX}" in text
    assert f"waits {first_tag.WAIT_SECONDS} seconds" in text


def test_a_reader_that_does_not_answer_is_diagnosed_and_no_tag_is_asked_for():
    measured = HEALTHY | silent(HIGH, HIGH, crossed=True)
    job, answer, said = first_tag.read_tag({}), None, []
    with pytest.raises(StopIteration) as end:
        while True:
            need = job.send(answer)
            asked = re.search(r"probes\.(\w+)\(\*", need.get("code", ""))
            answer = [f"\x1e{json.dumps(measured[asked[1]] if asked else [PICO, (1, 25, 0)])}\x1e", ""]
            said += [english(need["words"])] if "words" in need else []
    assert end.value.value is False
    assert len(said) == 1 and "SDA and SCL are swapped" in said[0]


@pytest.mark.slow
@pytest.mark.parametrize("has_firmware", [False, True], ids=["bare stock MicroPython", "a bag"])
def test_four_wires_give_a_uid_and_no_file_changes(has_firmware):
    store = VirtualBag().board.files()
    board = emulated_board(store) if has_firmware else EmulatedBoard(stock_path(), as_is=True)
    with contextlib.closing(board):
        if not has_firmware:
            board.pico.load(stock().with_files({"notes.txt": b"A maker's own file"}))
        board.reader.hold_reset = lambda now_us, held: None  # The reset wire is not one of the four.
        board.place(UID)
        before = board.files()
        with plugged(board) as terminal:
            result = tatons("tag", port=terminal.path)
            for _ in range(2):  # The chip must read the keys that restart it before the terminal closes.
                terminal.do(lambda: None)
        assert result.exit_code == 0, result.output
        assert "no reset wire" in result.output
        assert re.search(rf"^tag +ok +{UID}$", result.output, re.MULTILINE)
        if has_firmware:
            events = []
            board.report = events.append
            board.pico.run(1500)
            board.send(b"status\n")
            assert board.run(board.now_us + 5_000_000, lambda: any(e["event"] == "state" for e in events))
        assert board.files() == before
