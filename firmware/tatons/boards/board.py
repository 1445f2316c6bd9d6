"""Builds the driver of each part that is wired to the Pico.

Board is handed MicroPython's modules and imports none of them, so a simulator can hand it its own.
"""

import io

from tatons.boards import models, pins
from tatons.drivers import speaker_memory
from tatons.drivers.button import Button
from tatons.drivers.buzzer import Buzzer
from tatons.drivers.latch import Latch
from tatons.drivers.pn532 import Reader
from tatons.drivers.ring import Ring
from tatons.drivers.usb import Usb
from tatons.drivers.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tatons.drivers._types import Machine

# These timings are those of micropython-lib's neopixel.py. Sending a frame masks interrupts
# (machine_bitstream.c), but an edge on the button's pin is still delivered afterwards (machine_pin.c).
_WS2812_NS = (400, 850, 800, 450)
# Our image has about 169 KB free at start-up, and the fullest bag can speak with 20 KB less.
# Stock MicroPython, whose heap holds the code too, has 135 KB at most, and goes on to load more code.
HEAP_FOR_VOICE_BYTES = 140_000


class _NoLed:
    def value(self, level: int) -> None:
        pass


class Board:
    def __init__(
        self, machine: "Machine", os: "Any", sys: "Any", select: "Any", gc: "Any", open: "Any", rp2: "Any"
    ) -> None:
        pin = machine.Pin
        self.uart = machine.UART(
            pins.READER_UART, pins.READER_BAUD, tx=pin(pins.READER_TX), rx=pin(pins.READER_RX), timeout=0
        )
        self.reader = Reader(self.uart, pin(pins.READER_RESET, pin.OUT, value=1))
        ring_pin = pin(pins.RING, pin.OUT, value=0)
        self.ring = Ring(lambda frame: machine.bitstream(ring_pin, 0, _WS2812_NS, frame))
        self.buzzer = Buzzer(machine.PWM(pin(pins.PIEZO_A)), machine.PWM(pin(pins.PIEZO_B), invert=True))
        self._amplifier = pin(pins.SPEAKER_ENABLE, pin.OUT, value=0)
        self.has_speaker = speaker_memory.is_fitted(machine, pins.SPEAKER)
        self.can_speak = False  # decide_on_voice() sets this, once it has measured the heap.
        self.has_screen = False  # The page's board sets this, since it shows the words of a story.
        self._shelf: Any = None
        self._sound_buffer: tuple[int, memoryview] | None = None
        self.button = Button(pin(pins.BUTTON, pin.IN, pin.PULL_UP))
        self.latch = Latch(pin(pins.LATCH_OFF, pin.OUT, value=0), self.button)
        self.model = model = models.identify(machine)
        self.led: Any = _NoLed() if model.led is None else pin(model.led, pin.OUT, value=0)
        self.battery = model.battery(machine)
        self.usb = Usb(sys.stdin.buffer, sys.stdout.buffer, select, machine.mem32)
        self.watchdog = Watchdog(machine)
        self.unique_id = machine.unique_id().hex()
        self.open = open
        self.listdir = os.listdir
        self.rename = os.rename
        self.collect = gc.collect
        self.reset = machine.reset
        self._gc = gc
        self._threshold_while_loading = gc.threshold()  # start.py has chosen it.
        self._machine = machine
        self._rp2 = rp2
        self._speaker: Any = None
        self._urandom = os.urandom
        self._print_exception = sys.print_exception

    def begin_loading(self) -> None:
        """Allow for a long job that makes much garbage: starting up, or a command on the link."""
        self.watchdog.arm(loading=True)
        self._gc.threshold(self._threshold_while_loading)

    def end_loading(self) -> None:
        """In play the loop chooses when to collect, so that no collection delays a verdict.

        Stock MicroPython counts call frames towards a threshold, so with one, even idle passes would collect.
        """
        self.watchdog.arm()
        self._gc.threshold(-1)

    def decide_on_voice(self) -> None:
        """Call this after the code loads and before the store does, so each start gets the same answer."""
        self.collect()
        self.can_speak = self._gc.mem_free() >= HEAP_FOR_VOICE_BYTES
        if self.can_speak and self.has_speaker:
            self._sound_buffer = speaker_memory.new_ring(self._rp2)

    def speaker(self) -> "Any":
        """Return a new speaker driver, or None if no speaker is fitted. Its code loads on first use."""
        if not self.has_speaker:
            return None
        from tatons.drivers.speaker import Speaker

        # The doctor calls this without decide_on_voice(), so the buffer may not exist yet.
        self._sound_buffer = self._sound_buffer or speaker_memory.new_ring(self._rp2)
        dma = self._rp2.DMA()
        self._speaker = Speaker(self._machine, dma, pins.SPEAKER, self._amplifier, self._sound_buffer)
        return self._speaker

    def shelf(self) -> "Any":
        """Return the stories in flash, as a Shelf. Its code loads on first use."""
        from tatons.drivers.story_pack import Shelf

        self._shelf = self._shelf or Shelf(self)
        return self._shelf

    def entropy(self) -> int:
        return int.from_bytes(self._urandom(4), "big")

    def traceback(self, error: Exception) -> str:
        text = io.StringIO()
        self._print_exception(error, text)
        return str(text.getvalue())

    def stand_down(self) -> None:
        """Leave the board safe for whatever runs next: stop the watchdog, and silence every sound."""
        self.watchdog.disarm()
        self.buzzer.sound(0)
        self.latch.step(0, False)
        if self._speaker:  # Before MicroPython 1.27, a soft reset closes a DMA channel but leaves it running.
            self._speaker.stop(0)
        self._amplifier.value(0)
