"""The words that a story's text gives a meaning to, in each language. This module also runs on MicroPython.

They are read in any language, so that a story may be started from an example in another. The page's engine
cannot read the catalogues, so a new language must be added here too, and a test says so.
"""

from tatons import rules
from tatons_host import story_pictures

_IN_FRENCH = {
    "title": "titre", "language": "langue", "scene": "scene", "picture": "image", "ogre": "ogre",
    "find": "cherche", "wrong": "erreur", "next": "suite", "if": "si", "otherwise": "sinon", "end": "fin",
}  # fmt: skip
# This gives the English keyword that each word stands for. Like the tables below, it is keyed by folded().
KEYWORDS = {keyword: keyword for keyword in _IN_FRENCH}
KEYWORDS.update({french: keyword for keyword, french in _IN_FRENCH.items()})

TERRAIN_NAMES = {
    "en": rules.TERRAINS,
    "fr": ("herbe", "sable", "glace", "pont", "cailloux", "neige"),
}
TERRAINS = {"pebble": "pebbles", "caillou": "pebbles"}
for _names in TERRAIN_NAMES.values():
    TERRAINS.update(zip(_names, rules.TERRAINS))

LANGUAGES = {"en": "en", "english": "en", "anglais": "en", "fr": "fr", "french": "fr", "francais": "fr"}
# A story that names no language is in that of the keyword before its title.
LANGUAGE_OF_TITLE = {"title": "en", "titre": "fr"}

# A list of terrains may be written as one would say it: "the sand or the snow".
_SMALL_WORDS = ("the", "a", "some", "and", "or", "le", "la", "les", "l", "un", "du", "de", "des", "et", "ou")
# MicroPython has no Unicode tables, and its lower() knows only ASCII.
_ACCENTED, _UNACCENTED = "àâäçéèêëîïôöùûüÿÀÂÄÇÉÈÊËÎÏÔÖÙÛÜŸ", "aaaceeeeiioouuuy" * 2
_FOLDED = dict(zip(_ACCENTED, _UNACCENTED))
_FOLDED.update({"œ": "oe", "Œ": "oe", '"': ""})
_FOLDED.update({chr(combining_accent): "" for combining_accent in range(0x300, 0x370)})


def folded(text: str) -> str:
    """Return a keyword or a name as it is compared: with no capitals, accents, quotes or final full stop."""
    return "".join([_FOLDED.get(letter, letter) for letter in text]).lower().strip(" .'")


def listed_words(text: str) -> list[str]:
    """Return the words of a list of terrains, without its articles and punctuation."""
    for mark in ",;'":
        text = text.replace(mark, " ")
    return [word for word in folded(text).split() if word not in _SMALL_WORDS]


PICTURE_NAMES = {
    "en": story_pictures.NAMES,
    "fr": TERRAIN_NAMES["fr"] + ("ogre",) + tuple(sorted(story_pictures.FRENCH)),
}
PICTURES = dict(TERRAINS)
PICTURES.update({name: name for name in story_pictures.NAMES})
PICTURES.update({folded(french): name for french, name in story_pictures.FRENCH.items()})
