"""What Print and Build offer."""

from playwright.sync_api import expect


def open_panel(t, panel):
    t.in_menu(f"#open-{panel}")
    expect(t.page.locator("#files")).to_be_visible()


def offered(t):
    """The address of every file that is linked to."""
    links = set()
    for panel in ("print", "build"):
        open_panel(t, panel)
        expect(t.page.locator("#files a:not([target=_blank])")).to_have_count(0)  # Never in the game's place.
        links |= {link.get_attribute("href").partition("#")[0] for link in t.page.locator("#files a").all()}
        t.page.keyboard.press("Escape")
    return links
