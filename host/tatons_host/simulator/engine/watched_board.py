"""The virtual board, extended to track what the page shows and plays."""

from tatons.state.settings import DEFAULTS
from tatons_host.simulator.engine.stories import OwnStories
from tatons_host.virtual.board import VirtualBoard
from tatons_host.virtual.faults import FAULTS
from tatons_host.voice import pack

_VOICE_LEAD_MS = 200  # The page gets samples this early, so that it never runs out between two ticks.


class WatchedBoard(VirtualBoard):
    """Remembers the button's position, the faults that are still active, and the speaker's samples."""

    def __init__(self, stories: OwnStories) -> None:
        super().__init__(outputs=True)
        self.own_voice = b""  # The page stores this pack itself, so it is not among the flash's files.
        self.flash.installed = lambda name: (
            (name == pack.OWN_FILE and self.own_voice) or pack.shipped(name) or stories.pack(name)
        )
        self.flash.listed = stories.names
        self.has_screen = True
        self.button_down = False
        # Each active fault is keyed by the name of its cure, so it replaces any other with the same cure.
        self.active_faults: dict[str, str] = {}
        self._voice: list[tuple[int, bytes]] = []
        self.speaker.lead_ms = _VOICE_LEAD_MS
        self.speaker.on_samples = lambda start_us, levels: self._voice.append((start_us, levels))
        self.speaker.on_cut = lambda at_us: self._voice.append((at_us, b""))

    def take_voice(self) -> list[tuple[int, int, str]]:
        """Return the runs of samples since the last call.

        Each has its start in ms from now, its start on the board's clock, and its samples in hex. A run with
        no samples means that the voice was cut off.
        """
        runs, self._voice = self._voice, []
        return [((us - self.now_us) // 1000, us // 1000, levels.hex()) for us, levels in runs]

    def pixels_as_set(self, order: str, direction: str) -> list[str]:
        """Return the colours of a ring that is wired as these settings say.

        This way, the settings that suit a real ring do not garble the ring on the screen.
        """
        if (order, direction) == (DEFAULTS["colour_order"], DEFAULTS["direction"]):
            return self.pixels
        # `self.pixels` assumes that the bytes were sent as GRB, so bytes 0, 1 and 2 are at these hex offsets.
        offsets = [(2, 0, 4)[order.index(colour)] for colour in "rgb"]
        pixels = ["".join([pixel[offset : offset + 2] for offset in offsets]) for pixel in self.pixels]
        return pixels if direction == "clockwise" else [pixels[-index] for index in range(len(pixels))]

    def push_button(self, down: bool) -> None:
        super().push_button(down)
        self.button_down = down

    def fault(self, name: str) -> None:
        super().fault(name)
        self.active_faults.pop(name, None)
        if name in FAULTS and (cure := FAULTS[name][1]):
            self.active_faults[cure] = name

    def set_power(self, vsys_mv: int, on_usb: bool = False) -> None:
        super().set_power(vsys_mv, on_usb)
        self.active_faults.pop("battery_ok", None)

    def usb_down(self) -> bool:
        return "usb_ok" in self.active_faults

    def halted(self) -> bool:
        """Tell whether the firmware has given up, after too many crashes in a row."""
        return bool(self.supervisor and self.supervisor.halted)
