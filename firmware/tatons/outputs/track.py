"""A queue that plays announcements one after another on one output, by their priorities.

show.py has two tracks, one for the lights and one for the sound, and each goes at its own pace. A queued
announcement is an Entry, which has parts: cues, or phrases for the voice. A cue has steps: pictures or notes,
each with a duration. While the queue is empty, the track loops its idle cue.

The priorities, which core/announcements.py declares:
- VERDICT, right or wrong, plays at once, and only the next verdict cuts it off.
- FULL tells the players to move a pawn or a token, so all that comes later waits for its end.
- BRIEF is ordinary news. Any of these three cuts it off.
- NEXT follows whatever is playing, LATER follows everything else, and ALERT, a fault, comes last of all.
"""

from tatons.core.announcements import ALERT, BRIEF, FULL, LATER, NEXT, VERDICT
from tatons.outputs import cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons.core.announcements import Announcement, Kind, Priority
    from tatons.outputs.cues import Cue

# The queue is sorted by rank, lowest first. Entries of one rank keep the order in which they came.
_NEXT_RANK = 0
_MAIN_RANK = 1  # The priorities of this rank are those that interrupt.
_RANKS = {NEXT: _NEXT_RANK, VERDICT: _MAIN_RANK, FULL: _MAIN_RANK, BRIEF: _MAIN_RANK, LATER: 2, ALERT: 3}
# After one of these the whole table is laid out again, so queued moves of pawns no longer matter.
_RESETS: "tuple[Kind, ...]" = ("circuit", "new_game", "old_game")
# These two still apply after a reset, unless the reset itself says them again.
_OUTLIVE_RESETS: "tuple[Kind, ...]" = ("new_game", "tokens_back")
# The end of a game is played even after a reset, and so is everything that is queued ahead of it.
_ENDINGS: "tuple[Kind, ...]" = ("won", "caught", "ending", "ogre_says")
# After a draw, the child must hear at once which terrain to look for. That prompt has the main rank, and
# after an entry of these kinds it goes ahead of even a NEXT entry.
_LEAD_TO_THE_TARGET: "tuple[Kind, ...]" = ("hit", "miss", "drew", "cheer", "tip", "pass")
# A story is told in full whatever is tapped, but it stops for these, unless it is telling its ending.
_STOP_A_STORY: "tuple[Kind, ...]" = ("paused", "story_title", "taken_back")
_MAX_QUEUED = 40  # Only commands on the link could come this fast. The oldest entries are then dropped.
_MAX_CATCH_UP_MS = 20


class Entry:
    """An announcement as a track plays it. `fault` names the broken part, if it reports one."""

    def __init__(
        self, priority: "Priority", kind: "Kind | None", parts: "Sequence[Any]", fault: "str | None" = None
    ) -> None:
        self.priority = priority
        self.kind = kind
        self.parts = parts
        self.fault = fault
        self.spoken: Announcement | None = None  # This is the announcement, if the parts are its words.


class Track:
    """A subclass drives the hardware, through the last four methods."""

    def __init__(self) -> None:
        self.idle_cue = cues.GAP
        self.calm = False  # In calm mode, everything takes half as long again.
        # While a phrase plays, show.py does not call advance(), and moves on when the speaker falls silent.
        self.speaking = False
        self.entry: Entry | None = None  # The entry that is playing.
        self.due = 0  # The time at which advance() must next be called.
        self._queue: list[Entry] = []
        self._part_index = self._step_index = self._step_ends = self._cue_ends = 0
        self._steps: Sequence[tuple[Any, int]] = ()

    def add(self, now: int, entries: "list[Entry]") -> None:
        """Queue one batch of entries, and drop or interrupt whatever their priorities overrule."""
        priorities = [entry.priority for entry in entries]
        interrupts = VERDICT in priorities or FULL in priorities or BRIEF in priorities
        cut: Sequence[Priority] = ()
        if VERDICT in priorities:
            cut = (VERDICT, BRIEF, LATER)
        elif interrupts:
            cut = (BRIEF, LATER)
        elif LATER in priorities:
            cut = (LATER,)
        current, was_blocked = self.entry, self.is_blocked()
        unfinished = [current] + self._queue if current else self._queue
        kept = [entry for entry in unfinished if entry.priority not in cut]
        if kept:
            kept = _still_true(kept, [entry.kind for entry in entries])
        continues = False  # Whether the current entry plays on undisturbed.
        if current and kept and kept[0] is current:
            # An interruption stops a NEXT for good. It sends an ALERT back to the queue, to start again.
            continues = not (interrupts and current.priority in (NEXT, ALERT))
            if continues or current.priority == NEXT:
                del kept[0]
        self._queue = kept[-_MAX_QUEUED:]
        for entry in entries:
            if entry.kind == "hit" and was_blocked:
                # Each hit moves the elf. So one that must wait becomes FULL, which no later verdict drops,
                # and gets a gap, which keeps two hits in a row from looking like one.
                entry = Entry(FULL, entry.kind, list(entry.parts) + [cues.SHORT_GAP])
            self._insert(entry)
        if not continues and (current or interrupts or self._queue):
            self._interrupted(now)
            self._take_next(_MAIN_RANK if interrupts else _NEXT_RANK)
            self._begin_part(now)

    def is_blocked(self) -> bool:
        """Whether a FULL entry is playing or queued, so that even a verdict must wait."""
        for entry in self._queue:
            if entry.priority == FULL:
                return True
        return self.entry is not None and self.entry.priority == FULL

    def drop_queued(self, priority: "Priority") -> None:
        if self._queue:
            self._queue = [entry for entry in self._queue if entry.priority != priority]

    def advance(self, now: int) -> None:
        """Move on to the next step, part or entry. Call this once the time `due` has come."""
        if now >= self._cue_ends:
            # The next cue is timed from when this one should have ended. Small delays then do not add up,
            # and the lights stay in step with the sound.
            self._next_part(max(self._cue_ends, now - _MAX_CATCH_UP_MS))
        if now >= self._step_ends and not self.speaking:
            value, ms = self._steps[self._step_index] if self._step_index < len(self._steps) else (None, 0)
            self._step_index += 1
            ms = self._stretched(ms)
            # A step that starts late is shortened to catch up, but keeps at least half of its time.
            self._step_ends = max(self._step_ends + ms, now + ms // 2) if ms else self._cue_ends
            self._output(value)
        self.due = min(self._step_ends, self._cue_ends)

    def _insert(self, entry: Entry) -> None:
        if not entry.parts or (entry.priority == ALERT and self._has_alert(entry)):
            return
        rank = _RANKS[entry.priority]
        ahead = [other for other in self._queue if _RANKS[other.priority] <= rank]
        self._queue.insert(len(ahead), entry)

    def _has_alert(self, alert: Entry) -> bool:
        """Whether the same alert is already playing or queued."""
        others = self._queue + [self.entry]
        return any(other and other.kind == alert.kind and other.fault == alert.fault for other in others)

    def _take_next(self, rank: int) -> None:
        """Make the first entry of this rank the current one or, if there is none, the first of any rank."""
        queue, self._part_index = self._queue, 0
        for index in range(len(queue)):
            if _RANKS[queue[index].priority] == rank:
                self.entry = queue.pop(index)
                return
        self.entry = queue.pop(0) if queue else None

    def _next_part(self, now: int) -> None:
        self._part_index += 1
        if not self.entry or self._part_index == len(self.entry.parts):
            self._finished()
            self._take_next(
                _MAIN_RANK if self.entry and self.entry.kind in _LEAD_TO_THE_TARGET else _NEXT_RANK
            )
        self._begin_part(now)

    def _begin_part(self, now: int) -> None:
        cue = self.entry.parts[self._part_index] if self.entry else self.idle_cue
        self._steps, self._step_index = self._steps_of(cue), 0
        self.due = self._step_ends = now
        self._cue_ends = now + self._stretched(cue.ms)

    def _stretched(self, ms: int) -> int:
        return ms + ms // 2 if self.calm else ms

    def _finished(self) -> None:
        """Called when the current entry, if there is one, has played to its end."""

    def _interrupted(self, now: int) -> None:
        """Called when new entries replace whatever was playing."""
        raise NotImplementedError

    def _steps_of(self, cue: "Cue") -> "Sequence[tuple[Any, int]]":
        """Return the cue's (value, ms) pairs for this output: its pictures, or its notes."""
        raise NotImplementedError

    def _output(self, value: "Any") -> None:
        """Show or sound one step's value. The value is None after a cue's last step."""
        raise NotImplementedError


def _still_true(unfinished: "list[Entry]", new_kinds: "list[Kind | None]") -> "list[Entry]":
    """Return the unfinished entries that news of these kinds has not made false or pointless."""
    is_ending = "taken_back" not in new_kinds and any(entry.kind == "ending" for entry in unfinished)
    if not is_ending and any(kind in _STOP_A_STORY for kind in new_kinds):
        unfinished = [entry for entry in unfinished if entry.kind != "story"]
    if "taken_back" in new_kinds:
        # The cancelled tap may have ended the game. Or it ended the turn, and if the tokens must now come out
        # of the bag again (tokens_out), an unplayed "put the tokens back" is no longer true.
        undone = _ENDINGS + ("tokens_back",) if "tokens_out" in new_kinds else _ENDINGS
        return [entry for entry in unfinished if entry.kind not in undone]
    if not any(kind in _RESETS for kind in new_kinds):
        return unfinished
    after_ending = 0
    for index, entry in enumerate(unfinished):
        if entry.kind in _ENDINGS:
            after_ending = index + 1
    return unfinished[:after_ending] + [
        entry
        for entry in unfinished[after_ending:]
        if entry.priority == ALERT or (entry.kind in _OUTLIVE_RESETS and entry.kind not in new_kinds)
    ]
