"""Speaks announcements, from the voice packs through the speaker. show.py's sound track drives it.

If any phrase of an announcement is missing from the packs, and no older phrase can stand in for it, the piezo
plays its tune instead.
"""

from tatons.core.clock import IDLE_MS
from tatons.drivers import voice_pack
from tatons.drivers.speaker import LEVELS
from tatons.outputs import phrases
from tatons.outputs.cues import DARK, Cue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tatons.core.announcements import Announcement
    from tatons.drivers._types import Parts
    from tatons.drivers.speaker import Speaker
    from tatons.state.settings import Settings

_PAUSE_MS = 120  # This pause separates two phrases.
_CALM_PAUSE_MS = 400
_SHORT_PAUSE_MS = 70  # This one follows a phrase that leads on to the next, in calm mode too.
_STORY_PAUSE_MS = 450  # Each line of a story is a sentence or more, and needs a breath on either side.
_TEN_SECONDS_MS = 9500  # With less time left than this, "ten seconds" would be wrong.


class Voice:
    def __init__(self, board: "Parts") -> None:
        self.left_ms = -1  # This is the time on the turn's clock, or -1.
        self._board = board
        self._voice = "off"
        self._speaker: Speaker | None = None
        self._packs: list[voice_pack.Pack] = []
        # A phrase's takes are used in rotation, and this has the next for each.
        self._next_takes: dict[str, int] = {}
        self._level = 0
        self._calm = False
        self._last_phrase = ""

    def configure(self, now: int, settings: "Settings") -> None:
        voice = settings["voice"]
        self._calm = settings["calm"] == "on"
        self._level = LEVELS[settings["volume"]] * (2 if self._calm else 3) // 3
        if voice != self._voice or not self._level:
            self.stop(now)
        if voice == self._voice:
            return
        self._voice, self._packs = voice, []
        if voice != "off":
            self._speaker = self._speaker or self._board.speaker()
            self._packs = voice_pack.for_voice(self._board.open, voice) if self._speaker else []
        elif self._speaker:
            self._speaker.close()
            self._speaker = None

    def is_audible(self) -> bool:
        return bool(self._packs and self._level)

    def can_say(self, announcement: "Announcement") -> bool:
        return voice_pack.has(self._packs, phrases.phrases_for(announcement))

    def parts_for(self, announcement: "Announcement", cues: "Sequence[Cue]") -> "list[Any] | None":
        """Return the announcement's jingle, if it has one, and then its phrases.

        Returns None if a phrase is missing, because half a message is worse than a tune.
        """
        if not self.is_audible():
            return None
        if announcement["kind"] == "wait":
            return [Cue(0, ((DARK, 1000 * announcement["seconds"]),))]
        if announcement["kind"].startswith("story"):
            # A story's lines are in its own pack, and say() passes over any that has no recording.
            return phrases.phrases_for(announcement)
        parts: list[Any] = []
        for phrase in phrases.phrases_for(announcement):
            parts += self._or_older(phrase)
        if not voice_pack.has(self._packs, parts):
            return None
        ms = phrases.JINGLE_MS.get(announcement["kind"])
        if not ms:
            return parts
        jingle = Cue(0, ())
        # The track stretches every cue by half in calm mode, so shorten the jingle to make up for that.
        jingle.tune, jingle.ms = cues[0].tune, ms * 2 // 3 if self._calm else ms
        return [jingle] + parts

    def _or_older(self, phrase: str) -> list[str]:
        """Return the phrase, or those that stand in for it in a pack from an earlier release.

        A family's own recording of the older phrases is preferred to the shipped voice's newer one.
        """
        older = phrases.OLDER.get(phrase)
        if older is None:
            return [phrase]
        for pack in self._packs:
            if pack.line(phrase):
                return [phrase]
            if older and voice_pack.has([pack], older):
                break
        return older

    def say(self, now: int, phrase: str, follows_another: bool) -> None:
        if phrase == "ten_seconds" and self.left_ms < _TEN_SECONDS_MS:
            phrase = "time_short"  # The warning has waited for other words, and its number is now false.
        found = self._find(phrase)
        if found and self._speaker and self._level:
            pack, place = found
            pause_ms = _CALM_PAUSE_MS if self._calm else _PAUSE_MS
            if self._last_phrase in phrases.LEADING_ON:
                pause_ms = _SHORT_PAUSE_MS
            if phrases.IN_STORY in phrase + self._last_phrase:
                pause_ms = _STORY_PAUSE_MS
            self._last_phrase = phrase
            self._speaker.play(now, pack, place, self._level, now + pause_ms if follows_another else now)

    def _find(self, phrase: str) -> "tuple[Any, tuple[int, int]] | None":
        story, _, line = phrase.partition(phrases.IN_STORY)
        if not (line and self._packs):
            return voice_pack.find(self._packs, phrase, self._next_takes)
        from tatons.drivers import story_pack  # It loads only in a bag that tells a story.

        return story_pack.recording(self._board.open, story, line, self._packs[0].codebook)

    def is_busy(self) -> bool:
        return bool(self._speaker and self._speaker.busy)

    def stop(self, now: int) -> None:
        if self._speaker:
            self._speaker.stop(now)

    def step(self, now: int, hurried: bool) -> int:
        try:
            return self._speaker.step(now, hurried) if self._speaker else IDLE_MS
        except OSError:  # The pack cannot be read, so the piezo takes over.
            self.stop(now)
            self._packs = []
            return IDLE_MS
