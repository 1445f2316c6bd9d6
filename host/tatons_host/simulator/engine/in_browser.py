"""The functions that page/link/wasm.js calls when the engine runs in the browser.

They take and return only strings and numbers, because a proxy for any other object would never be freed.
"""

import gc
import json
from binascii import hexlify, unhexlify

from tatons.storage import store
from tatons_host.simulator.engine import requests
from tatons_host.simulator.engine.engine import Engine
from tatons_host.simulator.engine.stories import OwnStories
from tatons_host.virtual.tags import STARTER_SET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


if hasattr(gc, "threshold"):
    # With the runtime's default threshold of 16 KB, garbage collection would take a third of the time.
    gc.threshold(512 << 10)


class _Tab:
    """Holds this browser tab's engine, and the flash files that the page was last given to store."""

    engine: Engine
    stored: "dict[str, bytes] | None"


def start(text: str) -> str:
    """Boot from the files that the browser keeps."""
    options = json.loads(text)
    stories = OwnStories()
    for request in options.get("stories", ()):
        try:
            stories.put(request)
        except ValueError:  # The page shows the cause when someone tries to play that story.
            pass
    _Tab.engine = Engine(options["seed"], files=_decode_files(options["flash"]), stories=stories)
    _Tab.stored = None
    return let_pass(0)


def let_pass(seconds: float) -> str:
    news = _Tab.engine.let_pass(seconds)
    files = _Tab.engine.session.board.files()
    if files != _Tab.stored:
        _Tab.stored = files
        news["flash"] = {name: hexlify(data).decode() for name, data in files.items()}
    return json.dumps(news)


def ask(text: str) -> str:
    return json.dumps(requests.answer(_Tab.engine, text))


def _decode_files(stored: str) -> "dict[str, bytes]":
    """Decode the browser's stored JSON into flash files. The firmware checks what is inside each file."""
    try:
        hex_files: dict[str, Any] = json.loads(stored)
        return {name: unhexlify(data) for name, data in hex_files.items()}
    except (ValueError, TypeError, AttributeError):
        return _salvage_files(stored)


def _salvage_files(stored: str) -> "dict[str, bytes]":
    """Recover the files that can still be decoded from damaged JSON.

    The whole text also goes into an unused store file. The firmware finds that file invalid, reports the
    damage and sets it aside, so that nothing is lost.
    """
    files = {}
    pieces = stored.split('"')
    for index in range(1, len(pieces) - 3, 4):
        try:
            files[pieces[index]] = unhexlify(pieces[index + 2])
        except ValueError:
            pass
    if not any(name in files for name in store.SLOTS):
        files[store.SLOTS[0]] = store.encode(1, {"tokens": STARTER_SET})
    free = [name for name in store.FILES if name not in files]
    files[free[0] if free else store.DAMAGED_PREFIX] = b"unreadable\n" + stored.encode()
    return files
