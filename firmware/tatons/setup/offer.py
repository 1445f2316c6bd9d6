"""The offer to learn the elves and the cards, which a new bag makes once it knows its tokens.

The offer is not an activity: the game keeps the inputs, so that a press starts it as usual. `state.offer` has
the names that are left, and while it has any, referee/tap_router.py brings each tap here. docs/link.md says
what each input does.
"""

from tatons.core.events import event
from tatons.game.activity import Outcome, refusal
from tatons.state import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.events import Event
    from tatons.state.state import State


class Offer:
    def __init__(self, state: "State") -> None:
        self._state = state
        self._previous = ""  # This tag was tapped last, and a second tap in a row has a meaning of its own.
        self._learnt = self._learnt_name = ""  # This tag was learnt last, and can be taken back.
        self._lock_before = ""

    def tap(self, uid: str, held: bool) -> "Outcome | None":
        """Handle any tag but a token. Returns None for a known card, which then acts as usual."""
        state = self._state
        again, self._previous = uid == self._previous, ""
        if uid not in state.cards or cards.name_of(state.cards[uid]) in state.offer:
            return self._learn(uid, held)
        if held and uid == self._learnt:
            return self._take_back(uid)
        # A hand that wavers taps twice, which must not seat an elf or carry out a card.
        return Outcome([self._ask()]) if again else None

    def after_token(self, uid: str, outcome: Outcome) -> Outcome:
        """Follow a token's name with the question again, or skip if that token has come twice in a row."""
        again, self._previous = uid == self._previous, ""
        name = outcome.events[0][0] if outcome.events else None
        if name in ("hit", "miss"):
            # The offer was opened in a game with no clock, and that game has gone on.
            self._state.offer = []
            return Outcome(list(outcome.events) + [event("offer_ended", finished=False)], outcome.then)
        if name != "memo":
            return outcome
        if not again:
            self._previous = uid
        events = [self.skip()] if again else list(outcome.events) + [self._ask()]
        return Outcome(events, outcome.then, outcome.used_hold)

    def skip(self) -> "Event":
        """Go on to the next name, and return the event that asks for it or that ends the offer."""
        state = self._state
        state.offer = state.offer[1:]
        if state.offer:
            return self._ask()
        state.joining = False  # An elf that was tried out during the offer must not keep the first seat.
        return event("offer_ended", finished=True)

    def _take_back(self, uid: str) -> Outcome:
        """Forget the tag that was learnt last, and ask for its elf or card again."""
        state, name = self._state, self._learnt_name
        state.drop_cards([uid])
        state.offer = [name] + state.offer
        if name == cards.KEY:
            state.change_settings({"lock": self._lock_before})
        self._learnt = ""
        return Outcome([event("card_dropped", uid=uid), self._ask()], used_hold=True)

    def _learn(self, uid: str, held: bool) -> Outcome:
        state = self._state
        name = state.offer[0]
        words = cards.words_of(name)
        # When a thing is learnt anew, its old tag is forgotten, so that it can be learnt as something else.
        state.drop_cards([other for other in state.cards if state.cards[other] == words])
        try:
            state.add_card(uid, words)
        except ValueError:
            return refusal("too_many")
        if name == cards.KEY:
            self._lock_before = state.settings["lock"]
            state.change_settings({"lock": "on"})
        self._previous = self._learnt = uid
        self._learnt_name = name
        return Outcome([event("learnt", name=name, uid=uid), self.skip()], used_hold=held)

    def _ask(self) -> "Event":
        return event("offer", name=self._state.offer[0])
