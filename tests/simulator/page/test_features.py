"""A feature brings its own script, markup, style and words, and edits no other file."""

import shutil

import pytest
from playwright.sync_api import expect

from tatons_host import words
from tatons_host.simulator import document

pytestmark = pytest.mark.slow

FEATURE = {
    "main.js": """
        import { $ } from "../../dom.js";
        import { addMenuButton } from "../../feature.js";
        import { viewChanged } from "../../signals.js";
        const open = () => $("demo").showModal();
        for (let count = 0; count < 4; count++) addMenuButton("demo.door", "bag", open);
        viewChanged.subscribe(({ bag }) => ($("demo-phase").textContent = bag?.phase));
    """,
    "demo.html": '<dialog id="demo"><p id="demo-phase"></p><button data-close>OK</button></dialog>',
    "demo.css": "#demo { color: rgb(1, 2, 3); }",
}


def test_a_feature_is_a_folder_and_a_catalogue(table, tmp_path, monkeypatch):
    page = shutil.copytree(document._PAGE, tmp_path / "page")
    (page / "features/demo").mkdir(parents=True)
    for name, text in FEATURE.items():
        (page / "features/demo" / name).write_text(text)
    catalogues = shutil.copytree(words.files(words.__name__), tmp_path / "words")
    for language, door in [("en", "Your own game and voice"), ("fr", "Votre jeu et votre voix")]:
        (catalogues / language / "page_demo.toml").write_text(f'door = "{door}"')
    monkeypatch.setattr(document, "_PAGE", page)
    monkeypatch.setattr(words, "files", lambda _: catalogues)
    t = table(viewport={"width": 320, "height": 568})
    t.click("Français")
    t.open_menu()
    doors = t.page.get_by_role("button", name="Votre jeu et votre voix")
    expect(doors).to_have_count(4)
    t.check_in_sight("#doors button:nth-child(-n+4)")
    t.afresh(doors.first).click()
    t.says("ready", "demo-phase")
    expect(t.page.locator("#demo")).to_have_css("color", "rgb(1, 2, 3)")
    t.click("OK")
    expect(t.page.locator("#demo")).to_be_hidden()
