"""Renders the manual as one HTML file for each language."""

import html
import posixpath
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tatons_host import words
from tatons_host.printing.build.guide import anchor

# A wheel has its own copy of the few files that are read from the project's folder.
_PACKAGE = Path(__file__).parents[2]
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
# These pages are for parents and teachers, and are translated. The rest of docs/ follows them as reference.
PAGES = (
    "docs/tonight.md",
    "docs/setup.md",
    "docs/rules.md",
    "docs/stories.md",
    "docs/own-game.md",
    "docs/teachers.md",
    "docs/update.md",
    "docs/keys.md",
    "hardware/safety.md",
)
# The manual is one file, so it leaves out pictures. It also leaves out the comment at the top of a page of
# the build guide, and the rule and links at its foot.
_LEFT_OUT = re.compile(r"!\[.*?\]\(.*?\)|<img .*?>|<!--.*?-->|\n---\n(?s:.*)")


def make(language: str, guide: str) -> bytes:
    """Return the manual. `guide` names the PDF to which a link to the build guide leads.

    A reference page is shown only when a link leads to it, so that a parent sees just the pages for parents.
    """
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    paths = [path for page in PAGES if (path := _translated_path(page, language))]
    every_doc = sorted(f"docs/{file.name}" for file in PROJECT.glob("docs/*.md"))
    reference = [path for path in every_doc if path not in PAGES]

    def resolve_link(path: str, link: str) -> str | None:
        if link.startswith("https:"):
            return link
        file, _, heading = markdown.normalizeLinkText(link).partition("#")
        file = posixpath.normpath(posixpath.join(posixpath.dirname(path), file)) if file else path
        if file in paths + reference:
            return f"#{_anchor_id(file, heading)}"
        return guide if file == _translated_path("hardware/README.md", language) and not heading else None

    contents, sections = [], []
    for path in paths + reference:
        text = _LEFT_OUT.sub("", (PROJECT / path).read_text("utf-8"))
        tokens = markdown.parse(text)
        for token, following in zip(tokens, tokens[1:]):
            if token.type == "heading_open":
                token.attrs["id"] = _anchor_id(path, "" if token.tag == "h1" else anchor(following.content))
            for child in following.children or ():
                if child.type == "text":
                    child.content = words.typeset(child.content)
                elif child.type == "link_open":
                    _set_href(child, resolve_link(path, str(child.attrs["href"])))
        body = markdown.renderer.render(tokens, markdown.options, {})
        if path in reference:
            sections.append(f'<section class="reference" lang="en">{body}</section>')
        else:
            title = html.escape(words.typeset(tokens[1].content))
            contents.append(f'<a href="#{_anchor_id(path)}">{title}</a>')
            sections.append(f"<section>{body}</section>")
    template = Template(files(__package__).joinpath("manual.html").read_text("utf-8"))
    title = html.escape(words.typeset(words.load(language)["page"]["files"]["manual"]))
    return template.substitute(
        language=language, title=title, contents="\n".join(contents), sections="\n".join(sections)
    ).encode()


def _translated_path(page: str, language: str) -> str | None:
    """Return the path of the page in this language, or of the English page if it has no translation."""
    folder, name = page.split("/")
    return next((path for path in (f"{folder}/{language}/{name}", page) if (PROJECT / path).exists()), None)


def _anchor_id(path: str, heading: str = "") -> str:
    return Path(path).stem + (f"-{heading}" if heading else "")


def _set_href(link: Token, address: str | None) -> None:
    """Set where a link leads. With no address, a browser shows the link's words as plain text."""
    link.attrs = {"href": address} if address else {}
