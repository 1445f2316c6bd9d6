"""A page in Chromium, as a test drives it. No test waits on the wall clock: it moves the bag's own."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from simulator.desk import PATIENCE, eventually

expect.set_options(timeout=1000 * PATIENCE)

FOUR = "set circuit grass sand ice snow"
LAP = ["grass1", "sand1", "ice1", "snow1", "grass2"]
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


class Tab:
    """Any console message, and any request to somewhere else, is a complaint."""

    def __init__(self, context, address):
        self.context = context
        self.address = address
        self.complaints = []
        ours = (address.rpartition("/")[0], "blob:", "data:")
        context.set_default_timeout(1000 * PATIENCE)
        context.on("console", lambda message: self.complaints.append(message.text))
        context.on("weberror", lambda error: self.complaints.append(error.error.stack))
        context.on("request", lambda sent: sent.url.startswith(ours) or self.complaints.append(sent.url))
        self.page = self.open_page()

    def open_page(self):
        page = self.context.new_page()
        page.goto(self.address)
        expect(page.locator("body")).not_to_have_attribute("data-phase", "")
        return page

    def says(self, text, line="next"):
        expect(self.page.locator(f"#{line}")).to_contain_text(text)

    def afresh(self, locator):
        """A key between two clicks shows that they are no double click, however soon they come."""
        self.page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'Shift' }))")
        return locator

    def click(self, name, role="button"):
        """Click the control of that name, going through the grown-ups' menu if that is where it is."""
        closed_menu = self.page.locator("body:not(:has(dialog[open])) #menu :is(#doors, #switches)")
        in_menu = closed_menu.get_by_role(role, name=name, exact=True, include_hidden=True)
        elsewhere = self.page.get_by_role(role, name=name, exact=True)
        # Neither is there while a dialog has yet to close itself, or the page has yet to write its words.
        in_menu.or_(elsewhere).first.wait_for(state="attached")
        if in_menu.count():
            self.in_menu(self.page.locator("#menu").get_by_role(role, name=name, exact=True))
        else:
            self.afresh(elsewhere).click()

    def open_menu(self):
        self.afresh(self.page.locator("#open-menu")).click()

    def in_menu(self, control):
        """Click a locator or a selector in the grown-ups' menu, and leave the menu closed."""
        self.open_menu()
        self.afresh(self.page.locator(control) if isinstance(control, str) else control).click()
        if self.page.locator("#switches :focus").count():  # The sound and the language leave the menu open.
            self.page.keyboard.press("Escape")

    def touch(self, locator):
        self.afresh(locator).tap()

    def token(self, tag):
        self.afresh(self.page.locator(f"[data-tag={tag}]")).click()

    def choose(self, setting, value):
        group = self.page.get_by_role("radiogroup", name=setting, exact=True)
        self.afresh(group.get_by_role("radio", name=value, exact=True)).click()

    def choose_way(self, way):
        self.in_menu(f"#way-list [data-way={way}]")

    def answer_prompt(self, answer="granted"):
        """The phone asks whether to allow NFC."""
        eventually(lambda: self.page.evaluate("Boolean(fakes.prompt)"))
        self.page.evaluate("(answer) => fakes.prompt(answer)", answer)

    def resize(self, width, height):
        """A window that fills the screen cannot be resized, so it leaves that first."""
        self.page.evaluate("document.fullscreenElement && document.exitFullscreen()")
        self.page.set_viewport_size({"width": width, "height": height})

    def join(self, elf):
        self.afresh(self.page.locator(f"#players [data-elf='{elf}']")).click()

    def open_workbench(self):
        self.in_menu("#open-workbench")

    def tab_to(self, name):
        """Tab onwards, or back if it lies behind, until the control of that name has the focus."""
        focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent.trim()"
        for key in ["Tab"] * 25 + ["Shift+Tab"] * 50:
            if self.page.evaluate(focused) == name:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {name}")

    def check_accessible(self):
        violations = Axe().run(self.page).response["violations"]
        assert [(found["id"], [node["target"] for node in found["nodes"]]) for found in violations] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def check_in_sight(self, selector):
        """Each is whole on the screen, each button is what a finger would land on, and none is tiny."""
        hidden = self.page.locator(selector).evaluate_all(
            """(all) => all.filter((one) => {
                const { left, top, right, bottom, width, height } = one.getBoundingClientRect();
                const hit = document.elementFromPoint(left + width / 2, top + height / 2);
                const reached = one.contains(hit) && Math.min(width, height) >= 36;
                const whole = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
                return !(whole && (one.matches("button") ? reached : height > 0));
            }).map((one) => one.id || one.textContent)"""
        )
        assert hidden == [], self.page.viewport_size


class ServedTab(Tab):
    """Of `tatons play`."""

    def __init__(self, context, served):
        self.served = served
        super().__init__(context, served.address)

    def settle(self):
        """Until all that the page has asked for is played."""
        self.page.evaluate("import('page/link/link.js').then(({ ask }) => ask('traffic')).then(() => {})")
        self.served.do("")

    def do(self, steps):
        self.settle()
        self.served.do(steps)

    def wait_after(self, step, seconds):
        eventually(lambda: step in self.served.recording())
        self.do(f"wait {seconds}")

    def state(self):
        return self.served.state()

    def holds(self, setting, value):
        eventually(lambda: self.state()["settings"][setting] == value)
