"""Plays the phrases of a voice pack through PWM, a filter and an amplifier.

DMA feeds the PWM from a ring buffer in RAM, so the sound goes on while a flash write or a garbage collection
stops the loop. step() decodes more of the phrase into that buffer as room appears.
"""

from tatons.core.clock import IDLE_MS
from tatons.drivers import speech_codec as codec
from tatons.drivers.speaker_memory import RING_BITS, RING_SAMPLES
from tatons.drivers.speech_decoder import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

    from tatons.drivers._types import Machine
    from tatons.drivers.story_pack import StoryPack
    from tatons.drivers.voice_pack import Pack

PWM_STEPS = 2 * codec.SILENCE
# The registers are from pico-sdk's pwm.h, dma.h and dreq.h.
PWM_COMPARE = 0x4005000C  # This is slice 0's register. Each later slice's is 20 bytes further on.
DMA_TIMER = 0x50000420
DMA_TIMER_REQUEST = 0x3B
# SNIFF_DATA is otherwise unused, so it holds what is playing, for a debugger or a simulator to read.
NOW_PLAYING = 0x50000438

LEVELS = (0, 40, 100, codec.FULL_LEVEL)  # There is one level for each volume, 8 dB above the last.
WAKE_MS = 60  # The amplifier needs this long to settle after it is enabled.
AWAKE_MS = 2000  # The amplifier stays on this long after a phrase, since each wake may click.
STEP_MS = 40  # While a phrase plays, step() must be called at least this often.
_HURRIED_STEP_MS = 10  # A hurried step decodes one frame only, so that it never delays a verdict for long.
_FRAMES_BEFORE_START = 4  # A pass decodes at most this many frames.
_FRAMES_WHILE_PLAYING = 2
_LOW_SAMPLES = 3072  # This many samples still outlast the longest save and a garbage collection.
_HALF_DUTY = 32768


class Speaker:
    def __init__(
        self, machine: "Machine", dma: "Any", pin: int, enable: "Pin", ring: "tuple[int, memoryview]"
    ) -> None:
        self.busy = False
        self._registers = machine.mem32
        self._dma = dma
        self._enable = enable
        self._pwm = machine.PWM(machine.Pin(pin))
        self._pwm.freq(machine.freq() // PWM_STEPS)
        self._pwm.duty_u16(_HALF_DUTY)
        self._compare = PWM_COMPARE + 20 * (pin >> 1 & 7)
        self._control = dma.pack_ctrl(
            size=1, inc_write=False, ring_size=RING_BITS, treq_sel=DMA_TIMER_REQUEST
        )
        machine.mem32[DMA_TIMER] = 1 << 16 | machine.freq() // codec.RATE

        self._address, self._ring = ring
        self._frame = bytearray(codec.FRAME_BYTES)
        self._state = codec.new_state(0, RING_SAMPLES)
        # Each phrase starts from a copy of this, so speech makes little garbage.
        self._first_state = self._state[:]
        self._pack: Pack | StoryPack
        self._samples = self._starts_at = self._awake_from = self._sleeps_at = 0
        self._started = self._awake = False

    def play(
        self, now: int, pack: "Pack | StoryPack", place: "tuple[int, int]", level: int, not_before: int
    ) -> None:
        """Start a phrase in place of any other, as soon as the buffer is full and the amplifier is awake."""
        self.stop(now)
        if not self._awake:
            self._awake, self._awake_from = True, now + WAKE_MS
            self._enable.value(1)
        offset, frames = place
        pack.file.seek(offset)
        self._registers[NOW_PLAYING] = pack.identify(offset)
        self._pack, self._samples = pack, frames * codec.FRAME_SAMPLES
        self._starts_at = max(not_before, self._awake_from)
        self._state[:] = self._first_state
        self._state[codec.LEVEL] = level
        self.busy = True

    def stop(self, now: int) -> None:
        if self._started:
            self._dma.active(False)
            self._pwm.duty_u16(_HALF_DUTY)
        self.busy = self._started = False
        self._sleeps_at = now + AWAKE_MS

    def close(self) -> None:
        self.stop(0)
        self._enable.value(0)
        self._pwm.duty_u16(0)
        self._dma.close()

    def step(self, now: int, hurried: bool = False) -> int:
        """Refill the buffer or, if `hurried`, only once it runs low.

        Raises OSError if the pack is unreadable.
        """
        if not self.busy:
            if self._awake and now >= self._sleeps_at:
                self._awake = False
                self._enable.value(0)
            return IDLE_MS
        if self._started:
            played = self._samples - self._dma.count
            # The phrase has ended, or a stall was so long that the buffer ran dry.
            if played >= self._state[codec.POSITION]:
                self.stop(now)
            elif not hurried:
                self._fill(played, _FRAMES_WHILE_PLAYING)
            elif self._state[codec.POSITION] - played < _LOW_SAMPLES and not self._fill(played, 1):
                return _HURRIED_STEP_MS
        elif not self._fill(0, 1 if hurried else _FRAMES_BEFORE_START):
            return 1
        elif now < self._starts_at:
            return self._starts_at - now
        else:
            self._started = True
            self._dma.config(
                read=self._address, write=self._compare, count=self._samples, ctrl=self._control, trigger=True
            )
        return STEP_MS

    def _fill(self, played: int, frames: int) -> bool:
        """Decode up to this many frames. Returns True if the buffer is full or the phrase is all decoded."""
        state, pack = self._state, self._pack
        last = min(self._samples, played + RING_SAMPLES) - codec.FRAME_SAMPLES
        while frames and state[codec.POSITION] <= last:
            if pack.file.readinto(self._frame) != codec.FRAME_BYTES:
                raise OSError("the pack ends inside a phrase")
            decode(self._frame, pack.codebook, state, self._ring)
            frames -= 1
        return state[codec.POSITION] > last
