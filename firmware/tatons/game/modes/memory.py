"""The memory game: the bag calls one terrain, then two, then three, and the players find them in order."""

from tatons import rules
from tatons.core import validate
from tatons.core.announcements import BRIEF
from tatons.core.events import event
from tatons.game.activity import NEW_GAME, Outcome
from tatons.game.mode import Mode
from tatons.state import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement, Prompt
    from tatons.core.events import Event, Fields, Status
    from tatons.game.die import Die
    from tatons.state.state import State

_SHORTEST_WIN = 3


class Memory(Mode):
    uses = ("players", "turns", "terrains")

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        self._players = self.settings["players"]
        terrains = settings.terrains_in_use(self.settings["terrains"])
        self._goal = max(_SHORTEST_WIN, len(terrains) - 1)  # To find a call of this length wins.
        self._call: list[str] = []
        self._found = 0  # This many terrains of the current call have been found.
        self._slipped = False  # True once the call's one forgiven miss has been used.

    def record(self) -> "dict[str, Any]":
        return {
            "players": self._players,
            "player": self.player,
            "goal": self._goal,
            "call": self._call,
            "found": self._found,
            "slipped": self._slipped,
        }

    def restore(self, record: "dict[str, Any]") -> None:
        self._players = settings.check("players", record.get("players"))
        self.player = validate.integer("the player", record.get("player"), 1, self._players)
        self._goal = validate.integer("the goal", record.get("goal"), _SHORTEST_WIN, len(rules.TERRAINS))
        call = validate.a_list("the call", record.get("call"))
        length = validate.integer("the call's length", len(call), 0, self._goal)
        self._call = [validate.one_of("a terrain", terrain, rules.TERRAINS) for terrain in call]
        most = length if length == self._goal else max(0, length - 1)
        self._found = validate.integer("the number found", record.get("found"), 0, most)
        self._slipped = bool(record.get("slipped"))

    def phase(self) -> str:
        if not self._call:
            return rules.READY
        return rules.OVER if self._found == self._goal else rules.SEARCH

    def recap(self) -> "list[Event]":
        """In a search, ask for each terrain that is left of the call."""
        return super().recap() + [event("ask", target=terrain) for terrain in self._call[self._found :]]

    def describe(self, now: int, status: "Status") -> None:
        super().describe(now, status)
        status["players"] = self._players
        status["player"] = self.player
        status["secret"] = True
        if self.phase() == rules.SEARCH:
            status["target"], status["target_place"] = self._call[self._found], self._found
        elif self._call:
            status["result"], status["winner"] = rules.WON, self.player

    def prompt(self, status: "Status") -> "Prompt":
        if self.phase() != rules.SEARCH:
            return super().prompt(status)
        return {
            "kind": "recall",
            "player": self.player,
            "number": self._found + 1,
            "length": len(self._call),
            "goal": self._goal,
        }

    def news(self, name: str, fields: "Fields") -> "list[Announcement] | None":
        news: list[Announcement] = []
        if name == "cheer":
            news.append({"priority": BRIEF, "kind": "call_done", "count": fields["count"]})
        elif name == "miss":
            if self._slipped:
                news.append({"priority": BRIEF, "kind": "slip"})
            else:
                news.append({"priority": BRIEF, "kind": "start_again"})
            if self._players > 1:
                news.append({"priority": BRIEF, "kind": "pass", "player": self.player})
        elif name in ("turn", "ask") and self.phase() == rules.SEARCH:
            if name == "turn":
                news.append({"priority": BRIEF, "kind": "go", "player": self.player})
            left = self._call[self._found :]
            news.append({"priority": BRIEF, "kind": "call", "terrains": left, "found": self._found})
        return news or None

    def layout(self, at_start: bool) -> "list[Announcement]":
        return [{"priority": BRIEF, "kind": "goal", "goal": self._goal}]

    def wants_quick_polls(self) -> bool:
        return self.phase() == rules.SEARCH

    def press(self, now: int) -> Outcome:
        if self.phase() == rules.READY:
            self._lengthen()
            return Outcome([event("turn", player=self.player, target=self._call[0])])
        return Outcome(self.recap()) if self.phase() == rules.SEARCH else Outcome(then=NEW_GAME)

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        if self.phase() != rules.SEARCH:
            return super().tap(now, uid, held)
        player, terrain = self.player, self.state.tokens[uid]
        events = self._hit(terrain) if terrain == self._call[self._found] else self._slip(terrain)
        if self.phase() == rules.SEARCH:
            self.player = rules.left_of(player, self._players)
        return Outcome(events)

    def _hit(self, terrain: str) -> "list[Event]":
        self._found += 1
        events = [event("hit", player=self.player, terrain=terrain, elf=self._found)]
        if self._found == self._goal:
            events.append(event("won", player=self.player))
        elif self._found == len(self._call):
            events.append(event("cheer", count=self._found))
            self._lengthen()
            events += self.recap()
        return events

    def _slip(self, terrain: str) -> "list[Event]":
        """Handle a miss. After the first, play goes on. After a second, the call starts again."""
        miss = event("miss", player=self.player, terrain=terrain, target=self._call[self._found])
        if self._slipped:
            self._found = 0
        self._slipped = not self._slipped
        return [miss] + self.recap()

    def _lengthen(self) -> None:
        # A terrain never comes twice in a row, since its two tunes would merge into one.
        last = self._call[-1] if self._call else None
        choices = [each for each in settings.terrains_in_use(self.settings["terrains"]) if each != last]
        self._call.append(choices[self.die.below(len(choices))])
        self._found, self._slipped = 0, False


MODE = Memory
