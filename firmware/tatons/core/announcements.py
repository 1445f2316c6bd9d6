"""The priorities of announcements, and their form on the link. announcements.pyi declares every kind.

A priority says when an announcement is played, and what may cut it off. outputs/track.py applies them.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# These three interrupt whatever may be cut off.
VERDICT = "verdict"  # A hit or a miss. It plays at once, and only the next verdict cuts it off.
FULL = "full"  # It moves a pawn or a token, or ends the game, so all that comes later waits for it.
BRIEF = "brief"  # Ordinary news, which any interruption cuts off.
# These three wait for their turn.
NEXT = "next"  # It plays as soon as the current announcement ends.
LATER = "later"  # It plays after all other news. An interruption cuts it off, and so does another LATER.
ALERT = "alert"  # It plays last of all, and starts again after an interruption until it has played in full.

# The link sends an announcement as a list of values, and MicroPython's dicts have no order. This one order
# serves every kind: tests/test_types.py checks that it agrees with each declaration in announcements.pyi.
_LINK_ORDER = (
    "priority", "kind", "result", "gaps", "key", "card", "reason", "seconds", "gap", "how", "mood",
    "left_ms", "owner", "face", "tile", "old_game", "names", "phase", "words", "on", "cause", "part",
    "winner", "taps", "page", "settings", "times", "position", "before", "setting", "place", "terrains",
    "value", "player", "found", "number", "terrain", "length", "hurry", "learnt", "alone", "uid",
    "count", "goal", "die", "changed", "mode", "elf", "story", "lines",
)  # fmt: skip


def with_priority(priority: str, announcement: "dict[str, Any]") -> "dict[str, Any]":
    """Return a copy of an announcement or a prompt that has this priority."""
    return dict(announcement, priority=priority)


def as_list(announcement: "dict[str, Any]") -> "tuple[Any, ...]":
    """Return the form that the link sends: the priority (a prompt has none), the kind, then the fields."""
    return tuple([announcement[name] for name in sorted(announcement, key=_LINK_ORDER.index)])
