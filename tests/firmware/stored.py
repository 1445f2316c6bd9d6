"""Bags that boot from a record that a test has written, and the record that a bag has saved."""

import json
from binascii import crc32

from support import Bag
from tatons.storage import store
from tatons_host.virtual.flash import Flash
from tatons_host.virtual.tags import STARTER_SET


def written(sequence, body, version=2):
    """Return a file of the store, built as docs/storage.md gives it and not by the firmware."""
    checked = f"{version} {sequence}\n{body}".encode()
    return b"tatons %08x " % crc32(checked) + checked


def opened(files=()):
    """Return a flash that holds these files, the store on it, and the records that it loads."""
    flash = Flash(lambda us: None)
    flash.files.update(files)
    kept = store.Store(flash)
    return flash, kept, kept.load()


def bag_with(steps="", **parts):
    return Bag(steps, files={"bag.a": store.encode(1, {"tokens": STARTER_SET, **parts})})


def saved_by(bag):
    """The whole record, as docs/storage.md gives it. A change of setting makes the bag write one."""
    bag.do("set pixels 13; set pixels 14")
    files = bag.board.files()
    newest = max((files["bag.a"], files["bag.b"]), key=lambda data: int(data.split()[3]))
    return json.loads(newest.partition(b"\n")[2])
