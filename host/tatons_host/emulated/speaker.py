"""Models the filter, amplifier and speaker on the emulated Pico, by capturing the DMA's samples."""

from array import array
from collections.abc import Callable
from typing import Any

from rp2040py.gpio_pin import FUNCTION_PWM, GPIOPinState
from rp2040py.peripherals.dma import TIMER0, TREQ, RPDMAChannel
from rp2040py.peripherals.pwm import CSR_EN

from tatons.boards import pins
from tatons.drivers.speaker import NOW_PLAYING, PWM_STEPS
from tatons.drivers.speech_codec import FRAME_SAMPLES
from tatons_host.emulated.pico import Pico
from tatons_host.errors import FirmwareFailure
from tatons_host.voice.listener import Listener

_RAM = range(0x20000000, 0x20042000)


class Speaker(Listener):
    def __init__(self, pico: Pico, report: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(self._read_file, report)
        self.list_files = lambda: list(self._files or pico.image().files())
        self._pico = pico
        self._chip = chip = pico.rp2040
        self._slice = chip.pwm.channels[pins.SPEAKER >> 1 & 7]
        self._files: dict[str, bytes] = {}
        self._chunk, self._chunk_started_us = array("H"), 0
        self._now_playing = self._samples_left = 0
        # Turn off the PWM's own pulses. Only its level matters here, and 122,000 pulses a second would take
        # most of the emulator's time.
        self._slice.alarm_a.enable = self._slice.alarm_b.enable = self._slice.alarm_bottom.enable = False
        self._write_dma = chip.dma.write_uint32
        chip.dma.write_uint32 = self._dma_written  # type: ignore[method-assign]
        chip.dma.get_timer = self._timer_period_us  # type: ignore[method-assign]
        for channel in chip.dma.channels:
            self._intercept(channel)
        self.set_fitted(True)

    def set_fitted(self, fitted: bool) -> None:
        """Connect or disconnect the speaker. The firmware detects it because its filter pulls the pin low."""
        self._fitted = fitted
        pin = self._chip.gpio[pins.SPEAKER]
        if fitted:
            pin.set_input_value(False)
        else:
            pin.release_input()

    def reset(self) -> None:
        """End any phrase and forget the cached files. The board calls this when the chip restarts."""
        self._stop()
        self._files = {}
        self.set_fitted(self._fitted)

    def catch_up(self) -> None:
        """Hand `on_samples` the samples that have been captured since the last call."""
        if self._chunk:
            self.on_samples(self._chunk_started_us, self._chunk.tobytes())
            self._chunk = array("H")

    def _read_file(self, name: str) -> bytes:
        if name not in self._files:
            self._files = self._pico.image().files()
        return self._files[name]

    def _dma_written(self, offset: int, value: int) -> None:
        if offset == NOW_PLAYING & 0xFFF:  # rp2040py lacks this register.
            self._now_playing = value
        else:
            self._write_dma(offset, value)

    def _timer_period_us(self, treq: int) -> float:
        """Return the period of the DMA's pacing timer. rp2040py has the timer's fraction upside down."""
        numerator, denominator = divmod(self._chip.dma.read_uint32(TIMER0), 1 << 16)
        return 1e6 * denominator / numerator / self._chip.clk_sys if treq == TREQ.TIMER0 and numerator else 0

    def _intercept(self, channel: RPDMAChannel) -> None:
        abort = channel.abort

        def transfer_and_capture() -> None:
            """Capture a sample instead of writing it. The destination is checked as each phrase starts."""
            if channel._read_addr not in _RAM:
                raise FirmwareFailure("the speaker's DMA read outside RAM, which a flash write would break")
            if channel._trans_count == channel._trans_count_reload:
                self._check_wiring(channel)
                self._samples_left = channel._trans_count
                self.phrase_started(self._now_playing, self._samples_left)
            self._capture(self._chip.read_uint16(channel._read_addr))

        def abort_and_stop() -> None:
            if channel.active:
                self._stop()
            abort()

        channel.transfer16 = transfer_and_capture  # type: ignore[method-assign]
        channel.abort = abort_and_stop  # type: ignore[method-assign]

    def _check_wiring(self, channel: RPDMAChannel) -> None:
        gpio, pwm = self._chip.gpio, self._slice
        # The address is that of the compare register of the speaker's PWM slice.
        feeds_pwm = channel._write_addr == 0x4005000C + 20 * pwm.index
        is_running = pwm.csr & CSR_EN and pwm.top + 1 == PWM_STEPS
        if not (feeds_pwm and is_running and gpio[pins.SPEAKER].function_select == FUNCTION_PWM):
            raise FirmwareFailure("the DMA does not feed a running PWM on the speaker's pin")
        if gpio[pins.SPEAKER_ENABLE].value != GPIOPinState.HIGH:
            raise FirmwareFailure("the amplifier is shut down")

    def _capture(self, level: int) -> None:
        if not self._chunk:
            self._chunk_started_us = self._pico.now_us
        self._chunk.append(level)
        self._samples_left -= 1
        if len(self._chunk) == FRAME_SAMPLES:
            self.catch_up()

    def _stop(self) -> None:
        self.catch_up()
        if self._samples_left:
            self._samples_left = 0
            self.phrase_cut(self._pico.now_us)
