"""The browser and the one-file page, made once for all the tests that use them."""

import shutil
from contextlib import ExitStack

import pytest

from simulator.chromium import chromium
from simulator.desk import Served, eventually
from tatons_host.simulator.engine.engine import Engine
from tatons_host.simulator.engine.lines import from_scenario
from tatons_host.simulator.site import archive, folder, runtime

pytest.register_assert_rewrite("simulator.tab", "simulator.firefox")

# The voice costs time, so most tests' user has turned off the one that the page turned on.
_HAS_CHOSEN_SILENCE = 'try { localStorage["tatons.voice"] ??= "en"; } catch {}'


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def _fill_storage(context, address, script):
    """Closing a page can lose its last writes, so the writer stays open until another page sees them."""
    with context.new_page() as writer, context.new_page() as reader:
        for page in writer, reader:
            page.route(address, lambda route: route.fulfill(content_type="text/html", body=""))
            page.goto(address)
        writer.evaluate(script)
        written = writer.evaluate("localStorage.length")
        eventually(lambda: reader.evaluate("localStorage.length") == written)


@pytest.fixture
def opened(browser):
    """Makes a tab of some kind. The test fails if its page has complained.

    `stored` is a script that fills the browser's storage before the first visit. `script` runs at the start
    of every page, and must not touch localStorage or sessionStorage then: if Chromium has not yet committed
    the page, it gives that page an empty storage and drops all that it writes.
    """
    with ExitStack() as stack:
        tabs = []

        def make(kind, where, script="", stored="", clock=False, speaks=False, **options):
            context = stack.enter_context(browser.new_context(**{"locale": "en", **options}))
            if stored:
                _fill_storage(context, where, stored)
            context.add_init_script(script or ";")
            if clock:  # The page's timers then run only when the test runs them.
                context.clock.install(time=0)
                context.clock.pause_at(3600)
            tabs.append(kind(context, where))
            if not speaks:
                tabs[-1].page.evaluate(_HAS_CHOSEN_SILENCE)
            return tabs[-1]

        yield make
        assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(steps="", scenario=""):
            served = stack.enter_context(Served(Engine(1, from_scenario(scenario, "game.txt"))))
            if steps:
                served.do(steps)
            return served

        yield start


@pytest.fixture
def table(serve, opened):
    """A tab of `tatons play`, after those steps or with that scenario."""
    from simulator.tab import ServedTab

    return lambda steps="", scenario="", **options: opened(ServedTab, serve(steps, scenario), **options)


@pytest.fixture(scope="session")
def wasm_runtime():
    if not shutil.which("npm"):
        pytest.skip("needs npm, from Node.js")
    return runtime.fetch()


@pytest.fixture(scope="session")
def one_file(wasm_runtime, tmp_path_factory):
    """tatons.html, alone in its folder."""
    path = tmp_path_factory.mktemp("disk") / folder.PAGE
    path.write_bytes(folder.page(archive.pack(wasm_runtime), []))
    return path
