"""The circuit is the firmware's, and the breadboard picture, traced as a builder would, is the circuit."""

import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from tatons.boards import pins
from tatons_host.device import circuit
from tatons_host.printing.build import breadboard, breadboard_picture, wiring_pictures
from tatons_host.printing.build.guide import Guide

GUIDE = Guide("en")


def traced(svg):
    """The nets, from nothing but where shapes lie and how a breadboard is made."""
    shapes = defaultdict(list)
    for element in ElementTree.fromstring(svg).iter():
        if name := element.get("class"):
            points = element.get("points", f"{element.get('cx')},{element.get('cy')}").split()
            shapes[name].append([tuple(map(float, point.split(","))) for point in points])
    holes = {at for (at,) in shapes.pop("hole")}
    middle = sum(x for x, _ in holes) / len(holes)
    pico = [at for (at,) in shapes.pop("pin")]
    left, right = (sorted(at for at in pico if (at[0] < middle) == side) for side in (True, False))
    things = list(zip(circuit.HEADER.values(), left + right[::-1], strict=True))  # Anticlockwise from USB.
    wires = [(points[0], points[-1]) for points in shapes.pop("wire")]
    terminals = {points[0]: name for name, found in shapes.items() for points in found if len(points) == 1}
    legs = [
        (name, at) for name, found in shapes.items() for points in found if len(points) == 2 for at in points
    ]

    plugged = [at for _, at in things + legs] + [at for wire in wires for at in wire if at not in terminals]
    assert set(plugged) <= holes, "something ends beside a hole"
    assert len(set(plugged)) == len(plugged), "two things share a hole"

    def strip(at):
        return (at[0] < middle, at[1]) if at in holes else at

    nets = defaultdict(set)
    for name, at in things + legs + [(name, at) for at, name in terminals.items()]:
        nets[strip(at)].add(name)
    grounds = [strip(at) for name, at in things if name == "GND"]  # They are joined inside the Pico.
    for one, other in [*((strip(a), strip(b)) for a, b in wires), *((grounds[0], each) for each in grounds)]:
        joined, before = nets[one] | nets[other], (nets[one], nets[other])
        nets.update({key: joined for key, net in nets.items() if any(net is each for each in before)})
    return {frozenset(net) for net in nets.values() if len(net) > 1}


def wanted():
    nets = [
        {"3V3", "reader VCC"},
        {"VSYS", "ring 5V", "220 µF"},
        {"GND", "reader GND", "ring GND", "button COM", "220 µF"},
        {f"GP{pins.READER_TX}", "reader SCL (RXD)"},
        {f"GP{pins.READER_RX}", "reader SDA (TXD)"},
        {f"GP{pins.BUTTON}", "button NO"},
        {f"GP{pins.RING}", "330 Ω"},
        {"330 Ω", "ring DI"},
        {f"GP{pins.PIEZO_A}", "470 Ω"},
        {"470 Ω", "piezo"},
        {"piezo", f"GP{pins.PIEZO_B}"},
    ]
    return set(map(frozenset, nets))


@pytest.mark.parametrize("moved", [{}, {"BUTTON": 10, "RING": 17}, {"READER_TX": 0, "READER_RX": 1}])
def test_the_breadboard_pictures_connections_are_the_circuits(monkeypatch, moved):
    for name, gpio in moved.items():
        monkeypatch.setattr(pins, name, gpio)
    assert traced(breadboard_picture.draw(GUIDE.labels).svg()) == wanted()


def test_the_voice_on_the_breadboard_has_the_pods_filter():
    assert traced(breadboard_picture.draw_voice(GUIDE.labels).svg()) == {
        frozenset({"VBUS", "amplifier VIN"}),
        frozenset({f"GP{pins.SPEAKER}", "4.7 kΩ"}),
        frozenset({"4.7 kΩ", "330 Ω", "100 nF", "amplifier A+"}),
        frozenset({"GND", "330 Ω", "100 nF", "amplifier GND"}),
    }


def test_the_voice_takes_no_hole_or_spare_row_that_the_rest_uses():
    def holes(leads, components):
        return {hole for _, hole in leads} | {hole for _, ends in components for hole in ends}

    def spare_rows(taken):
        return {(hole.column < "f", hole.row) for hole in taken if hole.row > circuit.ROWS}

    remedy, ring = breadboard.flicker_remedy()
    voice, rest = holes(*breadboard.voice()), holes(*breadboard.layout()) | holes([(None, ring)], remedy)
    assert not voice & rest
    assert not spare_rows(voice) & spare_rows(rest)


def test_the_tracing_notices_a_wire_in_the_next_row():
    svg = breadboard_picture.draw(GUIDE.labels).svg()
    y = re.search(r',([\d.]+)" fill="none" stroke="#1b5fd0"', svg)
    assert traced(f"{svg[: y.start(1)]}{float(y[1]) - 4.3:.1f}{svg[y.end(1) :]}") != wanted()


def test_the_table_of_holes_is_what_fits_a_pico_on_a_real_breadboard():
    (table,) = [
        block.table for chapter in GUIDE.chapters for block in chapter.blocks if block.picture == "breadboard"
    ]
    holes = {part: re.findall(r"\b[a-j]\d+", text) for part, text in table[1:]}
    assert holes["Pico"] == ["c1", "h20"]
    assert holes["220 µF"] == ["i2", "i3"], "its long leg goes beside VSYS, pin 39"
    assert holes["Reader"] == ["a8", "j5", "a7", "a6"]


def test_every_hole_that_leads_to_a_pin_has_that_pin_s_name_beside_it():
    blocks = [block for chapter in GUIDE.chapters if chapter.name == "breadboard" for block in chapter.blocks]
    texts = [text for block in blocks for text in block.bullets]
    texts += [text for block in blocks for part, text in block.table[1:] if part != "Pico"]
    for draw in breadboard_picture.draw, breadboard_picture.draw_voice:
        texts += [label.text for label in draw(GUIDE.labels).labels]
    found = re.findall(r"\b([abij])(\d+)\b(?: \((\w+)\))?", "\n".join(texts))
    named = {(column, int(row), name) for column, row, name in found}
    assert [hole for hole in named if hole[1] <= circuit.ROWS and not hole[2]] == []
    assert named >= {("a", 7, "GP5"), ("a", 6, "GP4"), ("j", 5, "3V3"), ("i", 20, "GP16"), ("i", 1, "VBUS")}


def test_the_guide_opens_with_the_reader_s_four_wires():
    first, second, *_ = GUIDE.chapters[0].blocks
    assert "five minutes" in first.heading
    assert [row[1:] for row in second.table[1:]] == [
        ["**GND**", "8"],
        ["**3V3**", "36"],
        ["**GP5**", "7"],
        ["**GP4**", "6"],
    ]
    assert [row[0][-3:] for row in second.table[3:]] == ["SDA", "SCL"]


@pytest.mark.parametrize(
    ("moved_to", "cause"), [(25, "GP25 is not on the Pico's edge"), (22, "pins together")]
)
def test_pins_that_cannot_be_drawn_are_refused(monkeypatch, moved_to, cause):
    monkeypatch.setattr(pins, "READER_RESET", moved_to)
    with pytest.raises(ValueError, match=cause):
        wiring_pictures.whole(GUIDE.labels)


def test_every_pin_of_the_firmware_has_one_wire():
    not_wires = {"READER_UART", "READER_BAUD"}
    used = [f"GP{value}" for name, value in vars(pins).items() if name.isupper() and name not in not_wires]
    wired = [circuit.HEADER[wire.pin] for wire in circuit.wires()]
    assert sorted(name for name in wired if name.startswith("GP")) == sorted(used)


def test_the_header_is_the_picos():
    assert [pin for pin, name in circuit.HEADER.items() if name.endswith("GND")] == list(range(3, 39, 5))
    assert [circuit.gpio(number) for number in (0, 4, 15, 16, 22, 28)] == [1, 6, 20, 21, 29, 34]
    assert [circuit.HEADER[pin] for pin in (36, 39, 40)] == ["3V3", "VSYS", "VBUS"]


def test_the_power_path_is_safe_and_the_serial_lines_cross():
    by_end = {(wire.part, wire.terminal): wire for wire in circuit.wires(latch=False)}
    cells = by_end["cells", "+"]
    assert (circuit.HEADER[cells.pin], cells.through) == ("VSYS", ("fuse", "switch", "diode"))
    assert circuit.HEADER[by_end["reader", "VCC"].pin] == "3V3"
    assert by_end["reader", "SCL (RXD)"].pin == circuit.gpio(pins.READER_TX)
    assert by_end["reader", "SDA (TXD)"].pin == circuit.gpio(pins.READER_RX)


def test_the_latch_comes_after_the_switch_and_never_touches_the_buttons_pin():
    wires = {wire.name: wire for wire in circuit.wires()}
    assert wires["cells_plus"].through == ("fuse", "switch", "latch", "diode")
    assert wires["latch_off"].pin == circuit.gpio(pins.LATCH_OFF)
    assert wires["button_no"].through == ("1N4148",)
    assert circuit.Join(("latch", "A"), "1N4148", ("button", "NO")) in circuit.JOINS


def test_the_amplifiers_pull_up_cannot_lift_its_pin_past_the_rp2040s_limit():
    """Adafruit's board file has 10 kΩ from SD to VIN. The RP2040's limit is 0.5 V above its 3.3 V."""
    (pull_down,) = [shunt.component for shunt in circuit.shunts("amplifier") if shunt.terminal == "SD"]
    kilohms, highest_vsys = float(pull_down.removesuffix(" kΩ")), 5.5
    assert highest_vsys * kilohms / (10 + kilohms) < 3.3
    assert 3.3 / kilohms < 4, "the pin must still drive SD high, with its default 4 mA"


def test_the_amplifiers_picture_has_its_pins_in_the_modules_order():
    svg = wiring_pictures.close_up("amplifier", GUIDE.labels).svg()
    assert re.findall(r">(A\+|A−|SD|VIN|GND)<", svg)[:5] == ["A+", "A−", "SD", "VIN", "GND"]


def test_the_whole_picture_names_every_wire_once():
    svg = wiring_pictures.whole(GUIDE.labels).svg()
    assert [wire.name for wire in circuit.wires() if svg.count(f'class="{wire.name}"') != 1] == []


@pytest.mark.parametrize(
    ("shopping", "wired"),
    [
        ("breadboard", ["reader", "ring", "piezo", "button", "amplifier"]),
        ("pod", ["reader", "ring", "piezo", "button", "cells", "amplifier"]),
        ("board", ["reader", "ring", "piezo", "button", "cells", "amplifier"]),
    ],
)
def test_each_list_has_all_that_its_step_wires(shopping, wired):
    bought = " ".join(row[1] for row in GUIDE.parts_table(shopping)).lower()
    needed = [*wired, *(name for wire in circuit.wires(False) if wire.part in wired for name in wire.through)]
    needed += [shunt.component for shunt in circuit.SHUNTS if shunt.part in wired]
    assert [name for name in needed if name != circuit.LINK and name.lower() not in bought] == []
