"""Practice has no ogre, no clock and no end: the bag asks for one terrain after another."""

from tatons import rules
from tatons.core import validate
from tatons.core.events import event
from tatons.game.activity import Outcome
from tatons.game.mode import Mode
from tatons.state import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.events import Event, Status
    from tatons.game.die import Die
    from tatons.state.state import State

_FINDS_FOR_A_CHEER = 10
_MOST_FOUND = 999_999


class Practice(Mode):
    uses = ("players", "turns", "terrains")
    restarts_on = settings.OF_THE_GAME

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        self._target: str | None = None
        self._found = 0
        self._repeated = False  # True if the target is the same as the one before it.

    def record(self) -> "dict[str, Any]":
        return {"target": self._target, "found": self._found, "player": self.player}

    def restore(self, record: "dict[str, Any]") -> None:
        if record.get("target") is not None:
            self._target = validate.one_of("the target", record["target"], rules.TERRAINS)
        self._found = validate.integer("the number found", record.get("found"), 0, _MOST_FOUND)
        self.player = validate.integer("the player", record.get("player", 1), 1, self.players_sharing_turns())

    def phase(self) -> str:
        return rules.SEARCH if self._target else rules.READY

    def recap(self) -> "list[Event]":
        return [event("ask", target=self._target)] if self._target else super().recap()

    def describe(self, now: int, status: "Status") -> None:
        status["players"] = self.players_sharing_turns()
        status["player"] = self.player
        status["target"] = self._target

    def wants_quick_polls(self) -> bool:
        return self._target is not None

    def press(self, now: int) -> Outcome:
        if self._target:
            return Outcome(self.recap())
        return Outcome([event("turn", player=self.player, target=self._choose())])

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        if not self._target:
            return super().tap(now, uid, held)
        player, terrain = self.player, self.state.tokens[uid]
        self.player = rules.left_of(player, self.players_sharing_turns())
        if terrain != self._target:
            return Outcome([event("miss", player=player, terrain=terrain, target=self._target)])
        self._found = min(self._found + 1, _MOST_FOUND)
        events = [event("hit", player=player, terrain=terrain, elf=self._found)]
        if self._found % _FINDS_FOR_A_CHEER == 0:
            events.append(event("cheer", count=self._found))
        return Outcome(events + [event("ask", target=self._choose())])

    def _choose(self) -> str:
        # The target normally changes each time. With only two terrains that could be guessed, so then a
        # terrain may come twice in a row, but not three times.
        choices = settings.terrains_in_use(self.settings["terrains"])
        if self._target in choices and (self._repeated or len(choices) > 2):
            choices.remove(self._target)
        target = choices[self.die.below(len(choices))]
        self._repeated = target == self._target
        self._target = target
        return target


MODE = Practice
