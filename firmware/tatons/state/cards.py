"""Picture cards, which are kept as a dict from UID to the card's words, such as "mode=race new_game".

Each word is a SETTING=VALUE or one of ACTIONS. An elf's pawn is a card too, whose only word is elf=NUMBER.
"""

from tatons.core import validate
from tatons.rules import MAX_PLAYERS
from tatons.state import settings, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.state.settings import Settings

MAX_CARDS = 40
MAX_LETTERS = 4000  # This limits all the cards' words together, so they fit a command, a record and the heap.

NEW_GAME = "new_game"
EASIER = "easier"
HARDER = "harder"
KEY = "key"
# A card that turns fair play on stands for a group with a pace of its own, unless it has this word.
SAME_GROUP = "same_group"
ACTIONS = (NEW_GAME, EASIER, HARDER, KEY, SAME_GROUP)
ELF = "elf"
NEXT = "next"  # SETTING=next steps to the following value, as a press in the menu does.

# These are the (name, words) of the printed deck, in the order in which the bag asks for them.
_DECK = (
    ("new_game", NEW_GAME),
    ("relay", "mode=relay new_game"),
    ("race", "mode=race new_game"),
    ("practice", "mode=practice new_game"),
    ("memory", "mode=memory new_game"),
    ("easier", EASIER),
    ("harder", HARDER),
    ("quiet", "volume=1"),
    ("loud", "volume=3"),
    ("line", "line=tapped new_game"),
    ("voice", "voice=next"),
    ("key", KEY),
    ("printed_rules", "turns=rulebook fair_play=off turn_seconds=60 ogre_gap=1"),
    ("fair_play", "turns=shared fair_play=on same_group"),
    ("story", "mode=story new_game"),
)
DECK = tuple(name for name, _ in _DECK)
DECK_WORDS = tuple(words for _, words in _DECK)
ELVES = tuple(f"{ELF}_{index + 1}" for index in range(MAX_PLAYERS))
ELF_WORDS = tuple(f"{ELF}={index + 1}" for index in range(MAX_PLAYERS))
# These are all the printed things that are cards, in the order in which a new bag offers to learn them.
NAMES = ELVES + DECK
WORDS = ELF_WORDS + DECK_WORDS


def name_of(words: str) -> "str | None":
    """Return the name of an elf or of a card of the printed deck, or None for a home-made card."""
    return NAMES[WORDS.index(words)] if words in WORDS else None


def words_of(name: str) -> str:
    return WORDS[NAMES.index(name)]


def elf_of(words: str) -> int:
    """Return the number of the elf that these words stand for, or 0 for any other card."""
    return ELF_WORDS.index(words) + 1 if words in ELF_WORDS else 0


def parse(words: str, present: "Settings") -> "tuple[Settings, list[str]]":
    """Return the settings that a card gives, and its actions. `present` is needed for SETTING=next."""
    changes: Settings = {}
    actions = []
    for word in words.split():
        name, equals, value = word.partition("=")
        if not equals:
            actions.append(validate.one_of("a word with no =", word, ACTIONS))
        elif name == ELF:
            if not elf_of(words):
                raise validate.error(
                    "elf_card",
                    "an elf is one word, from elf=1 to elf={high}, and nothing else",
                    high=len(ELVES),
                )
            actions.append(ELF)
        elif name in changes:
            raise validate.error("twice", "{field} is given twice", field=name)
        elif value == NEXT and settings.named(name).key:
            changes[name] = settings.named(name).after(present[name])
        else:
            changes.update(settings.parse([name] + value.split(",")))
    if not (changes or actions):
        raise validate.error(
            "card_empty", "a card needs a SETTING=VALUE, or one of {words}", words=", ".join(ACTIONS)
        )
    if len(actions) > len(set(actions)) or (EASIER in actions and HARDER in actions):
        raise validate.error("card_actions", "a card has each action once, and not both easier and harder")
    if KEY in actions and words != KEY:
        raise validate.error("key_card", "the key card can do nothing else")
    return changes, actions


def with_card(cards: dict[str, str], uid: str, words: "Any", known: dict[str, str]) -> dict[str, str]:
    """Return a copy of the cards with one added or changed. `known` is the set of tokens."""
    more = dict(cards)
    _add(more, uid, words, known)
    return more


def _add(cards: dict[str, str], uid: str, words: "Any", known: dict[str, str]) -> None:
    if tokens.is_random(tokens.check_uid(uid)):
        raise validate.error("random_card", "{uid} is a phone's random UID, which cannot be a card", uid=uid)
    tokens.check_new(known, uid)
    if not isinstance(words, str):
        raise validate.error(
            "card_words",
            "a card is words, such as mode=race new_game; not {value}",
            value=validate.shown(words),
        )
    tidy = " ".join(words.split())
    cards[uid] = words if words == tidy else tidy  # Keeping the given string spares a copy of every card.
    if len(cards) > MAX_CARDS or sum(len(each) for each in cards.values()) > MAX_LETTERS:
        raise validate.error(
            "many_cards",
            "the bag holds {count} cards at most, with {letters} letters in all",
            count=MAX_CARDS,
            letters=MAX_LETTERS,
        )
    parse(cards[uid], settings.DEFAULTS)  # This raises an error if the words are not valid.


def check(given: "Any", known: dict[str, str]) -> dict[str, str]:
    cards: dict[str, str] = {}
    for uid in sorted(validate.a_dict("cards", given)):
        _add(cards, uid, given[uid], known)
    return cards
