"""Lists the downloads that the page offers: the PDFs, the manual and the STL files.

Each is made only on demand. `tatons site` writes them all, and `tatons play` serves them.
"""

import io
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tatons_host import printing, words
from tatons_host.printing import effort
from tatons_host.simulator.site import manual


class File(NamedTuple):
    # The page looks a file up by its kind, and any language and paper size. A kit also tells its size.
    about: dict[str, str]
    make: Callable[[], bytes]


def listed() -> list[dict[str, str]]:
    return [{"name": name, **file.about} for name, file in FILES.items()]


def _book_name(kind: str, language: str, paper: str = "a4") -> str:
    return f"tatons-{kind}-{language}{'' if paper == 'a4' else f'-{paper}'}.pdf"


def _book(language: str, paper: str, parts: tuple[str, ...] = (), way: str = printing.DEFAULT_WAY) -> bytes:
    from tatons_host.printing import book  # It is imported late because it is slow to import.

    return book.make(language, paper, parts, way).pdf


def _books(language: str, paper: str) -> Iterator[tuple[str, File]]:
    edition = {"language": language, "paper": paper}
    for name, way in printing.WAYS.items():
        duration = effort.of(name).duration(words.load(language)["print"])
        about = {"kind": f"kit-{name}", "pages": str(way.pages), "duration": duration, **edition}
        stem = "kit" if name == printing.DEFAULT_WAY else about["kind"]
        yield _book_name(stem, language, paper), File(about, partial(_book, language, paper, way=name))
    for part in ("reference", "build"):
        make = partial(_book, language, paper, (part,))
        yield _book_name(part, language, paper), File({"kind": part, **edition}, make)


def _manual(language: str) -> bytes:
    return manual.make(language, guide=_book_name("build", language))


def _models() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(manual.PROJECT.glob("hardware/stl/*.stl")):
            archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


FILES = {
    **{
        name: file
        for language in words.LANGUAGES
        for paper in printing.PAPERS
        for name, file in _books(language, paper)
    },
    **{
        f"tatons-manual-{language}.html": File(
            {"kind": "manual", "language": language}, partial(_manual, language)
        )
        for language in words.LANGUAGES
    },
    "tatons-stl.zip": File({"kind": "models"}, _models),
}
