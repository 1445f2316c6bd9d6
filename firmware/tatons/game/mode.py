"""The base class of every game. docs/architecture.md has the recipe for a new one."""

from tatons import rules
from tatons.core.announcements import VERDICT
from tatons.core.events import event
from tatons.game.activity import Activity, Outcome
from tatons.state import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement, Prompt
    from tatons.core.events import Event, Fields, Status
    from tatons.game.die import Die
    from tatons.state.settings import Settings
    from tatons.state.state import State

# The framework stores these keys in the same dict as a mode's own. So that they never collide, a mode's
# key is stored with _ESCAPE in front if it is one of these, or if it starts with _ESCAPE itself.
_FRAMEWORK_KEYS = ("mode", "first", "began_with", "joined")
_ESCAPE = "_"


def as_stored(record: "dict[str, Any]") -> "dict[str, Any]":
    """Return a copy of a mode's record to which the framework can safely add its own keys."""
    stored = {}
    for key, value in record.items():
        if isinstance(value, (list, dict)):
            value = value.copy()  # Otherwise the last saved record would change along with the game.
        needs_escape = key in _FRAMEWORK_KEYS or key.startswith(_ESCAPE)
        stored[_ESCAPE + key if needs_escape else key] = value
    return stored


def own_record(stored: "dict[str, Any]") -> "dict[str, Any]":
    """Undo as_stored(), and leave out the framework's keys: return the record just as the mode gave it."""
    record = {}
    for key, value in stored.items():
        if key not in _FRAMEWORK_KEYS:
            if isinstance(value, (list, dict)):
                value = value.copy()
            record[key[1:] if key.startswith(_ESCAPE) else key] = value
    return record


class Mode(Activity):
    """One game. The constructor starts a new game, and restore() can then turn it into a stored one."""

    name = ""  # modes.named() sets this to the name of the mode's file.
    uses: "tuple[str, ...]" = ()  # These game settings make a difference to the mode.
    # A change to one of these settings replaces the game at once. A game that never ends needs this.
    restarts_on: "tuple[str, ...]" = ()
    # True once the game has been kept as the old game. If it is restored, no pending setting replaces it.
    was_abandoned = False
    first_player = 1  # This player began the game.
    player = 1  # This player holds the bag. A Timed mode uses `turns.player` instead.
    # The referee keeps the last touch here, with the bag's whole record from before it, for take_back().
    take_back_point: "tuple[dict[str, Any], dict[str, Any]] | None" = None

    def __init__(self, state: "State", die: "Die") -> None:
        super().__init__(state)
        self.settings = state.settings  # The game keeps these settings. Later changes wait for the next game.
        self.joined = state.joined  # It keeps its players too.
        self.die = die

    def record(self) -> "dict[str, Any]":
        """Return what must outlive a power cut, in types that JSON holds. The bag saves when it changes."""
        raise NotImplementedError

    def restore(self, record: "dict[str, Any]") -> None:
        """Go back to what record() returned. Raises ValueError if the record is not valid."""
        raise NotImplementedError

    def shares_turns(self) -> bool:
        return "turns" in self.uses and self.settings["turns"] == "shared"

    def players_sharing_turns(self) -> int:
        """Return the number of players, for a mode that one child plays alone unless turns are shared."""
        return int(self.settings["players"]) if self.shares_turns() else 1

    def begin_with(self, player: int) -> None:
        """Choose who starts. It is called on a new game, if that shares turns."""
        self.first_player = self.player = player

    def seats(self, players: int) -> list[int]:
        """Return each player's elf. If the setting asks for more players than joined, other elves fill in."""
        others = [index + 1 for index in range(rules.MAX_PLAYERS) if index + 1 not in self.joined]
        return (self.joined + others)[:players]

    def keep_table(self, last: "Any") -> None:
        """Take over whatever the players have already laid out or chosen for `last`.

        That is a game of the same mode, which had not begun when an elf joined and this one replaced it.
        """

    def in_progress(self) -> bool:
        """Whether the children would lose anything if a new game replaced this one."""
        return self.phase() != rules.READY

    # What the players are told.

    def describe(self, now: int, status: "Status") -> None:
        status["started"] = self.in_progress()

    def prompt(self, status: "Status") -> "Prompt":
        phase, player, alone = self.phase(), status["player"], status["players"] == 1
        if phase == rules.READY:
            return {
                "kind": "ready",
                "player": player,
                "alone": alone,
                "die": status["die"],
                "mode": self.name,
            }
        if phase == rules.SEARCH:
            return {"kind": "seek", "player": player, "terrain": status["target"]}
        if phase == rules.PAUSED:
            return {"kind": "resume", "player": player, "alone": alone}
        if phase == rules.ROLL:
            return {"kind": "to_roll", "player": player}
        return {"kind": "play_again", "result": status["result"], "winner": 0}

    def verdict(self, right: bool, fields: "Fields") -> "Announcement":
        """Announce a `hit` or a `miss` event. By default no pawn moves, so a right token is only `found`."""
        player, terrain = fields["player"], fields["terrain"]
        if right:
            return {"priority": VERDICT, "kind": "found", "player": player, "terrain": terrain}
        return {"priority": VERDICT, "kind": "miss", "player": player, "terrain": terrain}

    def news(self, name: str, fields: "Fields") -> "list[Announcement] | None":
        """Return the announcements for one of this mode's events, or None for the usual ones."""
        return None

    def layout(self, at_start: bool) -> "list[Announcement]":
        """Return the announcements that say where everything goes on the table."""
        return []

    # Changes of settings, and taking back.

    def pending_settings(self) -> list[str]:
        """Return the names of the game settings that have changed since this game began."""
        latest = self.state.settings
        if latest is self.settings:
            return []
        return [name for name in settings.OF_THE_GAME if latest[name] != self.settings[name]]

    def can_continue(self) -> bool:
        """False if a game with the latest settings should replace this one now."""
        pending = self.pending_settings()
        if not self.in_progress():
            return not pending
        return self.was_abandoned or not any(name in self.restarts_on for name in pending)

    def last_touch(self) -> "dict[str, Any] | None":
        if not self.take_back_point:
            return None
        touch, before = self.take_back_point
        return touch if before["tokens"] == self.state.tokens else None  # The record may name a lost token.

    def take_back(self, now: int) -> Outcome:
        assert self.take_back_point
        (touch, before), self.take_back_point = self.take_back_point, None
        if self.settings["fair_play"] == "on":
            self.state.pace.take_back(before)
        return Outcome([event("taken_back", **touch)] + self.rewind(now, own_record(before["game"])))

    def rewind(self, now: int, record: "dict[str, Any]") -> "list[Event]":
        """Go back to the record from before the last touch, and return the events that follow from that."""
        self.restore(record)
        return self.recap()

    # Defaults that a mode may override.

    @staticmethod
    def obstacle(state: "State", chosen: "Settings") -> "str | None":
        """Return the reason why the bag could not play this mode with these settings, if there is one."""
        return None

    def chosen_again(self) -> "Outcome | None":
        """Answer a card for this very mode, or return None to let it start a new game as usual."""
        return None

    def accepts_cards(self) -> bool:
        return True

    def needs_reader(self) -> bool:
        return self.phase() not in (rules.ROLL, rules.OVER)

    def recap(self) -> "list[Event]":
        return [event("ready", player=self.player)] if self.phase() == rules.READY else []

    def pause(self, now: int, refund_ms: int = 0) -> "list[Event]":
        """Stop the clock, if the mode has one, and give back `refund_ms` that a fault has cost."""
        return []

    def sync_tokens(self) -> None:
        """Play on with the state's set of tokens, which may have changed."""
