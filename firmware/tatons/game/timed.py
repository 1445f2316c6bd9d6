"""The base class of games whose turns run against the clock. It handles the button, the clock and the die."""

from tatons import rules
from tatons.core import validate
from tatons.core.events import event
from tatons.game.activity import LONG_HOLD_MS, NEW_GAME, NOTHING, PAUSE_HOLD_MS, Outcome
from tatons.game.die import FACES
from tatons.game.mode import Mode
from tatons.game.turn_clock import TurnClock
from tatons.state import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Prompt
    from tatons.core.events import Event, Status
    from tatons.game.die import Die
    from tatons.state.state import State


class Timed(Mode):
    turns: rules.Turns  # The subclass creates this.
    stored_phases: "tuple[str, ...]"  # A valid record has one of these. A running search is stored as paused.

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state, die)
        self.clock = TurnClock()
        # Each player has a turn length, since a race may give a young child longer.
        self.seconds = [self.settings["turn_seconds"]] * self.settings["players"]
        self._last_roll = 0  # The ring shows the last roll until the next turn starts.

    def phase(self) -> str:
        return self.turns.phase

    def begin_with(self, player: int) -> None:
        self.first_player = self.turns.player = player

    def turn_ms(self) -> int:
        return int(1000 * self.seconds[self.turns.player - 1])

    def recap(self) -> "list[Event]":
        if self.phase() == rules.READY:
            return [event("ready", player=self.turns.player)]
        return [event("paused", left_ms=self.clock.noted_ms)] if self.phase() == rules.PAUSED else []

    def describe(self, now: int, status: "Status") -> None:
        phase = self.phase()
        status["players"] = self.turns.players
        status["player"] = self.turns.player
        status["target"] = self.turns.target()
        status["turn_ms"] = self.turn_ms()
        if phase in (rules.SEARCH, rules.PAUSED):
            status["left_ms"] = self.clock.left_ms(now)
        else:
            status["left_ms"] = self.turn_ms() if phase == rules.READY else 0
        status["short_of_time"] = self.clock.running and self.clock.short
        status["die"] = self._last_roll
        status["started"] = self.turns.started

    def prompt(self, status: "Status") -> "Prompt":
        if not self.clock.running:
            return super().prompt(status)
        player, target, hurry = status["player"], status["target"], self.clock.short
        if target:
            return {"kind": "search", "player": player, "terrain": target, "hurry": hurry}
        return {"kind": "timing", "player": player, "terrain": None, "hurry": hurry}

    def record(self) -> "dict[str, Any]":
        turns = self.turns
        return {
            "phase": rules.PAUSED if self.clock.running else turns.phase,
            "player": turns.player,
            "started": turns.started,
            "seconds": self.seconds,
            "left_ms": self.clock.noted_ms,
            "die": self._last_roll,
        }

    def restore(self, record: "dict[str, Any]") -> None:
        seconds = validate.a_list("seconds", record.get("seconds"))
        self.seconds = [settings.check("turn_seconds", each) for each in seconds]
        turns = self.turns
        turns.players = settings.check("players", len(seconds))
        turns.phase = validate.one_of("the phase", record.get("phase"), self.stored_phases)
        turns.player = validate.integer("the player", record.get("player"), 1, turns.players)
        turns.started = bool(record.get("started"))
        self.clock.stop(validate.integer("left_ms", record.get("left_ms"), 0, 1000 * max(self.seconds)))
        self._last_roll = validate.integer("the die", record.get("die"), 0, FACES[-1])

    def rewind(self, now: int, record: "dict[str, Any]") -> "list[Event]":
        """Restore the record, but not its time: the clock runs on, stays paused or stays run out."""
        running, left_ms = self.clock.running, self.clock.left_ms(now)
        self.restore(record)
        if self.phase() != rules.PAUSED:
            return self.recap()
        if not left_ms:
            return list(self.end_search("time_up").events)
        self.clock.stop(left_ms)
        return list(self.press(now).events) if running else self.recap()

    def in_progress(self) -> bool:
        return self.turns.started

    def accepts_cards(self) -> bool:
        return not self.clock.running

    def hold_ms(self) -> int:
        return PAUSE_HOLD_MS if self.clock.running else LONG_HOLD_MS

    def wants_quick_polls(self) -> bool:
        return False

    def time_left(self, now: int) -> int:
        return self.clock.left_ms(now) if self.clock.running else -1

    def press(self, now: int) -> Outcome:
        phase, turns, clock = self.phase(), self.turns, self.clock
        if phase == rules.READY:
            self._last_roll = 0
            clock.start(now, self.turn_ms(), self.turn_ms())
            return Outcome(self.after_move(turns.start()))
        if phase == rules.SEARCH:
            return Outcome([event("ask", target=turns.target())])
        if phase == rules.PAUSED:
            clock.start(now, clock.noted_ms, self.turn_ms())
            return Outcome(self.after_move(turns.resume(clock.noted_ms)))
        if phase == rules.ROLL:
            self._last_roll = self.die.roll()
            return Outcome(self.after_move(turns.roll(self._last_roll)))
        return Outcome(then=NEW_GAME)

    def hold(self, now: int) -> Outcome:
        return Outcome(self.pause(now)) if self.clock.running else super().hold(now)

    def tick(self, now: int) -> Outcome:
        clock = self.clock
        if clock.running and not clock.left_ms(now):
            return self.end_search("time_up")
        if clock.becomes_short(now):
            return Outcome([event("warning", left_ms=clock.left_ms(now))])
        return NOTHING

    def idle_timeout(self, now: int) -> Outcome:
        return NOTHING if self.clock.running else super().idle_timeout(now)

    def pause(self, now: int, refund_ms: int = 0) -> "list[Event]":
        if not self.clock.running:
            return []
        self.clock.stop(min(self.turn_ms(), self.clock.left_ms(now) + refund_ms))
        return self.after_move(self.turns.pause(self.clock.noted_ms))

    def end_search(self, reason: str) -> Outcome:
        self.clock.stop(0)
        return Outcome(self.after_move(self.turns.end_search(reason)))

    def after_move(self, events: "list[Event]") -> "list[Event]":
        """Stop the clock if a move has ended the search.

        Every move's events pass through here, so a subclass may add its own.
        """
        if self.phase() != rules.SEARCH:
            self.clock.stop(self.clock.noted_ms)
        return events
