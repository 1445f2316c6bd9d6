"""A USB cable from the page's fake serial port to a Pico, and the steps that tests share."""

from pathlib import Path

from playwright.sync_api import expect

from device.stand_in import PowerCut
from simulator.desk import eventually

# The page's deadlines are stretched, since the Pico at the other end is only as quick as the computer is.
SCRIPT = (
    (Path(__file__).parents[1] / "fakes.js").read_text("utf-8")
    + """
fakes.stretch = 30;
fakes.shortened = {};
const setRealTimeout = setTimeout;
window.setTimeout = (action, ms, ...given) =>
    setRealTimeout(action, fakes.shortened[ms] ?? (ms >= 1000 ? ms * fakes.stretch : ms), ...given);
"""
)


class Cable:
    """`pull_when` is asked about each write of the page's, which is lost with the cable if it says so."""

    def __init__(self, tab, pico, board="bag"):
        """A second `board` starts unplugged."""
        self.tab, self.page, self.pico, self.board = tab, tab.page, pico, board
        self.pull_when = lambda text: False
        self.sent = ""
        self.page.expose_function(f"{board}PicoHears", self._hears)
        script = f"""void (window.{board}Hears = async (text) => {{
            const answer = await {board}PicoHears(text);
            if (answer === null) fakes.ports.{board}.fail("NetworkError");
            return answer ?? "";
        }})"""
        self.page.add_init_script(script)
        self.page.evaluate(script)

    @property
    def name(self):
        return f"Bag {self.pico.unique_id[-6:].upper()}"

    def _hears(self, text):
        if self.pull_when(text):
            return None
        self.sent += text
        try:
            return self.pico.hears(text.encode()).decode(errors="replace")
        except PowerCut:
            return None

    def pull(self):
        self.page.evaluate("(board) => fakes.ports[board]?.fail('NetworkError')", self.board)

    def plug_in(self):
        self.page.evaluate("fakes.plugIn", self.board)

    def replug(self):
        self.pull()
        self.plug_in()

    def will_be_picked(self):
        self.page.evaluate("(board) => { fakes.picks = board; }", self.board)

    def click(self, *names):
        for name in names:
            within = self.page.locator("dialog[open]") if name != "Grown-ups" else self.page
            self.tab.afresh(within.get_by_role("button", name=name, exact=True)).click()

    def shows(self, text, part="screen"):
        expect(self.page.locator(f"#setup-{part}")).to_contain_text(text)

    def connect(self):
        self.click("Grown-ups", "Set up my bag", "It is set up, or I am not sure", "Connect")

    def tap_new_tag(self, number):
        """Tap a sticker that is none of the starter tokens, and return its UID."""
        uid = f"04e1f0000000{number:02x}"
        self.pico.do(f"board.place('{uid}'); play(0.3); board.lift('{uid}'); play(1.2)")
        return uid

    def marked_wires(self):
        lines = self.page.locator("#setup-details .suspect")
        return set(lines.evaluate_all("(lines) => lines.map((line) => line.classList[0])"))

    def is_running(self):
        """Whether the firmware answers, as it does not in the REPL."""
        return b'"state"' in self.pico.hears(b"\nstatus\n")

    def wait_until_released(self):
        eventually(lambda: not self.page.evaluate("(board) => fakes.ports[board]?.opened", self.board))
