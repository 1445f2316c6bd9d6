"""Places the circuit on a 30-row breadboard, hole by hole, for the guide's tables and pictures.

This build runs on USB, so it has no cells and no latch. In each row, holes a to e are connected, and so are f
to j. The power rails are not used, because they differ between makes.
"""

from typing import NamedTuple

from tatons_host.device import circuit

COLUMNS, ROWS = "abcdefghij", 30
PARTS = ("reader", "ring", "button", "piezo")

# These are the columns for the Pico's pins, for components' legs and for wires, on the left side of the board
# (-1) and on the right (1).
_PIN_COLUMNS, _LEG_COLUMNS, _WIRE_COLUMNS = {-1: "c", 1: "h"}, {-1: "b", 1: "i"}, {-1: "a", 1: "j"}
_SPARE_ROW = 25  # This row is far enough past the Pico to leave room for a resistor's body and the piezo's.
_PIEZO_ROWS = 2  # The piezo's legs are 5 mm apart, which is two rows.
_DIODE_ROWS = 26, 30  # These rows are past the ring's resistor.
_VOICE_ROWS = 21, 27, 29  # These rows carry the pin's raw signal, the filter's output, and ground.


class Hole(NamedTuple):
    column: str
    row: int

    def __str__(self) -> str:
        return f"{self.column}{self.row}"

    @property
    def pin_name(self) -> str:
        """The name of the Pico's pin that this hole leads to, such as "GP5", or "" if there is none."""
        if self.row > circuit.ROWS:
            return ""
        is_on_the_left = self.column <= "e"
        return circuit.HEADER[self.row if is_on_the_left else len(circuit.HEADER) + 1 - self.row]

    @property
    def label(self) -> str:
        """The hole with its pin's name, such as "a7 (GP5)"."""
        return f"{self} ({self.pin_name})" if self.pin_name else str(self)


class Lead(NamedTuple):
    """A jumper wire from a part that lies off the board."""

    wire: circuit.Wire
    hole: Hole


class Component(NamedTuple):
    """A component or a wire link with both ends in the board. A capacitor's + leg comes first."""

    name: str
    ends: tuple[Hole, Hole]


def pin_hole(pin: int) -> Hole:
    return _hole_beside(pin, _PIN_COLUMNS)


def layout() -> tuple[list[Lead], list[Component]]:
    """Return the leads and the components of all but the speaker, which voice() adds."""
    leads, components = [], []
    parts = circuit.by_part(latch=False)
    for wire in (wire for part in PARTS for wire in parts[part]):
        if wire.terminal == circuit.RESET:  # None of the readers that have a socket brings out the reset pin.
            continue
        hole = _hole_beside(wire.pin, _WIRE_COLUMNS)
        for name in wire.through:
            leg = _hole_beside(wire.pin, _LEG_COLUMNS)
            components.append(Component(name, (leg, leg._replace(row=_SPARE_ROW))))
            hole = hole._replace(row=_SPARE_ROW)
        if wire.part != "piezo":
            leads.append(Lead(wire, hole))

    direct_wire = next(wire for wire in parts["piezo"] if not wire.through)
    start, last = _hole_beside(direct_wire.pin, _WIRE_COLUMNS), _SPARE_ROW + _PIEZO_ROWS
    inner = "e" if circuit.side(direct_wire.pin) < 0 else "f"
    components.append(Component(circuit.LINK, (start, start._replace(row=last))))
    components.append(Component("piezo", (Hole(inner, _SPARE_ROW), Hole(inner, last))))

    for shunt in circuit.shunts("ring"):
        pin = next(wire.pin for wire in parts["ring"] if wire.terminal == shunt.terminal)
        ends = _hole_beside(pin, _LEG_COLUMNS), _hole_beside(circuit.ground_near(pin), _LEG_COLUMNS)
        components.append(Component(shunt.component, ends))
    return leads, components


def voice() -> tuple[list[Lead], list[Component]]:
    """Return what the speaker adds: the same filter as in the pod, and a plug-in amplifier.

    That amplifier has no shutdown pin (SD) and only one input. It shares the filter's ground wire, so that
    losing that wire cannot make it louder. It takes its supply from pin 40, which has the same USB power as
    pin 39, because pin 39's holes are all in use.
    """
    wires = {wire.terminal: wire for wire in circuit.by_part()["amplifier"]}
    signal, ground = (_hole_beside(wires[name].pin, _WIRE_COLUMNS) for name in ("A+", "GND"))
    raw, filtered, grounded = _VOICE_ROWS
    components = [
        Component(circuit.LINK, (signal, signal._replace(row=raw))),
        Component(circuit.LINK, (ground, ground._replace(row=grounded))),
        Component(wires["A+"].through[0], (Hole("h", raw), Hole("h", filtered))),
    ]
    shunts = [shunt.component for shunt in circuit.shunts("amplifier") if shunt.terminal == "A+"]
    for name, column in zip(shunts, "gf", strict=True):
        components.append(Component(name, (Hole(column, filtered), Hole(column, grounded))))
    leads = [
        Lead(wires["VIN"], _hole_beside(len(circuit.HEADER), _LEG_COLUMNS)),
        Lead(wires["A+"], signal._replace(row=filtered)),
        Lead(wires["GND"], Hole("h", grounded)),
    ]
    return leads, components


def flicker_remedy() -> tuple[list[Component], Hole]:
    """Return a link and a diode that lower the ring's supply on USB, and the new hole for its 5V lead.

    The diode's second end is the one with the band. docs/boards.md explains why a ring may flicker without
    it.
    """
    pin = next(wire.pin for wire in circuit.by_part()["ring"] if wire.is_supply)
    lead, leg = _hole_beside(pin, _WIRE_COLUMNS), _hole_beside(pin, _LEG_COLUMNS)
    first, last = _DIODE_ROWS
    link = Component(circuit.LINK, (lead, lead._replace(row=first)))
    diode = Component("1N4001", (leg._replace(row=first), leg._replace(row=last)))
    return [link, diode], lead._replace(row=last)


def _hole_beside(pin: int, columns: dict[int, str]) -> Hole:
    """Return the hole in a pin's row, in the column that `columns` gives for the pin's side."""
    return Hole(columns[circuit.side(pin)], circuit.row(pin))
