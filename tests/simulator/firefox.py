"""Firefox through WebDriver BiDi, which it speaks itself. Playwright drives only its own build of Firefox."""

import itertools
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from simulator.desk import PATIENCE, eventually

TAB, ENTER, SHIFT, ESCAPE, RIGHT = "\ue004", "\ue007", "\ue008", "\ue00c", "\ue014"
_PREFERENCES = {"intl.accept_languages": "en", "dom.w3c_touch_events.enabled": 1, "fission.autostart": False}


class Firefox:
    def __init__(self, socket):
        self.complaints = []
        self._socket = socket
        self._numbers = itertools.count(1)
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.complaints.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address, width, height):
        self._send(
            "browsingContext.setViewport", context=self._context, viewport={"width": width, "height": height}
        )
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")
        eventually(lambda: self.value("document.body.dataset.phase"))

    def value(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        done = self._send(
            "script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def says(self, text, line="next"):
        eventually(
            lambda: text in self.value(f"document.getElementById('{line}').textContent").replace("\xa0", " ")
        )

    def keys(self, *keys):
        for key in keys:
            self._act(
                {"type": "key", "id": "keys"},
                {"type": "keyDown", "value": key},
                {"type": "keyUp", "value": key},
            )

    def tab_to(self, name):
        focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent.trim()"
        for _ in range(60):
            if self.value(focused) == name:
                return
            self.keys(TAB)
        raise AssertionError(f"the keyboard cannot reach {name}")

    def point(self, selector, kind):
        """One click of a "mouse" or a "touch", which must land with no scrolling."""
        self.keys(SHIFT)  # So that it is no double click.
        measure = f"document.querySelector('{selector}').getBoundingClientRect()"
        eventually(lambda: self.value(measure)["width"])  # The last touch may not have opened it yet.
        box = self.value(measure)
        self._act(
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}},
            {
                "type": "pointerMove",
                "x": round(box["x"] + box["width"] / 2),
                "y": round(box["y"] + box["height"] / 2),
            },
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    def screenshot(self):
        return self._send("browsingContext.captureScreenshot", context=self._context)["data"]

    def _act(self, source, *actions):
        self._send("input.performActions", context=self._context, actions=[{**source, "actions": actions}])


@contextmanager
def started(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("needs Firefox: `apt install firefox-esr`")
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items())
    )
    log = profile / "log.txt"
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile)}
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=environment) as process,
    ):
        try:
            address = eventually(lambda: re.search(r"BiDi listening on (\S+)\n", log.read_text()))[1]
            with connect(
                f"{address}/session", proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
