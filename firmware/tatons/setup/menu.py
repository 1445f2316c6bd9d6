"""The set-up menu: a token opens a page, a press steps its value, and the grown-up code guards the rest.

keys.py says which page is where. Until a page is open, a tag that the bag does not know opens the offer of
the elves and cards that it lacks.
"""

from tatons.core.events import event
from tatons.game.activity import DONE, ENROL, NEW_GAME, NOTHING, Outcome, refusal
from tatons.setup import keys
from tatons.setup.activity import SetupActivity
from tatons.setup.introduce_cards import IntroduceCards
from tatons.setup.mend import Mend
from tatons.setup.teach import Teach
from tatons.state import cards, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Prompt
    from tatons.core.events import Status
    from tatons.state.state import State


class Menu(SetupActivity):
    idle_timeout_ms = 30_000

    def __init__(self, state: "State", unlocked: bool = False) -> None:
        super().__init__(state)
        self._unlocked = unlocked
        self._key = ""
        self._page = 0
        self._code: list[str] = []  # The terrains that were tapped since the button went down.

    def phase(self) -> str:
        return "setup"

    def describe(self, now: int, status: "Status") -> None:
        status["key"] = self._key or None
        status["setting"] = self._open_page()[0] or None
        status["locked"] = self._is_locked()
        status["count"] = self._count()

    def prompt(self, status: "Status") -> "Prompt":
        return {"kind": "keys", "key": self._key or None, "count": self._count()}

    def accepts(self, uid: str) -> bool:
        state = self.state
        if uid in state.tokens:
            return True
        may_offer = not (self._key or self._is_locked())
        return may_offer and state.could_be_a_token(uid) and bool(state.missing_cards())

    def tap(self, now: int, uid: str, held: bool) -> Outcome:
        if uid not in self.state.tokens:
            self.state.offer = self.state.missing_cards()
            return Outcome(then=DONE, used_hold=held)
        terrain = self.state.tokens[uid]
        if held:
            self._code = self._code[: len(keys.GROWN_UP_CODE)] + [terrain]
            return Outcome([event("memo", terrain=terrain)], used_hold=True)
        self._page = (self._page + 1) % len(keys.KEYS[terrain][1]) if terrain == self._key else 0
        self._key = terrain
        return self._report_page(False)

    def press(self, now: int) -> Outcome:
        name, values = self._open_page()
        if not name:
            return refusal("needs_key")
        if name in keys.NEED_THE_CODE:
            return refusal("needs_code")
        if self._is_locked():
            return refusal("locked")
        if not values:
            return self._start(name)
        self._unlocked = True  # Someone who turns the lock on may still finish this visit to the menu.
        self.state.change_settings({name: settings.named(name).after(self.state.settings[name])})
        return self._report_page(True)

    def release(self, now: int) -> Outcome:
        code, self._code = tuple(self._code), []
        if not code:
            return NOTHING
        state = self.state
        if self._is_locked() and cards.KEY in state.cards.values():
            if state.wrong_codes == keys.CODE_TRIES:
                return refusal("locked")
            if code != keys.GROWN_UP_CODE:
                state.wrong_codes += 1
        needed = self._is_locked() or self._open_page()[0] in keys.NEED_THE_CODE
        return self.unlock() if needed and code == keys.GROWN_UP_CODE else refusal("wrong_code")

    def accepts_cards(self) -> bool:
        return True

    def unlock(self) -> Outcome:
        """Unlock the menu after the code or the key card, and start any guarded action that is open."""
        self.state.wrong_codes = 0
        if self._is_locked() and self._open_page()[0] in keys.NEED_THE_CODE:
            self._key = ""  # A child may have opened that page, so the grown-up must choose it again.
        name = self._open_page()[0]
        self._unlocked = True
        return self._start(name) if name in keys.NEED_THE_CODE else Outcome([event("unlocked")])

    def _is_locked(self) -> bool:
        return not self._unlocked and self.state.settings["lock"] == "on"

    def _start(self, action: str) -> Outcome:
        if action == keys.TEACH:
            return Outcome(then=Teach(self.state))
        if action == keys.MEND:
            return Outcome(then=Mend(self.state))
        if action == keys.CARDS:
            return Outcome(then=IntroduceCards(self.state))
        if action == keys.DEFAULTS:
            # The voice is kept, or the family would lose the bag's host, which now teaches the game again.
            self.state.change_settings(dict(settings.DEFAULTS, voice=self.state.settings["voice"]))
            return Outcome([event("defaults")], DONE)
        return Outcome(then=NEW_GAME if action == keys.GIVE_UP else ENROL)

    def _open_page(self) -> "tuple[str, tuple[int | str, ...]]":
        """Return the open page's name and values. Both are empty until a key is chosen."""
        return keys.KEYS[self._key][1][self._page] if self._key else ("", ())

    def _count(self) -> int:
        name, values = self._open_page()
        return keys.count_for(name, values, self.state.settings[name]) if values else 0

    def _report_page(self, changed: bool) -> Outcome:
        name = self._open_page()[0]
        page = event(
            "setting",
            key=self._key,
            page=self._page + 1,
            setting=name,
            value=self.state.settings.get(name),
            count=self._count(),
            changed=changed,
        )
        return Outcome([page])
