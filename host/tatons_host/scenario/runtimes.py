"""Runs a scenario on CPython, on MicroPython's unix port, or on the emulated RP2040.

Each `on_…` function passes the events to `report`, and raises Failed as the player does. If `flash` is given,
the bag boots from those files, and the dict is updated with what the bag leaves, even after a failure.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import tatons
import tatons_host
from tatons.state.settings import LANGUAGES
from tatons_host.errors import BadInput, FirmwareFailure, UserError
from tatons_host.scenario import stalls
from tatons_host.scenario.parse import Step
from tatons_host.scenario.player import Failed, Player
from tatons_host.virtual.board import VirtualBoard

Report = Callable[[dict[str, Any]], None]
Files = dict[str, bytes]

GET_MICROPYTHON = (
    "there is no `micropython` on PATH. Get the unix port, 1.23 or later: `brew install micropython`, "
    "`apt install micropython` (Debian 13 or later) or `conda install -c conda-forge micropython`"
)


def on_cpython(
    steps: Sequence[Step],
    report: Report,
    outputs: bool = False,
    flash: Files | None = None,
    samples: bool = False,
) -> None:
    board, player = VirtualBoard(outputs), None
    try:
        with stalls.interrupting(lambda: board.now_us):
            player = Player(board, report, steps, flash)
            player.play_out(flash, samples)
    except FirmwareFailure as error:
        raise Failed(player.line if player else 0, str(error), 1) from None


def on_micropython(
    steps: Sequence[Step],
    report: Report,
    outputs: bool = False,
    flash: Files | None = None,
    samples: bool = False,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "steps.json")
        files = None if flash is None else {name: content.hex() for name, content in flash.items()}
        path.write_text(
            "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in [files, *steps]), "utf-8"
        )
        heap = f"heapsize={8192 + len(steps)}K"
        arguments = ["-X", heap, "-m", "tatons_host.scenario.on_micropython", str(path)]
        if outputs:
            arguments.append("--outputs")
        if samples:
            arguments.append("--samples")
        with start_micropython(arguments) as process:
            try:
                _read_output(process, report, {} if flash is None else flash)
            except BaseException:  # The flash must be kept even after Ctrl-C or a closed pipe.
                if flash is not None:
                    _stop_and_update_flash(process, flash)
                raise
            finally:
                process.kill()


def _stop_and_update_flash(process: subprocess.Popen[str], flash: Files) -> None:
    assert process.stdout
    _interrupt(process)
    kill_timer = threading.Timer(stalls.STALL_SECONDS, process.kill)
    kill_timer.start()
    try:
        # The interrupt may have cut a line short, so "files" need not be at the start of one.
        if match := re.search(r'files (\{[\w".:, ]*\})$', process.stdout.read(), re.MULTILINE):
            _update_flash(match[1], flash)
    finally:
        kill_timer.cancel()


def _update_flash(printed: str, flash: Files) -> None:
    files = {name: bytes.fromhex(data) for name, data in json.loads(printed).items()}
    flash.clear()
    flash.update(files)


def _read_output(process: subprocess.Popen[str], report: Report, flash: Files) -> None:
    """Handle each line that on_micropython.py prints, and interrupt the process if it falls silent."""
    assert process.stdout
    lines, reporting = 0, False

    def progress() -> object:
        # `report` may block, as on a full pipe, which is not a stall. A new object always counts as progress.
        return object() if reporting else lines

    with stalls.watching(progress, lambda: _interrupt(process), time.monotonic):
        for line in process.stdout:
            lines += 1
            kind, _, content = line.partition(" ")
            if kind == "event":
                reporting = True
                report(json.loads(content))
                reporting = False
            elif kind == "files":
                _update_flash(content, flash)
            elif kind == "failed":
                raise Failed(*json.loads(content))
            elif kind == "interrupted":
                raise Failed(int(content), f"{stalls.CAUSE}\n{process.stdout.read().rstrip()}", 1)
            elif kind != "alive\n":
                raise UserError(f"MicroPython stopped:\n{line}{process.stdout.read()}".rstrip())
    if process.wait():
        raise UserError(f"MicroPython stopped with exit code {process.returncode}")


def _interrupt(process: subprocess.Popen[str]) -> None:
    process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)


def start_micropython(arguments: Sequence[str]) -> subprocess.Popen[str]:
    """Start MicroPython's unix port, with the firmware and this package on its import path."""
    program = shutil.which("micropython")
    if not program:
        raise BadInput(GET_MICROPYTHON)
    folders = [str(Path(package.__path__[0]).parent) for package in (tatons, tatons_host)]
    return subprocess.Popen(
        [program, *arguments],
        env={**os.environ, "MICROPYPATH": os.pathsep.join([".frozen", *folders])},
        # MicroPython imports from its working folder first, where a user's files could shadow a module.
        cwd=tatons_host.__path__[0],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # This keeps the terminal's Ctrl-C from the child, which would otherwise be interrupted twice.
        start_new_session=True,
    )


def on_rp2040(
    steps: Sequence[Step],
    report: Report,
    outputs: bool,
    image: Path,
    flash: Files | None = None,
    samples: bool = False,
) -> None:
    try:
        from tatons_host.emulated.board import UNSUPPORTED_FAULTS, EmulatedBoard
    except ModuleNotFoundError as error:
        raise BadInput(f'{error.name} is missing: in the checkout, run pip install ".[emulator]"') from None
    for line, name, *values in steps:
        if name == "fault" and values[0] in UNSUPPORTED_FAULTS:
            raise Failed(
                line, f"the emulated chip cannot stage `fault {values[0]}`; use another --runtime", 2
            )
    with closing(EmulatedBoard(image, outputs, language=spoken_language(steps))) as board:
        player = Player(board, report, steps, flash)
        player.play_out(flash, samples)
        try:
            board.check_alive()
        except FirmwareFailure as error:
            raise Failed(player.line, str(error), 1) from None


def spoken_language(steps: Sequence[Step]) -> str:
    """Return the first language that a scenario sets the voice to, since a Pico has room for only one."""
    commands = " ".join(step[2] for step in steps if step[1] == "send")
    named = re.search(rf"\bvoice[ =]({'|'.join(LANGUAGES)})\b", commands)
    return named[1] if named else LANGUAGES[0]
