"""Reads a bag's store from copies of its files, with no firmware running. It also runs on MicroPython."""

from tatons.game.die import Die
from tatons.storage import store
from tatons.storage.record import Restorer
from tatons_host.device.backup_file import Backup
from tatons_host.virtual.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class NewerStore(Exception):
    """A later release wrote the files, in a format that this one cannot read."""


def backup_of(files: dict[str, bytes]) -> "Backup | None":
    """Return what the bag would answer to `backup`, or None if the files hold no record."""
    flash: Any = Flash(lambda us: None)
    flash.files.update(files)
    opened = store.Store(flash)
    records = opened.load()
    if not records:
        if opened.newer:
            raise NewerStore
        return None
    return Backup.from_event(Restorer(records).referee(Die(0)).state.backup())
