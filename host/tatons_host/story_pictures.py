"""Names the pictures that a story's scene may show. This module also runs on MicroPython."""

from tatons.rules import TERRAINS

# Each of these is drawn in art/scene_NAME.svg, and is given here with its French name.
_DRAWN = (
    ("elves", "lutins"),
    ("wood", "forêt"),
    ("river", "rivière"),
    ("cave", "grotte"),
    ("mountain", "montagne"),
    ("house", "maison"),
    ("night", "nuit"),
    ("sea", "mer"),
    ("cake", "gâteau"),
    ("sock", "chaussette"),
    ("star", "étoile"),
    ("boat", "bateau"),
    ("dragon", "dragon"),
)

SCENES = tuple(name for name, _ in _DRAWN)
NAMES = tuple(TERRAINS) + ("ogre",) + SCENES
FRENCH = {french: name for name, french in _DRAWN}


def art_name(name: str) -> str:
    """Return the name under which `tatons_host.art` has one of NAMES."""
    return "scene_" + name if name in SCENES else name


def cover(pictures: "list[str | None]") -> "str | None":
    """Return the first of a story's pictures that can tell it from other stories, which all have elves."""
    telling = [name for name in pictures if name in SCENES and name != "elves"]
    return telling[0] if telling else None
