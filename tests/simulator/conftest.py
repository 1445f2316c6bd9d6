"""The browser and the one-file page, made once for all the tests that use them."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from simulator.desk import Served
from tatons_host.simulator.engine.engine import Engine
from tatons_host.simulator.engine.lines import from_scenario
from tatons_host.simulator.site import archive, folder, runtime

pytest.register_assert_rewrite("simulator.tab", "simulator.firefox")

# The voice costs time, so most tests' user has turned off the one that the page turned on.
_HAS_CHOSEN_SILENCE = 'try { localStorage["tatons.voice"] ??= "en"; } catch {}'


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("needs Chromium: `apt install chromium`, or `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser):
    """Makes a tab of some kind. The test fails if its page has complained."""
    with ExitStack() as stack:
        tabs = []

        def make(kind, where, script="", clock=False, speaks=False, **options):
            context = stack.enter_context(browser.new_context(**{"locale": "en", **options}))
            context.add_init_script(script or ";")
            if not speaks:
                context.add_init_script(_HAS_CHOSEN_SILENCE)
            if clock:  # The page's timers then run only when the test runs them.
                context.clock.install(time=0)
                context.clock.pause_at(3600)
            tabs.append(kind(context, where))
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
