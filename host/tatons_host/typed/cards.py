"""Parses and prints the lines that describe cards, in backups and in `tatons config`."""

from tatons.core import validate
from tatons.state import cards, settings, tokens
from tatons_host.typed import settings as typed_settings
from tatons_host.typed.text import hex_digits, suggested
from tatons_host.typed.words import items, pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CARD = "card"
_LIST_SETTINGS = ("circuit", "taught", "terrains")


def uid_and_words(text: str, check: "Callable[[str], str]" = tokens.check_typed_uid) -> tuple[str, str]:
    """Parse `UID = mode=race new_game`, or `UID = race` for a card of the printed deck.

    Return the UID and the card's words, both in the form that the firmware stores.
    """
    before, equals, after = text.lower().partition("=")
    leading_words = items(before)
    # A UID may have spaces in it and no = after it, so it ends at the first word that is not hex.
    count = 0
    while count < len(leading_words) and not hex_digits(leading_words[count]).strip("0123456789abcdef"):
        count += 1
    uid = check(hex_digits(" ".join(leading_words[:count])))
    if leading_words[count:]:
        after = " ".join(leading_words[count:]) + equals + after
    return uid, _parse_card_words(after)


def line(uid: str, words: str) -> str:
    return f"{CARD} {uid} = {words}"


def listing(stored_cards: dict[str, str]) -> list[str]:
    """Return a line for each card: first the elves and the deck, by name, and then the custom ones."""
    order = list(cards.WORDS)
    lines = []
    for uid in sorted(
        stored_cards, key=lambda uid: ((order + [stored_cards[uid]]).index(stored_cards[uid]), uid)
    ):
        name = cards.name_of(stored_cards[uid])
        lines.append(line(uid, stored_cards[uid]) + (f"  # the {name} card" if name else ""))
    return lines


def _parse_card_words(text: str) -> str:
    """Check what a card does, as it was typed, and return it as the firmware's words."""
    first, assigned = pairs(text)
    # A single word with no = is the name of an elf, or of one of the deck's cards.
    words = items(first)
    if len(words) == 1 and not assigned:
        if words[0] not in cards.NAMES:
            error = validate.error("no_such_card", "the deck has no such card")
            raise suggested(error, words[0], cards.NAMES)
        return cards.words_of(words[0])
    for typed, value in assigned:
        if typed == cards.ELF:
            words += [cards.ELF + "=" + " ".join(items(value))]
            continue
        name, values = typed_settings.known_name(typed), items(value)
        # Words that follow a setting's value are actions, such as new_game.
        count = len([each for each in values if each not in cards.ACTIONS]) if name in _LIST_SETTINGS else 1
        if values[:count] != [cards.NEXT]:
            # This call only checks the value.
            typed_settings.add({}, name, values[:count])
        words += [name + "=" + ",".join(values[:count])] + values[count:]
    cards.parse(" ".join(words), settings.DEFAULTS)
    return " ".join(words)
