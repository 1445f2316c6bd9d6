"""Holds the settings, tokens, cards, players, pace and faults.

A change replaces a dict and never edits it. So a game can keep the settings that it began with, and other
parts can notice a change with `is`.
"""

from tatons.core import validate
from tatons.state import cards, settings, tokens
from tatons.state.pace import Pace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.state.settings import Settings

# The voice's advice fits the way of playing: with tagged tokens, with plain ones whose pictures a child
# touches on a screen, or with no cardboard at all.
WAYS = ("tags", "table", "screen")
_ON_FIRST_JOIN = {"turns": "shared", "fair_play": "on"}


def check_elves(given: "Any") -> list[int]:
    """Check a list of the elves that have joined."""
    elves = [validate.integer("an elf", elf, 1, len(cards.ELVES)) for elf in validate.a_list("elves", given)]
    if len(set(elves)) < len(elves):
        raise validate.error("twice", "{field} is given twice", field=cards.ELF)
    return elves


class State:
    def __init__(self) -> None:
        self.settings = settings.DEFAULTS
        self.tokens: dict[str, str] = {}
        self.cards: dict[str, str] = {}
        # These elves joined last, in the order of their seats. The list is empty until the first join ever.
        self.joined: list[int] = []
        self.joining = False  # True from the first elf's tap to the first turn, while more elves may join.
        # The bag is offering to learn the first of these cards, and then the rest.
        self.offer: list[str] = []
        self.coached: dict[str, int] = {}  # A talking bag counts here what it has taught the table.
        self.way = WAYS[0]
        # This has the name of the story to offer first, and the first chance pick of its last telling.
        self.story: dict[str, Any] = {}
        self.shelf: Any = None  # The loop sets this to the board's function that returns its stories.
        self.pace = Pace()
        self.faults: list[str] = []
        # This counts the failed tries at the lock since the bag woke, and is not stored.
        self.wrong_codes = 0
        # Whatever a later release has stored is kept here, and saved again unchanged.
        self.unknown: dict[str, Any] = {}

    def change_settings(self, changes: "Settings", card: "str | None" = None) -> None:
        """Apply checked settings. `card` is the UID of the card that gave them, if one did.

        A card that turns fair play on stands for a group of players, and selects that group's pace.
        """
        self.settings = dict(self.settings)
        self.settings.update(changes)
        if card and changes.get("fair_play") == "on":
            self.pace.next_card = card

    def join(self, elf: int) -> None:
        """Give an elf the next seat. The first elf of a round replaces the last players."""
        chosen = self.settings
        if not self.joined and all(chosen[name] == settings.DEFAULTS[name] for name in _ON_FIRST_JOIN):
            self.change_settings(_ON_FIRST_JOIN)
        self.joined = (self.joined if self.joining else []) + [elf]
        self.joining = True
        self.change_settings({"players": len(self.joined)})

    def change_tokens(self, new: dict[str, str]) -> None:
        """Replace the tokens with a complete set, or with none.

        A card that becomes a token stops being a card.
        """
        self.tokens = tokens.check(new) if new else {}
        self.drop_cards(list(new))

    def could_be_a_token(self, uid: str) -> bool:
        return not (tokens.is_random(uid) or uid in self.cards)

    def missing_cards(self) -> list[str]:
        """Return the names of the elves and the printed cards that the bag does not know."""
        known = list(self.cards.values())
        return [name for name, words in zip(cards.NAMES, cards.WORDS) if words not in known]

    def add_card(self, uid: str, words: "Any") -> None:
        self.cards = cards.with_card(self.cards, uid, words, self.tokens)

    def replace_cards(self, new: dict[str, str]) -> None:
        """Replace all the cards. `new` must have passed cards.check() with the present tokens."""
        self.cards = new
        self.pace.keep_only(self.cards)

    def drop_cards(self, uids: list[str]) -> None:
        self.cards = tokens.without(self.cards, uids)
        self.pace.keep_only(self.cards)

    def set_fault(self, part: str, broken: bool) -> None:
        self.faults = [other for other in self.faults if other != part]
        if broken:
            self.faults.append(part)

    def backup(self) -> "dict[str, Any]":
        backup: dict[str, Any] = {"settings": self.settings, "tokens": self.tokens, "cards": self.cards}
        paces = self.pace.by_group()
        if paces:
            backup["paces"] = paces
        return backup

    def record(self) -> "dict[str, Any]":
        record: dict[str, Any] = {"settings": self.settings, "tokens": self.tokens, "cards": self.cards}
        self.pace.add_to(record)
        for key in ("joined", "joining", "offer", "coached", "story"):
            if getattr(self, key):
                record[key] = getattr(self, key)
        if self.way != WAYS[0]:
            record["way"] = self.way
        for key, value in self.unknown.items():
            # Merge unknown settings or cards with ours, except for any card that has since become a token.
            if key in record:
                value = tokens.without(value, list(self.tokens))
                value.update(record[key])
            record[key] = value
        return record
