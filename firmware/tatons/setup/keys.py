"""The layout of the set-up menu.

Each terrain is a key: tapping one of its tokens opens its first page, and tapping it again turns the page. A
page is a setting, whose values a press steps through, or an action.
"""

from tatons.state import settings

# To give the grown-up code, hold the button, tap these terrains and let go. It guards every action that
# cannot be undone.
# The code avoids grass and snow, since one of them has just been tapped to open the guarded page.
GROWN_UP_CODE = ("sand", "pebbles", "ice", "bridge")
# A child who plays with the button could hit on the code. So a locked bag that has a key card allows only
# this many wrong tries, and then wants that card until it has slept or been switched off.
CODE_TRIES = 3

# These pages are actions, and have no value.
TEACH = "teach"
GIVE_UP = "give_up"
MEND = "mend"
ENROL = "enrol"
CARDS = "cards"
DEFAULTS = "defaults"
NEED_THE_CODE = (GIVE_UP, MEND, ENROL, DEFAULTS)  # A press starts the other actions.

# Each action has a place, as (key, page number). A setting declares its own place in state/settings.py.
_ACTIONS = (
    (("grass", 2), GIVE_UP),
    (("bridge", 2), TEACH),
    (("snow", 1), MEND),
    (("snow", 2), ENROL),
    (("snow", 3), CARDS),
    (("snow", 5), DEFAULTS),
)
_NAMES = (
    ("grass", "mode"),
    ("sand", "players"),
    ("ice", "difficulty"),
    ("bridge", "circuit"),
    ("pebbles", "sound_and_light"),
    ("snow", "tokens"),
)


def _pages(terrain: str) -> "tuple[tuple[str, tuple[int | str, ...]], ...]":
    """Return a key's pages in order, each as its name and its values."""
    pages = [(each.key, each.name, each.steps) for each in settings.ALL if each.key]
    pages += [(place, name, ()) for place, name in _ACTIONS]
    found = [(number, name, steps) for (key, number), name, steps in pages if key == terrain]
    return tuple((name, steps) for _, name, steps in sorted(found))


# This maps each terrain to its key's name and its pages.
KEYS = {terrain: (name, _pages(terrain)) for terrain, name in _NAMES}


def count_for(setting: str, values: "tuple[int | str, ...]", value: "int | str") -> int:
    """Return how many lights and beeps stand for a value. It is 0 for one that the menu does not offer."""
    if value not in values:
        return 0
    return int(value) if setting == "terrains" else values.index(value) + 1
