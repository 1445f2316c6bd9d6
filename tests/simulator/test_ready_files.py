"""Print, Build and the parents' manual, wherever the page is opened."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from simulator.offers import offered, open_panel
from simulator.tab import PHONE, Tab
from tatons_host.simulator.site import archive, downloads, folder
from tatons_host.words import LANGUAGES

ANDROID = "Mozilla/5.0 (Linux; Android 15) Chrome/140.0.0.0 Mobile"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_of_the_manual_leads_to_a_heading_or_a_ready_file(language):
    page = downloads.FILES[f"tatons-manual-{language}.html"].make().decode()
    ids = re.findall(r' id="([^"]+)"', page)
    headings = {f"#{name}" for name in ids}
    assert len(headings) == len(ids)
    assert {"#tonight", "#setup", "#rules", "#update", "#teachers", "#safety"} < headings
    assert set(re.findall(r'<a href="(?!https:)([^"]+)"', page)) <= {*headings, *downloads.FILES}
    for_parents = page.partition('<section class="reference"')[0]
    assert re.findall(r"<a>(.*?)</a>", for_parents) == []  # Such a link would lead nowhere.
    assert "<table>" in page
    assert "&lt;" not in for_parents
    assert "<img" not in page  # No picture lies beside it.
    assert ("Utiliser le boîtier" in page) == (language == "fr")


def test_the_models_are_in_one_zip():
    models = zipfile.ZipFile(io.BytesIO(downloads.FILES["tatons-stl.zip"].make()))
    assert {"pod-body.stl", "pod-cover.stl", "token-lid.stl"} < set(models.namelist())


@pytest.mark.slow
def test_with_scripts_off_as_on_an_ipad_the_file_sends_to_the_address(browser, one_file):
    with browser.new_context(java_script_enabled=False, **PHONE) as context:
        page = context.new_page()
        page.goto(one_file.as_uri())
        for words in ("open the game's https address", "ouvrez l’adresse https"):
            expect(page.locator("noscript p", has_text=words)).to_be_in_viewport()


@pytest.mark.slow
def test_play_makes_each_file_when_it_is_asked_for(table):
    t = table(locale="fr")
    links = offered(t)
    assert links == {name for name in downloads.FILES if "-en" not in name}
    open_panel(t, "print")
    expect(t.page.locator("#files").get_by_role("link")).to_have_count(0)
    for way, count in (("bag", 4), ("screen", 2)):
        t.page.locator(f"#print-{way} summary").click()
        expect(t.page.locator("#files").get_by_role("link")).to_have_count(count)
    expect(t.page.locator("#print-screen")).to_contain_text("8 pages, et environ 1 h")
    expect(t.page.locator("#print-screen a").first).to_have_attribute("href", "tatons-kit-screen-fr.pdf")
    t.check_accessible()
    t.page.keyboard.press("Escape")
    letter = t.context.request.get(f"{t.address}tatons-kit-fr-letter.pdf")
    assert letter.headers["content-type"] == "application/pdf"
    assert b"/Lang (fr)" in letter.body()
    assert b"/MediaBox [0 0 612 792]" in letter.body()
    t.open_menu()
    t.click("Mode d’emploi")
    with t.context.expect_page() as manual:
        t.click("Pour les enseignants", "link")
    expect(manual.value.get_by_role("heading", name="Pour les enseignants")).to_be_in_viewport()


@pytest.mark.slow
@pytest.mark.parametrize("address", [None, "https://toys.example/bag"])
def test_the_lone_file_links_to_its_site_or_else_only_names_the_files(
    opened, wasm_runtime, tmp_path, address
):
    path = tmp_path / folder.PAGE
    path.write_bytes(folder.page(archive.pack(wasm_runtime), [], address and folder.base_url(address)))
    t = opened(Tab, path.as_uri(), offline=True)
    assert offered(t) == {f"{address}/{name}" for name in downloads.FILES if address and "-fr" not in name}
    t.says("need the Internet" if address else "tatons-build-en.pdf", "files")
    # The browser logs the page's look for its neighbours.
    t.complaints[:] = [each for each in t.complaints if "ERR_FILE_NOT_FOUND" not in each]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "told"),
    [
        ({}, "It can set up, test and update a bag"),
        ({"user_agent": ANDROID, "script": "window.NDEFReader = class {}"}, "read the tokens’ stickers"),
        ({"script": "delete Navigator.prototype.serial"}, "cannot read stickers or set up a bag"),  # An iPad.
    ],
)
def test_each_device_is_told_what_it_can_do(table, device, told):
    t = table(**PHONE, **device)
    open_panel(t, "build")
    t.says(told, "files")
    t.check_accessible()


@pytest.mark.slow
@pytest.mark.parametrize("locale", LANGUAGES)
def test_print_and_build_are_in_sight_at_any_width(table, locale):
    t = table(locale=locale)
    t.open_menu()
    for width in (320, 375, 480, 513, 568, 641, 900, 1153):
        t.resize(width, 320 if width == 568 else 700)
        t.check_in_sight("#open-print, #open-build, #language")


@pytest.mark.slow
def test_build_leads_to_setting_up_a_bag(table):
    t = table(locale="fr")
    t.click("Fabriquer")
    t.click("Préparer mon boîtier")
    expect(t.page.get_by_role("button", name="Il a déjà servi, ou je ne sais pas")).to_be_visible()
