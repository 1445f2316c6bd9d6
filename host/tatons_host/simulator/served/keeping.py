"""Decides what `tatons play` keeps from one run to the next, and saves it.

| Run | Keeps |
| --- | --- |
| On the screen | The bag's whole flash, in the user's application folder |
| With a USB reader | The tokens and settings in reader.txt, and the flash only while a game is under way |
| With a scenario | Nothing |

With `--flash DIR`, each of them keeps the whole flash in that folder.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from tatons_host.errors import BadInput
from tatons_host.flash_folder import FlashFolder
from tatons_host.simulator.engine.watched_board import WatchedBoard
from tatons_host.simulator.served.own_tokens import OwnTokens


class Keeper:
    def __init__(
        self, flash: str | None, *, has_scenario: bool, has_reader: bool, say: Callable[[str], None]
    ) -> None:
        app_folder = Path(click.get_app_dir("tatons"))
        self._say = say
        self._reported_errors: set[str] = set()
        self._own_tokens = OwnTokens(app_folder / "reader.txt", say) if has_reader else None
        self._keeps_only_a_game = has_reader and flash is None
        self.folder_name = flash
        self._folder: FlashFolder | None = None
        if flash is not None:
            self._folder = FlashFolder(flash)
        elif not has_scenario:
            self._open_default_folder(app_folder / ("reader" if has_reader else "screen"))

    def files(self) -> dict[str, bytes] | None:
        """Return the files that the bag boots from, if any are kept."""
        return self._folder.files if self._folder else None

    def opening(self) -> str:
        """Return the steps with which a new bag begins."""
        return self._own_tokens.opening() if self._own_tokens else ""

    def save(self, board: WatchedBoard) -> None:
        """Save whatever has changed. It raises BadInput if the flash cannot be written."""
        state = board.state()
        if self._own_tokens and state:
            self._own_tokens.keep(state)
        if self._folder:
            is_between_games = state and not state["started"]
            self._folder.save({} if self._keeps_only_a_game and is_between_games else board.files())

    def save_or_warn(self, board: WatchedBoard) -> None:
        """Save during play. After a failure the game goes on, and the next change tries again."""
        try:
            self.save(board)
        except BadInput as error:
            if str(error) not in self._reported_errors:
                self._reported_errors.add(str(error))
                self._say(str(error))

    def _open_default_folder(self, path: Path) -> None:
        """Open the folder that keeps the game. If that fails, only warn, so that play can go on."""
        self.folder_name = str(path)
        with suppress(OSError):  # If this fails, FlashFolder fails too, and names the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._folder = FlashFolder(self.folder_name)
        except BadInput as error:
            self._say(f"This game will not be kept: {error}")
            return
        if self._own_tokens and not self._own_tokens.agrees_with(self._folder.files):
            self._folder.files = {}  # The user has edited or deleted reader.txt, which overrides the flash.
