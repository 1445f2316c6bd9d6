"""The engine behind the page: a session, the controls of its clock, the simulated children and the view.

It reads no clock. Its caller says how much real time has passed, by calling `Engine.let_pass`.
"""

from tatons.core import validate
from tatons.link import commands
from tatons.state import settings
from tatons_host.errors import described
from tatons_host.simulator.engine import children
from tatons_host.simulator.engine.lines import from_text, starts_new_bag
from tatons_host.simulator.engine.news import News
from tatons_host.simulator.engine.real_tags import RealTags
from tatons_host.simulator.engine.seeded_random import SeededRandom
from tatons_host.simulator.engine.session import Session
from tatons_host.simulator.engine.stories import OwnStories
from tatons_host.virtual.faults import FAULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from tatons_host.simulator.engine.lines import Line

SPEEDS = (0.25, 1, 2, 5, 20, 50)
MAX_WAITING_STEPS = 200
_CONTROLS = ("speed", "paused", "nudge", "seat", "child", "watch", "stop", "restart")
_NUDGE_SECONDS = 0.1
_FASTEST_WITH_SOUND = 2
# Building a view costs more than running the bag, so it is rebuilt only this often while no event comes.
_VIEW_EVERY_SECONDS = 0.1


class Refused(Exception):
    """The request is valid but cannot be carried out now. The argument is the page's key for the reason."""


class Engine:
    """Runs one bag at a time for the page.

    The first bag boots from `files`, if there are any, and plays `scenario`, if there is one. A bag with
    neither, and each one after a restart, begins with the steps that `opening()` returns.
    """

    def __init__(
        self,
        seed: int,
        scenario: "Sequence[Line]" = (),
        files: "dict[str, bytes] | None" = None,
        opening: "Callable[[], str]" = str,
        say: "Callable[[str], None]" = print,
        stories: "OwnStories | None" = None,
    ) -> None:
        self.stories = stories or OwnStories()
        self.news = News()
        self.real_tags = RealTags()
        self._opening = opening
        self._say = say
        self._random = SeededRandom(seed)
        self._children = children.Children(self._random)
        self._speed: float = 1
        self._paused = False
        self._failure: dict[str, Any] | None = None
        # The last state is kept so that the page can still show the bag while it has no power.
        self._last_state: dict[str, Any] | None = None
        self._view_age = 0.0
        self.session = self._new_session(scenario or self._first_steps("" if files else opening()), files)

    def let_pass(self, seconds: float) -> "dict[str, Any]":
        """Run the bag for this many seconds of real time, and return what has changed for the page."""
        session, board = self.session, self.session.board
        # The USB reader is read only between steps, so that taps never pile up behind a long step or a pause.
        if self.real_tags.port and not (session.current or session.queue):
            session.queue += from_text(self.real_tags.catch_up())
        session.run(seconds, 0 if self._paused else self._speed)
        now_ms = session.now_ms()
        snapshot: dict[str, Any] = {
            "led": board.led,
            "clock": now_ms if self._paused else now_ms // 1000 * 1000,
        }
        self._view_age += seconds
        if not seconds or self.news.has_events() or self._view_age >= _VIEW_EVERY_SECONDS:
            self._view_age = 0
            snapshot["view"] = self._view()
        bag_settings = self._last_state["settings"] if self._last_state else settings.DEFAULTS
        snapshot["pixels"] = board.pixels_as_set(bag_settings["colour_order"], bag_settings["direction"])
        return self.news.take(snapshot, board.take_voice(), self._audible())

    def play(self, text: str) -> None:
        """Queue steps after those that are waiting. If it raises ValueError or Refused, none is queued."""
        lines = from_text(text)
        if starts_new_bag(lines):
            self.session = self._new_session(lines)
        else:
            self._check_can_queue(lines)
            self.session.queue += lines
        self._failure = None

    def touch(self, tag: str) -> None:
        """Tap a tag that a person has clicked. A quick second click is delayed, so that it counts as a tap
        too.
        """
        lines = from_text("tap " + tag)[:1]
        self._check_can_queue(lines)
        lines[0].waits_for_removal = True
        self.session.queue += lines
        self._failure = None

    def command(self, text: str) -> "dict[str, Any]":
        """Send a link command and return the bag's answer at once, even while the clock is paused."""
        lines = from_text("send " + text)[:1]
        self._check_can_queue(lines)
        if not self.session.hurry():
            raise Refused("busy")
        self._check_can_queue(lines)
        self.news.answer = self._failure = None
        self.session.queue += lines
        self.session.hurry()
        if not self.news.answer:
            raise Refused("unanswered")
        return self.news.answer

    def control(self, controls: "Any") -> None:
        """Apply controls that are not steps, such as the speed. It may raise ValueError or Refused."""
        for name, value in validate.a_dict("a control", controls).items():
            validate.one_of("a control", name, _CONTROLS)
            if name == "speed":
                if value not in SPEEDS:
                    raise ValueError("the speed is one of " + ", ".join(map(str, SPEEDS)))
                self._speed = value
            elif name == "paused":
                self._paused, self._failure = bool(value), None
            elif name == "nudge":
                self.session.run(_NUDGE_SECONDS)
            elif name == "seat":
                index, changes = validate.a_list("a seat", value)
                self._children.seat(index, changes)
            elif name == "child":
                self._children.default_child = children.changed(self._children.default_child, value)
            elif name == "watch":
                self._set_watching(bool(value))
            elif name == "stop":
                self.session.stop()
                self._speed = 1
            else:
                self.session = self._new_session(self._first_steps(self._opening()))

    def _set_watching(self, wanted: bool) -> None:
        """Clear whatever would stop a game and seat a simulated child everywhere, or free every seat."""
        board = self.session.board
        if not wanted:
            self._speed = 1  # A person takes over, and cannot play at a higher speed.
        elif self._last_state and not self._last_state["tokens"]:
            raise Refused("no_set")
        else:
            self._paused, self._failure = False, None
            self.session.stop()
            steps = [
                f"lift uid:{tag}"
                for tag in board.reader.field.tags
                if tag in (self._last_state or {})["tokens"]
            ]
            if board.halted():
                steps.append("power_cut")
            elif board.latch.has_cut:
                steps.append("press")
            if "reader_unplug" in board.active_faults.values() and not self.real_tags.port:
                steps.append(f"fault {FAULTS['reader_unplug'][1]}")
            self.session.queue += from_text("\n".join(steps))
        self._children.take_every_seat(wanted)

    def _check_can_queue(self, lines: "Sequence[Line]") -> None:
        session = self.session
        last = session.queue[-1] if session.queue else session.current
        if last and last.file:
            raise Refused("scenario")
        if len(session.queue) + len(lines) > MAX_WAITING_STEPS:
            raise Refused("queue")
        # A command that cannot be answered would hang for 10 s, and end the recording.
        if lines and lines[0].name == "send" and not last:
            if session.board.halted():
                raise Refused("halted")
            if session.board.latch.has_cut:
                raise Refused("switched_off")
            if session.board.usb_down():
                raise Refused("usb")

    def _first_steps(self, opening: str) -> "list[Line]":
        return from_text(f"{opening}\nseed {self._random.below(commands.MAX_SEED)}")

    def _new_session(self, lines: "Sequence[Line]", files: "dict[str, bytes] | None" = None) -> Session:
        self.news.reset()
        self.real_tags.followed = ()
        self._failure, self._paused, self._speed = None, False, 1
        return Session(lines, files, self._children, self.news.on_event, self._on_failure, self.stories)

    def _on_failure(self, line: "Line | None", cause: Exception) -> None:
        file, number = (line.file, line.step[0]) if line else ("", 0)
        self._failure = {"file": file, "line": number, "cause": described(cause)}
        if file:
            self._paused = True  # Pausing lets the user see the bag as it was when the scenario failed.
            self._say(f"{file}:{number}: {cause}")
        elif not line:
            self._say(str(cause))

    def _audible(self) -> bool:
        return self._speed <= _FASTEST_WITH_SOUND and not self._paused

    def _view(self) -> "dict[str, Any]":
        session, board = self.session, self.session.board
        bag = board.state()
        if bag and bag["left_ms"]:
            # The time is rounded up to whole seconds, so that the view changes, and is sent, less often.
            bag["left_ms"] = (bag["left_ms"] + 999) // 1000 * 1000
        self._last_state = bag or self._last_state
        line = session.long_step()
        return {
            "bag": self._last_state,
            "powered": bool(bag),
            "switched_off": board.latch.has_cut,
            "latch": board.latch.fitted,
            "halted": board.halted(),
            "button": board.button_down,
            "on_reader": sorted(board.reader.field.tags),
            "faults": sorted(board.active_faults.values()),
            "volts": board.vsys_mv / 1000,
            "playing": line and {"file": line.file, "line": line.step[0], "text": line.text},
            "recording": session.recording.ended or ("stored" if session.recording.stored else None),
            "own_voice": bool(board.own_voice),
            "speed": self._speed,
            "paused": self._paused,
            "audible": self._audible(),
            "seats": list(self._children.seats),
            "child": self._children.default_child,
            "failure": self._failure,
            "reader": self.real_tags.status(),
        }
