"""Draws the breadboard from above, with every wire and leg in the hole that breadboard.py gives it."""

from tatons_host.device import circuit
from tatons_host.printing.build import breadboard, symbols
from tatons_host.printing.build.breadboard import COLUMNS, Component, Hole, Lead
from tatons_host.printing.build.drawing import Drawing
from tatons_host.printing.build.symbols import WIRE_COLOURS
from tatons_host.printing.sheet import CREAM, GREY, INK, WHITE, Box, Point
from tatons_host.words import Words

_HOLE_PITCH, _CENTRE_X = 4.3, 93
# The two edges are distances from the centre line: to the board's side, and to the parts that lie beside it.
_BOARD_EDGE, _PART_EDGE, _PART_WIDTH = 31, 56, 36
_LEAD_PITCH = 6.5


def draw(labels: Words) -> Drawing:
    drawing = Drawing(186, _row_y(breadboard.ROWS + 2))
    _draw_board(drawing)
    _draw_pico(drawing)
    leads, components = breadboard.layout()
    for component in components:
        _draw_component(drawing, component, labels)
    for part in breadboard.PARTS:
        if part_leads := [lead for lead in leads if lead.wire.part == part]:
            _draw_part(drawing, part, part_leads, labels)
    return drawing


def draw_voice(labels: Words) -> Drawing:
    """Draw only what the speaker adds. Its components lie close together, so their labels are set aside."""
    drawing = Drawing(186, _row_y(breadboard.ROWS + 2))
    _draw_board(drawing)
    _draw_pico(drawing)
    leads, components = breadboard.voice()
    for index, (name, ends) in enumerate(components):
        start, end = map(_hole_position, ends)
        x, y = start[0], (start[1] + end[1]) / 2
        if name == circuit.LINK:
            colour = ("purple", "black")[index]
            _draw_wire(
                drawing,
                [start, (x + 4 + 4 * index, start[1] + 8), (x + 4 + 4 * index, end[1] - 3), end],
                colour,
            )
            at = _CENTRE_X + _BOARD_EDGE + 2.5, start[1]
            drawing.text(at, _holes_text(ends), 3, "start", WIRE_COLOURS[colour], True)
            continue
        note = _CENTRE_X - 18, _row_y(17 + 2.5 * index + 1)
        drawing.line([note, (x, y)], GREY)
        _draw_note(drawing, note, "{}\n{}, {}".format(circuit.component_name(name, labels), *ends))
        drawing.line([start, end], INK, 0.5, name=name)
        for leg in start, end:
            drawing.disc(leg, 1.9, symbols.METAL)
        symbols.shunt(drawing, name, (x, y), 1)

    box = Box(_CENTRE_X + _PART_EDGE, _row_y(21), _PART_WIDTH, 40)
    drawing.rectangle(box, symbols.BOARD, corner=2)
    drawing.text((box.centre[0], box.y + 4), labels["amplifier"], 3.4, bold=True)
    for index, (wire, hole) in enumerate(leads):
        start, (x, y) = (box.x, _row_y(24 + 2.5 * index)), _hole_position(hole)
        bend = box.x - 5
        waypoints = [(bend, start[1]), (bend, y)] if wire.is_supply else [(bend, start[1]), (x + 4, y + 2.5)]
        _draw_wire(drawing, [start, *waypoints, (x, y)], wire.colour)
        drawing.disc(start, 2.2, WHITE, name=f"amplifier {wire.terminal}")
        drawing.text((box.x + 2.2, start[1]), labels["marked"][wire.terminal], 3, "start")
        at = (bend + 2, y) if wire.is_supply else (box.x - 5.5, start[1] - 2.3)
        drawing.text(at, hole.label, 3, "start", WIRE_COLOURS[wire.colour], True)
    return drawing


def _row_y(row: float) -> float:
    return 9 + row * _HOLE_PITCH


def _hole_position(hole: Hole) -> Point:
    index = COLUMNS.index(hole.column)
    # The groove down the middle makes e and f three holes apart.
    return _CENTRE_X + (index - 5.5 if index < 5 else index - 3.5) * _HOLE_PITCH, _row_y(hole.row)


def _draw_board(drawing: Drawing) -> None:
    board = Box(_CENTRE_X - _BOARD_EDGE, _row_y(-1), 2 * _BOARD_EDGE, (breadboard.ROWS + 2.5) * _HOLE_PITCH)
    drawing.rectangle(board, "#f7f6f1", corner=2)
    drawing.rectangle(Box.around(board.centre, _HOLE_PITCH, board.height - 0.4), "#e2e0d8", line="none")
    for column in COLUMNS:
        for row in range(1, breadboard.ROWS + 1):
            drawing.disc(_hole_position(Hole(column, row)), 1.4, GREY, line="none", name="hole")
        drawing.text(_hole_position(Hole(column, breadboard.ROWS + 1)), column, 2.8, bold=True)
    # Only these rows are numbered, because wires would cover the others' numbers.
    for row in 1, 10, 15, 20, 30:
        for side in -1, 1:
            drawing.text(
                (_CENTRE_X + side * (_BOARD_EDGE - 3.3), _row_y(row) - 0.2), str(row), 2.6, colour=GREY
            )


def _draw_pico(drawing: Drawing) -> None:
    (left, top), (right, bottom) = (_hole_position(breadboard.pin_hole(pin)) for pin in (1, circuit.ROWS + 1))
    drawing.rectangle(Box(left, top, right - left, bottom - top).inset(-2.2), symbols.PICO, corner=1)
    drawing.rectangle(Box.around((_CENTRE_X, top - 1), 12, 9), symbols.METAL)
    drawing.text((_CENTRE_X, top - 1), "USB")
    drawing.rectangle(Box.around((_CENTRE_X, _row_y(10.5)), 12, 12), symbols.DARK)
    drawing.text((_CENTRE_X, _row_y(14)), "Pico", 4, bold=True)
    for pin in circuit.HEADER:
        drawing.disc(_hole_position(breadboard.pin_hole(pin)), 2.2, symbols.GOLD, name="pin")
    drawing.text((left + 2, top), str(breadboard.pin_hole(1)), 2.8, "start", bold=True)
    drawing.text((right - 2, bottom), str(breadboard.pin_hole(circuit.ROWS + 1)), 2.8, "end", bold=True)


def _draw_component(drawing: Drawing, component: Component, labels: Words) -> None:
    name, (start, end) = component.name, map(_hole_position, component.ends)
    x, y = start[0], (start[1] + end[1]) / 2
    side = -1 if x < _CENTRE_X else 1
    holes = _holes_text(component.ends)
    if name == circuit.LINK:
        _draw_wire(drawing, [start, (x + side * 5, y), end], "purple")
        drawing.text(
            (_CENTRE_X + side * (_BOARD_EDGE + 1.5), y + 4), holes, 3, "end", WIRE_COLOURS["purple"], True
        )
        return
    if name == "piezo":
        drawing.disc((x, y), 17, line=INK)
    drawing.line([start, end], INK, 0.5, name=name)
    for leg in start, end:
        drawing.disc(leg, 1.9, symbols.METAL)
    if name == "piezo":
        symbols.piezo(drawing, (x, y), 6)
        _draw_note(drawing, (_CENTRE_X + 9, y + 6), f"{labels[name]}\n{holes}")
    elif name.endswith("Ω"):
        symbols.resistor(drawing, (x, y), upright=True, length=9)
        _draw_note(drawing, (x - side * 10, y - 1), f"{name}\n{holes}")
    else:
        symbols.shunt(drawing, name, (x, y), 1 if end[1] > start[1] else -1)
        drawing.line([(x - side * 8, y + 3), (x - side * 2, y)], GREY)
        _draw_note(drawing, (x - side * 17.2, y + 7), f"{name}\n+ " + _holes_text(component.ends, "\n− "))


def _holes_text(holes: tuple[Hole, Hole], separator: str = "\n") -> str:
    return separator.join(hole.label for hole in holes)


def _draw_note(drawing: Drawing, at: Point, text: str) -> None:
    lines = text.split("\n")
    width, height = max(15, 1.5 * max(map(len, lines)) + 1), 3.5 * len(lines) + 0.6
    drawing.rectangle(Box.around(at, width, height), WHITE, GREY, corner=1)
    drawing.text(at, text, 2.8, bold=True)


def _draw_part(drawing: Drawing, part: str, leads: list[Lead], labels: Words) -> None:
    """Draw a part on the side of the board that has most of its leads. The others go round the top."""
    sides = [circuit.side(lead.wire.pin) for lead in leads]
    side = max(sides, key=sides.count)
    leads = sorted(leads, key=lambda lead: lead.hole.row)
    near_leads = [lead for lead in leads if circuit.side(lead.wire.pin) == side]
    centre_y = _row_y(sum(lead.hole.row for lead in near_leads) / len(near_leads))
    box = Box.around((_CENTRE_X + side * (_PART_EDGE + _PART_WIDTH / 2), centre_y), _PART_WIDTH, 36)
    drawing.rectangle(box, symbols.BOARD if part == "reader" else CREAM, corner=2)
    drawing.text((box.centre[0], box.y + 4), labels[part], 3.4, bold=True)
    if draw_symbol := {"ring": symbols.ring, "button": symbols.button}.get(part):
        draw_symbol(drawing, (box.centre[0] + side * 9.5, centre_y + 3), 14)

    for index, (wire, hole) in enumerate(leads):
        start = _CENTRE_X + side * _PART_EDGE, centre_y + 3 + (index - (len(leads) - 1) / 2) * _LEAD_PITCH
        x, y = _hole_position(hole)
        bend = _CENTRE_X + side * (_PART_EDGE - 15), start[1]
        if circuit.side(wire.pin) == side:
            waypoints = [bend, (_CENTRE_X + side * (_BOARD_EDGE + 5), y)]
        else:
            far_x = _CENTRE_X - side * (_BOARD_EDGE + 2)
            waypoints = [bend, (bend[0], 1.5), (far_x, 1.5), (far_x, y)]
        _draw_wire(drawing, [start, *waypoints, (x, y)], wire.colour)
        drawing.disc(start, 2.2, WHITE, name=f"{part} {wire.terminal}")
        marked = labels["marked"].get(wire.terminal, wire.terminal)
        drawing.text((start[0] + side * 2.2, start[1]), marked, 3, "start" if side > 0 else "end")
        at = start[0] - side * 1.2, start[1] - 2.3
        drawing.text(at, hole.label, 3, "end" if side > 0 else "start", WIRE_COLOURS[wire.colour], True)


def _draw_wire(drawing: Drawing, points: list[Point], colour: str) -> None:
    drawing.line(points, WIRE_COLOURS[colour], 1, name="wire")
    for end in points[0], points[-1]:
        drawing.disc(end, 2.4, WIRE_COLOURS[colour], line="none")
