"""Packs all that the engine needs in the browser into one archive, which page/link/wasm.js unpacks."""

import ast
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import tatons_host
from tatons_host import firmware_files
from tatons_host.simulator import stories
from tatons_host.simulator.setup import supplies
from tatons_host.simulator.setup.requests import SUPPLIES

# The set-up module is listed too, because it is imported inside a function, which the search does not follow.
_ENTRY_MODULES = ("tatons_host.simulator.engine.in_browser", "tatons_host.simulator.setup.requests")
_HOST = Path(tatons_host.__file__).parents[1]


def pack(runtime: dict[str, bytes]) -> bytes:
    """Return the gzipped archive: a line of JSON with each file's name and size, and then their bytes."""
    files = {**runtime, **library(), **supplies.files(SUPPLIES)}
    listing = json.dumps([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([listing.encode(), b"\n", *files.values()]), mtime=0)


def library() -> dict[str, bytes]:
    """Return the firmware, the host modules that the engine imports, and the voices.

    The firmware goes in whole, because it loads some of its modules by name.
    """
    firmware = {name: path for name, path in firmware_files.sources().items() if name.startswith("tatons/")}
    firmware |= {f"tatons/core/{path.name}": path for path in firmware_files.PACKAGE.glob("core/*.pyi")}
    voices = {
        path.relative_to(_HOST).as_posix(): path
        for path in sorted(_HOST.glob("tatons_host/voice/packs/voice.*"))
    }
    return {name: path.read_bytes() for name, path in (firmware | host_sources() | voices).items()}


def story_packs() -> dict[str, bytes]:
    """Return the shipped stories. They stay outside the archive, so the page decodes only those in use."""
    return {f"tatons_host/voice/packs/{name}": data for name, data in stories.shipped_packs().items()}


def host_sources() -> dict[str, Path]:
    """Find the host modules that the entry modules import, directly or not."""
    found: dict[str, Path] = {}
    pending = list(_ENTRY_MODULES)
    while pending:
        module = pending.pop()
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            if module.startswith("tatons_host") and name not in found and (_HOST / name).is_file():
                found[name] = _HOST / name
                pending += [module.rpartition(".")[0], *_top_level_imports(found[name])]
    return dict(sorted(found.items()))


def _top_level_imports(path: Path) -> Iterator[str]:
    """Yield the modules that a file imports at its top level, which leaves out imports made only for types.

    In `from a import b`, b may be a module too, so `a.b` is yielded as well.
    """
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
