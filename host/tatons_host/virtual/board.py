"""The virtual board. It runs the real firmware in virtual time, and skips the time that the firmware sleeps.

A pass is one iteration of the firmware's main loop. The clock, `now_us`, stands still during a pass. Work
that would take time on a Pico calls `stall`, which delays the next pass instead.
"""

import io
import json
import sys

from tatons.boards import pins
from tatons.boards.board import Board
from tatons.core import validate
from tatons.core.clock import TICKS_MASK
from tatons.loop.supervisor import Supervisor
from tatons.storage import store
from tatons_host.errors import FirmwareFailure
from tatons_host.story import pack as story_pack
from tatons_host.virtual.flash import Flash
from tatons_host.virtual.latch import Latch
from tatons_host.virtual.machine import Machine, Reset
from tatons_host.virtual.pn532 import VirtualPn532
from tatons_host.virtual.speaker import Speaker
from tatons_host.virtual.supply import LED, PICO, PICO_W, VSYS_MV
from tatons_host.virtual.usb import Port
from tatons_host.voice import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tatons_host.virtual.chip_commands import Quirks

# These two were measured on the emulated RP2040 of tatons_host.emulated: the mean pass while the bag waits
# for a token, and a garbage collection.
PASS_US = 750
COLLECT_US = 26_000
_FREE_HEAP_BYTES = 169_000  # This much is free at start-up on the project's own MicroPython image.
# After each press or release, the button's contact flips back and forth for _BOUNCE_US.
_BOUNCE_US = 3000
_BOUNCE_FLIP_US = 700
_NEVER = 1 << 60
_INJECTED_CRASH = "a crash that the scenario asked for"


class VirtualBoard:
    """Implements the board interface that scenario/player.py drives, and exposes its parts to tests.

    `report` is called with each event. With `outputs` set, the events include announcements, lights, tones
    and speech. `kind` is one of supply.KINDS.
    """

    def __init__(self, outputs: bool = False, quirks: "Quirks | None" = None, kind: str = PICO) -> None:
        self.kind = kind
        self.unique_id = bytes(8)
        self.free_heap_bytes = _FREE_HEAP_BYTES
        self.now_us = 0
        self.report: Callable[[dict[str, Any]], None] = lambda event: None
        self.reader = VirtualPn532(quirks)
        # The latch is an optional power switch, which a pulse from the firmware turns off.
        self.latch = Latch(self._switch_itself_off, self._gain_power)
        self.flash = Flash(self._stall_for_flash, lambda name: pack.shipped(name) or story_pack.shipped(name))
        self.flash.listed = story_pack.shipped_names()
        self.has_screen = False  # With a screen, as in the page, a story needs no voice and no recordings.
        self.port = Port(lambda line: self._on_link_event(json.loads(line)), self.stall)
        self.machine = Machine(self, 0)
        self.speaker = Speaker(self.flash.read, self._report_output, lambda: self.stall(0))
        self.speaker.machine = self.machine
        self.speaker.list_files = self.flash.listdir
        self.speaker_fitted = True
        self.supervisor: Supervisor | None = None
        self.pixels: list[str] = []
        self.tone = (0, 0)
        self.vsys_mv = VSYS_MV["battery_ok"]
        # By default the bag runs on its cells, even though a computer is listening.
        self.on_usb_power = False
        self.reset_wired = True  # machine.py reads this: whether the reader's optional reset wire is fitted.
        self.stalled_us = self.writes_in_mid_search = 0
        # This holds a crash or hang that no injected fault caused, until run() raises it.
        self.failure: Exception | None = None
        self._reports_outputs = outputs
        self._button_down = self._crash_pending = self._interrupts_were_masked = False
        self._button_changed_us = -_BOUNCE_US
        self._next_pass_us = _NEVER
        self._ticks_offset_us = self._boot_count = self._stalled_until_us = 0

    @property
    def led(self) -> bool:
        return self.kind != PICO_W and self.machine.Pin(LED).level

    def preload(self, files: dict[str, bytes]) -> None:
        self.flash.files.update(files)

    def files(self) -> dict[str, bytes]:
        return dict(self.flash.files)

    def power_on(self, uptime_ms: int = 0) -> None:
        """Switch the bag on. Its tick counter starts at `uptime_ms`, so that a test can reach the wrap."""
        self.latch.switch(True)
        self._gain_power(uptime_ms)

    def power_off(self) -> None:
        self.latch.switch(False)
        self._lose_power()

    def reboot(self) -> None:
        self._stop_firmware()
        self._boot(0)

    def set_power(self, vsys_mv: int, on_usb: bool = False) -> None:
        self.vsys_mv, self.on_usb_power = vsys_mv, on_usb
        self.latch.supply(vsys_mv, on_usb)

    def push_button(self, down: bool) -> None:
        if down != self._button_down:
            self._button_down, self._button_changed_us = down, self.now_us
            self.machine.Pin(pins.BUTTON).falling_edge()  # A release bounces, so it makes falling edges too.
            self.latch.press(down)

    def place(self, tag: str) -> None:
        self.reader.place(self.now_us, tag)

    def lift(self, tag: str) -> None:
        self.reader.lift(self.now_us, tag)

    def send(self, data: bytes) -> None:
        self.port.send(data)

    def fault(self, name: str) -> None:
        """Inject one of the faults that faults.py lists, or clear one."""
        if name.startswith("reader_"):
            self.reader.fault(self.now_us, name)
        elif name in VSYS_MV:
            self.set_power(VSYS_MV[name], self.on_usb_power)
        elif name in ("flash_full", "flash_free"):
            self.flash.full = name == "flash_full"
        elif name == "flash_damaged":
            self._damage_newest_record()
        elif name.startswith("usb_"):
            self.port.fault(name)
        elif name == "crash":
            self._crash_pending = not self.latch.has_cut
        elif name == "hang":
            self._next_pass_us = _NEVER
        else:
            raise ValueError(f"there is no fault {name}")

    def run(self, until_us: int, done: "Callable[[], bool] | None" = None) -> bool:
        """Run the firmware until `until_us`, and return False.

        Return True earlier if `done()` holds after a pass at whose end the firmware sleeps or has lost its
        power.
        """
        while True:
            expires_us = self.machine.watchdog.expires_us
            if expires_us is not None and expires_us < self._next_pass_us and expires_us < until_us:
                self.now_us = expires_us
                self._warm_restart()
            if self._next_pass_us >= until_us:
                self.now_us = max(self.now_us, until_us)
                return False
            self.now_us = self._next_pass_us
            wait_ms = self._run_pass()
            self.latch.settle()
            if self.failure:
                failure, self.failure = self.failure, None
                raise FirmwareFailure(failure)
            if (wait_ms or self.latch.has_cut) and done and done():
                return True

    def state(self) -> "dict[str, Any] | None":
        """Return what `status` would report, with the settings and tokens, without disturbing the bag."""
        return self.supervisor.snapshot((self.now_us - self._booted_us) // 1000) if self.supervisor else None

    def ticks_ms(self) -> int:
        return (self.now_us + self._ticks_offset_us) // 1000 & TICKS_MASK

    def modules(self) -> "tuple[Any, ...]":
        """Return what replaces the arguments of Board in start.py: machine, os, sys, select, gc, open, rp2.

        The firmware uses rp2 only for the DMA that feeds the speaker, so the speaker's model stands for it.
        """
        system = _SystemModules(self, self._boot_count)
        return self.machine, system, system, self.port, system, self.flash.open, self.speaker

    # The models of the parts call the next two methods, and `stall`.

    def button_closed(self) -> bool:
        """Return the state of the contact, bounce included.

        An injected crash is raised from here, because the firmware reads the button in every pass.
        """
        if self._crash_pending:
            self._crash_pending = False
            raise RuntimeError(_INJECTED_CRASH)
        since_us = self.now_us - self._button_changed_us
        bounced_back = since_us < _BOUNCE_US and since_us // _BOUNCE_FLIP_US % 2 == 1
        return self._button_down != bounced_back

    def show_pixels(self, grb: bytearray) -> None:
        pixels = [f"{grb[at + 1]:02x}{grb[at]:02x}{grb[at + 2]:02x}" for at in range(0, len(grb), 3)]
        if pixels != self.pixels:
            self.pixels = pixels
            self._report_output({"event": "light", "pixels": pixels})

    def _on_link_event(self, event: "dict[str, Any]") -> None:
        if event["event"] == "announce":
            self._report_output(event)
        else:
            self.report(event)

    def _report_output(self, event: "dict[str, Any]") -> None:
        if self._reports_outputs:
            self.report(event)

    def _run_pass(self) -> int:
        """Run one pass of the firmware's loop, and return how many ms the firmware then sleeps."""
        machine = self.machine
        if self._interrupts_were_masked:
            self._interrupts_were_masked = False
            self.flash.settle()
            machine.uart.receive(masked=True)
        self._next_pass_us += PASS_US
        try:
            if not self.supervisor:
                board = Board(*self.modules())
                board.has_screen = self.has_screen
                self.supervisor = Supervisor(board)
            wait_ms = self.supervisor.step(self.ticks_ms())
        except Reset:
            self.flash.settle()
            self._warm_restart()
            return 0
        if wait_ms < 0:
            raise ValueError("the firmware asked to sleep for less than no time")
        if machine.tone_changed:
            self._set_tone(machine.piezo_tone())
        self._next_pass_us += 1000 * wait_ms
        expires_us = machine.watchdog.expires_us
        if expires_us is not None and expires_us < self._next_pass_us:
            stuck_ms = (self._next_pass_us - self.now_us) // 1000
            self.failure = validate.error(
                "hung", "the firmware hung: its loop stood still for {ms} ms", ms=stuck_ms
            )
        return wait_ms

    def _set_tone(self, tone: "tuple[int, int]") -> None:
        if tone != self.tone:
            self.tone = tone
            self._report_output({"event": "tone", "hertz": tone[0], "duty": tone[1]})

    def stall(self, us: int) -> int:
        """Keep the core busy for `us`, and return the time at which it resumes.

        `now_us` stays at the start of the pass, so `stall(0)` is the way to read the time within a pass.
        """
        self._next_pass_us += us
        self.stalled_us += us
        self._stalled_until_us = max(self._stalled_until_us, self.now_us) + us
        return self._stalled_until_us

    def _stall_for_flash(self, us: int) -> None:
        """Model a flash write, during which a Pico masks interrupts and so cannot empty the UART's FIFO."""
        self.machine.uart.receive()
        if self.reader.searching():
            self.writes_in_mid_search += 1
        self._interrupts_were_masked = True
        self.stall(us)

    def _gain_power(self, uptime_ms: int = 0) -> None:
        self.reader.power(self.now_us, True)
        self._boot(0, uptime_ms)

    def _lose_power(self) -> None:
        self._stop_firmware()
        self.reader.power(self.now_us, False)
        self.show_pixels(bytearray(3 * len(self.pixels)))

    def _switch_itself_off(self) -> None:
        self.report({"event": "off"})
        self._lose_power()

    def _stop_firmware(self) -> None:
        self.latch.drive_off(False)  # A reset returns every pin to an input with a pull-down.
        # If the last pass has had its time, its flash write is complete. So is that of a loop which has
        # hung or stopped since. Otherwise the write is lost.
        if self.now_us >= self._next_pass_us - PASS_US or self._next_pass_us == _NEVER:
            self.flash.settle()
        self.flash.lose_power()
        self.supervisor = None
        self.speaker.reset()
        self.machine = Machine(self, 0)
        self._interrupts_were_masked = self._crash_pending = False
        self._next_pass_us, self._stalled_until_us = _NEVER, 0
        self._set_tone((0, 0))

    def _warm_restart(self) -> None:
        """Restart as the watchdog or machine.reset() does, which keeps the watchdog's scratch register."""
        scratch = self.machine.watchdog.scratch
        self._stop_firmware()
        self._boot(scratch)

    def _boot(self, scratch: int, uptime_ms: int = 0) -> None:
        self._boot_count += 1
        self.machine = Machine(self, scratch)
        self.speaker.machine = self.machine
        self.port.restart()
        self._booted_us = self._next_pass_us = self.now_us + PASS_US
        self._ticks_offset_us = 1000 * uptime_ms - self._booted_us

    def _damage_newest_record(self) -> None:
        """Flip one bit near the end of the store file that has the highest sequence number."""
        self.flash.settle()
        files = self.flash.files
        by_sequence = []
        for name in store.FILES:
            try:
                by_sequence.append((store.heading(files.get(name, b""))[2], name))
            except ValueError:  # The file is missing, or is damaged already.
                pass
        if by_sequence:
            name = max(by_sequence)[1]
            files[name] = files[name][:-2] + bytes((files[name][-2] ^ 1,)) + files[name][-1:]


class _SystemModules:
    """Replaces the parts of the modules os, sys and gc that the firmware uses."""

    def __init__(self, board: VirtualBoard, boots: int) -> None:
        self.stdin = self.stdout = board.port
        self.listdir = board.flash.listdir
        self.ilistdir = board.flash.ilistdir
        self.rename = board.flash.rename
        self._board = board
        self._boot_count = boots

    def urandom(self, count: int) -> bytes:
        """Return bytes that differ from one boot to the next, but are the same in every run."""
        return (self._boot_count * 2654435761 % (1 << 8 * count)).to_bytes(count, "big")

    def collect(self) -> None:
        self._board.stall(COLLECT_US)

    def threshold(self, amount: int = -1) -> int:
        """The virtual board has no heap to fill, so it never collects unasked."""
        return -1

    def mem_free(self) -> int:
        return self._board.free_heap_bytes

    def print_exception(self, error: Exception, stream: "Any") -> None:
        """Write the traceback as MicroPython's sys.print_exception does, and record the crash as a failure.

        The supervisor calls this at every crash, even one that it can neither report nor store, so none is
        missed.
        """
        text = io.StringIO()
        if hasattr(sys, "print_exception"):
            sys.print_exception(error, text)
        else:
            import traceback

            traceback.print_exception(error, file=text)
        stream.write(text.getvalue())
        if error.args != (_INJECTED_CRASH,):
            trace = "\n" + text.getvalue().rstrip()
            self._board.failure = validate.error("crashed", "the firmware crashed:{trace}", trace=trace)
