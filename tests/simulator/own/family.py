"""Someone who gives the page their own game, and the files that they bring."""

import base64
import io
import json
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from simulator.chromium import chromium
from simulator.desk import eventually
from simulator.tab import ServedTab, Tab
from tatons.announcer import lessons
from tatons.drivers.speech_codec import SILENCE
from tatons.rules import TERRAINS
from tatons_host.voice import pack
from voice.speaking import shipped

SAMPLE = Path(__file__).parents[2] / "voice" / "game-version-1.tatons"
DOOR, VOICE_DOOR = "I have the retail game (or my own)", "Record your voice"
NAMES = dict(zip(TERRAINS, ["moss", "cork", "tin foil", "A", "étoile", "<b>wool</b>{x}"], strict=True))
# Unlike ours, they differ in length. No two faces are alike.
TILES = [
    [
        [TERRAINS[(tile + step * (1 + face + tile // 6 * 2)) % 6] for step in range(2 + (tile + face) % 3)]
        for face in (0, 1)
    ]
    for tile in range(8)
]
RED, BLUE = (220, 30, 30), (30, 30, 220)


def chromium_hearing(path):
    """Launch a Chromium whose microphone plays this WAV file, and whose camera shows a test card."""
    return chromium("--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={path}")


def spoken(name, language="en"):
    return np.array(pack.Contents(shipped(language)).levels(name)) / SILENCE - 1


def photograph(size=(800, 600)):
    """As a phone held upright stores it: on its side, with its place. Upright, its top is red."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    tags = Image.Exif()
    tags[0x0112] = 6
    tags[0x8825] = {1: "N", 2: (48.0, 51.0, 24.0), 18: "OUR-HOUSE"}
    picture.save(saved := io.BytesIO(), "JPEG", exif=tags)
    return saved.getvalue()


def check_upright_and_nowhere(jpeg):
    picture = Image.open(io.BytesIO(jpeg))
    assert (picture.format, picture.size, dict(picture.getexif())) == ("JPEG", (600, 600), {})
    assert np.allclose([picture.getpixel((300, y)) for y in (100, 500)], [RED, BLUE], atol=12)
    assert b"OUR-HOUSE" not in jpeg


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def game_file(parts=(), **described):
    description = {"version": 1, "names": NAMES, "tiles": TILES, **described}
    return zipped({"game.json": json.dumps(description), **dict(parts)})


def description_in(data):
    return json.loads(parts_of(data)["game.json"])


def layout(faces, line=None):
    """As a file holds tiles such as "3B". The line is before the first, unless it is given."""
    laid = [{"tile": int(tile) - 1, "face": "AB".index(face)} for tile, face in faces]
    return {"laid": laid, "line": line or {"tile": laid[0]["tile"], "place": 0}}


def places_of(faces, tiles=TILES):
    return [place for each in layout(faces)["laid"] for place in tiles[each["tile"]][each["face"]]]


class Steps:
    """The dialog, for any kind of tab."""

    def part(self, name):
        return self.page.locator(f"#own-{name}")

    def press(self, selector):
        self.afresh(self.page.locator(selector).locator("visible=true")).click()

    def enter(self, door=DOOR, step=None):
        self.open_menu()
        self.click(door)
        if step:
            self.step(step)

    def step(self, title):
        self.afresh(self.part("steps").get_by_role("button", name=title)).click()

    def leave(self):
        self.press("#own [data-close]")

    def answers(self, text):
        self.says(text, "own-answer")

    def give(self, button, **files):
        with self.page.expect_file_chooser() as asked:
            self.press(f"#own-{button}")
        asked.value.set_files(
            [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        )

    def drop(self, files):
        """With no type, as a browser gives a file whose ending it does not know."""
        dropped = self.page.evaluate_handle(
            """(files) => {
                const dropped = new DataTransfer();
                for (const [name, bytes] of files)
                    dropped.items.add(new File([Uint8Array.fromBase64(bytes)], name));
                return dropped;
            }""",
            [[name, base64.b64encode(data).decode()] for name, data in files.items()],
        )
        self.part("steps").dispatch_event("drop", {"dataTransfer": dropped})

    def lay(self, faces):
        for face in faces:
            self.press(f"#own-lay [data-face='{face}']")

    def add_place(self, face, terrain):
        """Corrects a tile, in step 3."""
        self.step("Tiles")
        self.press(f"#own-faces [data-face='{face}']")
        places = self.part("face").locator("li")
        count = places.count()
        self.afresh(self.part("palette").get_by_role("button").nth(TERRAINS.index(terrain))).click()
        expect(places).to_have_count(count + 1)

    def shows_tiles(self, faces):
        expect(self.page.locator("#tiles .tile-number")).to_have_text(faces)
        expect(self.page.locator("#tiles .tile")).to_have_count(len(faces))

    def kept(self, field):
        return self.page.evaluate(
            f"import('page/features/own/storage/game.js').then(({{ game }}) => game.{field})"
        )

    def open_file(self, data):
        self.enter(step="File")
        self.give("open", **{"ours.tatons": data})
        self.answers("ours.tatons is open")

    def saved(self, button="save"):
        with self.page.expect_download() as download:
            self.press(f"#own-{button}")
        assert download.value.suggested_filename.endswith(".tatons")
        return download.value.path().read_bytes()

    def record(self):
        """The take ends by itself, at the pause after the word."""
        self.press("#own-record")
        expect(self.part("record")).to_have_text("Record again")
        expect(self.part("listen")).to_be_enabled()


class FromDisk(Steps, Tab):
    """A tab of the one-file page, which has no server behind it."""


class Family(Steps, ServedTab):
    def plays(self, places):
        eventually(lambda: self.state()["circuit"] == places)

    def hears(self, steps):
        """The phrases that the bag says, each as (its voice, its words), to a table that knows the game."""
        self.settle()
        self.served.engine.session.board.supervisor.app.referee.state.coached = dict(lessons.HEARINGS)
        self.do("wait 20")  # A lesson that has begun is still said to its end.
        speaker, said = self.served.engine.session.board.speaker, []
        hear = speaker._report
        speaker._report = lambda event: (said.append(event), hear(event))
        self.do(f"{steps}; wait 4")
        return [(event["voice"], event["words"]) for event in said if event["event"] == "say"]
