"""Bundles the page into one HTML file, with its modules, styles, fonts, pictures and words inside it."""

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import fontpkg  # type: ignore[import-untyped]

from tatons_host import art, words
from tatons_host.simulator.about import about
from tatons_host.simulator.site import downloads

_PAGE = files(__package__).joinpath("page")
_FONT = "Atkinson Hyperlegible"
_STYLES = ("page", "table", "bag", "panels", "layout")
_HEAD_PLACEHOLDER = re.compile(r"<!-- document\.py .*? -->")
_RELATIVE_IMPORT = re.compile(r'(?:(?<=from ")|(?<=import ")|(?<=import\("))\.{1,2}/[^"]+(?="[;)])')
# The policy allows 'self' only for the WebSocket of `tatons play` and the files that make a site installable.
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src {scripts} data: blob: 'wasm-unsafe-eval'; style-src {style}; "
    "font-src data:; img-src 'self' data: blob:; connect-src 'self' blob:; manifest-src 'self'; "
    "media-src blob:; worker-src 'self'; base-uri 'none'; form-action 'none'"
)


def document(
    site: dict[str, Any] | None = None,
    archive: bytes = b"",
    notices: str = "",
    lazy_files: dict[str, bytes] | None = None,
) -> bytes:
    """Return the HTML. With `site` and `archive` it runs its own engine; without, it needs a server.

    `lazy_files` are beside the archive, by their paths in it. The page decodes each when the engine reads it.
    """
    sources = dict(_sources(_PAGE, "page"))
    features = {name: text for name, text in sources.items() if name.startswith("page/features/")}
    style = "".join(sources[f"page/style/{name}.css"] for name in _STYLES)
    style += "".join(text for name, text in features.items() if name.endswith(".css"))
    style = re.sub(r"(?<=url\()\.\./(.+?)(?=\))", lambda match: _asset_url(match[1]), style)
    import_map = json.dumps(
        {"imports": {name: _module_url(name, text) for name, text in sources.items() if name.endswith(".js")}}
    )
    entry_script = "".join(
        f'import "{name}";' for name in [*features, "page/main.js"] if name.endswith("/main.js")
    )
    policy = _CONTENT_SECURITY_POLICY.format(
        scripts=f"{_csp_hash(import_map)} {_csp_hash(entry_script)}", style=_csp_hash(style)
    )
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f'<link rel="icon" href="{_data_address("image/svg+xml", art.svg("bag"))}">',
        f"<style>{style}</style>",
        f'<script type="importmap">{import_map}</script>',
    ]
    # The data comes last, so that the page shows while it loads.
    tail = [
        *(text for name, text in features.items() if name.endswith(".html")),
        f'<script id="given" type="application/json">{_page_data(site)}</script>',
        f'<script id="archive" type="text/plain">{base64.b64encode(archive).decode()}</script>',
        *(
            f'<script type="text/plain" data-path="{path}" data-size="{len(data)}">'
            f"{base64.b64encode(data).decode()}</script>"
            for path, data in (lazy_files or {}).items()
        ),
        f'<script type="module">{entry_script}</script>',
        f"<!--\n{notices.replace('--', '- -')}\n-->" if notices else "",
    ]
    html = sources["page/index.html"]
    html = re.sub(r'(?<=href=")scenery/[^"]+', lambda match: _asset_url(match[0]), html)
    html = html.replace("</body>", "\n".join([*tail, "</body>"]))
    return _HEAD_PLACEHOLDER.sub(lambda _: "\n".join(head), html, count=1).encode()


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        name = f"{path}/{file.name}"
        if file.is_dir():
            yield from _sources(file, name)
        elif name.endswith((".js", ".css", ".html")):
            yield name, file.read_text("utf-8")


def _module_url(name: str, source: str) -> str:
    """Return a JavaScript module as a data: URL.

    Relative imports do not work from such a URL, so they are rewritten to the names in the import map.
    """
    folder = posixpath.dirname(name)
    source = _RELATIVE_IMPORT.sub(lambda match: posixpath.normpath(f"{folder}/{match[0]}"), source)
    return _data_address("text/javascript", f"{source}//# sourceURL={name}\n".encode())


def _page_data(site: dict[str, Any] | None) -> str:
    """Return the JSON that the page reads at start-up, escaped so that it cannot close its <script>."""
    loaded = {language: words.load(language) for language in words.LANGUAGES}
    given = {
        "about": about(),
        "site": site,
        "files": downloads.listed(),
        "art": {name: art.svg(name).decode() for name in art.NAMES if not name.startswith("build_")},
        "catalogues": {
            language: words.typeset_all(
                {
                    **tables["page"],
                    "common": tables["common"],
                    "errors": tables["errors"],
                    "language": words.own_name(language),
                }
            )
            for language, tables in loaded.items()
        },
    }
    return (
        json.dumps(given, ensure_ascii=False, separators=(",", ":"))
        .replace("</", r"<\/")
        .replace("<!", r"<\u0021")
    )


def _asset_url(path: str) -> str:
    folder, name = path.split("/")
    if folder == "font":
        return _data_address(
            "font/ttf", fontpkg.path(_FONT, weight=int(name.removesuffix(".ttf"))).read_bytes()
        )
    return _data_address("image/svg+xml", _PAGE.joinpath(folder, name).read_bytes())


def _data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _csp_hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
