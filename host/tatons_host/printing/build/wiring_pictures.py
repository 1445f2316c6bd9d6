"""Draws the pod's wiring from device/circuit.py: the whole circuit, and a close-up of each part.

In this module, `side` is -1 for the left of the Pico and 1 for its right. A shunt is a component between one
of a part's terminals and its ground. A pin label is the box at the end of a wire in a close-up, which gives
the pin's number and name.
"""

from itertools import count, pairwise

from tatons_host.device import circuit
from tatons_host.device.circuit import HEADER, Wire, component_name
from tatons_host.printing.build import symbols
from tatons_host.printing.build.drawing import Anchor, Drawing
from tatons_host.printing.build.symbols import WIRE_COLOURS
from tatons_host.printing.sheet import CREAM, GREY, INK, RED, WHITE, Box, Point
from tatons_host.words import Words

_WIRE_WIDTH = 0.7
# These lay out the whole circuit.
_PIN_PITCH = 4.6
_CENTRE_X = 84
_PICO_EDGE = 17  # The Pico's pins are this far from the centre line.
_PART_EDGE = 51  # The parts start at least this far from the centre line.
_PART_WIDTH = 32

# These lay out a close-up.
_CLOSE_UP_WIDTH = 84
_TERMINALS_X = 35
_PIN_LABELS_X = 68
_VALUE_WIDTH = 10  # A value such as "4.7 kΩ" needs this much width beside its component.
_SYMBOLS = {
    "ring": symbols.ring,
    "piezo": symbols.piezo,
    "button": symbols.button,
    "cells": symbols.cells,
}


def whole(labels: Words) -> Drawing:
    """Draw the whole circuit, with each part level with its pins. Each wire has its name as its SVG class."""
    drawing = Drawing(186, _row_y(circuit.ROWS + 2))
    _draw_pico(drawing, labels)
    taken_rows: set[tuple[int, int]] = set()
    terminal_positions: dict[tuple[str, str], Point] = {}
    for part, wires in circuit.by_part().items():
        side, rows = _assign_rows(part, wires, taken_rows)
        terminal_ys = {terminal: _row_y(row) for terminal, row in rows.items()}
        edge = _CENTRE_X + side * (_PART_EDGE + (18 if side > 0 else 0))
        top, bottom = min(terminal_ys.values()) - 2, max(terminal_ys.values()) + 2
        box = Box(edge if side > 0 else edge - _PART_WIDTH, top, _PART_WIDTH, bottom - top)
        if part == "amplifier":
            _draw_speaker_above(drawing, box, labels)
        drawing.rectangle(box, CREAM, corner=1)
        inner: Anchor = "start" if side > 0 else "end"
        outer: Anchor = "end" if side > 0 else "start"
        drawing.text((edge + side * (_PART_WIDTH - 1.5), top + 2.6), labels[part], 3.2, outer, bold=True)
        for terminal, y in terminal_ys.items():
            drawing.text((edge + side * 1.2, y), terminal, 2.8, inner)
            terminal_positions[part, terminal] = edge, y
        for wire in wires:
            start = edge, terminal_ys[wire.terminal]
            if wire.is_supply:
                _draw_supply_wire(drawing, wire, start)
            else:
                drawing.line(
                    [start, _pin_position(wire.pin)], WIRE_COLOURS[wire.colour], _WIRE_WIDTH, name=wire.name
                )
                _draw_series_components(drawing, wire, labels, start, _CENTRE_X + side * (_PICO_EDGE + 9))
        _draw_shunts(drawing, part, labels, terminal_ys, edge, _CENTRE_X + side * (_PICO_EDGE + 9))
    # The wire from the latch to the button is drawn last, since it joins two parts and not the Pico.
    join = _latch_join()
    (x, y), (_, button_y) = terminal_positions[join.start], terminal_positions[join.end]
    drawing.line([(x, y), (x + 11, y), (x + 11, button_y)], WIRE_COLOURS["blue"], _WIRE_WIDTH, name="latch_a")
    symbols.dot(drawing, (x + 11, button_y))
    _draw_component(drawing, join.component, labels, (x + 5.5, y), -1)
    return drawing


def close_up(part: str, labels: Words) -> Drawing:
    """Draw one part, with each of its wires ending at a pin label."""
    wires, shunts = circuit.by_part(latch=False)[part], circuit.shunts(part)
    if part == "reader":
        return _reader_close_up(wires)
    with_repeats = [shunt.terminal for shunt in shunts] + [wire.terminal for wire in wires]
    terminals = list(dict.fromkeys(with_repeats))
    drawing = Drawing(_CLOSE_UP_WIDTH, max(26, 8 * len(terminals) + 2))
    middle = drawing.height / 2
    terminal_ys = {
        name: middle + 8 * (index - (len(terminals) - 1) / 2) for index, name in enumerate(terminals)
    }
    if part == "amplifier":
        for y in middle - 3, middle + 3:
            drawing.line([(10, y), (26, y)], width=_WIRE_WIDTH)
        symbols.speaker(drawing, (9.5, middle), 18)
    else:
        _SYMBOLS[part](drawing, (12, middle), 22)
    board = Box.around((_TERMINALS_X - 5, middle), 10, 8 * len(terminals) - 2)
    drawing.rectangle(board, symbols.BOARD if part == "amplifier" else CREAM, corner=1)
    for terminal, y in terminal_ys.items():
        drawing.text((board.centre[0], y), terminal, 3.2)
    for wire in wires:
        start = _TERMINALS_X, terminal_ys[wire.terminal]
        _draw_wire_to_pin_label(drawing, wire, start)
        space_for_shunts = 20 if len(shunts) > 1 else 0
        after_shunts = start[0] + space_for_shunts, start[1]
        _draw_series_components(drawing, wire, labels, after_shunts, _PIN_LABELS_X)
    _draw_shunts(drawing, part, labels, terminal_ys, _TERMINALS_X, _PIN_LABELS_X)
    return drawing


def first_tag(labels: Words) -> Drawing:
    """Draw the reader with only the four wires that it cannot do without."""
    return _reader_close_up(circuit.essential_reader_wires())


def latch_close_up(labels: Words) -> Drawing:
    """Draw the latch, with the two wires that it changes: the cells' and the button's."""
    drawing, parts, join = Drawing(_CLOSE_UP_WIDTH, 58), circuit.by_part(), _latch_join()
    cells, button = parts["cells"][0], next(wire for wire in parts["button"] if wire.through)
    latch_index = cells.through.index("latch")
    drawing.line([(1, 8), (24, 8)], WIRE_COLOURS[cells.colour], _WIRE_WIDTH)
    _draw_component(drawing, cells.through[latch_index - 1], labels, (11, 8), 1)
    _draw_wire_to_pin_label(drawing, cells, (46, 8))
    _draw_component(drawing, cells.through[latch_index + 1], labels, (57, 8), 1)

    drawing.rectangle(Box(22, 3, 24, 34), symbols.BOARD, corner=1)
    drawing.text((23.5, 8), "VIN", 3.2, "start")
    drawing.text((44.5, 8), "VOUT", 3.2, "end")
    drawing.text((23.5, 32), join.start[1], 3.2, "start")
    for index, wire in enumerate(parts["latch"]):
        drawing.text((44.5, 19 + 9 * index), wire.terminal, 3.2, "end")
        _draw_wire_to_pin_label(drawing, wire, (46, 19 + 9 * index))

    drawing.line([(22, 32), (4, 32), (4, 42), (34, 42), (34, 50)], WIRE_COLOURS["blue"], _WIRE_WIDTH)
    _draw_component(drawing, join.component, labels, (13, 32), 1)
    _draw_wire_to_pin_label(drawing, button, (26, 50))
    _draw_component(drawing, button.through[0], labels, (52, 50), 1)
    symbols.dot(drawing, (34, 50))
    symbols.button(drawing, (9, 50.5), 12)
    drawing.rectangle(Box(16, 47, 10, 6), CREAM, corner=1)
    drawing.text((21, 50), button.terminal, 3.2)
    return drawing


def _latch_join() -> circuit.Join:
    """Return the connection from the latch's input to the button."""
    return next(join for join in circuit.JOINS if join.start[0] == "latch")


def _draw_speaker_above(drawing: Drawing, box: Box, labels: Words) -> None:
    x, y = box.centre[0], box.y - 11
    for dx in -2, 2:
        drawing.line([(x + dx, y), (x + dx, box.y)], width=_WIRE_WIDTH)
    symbols.speaker(drawing, (x, y), 13)
    drawing.text((x, y - 9.5), f"{labels['speaker']}, 8 Ω", 3.2, bold=True)


def _reader_close_up(wires: list[Wire]) -> Drawing:
    """Draw the red PN532 board, with the three rows of holes that a builder must tell apart."""
    drawing = Drawing(_CLOSE_UP_WIDTH, 52)
    drawing.rectangle(Box(1, 2, 56, 48), symbols.READER, corner=2)
    for index, wire in enumerate(wire for wire in wires if wire.terminal != circuit.RESET):
        at = 52, 18 + 6.5 * index
        _draw_wire_to_pin_label(drawing, wire, at)
        drawing.disc(at, 2.6, WHITE)
        drawing.text((at[0] - 2.5, at[1]), wire.terminal, 3.2, "end")

    # The reset wire goes to one of the small holes along the top.
    pad = 40, 7
    resets = [wire for wire in wires if wire.terminal == circuit.RESET]
    for reset in resets:
        _draw_wire_to_pin_label(drawing, reset, pad)
    for index in range(10):
        drawing.disc((pad[0] - 2.4 * index, pad[1]), 1.5, WHITE)
    x, y = 40, 45.5
    for index in range(8):
        drawing.disc((x - 4.6 * index, y), 2.6, WHITE)
    for reset in resets:
        colour = WIRE_COLOURS[reset.colour]
        drawing.disc(pad, 3.6, line=colour)
        drawing.text((pad[0], pad[1] + 4.4), reset.terminal, 3.2, colour=colour, bold=True)
        # RSTO, in the bottom row, is crossed out because it is easy to mistake for the reset input.
        for slope in -2, 2:
            drawing.line([(x - 2, y - slope), (x + 2, y + slope)], RED, 0.5)
        drawing.text((x + 3, y), "RSTO", 3.2, "start", RED)

    # The two DIP switches must both be off, which selects the UART.
    drawing.rectangle(Box(8, 17, 13, 11), symbols.DARK)
    for slot in Box(9.5, 18.5, 10, 8).grid(2, 1, gap=2):
        drawing.rectangle(slot, GREY, line="none")
        drawing.rectangle(slot.below(slot.y + 4.5), WHITE, line="none")
    drawing.text((14.5, 33), "1 OFF, 2 OFF", 3.2, bold=True)
    return drawing


def _draw_wire_to_pin_label(drawing: Drawing, wire: Wire, start: Point) -> None:
    y = start[1]
    drawing.line([start, (_PIN_LABELS_X, y)], WIRE_COLOURS[wire.colour], _WIRE_WIDTH)
    drawing.rectangle(
        Box(_PIN_LABELS_X, y - 2.6, _CLOSE_UP_WIDTH - _PIN_LABELS_X - 0.3, 5.2), symbols.PICO, corner=1
    )
    drawing.text((_PIN_LABELS_X + 3.2, y), str(wire.pin), 3.4, bold=True)
    drawing.text((_PIN_LABELS_X + 6.4, y), HEADER[wire.pin], 3, "start")


def _row_y(row: float) -> float:
    return 4 + row * _PIN_PITCH


def _pin_position(pin: int) -> Point:
    return _CENTRE_X + circuit.side(pin) * _PICO_EDGE, _row_y(circuit.row(pin))


def _draw_pico(drawing: Drawing, labels: Words) -> None:
    used = {wire.pin for wire in circuit.wires()}
    board = Box(_CENTRE_X - _PICO_EDGE, _row_y(0), 2 * _PICO_EDGE, (circuit.ROWS + 1) * _PIN_PITCH)
    drawing.rectangle(board, symbols.PICO, corner=1.5)
    drawing.rectangle(Box.around((_CENTRE_X, board.y), 10, 5), symbols.METAL)
    drawing.text((_CENTRE_X, board.y), "USB", 2.8)
    drawing.text((1, _row_y(1.5)), labels["pico_from_above"], anchor="start")
    for pin, name in HEADER.items():
        (x, y), side = _pin_position(pin), circuit.side(pin)
        drawing.disc((x, y), 1.8, symbols.GOLD if pin in used else WHITE)
        drawing.text(
            (x - side * 3.2, y), str(pin), 2.8, colour=INK if pin in used else GREY, bold=pin in used
        )
        if pin in used:
            drawing.text((x - side * 5.8, y), name, 2.8, "start" if side < 0 else "end")


def _assign_rows(
    part: str, wires: list[Wire], taken_rows: set[tuple[int, int]]
) -> tuple[int, dict[str, int]]:
    """Return the part's side of the Pico and each terminal's row, and add its rows to `taken_rows`.

    A terminal is level with its pin, so that its wire is straight. One that has no such wire, like a supply,
    goes just above the others, or below them if another part has that row.
    """
    straight_wires = [wire for wire in wires if not wire.is_supply]
    side = circuit.side(straight_wires[0].pin)
    rows = {wire.terminal: circuit.row(wire.pin) for wire in straight_wires}
    rows_of_other_parts = {
        (circuit.side(wire.pin), circuit.row(wire.pin)) for wire in circuit.wires() if wire.part != part
    }
    if part == "latch":  # The terminal for the button goes in the gap between the latch's two wires.
        rows[_latch_join().start[1]] = max(rows.values()) - 1
    for terminal in [*(wire.terminal for wire in wires), *(shunt.terminal for shunt in circuit.shunts(part))]:
        if terminal not in rows:
            above = min(rows.values()) - 1
            rows[terminal] = max(rows.values()) + 1 if (side, above) in rows_of_other_parts else above
    span = {(side, row) for row in range(min(rows.values()), max(rows.values()) + 1)}
    if span & taken_rows or any(circuit.side(wire.pin) != side for wire in straight_wires):
        raise ValueError(f"{part}: the picture needs a part's pins together, on one side of the Pico")
    taken_rows |= span
    return side, rows


def _draw_supply_wire(drawing: Drawing, wire: Wire, end: Point) -> None:
    """Draw a power wire from its pin, on the Pico's right. For a part on the left, it goes over the top."""
    (x, y), colour = _pin_position(wire.pin), WIRE_COLOURS[wire.colour]
    if end[0] < _CENTRE_X:
        left = 2 * _CENTRE_X - x - 6
        waypoints = [(x, y), (x + 3, y), (x + 3, 0.6), (left, 0.6), (left, end[1]), end]
        drawing.line(waypoints, colour, _WIRE_WIDTH, name=wire.name)
    else:
        drawing.line([(x, y), (x + 6, y), (x + 6, end[1]), end], colour, _WIRE_WIDTH, name=wire.name)
        for joint in y, end[1]:
            symbols.dot(drawing, (x + 6, joint), colour)


def _draw_series_components(drawing: Drawing, wire: Wire, labels: Words, start: Point, end_x: float) -> None:
    """Draw the components on a horizontal wire. A lone one stays at the Pico's end, clear of any shunt."""
    (x, y), direction = start, 1 if end_x > start[0] else -1
    step = min(abs(end_x - x) / max(len(wire.through), 1), 14) * direction
    for index, name in enumerate(reversed(wire.through)):
        _draw_component(drawing, name, labels, (end_x - (index + 0.5) * step, y), direction)


def _draw_component(drawing: Drawing, name: str, labels: Words, at: Point, towards_pico: int) -> None:
    symbols.series_component(drawing, name, at, towards_pico)
    if name == "latch":  # The latch's label goes higher than its neighbours', which it would otherwise touch.
        drawing.text((at[0], at[1] - 8.4), f"{labels[name]}\nVOUT · VIN", 2.5)
    else:
        drawing.text((at[0], at[1] - (3.6 if name in labels else 2.5)), component_name(name, labels), 2.5)


def _draw_shunts(
    drawing: Drawing, part: str, labels: Words, terminal_ys: dict[str, float], edge: float, end_x: float
) -> None:
    """Draw the components from a part's terminals to its GND, between the part's edge and `end_x`."""
    direction = 1 if end_x > edge else -1
    distances = count(5.5, 12)
    for shunt in circuit.shunts(part):
        distance = 2 if shunt.component == circuit.LINK else next(distances)
        x, y, ground_y = edge + direction * distance, terminal_ys[shunt.terminal], terminal_ys["GND"]
        towards_ground = 1 if ground_y > y else -1
        if shunt.component == circuit.LINK:
            drawing.line([(edge, y), (x, y), (x, ground_y)], width=0.5)
        else:
            drawing.line([(x, y), (x, ground_y)], width=0.5)
            symbols.dot(drawing, (x, y))
            # Put the symbol in the widest gap between two horizontal wires.
            wire_ys = sorted(
                wire_y for wire_y in terminal_ys.values() if min(y, ground_y) <= wire_y <= max(y, ground_y)
            )
            gaps = sorted(pairwise(wire_ys), key=lambda gap: round(gap[0] - gap[1], 1))
            at = x, sum(gaps[0]) / 2
            symbols.shunt(drawing, shunt.component, at, towards_ground)
            side = direction if abs(end_x - x) > _VALUE_WIDTH else -direction
            value = component_name(shunt.component, labels)
            drawing.text((x + side * 2.4, at[1]), value, 2.5, "start" if side > 0 else "end")
        symbols.dot(drawing, (x, ground_y))
