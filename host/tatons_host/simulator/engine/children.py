"""Simulated children, who play in the seats that no person takes.

They know no rules. They see only the bag's state, such as whose turn it is and what it asks for, and answer
with scenario steps.
"""

from tatons import rules
from tatons.core import validate
from tatons.game.activity import LONG_HOLD_MS
from tatons.state import settings, tokens
from tatons_host.scenario.player import TAP_MS
from tatons_host.simulator.engine.lines import tag_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons_host.simulator.engine.seeded_random import SeededRandom

    Child = dict[str, int]

# A draw takes between half and one and a half times `draw_seconds`, and `percent` of the draws are hits.
DEFAULT_CHILD = {"draw_seconds": 3, "percent": 80}
LIMITS = {"draw_seconds": (2, 30), "percent": (10, 100)}
_PRESS_AFTER_MS = 3500  # This gives the bag time to finish speaking.
_FIRST_MOVE_AFTER_MS = 1000
_WAITING_FOR_A_PRESS = (rules.READY, rules.PAUSED, rules.ROLL)


def changed(child: "Child", changes: "Any") -> "Child":
    """Return a copy of the child with the changes applied, or raise ValueError if one is not valid."""
    new = dict(child)
    for name, value in validate.a_dict("a child", changes).items():
        low, high = LIMITS[validate.one_of("a child's field", name, sorted(LIMITS))]
        new[name] = validate.integer(name, value, low, high)
    return new


class Children:
    def __init__(self, random: "SeededRandom") -> None:
        self.default_child = DEFAULT_CHILD
        self.seats: list[Child | None] = [None] * rules.MAX_PLAYERS
        self._random = random
        # This is true from when children take every seat until their first search. Meanwhile they also leave
        # set-up, or a finished game, to get a new game going.
        self._starting = False
        # The next move is due at `_due_ms`. Its delay starts again whenever the situation changes.
        self._situation: object = None
        self._due_ms = 0
        # While the children show the bag where the line is, this is the place that they tapped last.
        self._line_place: int | None = None

    def seat(self, index: "Any", changes: "Any") -> None:
        """Seat a child, or change the one there. None gives the seat to a person. It may raise ValueError."""
        validate.integer("a seat", index, 0, len(self.seats) - 1)
        self.seats[index] = (
            None if changes is None else changed(self.seats[index] or self.default_child, changes)
        )

    def take_every_seat(self, wanted: bool) -> None:
        self.seats = [(child or self.default_child) if wanted else None for child in self.seats]
        self._starting = wanted

    def move(self, state: "dict[str, Any]", now_ms: int) -> str:
        """Return the step that the child who holds the bag takes now, or "" if none is due."""
        child = self.seats[state["player"] - 1]
        step = self._next_step(state) if child else ""
        situation = (child, step, state["phase"], state["player"], state["target"], state["elves"])
        if not (child and step):
            self._situation = None
            return ""
        if situation != self._situation:
            self._situation = situation
            pace_ms = child["draw_seconds"] * (500 + self._random.below(1001))
            pause_ms = _FIRST_MOVE_AFTER_MS if self._starting else _PRESS_AFTER_MS
            self._due_ms = now_ms + (pace_ms - TAP_MS if step == "tap" else pause_ms)
        if now_ms < self._due_ms:
            return ""
        self._situation = None
        if step == "line":
            return self._show_the_line(state)
        self._line_place = None
        return self._draw(child, state) if step == "tap" else step

    def _next_step(self, state: "dict[str, Any]") -> str:
        """Return the next step, or "". For "tap" and "line", move() still has to choose a token."""
        phase = state["phase"]
        if "reader" in state["faults"] and state["needs_reader"]:
            return ""
        if phase == rules.SEARCH and not state["asleep"]:
            self._starting = False
            return "tap" if state["target"] else ""
        if phase == rules.READY and state["circuit"] and state["line"] is None and not state["asleep"]:
            return "line"
        if phase in _WAITING_FOR_A_PRESS or phase == rules.SEARCH:
            return "press"
        if not self._starting:  # The children leave a finished game on show, and leave set-up to a person.
            return ""
        return "press" if phase == rules.OVER or state["asleep"] else f"hold {LONG_HOLD_MS / 1000}"

    def _show_the_line(self, state: "dict[str, Any]") -> str:
        """Pick a place at random for the line, then on each call tap the terrain of the next place."""
        circuit = state["circuit"]
        if self._line_place is None:
            self._line_place = self._random.below(len(circuit))
        else:
            self._line_place = (self._line_place + 1) % len(circuit)
        return f"tap {tag_name(tokens.of_terrain(state['tokens'], circuit[self._line_place])[0])}"

    def _draw(self, child: "Child", state: "dict[str, Any]") -> str:
        in_bag = [uid for uid in sorted(state["tokens"]) if uid not in state["out"]]
        if not state["circuit"] or state["settings"]["circuit"] == "dealt":
            # Such a game may use only some of the terrains, and players leave the others out of the bag.
            in_use = settings.terrains_in_use(state["settings"]["terrains"]) + [state["target"]]
            in_bag = [uid for uid in in_bag if state["tokens"][uid] in in_use]
        is_hit = self._random.below(100) < child["percent"]
        candidates = [uid for uid in in_bag if (state["tokens"][uid] == state["target"]) == is_hit] or in_bag
        return f"tap {tag_name(candidates[self._random.below(len(candidates))])}"
