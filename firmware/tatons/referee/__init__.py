"""Routes each input to the current activity, and acts on the outcome that the activity returns.

inputs/controls.py and link/commands.py call the Referee, and loop/app.py collects the events that it queues.
It touches no hardware. Start reading at Referee.apply(), in this file. Its helpers are:

- activities.py, which holds the game and the other activities that outlive a power cut;
- tap_router.py, which decides whether a tag is a token, an elf, a card or part of a shortcut;
- changes.py, which knows whether there is anything to save;
- status.py, which builds the fields of the `state` event.
"""

from tatons.core.clock import IDLE_MS
from tatons.core.events import event
from tatons.game.activity import (
    DONE,
    ENROL,
    ENROL_MORE,
    NEW_GAME,
    NOTHING,
    OLD_GAME,
    RESTART,
    SET_UP,
    SLEEP,
    Activity,
    Outcome,
)
from tatons.referee.changes import Changes
from tatons.referee.status import build_status
from tatons.referee.tap_router import TapRouter
from tatons.setup.activity import SetupActivity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tatons.core.events import Event, Status
    from tatons.game.mode import Mode
    from tatons.referee.activities import Activities

# Excited children go on pressing after these events, so presses are ignored for a moment.
# The referee only sets `ignore_presses_until`. inputs/controls.py drops the presses that begin before then.
_ENDINGS = ("time_up", "out_of_breath", "roll", "won")
_IGNORE_PRESSES_MS = 1000


class Referee:
    def __init__(self, activities: "Activities") -> None:
        self.activities = activities
        self.state = activities.state
        stored_game = activities.game
        activities.sync_with_state()
        self.changes = Changes(activities, activities.game is not stored_game)
        # This activity gets the inputs. It may also be a part of set-up, which `activities` does not hold.
        self.activity = activities.current()
        self.events: list[Event] = []  # These wait for the loop to publish them.
        self.asleep = False
        self.ignore_presses_until = 0
        self._taps = TapRouter(activities, self.changes)
        self._last_input_at = 0

    # The inputs.

    def step(self, now: int) -> int:
        """Tell the activity that time has passed. Returns the ms until its next deadline."""
        if self.asleep:
            return IDLE_MS
        activity = self.activity
        outcome = activity.tick(now)
        if outcome is not NOTHING:
            self.keep_awake(now)
        elif now - self._last_input_at >= activity.idle_timeout_ms:
            outcome = activity.idle_timeout(now)
        if outcome is not NOTHING:
            self.apply(now, outcome)
        return activity.ms_to_deadline(now)

    def press(self, now: int) -> None:
        if not self._refuse_if_flat(now):
            self.end_offer(now)
            self.apply(now, self.activity.press(now))

    def hold(self, now: int) -> None:
        if not self._refuse_if_flat(now):
            self.end_offer(now)
            self.apply(now, self.activity.hold(now))

    def hold_ms(self) -> int:
        """How long the button must stay down, just now, to count as a hold."""
        return self._taps.hold_ms(self.activity)

    def release(self, now: int) -> None:
        self.apply(now, self.activity.release(now))

    def tap(self, now: int, arrived: "tuple[str, ...]", held: bool) -> "tuple[str | None, bool]":
        """Handle the UIDs that have just arrived on the reader. `held` is true while the button is down.

        Returns the UID that counted as a tap, if any, and whether that tap used up the push of the button.
        """
        self.keep_awake(now)
        if self._refuse_if_flat(now):
            return None, False
        uid, ignored = self._taps.choose(arrived, self.activity)
        if ignored:
            self.report(now, ignored)
        if not uid:
            return None, False
        outcome, held_taps = self._taps.route(now, uid, held, self.activity)
        self.apply(now, outcome)
        # These are the terrains tapped since the button went down, which may spell a shortcut. Any other
        # input breaks the sequence, so apply() clears them, and only a tap puts them back.
        self._taps.held_taps = held_taps
        return uid, outcome.used_hold

    def tap_elf(self, now: int, elf: int) -> None:
        """Do what a tap of this elf's pawn does. The link uses this for an elf that has no tag."""
        if not self._refuse_if_flat(now):
            self.apply(now, self._taps.tap_elf(elf, self.activity))

    def skip_offer(self, now: int) -> None:
        if self.activities.on_offer(self.activity):
            self.report(now, [self._taps.offer().skip()])

    def end_offer(self, now: int) -> None:
        if self.activities.on_offer(self.activity):
            self.state.offer = []
            self.report(now, [event("offer_ended", finished=False)])

    def set_fault(self, now: int, part: str, broken: bool, lost_ms: int = 0) -> None:
        """Note that a part has failed or recovered. `lost_ms` is how long the reader has been silent."""
        if broken == (part in self.state.faults):
            return
        self.state.set_fault(part, broken)
        self.report(now, [event("fault" if broken else "recovered", part=part)])
        if broken and part == "reader":
            self.apply(now, self.activity.reader_lost(now, lost_ms))
        game = self.game_in_play()
        if broken and part == "battery_flat" and game:
            self.report(now, game.pause(now))

    def keep_awake(self, now: int) -> None:
        """Restart the idle timeout, and wake the bag if it is asleep."""
        self._last_input_at = now
        if self.asleep:
            self.asleep = False
            self.report(now, [event("awake")])

    def new_game(self, now: int) -> None:
        """Abandon the game and any set-up, and start a new game. Commands on the link use this.

        It reports no `setup_done` and keeps no old game, because the command's own answer says what happened.
        """
        self.activities.reset()
        self._switch_to(now, self.activities.current())

    def confirm_once_saved(self, now: int) -> None:
        """Hold back a command's answer until the change that the command made has been saved."""
        self.keep_awake(now)
        self.changes.save_first = True

    def _refuse_if_flat(self, now: int) -> bool:
        """On flat cells the bag refuses each input, and says so, because it could not save the result."""
        flat = "battery_flat" in self.state.faults
        if flat:
            self.report(now, [event("refused", reason="battery_flat")])
        return flat

    # What follows from an input.

    def apply(self, now: int, outcome: Outcome) -> None:
        """Queue the outcome's events, and make the transition that its `then` asks for.

        NEW_GAME is the ordinary next game. RESTART gives up a game that may be under way, so it keeps that as
        the old game, which the players can bring back, and tells them with the event `new_game`.
        """
        self._taps.held_taps = ()
        if outcome is NOTHING:
            return
        self.report(now, outcome.events)
        then, activities = outcome.then, self.activities
        if then in (DONE, NEW_GAME, RESTART) and isinstance(self.activity, SetupActivity):
            self._close_set_up(now)
        if then == RESTART:
            activities.restart()
            self.report(now, [event("new_game", old_game=activities.old_game is not None)])
        elif then == OLD_GAME:
            activities.restore_old_game()
            self.report(now, [event("old_game")])
        elif then == NEW_GAME:
            activities.replace_game()
        elif then in (ENROL, ENROL_MORE):
            self.report(now, activities.game.pause(now) if activities.game else [])
            activities.start_enrolment(then == ENROL_MORE)
        activities.sync_with_state()  # The input may have changed the settings or the tokens.
        if then in (DONE, OLD_GAME) and activities.pending_settings():
            self.report(now, [event("waiting", settings=activities.pending_settings())])
        if then == SLEEP:
            self.asleep = True
            self.state.wrong_codes = 0
            self.report(now, [event("asleep")])
        elif then == SET_UP:
            self._open_set_up(now)
        elif then:
            self._switch_to(now, then if isinstance(then, Activity) else activities.current())

    def report(self, now: int, events: "Sequence[Event]") -> None:
        """Queue events for the loop to publish, and apply the effects that some have in every mode."""
        self.events += events
        self.changes.note_input()
        game = self.activities.game
        for name, _ in events:
            if game is self.activity and name in ("turn", "roll", "undone"):
                # The link's `take_back` cancels the last tap, right or wrong (`taken_back`), and the button
                # cancels the last hit (`undone`). Once play has moved on, that tap cannot be cancelled.
                game.take_back_point = None
            if name in _ENDINGS:
                self.ignore_presses_until = now + _IGNORE_PRESSES_MS
            elif name in ("undone", "taken_back"):
                self.ignore_presses_until = 0
            elif name == "turn" and game is self.activity:
                self.activities.old_game = None  # The players have accepted the new game.
                self.state.joining = False
            if name == "roll":
                # A roll is saved before it is shown. Otherwise, switching off would undo a bad one.
                self.changes.save_first = True

    def _open_set_up(self, now: int) -> None:
        """Open the menu, which is worked by tapping tokens.

        A bag with no tokens or no working reader becomes a plain timer and die instead: the fallback timer.
        The same long hold always leaves that timer again.
        """
        state, activities = self.state, self.activities
        if not activities.fallback_timer and state.tokens and "reader" not in state.faults:
            from tatons.setup.menu import Menu  # The menu loads on first use, so that the bag starts sooner.

            self._switch_to(now, Menu(state))
        else:
            activities.toggle_fallback_timer()
            self.report(now, [event("timer_only", on=activities.fallback_timer is not None)])
            self._switch_to(now, activities.current())

    def _close_set_up(self, now: int) -> None:
        count = self.activities.leave_enrolment()
        if count:
            self.report(now, [event("unfinished", count=count)])
        self.report(now, [event("setup_done")])

    def _switch_to(self, now: int, activity: Activity) -> None:
        self.activity = activity
        self.report(now, self.recap())

    # What the loop reads.

    def take_events(self, saved: bool) -> "list[Event]":
        """Empty the queue of events. `saved` is whether the last save succeeded."""
        events, self.events = self.events, []
        for name, fields in events:
            if name == "ok":  # The save comes between a command and its answer, so this is known only now.
                fields["saved"] = saved
        return events

    def recap(self) -> "list[Event]":
        """Return the events that say where things stand."""
        events, name = self.activity.recap(), self.activities.on_offer(self.activity)
        return events + [event("offer", name=name)] if name else events

    def game_in_play(self) -> "Mode | None":
        """Return the game if it has the inputs, or None while set-up has them."""
        game = self.activities.current_game()
        return game if game is self.activity else None

    def status(self, now: int) -> "Status":
        return build_status(now, self.activities, self.activity, self.asleep, self._taps.unknown_uid)
