"""The project's own SVG pictures, and the functions that load them for the printed kit and the page.

Start reading at `svg`. Each picture is 100 units high. It uses only flat shapes, because fpdf2 silently drops
gradients, clips and text paths. One picture includes another with <use href="elf1.svg" transform="..."/>.
"""

import re
from importlib.resources import files

NAMES = tuple(sorted(file.name[:-4] for file in files(__name__).iterdir() if file.name.endswith(".svg")))

# These are the printed diameters of a terrain's picture, in mm. The page prints a family's own pictures at
# these sizes, so that they can be stuck over ours. A tile's is the largest that any edition of the tiles has.
TOKEN_DIAMETER = 50
TILE_PICTURE_DIAMETER = 46
MEMO_PICTURE_DIAMETER = 35

_INCLUDE = re.compile(r'href="(\w+)\.svg"')


def svg(name: str) -> bytes:
    """Return the picture as one self-contained SVG, since neither an <img> nor a PDF loads other files."""
    opening_tag, shapes = _read(name)
    definitions = "".join(f'<g id="{other}">{_read(other)[1]}</g>' for other in _dependencies(name))
    if definitions:
        shapes = f"<defs>{definitions}</defs>{shapes}"
    document = f"{opening_tag}{shapes}</svg>\n"
    return _INCLUDE.sub(r'href="#\1"', document).encode()


def aspect(name: str) -> float:
    """Return the picture's width divided by its height."""
    return float(re.findall(r'viewBox="0 0 (\d+) 100"', _read(name)[0])[0]) / 100


def _read(name: str) -> tuple[str, str]:
    """Return the file's opening <svg> tag, and the shapes between that and the closing tag."""
    opening_tag, bracket, rest = files(__name__).joinpath(f"{name}.svg").read_text("utf-8").partition(">")
    return opening_tag + bracket, rest.rpartition("</svg>")[0]


def _dependencies(name: str) -> list[str]:
    """List the pictures that this one includes, at any depth. Each comes once, after its own dependencies."""
    direct = _INCLUDE.findall(_read(name)[1])
    return list(dict.fromkeys(other for included in direct for other in (*_dependencies(included), included)))
