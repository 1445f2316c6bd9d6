"""Which languages exist is written in few places, and docs/words.md's recipe for another one works."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tatons.state import settings
from tatons_host import words

ROOT = Path(__file__).parents[1]
NEW = "af"  # Before the default, in the alphabet.
USE_IT = f"""
import json, pathlib, sys
from click.testing import CliRunner
from tatons_host.bag import Bag
from tatons_host.cli import main
from tatons_host.simulator.document import document

pathlib.Path("page.html").write_bytes(document())
for command in ["print -o kit.pdf", "print -o reference.pdf --part reference", "voice list voice"]:
    result = CliRunner().invoke(main, [*command.split(), "--lang", "{NEW}"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
Bag("set voice {NEW}; power_cut; press; tap grass1; expect hit; status; expect state")
print(Bag("set voice {NEW}; power_cut").state()["settings"]["voice"])
"""


def test_the_firmware_s_languages_are_the_folders_of_words():
    assert sorted(settings.LANGUAGES) == sorted(words.LANGUAGES)
    assert settings.LANGUAGES[0] == words.LANGUAGES[0]
    assert all(re.fullmatch("[a-z]{2}", each) for each in words.LANGUAGES)  # A pack's header has two letters.


def test_no_other_source_lists_the_languages():
    first, second = (rf"""["']{language}["']""" for language in settings.LANGUAGES[:2])
    listing = re.compile(rf"{first}.*{second}|{second}.*{first}")
    sources = [
        path
        for folder in ("firmware", "host", "hardware", "benchmarks")
        for path in (ROOT / folder).rglob("*")
    ]
    found = [
        path.name
        for path in sources
        if path.suffix in (".py", ".js") and listing.search(path.read_text("utf-8"))
    ]
    assert found == ["settings.py", "keywords.py"]  # The second has the keywords of stories.


def replace(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """What a copy of the source makes, once the recipe has been followed in it."""
    root = tmp_path_factory.mktemp("languages")
    for folder in ("firmware", "host"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    folder = root / "host/tatons_host/words" / NEW
    shutil.copytree(folder.with_name("en"), folder)
    replace(folder / "build.toml", 'language = "English"', 'language = "Afrikaans"')
    replace(folder / "common.toml", '"pebbles"', '"klippies"')
    replace(root / "firmware/tatons/state/settings.py", '")\nTURN_SECONDS', f'", "{NEW}")\nTURN_SECONDS')
    paths = os.pathsep.join(str(root / folder) for folder in ("firmware", "host"))
    done = subprocess.run(
        [sys.executable, "-c", USE_IT],
        cwd=root,
        env={**os.environ, "PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, f"{NEW}\n"), done.stderr
    return root


@pytest.mark.slow
def test_a_new_language_reaches_the_page(made):
    given = json.loads(re.search(r'id="given".*?>(.*?)</script>', (made / "page.html").read_text("utf-8"))[1])
    catalogues = given["catalogues"]
    assert next(iter(catalogues)) == words.LANGUAGES[0]
    assert (catalogues[NEW]["language"], catalogues[NEW]["common"]["terrains"]["pebbles"]) == (
        "Afrikaans",
        "klippies",
    )
    assert {each["common"]["settings"]["voice"]["values"][NEW] for each in catalogues.values()} == {
        "Afrikaans"
    }
    assert NEW in next(each["choices"] for each in given["about"]["settings"] if each["name"] == "voice")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="install Poppler")
@pytest.mark.parametrize(("name", "word"), [("kit.pdf", "klippies"), ("reference.pdf", "Afrikaans")])
def test_a_new_language_reaches_the_kit(made, name, word):
    assert word in subprocess.check_output(["pdftotext", made / name, "-"], encoding="utf-8")


@pytest.mark.slow
def test_a_new_language_reaches_the_list_of_phrases(made):
    listed = (made / "voice/phrases.txt").read_text("utf-8")
    assert f"language = {NEW}" in listed
    assert "pebbles = Klippies" in listed
    assert f"voice_{NEW} = Afrikaans." in listed
