"""The relay: all the players move one elf, and try to get it round the circuit before the ogre catches it.

With fair play on, this mode also measures the players' pace, and takes the turn's length and the elf's head
start from state/pace.py.
"""

from tatons import rules
from tatons.core import validate
from tatons.core.events import event
from tatons.game.board_game import BoardGame
from tatons.game.die import FACES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.events import Event
    from tatons.game.activity import Outcome
    from tatons.game.die import Die
    from tatons.state.state import State

# Children who have joined get these seconds and this head start, until fair play knows their pace.
GENTLE_PLAN = (90, 3)
_MOST_DRAWS = 999_999


class Relay(BoardGame):
    uses = BoardGame.uses + ("ogre_gap", "fair_play")
    stored_phases = (rules.READY, rules.PAUSED, rules.ROLL, rules.OVER)

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        plan = self._plan = self._fair_plan()
        if plan:
            seconds, ogre_gap = plan
            self.seconds = [seconds] * self.turns.players
            self.turns.ogre = -ogre_gap

    def _fair_plan(self) -> "tuple[int, int] | None":
        if self.settings["fair_play"] != "on":
            return None
        return self.state.pace.plan(len(self.turns.circuit)) or (GENTLE_PLAN if self.joined else None)

    def can_continue(self) -> bool:
        """A game that has not begun is also replaced if its plan changes, as when a group taps its card."""
        return super().can_continue() and (self.turns.started or self._plan == self._fair_plan())

    def begin_with(self, player: int) -> None:
        super().begin_with(player)
        self.turns.first_player, self.turns.draws = player, [0] * self.turns.players

    def record(self) -> "dict[str, Any]":
        record = super().record()
        if self.turns.draws:
            record["draws"] = self.turns.draws
        return record

    def restore(self, record: "dict[str, Any]") -> None:
        super().restore(record)
        game, draws = self.turns, validate.a_list("the pace", record.get("draws", []))
        game.first_player = validate.integer("the player", self.first_player, 1, game.players)
        game.draws = [validate.integer("the pace", count, 0, _MOST_DRAWS) for count in draws]
        if draws and (len(draws) != game.players or (game.finder and not draws[game.finder - 1])):
            raise ValueError("no game could have come to this")

    def press(self, now: int) -> "Outcome":
        started, outcome = self.turns.started, super().press(now)
        if self.turns.started != started and self.settings["fair_play"] == "on":
            self.state.pace.begin_game()
        return outcome

    def end_search(self, reason: str) -> "Outcome":
        if self.settings["fair_play"] == "on":
            # The clock was last noted at the last draw, so the time since then went on an unfinished one.
            self.state.pace.lost_ms += self.clock.noted_ms
        return super().end_search(reason)

    def undo(self, now: int) -> "Outcome":
        if self.turns.undoable() and self.settings["fair_play"] == "on":
            # If this hit ended the search, the search's time has been counted. Subtract it, because it will
            # be counted again when the search ends anew.
            ended_it = self.phase() != rules.PAUSED and self.clock.noted_ms > 0
            self.state.pace.note(
                ms=self.clock.noted_ms - self.turn_ms() if ended_it else 0, draws=-1, hits=-1
            )
        return super().undo(now)

    def after_move(self, events: "list[Event]") -> "list[Event]":
        if self.settings["fair_play"] == "on":
            self._note_pace(events)
        game = self.turns
        gap = game.elves[0] - (game.ogre or 0)
        if game.phase == rules.ROLL and gap <= FACES[-1]:
            events.append(event("ogre_near", gap=gap))
        return super().after_move(events)

    def _note_pace(self, events: "list[Event]") -> None:
        pace = self.state.pace
        for name, _ in events:
            if name in ("hit", "miss"):
                pace.note(draws=1, hits=1 if name == "hit" else 0)
            elif name in ("time_up", "out_of_breath", "won"):
                pace.note(ms=self.turn_ms() - self.clock.noted_ms, timeouts=1 if name == "time_up" else 0)
            elif name == "turn":
                pace.fade()  # This waits for a new turn, when no earlier hit can be taken back.


MODE = Relay
