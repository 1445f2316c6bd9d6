"""The base class of the virtual and the emulated speaker. This module also runs on MicroPython."""

from tatons.drivers import story_pack
from tatons.drivers.speech_codec import RATE
from tatons.drivers.voice_pack import FILE_PREFIX, VOICES
from tatons_host.voice.pack import Contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Listener:
    """Reports each phrase that the firmware plays as a `say` event, and passes its samples on.

    `on_samples` gets each chunk of samples: the time of the first, and the PWM levels as little-endian 16-bit
    numbers. `on_cut` gets the time at which a phrase was stopped early.
    """

    def __init__(self, read: "Callable[[str], bytes]", report: "Callable[[dict[str, Any]], None]") -> None:
        self.on_samples: Callable[[int, bytes], None] = lambda start_us, levels: None
        self.on_cut: Callable[[int], None] = lambda at_us: None
        self.list_files: Callable[[], list[str]] = list  # A board that holds stories replaces this.
        self._read = read
        self._report = report
        self._packs: dict[str, tuple[bytes, Contents]] = {}

    def phrase_started(self, now_playing: int, samples: int) -> None:
        """Report the phrase that `now_playing` identifies.

        The firmware leaves that word in its NOW_PLAYING register. It encodes both the pack and the phrase's
        offset there.
        """
        mark, offset = divmod(now_playing, 1 << story_pack.MARK_SHIFT)
        if mark:
            stories = [name for name in self.list_files() if name.startswith(story_pack.FILE_PREFIX)]
            voice, names = "story", [name for name in stories if story_pack.mark(name) == mark]
        else:
            offset, number = divmod(offset, len(VOICES))
            voice, names = VOICES[number], [FILE_PREFIX + VOICES[number]]
        words = ""
        for name in names:  # Two stories may have the same mark, but seldom a line at the same offset.
            contents = self._contents(name)
            words = words or contents.words.get(contents.name_at(offset), "")
        self._report({"event": "say", "words": words, "voice": voice, "ms": 1000 * samples // RATE})

    def _contents(self, name: str) -> Contents:
        data = self._read(name)
        if name not in self._packs or self._packs[name][0] is not data:
            self._packs[name] = data, Contents(data)
        return self._packs[name][1]

    def phrase_cut(self, now_us: int) -> None:
        self.on_cut(now_us)
        self._report({"event": "say_cut"})
