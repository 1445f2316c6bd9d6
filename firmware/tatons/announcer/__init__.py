"""Decides what the players are told. The ring, the voice, the page and the replay only present the result.

loop/app.py hands Announcer.tell() each batch of events, and gets back the news: a list of announcements.
Start reading there, and then at news() in batch.py, which puts the news in order and draws on:

- from_events.py, for the usual announcement of each event;
- table.py, for where the pawns and the tokens go;
- commentary.py, for the ogre's noises and the remarks on a result.

Those files keep no state. This one has what depends on history, such as the hint after a silence.

A bag that talks also loads coach.py, which turns the news into the voice's script, and lessons.py, which
counts what the table has been taught.
"""

from tatons.announcer import batch
from tatons.core.announcements import ALERT, BRIEF, LATER, NEXT, with_priority

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Announcement
    from tatons.core.events import Event, Status
    from tatons.game.mode import Mode

SEARCH_SILENCE_MS = 20_000  # After this much silence, the child gets a hint. A slow draw takes less.
_MISSES_FOR_HELP = 2  # So many misses on one target also bring that hint.


class Announcer:
    def __init__(self, can_speak: bool) -> None:
        self._can_speak = can_speak
        self._voice = "off"  # The voice setting at the last batch, so that a change is noticed.
        self._last_game_status: Status | None = None  # From the last batch in which the game had the inputs.
        self._owes_goodbye = False
        self._reminder: Announcement | None = None  # It is due once the bag has been silent for long enough.
        self._silent_since = 0
        self._missed_target: str | None = None
        self._misses_on_target = 0

    def tell(
        self, events: "list[Event]", status: "Status", game: "Mode | None", voice: str
    ) -> "list[Announcement]":
        """Return the news for one batch of events. `game` is None while set-up has the inputs."""
        news = batch.news(events, status, game, self._last_game_status)
        if voice not in (self._voice, "off") and not self._can_speak:
            news.append({"priority": NEXT, "kind": "no_voice"})
        self._voice = voice
        if game and not status["stand_in"]:
            self._last_game_status = status
        # The target comes from the prompt and not from the status, whose target is a secret in memory.
        prompt = status["prompt"]
        target = prompt["terrain"] if prompt["kind"] == "search" or prompt["kind"] == "seek" else None
        for name, fields in events:
            if fields.get("part") == "battery_flat":
                self._owes_goodbye = name == "fault"
            elif name == "miss" and game:
                self._add_help_after_miss(news, fields["terrain"], target)
            elif name in ("hit", "taken_back", "undone") or (name == "ready" and not status["started"]):
                self._missed_target = None
        self._plan_reminder(news, status, target)
        return news

    def step(self, now: int, playing: bool) -> "list[Announcement] | None":
        """Return the news that a silence calls for, if any. `playing` is true while an output is busy."""
        if playing:
            self._silent_since = now
        elif self._owes_goodbye:  # The warning about flat cells has ended, and they have not recovered.
            self._owes_goodbye = False
            return [{"priority": ALERT, "kind": "goodbye", "cause": "flat"}]
        reminder = self._reminder
        if not reminder or now - self._silent_since < SEARCH_SILENCE_MS:
            return None
        self._reminder = None
        return [reminder]

    def _plan_reminder(self, news: "list[Announcement]", status: "Status", target: "str | None") -> None:
        """If nothing happens in a search, the bag will say how the target feels."""
        if not target:
            self._reminder = None
        elif with_priority(BRIEF, status["prompt"]) in news:  # The hint comes once for each time it asks.
            self._reminder = {"priority": LATER, "kind": "feel", "terrain": target, "alone": True}

    def _add_help_after_miss(self, news: "list[Announcement]", drawn: str, target: "str | None") -> None:
        """Name the wrong token right after the verdict, and describe the target after repeated misses."""
        self._misses_on_target = self._misses_on_target + 1 if target == self._missed_target else 1
        self._missed_target = target
        news.insert(1, {"priority": BRIEF, "kind": "drew", "terrain": drawn})
        has_hint = any(each["kind"] == "feel" for each in news)  # A story gives it after every miss.
        if target and not has_hint and self._misses_on_target % _MISSES_FOR_HELP == 0:
            news.append({"priority": LATER, "kind": "feel", "terrain": target, "alone": False})
