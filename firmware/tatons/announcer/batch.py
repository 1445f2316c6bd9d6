"""Turns one batch of events into news, in the order in which the players need it."""

from tatons import rules
from tatons.announcer import commentary, from_events, table
from tatons.core.announcements import ALERT, BRIEF, FULL, with_priority

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Announcement, Kind
    from tatons.core.events import Event, Fields, Status
    from tatons.game.mode import Mode

# After these events the prompt is announced, even if there is no other news.
_EVENTS_THAT_PROMPT = (
    "ready", "ask", "ask_line", "ask_card", "offer", "offer_ended", "line", "asleep", "new_game",
)  # fmt: skip
# In a search these kinds come after the prompt, so that the ring shows the next target first.
_AFTER_THE_PROMPT: "tuple[Kind, ...]" = ("pass", "cheer", "line_near")


def verdict(events: "list[Event]", game: "Mode | None") -> "Announcement | None":
    """Return the hit or the miss in this batch, if any. It needs no status, which is slow to build."""
    for name, fields in events:
        if game and name in ("hit", "miss"):
            return game.verdict(name == "hit", fields)
    return None


def news(
    events: "list[Event]", status: "Status", game: "Mode | None", before: "Status | None"
) -> "list[Announcement]":
    """Return the verdict, what happened, where things go, the prompt, and last whatever can wait.

    `game` is None while set-up has the inputs. `before` is the last status in which the game had them.
    """
    names = [name for name, _ in events]
    searching = status["phase"] == rules.SEARCH
    first = verdict(events, game)
    before_prompt = [first] if first else []
    after_prompt: list[Announcement] = []
    asides: list[Announcement] = []  # These interrupt nothing, so on their own they need no prompt.
    needs_prompt = False
    for name, fields in events:
        announcements = game.news(name, fields) if game else None
        if announcements is None:
            announcements = from_events.usual_news(name, fields, status)
        for announcement in announcements:
            if searching and announcement["kind"] in _AFTER_THE_PROMPT:
                section = after_prompt
            elif announcement["priority"] in (BRIEF, FULL):
                section = before_prompt
            else:
                section = asides
            if announcement not in section:
                section.append(announcement)
        if game:
            before_prompt += commentary.after(name, fields, status, game.state.settings["calm"] == "on")
        needs_prompt = needs_prompt or _changes_prompt(name, fields, status)
    if searching and "taken_back" in names and before and before["player"] != status["player"]:
        after_prompt.append({"priority": BRIEF, "kind": "pass", "player": status["player"]})
    if "ready" in names and not status["started"]:  # A warning about the cells is repeated before each game.
        for part in status["faults"]:
            if part.startswith("battery"):
                asides.append({"priority": ALERT, "kind": "fault", "part": part})
    if not (before_prompt or needs_prompt):
        return asides
    if game:
        before_prompt += table.where_things_go(names, status, game, before)
    return before_prompt + [with_priority(BRIEF, status["prompt"])] + after_prompt + asides


def _changes_prompt(name: str, fields: "Fields", status: "Status") -> bool:
    """Whether the event asks for something, or is a fault or a recovery of a part that play depends on."""
    if name in _EVENTS_THAT_PROMPT:
        return True
    part = fields.get("part")
    stops_play = status["needs_reader"] if part == "reader" else part == "battery_flat"
    return stops_play and not status["asleep"]
