"""Learns a set of tokens: two of each terrain, in order.

The old set stays in use until the new is complete. A bag that had none goes on to offer.py.
"""

from tatons.core.events import event
from tatons.game.activity import DONE, SET_UP, SLEEP, Activity, Outcome
from tatons.rules import TERRAINS
from tatons.setup.activity import SetupActivity
from tatons.state import tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons.core.announcements import Prompt
    from tatons.core.events import Event, Status
    from tatons.state.state import State


class Enrol(SetupActivity):
    def __init__(self, state: "State", learnt: "Any", order: "Sequence[Any]" = ()) -> None:
        """`learnt` maps the UIDs so far to their terrains.

        `order` lists them as they were tapped, but is empty in an earlier release's store.
        """
        super().__init__(state)
        self.learnt = tokens.check(learnt, 0)
        self.order = [uid for terrain in TERRAINS for uid in tokens.of_terrain(self.learnt, terrain)]
        self._last = ""  # Tapping this token again, with the button held, takes it back.
        for uid in order:
            if uid in self.order:
                self.order.remove(uid)
                self.order.append(uid)
                self._last = uid
        if self.is_complete():
            raise ValueError("the enrolment has nothing left to ask for")
        if not state.tokens:
            self.idle_timeout_ms = Activity.idle_timeout_ms

    def is_complete(self) -> bool:
        return not self._wanted()

    def phase(self) -> str:
        return "enrol"

    def recap(self) -> "list[Event]":
        return [event("ask", target=self._wanted())]

    def describe(self, now: int, status: "Status") -> None:
        status["target"] = self._wanted()
        status["enrolled"] = self.learnt

    def prompt(self, status: "Status") -> "Prompt":
        return {"kind": "enrol", "terrain": status["target"], "learnt": len(self.learnt)}

    def accepts(self, uid: str) -> bool:
        return self.state.could_be_a_token(uid)

    def press(self, now: int) -> Outcome:
        return Outcome(self.recap())

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        if held and uid == self._last:
            return Outcome([self._drop_last()], used_hold=True)
        if uid in self.learnt:
            return Outcome([event("ignored", reason="duplicate")])
        return self.add(uid, self._wanted() or "")

    def add(self, uid: str, terrain: str) -> Outcome:
        self.learnt, self._last = tokens.with_token(self.learnt, uid, terrain), uid
        self.order.append(uid)
        complete = self.is_complete()
        if complete:
            is_new = not self.state.tokens
            self.state.change_tokens(self.learnt)
            if is_new:
                self.state.offer = self.state.missing_cards()
        return Outcome([event("enrolled", terrain=terrain, uid=uid)], DONE if complete else None)

    def last_touch(self) -> "dict[str, Any] | None":
        if not self.order:
            return None
        return {"kind": "enrolled", "terrain": self.learnt[self.order[-1]], "player": None}

    def take_back(self, now: int) -> Outcome:
        return Outcome([self._drop_last()] + self.recap())

    def _drop_last(self) -> "Event":
        uid = self.order.pop()
        dropped = event("dropped", terrain=self.learnt[uid], uid=uid)
        self.learnt, self._last = tokens.without(self.learnt, [uid]), ""
        return dropped

    # A bag with no tokens has no game to go back to. A hold then opens the fallback timer, and idling sleeps.

    def hold(self, now: int) -> Outcome:
        return Outcome(then=DONE if self.state.tokens else SET_UP)

    def idle_timeout(self, now: int) -> Outcome:
        return Outcome(then=DONE if self.state.tokens else SLEEP)

    def _wanted(self) -> "str | None":
        return tokens.first_incomplete(self.learnt)
