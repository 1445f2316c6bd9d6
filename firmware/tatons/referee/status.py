"""Builds the status: one dict that says how things stand, for the announcer, the outputs and `state`."""

from tatons import rules
from tatons.core.announcements import as_list
from tatons.core.events import BLANK_STATUS
from tatons.state import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Prompt
    from tatons.core.events import Status
    from tatons.game.activity import Activity
    from tatons.referee.activities import Activities


def build_status(
    now: int, activities: "Activities", activity: "Activity", asleep: bool, unknown_uid: "str | None"
) -> "Status":
    """`activity` is the one that has the inputs. docs/scenarios.md explains each field."""
    state, status = activities.state, BLANK_STATUS.copy()
    game = activities.current_game()
    status["mode"] = game.name if game else state.settings["mode"]
    status["players"] = state.settings["players"]
    status["face"] = None
    if game and game is not activity:  # During set-up, the status still describes the game that waits.
        game.describe(now, status)
        status["undoable"] = None
        if status["secret"]:  # Set-up's own targets must be shown, so drop the game's secret one.
            status["secret"], status["target"] = False, None
    activity.describe(now, status)
    status["seats"] = game.seats(status["players"]) if game else list(range(1, status["players"] + 1))
    status["way"] = state.way
    status["joined"] = state.joined
    status["joining"] = state.joining
    status["offer"] = activities.on_offer(activity)
    status["phase"] = activity.phase()
    status["needs_reader"] = activity.needs_reader() and not asleep
    status["last_touch"] = activity.last_touch()
    status["unfinished"] = len(activities.unfinished.learnt) if activities.unfinished else 0
    status["stand_in"] = activities.fallback_timer is not None
    status["old_game"] = activities.old_game is not None
    status["waiting"] = activities.pending_settings()
    status["asleep"] = asleep
    status["faults"] = state.faults
    status["stranger"] = unknown_uid
    status["prompt"] = _prompt(status, activity)
    between_searches = game is activity and status["phase"] not in (rules.SEARCH, rules.OVER)
    status["layout"] = game.layout(not status["started"]) if game and between_searches else []
    return status


def as_reported(status: "Status") -> "Any":
    """Return the fields of the `state` event, in which the prompt and the layout have the link's form."""
    fields: dict[str, Any] = dict(status)
    fields["prompt"] = as_list(status["prompt"])
    fields["layout"] = [as_list(each) for each in status["layout"]]
    return fields


def _prompt(status: "Status", activity: "Activity") -> "Prompt":
    """Return what the bag is waiting for. Sleep, some faults and the offer overrule the activity."""
    if status["asleep"]:
        return {"kind": "asleep"}
    if "battery_flat" in status["faults"]:
        return {"kind": "no_power"}
    if status["needs_reader"] and "reader" in status["faults"]:
        return {"kind": "no_reader"}
    name = status["offer"]
    if name:
        group = cards.ELVES if name in cards.ELVES else cards.DECK
        return {"kind": "offer", "card": name, "number": group.index(name) + 1}
    return activity.prompt(status)
