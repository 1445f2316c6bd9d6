"""The output for the ring, the piezo and the voice.

Show turns each announcement into cues, and queues them on two tracks: Lights and Sound. The tracks play the
same announcements, each at its own pace, since words take longer than a pattern of light. In a bag that
talks, the sound track plays the coach's script for those announcements.
"""

from tatons.core.announcements import ALERT, BRIEF, NEXT, VERDICT
from tatons.drivers.ring import SLOTS
from tatons.outputs import Output, cue_selection, cues
from tatons.outputs.track import Entry, Track

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.announcer.coach import Coach
    from tatons.core.announcements import Announcement
    from tatons.core.events import Status
    from tatons.drivers._types import Parts
    from tatons.outputs.cues import Cue, Light, Tune
    from tatons.outputs.voice import Voice
    from tatons.state.settings import Settings

_BRIGHT = 35  # This is ord("#"), the ink for the cue's colour.
_DIM = 43  # This is ord("+"), the ink for that colour dimmed.


class Lights(Track):
    """The track that draws each cue's pictures on the ring."""

    def __init__(self, board: "Parts") -> None:
        super().__init__()
        self.ring = board.ring
        self.few_pixels = False  # This is true for a ring that has fewer pixels than a picture has slots.
        self._urgent = False  # If true, the next picture may use the change that the ring keeps in reserve.
        self.time_slots = 0  # This many slots stand for the time left. It is 0 while no clock runs.
        self._picture = b""
        self._colour = self._shown_colour = 0

    def show_at_once(self, now: int, cue: "Cue") -> None:
        """Send a cue's first picture to the ring now, without waiting for the cue to be queued."""
        self._urgent, self._colour = True, cue.colour
        self._output(cue.light[0][0])
        self.ring.step(now)

    def _interrupted(self, now: int) -> None:
        self._urgent = True

    def _steps_of(self, cue: "Cue") -> "Light":
        self._colour = cue.colour
        return cue.light

    def _output(self, value: "bytes | None") -> None:
        if not value:
            return
        picture, colour = value, self._colour
        if picture is cues.TIME_LEFT:
            picture = cues.ARCS[self.time_slots]
        elif picture is cues.TIME_LEFT_DIM:
            picture = cues.DIM_ARCS[self.time_slots]
        if self.time_slots and not self.few_pixels and picture.count(b".") + picture.count(b"+") == SLOTS:
            # This picture has no bright slot. While the clock runs the ring must not seem to go out, so dim
            # slots are drawn brighter than usual, and a dark picture is replaced by the time left.
            if picture == cues.DARK:
                picture = cues.DIM_ARCS[self.time_slots]
            dim = cues.faint(colour)
        else:
            dim = colour >> 3 & 0x1F1F1F  # This divides each of the three channels by 8.
        if picture != self._picture or (colour != self._shown_colour and picture != cues.DARK):
            self._picture, self._shown_colour = picture, colour
            slots = self.ring.slots
            for slot in range(SLOTS):
                ink = picture[slot]
                if ink == _BRIGHT:
                    slots[slot] = colour
                elif ink == _DIM:
                    slots[slot] = dim
                else:
                    slots[slot] = cues.INKS[ink]
            self.ring.show(self._urgent)
        self._urgent = False


class Sound(Track):
    """The track for both tunes and phrases. They share it so that the piezo never plays over the voice."""

    def __init__(self, board: "Parts") -> None:
        super().__init__()
        self.voice: Voice | None = None
        self.coach: Coach | None = None
        self.volume = self.time_slots = 0
        self._quiet = False
        self._buzzer = board.buzzer

    def add(self, now: int, entries: list[Entry]) -> None:
        super().add(now, entries)
        if self.entry and self.entry.kind == "wait" and entries and entries[0].priority == NEXT:
            # A tag is answered at once, and the coach's silence then starts again.
            self._queue.insert(0, self.entry)
            self._next_part(now)

    def step_voice(self, now: int, hurried: bool) -> int:
        """Keep the speaker fed, and move to the next part once its phrase has ended."""
        assert self.voice
        wait = self.voice.step(now, hurried)
        if self.speaking and not self.voice.is_busy():
            self._next_part(now)
            return 0
        return wait

    def _finished(self) -> None:
        if self.coach and self.entry and self.entry.spoken:
            self.coach.heard(self.entry.spoken)

    def _interrupted(self, now: int) -> None:
        if self.voice:
            self.voice.stop(now)
        self.speaking = False

    def _begin_part(self, now: int) -> None:
        part = self.entry.parts[self._part_index] if self.entry else None
        follows, self.speaking = self.speaking, isinstance(part, str)
        if not isinstance(part, str):
            super()._begin_part(now)
            return
        assert self.voice
        self._buzzer.sound(0)
        self.voice.say(now, part, follows)

    def _steps_of(self, cue: "Cue") -> "Tune":
        self._quiet = cue.quiet
        return cue.tune

    def _output(self, value: "int | None") -> None:
        # The pitch of the clock's tick falls as the time runs out.
        hertz = cues.G6 + 120 * self.time_slots if value == cues.TICK else value or 0
        self._buzzer.sound(hertz, (self.volume + 1) // 2 if self._quiet else self.volume)


class Show(Output):
    def __init__(self, board: "Parts") -> None:
        self._board = board
        self._lights, self._sound = Lights(board), Sound(board)
        self._settings: Settings = {}
        self._turn_ms = 0
        self._seats: list[int] = []

    def configure(self, now: int, settings: "Settings") -> None:
        lights, sound = self._lights, self._sound
        self._settings = settings
        sound.volume = settings["volume"]
        lights.calm = sound.calm = settings["calm"] == "on"
        lights.few_pixels = settings["pixels"] < SLOTS
        clockwise = settings["direction"] == "clockwise"
        lights.ring.configure(
            now, settings["pixels"], settings["colour_order"], clockwise, settings["brightness"], lights.calm
        )
        if not sound.voice and settings["voice"] != "off":
            # The voice loads on first use, since it needs much memory.
            from tatons.announcer.coach import Coach
            from tatons.outputs.voice import Voice

            sound.voice = Voice(self._board)
            sound.coach = Coach(self.state, sound.voice.can_say)
        if sound.voice:
            sound.voice.configure(now, settings)

    def verdict(self, now: int, announcement: "Announcement") -> None:
        lights = self._lights
        sequence = cue_selection.cues_for(announcement, lights.calm, lights.few_pixels)
        if not lights.is_blocked():
            lights.show_at_once(now, sequence[0])
        entry = Entry(VERDICT, announcement["kind"], sequence)
        lights.add(now, [entry])
        self._sound.add(now, [self._spoken(entry, announcement)])

    def present(self, now: int, news: "list[Announcement]", status: "Status", settings: "Settings") -> None:
        lights, sound = self._lights, self._sound
        self._seats = status["seats"]
        if settings is not self._settings:
            last_voice = self._settings.get("voice", settings["voice"])
            self.configure(now, settings)
            if last_voice != settings["voice"] and not news:
                self._introduce_voice(now, status, last_voice == "off")
        self._turn_ms = status["turn_ms"] or 0
        lights.idle_cue = sound.idle_cue = cue_selection.idle_cue(
            self._by_elf(status["prompt"]), lights.calm, lights.few_pixels
        )
        for track in (lights, sound):
            if not status["short_of_time"]:
                track.drop_queued(NEXT)  # A warning that is still queued would now be false.
            if status["asleep"]:
                track.drop_queued(ALERT)
        if news:
            entries = [self._entry(each) for each in news]
            # verdict() has already queued any verdict.
            entries = [entry for entry in entries if entry.priority != VERDICT]
            lights.add(now, entries)
            script = sound.coach.script(news, status) if sound.coach else []
            if sound.voice and sound.voice.is_audible():
                # News that the script leaves out may still cancel earlier news, so it is added in silence.
                silent = [Entry(each.priority, each.kind, ()) for each in entries]
                entries = self._said(script) + silent
            sound.add(now, entries)
            left_ms = status["left_ms"] if status["phase"] == "search" else None
            self.step(now, -1 if left_ms is None else left_ms, True)

    def _introduce_voice(self, now: int, status: "Status", is_first: bool) -> None:
        """A voice that was chosen with no other news says hello or its own name, and takes up the game."""
        sound = self._sound
        script: list[Announcement] = [{"priority": BRIEF, "kind": "voice", "voice": self._settings["voice"]}]
        if sound.coach and sound.voice and sound.voice.is_audible():
            if is_first:
                script = [{"priority": BRIEF, "kind": "hello", "cause": "voice"}]
            script += sound.coach.opening(status)
        sound.add(now, self._said(script))

    def play(self, now: int, sequence: "list[Cue]") -> None:
        """Start these cues at once."""
        for track in (self._lights, self._sound):
            track.add(now, [Entry(BRIEF, None, sequence)])

    def step(self, now: int, left_ms: int, hurried: bool = False) -> int:
        lights, sound = self._lights, self._sound
        if now >= lights.due or now >= sound.due:
            lights.time_slots = sound.time_slots = self._time_slots(left_ms)
        if now >= lights.due:
            lights.advance(now)
        wait = min(lights.due - now, lights.ring.step(now))
        if sound.voice:
            sound.voice.left_ms = left_ms
            reminder = sound.coach and sound.voice.is_audible() and sound.coach.step(now, bool(sound.entry))
            if reminder:
                sound.add(now, self._said(reminder))
            wait = min(wait, sound.step_voice(now, hurried))
        if not sound.speaking:
            if now >= sound.due:
                sound.advance(now)
            wait = min(wait, sound.due - now)
        self.playing = bool(sound.entry or lights.entry)
        return max(0, wait)

    def _time_slots(self, left_ms: int) -> int:
        """Return the share of the ring that stands for the time left, rounded up. 0 if no clock runs."""
        if left_ms < 0:
            return 0
        return max(1, (SLOTS * left_ms + self._turn_ms - 1) // self._turn_ms)

    def _by_elf(self, announcement: "Any") -> "Any":
        """Return the announcement with each seat's number replaced by that of the elf who sits there."""
        for field in ("player", "owner", "winner"):
            seat = announcement.get(field)
            if seat and seat <= len(self._seats) and self._seats[seat - 1] != seat:
                announcement = dict(announcement)
                announcement[field] = self._seats[seat - 1]
        return announcement

    def _said(self, script: "list[Announcement]") -> list[Entry]:
        return [self._spoken(self._entry(each), each) for each in script]

    def _entry(self, announcement: "Announcement") -> Entry:
        lights = self._lights
        sequence = cue_selection.cues_for(self._by_elf(announcement), lights.calm, lights.few_pixels)
        fault = announcement["part"] if announcement["kind"] == "fault" else None
        return Entry(announcement["priority"], announcement["kind"], sequence, fault)

    def _spoken(self, entry: Entry, announcement: "Announcement") -> Entry:
        """Return the entry for the sound track: in words if the voice has them all, or else as the tune."""
        voice = self._sound.voice
        parts = voice.parts_for(self._by_elf(announcement), entry.parts) if voice else None
        if parts is None:
            return entry
        entry = Entry(entry.priority, entry.kind, parts, entry.fault)
        entry.spoken = announcement
        return entry


OUTPUT = Show
