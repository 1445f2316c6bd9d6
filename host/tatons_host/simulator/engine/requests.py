"""Answers the page's requests to the engine.

A request is a JSON object whose `request` is a key of `_REQUESTS`. The answer holds a value, an error or a
refusal.
"""

import json
from binascii import a2b_base64

from tatons.core import validate
from tatons.state import settings, tokens
from tatons_host.device import backup_file
from tatons_host.errors import BadInput, described
from tatons_host.odds import draws_at_uneven_pace, relay_odds
from tatons_host.simulator.engine import children, restoring, stories
from tatons_host.simulator.engine.engine import Engine, Refused
from tatons_host.simulator.engine.lines import from_text, starts_new_bag
from tatons_host.typed import text as typed_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def answer(engine: Engine, text: "str | bytes") -> "dict[str, Any]":
    try:
        request = validate.a_dict("a request", json.loads(text))
        name = validate.one_of("a request", request.get("request"), sorted(_REQUESTS))
        return {"value": _REQUESTS[name](engine, request)}
    except (ValueError, BadInput, RuntimeError) as error:  # JSON nested too deeply raises RuntimeError.
        return {"error": described(error)}
    except Refused as refusal:
        return {"refused": refusal.args[0]}


def _text_field(request: "dict[str, Any]", field: str = "text") -> str:
    text = request.get(field)
    if not isinstance(text, str):
        raise ValueError(f"a request needs its {field}")
    return text


def _odds(engine: Engine, request: "dict[str, Any]") -> float:
    """Return the chance that simulated children with this pace and accuracy win a relay."""
    child = children.changed(children.DEFAULT_CHILD, request.get("child"))
    draws = draws_at_uneven_pace(
        settings.check("turn_seconds", request.get("seconds")) / child["draw_seconds"]
    )
    circuit = settings.check("taught", request.get("circuit"))
    gap = settings.check("ogre_gap", request.get("ogre_gap"))
    return float(
        relay_odds(circuit, draws, child["percent"] / 100, gap, tokens.check(request.get("tokens"))).win
    )


def _current_backup(request: "dict[str, Any]") -> backup_file.Backup:
    """Read the bag's `backup` event from the request. A real bag's firmware may be newer than the page."""
    event = validate.a_dict("a backup", request.get("held"))
    validate.a_dict("tokens", event.get("tokens"))
    if any(name not in settings.NAMES for name in validate.a_dict("settings", event.get("settings"))):
        raise Refused("unknown_settings")
    return backup_file.Backup.from_event(event)


def _restore_command(engine: Engine, request: "dict[str, Any]") -> "dict[str, Any]":
    name = _text_field(request, "name")
    wanted = backup_file.parse(typed_text.of_file(_text_field(request), name), name)
    return restoring.plan(_current_backup(request), wanted, bool(request.get("real")))


def _own_voice(engine: Engine, request: "dict[str, Any]") -> None:
    """Give the bag a voice pack, or remove it if it is empty. The firmware checks it, as on a Pico."""
    engine.session.board.own_voice = a2b_base64(_text_field(request, "pack"))


def _setup(engine: Engine, request: "dict[str, Any]") -> "dict[str, Any]":
    from tatons_host.simulator.setup import requests  # It is imported late, as most visits never need it.

    return requests.answer(request)


_REQUESTS: "dict[str, Callable[[Engine, dict[str, Any]], Any]]" = {
    "play": lambda engine, request: engine.play(_text_field(request)),
    "touch": lambda engine, request: engine.touch(_text_field(request, "tag")),
    "replaces_bag": lambda engine, request: starts_new_bag(from_text(_text_field(request))),
    "command": lambda engine, request: engine.command(_text_field(request)),
    "control": lambda engine, request: engine.control(request.get("wishes")),
    "traffic": lambda engine, request: engine.session.traffic.rows(),
    "recording": lambda engine, request: engine.session.scenario(),
    "odds": _odds,
    "own_voice": _own_voice,
    "check_story": lambda engine, request: stories.check(_text_field(request)),
    "put_story": lambda engine, request: engine.stories.put(request),
    "story_pack": lambda engine, request: engine.stories.for_real_bag(_text_field(request, "name")),
    "setup": _setup,
    "backup_text": lambda engine, request: backup_file.as_text(_current_backup(request)),
    "restore_command": _restore_command,
}
