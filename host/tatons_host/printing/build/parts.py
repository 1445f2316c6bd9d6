"""The parts lists (bills of materials) of the build guide.

Each line is the part's key in build.toml, the quantity, and the price in euro cents of that whole quantity.
"""

from tatons.rules import TERRAINS, TOKENS_PER_TERRAIN
from tatons.state import cards

# These are the guide's three ways to build, and each one's list is complete. So are "screen", which has no
# electronics, and "board", the pod with a carrier board. The other two lists are optional extras.
ROUTES = ("phone", "breadboard", "pod")
# This gives the list for each way of playing. A built bag starts as the breadboard, which needs no soldering.
WAYS = {"screen": "screen", "phone": "phone", "bag": "breadboard"}

# Each token, elf and card takes a sticker. The lists add a few spare ones.
STICKERS = len(TERRAINS) * TOKENS_PER_TERRAIN + len(cards.ELVES) + len(cards.DECK)

_TOKENS = [("textures", "6", 300), ("pva", "50 ml", 200), ("cloth_bag", "1", 200)]
_GAME = [
    ("tags", "35", 875),
    *_TOKENS,
    ("paper", "25", 250),
    ("card", "2", 150),
    ("hot_glue", "5", 100),
    ("clear_tape", "3 m", 150),
]
_COMMON_ELECTRONICS = [
    ("usb_cable", "1", 250),
    ("piezo", "1", 70),
    ("button", "1", 150),
    ("resistors", "2", 10),
    ("capacitor", "1", 15),
]
_COMMON_POD_PARTS = [
    ("reader", "1", 400),
    ("ring", "1", 200),
    ("amplifier", "1", 150),
    ("speaker", "1", 130),
    ("filter_and_pull_down", "4", 25),
    *_COMMON_ELECTRONICS,
    ("switch", "1", 30),
    ("cells", "3", 150),
    ("fuse", "1", 30),
    ("diode", "1", 10),
    ("solder", "10 g", 200),
    ("superglue", "3 g", 150),
    ("heat_shrink", "30 cm", 30),
    ("screws", "4", 50),
    ("strap", "20 cm", 20),
    ("filament", "120 g", 240),
    ("blue_filament", "10 g", 20),
]
# This is the price of ten carrier boards. The "board" list has five, which is the smallest order.
_TEN_BOARDS_CENTS = 1500

LISTS = {
    "screen": [*_TOKENS, ("paper", "10", 100), ("cereal_box", "1", 0), ("double_sided_tape", "2 m", 150)],
    "phone": _GAME,
    "breadboard": [
        *_GAME,
        ("pico_with_pins", "1", 600),
        ("reader_with_socket", "1", 1800),
        ("ring_with_socket", "1", 600),
        ("amplifier_with_socket", "1", 800),
        ("filter", "3", 20),
        *_COMMON_ELECTRONICS,
        ("breadboard", "1", 250),
        ("jumpers", "12", 100),
        ("ring_diode", "1", 10),
        ("tub", "1", 200),
        ("clip_leads", "2", 100),
    ],
    "pod": [
        *_GAME,
        ("pico", "1", 450),
        *_COMMON_POD_PARTS,
        ("holder", "1", 80),
        ("wire", "4 m", 160),
        ("cable_tie", "1", 5),
        ("foam_tape", "30 cm", 30),
    ],
    "board": [
        *_GAME,
        ("pico_with_pins", "1", 600),
        *_COMMON_POD_PARTS,
        ("carrier", "5", 1000),
        ("sockets", "3", 80),
        ("pins", "1", 20),
        ("xh_leads", "4", 160),
        ("ph_leads", "2", 80),
        ("holder_with_plug", "1", 120),
        ("board_diodes", "2", 10),
        ("board_screws", "3", 30),
    ],
    "latch": [("latch", "1", 600), ("latch_diodes", "2", 10)],
    "bag": [
        ("cotton", "60 × 90 cm", 400),
        ("canvas", "30 × 45 cm", 300),
        ("felt", "40 × 10 cm", 100),
        ("cotton_tape", "40 cm", 50),
        ("hook_and_loop", "20 cm", 100),
        ("thread", "20 m", 100),
    ],
}


def euros(name: str) -> float:
    """Return the total price of the named list."""
    return sum(cents for _, _, cents in LISTS[name]) / 100


def price_of(*keys: str) -> float:
    """Return the total price of these parts, in euros."""
    cents = {key: price for lines in LISTS.values() for key, _, price in lines}
    return sum(cents[key] for key in keys) / 100


def ten_carrier_builds_euros() -> float:
    """Return the price of ten bags with carrier boards. Only the boards get a discount for the quantity."""
    return 10 * (euros("board") - price_of("carrier")) + _TEN_BOARDS_CENTS / 100


def pod_upgrade_euros() -> float:
    """Return what the pod costs someone who has built the breadboard, and reuses its Pico and other parts."""
    owned = {"pico", *(key for key, _, _ in LISTS["breadboard"])}
    return price_of(*(key for key, _, _ in LISTS["pod"] if key not in owned))
