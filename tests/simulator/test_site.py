"""`tatons site`, and its one file in Chromium."""

import http.server
import io
import json
import re
import shutil
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import expect

from emulated.images import image_path
from simulator.desk import eventually
from simulator.offers import offered, open_panel
from simulator.tab import FOUR, LAP, PHONE, Tab
from tatons_host.cli import main
from tatons_host.device import backup_file
from tatons_host.simulator.site import web_app

pytestmark = pytest.mark.slow

RELEASED_BACKUP = Path(__file__).parents[1] / "device" / "backups" / "format-1.txt"
RELEASED_BROWSER = Path(__file__).parents[1] / "released" / "1458c6a" / "browser.json"


class FileTab(Tab):
    """The engine runs in the page, on the page's own stopped clock."""

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def do(self, steps, seconds):
        self.page.evaluate(
            "(text) => import('page/link/link.js').then(({ play }) => play(text))", steps.replace(";", "\n")
        )
        self.wait(seconds)


@pytest.fixture
def from_disk(opened, one_file):
    return lambda **options: opened(FileTab, one_file.as_uri(), clock=True, offline=True, **options)


def site(*arguments, **environment):
    return CliRunner().invoke(main, ["site", *map(str, arguments)], env=environment)


@pytest.fixture(scope="module")
def written(wasm_runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "new" / "toys"
    result = site("-o", folder, "--image", image_path())
    assert result.exit_code == 0, result.output
    return folder


def test_the_folder_has_the_page_the_books_and_the_firmware(written):
    assert (written / "tatons.uf2").read_bytes() == image_path().read_bytes(), "Is the image of today's code?"
    assert "littlefs" in (written / "tatons-licences.txt").read_text("utf-8")
    english, french = ((written / f"tatons-kit-{language}.pdf").read_bytes() for language in ("en", "fr"))
    assert english.startswith(b"%PDF")
    assert b"/Lang (fr)" in french
    manifest = json.loads((written / "manifest.json").read_text())
    for icon in manifest["icons"]:
        width, height = Image.open(io.BytesIO((written / icon["src"]).read_bytes())).size
        assert icon["sizes"] == f"{width}x{height}"


def test_a_hosted_site_is_installable_and_opens_with_its_host_gone(written, opened):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=written.parent)) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            t = opened(Tab, f"http://127.0.0.1:{host.server_port}/toys/")
            eventually(lambda: t.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
            errors = t.context.new_cdp_session(t.page).send("Page.getInstallabilityErrors")[
                "installabilityErrors"
            ]
            assert {error["errorId"] for error in errors} <= {"in-incognito"}
            t.page.evaluate(
                "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
            )
            t.page.reload()
            kept = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
            eventually(lambda: t.page.evaluate(kept) == len(list(written.iterdir())) - 1)
        finally:
            host.shutdown()
    t.page.close()
    t.page = t.open_page()
    t.says("press the star button")
    links = offered(t)
    t.click("Français")
    links |= offered(t)
    for_browsers = {"index.html", web_app.MANIFEST, web_app.WORKER, *web_app.ICONS}
    assert links == {path.name for path in written.iterdir()} - for_browsers
    for name in links:
        size = t.page.evaluate("async (name) => (await (await fetch(name)).blob()).size", name)
        assert size == (written / name).stat().st_size
    open_panel(t, "build")
    for name in ("tatons.uf2", "tatons-stl.zip", "tatons.html"):
        with t.page.expect_download() as download:
            t.afresh(t.page.locator(f"#files [download='{name}']")).click()
        assert download.value.suggested_filename == name
        assert download.value.path().read_bytes() == (written / name).read_bytes()
    t.page.evaluate("async () => (await caches.open((await caches.keys())[0])).delete('tatons.uf2')")
    t.afresh(t.page.locator("#files [download='tatons.uf2']")).click()
    t.says("Connectez-vous à Internet", "files")
    t.complaints[:] = [each for each in t.complaints if "net::ERR_FAILED" not in each]  # The browser logs it.


def test_the_folder_on_a_disk_offers_the_files_beside_the_page(written, opened):
    t = opened(Tab, (written / "tatons.html").as_uri(), locale="fr", offline=True)
    links = offered(t)
    assert {"tatons-kit-fr.pdf", "tatons-build-fr-letter.pdf", "tatons.uf2", "tatons-stl.zip"} < links
    assert all((written / name).exists() and "-en" not in name for name in links)


def test_the_file_alone_plays_a_relay_by_touch_with_no_network(from_disk):
    t = from_disk(**PHONE)
    t.do(FOUR, 0.5)
    t.touch(t.page.locator("#button"))
    for tag in LAP:
        t.wait(0.5)
        t.says(f"find {tag[:-1]}")
        t.touch(t.page.locator(f"[data-tag={tag}]"))
    t.wait(0.5)
    t.says("You all win!")


def test_the_game_outlives_its_tab_and_only_the_newest_tab_plays(from_disk):
    t = from_disk()
    first = t.page
    t.do("set players 3; press; tap grass1", 1.5)
    t.page = t.open_page()
    t.says("Paused")
    expect(first.locator("#next")).to_contain_text("open in another tab")
    first.click("[data-tag=ice1]")
    expect(first.locator("#news")).to_contain_text("open in another tab")
    t.do("press; tap sand1", 1)
    t.says("Zigzag elf, find ice")
    first.get_by_role("button", name="Play here").click()
    t.says("open in another tab")
    expect(first.locator("#elf1")).to_have_attribute("data-position", "2")
    t.page.close()
    first.close()
    t.page = t.open_page()
    expect(t.page.locator("#elf1")).to_have_attribute("data-position", "2")
    expect(t.page.locator("#players .playing")).to_have_count(3)


def storing(values):
    return f"Object.assign(localStorage, {json.dumps(values)})"


def test_what_the_last_release_left_in_the_browser_opens_whole(from_disk):
    t = from_disk(stored=storing(json.loads(RELEASED_BROWSER.read_text())), **PHONE)
    t.says("Pause. Appuie")
    t.says("Le lutin est sur la case ", "hint")
    expect(t.page.locator("body")).to_have_attribute("data-way", "table")
    state = t.page.evaluate("import('page/link/link.js').then(({ command }) => command('status'))")["value"]
    recorded = map(json.loads, RELEASED_BROWSER.with_name("browser-events.txt").read_text().splitlines())
    wanted = next(event for event in recorded if event["event"] == "state")
    assert {field: state[field] for field in wanted} | {"t": 0} == wanted | {"t": 0}
    t.click("Cartes")
    t.says("Joueurs : 3", "deck")
    t.click("Terminé")
    t.do("send new_game", 0.2)
    t.says("écran d’accueil", "hint")  # Chromium promises a file nothing.
    with t.page.expect_download():
        t.click("Sauvegarder")
    expect(t.page.locator("#hint")).not_to_contain_text("écran d’accueil")


def test_a_cut_off_flash_is_reported_and_a_closed_tab_gives_no_time_back(from_disk):
    t = from_disk(stored=storing({"tatons.flash": '{"bag.a":"7461'}))
    t.says("was damaged, and is set aside", "hint")
    t.do("press", 5.5)
    t.page.reload()
    t.says("Paused")
    t.says("55", "clearing")


def test_a_browser_that_keeps_nothing_says_so_and_plays(from_disk):
    t = from_disk(
        stored="""for (let size = 2 ** 23; size >= 1; size /= 2)
            try { localStorage.setItem(size, 'x'.repeat(size)); } catch {}"""
    )
    t.do("press", 0.5)
    t.says("find grass")
    t.says("This browser keeps nothing", "hint")


def test_a_released_backup_goes_in_and_comes_out_the_same(from_disk, tmp_path):
    t = from_disk()
    t.click("Settings")
    (tmp_path / "bad.txt").write_text("tatons_backup = 1\nplayers = 9\n")
    t.page.set_input_files("#backup-file", tmp_path / "bad.txt")
    t.says("bad.txt:2: players is a whole number from 1 to 4", "settings-answer")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        path = tmp_path / f"{encoding}.txt"
        path.write_text("tatons_backup = 1 # l’été\r\nmode = « race »\r\n", encoding)
        t.page.set_input_files("#backup-file", path)
        t.says(f"{path.name}? No token or card is removed.", "question")
        t.click("No")
    t.page.set_input_files("#backup-file", RELEASED_BACKUP)
    t.click("Yes, do it")
    t.says("is restored", "settings-answer")
    with t.page.expect_download() as download:
        t.afresh(t.page.locator("#back-up")).click()
    given, taken = (
        backup_file.parse(path.read_text("utf-8"), "") for path in (RELEASED_BACKUP, download.value.path())
    )
    assert given.tokens == taken.tokens
    assert given.settings.items() <= taken.settings.items()


def test_a_browser_with_no_webassembly_says_what_to_use(browser, one_file):
    program = shutil.which("chromium") or browser.browser_type.executable_path
    with browser.browser_type.launch(executable_path=program, args=["--js-flags=--jitless"]) as without:
        page = without.new_page(locale="en")
        page.goto(one_file.as_uri())
        expect(page.locator("#hint")).to_contain_text("Use a current Chrome")


def test_a_bad_folder_or_image_is_refused_before_anything_is_written(tmp_path):
    (tmp_path / "file").write_text("kept")
    for arguments in (
        ["-o", tmp_path / "file"],
        ["-o", tmp_path / "file" / "in"],
        ["-o", tmp_path / "site", "--address", "file:///toys"],
        ["-o", tmp_path / "site", "--image", tmp_path / "file"],
    ):
        result = site(*arguments)
        assert (result.exit_code, "file" in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "wanted"),
    [
        (None, "needs npm"),
        ("echo 'npm error network' >&2; exit 1", "could not fetch .*\nnpm error network"),
        ('for last; do :; done; echo other > "$last/package.tgz"', "does not have the pinned hash"),
    ],
)
def test_a_runtime_that_cannot_be_had_or_is_not_the_pinned_one_is_refused(tmp_path, npm, wanted):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    result = site("-o", tmp_path / "site", PATH=str(tmp_path))
    assert result.exit_code == 1
    assert re.search(wanted, result.stderr)
    assert not (tmp_path / "site").exists()
