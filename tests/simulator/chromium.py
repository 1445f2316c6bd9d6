"""The browser that most of the page's tests drive."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def chromium(*arguments):
    """Launch the system's Chromium, or else Playwright's own. With neither, the test is skipped."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("needs Chromium: `apt install chromium`, or `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=program, args=list(arguments))
