"""Everything that a person sees or hears. An output presents announcements, and decides nothing.

loop/app.py calls Outputs, which passes each call on to every running Output. Start reading at show.py, the
output for the ring, the piezo and the voice. It gets lights and tunes from cue_selection.py and cues.py,
words from phrases.py and voice.py, and queues them with track.py.
"""

import sys

from tatons.core.clock import IDLE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.core.announcements import Announcement
    from tatons.core.events import Status
    from tatons.drivers._types import Parts
    from tatons.state.settings import Settings
    from tatons.state.state import State

# Each pair names a file in this package, whose OUTPUT is its class, and the setting that turns it on. An
# output with no setting always runs.
OUTPUTS: "tuple[tuple[str, str | None], ...]" = (
    ("show", None),
    ("status_led", None),
)


class Output:
    playing = False  # This is true while the output is in the middle of an announcement.
    state: "State"  # Outputs sets this before the first call. The voice's coach keeps its counts there.

    def __init__(self, board: "Parts") -> None:
        self.board = board

    def verdict(self, now: int, announcement: "Announcement") -> None:
        """Show a hit or a miss at once. present() follows with the whole news, this verdict included."""

    def present(self, now: int, news: "list[Announcement]", status: "Status", settings: "Settings") -> None:
        raise NotImplementedError

    def step(self, now: int, left_ms: int, hurried: bool) -> int:
        """Do whatever is due, and return how many ms may go by before the next call.

        `left_ms` is the time on the turn's clock, or -1. `hurried` is true while the reader is searching: a
        tap may be about to arrive, so slow work should wait.
        """
        return IDLE_MS

    def close(self) -> None:
        """Leave the part dark, silent and still, because its setting has been turned off."""
        raise NotImplementedError


class Outputs:
    def __init__(self, board: "Parts", optional_outputs: bool, state: "State") -> None:
        """If `optional_outputs` is false, the voice stays off, and so does each output that has a setting."""
        self.playing = False
        self._board = board
        self._state = state
        self._optional_outputs = optional_outputs
        self._by_name: dict[str, Output] = {}
        self._running: list[Output] = []
        self._given: Settings = {}
        self._settings = self._given  # The outputs get this copy, in which the voice may be forced off.

    def verdict(self, now: int, announcement: "Announcement") -> None:
        for output in self._running:
            output.verdict(now, announcement)

    def present(self, now: int, news: "list[Announcement]", status: "Status", settings: "Settings") -> None:
        if settings is not self._given:
            self._apply_settings(settings)
        for output in self._running:
            output.present(now, news, status, self._settings)

    def step(self, now: int, left_ms: int, hurried: bool) -> int:
        wait, self.playing = IDLE_MS, False
        for output in self._running:
            wait = min(wait, output.step(now, left_ms, hurried))
            self.playing = self.playing or output.playing
        return wait

    def _apply_settings(self, settings: "Settings") -> None:
        """Start and close outputs to suit new settings."""
        self._given = self._settings = settings
        if not (self._optional_outputs and self._board.can_speak):
            self._settings = dict(settings, voice="off")
        for name, setting in OUTPUTS:
            wanted = not setting or (self._optional_outputs and settings[setting] != "off")
            if wanted and name not in self._by_name:
                module = f"{__name__}.{name}"
                __import__(module)
                self._by_name[name] = sys.modules[module].OUTPUT(self._board)
                self._by_name[name].state = self._state
            elif not wanted and name in self._by_name:
                self._by_name.pop(name).close()
        self._running = [self._by_name[name] for name, _ in OUTPUTS if name in self._by_name]
