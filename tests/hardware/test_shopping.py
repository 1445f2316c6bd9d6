"""One order buys everything: the lists against the steps' own words, the kit, the circuit and the models."""

import re

import pytest

from tatons.rules import TERRAINS, TOKENS_PER_TERRAIN
from tatons.state.cards import NAMES
from tatons_host.device import circuit
from tatons_host.printing import book, tokens
from tatons_host.printing.build import breadboard, model, parts, patterns
from tatons_host.printing.build.guide import LINK, Guide
from tatons_host.words import LANGUAGES, load

GUIDE = Guide("en")
CHAPTERS = {
    "phone": ["tokens"],
    "breadboard": ["tokens", "breadboard"],
    "pod": ["tokens", "pod"],
    "bag": ["bag"],
}
MATERIALS = re.compile(
    r"\b(sticker|2 mm card|PVA|hot glue|superglue|texture|stiff paper|clear tape|cloth bag|tub|USB|"
    r"breadboard|diode|solder|heat-shrink|dark blue|white|PLA|foam tape|cable tie|strap|screw|nut|cells|"
    r"switch|button|piezo|capacitor|resistor|speaker|amplifier|"
    r"canvas|cotton tape|cotton|felt|hook-and-loop)s?\b",
    re.IGNORECASE,
)
# Words that name no purchase there: the reader's own switch, and ways that a step only offers.
NOT_BOUGHT = {
    "phone": {"superglue"},
    "breadboard": {"superglue", "switch"},
    "pod": {"tub"},
    "bag": {"switch"},
}


def amounts(name, key):
    (quantity,) = [quantity for each, quantity, _ in parts.LISTS[name] if each == key]
    return [int(number) for number in re.findall(r"\d+", quantity)]


@pytest.mark.parametrize("name", CHAPTERS)
def test_whatever_a_step_uses_is_on_its_route_s_list(name):
    blocks = [block for each in GUIDE.chapters if each.name in CHAPTERS[name] for block in each.blocks]
    steps = [
        text for block in blocks if block.heading[:1].isdigit() for text in (*block.text, *block.bullets)
    ]
    if name != "bag":
        kit = load("en")["print"]
        steps += [
            kit["cards"]["backs_note"],
            kit["making"]["sections"][0]["text"]["other"][0].split(",")[0],
            "cloth bag",
        ]
    used = {word.lower() for word in MATERIALS.findall(LINK.sub(r"\1", " ".join(steps)))}
    bought = " ".join(row[1] for row in GUIDE.parts_table(name)).lower()
    assert len(used) > 4
    assert {word for word in used - NOT_BOUGHT[name] if word not in bought} == set()


@pytest.mark.parametrize("route", parts.ROUTES)
def test_each_route_has_enough_for_the_printed_game(route):
    count = len(TERRAINS) * TOKENS_PER_TERRAIN
    assert amounts(route, "tags")[0] >= count + len(NAMES) + 4
    assert (
        amounts(route, "card")[0] * (210 // tokens.TOKEN_DIAMETER) * (297 // tokens.TOKEN_DIAMETER)
        >= 2 * count
    )
    assert amounts(route, "textures") == [len(TERRAINS)]


def test_only_the_ways_that_read_tags_buy_stickers_and_only_a_bag_buys_a_pico():
    bought = {way: " ".join(row[1] for row in GUIDE.shopping_list(way)) for way in parts.WAYS}
    assert all("Textures" in text and "cloth bag" in text for text in bought.values())
    assert [way for way, text in bought.items() if "stickers" in text] == ["phone", "bag"]
    assert [way for way, text in bought.items() if "Pico" in text] == ["bag"]


@pytest.mark.slow
def test_there_is_paper_for_the_kit_even_on_one_side():
    assert amounts("phone", "paper")[0] >= book.make("en", "a4").pages


def test_there_is_enough_wire_and_filament():
    leads, components = breadboard.layout()
    jumpers = [lead for lead in leads if lead.wire.part != "button"]
    components += breadboard.flicker_remedy()[0] + breadboard.voice()[1]
    jumpers += [each for each in components if each.name == circuit.LINK]
    assert amounts("breadboard", "jumpers")[0] >= len(jumpers)
    assert amounts("pod", "wire")[0] * 100 >= 15 * (
        len(circuit.wires()) + 4
    )  # The speaker's and the switch's.
    grams = {piece: figures["grams"] for piece, figures in model.sliced().items()}
    assert amounts("pod", "filament")[0] >= 1.2 * (grams["pod-body"] + grams["pod-cover"])
    assert amounts("pod", "blue_filament")[0] >= 1.2 * grams["pod-tap-rim"]


def test_the_pattern_s_pieces_fit_the_cloth():
    def pieces(key, width, height):
        across, down = amounts("bag", key)
        return (10 * across // width) * (10 * down // height)

    cut, pod = patterns.SIDE + 2 * patterns.SEAM, model.pod()
    assert pieces("cotton", cut + 7, cut) >= 10 + 4  # A collar's panel is 7 mm wider than a square.
    assert pieces("canvas", patterns.SIDE, patterns.SIDE) >= 5
    assert pieces("felt", 2 * pod["height"] + pod["width"], pod["depth"] + patterns.SEAM) >= 1
    assert 10 * amounts("bag", "cotton_tape")[0] >= patterns.OPENING + 2 * patterns.SEAM
    assert amounts("bag", "hook_and_loop")[0] >= 2 * 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_totals_add_up_and_the_first_page_gives_them(language):
    guide, totals = Guide(language), {}
    for name in parts.LISTS:
        *lines, totals[name] = (
            float(row[3].strip("*").replace(",", ".")) for row in guide.parts_table(name)[1:]
        )
        assert sum(lines) == pytest.approx(totals[name])
    (steps,) = [block.table for block in guide.chapters[0].blocks if block.table and block.heading]
    assert [re.findall(r"\[(\d+)\]", row[-1]) for row in steps[1:]] == [
        [str(round(totals[route]))] for route in parts.ROUTES
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_route_s_column_is_its_whole_list(language):
    guide = Guide(language)
    (page,) = [chapter for chapter in guide.chapters if chapter.name == "parts"]
    heads, *rows = page.blocks[0].table
    for column, route in enumerate(parts.ROUTES, 3):
        assert heads[column] == guide.words["lists"][route]
        priced = [[*row[:3], row[column]] for row in rows if row[column]]
        assert sorted(priced) == sorted(guide.parts_table(route)[1:])


def test_the_first_page_says_what_is_bought_twice():
    assert "twice" in " ".join(text for block in GUIDE.chapters[0].blocks for text in block.text)


def test_every_piezo_on_the_breadboard_s_list_fits_its_holes():
    pitches = {"PS1240P02BT": 5, "PS1740P02E": 10}
    named = re.findall(r"PS\d\w+", " ".join(row[1] for row in GUIDE.parts_table("breadboard")))
    ((one, other),) = [ends for name, ends in breadboard.layout()[1] if name == "piezo"]
    assert named
    assert [pitches[name] for name in named] == pytest.approx(
        [2.54 * (other.row - one.row)] * len(named), abs=0.3
    )


def test_the_pod_s_list_rules_out_the_yd_rp2040():
    assert any("YD-RP2040" in row[2] for row in GUIDE.parts_table("pod"))


def test_the_remedy_for_flicker_puts_a_diode_between_vsys_and_the_ring():
    def strip(hole):
        return hole.column < "f", hole.row

    leads, components = breadboard.layout()
    (link, diode), ring = breadboard.flicker_remedy()
    (supply,) = [hole for wire, hole in leads if (wire.part, wire.terminal) == ("ring", "5V")]
    taken = [hole for _, hole in leads] + [hole for _, ends in components for hole in ends]
    assert link.ends[0] == supply
    assert [strip(link.ends[1]), strip(ring)] == [strip(hole) for hole in diode.ends]
    assert all(hole.row > circuit.ROWS and strip(hole) not in map(strip, taken) for hole in diode.ends)
    under = [hole.row for _, ends in components for hole in ends if hole.column == diode.ends[0].column]
    assert max(under) < min(hole.row for hole in diode.ends), "it would lie on another component"
    assert len({*link.ends, *diode.ends, ring}) == 5
    assert diode.name in " ".join(row[1] for row in GUIDE.parts_table("breadboard"))
