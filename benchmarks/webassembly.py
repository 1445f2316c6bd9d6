"""The page's own Python on MicroPython for WebAssembly, under Node.js, with no page."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from tatons_host.simulator.site import archive

_SCRIPT = """
import { readFileSync } from "node:fs";
import { loadMicroPython } from "./micropython.mjs";
const runtime = await loadMicroPython({ heapsize: 8 << 20, pystack: 16 << 10 });
for (const [name, hex] of Object.entries(JSON.parse(readFileSync("library.json")))) {
  runtime.FS.mkdirTree(`/lib/${name}`.replace(/\\/[^/]*$/, ""));
  runtime.FS.writeFile(`/lib/${name}`, Buffer.from(hex, "hex"));
}
const engine = runtime.pyimport("tatons_host.simulator.engine.in_browser");
for (const [name, argument] of JSON.parse(readFileSync("calls.json"))) console.log(engine[name](argument));
"""


def on_webassembly(runtime: dict[str, bytes], calls: list[tuple[str, Any]]) -> list[Any]:
    """What each function of in_browser.py gives for its argument."""
    library = {name: content.hex() for name, content in (archive.library() | archive.story_packs()).items()}
    texts = {"run.mjs": _SCRIPT, "library.json": json.dumps(library), "calls.json": json.dumps(calls)}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (runtime | {name: text.encode() for name, text in texts.items()}).items():
            Path(folder, name).write_bytes(content)
        done = subprocess.run(["node", "run.mjs"], cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr[-1500:])
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]


def examples_that_differ(runtime: dict[str, bytes]) -> dict[str, bool]:
    """For each example scenario, whether the engine's events differ from those of `tatons replay`."""
    from tatons_host.scenario import parse, runtimes

    differs = {}
    for path in sorted(Path(__file__).parents[1].glob("examples/*.txt")):
        text = path.read_text("utf-8")
        wanted: list[dict[str, Any]] = []
        runtimes.on_cpython(parse.parse(text), wanted.append)
        # `uptime 0` starts another bag, as a replay does.
        steps = text if any(step[1] in parse.OPENING for step in parse.parse(text)) else f"uptime 0\n{text}"
        calls: list[tuple[str, Any]] = [
            ("start", json.dumps({"seed": 0, "flash": "{}"})),
            ("ask", json.dumps({"request": "play", "text": steps})),
            *[("let_pass", 1)] * (wanted[-1]["t"] // 1000 + 1),
        ]
        heard = [event for news in on_webassembly(runtime, calls)[2:] for event in news.get("events", [])]
        differs[path.name] = [_without_row(event) for event in heard[: len(wanted)]] != wanted
    return differs


def _without_row(event: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in event.items() if field != "row"}
