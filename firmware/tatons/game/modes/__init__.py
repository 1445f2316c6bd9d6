"""One file for each name in settings.MODES, and the functions that create, store and restore a game.

referee/activities.py and storage/record.py call these functions. A mode's file loads only when it is played,
which saves time at start-up. Start reading at practice.py, the simplest mode.
"""

import sys

from tatons.core import validate
from tatons.game.mode import as_stored, own_record
from tatons.state import settings
from tatons.state.state import check_elves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.game.die import Die
    from tatons.game.mode import Mode
    from tatons.state.state import State


TIMER = "timer"


def named(name: str) -> "type[Mode]":
    """Import a mode's file, and return its class."""
    module = f"{__name__}.{name}"
    __import__(module)
    mode: type[Mode] = sys.modules[module].MODE
    mode.name = name
    return mode


def obstacle(state: "State", changes: "dict[str, Any]") -> "str | None":
    """Return the reason why the bag could not play the mode that these changes choose, if there is one."""
    if "mode" not in changes:
        return None
    chosen = dict(state.settings)
    chosen.update(changes)
    return named(changes["mode"]).obstacle(state, chosen)


def new(name: str, state: "State", die: "Die", last: "Mode | None" = None) -> "Mode":
    game = named(name)(state, die)
    if game.shares_turns():  # The next player begins, unless the last game was never started.
        first = last.first_player if last else 1
        if last and last.in_progress():
            first += 1
        game.begin_with((first - 1) % state.settings["players"] + 1)
    return game


def record_of(game: "Mode | None") -> "dict[str, Any] | None":
    """Return the game as it is stored: its own record, and the keys that restored() needs to rebuild it."""
    if not game:
        return None
    record, pending = as_stored(game.record()), game.pending_settings()
    record["mode"] = game.name
    if game.shares_turns():
        record["first"] = game.first_player
    if game.joined != game.state.joined:
        record["joined"] = game.joined
    if pending:
        record["began_with"] = {name: game.settings[name] for name in pending}
    return record


def restored(given: "Any", state: "State", die: "Die") -> "Mode":
    record = validate.a_dict("the game", given)
    # The fallback timer's record has no `mode`.
    mode = named(settings.check("mode", record.get("mode", TIMER)))
    game = mode(state, die)
    began_with = validate.a_dict("began_with", record.get("began_with", {}))
    known = {name: began_with[name] for name in began_with if name in settings.NAMES}
    game.settings = settings.complete(known, state.settings)
    game.joined = check_elves(record.get("joined", state.joined))
    game.first_player = validate.integer("the player", record.get("first", 1), 1, game.settings["players"])
    game.restore(own_record(record))
    # A stored game that the latest settings would replace can only be one that was abandoned and kept.
    game.was_abandoned = not game.can_continue()
    return game
