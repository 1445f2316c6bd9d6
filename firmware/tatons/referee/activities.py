"""Holds the activities that outlive a power cut: the game, the old game, enrolment and the fallback timer."""

from tatons import rules
from tatons.game import modes
from tatons.setup.enrol import Enrol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.game.activity import Activity
    from tatons.game.die import Die
    from tatons.game.mode import Mode
    from tatons.state.state import State


class Activities:
    def __init__(self, state: "State", die: "Die") -> None:
        self.state = state
        self.die = die
        self.game: Mode | None = None  # The game is None only in a bag that has no tokens.
        self.old_game: Mode | None = None  # An abandoned game can be restored until the new one's first turn.
        self.enrolment: Enrol | None = None
        self.unfinished: Enrol | None = None  # An enrolment that was left early can be continued.
        # A bag that cannot read tokens can still be a timer and a die.
        self.fallback_timer: Mode | None = None

    def current(self) -> "Activity":
        """Return the activity that has the inputs, unless a part of set-up is open."""
        activity = self.fallback_timer or self.enrolment or self.game
        assert activity  # sync_with_state() always leaves a game or an enrolment.
        return activity

    def current_game(self) -> "Mode | None":
        """Return the game that is being played, or that waits for set-up. It may be the fallback timer."""
        return self.fallback_timer or self.game

    def on_offer(self, activity: "Activity") -> "str | None":
        """Return the name of the elf or card on offer. The offer waits while the game lacks the inputs."""
        return self.state.offer[0] if self.state.offer and activity is self.game else None

    def pending_settings(self) -> list[str]:
        return self.game.pending_settings() if self.game else []

    def sync_with_state(self) -> None:
        """Bring the activities into line with the settings and the tokens, which may have changed."""
        if self.enrolment and self.enrolment.is_complete():
            self.enrolment = None
        if not self.state.tokens:
            self.game = self.old_game = None
            self.enrolment = self.enrolment or Enrol(self.state, {})
        elif self.game and self.game.can_continue():
            self.game.sync_tokens()
            if self.old_game:
                self.old_game.sync_tokens()
        else:
            self._keep_as_old_game()
            self.replace_game()

    def replace_game(self) -> None:
        state = self.state
        self.game = modes.new(state.settings["mode"], state, self.die, self.game) if state.tokens else None

    def join(self, elf: int) -> None:
        """Give an elf a seat, and make a new game for those who have joined. The first of them begins."""
        last = self.game
        self.state.join(elf)
        self.game = modes.new(self.state.settings["mode"], self.state, self.die)
        if last and last.name == self.game.name and not last.in_progress():
            self.game.keep_table(last)

    def reset(self) -> None:
        """Start a new game, and close the fallback timer and any enrolment that the bag can do without."""
        self.replace_game()
        self.fallback_timer = None
        if self.game:
            self.leave_enrolment()
        elif self.state.settings["mode"] == modes.TIMER:
            self.toggle_fallback_timer()

    def restart(self) -> None:
        """Start a new game, but keep the current one in case that was an accident."""
        self._keep_as_old_game()
        self.reset()

    def _keep_as_old_game(self) -> None:
        game = self.game
        if game and game.in_progress() and game.phase() != rules.OVER:
            self.old_game, game.was_abandoned = game, True

    def restore_old_game(self) -> None:
        self.game, self.old_game = self.old_game, None
        # The old game's group plays on, so forget any group's card that was tapped since.
        self.state.pace.next_card = None
        self.state.joining = False

    def start_enrolment(self, more: bool) -> None:
        """Start to learn a set of tokens. With `more`, continue from the unfinished enrolment."""
        left = self.unfinished if more else None
        self.enrolment = Enrol(self.state, left.learnt, left.order) if left else Enrol(self.state, {})
        self.fallback_timer = self.unfinished = None

    def leave_enrolment(self) -> int:
        """Stop enrolling. If the set is not complete, return how many tokens were learnt, or else 0."""
        left, self.enrolment = self.enrolment, None
        if not left or left.is_complete():
            return 0
        self.unfinished = left if left.learnt else None
        return len(left.learnt)

    def toggle_fallback_timer(self) -> None:
        self.fallback_timer = None if self.fallback_timer else modes.new(modes.TIMER, self.state, self.die)

    def record(self) -> "dict[str, Any]":
        """Return all that must outlive a power cut. docs/storage.md describes its keys."""
        record = self.state.record()
        record["game"] = modes.record_of(self.game)
        record["old_game"] = modes.record_of(self.old_game)
        record["enrolment"] = self.enrolment.learnt if self.enrolment else None
        record["stand_in"] = self.fallback_timer.record() if self.fallback_timer else None
        if self.unfinished:
            record["unfinished"] = self.unfinished.learnt
        learning = self.enrolment or self.unfinished
        if learning:  # Taking back a token needs their order, which a dict lacks on MicroPython.
            record["learnt"] = list(learning.order)
        return record
