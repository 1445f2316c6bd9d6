"""Decides what a tag on the reader means: a token, an elf, a card, a shortcut, or nothing."""

from tatons.core.events import event
from tatons.game.activity import BACK, Outcome
from tatons.rules import OVER
from tatons.setup import shortcuts
from tatons.state import cards, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.events import Event
    from tatons.game.activity import Activity
    from tatons.referee.activities import Activities
    from tatons.referee.changes import Changes
    from tatons.setup.offer import Offer

# A tap whose first event is one of these can be taken back. The value is its `kind` in `last_touch`.
_TOUCH_KINDS = {"hit": "hit", "miss": "miss", "line": "line", "line_tap": "line"}


class TapRouter:
    def __init__(self, activities: "Activities", changes: "Changes") -> None:
        self.held_taps: tuple[str, ...] = ()  # The terrains that were tapped since the button went down.
        self.unknown_uid: str | None = None  # The last tag that was neither a token nor a card.
        self._activities = activities
        self._changes = changes
        self._offer: Offer | None = None

    def choose(self, arrived: "tuple[str, ...]", activity: "Activity") -> "tuple[str | None, list[Event]]":
        """Return the one UID that counts, if there is just one, and the events that explain any others."""
        usable: list[str] = []
        ignored: list[Event] = []
        offering = self._activities.on_offer(activity)
        for uid in arrived:
            is_wanted = activity.accepts(uid) or (offering and not tokens.is_random(uid))
            if is_wanted or uid in self._activities.state.cards:
                usable.append(uid)
            elif not ignored:
                self.unknown_uid = uid
                ignored.append(event("ignored", reason="unknown"))
        if len(usable) > 1:
            ignored.append(event("ignored", reason="two_at_once"))
        return usable[0] if len(usable) == 1 else None, ignored

    def route(
        self, now: int, uid: str, held: bool, activity: "Activity"
    ) -> "tuple[Outcome, tuple[str, ...]]":
        """Carry out the tap of a chosen UID. Returns its outcome, and the next value for `held_taps`."""
        activities = self._activities
        offering = activities.on_offer(activity)
        if not activity.accepts(uid):
            outcome = self.offer().tap(uid, held) if offering else None
            return outcome or self._tap_card(uid, held, activity), ()
        if not (held and activity is activities.game and activity.accepts_cards()):
            outcome = self._tap_token(now, uid, held, activity)
            return self.offer().after_token(uid, outcome) if offering else outcome, ()
        # Every shortcut has two taps, so keeping three is enough to know that there were too many.
        held_taps = self.held_taps[:2] + (activities.state.tokens[uid],)
        shortcut = shortcuts.held_taps(held_taps, bool(activities.old_game))
        return shortcut or self._tap_token(now, uid, held, activity), held_taps

    def offer(self) -> "Offer":
        from tatons.setup.offer import Offer  # The offer loads on first use, since most starts need none.

        self._offer = self._offer or Offer(self._activities.state)
        return self._offer

    def tap_elf(self, elf: int, activity: "Activity", held: bool = False) -> Outcome:
        """Between games an elf joins. At any other time, or if it has just joined, it only says its name."""
        state, game = self._activities.state, self._activities.game
        between_games = game is activity and (not game.in_progress() or game.phase() == OVER)
        if not between_games or (state.joining and elf in state.joined):
            return Outcome([event("elf", elf=elf)], used_hold=held)
        self._activities.join(elf)
        return Outcome([event("joined", elf=elf, player=len(state.joined))], BACK, held)

    def hold_ms(self, activity: "Activity") -> int:
        """After a shortcut's first tap a hold takes longer, which leaves time to find the second token."""
        if self.held_taps and shortcuts.is_half_done(self.held_taps, bool(self._activities.old_game)):
            return shortcuts.SECOND_TAP_MS
        return activity.hold_ms()

    def _tap_card(self, uid: str, held: bool, activity: "Activity") -> Outcome:
        state = self._activities.state
        elf = cards.elf_of(state.cards[uid])
        return self.tap_elf(elf, activity, held) if elf else shortcuts.card_tap(state, uid, activity, held)

    def _tap_token(self, now: int, uid: str, held: bool, activity: "Activity") -> Outcome:
        """Hand the tap to the activity. A game keeps the record from before it, so as to take it back."""
        record_before = self._changes.current_record()
        outcome, game = activity.tap(now, uid, held), self._activities.game
        if game is activity and outcome.events:
            name, fields = outcome.events[0]
            if name in _TOUCH_KINDS:
                terrain = game.state.tokens[uid]
                touch = {"kind": _TOUCH_KINDS[name], "terrain": terrain, "player": fields.get("player")}
                game.take_back_point = touch, record_before
        return outcome
