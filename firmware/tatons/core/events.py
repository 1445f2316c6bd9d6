"""An event is a (name, fields) pair that reports one fact. events.pyi declares each one, with its fields."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The status starts from these values, and the current activity overwrites those that it knows.
BLANK_STATUS: "dict[str, Any]" = {
    "player": 1,
    "elves": [],
    "ogre": None,
    "target": None,
    "circuit": [],
    "left_ms": None,
    "turn_ms": None,
    "out": [],
    "die": 0,
    "started": False,
    "result": None,
    "winner": None,
    "target_place": None,
    "undoable": None,
    "on_table": [],
    "short_of_time": False,
    "secret": False,
    "line": None,
    "story": None,
}


def event(event: str, **fields: "Any") -> "tuple[str, dict[str, Any]]":
    return event, fields
