"""Sends events and receives commands on the USB port, a few bytes in each pass. It never blocks."""

import json

from tatons.core import validate
from tatons.core.announcements import as_list
from tatons.core.events import event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.core.announcements import Announcement
    from tatons.core.events import Event, Fields
    from tatons.drivers.usb import Usb

MAX_COMMAND_BYTES = 2048
MAX_RESTORE_BYTES = 9216  # A backup with every card fits in this.
_RESTORE = b"restore "
ANSWERS = ("ok", "error", "state", "backup")
_MAX_QUEUED_BYTES = 3072
_MAX_JOINED_BYTES = 512  # A line with more JSON than this is queued in pieces, which spares a copy.
_BYTES_PER_PASS = 32
_MAX_EVENTS_BEHIND = 4  # With so many events unsent, commands wait until the computer has read some.
_TAB = 9
_LINE_ENDS = (10, 13)
_SPACE = 32
_UNREAD_MS = 2000  # If the port takes nothing for this long, no program is reading it.


def _length(line: "list[Any]") -> int:
    return sum(len(piece) for piece in line)


class Link:
    def __init__(self, usb: "Usb") -> None:
        self.receiving = False  # This is true if the last receive() stopped with more bytes to come.
        self._usb = usb
        self._events: list[Event] = []  # These wait to be encoded.
        self._lines: list[list[Any]] = []  # These are encoded, each as a list of pieces, and wait to be sent.
        self._queued_bytes = 0
        self._sent_bytes = self._sent_at = 0
        self._unread = False
        self._command = bytearray()

    def report(self, events: "list[Event]", news: "list[Announcement]") -> None:
        """Queue a batch. Its events go first, then `announce` to mark its end, then any command's answer."""
        answers = [each for each in events if each[0] in ANSWERS]
        if news or len(answers) < len(events):
            self._events += [each for each in events if each[0] not in ANSWERS]
            self._events.append(event("announce", news=[as_list(each) for each in news]))
        self._events += answers  # flush() encodes them later, which keeps this pass short.

    def _queue(self, name: str, fields: "Fields") -> None:
        """Encode an event as a line.

        If the queue is full because nobody reads, the oldest lines are dropped.
        """
        # The name is put first by hand, because MicroPython's dicts have no order.
        start = b'{"event":"' + name.encode() + (b'",' if fields else b'"')
        rest = memoryview(json.dumps(fields, separators=(",", ":")).encode())[1:]  # This skips its brace.
        # A backup is 7 KB, and stock MicroPython's heap may have no gap for a second copy. So a long line
        # stays in pieces.
        line = [start, rest, b"\n"] if len(rest) > _MAX_JOINED_BYTES else [start + rest + b"\n"]
        self._queued_bytes += _length(line)
        while self._queued_bytes > _MAX_QUEUED_BYTES and len(self._lines) > 1:
            self._queued_bytes -= _length(self._lines.pop(1))  # The first line stays, as it may be half sent.
        self._lines.append(line)

    def flush(self, now: int) -> bool:
        """Send a few bytes, or encode the next event. Returns True if another call could do more at once.

        While a computer is reading, an event is encoded only once the last line has gone, so none is dropped.
        """
        if not self._lines:
            self._sent_at, self._unread = now, False
        elif self._send(now):
            return True
        if not self._events or (self._lines and not self._unread):
            return False
        self._queue(*self._events.pop(0))
        return True

    def _send(self, now: int) -> bool:
        line, start = self._lines[0], self._sent_bytes
        piece = line[0]
        end = min(start + _BYTES_PER_PASS, len(piece))
        self._sent_bytes = self._usb.write(piece, start, end)
        if self._sent_bytes > start:
            self._sent_at = now
        self._unread = now - self._sent_at > _UNREAD_MS
        if self._sent_bytes < end:
            return False
        if end == len(piece):
            self._queued_bytes -= len(line.pop(0))
            self._sent_bytes = 0
            if not line:
                self._lines.pop(0)
        return True

    def receive(self) -> bool:
        """Read a few bytes. Returns True once a line is complete: call take_line() before the next call."""
        self.receiving = len(self._events) < _MAX_EVENTS_BEHIND
        for _ in range(_BYTES_PER_PASS if self.receiving else 0):
            byte = self._usb.read()
            if byte < 0:
                self.receiving = False
                break
            if byte in _LINE_ENDS:
                return True
            if byte == _TAB:
                byte = _SPACE
            elif 65 <= byte <= 90:  # Commands ignore case, so A to Z become a to z.
                byte += 32
            # One byte past the limit is kept, to show that the line is too long.
            if (byte != _SPACE or self._command) and len(self._command) <= MAX_RESTORE_BYTES:
                self._command.append(byte)
        return False

    def take_line(self) -> "list[Any]":
        """Return the words of the received line. Raises ValueError if it is too long, or not plain text.

        The JSON after `restore` comes as one word, still in bytes.
        """
        line, self._command = self._command, bytearray()
        restoring = line.startswith(_RESTORE)
        if len(line) > (MAX_RESTORE_BYTES if restoring else MAX_COMMAND_BYTES):
            raise validate.error(
                "long_command",
                "a command is at most {count} bytes long, or {more} for restore",
                count=MAX_COMMAND_BYTES,
                more=MAX_RESTORE_BYTES,
            )
        if line and (min(line) < 32 or max(line) > 126):
            raise validate.error("plain_command", "a command is plain ASCII text")
        if not restoring:
            return line.decode().split()
        line[: len(_RESTORE)] = b" " * len(_RESTORE)  # JSON skips spaces, and a slice would copy 8 KB.
        return ["restore", line]
