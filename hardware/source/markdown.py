"""The build guide as Markdown pages and their pictures. Each language but English has a folder."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from tatons_host import art
from tatons_host.printing.build import illustrations, parts
from tatons_host.printing.build.guide import LINK, Block, Chapter, Guide
from tatons_host.words import LANGUAGES, load

_PACKAGE = "../host/tatons_host"
_LANGUAGE_NAMES = {language: load(language)["build"]["labels"]["language"] for language in LANGUAGES}
_STEP_WIDTH, _ICON_WIDTH = 360, 40


def files(language: str) -> dict[str, str]:
    """Each file's text, by its path from hardware/."""
    guide, folder = Guide(language), _folder(language)
    made = {f"{folder}parts.csv": _spreadsheet(guide)}
    for chapter in guide.chapters:
        made[f"{folder}{chapter.name}.md"] = "\n\n".join(_page(guide, chapter, language)) + "\n"
        for name in (block.picture for block in chapter.blocks):
            if name in illustrations.DRAWN:
                made[f"{folder}pictures/{name}.svg"] = illustrations.DRAWN[name](guide.labels).svg()
            elif name.startswith("build_"):
                made[_picture_path(name)] = art.svg(name).decode()
    return made


def table(rows: Sequence[Sequence[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _folder(language: str) -> str:
    return "" if language == LANGUAGES[0] else f"{language}/"


def _picture_path(name: str) -> str:
    """From hardware/, for a picture with no words."""
    if name.startswith("carrier-"):
        return f"board/{name}.png"
    if name not in art.NAMES:
        return f"{_PACKAGE}/printing/build/renders/{name}.png"
    return f"pictures/{name}.svg" if name.startswith("build_") else f"../docs/{name}.svg"


def _page(guide: Guide, chapter: Chapter, language: str) -> Iterator[str]:
    up = "../" if _folder(language) else ""
    own = {f"{other.name}.md" for other in guide.chapters} | {"parts.csv"}

    def from_here(link: re.Match[str]) -> str:
        words, target = link.groups()
        stays = target.partition("#")[0] in own or target.startswith("https:")
        return f"[{words}]({'' if stays else up}{target})"

    yield f"<!-- Made by hardware/generate.py. Edit host/tatons_host/words/{language}/build.toml. -->"
    yield f"# {chapter.title}"
    for block in chapter.blocks:
        for paragraph in _block(guide, block, up):
            yield LINK.sub(from_here, paragraph)
    index = guide.chapters.index(chapter)
    links = [f"[{first.title}]({first.name}.md)" for first in guide.chapters[:1] if index]
    links += [
        f"{guide.labels['next']} [{after.title}]({after.name}.md)"
        for after in guide.chapters[index + 1 :][:1]
    ]
    links += [
        f"[{name}]({up}{_folder(other)}{chapter.name}.md)"
        for other, name in _LANGUAGE_NAMES.items()
        if other != language
    ]
    yield "---"
    yield " · ".join(links)


def _block(guide: Guide, block: Block, up: str) -> Iterator[str]:
    if block.heading:
        yield f"## {block.heading}"
    yield from block.text
    yield from block.unprinted
    if block.bullets:
        yield "\n".join(f"- {bullet}" for bullet in block.bullets)
    if name := block.picture:
        path = f"pictures/{name}.svg" if name in illustrations.DRAWN else up + _picture_path(name)
        width = f' width="{_STEP_WIDTH}"' if block.beside else ""
        yield f'<img src="{path}"{width} alt="{guide.words["pictures"][name]}">'
    if block.table:
        rows = [list(row) for row in block.table]
        for row, icon in zip(rows[1:], block.icons):
            row[0] = f'<img src="{up}{_PACKAGE}/art/{icon}.svg" width="{_ICON_WIDTH}" alt=""> {row[0]}'
        yield table(rows)
    if block.check:
        yield f"> **{guide.labels['check']}** {block.check}"


def _spreadsheet(guide: Guide) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow([guide.labels["list"], *guide.words["heads"]["parts"]])
    for name, lines in parts.LISTS.items():
        writer.writerows(
            [guide.words["lists"][name], *row] for row in guide.parts_table(name)[1 : len(lines) + 1]
        )
    return file.getvalue()
