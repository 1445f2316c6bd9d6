import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from printing.rendered import poppler
from tatons_host.cli import main
from tatons_host.printing import book, effort


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def quick_book(monkeypatch):
    monkeypatch.setattr(book, "make", lambda *_: book.Book(b"new", 1, 0))


def run(*arguments):
    return CliRunner().invoke(main, ["print", *arguments], catch_exceptions=False)


def test_it_writes_the_language_and_paper_asked_for_over_an_old_copy():
    Path("jeu à moi.PDF").write_text("old")
    result = run("-o", "jeu à moi.PDF", "--lang", "FR", "--paper", "Letter", "--way", "Screen")
    assert result.exit_code == 0
    assert "actual size (100%): pages 1-8 on one side" in result.output
    assert f"an estimated 1 h {effort.of('screen').minutes - 60:02} min" in result.output
    assert os.listdir() == ["jeu à moi.PDF"]
    info = poppler("pdfinfo", Path("jeu à moi.PDF").read_bytes(), "-").decode()
    assert "Votre première partie" in info
    assert "(letter)" in info


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("folder.pdf", "is a folder"),
        ("new/", "is a folder"),
        ("", "is a folder"),
        ("missing/game.pdf", "there is no folder"),
        ("notes.txt/game.pdf", "there is no folder"),
        ("notes.txt", "must end in .pdf"),
        ("-", "must end in .pdf"),
        ("x" * 300 + ".pdf", "cannot write"),
    ],
)
def test_a_bad_output_path_is_explained_and_nothing_changes(output, cause, quick_book):
    Path("folder.pdf").mkdir()
    Path("notes.txt").write_text("mine")
    result = run("-o", output)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert sorted(os.listdir()) == ["folder.pdf", "notes.txt"]
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [("open", errno.ENOSPC, "No space left"), ("replace", errno.EACCES, "open in a viewer")],
)
def test_a_failed_write_keeps_the_old_file(step, code, cause, quick_book, monkeypatch):
    def fail(path, _):
        path.touch()
        raise OSError(code, os.strerror(code))

    Path("game.pdf").write_text("old")
    real = getattr(Path, step)
    monkeypatch.setattr(
        Path,
        step,
        lambda path, *given, **named: (fail if path.suffix == ".part" else real)(path, *given, **named),
    )
    result = run("-o", "game.pdf")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert os.listdir() == ["game.pdf"]
    assert Path("game.pdf").read_text() == "old"


@pytest.mark.parametrize(
    ("option", "choice"),
    [("--lang", "'fr'"), ("--paper", "'letter'"), ("--part", "'cards'"), ("--way", "'phone'")],
)
def test_an_unknown_choice_lists_the_known_ones(option, choice):
    result = run("-o", "game.pdf", option, "other")
    assert result.exit_code == 2
    assert choice in result.stderr
    assert os.listdir() == []


def test_parts_come_in_the_kit_s_order_and_it_says_which_are_two_sided():
    result = run("-o", "game.pdf", "--part", "memo", "--part", "start", "--part", "MEMO")
    assert "pages 1-4 on both sides, flipped on the long edge, and page 5 on one side." in result.output
    first, second, _, blank, last, _ = (
        poppler("pdftotext", Path("game.pdf").read_bytes(), "-", "-").decode().split("\f")
    )
    assert "Your first game" in first
    assert "pages 1 to 4 on both sides" in second
    assert not blank.strip()
    assert "Memo board" in last
