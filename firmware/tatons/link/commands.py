"""Carries out the link's commands. Exactly one event answers each, and a refused command changes nothing.

The table at the end lists them. Each handler takes the referee, the time and the words after the command's
name, and raises ValueError to refuse.
"""

import json

from tatons import __version__
from tatons.core import validate
from tatons.core.events import event
from tatons.game import modes
from tatons.game.activity import BACK, DONE, ENROL, ENROL_MORE, NOTHING, OLD_GAME, Outcome
from tatons.game.die import FACES
from tatons.link import lines
from tatons.referee.status import as_reported
from tatons.rules import TERRAINS
from tatons.state import cards, pace, settings, tokens
from tatons.state.state import WAYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tatons.drivers._types import Parts
    from tatons.link.lines import Link
    from tatons.referee import Referee
    from tatons.state.settings import Settings

ANSWERS = lines.ANSWERS
MAX_DICE = 500
MAX_SEED = 0xFFFFFFFF
# This key in a backup says that its UIDs come from a bag, so the checks for typing mistakes are skipped.
_AS_STORED = "as_stored"
_QUESTIONS = ("status", "backup")  # These commands are answered by an event of their own, and not by `ok`.
# These commands do not wake the bag, and their answers wait for no save.
_QUIET = ("dice", "seed", "cards", "about", "way")


def serve(link: "Link", referee: "Referee", board: "Parts", now: int) -> None:
    """Carry out the line that the link has received."""
    try:
        words = link.take_line()
        if words:
            _run_command(referee, board, now, words)
    except ValueError as error:
        if not isinstance(error, validate.Invalid):
            error = validate.error("other", "{text}", text=str(error))
        values = {name: _printable(value) for name, value in error.values.items()}
        referee.report(now, [event("error", message=_printable(str(error)), code=error.code, values=values)])


def _printable(value: "Any") -> "Any":
    """Replace all but plain ASCII.

    An error may quote text, such as half a surrogate pair, that the computer could not decode.
    """
    if not isinstance(value, str):
        return value
    return "".join(letter if " " <= letter <= "~" else "?" for letter in value)


def _usage(name: str) -> ValueError:
    return validate.error("usage", "write it as: {usage}", usage=(name + " " + _COMMANDS[name][2]).strip())


def _run_command(referee: "Referee", board: "Parts", now: int, words: list[str]) -> None:
    name = validate.one_of("a command", words[0], NAMES)
    action, counts, _ = _COMMANDS[name]
    if counts and len(words) - 1 not in counts:
        raise _usage(name)
    action(referee, now, words[1:])
    if name not in _QUESTIONS:
        if name not in _QUIET:
            referee.confirm_once_saved(now)
        answer = event("ok", command=name)
        if name == "set":
            answer[1]["in_effect"] = _in_effect(referee, now, words[1])
        elif name == "about":
            answer[1].update({"id": board.unique_id, "version": __version__, "can_speak": board.can_speak})
        referee.report(now, [answer])


def _in_effect(referee: "Referee", now: int, name: str) -> "Any":
    """Return the value that a setting really has in the new game, or None if that game ignores it."""
    chosen, game = referee.state.settings, referee.activities.game
    if not game or name == "mode" or name not in settings.OF_THE_GAME:
        return chosen[name]
    status, circuit = referee.status(now), chosen["circuit"]
    ignored = {
        "line": circuit == "dealt",
        "players": status["players"] != chosen["players"],  # Practice has one player, unless it shares turns.
        "taught": circuit != "taught",
        "terrains": "circuit" in game.uses and circuit != "dealt",
    }
    if name not in game.uses or ignored.get(name):
        return None
    elf = settings.elf_of(name)
    if elf and elf not in status["seats"]:
        return None  # That elf is not in the game.
    if name == "line" and isinstance(chosen[name], int):
        return status["line"]
    # Fair play may overrule these two, so they are read from the game.
    if name in ("ogre_gap", "turn_seconds") and status["ogre"] is not None:
        return -status["ogre"] if name == "ogre_gap" else status["turn_ms"] // 1000
    return chosen[name]


def check_backup(given: "Any") -> "tuple[Settings, dict[str, str], dict[str, str] | None]":
    """Check a whole backup, and return its settings, tokens and cards. The cards are None if it has none."""
    backup = validate.a_dict("a backup", given)
    for part in sorted(backup):
        validate.one_of("a part of a backup", part, ("settings", "tokens", "cards", "paces", _AS_STORED))
    listed = validate.a_dict("tokens", backup.get("tokens"))
    chosen, known = settings.complete(backup.get("settings")), tokens.check(listed) if listed else {}
    return chosen, known, cards.check(backup["cards"], known) if "cards" in backup else None


def parse_dice(words: list[str]) -> list[int]:
    validate.integer("the number of dice", len(words), 0, MAX_DICE)
    return [validate.integer("a die", validate.number_or_word(word), FACES[0], FACES[-1]) for word in words]


def parse_seed(word: str) -> int:
    return validate.integer("a seed", validate.number_or_word(word), 0, MAX_SEED)


def _status(referee: "Referee", now: int, words: list[str]) -> None:
    referee.report(now, [("state", as_reported(referee.status(now)))])


def _backup(referee: "Referee", now: int, words: list[str]) -> None:
    referee.report(now, [event("backup", **referee.state.backup())])


def _restore(referee: "Referee", now: int, words: "list[Any]") -> None:
    try:
        given = json.loads(words[0] if words else "")
    except (ValueError, RuntimeError):  # JSON that is nested too deep raises RuntimeError.
        raise validate.error(
            "restore_usage", "restore takes one JSON object, with settings and tokens"
        ) from None
    state = referee.state
    chosen, known, deck = check_backup(given)
    paces = pace.check_groups(given.get("paces", {}))
    if not given.get(_AS_STORED):
        for uid in sorted(known) + sorted(deck or ()):
            if uid not in state.tokens and uid not in state.cards:
                tokens.check_typed_uid(uid)
    state.change_tokens(known)
    state.change_settings(chosen)
    state.offer = []
    if deck is not None:
        state.replace_cards(deck)
    if paces:  # A group that the backup does not list keeps its pace.
        merged = state.pace.by_group()
        merged.update(paces)
        state.pace.replace(merged)
        state.pace.keep_only(state.cards)
    if known:
        referee.new_game(now)
    else:
        referee.apply(now, Outcome(then=ENROL))


def _set(referee: "Referee", now: int, words: list[str]) -> None:
    changes = settings.parse(words)
    obstacle = modes.obstacle(referee.state, changes)
    if obstacle == "no_story":
        raise validate.error("no_story", "the bag holds no story")
    if obstacle:
        raise validate.error(
            "cannot_tell", "to tell a story, the bag needs a speaker and its voice turned on"
        )
    referee.state.change_settings(changes)
    if words[0] in settings.OF_THE_GAME:
        referee.new_game(now)


def _story(referee: "Referee", now: int, words: list[str]) -> None:
    state, name = referee.state, words[0]
    if not state.shelf().about(name):
        raise validate.error(
            "no_such_story", "the bag has no story called {story}", story=validate.shown(name)
        )
    if state.shelf().can_tell(state.settings) and state.story.get("name") != name:
        state.story = {"name": name}
    _set(referee, now, ["mode", "story"])


def _new_game(referee: "Referee", now: int, words: list[str]) -> None:
    referee.state.joining = False
    referee.new_game(now)


def _undo(referee: "Referee", now: int, words: list[str]) -> None:
    outcome = referee.activity.undo(now)
    if outcome is NOTHING:
        raise validate.error("no_undo", "there is no hit to take back now")
    referee.apply(now, outcome)


def _pause(referee: "Referee", now: int, words: list[str]) -> None:
    game = referee.activities.current_game()
    referee.apply(now, Outcome(game.pause(now) if game else []))


def _take_back(referee: "Referee", now: int, words: list[str]) -> None:
    if not referee.activity.last_touch():
        raise validate.error("no_take_back", "there is no touch to take back now")
    referee.apply(now, referee.activity.take_back(now))


def _enrol(referee: "Referee", now: int, words: list[str]) -> None:
    if words == ["stop"]:
        if referee.activity is referee.activities.enrolment and referee.state.tokens:
            referee.apply(now, Outcome(then=DONE))
        return
    if words == ["more"]:
        referee.activities.leave_enrolment()
    elif len(words) == 1:
        raise _usage("enrol")
    if len(words) < 2:
        referee.apply(now, Outcome(then=ENROL_MORE if words else ENROL))
        return
    terrain, uid = validate.one_of("a terrain", words[0], TERRAINS), tokens.check_typed_uid(words[1])
    enrolment = referee.activities.enrolment
    if uid in referee.state.cards:
        raise validate.error("is_a_card", "{uid} is a card: drop it first", uid=uid)
    if enrolment:
        outcome = enrolment.add(uid, terrain)
        referee.apply(now, outcome if referee.activity is enrolment else Outcome(outcome.events))
    else:
        referee.state.change_tokens(tokens.with_token(referee.state.tokens, uid, terrain))
        referee.apply(now, Outcome([event("enrolled", terrain=terrain, uid=uid)]))


def _drop(referee: "Referee", now: int, words: list[str]) -> None:
    uid, known, game = words[0], referee.state.tokens, referee.activities.game
    if uid in referee.state.cards:
        referee.state.drop_cards([uid])
        referee.report(now, [event("card_dropped", uid=uid)])
        _replan_relay(referee, now)
        return
    if uid not in known:
        raise validate.error(
            "not_a_token", "{uid} is not one of the tokens or cards", uid=validate.shown(uid)
        )
    if game and game.needs_reader() and game.time_left(now) >= 0:
        raise validate.error("pause_first", "pause the game before dropping a token")
    referee.state.change_tokens(tokens.without(known, [uid]))
    referee.apply(now, Outcome([event("dropped", terrain=known[uid], uid=uid)]))


def _card(referee: "Referee", now: int, words: list[str]) -> None:
    if len(words) < 2:
        raise _usage("card")
    uid, enrolment = tokens.check_typed_uid(words[0]), referee.activities.enrolment
    if enrolment and uid in enrolment.learnt:
        raise validate.error("being_enrolled", "{uid} is being enrolled as a token", uid=uid)
    state = referee.state
    state.add_card(uid, " ".join(words[1:]))
    referee.report(now, [event("card_added", uid=uid, words=state.cards[uid])])
    name = cards.name_of(state.cards[uid])
    if name and name == referee.activities.on_offer(referee.activity):
        referee.skip_offer(now)
    state.offer = [other for other in state.offer if other != name]


def _cards(referee: "Referee", now: int, words: list[str]) -> None:
    referee.report(now, [event("cards", cards=referee.state.cards)])


def _join(referee: "Referee", now: int, words: list[str]) -> None:
    referee.tap_elf(now, validate.integer("an elf", validate.number_or_word(words[0]), 1, len(cards.ELVES)))


def _offer(referee: "Referee", now: int, words: list[str]) -> None:
    state = referee.state
    if words == ["skip"]:
        referee.skip_offer(now)
        return
    if words == ["stop"]:
        referee.end_offer(now)
        return
    for word in words:
        validate.one_of("a card", word, cards.NAMES)
    if not state.tokens or referee.activities.current() is not referee.activities.game:
        raise validate.error("tokens_first", "the bag must know its tokens, and be able to read them, first")
    _pause(referee, now, [])
    state.offer = [name for name in cards.NAMES if name in words] or state.missing_cards()
    events = [] if state.offer else [event("offer_ended", finished=True)]
    referee.apply(now, Outcome(events, DONE))


def _way(referee: "Referee", now: int, words: list[str]) -> None:
    referee.state.way = validate.one_of("way", words[0], WAYS)


def _old_game(referee: "Referee", now: int, words: list[str]) -> None:
    if not referee.activities.old_game or referee.activity is not referee.activities.game:
        raise validate.error("no_old_game", "there is no old game to go back to now")
    referee.apply(now, Outcome(then=OLD_GAME))


def _defaults(referee: "Referee", now: int, words: list[str]) -> None:
    referee.state.change_settings(settings.DEFAULTS)
    referee.report(now, [event("defaults")])
    referee.new_game(now)


def _erase_paces(referee: "Referee", now: int, words: list[str]) -> None:
    referee.state.pace.replace({})
    for game in (referee.activities.game, referee.activities.old_game):
        if game:
            game.take_back_point = None  # Taking back the last touch would restore the erased pace.
    _replan_relay(referee, now)


def _replan_relay(referee: "Referee", now: int) -> None:
    """Replace a relay that has not begun, if it was planned from a pace that has now been erased."""
    game = referee.activities.game
    if game is referee.activity and not game.can_continue():
        referee.apply(now, Outcome(then=BACK))


def _dice(referee: "Referee", now: int, words: list[str]) -> None:
    referee.activities.die.loaded = parse_dice(words)


def _seed(referee: "Referee", now: int, words: list[str]) -> None:
    referee.activities.die.seed(parse_seed(words[0]))


# Each command has its handler, the numbers of words that may follow it (empty for any), and its usage.
_COMMANDS: "dict[str, tuple[Callable[[Referee, int, list[str]], None], tuple[int, ...], str]]" = {
    "status": (_status, (0,), ""),
    "about": (lambda referee, now, words: None, (0,), ""),  # `about` only answers, in _run_command().
    "set": (_set, (), "SETTING VALUE"),
    "story": (_story, (1,), "FILE"),
    "new_game": (_new_game, (0,), ""),
    "join": (_join, (1,), "ELF"),
    "offer": (_offer, (), "[skip | stop | NAME...]"),
    "way": (_way, (1,), "WAY"),
    "old_game": (_old_game, (0,), ""),
    "defaults": (_defaults, (0,), ""),
    "erase_paces": (_erase_paces, (0,), ""),
    "card": (_card, (), "UID SETTING=VALUE... [new_game]"),
    "cards": (_cards, (0,), ""),
    "undo": (_undo, (0,), ""),
    "pause": (_pause, (0,), ""),
    "take_back": (_take_back, (0,), ""),
    "enrol": (_enrol, (0, 1, 2), "[more | stop | TERRAIN UID]"),
    "drop": (_drop, (1,), "UID"),
    "backup": (_backup, (0,), ""),
    "restore": (_restore, (), "JSON"),
    "dice": (_dice, (), "ROLL..."),
    "seed": (_seed, (1,), "NUMBER"),
}
NAMES = tuple(sorted(_COMMANDS))
