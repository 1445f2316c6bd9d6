"""Rebuilds the referee from the stored records. A part that is not valid costs only that part."""

from tatons.core import validate
from tatons.game import modes
from tatons.referee import Referee
from tatons.referee.activities import Activities
from tatons.setup.enrol import Enrol
from tatons.state import cards, pace, settings, tokens
from tatons.state.state import WAYS, State, check_elves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from tatons.game.die import Die
    from tatons.game.mode import Mode

    T = TypeVar("T")

# This release knows these keys of a record. Any other comes from a later release, and is kept as it is.
_PARTS = (
    "settings", "tokens", "cards", "pace", "last_game", "groups", "next_group",
    "game", "old_game", "enrolment", "unfinished", "learnt", "stand_in",
    "joined", "joining", "offer", "coached", "way", "story",
)  # fmt: skip
_MAX_COUNT = 0x3FFFFFFF


class Restorer:
    """Takes each part from the newest record in which it is valid. `records` has the newest first."""

    def __init__(self, records: "list[dict[str, Any]]") -> None:
        self.intact = True  # This turns false if any part of the newest record is not valid.
        self._records = records

    def referee(self, die: "Die", keep_game: bool = True) -> Referee:
        state = State()
        if self._records:
            newest = self._records[0]
            state.unknown = {key: newest[key] for key in newest if key not in _PARTS}
        state.change_settings(self._settings(state))
        known = self._part("tokens", lambda given: tokens.check(given) if given != {} else {})
        if known is None:
            known = self._valid_tokens()
        activities = Activities(state, die)
        # Damage has cost a terrain, so the bag asks for the missing tokens.
        if known and tokens.lacks_a_terrain(known):
            activities.enrolment = Enrol(state, known)
        else:
            state.change_tokens(known)
            order = self._part("learnt", lambda given: validate.a_list("the order", given)) or ()
            activities.enrolment = self._part("enrolment", lambda given: Enrol(state, given, order))
            activities.unfinished = self._part("unfinished", lambda given: Enrol(state, given, order))
        self._add_cards(state)
        self._add_pace(state)
        state.joined = self._part("joined", check_elves) or []
        state.joining = bool(state.joined and self._part("joining", bool))
        state.offer = self._part("offer", _known_cards) or []
        state.way = self._part("way", lambda given: validate.one_of("way", given, WAYS)) or state.way
        state.coached = self._part("coached", _check_counts) or {}
        state.story = self._part("story", lambda given: validate.a_dict("the game", given)) or {}

        def game(given: "Any") -> "Mode":
            return modes.restored(given, state, die)

        def timer(given: "Any") -> "Mode":
            if "mode" in validate.a_dict("the stand-in", given):
                raise ValueError("the stand-in is always a timer")
            return game(given)

        if keep_game and state.tokens:
            activities.game, activities.old_game = self._part("game", game), self._part("old_game", game)
        if keep_game:
            activities.fallback_timer = self._part("stand_in", timer)
        return Referee(activities)

    def _add_cards(self, state: State) -> None:
        given = self._part("cards", lambda given: validate.a_dict("cards", given)) or {}
        for uid in sorted(given):
            try:
                state.add_card(uid, given[uid])
            except ValueError:
                if _has_unknown_word(given[uid]):
                    state.unknown.setdefault("cards", {})[uid] = given[uid]
                else:
                    self.intact = False

    def _add_pace(self, state: State) -> None:
        known = state.pace
        known.totals = self._part("pace", pace.check) or known.totals
        self._part("last_game", known.restore_last_game)
        self._part("groups", known.restore_groups)
        known.next_card = self._part("next_group", str)
        known.keep_only(state.cards)

    def _part(self, name: str, check: "Callable[[Any], T]") -> "T | None":
        """Return the newest valid version of one part, as `check` returns it, or None if there is none."""
        return self._first_valid([record.get(name) for record in self._records], check)

    def _first_valid(self, versions: "list[Any]", check: "Callable[[Any], T]") -> "T | None":
        for given in versions:
            try:
                return None if given is None else check(given)
            except ValueError:
                self.intact = False
        return None

    def _settings(self, state: State) -> "dict[str, Any]":
        """Return the stored settings, each from the newest record in which it is valid."""
        tables = [record.get("settings", {}) for record in self._records]
        newest = self._first_valid(tables, lambda given: validate.a_dict("settings", given)) or {}
        tables = [table for table in tables if isinstance(table, dict)]
        unknown = {name: newest[name] for name in newest if name not in settings.NAMES}
        if unknown:
            state.unknown["settings"] = unknown
        values = {name: self._setting(name, tables) for name in newest if name not in unknown}
        return {name: value for name, value in values.items() if value is not None}

    def _setting(self, name: str, tables: "list[dict[str, Any]]") -> "Any":
        return self._first_valid(
            [table.get(name) for table in tables], lambda given: settings.check(name, given)
        )

    def _valid_tokens(self) -> dict[str, str]:
        """Return the tokens that are valid one by one, from a set that is not valid in any record."""
        given = self._part("tokens", lambda given: validate.a_dict("tokens", given)) or {}
        kept: dict[str, str] = {}
        for uid in sorted(given):
            try:
                kept = tokens.with_token(kept, uid, given[uid])
            except ValueError:
                pass
        return kept


def _known_cards(given: "Any") -> list[str]:
    """Return the names of an offer, without those of any cards from a later release."""
    return [name for name in validate.a_list("the offer", given) if name in cards.NAMES]


def _check_counts(given: "Any") -> dict[str, int]:
    counts = validate.a_dict("coached", given)
    return {name: validate.integer("a count", counts[name], 0, _MAX_COUNT) for name in counts}


def _has_unknown_word(words: "Any") -> bool:
    """Whether a card uses a setting or an action from a later release, and so is not simply damaged."""
    known = settings.NAMES + cards.ACTIONS
    return isinstance(words, str) and any(word.partition("=")[0] not in known for word in words.split())
