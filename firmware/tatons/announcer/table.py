"""Decides when to tell the players where the line, the pawns and the tokens go on their table.

The bag cannot see the table. It gives the layout whenever that is new, or the players may have lost track.

The circuit is a ring of tiles, and the line is where the race round it starts and ends: by default, on a
printed mark. A FULL announcement is always played to its end, and a BRIEF one is cut off by the next input.
"""

from tatons import rules
from tatons.core.announcements import BRIEF, FULL, with_priority

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Announcement, Kind
    from tatons.core.events import Status
    from tatons.game.mode import Mode

_PAWNS: "tuple[Kind, ...]" = ("elf", "ogre")


def where_things_go(
    names: list[str], status: "Status", game: "Mode", before: "Status | None"
) -> "list[Announcement]":
    """`names` are those of the batch's events. `before` is the game's status ahead of the batch."""
    layout = status["layout"]
    if status["offer"]:  # The bag is learning the elves and the cards, so the table can wait.
        return []
    if "old_game" in names:  # The players have brought back a game that they had given up.
        return [with_priority(FULL, each) for each in layout]
    if not status["started"]:
        return _before_the_first_turn(names, status, before)
    if "boot" in names or "timer_only" in names:
        # The game is back after a power cut, or after a spell as a plain timer. The table should be as it
        # was, so a press may skip this.
        return [with_priority(BRIEF, each) for each in layout]
    if before and before["circuit"] and before["line"] is None:
        # The game has started while the bag was still asking where the line is, which takes two presses. So
        # the line goes on the mark, and the players need the layout for a game's start (the True).
        return [with_priority(FULL, each) for each in game.layout(True) if each["kind"] != "circuit"]
    news = []
    if before and before["offer"]:  # A press has ended the offer and started a game that was never laid out.
        news += [each for each in before["layout"] if each["priority"] == FULL]
    if before and status["out"] and not before["out"] and "hit" not in names:
        # `out` lists the tokens found in this turn. They have reappeared with no new find, so a cancelled tap
        # has reopened a turn that had ended, and they must come out of the bag again.
        news += [with_priority(FULL, each) for each in layout if each["kind"] == "tokens_out"]
    if "paused" in names:
        news += [each for each in layout if each["kind"] in _PAWNS]
    return news


def _before_the_first_turn(
    names: list[str], status: "Status", before: "Status | None"
) -> "list[Announcement]":
    if "new_game" not in names and not _replaces_another_game(names, status, before):
        return status["layout"] if any(name in names for name in ("ready", "line", "offer_ended")) else []
    news: list[Announcement] = [{"priority": FULL, "kind": "new_game", "old_game": status["old_game"]}]
    # A paused game may have a token on the table though `on_table` is empty: its hit was taken back, and the
    # new game has cut off the announcement that says to put it in the bag.
    if before and (before["on_table"] or before["phase"] == rules.PAUSED):
        news.append({"priority": FULL, "kind": "tokens_back"})
    return news + status["layout"]


def _replaces_another_game(names: list[str], status: "Status", before: "Status | None") -> bool:
    """Whether the pawns may still stand where an earlier game, or its unusual layout, put them."""
    # `stand_in` is true while the bag is a plain timer, which leaves the game and its table as they are.
    if not before or status["stand_in"] or "taken_back" in names:
        return False
    # A mode gives FULL only to a layout that differs from the printed rules, such as a moved line.
    was_unusual = any(each["priority"] == FULL for each in before["layout"])
    return before["started"] or (was_unusual and before["layout"] != status["layout"])
