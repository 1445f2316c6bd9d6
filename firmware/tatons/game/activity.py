"""An activity is whatever the bag is doing: a game, or a part of set-up.

The referee hands the current activity one input at a time. The activity returns an Outcome, which has the
events that the input caused and says what comes next.
"""

from tatons.core.clock import IDLE_MS
from tatons.core.events import event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons.core.announcements import Prompt
    from tatons.core.events import Event, Status
    from tatons.state.state import State

PAUSE_HOLD_MS = 1000
LONG_HOLD_MS = 3000

# An outcome's `then` is None, another activity, or one of these requests to the referee.
BACK = "back"  # Go back to the game.
DONE = "done"  # Go back to the game, and announce any change that must wait for the next one.
NEW_GAME = "new_game"  # Replace the game.
RESTART = "restart"  # Replace the game, but keep the old one in case a child did this by accident.
OLD_GAME = "old_game"  # Restore the game that RESTART kept.
SET_UP = "set_up"
ENROL = "enrol"
ENROL_MORE = "enrol_more"  # Go on with an enrolment that was left unfinished.
SLEEP = "sleep"


class Outcome:
    def __init__(
        self, events: "Sequence[Event]" = (), then: "Activity | str | None" = None, used_hold: bool = False
    ) -> None:
        self.events = events
        self.then = then
        # If true, the push of the button during this tap counts as no press or hold.
        self.used_hold = used_hold


NOTHING = Outcome()


def refusal(reason: str, then: "str | None" = None) -> Outcome:
    return Outcome([event("refused", reason=reason)], then)


class Activity:
    """The base of every activity.

    By default an input is harmless, since children tap and press at any moment.
    """

    idle_timeout_ms = 300_000  # After this long with no input, the referee calls idle_timeout().

    def __init__(self, state: "State") -> None:
        self.state = state

    def phase(self) -> str:
        raise NotImplementedError

    def recap(self) -> "list[Event]":
        """Return the events that say where things stand.

        The referee asks when it switches to this activity.
        """
        return []

    def describe(self, now: int, status: "Status") -> None:
        """Fill in this activity's fields of the status."""

    def prompt(self, status: "Status") -> "Prompt":
        """Return what the activity is waiting for, and from whom."""
        raise NotImplementedError

    def hold_ms(self) -> int:
        return LONG_HOLD_MS

    def wants_quick_polls(self) -> bool:
        """Whether the reader should poll quickly, which gives a prompt verdict but uses more power."""
        return True

    def needs_reader(self) -> bool:
        return True

    def time_left(self, now: int) -> int:
        """Return the ms left on the turn's clock, or -1 if no clock is running."""
        return -1

    def ms_to_deadline(self, now: int) -> int:
        left_ms = self.time_left(now)
        return IDLE_MS if left_ms < 0 else left_ms

    def accepts(self, uid: str) -> bool:
        """Whether this tag should be passed to tap()."""
        return uid in self.state.tokens

    def accepts_cards(self) -> bool:
        """Whether a picture card may act now."""
        return False

    def last_touch(self) -> "dict[str, Any] | None":
        """Return the kind, terrain and player of the touch that take_back() would cancel, if any."""
        return None

    # The inputs.

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        """Handle a tag that accepts() allowed. `held` is true if the button is down."""
        return Outcome([event("memo", terrain=self.state.tokens[uid])])

    def press(self, now: int) -> Outcome:
        return NOTHING

    def hold(self, now: int) -> Outcome:
        return Outcome(then=SET_UP)

    def release(self, now: int) -> Outcome:
        """Handle the button's release, after a hold or a tap has used up the push."""
        return NOTHING

    def undo(self, now: int) -> Outcome:
        """Take back the last hit by the rules' own undo, which works only outside a search."""
        return NOTHING

    def take_back(self, now: int) -> Outcome:
        """Cancel the last touch of any kind, at any time. It is called only while there is a last_touch()."""
        raise NotImplementedError

    def tick(self, now: int) -> Outcome:
        """Handle the passing of time.

        Every pass calls this, so it must allocate only when something is due.
        """
        return NOTHING

    def reader_lost(self, now: int, lost_ms: int) -> Outcome:
        """Handle a failure of the reader, which has been silent for `lost_ms`."""
        return NOTHING

    def idle_timeout(self, now: int) -> Outcome:
        return Outcome(then=SLEEP)
