"""An emulated Pico with the bag's parts on the firmware's pins, for the scenario player to drive."""

import json
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rp2040py.external.ws2812 import Ws2812
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.watchdog import REASON, TIMER

from tatons.boards import pins
from tatons.loop import first_voice
from tatons.loop.supervisor import CRASH_FILE
from tatons.state.settings import LANGUAGES
from tatons_host.device.uf2 import read_image
from tatons_host.emulated.pico import Pico
from tatons_host.emulated.speaker import Speaker
from tatons_host.emulated.wires import Piezo, ReaderWires, Supply
from tatons_host.errors import BadInput, FirmwareFailure
from tatons_host.virtual import supply
from tatons_host.virtual.chip_commands import Quirks
from tatons_host.virtual.latch import Latch
from tatons_host.virtual.pn532 import VirtualPn532

# These faults need access to the firmware's objects or its file system, which the emulator does not give.
UNSUPPORTED_FAULTS = ("crash", "flash_damaged", "flash_free", "flash_full")
_SLEEP_CHECK_MS = 0.1
_FEED_CHECK_MS = 2


class EmulatedBoard:
    """Implements the board interface that scenario/player.py drives, as VirtualBoard does.

    The image's files are replaced by this package's firmware and the voice of `language`, unless `as_is` is
    set. A Pico has room for only one language.
    """

    def __init__(
        self,
        image: Path,
        outputs: bool = False,
        *,
        as_is: bool = False,
        quirks: Quirks | None = None,
        kind: str = supply.PICO,
        language: str = LANGUAGES[0],
    ) -> None:
        flash = read_image(image)
        if not as_is:
            # A scenario starts with the voice off. It has no stories, which leaves room for its own files.
            flash = flash.with_firmware([language], stories={})
            files = flash.files()
            files.pop(first_voice.FILE, None)
            flash = flash.with_files(files)
        self.pico = pico = Pico(flash)
        self.report: Callable[[dict[str, Any]], None] = lambda event: None
        self.reader = VirtualPn532(quirks)
        self.latch = Latch(self._switch_itself_off, self._gain_power)
        self._supply = Supply(pico, kind)
        self.wires = ReaderWires(pico, self.reader)
        self.piezo = Piezo(pico, self._on_tone)
        self.speaker = Speaker(pico, self._report_output)
        self.pixels: list[str] = []
        self._reports_outputs = outputs
        self._listening = True
        self._line = b""
        self._console: deque[str] = deque(maxlen=20)
        self._at_repl_prompt = self._hang_injected = False
        self._failure = ""  # This holds a crash or hang that no injected fault caused, until run() raises it.
        self._watchdog_resets = 0
        Ws2812(pins.RING, on_pixels=self._on_pixels).attach(pico.rp2040)
        pico.rp2040.gpio[pins.LATCH_OFF].add_listener(self._on_latch_off_pin)
        pico.usb.on_data = self._on_usb_data
        pico.on_restart = self._on_restart
        self.set_power(supply.VSYS_MV["battery_ok"])

    @property
    def now_us(self) -> int:
        return self.pico.now_us

    @property
    def led(self) -> bool:
        return self._supply.kind != supply.PICO_W and self._supply.gp25_high()

    def preload(self, files: dict[str, bytes]) -> None:
        image = self.pico.image()
        self.pico.load(image.with_files(image.files() | files))

    def files(self) -> dict[str, bytes]:
        return self.pico.image().files()

    def power_on(self, uptime_ms: int = 0) -> None:
        self.latch.switch(True)
        self._gain_power(uptime_ms)

    def power_off(self) -> None:
        self.latch.switch(False)
        self._lose_power()

    def reboot(self) -> None:
        self.pico.reset()

    def set_power(self, vsys_mv: int, on_usb: bool = False) -> None:
        """Set the supply. By default the bag runs on its cells, even though a computer is listening."""
        self._supply.set(vsys_mv, on_usb)
        self.latch.supply(vsys_mv, on_usb)

    def push_button(self, down: bool) -> None:
        button = self.pico.rp2040.gpio[pins.BUTTON]
        if down:
            button.set_input_value(False)
        else:
            button.release_input()  # The pin then goes high only if the firmware set its pull-up.
        self.latch.press(down)

    def place(self, tag: str) -> None:
        self.reader.place(self.now_us, tag)
        self.wires.deliver()

    def lift(self, tag: str) -> None:
        self.reader.lift(self.now_us, tag)
        self.wires.deliver()

    def send(self, data: bytes) -> None:
        if self._listening and not self.latch.has_cut:
            self.pico.usb.write(data)

    def fault(self, name: str) -> None:
        if name.startswith("reader_"):
            self.reader.fault(self.now_us, name)
            self.wires.deliver()
        elif name in supply.VSYS_MV:
            self.set_power(supply.VSYS_MV[name])
        elif name.startswith("usb_"):
            self._listening = name != "usb_absent"
            self.pico.usb.set_suspended(name == "usb_suspended")
            self.pico.usb.set_reading(name in ("usb_ok", "usb_absent"))
        elif name == "hang":
            self._hang_injected = True
            self.pico.hang()
        else:
            raise BadInput(f"the emulated chip cannot stage `fault {name}`; use another --runtime")

    def run(self, until_us: int, done: Callable[[], bool] | None = None) -> bool:
        """Run the firmware until `until_us`, and return False.

        Return True earlier, once `done()` has held and the firmware then sleeps or loses its power.
        """
        pico = self.pico
        self._at_repl_prompt = False

        def should_stop() -> object:
            self.latch.settle()  # The core is between two instructions here, so it is safe to cut the power.
            return self._at_repl_prompt or self._failure or (done and done())

        finished = pico.run((until_us - self.now_us) / 1000, should_stop)
        self._raise_failure()
        while finished and self.now_us < until_us:
            self.latch.settle()
            if pico.rp2040.core.waiting or self.latch.has_cut:
                return True
            pico.run(min(_SLEEP_CHECK_MS, (until_us - self.now_us) / 1000))
            self._raise_failure()
        return False

    def check_alive(self) -> None:
        """Run until the watchdog is next fed, so that a crash or hang that has just begun is raised."""
        timer = self.pico.rp2040.watchdog.timer
        while timer.enable and not self._hang_injected:
            before = timer.counter
            self.run(self.now_us + 1000 * _FEED_CHECK_MS)
            if timer.counter >= before:
                return

    def close(self) -> None:
        self.report = lambda event: None
        self.power_off()

    def _gain_power(self, uptime_ms: int = 0) -> None:
        self.reader.power(self.now_us, True)
        self.pico.power_on(uptime_ms)

    def _lose_power(self) -> None:
        self.pico.power_off()
        self.reader.power(self.now_us, False)
        self._on_pixels([(0, 0, 0)] * len(self.pixels))

    def _switch_itself_off(self) -> None:
        self.report({"event": "off"})
        self._lose_power()

    def _on_latch_off_pin(self, level: GPIOPinState, _before: GPIOPinState) -> None:
        self.latch.drive_off(level in (GPIOPinState.HIGH, GPIOPinState.INPUT_PULL_UP))
        self.pico.stop()

    def _on_usb_data(self, data: bytes) -> None:
        """Report each line of JSON as an event, and keep the other lines to explain a failure."""
        if not self._listening:
            return
        *lines, self._line = (self._line + data).split(b"\n")
        for line in lines:
            try:
                event = json.loads(line)
            except ValueError:
                event = None
            if not (isinstance(event, dict) and "event" in event):
                self._console.append(line.decode(errors="replace").rstrip())
            elif event["event"] == "announce":
                self._report_output(event)
            else:
                self.report(event)
            self.pico.stop()
        if self._line == b">>> ":
            self._at_repl_prompt = True
            self.pico.stop()

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, ""
        if self._at_repl_prompt:
            failure = "the firmware stopped on the emulated chip:\n" + "\n".join(self._console)
        if failure:
            raise FirmwareFailure(failure)

    def _on_restart(self) -> None:
        """Record a failure if the watchdog restarted the chip, unless an injected hang was the cause.

        The firmware also restarts through the watchdog after a crash. The REASON register tells the two
        apart.
        """
        if self.pico.watchdog_resets > self._watchdog_resets and not self._hang_injected:
            if self.pico.rp2040.watchdog.read_uint32(REASON) == TIMER:
                self._failure = "the firmware hung, and the watchdog restarted the chip"
            else:
                crash_report = self.files().get(CRASH_FILE, b"It could not store the cause.")
                self._failure = "the firmware crashed:\n" + crash_report.decode(errors="replace").rstrip()
        self._watchdog_resets, self._hang_injected = self.pico.watchdog_resets, False
        self._line = b""
        self.piezo.update()
        self.speaker.reset()

    def _on_pixels(self, colours: list[tuple[int, ...]]) -> None:
        pixels = [bytes(colour).hex() for colour in colours]
        if pixels != self.pixels:
            self.pixels = pixels
            self._report_output({"event": "light", "pixels": pixels})

    def _on_tone(self, hertz: int, duty: int) -> None:
        self._report_output({"event": "tone", "hertz": hertz, "duty": duty})

    def _report_output(self, event: dict[str, Any]) -> None:
        if self._reports_outputs:
            self.report(event)
