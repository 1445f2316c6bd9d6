"""Learns the deck up to the key card: the bag asks for each card by its number, and a press skips one."""

from tatons.core.events import event
from tatons.game.activity import DONE, Outcome, refusal
from tatons.setup.activity import SetupActivity
from tatons.state import cards, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Prompt
    from tatons.core.events import Event, Status
    from tatons.state.state import State


class IntroduceCards(SetupActivity):
    def __init__(self, state: "State") -> None:
        super().__init__(state)
        self._index = 0
        self._introduced: list[str] = []

    def phase(self) -> str:
        return "cards"

    def recap(self) -> "list[Event]":
        return super().recap() + [self._ask()]

    def describe(self, now: int, status: "Status") -> None:
        status["card"] = cards.DECK[self._index]
        status["count"] = self._index + 1

    def prompt(self, status: "Status") -> "Prompt":
        return {"kind": "ask_card", "card": cards.DECK[self._index], "number": self._index + 1}

    def accepts(self, uid: str) -> bool:
        return not tokens.is_random(uid)

    def press(self, now: int) -> Outcome:
        return self._next_card([], False)

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        """A tag that is already a card takes the new meaning, so going through again corrects a mix-up."""
        if uid in self.state.tokens or uid in self._introduced:
            return Outcome([event("ignored", reason="duplicate")], used_hold=held)
        words = cards.DECK_WORDS[self._index]
        try:
            self.state.add_card(uid, words)
        except ValueError:
            return refusal("too_many")
        self._introduced.append(uid)
        return self._next_card([event("card_added", uid=uid, words=words)], held)

    def _next_card(self, events: "list[Event]", held: bool) -> Outcome:
        if cards.DECK[self._index] == cards.KEY:
            return Outcome(events, DONE, held)
        self._index += 1
        return Outcome(events + [self._ask()], used_hold=held)

    def _ask(self) -> "Event":
        return event("ask_card", name=cards.DECK[self._index], number=self._index + 1)
