"""The one-file page in a real Chromium: how soon it and a story open, and whether it keeps real time."""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tatons_host.simulator import stories
from tatons_host.simulator.site import archive, folder

SLOWED = 4
_LOADS = 3
_PLAY_SECONDS = 20

_NOTE_WHEN_READY = """new MutationObserver(() => {
    if (document.body?.dataset.phase !== "ready") return;
    requestAnimationFrame(() => (window.readyAt ??= performance.now()));
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-phase"] });"""

# Children play a relay with the voice on. The bag's clock is read from a `state` event at each end.
_PLAY = """async (seconds) => {
    const { command, control } = await import("page/link/link.js");
    for (const line of ["set voice en", "set turn_seconds 300"]) await command(line);
    await control({ child: { draw_seconds: 2 } });
    await control({ watch: true });
    const clocks = async () => [(await command("status")).value.t, performance.now()];
    const before = await clocks();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const after = await clocks();
    return (after[0] - before[0]) / (after[1] - before[1]);
}"""

# The page decodes a story's pack when it is first chosen, and the firmware then verifies it.
_OPEN_STORY = """async (name) => {
    const { command } = await import("page/link/link.js");
    const start = performance.now();
    const { problem } = await command(`story ${name}`);
    if (problem || document.getElementById("scene").hidden) throw new Error(problem ?? "No scene is shown.");
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def measure(runtime: dict[str, bytes]) -> dict[str, float]:
    """A load's time runs from the navigation's start to the frame that shows `ready`: the median of three."""
    page = folder.page(archive.pack(runtime), [])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = Path(scratch, folder.PAGE)
        path.write_bytes(page)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        found = {"megabytes": len(page) / 1e6}
        for name, slowed in (("ready_s", 1), ("slowed_ready_s", SLOWED)):
            found[name] = statistics.median(_seconds_to_ready(browser, path, slowed) for _ in range(_LOADS))
        packs = stories.shipped_packs()
        found["stories"] = len(packs)
        with _opened(browser, path, SLOWED) as slow:
            largest = max(packs, key=lambda name: len(packs[name]))
            found["slowed_story_s"] = slow.evaluate(_OPEN_STORY, largest)
        slow = _opened(browser, path, SLOWED)
        slow.keyboard.press("a")  # Sound is allowed only after a click or a key.
        found["slowed_pace"] = slow.evaluate(_PLAY, _PLAY_SECONDS)
        return found


def _seconds_to_ready(browser: Browser, path: Path, slowed: int) -> float:
    with _opened(browser, path, slowed) as page:
        ms = page.evaluate("new Promise((resolve) => requestAnimationFrame(() => resolve(readyAt)))")
        return float(ms) / 1000


def _opened(browser: Browser, path: Path, slowed: int) -> Page:
    """In a new profile, so that nothing is cached."""
    page = browser.new_page(locale="en", offline=True, viewport={"width": 390, "height": 720})
    page.add_init_script(_NOTE_WHEN_READY)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    page.goto(path.as_uri())
    expect(page.locator("body")).to_have_attribute("data-phase", "ready", timeout=120_000)
    return page
