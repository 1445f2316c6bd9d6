"""Records the README's animation of a turn, and the manual's picture of the page.

Run `python -m benchmarks.readme_pictures` after the page's look has changed. Chromium plays the real
`tatons.html` on a clock that this script drives, so the pictures are the same on a slow machine.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect, sync_playwright

from tatons_host.simulator.site import archive, folder, runtime

DOCS = Path(__file__).parent.parent / "docs"
FRAME_MS = 160
ANIMATION_WIDTH = 720
MAX_ANIMATION_BYTES = 600_000
# The turn is short, so that the animation can show it whole, and the ogre's roll after it.
_OPENING = "set turns shared\nset turn_seconds 10\nset ogre_gap 3\ndice 2"
_PLAY = "(steps) => import('page/link/link.js').then(({ play }) => play(steps))"
# The clock that Playwright drives does not move the browser's own animations.
_ADVANCE_ANIMATIONS = """(ms) => document.getAnimations().forEach((animation) => {
    animation.pause();
    animation.currentTime += ms;
    if (animation.currentTime >= animation.effect.getComputedTiming().endTime) animation.finish();
})"""


class _Camera:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def film(self, seconds: float) -> None:
        for _ in range(round(1000 * seconds / FRAME_MS)):
            self.page.clock.run_for(FRAME_MS)
            self.page.evaluate(_ADVANCE_ANIMATIONS, FRAME_MS)
            self.frames.append(self.picture())

    def touch(self, selector: str, then_seconds: float) -> None:
        """Mark where the finger lands, touch the screen there, and film what follows."""
        box = self.page.locator(selector).bounding_box()
        assert box, selector
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.film(2 * FRAME_MS / 1000)
        for frame, radius in zip(self.frames[-2:], (58, 46), strict=True):
            draw = ImageDraw.Draw(frame)
            draw.circle((x, y), radius + 3, outline="#35284a", width=15)
            draw.circle((x, y), radius, outline="white", width=9)
        self.page.touchscreen.tap(x, y)
        self.film(then_seconds)


def _play_a_turn(camera: _Camera) -> Image.Image:
    """Film two children who join and play one turn. Return the picture of the page once they have joined."""
    page = camera.page
    page.evaluate(_PLAY, _OPENING)
    page.clock.run_for(1000)
    page.reload()  # This clears the news of the opening steps.
    expect(page.locator("body")).to_have_attribute("data-phase", "ready", timeout=120_000)
    page.evaluate(_PLAY, _OPENING.splitlines()[-1])
    camera.film(0.8)
    camera.touch("[data-elf='1']", 0.6)
    camera.touch("[data-elf='4']", 1)
    still = camera.picture()
    camera.touch("#button", 1.2)
    for tag in ("grass1", "sand1", "snow1", "ice1"):
        camera.touch(f"[data-tag={tag}]", 1.6)
    camera.film(2.6)
    expect(page.locator("body")).to_have_attribute("data-phase", "roll")
    camera.touch("#button", 2.4)
    expect(page.locator(".die circle")).to_have_count(2)
    return still


def _save_animation(frames: list[Image.Image], path: Path) -> None:
    height = frames[0].height * ANIMATION_WIDTH // frames[0].width
    small = [frame.resize((ANIMATION_WIDTH, height), Image.Resampling.LANCZOS) for frame in frames]
    # With one palette and no dithering, a pixel that has not changed costs nothing in the next frame.
    samples = small[:: len(small) // 5]
    sheet = Image.new("RGB", (ANIMATION_WIDTH, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    palette = sheet.quantize(127, Image.Quantize.FASTOCTREE)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in small)
    first.save(path, save_all=True, append_images=others, duration=FRAME_MS, loop=0, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        html = Path(scratch) / folder.PAGE
        html.write_bytes(folder.page(archive.pack(runtime.fetch()), []))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="en", viewport={"width": 1200, "height": 700}, has_touch=True)
        page.set_default_timeout(120_000)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(html.as_uri())
        expect(page.locator("body")).to_have_attribute("data-phase", "ready", timeout=120_000)
        camera = _Camera(page)
        still = _play_a_turn(camera)
    still.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / "simulator.png", optimize=True)
    animation = DOCS / "turn.gif"
    _save_animation(camera.frames, animation)
    size = animation.stat().st_size
    print(f"{animation.name} has {len(camera.frames)} frames, in {size // 1000} KB.")
    if size > MAX_ANIMATION_BYTES:
        raise SystemExit(f"That is more than {MAX_ANIMATION_BYTES // 1000} KB.")


if __name__ == "__main__":
    main()
