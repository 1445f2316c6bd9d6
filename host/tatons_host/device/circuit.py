"""Lists every wire of the bag, worked out from the firmware's pins.

The build guide is drawn from it, the doctor names its wires, and the carrier board is tested against it.
Names in lower case are keys of build.toml.
"""

from typing import NamedTuple

from tatons.boards import pins
from tatons_host.words import Words

# These are the Pico's pins 1 to 40, down the left side from the USB socket and then up the right.
_LEFT = "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15"
_RIGHT = "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
HEADER = dict(enumerate(f"{_LEFT} {_RIGHT}".split(), start=1))
ROWS = len(HEADER) // 2

RESET = "RSTPDN"
LINK = "link"  # A link is a plain piece of wire.
# This diode's band faces the button. It is silicon, since a Schottky diode's leakage could act as a press.
BUTTON_DIODE = "1N4148"


class Wire(NamedTuple):
    part: str
    terminal: str
    pin: int
    colour: str
    # The wire runs through these components, in order from the part to the Pico. A "diode" has its band on
    # the Pico's side.
    through: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """A name such as "reader_sda", used as a CSS class in pictures and as a blank in sentences."""
        terminal = self.terminal.split()[0].replace("+", "plus").replace("−", "minus")
        return f"{self.part}_{terminal.lower()}"

    @property
    def is_supply(self) -> bool:
        """Whether it brings power to its part."""
        return HEADER[self.pin] in ("3V3", "VSYS") and self.part != "cells"


class Shunt(NamedTuple):
    """A component between one of a part's terminals and that part's GND."""

    part: str
    terminal: str
    component: str


class Join(NamedTuple):
    """A component between two parts. Each end is a part and its terminal."""

    start: tuple[str, str]
    component: str
    end: tuple[str, str]


SHUNTS = (
    Shunt("ring", "5V", "220 µF"),
    Shunt("amplifier", "A+", "330 Ω"),
    Shunt("amplifier", "A+", "100 nF"),
    Shunt("amplifier", "A−", LINK),
    # The module pulls SD up to VSYS through 10 kΩ. Until the firmware drives that pin, this resistor keeps
    # it under the RP2040's limit of 3.8 V.
    Shunt("amplifier", "SD", "4.7 kΩ"),
)
JOINS = (
    Join(("amplifier", "OUT+"), LINK, ("speaker", "+")),
    Join(("amplifier", "OUT−"), LINK, ("speaker", "−")),
    Join(("latch", "A"), BUTTON_DIODE, ("button", "NO")),
)


def wires(latch: bool = True) -> list[Wire]:
    """Return every wire to the Pico. The cells' wire enters the latch at VIN, and leaves it at VOUT."""
    ring, button, enable = gpio(pins.RING), gpio(pins.BUTTON), gpio(pins.SPEAKER_ENABLE)
    reader_output, vsys = gpio(pins.READER_RX), _pin_named("VSYS")
    ring_ground = ground_near(ring)
    off, button_ground = gpio(pins.LATCH_OFF), ground_near(button)
    power = ("fuse", "switch", "latch", "diode") if latch else ("fuse", "switch", "diode")
    to_button = (BUTTON_DIODE,) if latch else ()
    all_wires = [
        Wire("reader", "GND", ground_near(reader_output), "black"),
        Wire("reader", "VCC", _pin_named("3V3"), "orange"),
        Wire("reader", "SDA (TXD)", reader_output, "green"),
        Wire("reader", "SCL (RXD)", gpio(pins.READER_TX), "blue"),
        Wire("reader", RESET, gpio(pins.READER_RESET), "purple"),
        Wire("ring", "5V", vsys, "red"),
        Wire("ring", "GND", ring_ground, "black"),
        Wire("ring", "DI", ring, "green", ("330 Ω",)),
        Wire("piezo", "1", gpio(pins.PIEZO_A), "blue", ("470 Ω",)),
        Wire("piezo", "2", gpio(pins.PIEZO_B), "purple"),
        Wire("button", "NO", button, "green", to_button),
        Wire("button", "COM", button_ground, "black"),
        Wire("cells", "+", vsys, "red", power),
        Wire("cells", "−", ground_near(vsys), "black"),
        Wire("amplifier", "A+", gpio(pins.SPEAKER), "blue", ("4.7 kΩ",)),
        Wire("amplifier", "SD", enable, "purple"),
        Wire("amplifier", "VIN", vsys, "red"),
        Wire("amplifier", "GND", ground_near(enable, excluding=ring_ground), "black"),
        Wire("latch", "OFF", off, "orange"),
        Wire("latch", "GND", ground_near(off, excluding=button_ground), "black"),
    ]
    return [wire for wire in all_wires if latch or wire.part != "latch"]


def by_part(latch: bool = True) -> dict[str, list[Wire]]:
    parts: dict[str, list[Wire]] = {}
    for wire in wires(latch):
        parts.setdefault(wire.part, []).append(wire)
    return parts


def essential_reader_wires() -> list[Wire]:
    """Return the reader's four wires for power and data. It works without its reset wire."""
    return [wire for wire in by_part()["reader"] if wire.terminal != RESET]


def shunts(part: str) -> list[Shunt]:
    return [shunt for shunt in SHUNTS if shunt.part == part]


def component_name(name: str, labels: Words) -> str:
    """Translate a word such as "fuse", or a value such as "4.7 kΩ", into the language of `labels`."""
    return str(labels.get(name, name.replace(".", labels["decimal_mark"])))


def gpio(number: int) -> int:
    return _pin_named(f"GP{number}")


def pin_name(pin: int) -> str:
    return f"{pin} ({HEADER[pin]})"


def side(pin: int) -> int:
    """Return -1 for the left and 1 for the right, with the chips facing you and the USB socket at the top."""
    return -1 if pin <= ROWS else 1


def row(pin: int) -> int:
    """Return the pin's row, from 1 beside the USB socket to 20."""
    return pin if pin <= ROWS else 2 * ROWS + 1 - pin


def _pin_named(name: str) -> int:
    for pin, label in HEADER.items():
        if label == name:
            return pin
    raise ValueError(f"{name} is not on the Pico's edge, so nothing can be wired to it")


def ground_near(pin: int, excluding: int = 0) -> int:
    """Return the nearest GND pin on the same side, other than `excluding`."""
    grounds = [other for other, label in HEADER.items() if label == "GND" and side(other) == side(pin)]
    return min(set(grounds) - {excluding}, key=lambda other: abs(other - pin))
