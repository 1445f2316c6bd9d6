"""Slow tests run only on request. In CI a skipped test is a failure: .ci/run installs all they need."""

import os
from pathlib import Path

import pytest

# These are slow as a whole. Elsewhere a test says so itself, with `@pytest.mark.slow`.
SLOW = [
    Path(__file__).parent / name
    for name in (
        "emulated",
        "hardware/test_pod.py",
        "hardware/test_stl_files.py",
        "printing/test_cards.py",
        "printing/test_command.py",
        "printing/test_pages.py",
        "printing/test_tiles.py",
        "test_outside_clients.py",
    )
]


@pytest.fixture
def silent_samples(monkeypatch):
    """Skip the slow decoding of speech, for a test that needs only each phrase's words and times."""
    from benchmarks.talk import skip_frame
    from tatons.drivers import speaker

    monkeypatch.setattr(speaker, "decode", skip_frame)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if any(item.path.is_relative_to(path) for path in SLOW):
            item.add_marker("slow")
    if config.option.all or config.option.markexpr:
        return
    named = {(config.invocation_params.dir / argument.split("::")[0]).resolve() for argument in config.args}
    left_out = [item for item in items if item.get_closest_marker("slow") and item.path not in named]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def pytest_report_header(config):
    return [] if config.option.all else ["Slow tests are left out: add --all, or name their file."]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    if report.skipped and os.environ.get("TATONS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which TATONS_NO_SKIPS forbids: {report.longrepr}"
    return report
