"""One bag, from its first boot. The session plays queued steps in order, and records them.

It reads no clock and has no thread. Time moves in whole ms from the start of each step, so that an
interrupted step, and the time between steps, can be recorded exactly.
"""

from tatons.inputs.taps import AWAY_MS
from tatons_host.scenario.parse import OPENING
from tatons_host.scenario.player import Failed, Player
from tatons_host.simulator.engine.lines import Line, from_text, tag_name
from tatons_host.simulator.engine.recording import Recording, wait_line
from tatons_host.simulator.engine.stories import OwnStories
from tatons_host.simulator.engine.traffic import Traffic
from tatons_host.simulator.engine.watched_board import WatchedBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from tatons_host.simulator.engine.children import Children

_SLICE_MS = 50  # The simulated children get a chance to move this often.
_EVENTS_FOR_EXPECT = 10_000
_LONG_STEP_MS = 4000  # This is longer than any tap or hold that the bag understands.
_SURELY_AWAY_MS = AWAY_MS + 100  # The bag learns that a tag has left only at its next poll.
_HURRY_TIMEOUT_MS = 11_000  # This is longer than the player waits for the answer to a command.


class Session:
    def __init__(
        self,
        lines: "Sequence[Line]",
        files: "dict[str, bytes] | None",
        children: "Children",
        report: "Callable[[dict[str, Any]], None]",
        on_failure: "Callable[[Line | None, Exception], None]",
        stories: "OwnStories | None" = None,
    ) -> None:
        """Boot the bag, from `files` if there are any.

        `on_failure` gets the step that failed, or None if the firmware failed between steps.
        """
        self.board = WatchedBoard(stories or OwnStories())
        self.recording = Recording(bool(files))
        self.traffic = Traffic()
        self.queue = list(lines)
        self.current: Line | None = None
        self._children = children
        self._on_failure = on_failure
        self._step_started_us = 0
        self._unspent_us = 0.0  # This much real time has passed and has not been simulated yet.
        self._lifted_at_ms: dict[str, int] = {}  # This says when each tag last left the reader.
        opening = [line.step for line in lines[: len(OPENING)] if line.name in OPENING]
        # The session's clock starts when the boot ends, so the reader's frames until then are logged at time
        # 0.
        frames: list[tuple[int, str, bytes]] = []
        self.board.reader.on_traffic = lambda *frame: frames.append(frame)
        self._player = Player(self.board, report, opening, files, remember=_EVENTS_FOR_EXPECT)
        booted_us = self.board.now_us
        for _, kind, payload in frames:
            self.traffic.on_frame(0, kind, payload)
        self.board.reader.on_traffic = lambda us, *frame: self.traffic.on_frame(
            (us - booted_us) // 1000, *frame
        )

    def now_ms(self) -> int:
        return self._player.now_ms()

    def step_ms(self) -> int:
        """Return how long the current step has lasted."""
        return (self.board.now_us - self._step_started_us) // 1000

    def run(self, seconds: float, speed: float = 1) -> None:
        """Simulate this many seconds of real time. A step that takes no time is played even at 0 seconds."""
        self._unspent_us += 1_000_000 * seconds if speed else 0
        while True:
            while self.queue and not self.current:
                if not self._begin(self.queue.pop(0)):
                    return
            # Time is not sped up while a person holds the button, or every click would become a hold.
            rate = min(speed, 1) if self.board.button_down and not self.current else speed
            ms = min(int(self._unspent_us * rate / 1000), _SLICE_MS)
            if ms <= 0:
                return
            before_us = self.board.now_us
            if not self.current:
                self._idle(ms)
            elif not self._advance(self.current, before_us + 1000 * ms):
                return
            self._unspent_us -= (self.board.now_us - before_us) / rate

    def hurry(self) -> bool:
        """Finish the queued steps at once, ignoring real time. Return False if they are too long for that."""
        lines = self.queue + ([self.current] if self.current else [])
        if any(line.name == "until" for line in lines) or sum(map(_length_ms, lines)) > _LONG_STEP_MS:
            return False
        deadline_us = self.board.now_us + 1000 * _HURRY_TIMEOUT_MS
        while (self.current or self.queue) and self.board.now_us < deadline_us:
            if self.current:
                self._advance(self.current, deadline_us)
            else:
                self._begin(self.queue.pop(0))
        return not (self.current or self.queue)

    def long_step(self) -> "Line | None":
        """Return the step for the page to show as playing: any step of a scenario, or else a long one."""
        line = self.current or (self.queue[0] if self.queue else None)
        if line and (line.file or (self.current and max(self.step_ms(), _length_ms(line)) > _LONG_STEP_MS)):
            return line
        return None

    def stop(self) -> None:
        """Drop the queued steps, interrupt the current one if that is possible, and release the button."""
        self.queue.clear()
        line = self.current
        if line and (so_far := self._steps_so_far(line)):
            self.current = None
            for part in so_far:
                self._record(part)
            if line.name == "tap":
                self.queue += from_text(f"lift {tag_name(line.step[2])}")
        if self.board.button_down:
            self.queue += from_text("button up")

    def scenario(self) -> str:
        if not self.current:
            return self.recording.text()
        so_far = [part.text for part in self._steps_so_far(self.current)] or [self.current.text]
        return self.recording.text(so_far, 1000 * self.step_ms())

    def _idle(self, ms: int) -> None:
        ends_us = self.board.now_us + 1000 * ms
        while self.board.now_us < ends_us:
            try:
                self._player.do((0, "wait", (ends_us - self.board.now_us + 999) // 1000))
            except Failed as failure:
                self._on_failure(None, failure.error)
        self.recording.wait(ms)
        if any(self._children.seats) and not self.board.button_down and (state := self.board.state()):
            self.queue += from_text(self._children.move(state, self.now_ms()))

    def _begin(self, line: Line) -> bool:
        """Start a step. Return False if it failed at once."""
        if line.waits_for_removal and line.step[2] in self._lifted_at_ms:
            ms = self._lifted_at_ms.pop(line.step[2]) + _SURELY_AWAY_MS - self.now_ms()
            if ms > 0:
                self.queue.insert(0, line)
                line = from_text(wait_line(ms))[0]
        self.current, self._step_started_us = line, self.board.now_us
        self._player.begin(line.step)
        return self._advance(line, self.board.now_us)

    def _advance(self, line: Line, limit_us: int) -> bool:
        try:
            if self._player.advance(limit_us):
                self.current = None
                self._record(line, self.board.now_us - self._step_started_us)
        except Failed as failure:
            if line.name == "expect":  # It is recorded as a wait, so run on to a whole ms.
                self.board.run(self._step_started_us + 1000 * (self.step_ms() + 1))
            elif not self._steps_so_far(line):
                self.current = None
                self._record(line, self.board.now_us - self._step_started_us)
                self.recording.end("unanswered")
            return self._fail(line, failure.error)
        return True

    def _record(self, line: Line, took_us: int = 0) -> None:
        if line.name in ("tap", "lift"):
            self._lifted_at_ms[line.step[2]] = self.now_ms()
        if line.name == "wait":
            self.recording.wait(line.step[2])
        else:
            self.recording.add(line.text, took_us)

    def _steps_so_far(self, line: Line) -> list[Line]:
        """Return steps that reproduce what the current step has done so far.

        The list is empty for a step that cannot be split, such as a command or a reboot.
        """
        ms = self.step_ms()
        if line.name == "tap":
            return from_text(f"place {tag_name(line.step[2])}\n{wait_line(ms)}")
        if line.name == "hold" and self.board.button_down:
            return from_text(f"button down\n{wait_line(ms)}")
        if line.name == "hold":
            held_ms = line.step[2]
            return from_text(f"button down\n{wait_line(held_ms)}\nbutton up\n{wait_line(ms - held_ms)}")
        return from_text(wait_line(ms)) if line.name in ("wait", "until", "expect") else []

    def _fail(self, line: Line, cause: Exception) -> bool:
        self.stop()
        self.recording.add(f"# failed: {line.text}")
        self._unspent_us = 0
        self._on_failure(line, cause)
        return False


def _length_ms(line: Line) -> int:
    return int(line.step[-1]) if line.name in ("wait", "tap", "hold") else 0
