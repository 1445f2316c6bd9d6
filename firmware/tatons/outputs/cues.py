"""Every cue, as data. A cue is a pattern of light with a tune. cue_selection.py says when each is played."""

from tatons.drivers.ring import SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Light = tuple[tuple[bytes, int], ...]
    Tune = tuple[tuple[int, int], ...]

# Every colour has some red in it, because on weak cells the red LEDs are the last that still light.
COLOURS = {
    "grass": 0x50FF00, "sand": 0xFFC000, "ice": 0x50C8FF,
    "bridge": 0xFF3800, "pebbles": 0xA020FF, "snow": 0xFFFFFF,
}  # fmt: skip
WHITE = 0xFFE0B0
ELF = 0x90FF50
OGRE = 0xFF1010
HIT = 0x48FF30  # This is purer than ELF, so the whole ring can show it brightly within the current limit.
AMBER = 0xFF8000
GROWN_UP = 0xFF40A0

# A picture is 12 letters, one for each slot, clockwise from the top. "#" is the cue's colour, "+" is that
# colour dimmed, and the letters in INKS have fixed colours.
INKS = {
    ord("."): 0, ord("O"): OGRE, ord("r"): 0xFF0000, ord("y"): 0xFFC000,
    ord("g"): 0x50FF00, ord("b"): 0x5060FF,
}  # fmt: skip
DARK = b"." * SLOTS
FULL = b"#" * SLOTS
ARCS = tuple(FULL[:lit] + DARK[lit:] for lit in range(SLOTS + 1))  # ARCS[n] lights the first n slots.

# These notes, in hertz, lie where the piezo is loudest: from 1.5 to 4 kHz.
G6, AB6, A6, BB6, B6, C7, D7, E7, F7, G7, A7, B7 = (
    1568, 1661, 1760, 1865, 1976, 2093, 2349, 2637, 2794, 3136, 3520, 3951
)  # fmt: skip

# show.py replaces these placeholders as they play. The first two become an arc of the time left, bright or
# dim, and TICK becomes a note whose pitch falls with that time.
TIME_LEFT = b"time"
TIME_LEFT_DIM = b"dim time"
TICK = -1
REST = 0


class Cue:
    """A `light` of (picture, ms) pairs and a `tune` of (hertz, ms) pairs, which start together.

    A picture should last 250 ms or more, since the ring limits its flashes. A `quiet` cue plays at about half
    volume.
    """

    def __init__(self, colour: int, light: "Light", tune: "Tune" = (), quiet: bool = False) -> None:
        self.colour = colour
        self.light = light
        self.tune = tune
        self.quiet = quiet
        self.ms = max(sum([ms for _, ms in light]), sum([ms for _, ms in tune]))


def dimmed(picture: bytes) -> bytes:
    return picture.replace(b"#", b"+")


def faint(colour: int) -> int:
    """Return the colour a third as bright. It spares the cells in the long waits between cues."""
    return (colour >> 16) // 3 << 16 | (colour >> 8 & 0xFF) // 3 << 8 | (colour & 0xFF) // 3


def pulse(picture: bytes, *beats: int) -> "Light":
    """Show the picture once for each beat, for that many quarter seconds, and dim it for one after each."""
    rest = (dimmed(picture), 250)
    return tuple(frame for count in beats for frame in ((picture, 250 * count), rest))


DIM_ARCS = tuple(dimmed(arc) for arc in ARCS)
PLAYERS = (b"#...........", b"#..........#", b"##.........#", b"##........##")
STOMPS = (b"......#.....", b"....#...#...", b"....#.#.#...")
OGRE_FACE = b"..#..###..#."
PAUSE_BARS = b"..###...###."
ALARM_CLOCK = b".##.#####.##"
SET_UP = b"#++++###++++"
SAD = b"....#####..."
LINE = b"#+...+#+...+"
NO_READER = b"#.....#....."

_RAINBOW = b"rrryyygggbbb"
_TWINKLE = ((b"r..y..g..b..", 250), (_RAINBOW, 500))


def _wheel() -> "Light":
    return tuple((_RAINBOW[at:] + _RAINBOW[:at], 250) for at in (9, 6, 3, 0))


# Each cue is built only when it is played. Built all at once, they would take 10 KB more of the heap.
CUES: "dict[str, Callable[[], Cue]]" = {
    # The terrains: each has its own colour, pattern, pulse and rhythm.
    "grass": lambda: Cue(
        COLOURS["grass"],
        pulse(b"#.#.#.#.#.#.", 1, 1),
        ((C7, 70), (E7, 110), (REST, 320), (E7, 70), (G7, 110)),
    ),
    "sand": lambda: Cue(
        COLOURS["sand"], pulse(b"...#######..", 4), ((E7, 250), (D7, 250), (C7, 250), (B6, 250))
    ),
    "ice": lambda: Cue(COLOURS["ice"], pulse(b"#..#..#..#..", 1, 3), ((B7, 50), (REST, 450), (A7, 700))),
    "bridge": lambda: Cue(
        COLOURS["bridge"], pulse(b"#####..#####", 3, 1), ((A6, 350), (D7, 350), (REST, 300), (A6, 150))
    ),
    "pebbles": lambda: Cue(
        COLOURS["pebbles"], pulse(b"##..##..##..", 1, 1, 1), ((C7, 40), (REST, 70), (F7, 40), (REST, 350)) * 3
    ),
    "snow": lambda: Cue(COLOURS["snow"], pulse(b"###.###.###.", 2, 2), ((G7, 420), (REST, 330), (E7, 420))),
    # A search.
    "go": lambda: Cue(ELF, ((b"##++++++++##", 250),), ((C7, 60), (G7, 100))),
    "hit": lambda: Cue(
        HIT, ((FULL, 500),), ((C7, 60), (REST, 20), (E7, 60), (REST, 20), (G7, 60), (REST, 20), (B7, 220))
    ),
    "miss": lambda: Cue(
        AMBER, ((b".....###....", 250), (b".....+++....", 350)), ((A6, 140), (REST, 80), (G6, 260))
    ),
    "already_out": lambda: Cue(
        WHITE, pulse(b"...#.....#..", 1) + ((DARK, 250),), ((D7, 50), (REST, 90), (D7, 50))
    ),
    "unknown": lambda: Cue(
        WHITE, ((b"##.##.......", 500), (b"......#.....", 250)), ((B6, 300), (REST, 200), (F7, 50))
    ),
    "two_at_once": lambda: Cue(
        WHITE,
        ((b"..##........", 250), (b".........##.", 250), (b"..##.....##.", 500)),
        ((C7, 90), (REST, 160), (G7, 90), (REST, 160), (C7, 60), (G7, 60), (C7, 60), (G7, 60)),
    ),
    "warning": lambda: Cue(
        AMBER, ((b"######......", 250), (b"......++++++", 250)) * 4, ((A7, 60), (REST, 65)) * 8
    ),
    "time_up": lambda: Cue(
        AMBER, pulse(ALARM_CLOCK, 1, 1, 3), ((G7, 50), (E7, 50)) * 9 + ((REST, 100), (C7, 350))
    ),
    "out_of_breath": lambda: Cue(
        ELF,
        ((b"##.......###", 500), (b"+...........", 500)) * 2,
        ((D7, 200), (E7, 100), (REST, 150), (A6, 120), (REST, 430)) * 2,
    ),
    "put_back": lambda: Cue(
        WHITE,
        (
            (b".#.........#", 250),
            (b"...#.....#..", 250),
            (b".....#.#....", 250),
            (DARK, 250),
            (b".....###....", 500),
            (DARK, 250),
        ),
        ((G7, 80), (REST, 170), (E7, 80), (REST, 170), (C7, 80), (REST, 420), (G6, 400)),
    ),
    "tokens_out": lambda: Cue(
        WHITE,
        ((b".....###....", 250), (b"...#.....#..", 250), (b"#.#.......#.", 750), (DARK, 250)),
        ((G6, 400), (REST, 200), (C7, 80), (REST, 170), (G7, 80), (REST, 170), (G7, 300)),
    ),
    "paused": lambda: Cue(
        WHITE, pulse(PAUSE_BARS, 3), ((G7, 120), (REST, 60), (E7, 120), (REST, 60), (C7, 500))
    ),
    "undone": lambda: Cue(
        AMBER,
        ((b".........###", 250), (b"......###...", 250), (b"...+++......", 500)),
        ((B7, 220), (REST, 40), (G7, 60), (REST, 40), (E7, 60), (REST, 40), (C7, 60)),
    ),
    "cheer": lambda: Cue(
        HIT,
        ((b"r.y.g.b.r.y.", 250), (b".g.b.r.y.g.b", 250), (b"r.y.g.b.r.y.", 250)),
        ((G7, 50), (REST, 40), (G7, 50), (REST, 40), (B7, 180), (REST, 40), (G7, 50), (REST, 40), (B7, 220)),
    ),
    "line_near": lambda: Cue(
        ELF,
        ((b".........#..", 250), (b".........##.", 250), (b".........###", 500)),
        ((C7, 210), (REST, 40), (E7, 210), (REST, 40), (G7, 150), (A7, 150), (B7, 200)),
    ),
    # The ogre, and the end.
    "ogre_near": lambda: Cue(
        OGRE,
        ((b"......##....", 500), (b".......###..", 350), (b"........####", 400)),
        ((G6, 100), (REST, 400), (AB6, 100), (REST, 250), (A6, 100), (REST, 100), (BB6, 100)),
    ),
    "ogre": lambda: Cue(OGRE, pulse(OGRE_FACE, 5), ((G6, 25), (REST, 15), (AB6, 25), (REST, 15)) * 10),
    "won": lambda: Cue(
        ELF,
        _wheel() + _TWINKLE + _wheel() + _TWINKLE + ((FULL, 1000),),
        (
            (G6, 130),
            (REST, 30),
            (C7, 130),
            (REST, 30),
            (E7, 130),
            (REST, 30),
            (G7, 350),
            (REST, 50),
            (E7, 130),
            (REST, 30),
            (G7, 600),
            (REST, 110),
        )
        * 2
        + ((A7, 130), (REST, 30), (A7, 130), (REST, 30), (B7, 680)),
    ),
    # Wah, wah, waaah... and a hiccup.
    "caught": lambda: Cue(
        OGRE,
        pulse(b"####.....###", 2)
        + pulse(b"..###...###.", 2)
        + pulse(SAD, 4)
        + ((DARK, 500), (OGRE_FACE, 500)),
        ((B6, 550), (REST, 200), (BB6, 550), (REST, 200))
        + ((A6, 100), (AB6, 100)) * 5
        + ((REST, 750), (G6, 50), (B7, 80)),
    ),
    # The bag itself.
    "hello": lambda: Cue(
        WHITE, _wheel(), ((C7, 160), (REST, 90), (G7, 80), (REST, 40), (E7, 80), (REST, 50), (G7, 300))
    ),
    "switch_off": lambda: Cue(
        WHITE,
        ((ARCS[9], 750), (ARCS[6], 750), (DIM_ARCS[3], 500)),
        ((G7, 500), (REST, 250), (E7, 500), (REST, 250), (C7, 450)),
    ),
    "reader_fault": lambda: Cue(GROWN_UP, pulse(NO_READER, 4, 4), ((G6, 900), (REST, 350)) * 2),
    "storage_fault": lambda: Cue(
        GROWN_UP, pulse(b"#...#...#...", 1, 4, 1), ((G6, 150), (REST, 350), (G6, 900), (REST, 350), (G6, 150))
    ),
    "battery_fault": lambda: Cue(
        OGRE,
        pulse(b"###.........", 4) + pulse(b"##..........", 2) + pulse(ARCS[1], 1),
        ((C7, 900), (REST, 350), (A6, 400), (REST, 350), (G6, 100)),
    ),
    "battery_flat_fault": lambda: Cue(
        OGRE,
        pulse(b"#.........##", 1, 1, 1, 1) + ((DARK, 750), (ARCS[1], 750)),
        ((C7, 250), (REST, 250), (A6, 250), (REST, 250)) * 2 + ((REST, 750), (G6, 750)),
    ),
    "recovered": lambda: Cue(
        ELF, ((NO_READER, 250), (b"##...###...#", 750)), ((G6, 80), (REST, 170), (C7, 250), (G7, 250))
    ),
    # Before a game.
    "card": lambda: Cue(
        GROWN_UP, ((b"##...###...#", 250), (b"###.#####.##", 250)), ((G7, 200), (REST, 40), (B7, 60))
    ),
    "new_game": lambda: Cue(
        ELF,
        tuple((ARCS[lit], 250) for lit in (3, 6, 9, 12)),
        ((G6, 60), (REST, 190), (C7, 60), (REST, 190), (E7, 60), (REST, 60), (G7, 380)),
    ),
    "old_game": lambda: Cue(
        WHITE,
        tuple((ARCS[lit], 250) for lit in (12, 9, 6, 3)),
        ((G7, 380), (REST, 120), (E7, 60), (REST, 190), (C7, 60), (REST, 70), (G6, 60)),
    ),
    "line": lambda: Cue(
        WHITE, ((LINE, 750), (DARK, 250)), ((A7, 500), (REST, 100), (A7, 50), (REST, 50), (A7, 50))
    ),
    "ask_line": lambda: Cue(
        WHITE,
        ((LINE, 500), (b".#.....#....", 250), (b"..#.....#...", 250), (DARK, 250)),
        ((A7, 500), (REST, 250), (C7, 120), (REST, 130), (G7, 250)),
    ),
    "waiting": lambda: Cue(
        AMBER,
        ((b"....#.......", 500), (b"....#.#.....", 500), (b"....#.#.#...", 750)),
        ((D7, 300), (REST, 200), (D7, 300), (REST, 200), (D7, 100), (REST, 100), (G7, 500)),
    ),
    # Set-up.
    "unlocked": lambda: Cue(
        GROWN_UP,
        ((b"##..#####..#", 250), (b"....#####.##", 500)),
        ((C7, 40), (REST, 60), (C7, 40), (REST, 260), (G7, 300)),
    ),
    "setup": lambda: Cue(
        GROWN_UP, ((SET_UP, 750), (DARK, 250)), ((E7, 50), (REST, 50)) * 3 + ((REST, 150), (A7, 250))
    ),
    "kept": lambda: Cue(
        GROWN_UP,
        ((b"+++++###++++", 250), (FULL, 500)),
        ((A7, 250), (REST, 100), (E7, 50), (REST, 50), (E7, 50), (REST, 50), (A7, 50)),
    ),
    "accepted": lambda: Cue(ELF, ((b"##.##.##.##.", 500),), ((E7, 70), (REST, 50), (A7, 260))),
    "refused": lambda: Cue(
        AMBER, pulse(b".##.##.##.##", 2, 1), ((AB6, 420), (REST, 80), (G6, 120), (REST, 80), (G6, 120))
    ),
}

# In calm mode, these gentler cues replace those of the same name.
CALM: "dict[str, Callable[[], Cue]]" = {
    "ogre": lambda: Cue(
        OGRE, pulse(OGRE_FACE, 5), ((C7, 200), (REST, 300), (G6, 200), (REST, 100), (C7, 400))
    ),
    "warning": lambda: Cue(
        AMBER,
        ((b"######......", 500), (b"......++++++", 500)),
        ((E7, 100), (REST, 100), (E7, 300), (REST, 100), (E7, 100)),
    ),
}
# fmt: on


def any_token() -> Cue:
    """The cue for a search with no target: four colours at once, and a tune that rises like a question."""
    light = ((b"r..y..g..b..", 750), (DARK, 250), (b"g..b..r..y..", 750))
    return Cue(
        WHITE, light, ((C7, 150), (REST, 100), (D7, 150), (REST, 100), (E7, 150), (REST, 350), (A7, 450))
    )


def player(number: int) -> Cue:
    """Say whose turn it is: a call, and then as many blinks and beeps as the player's number."""
    light = tuple(frame for dots in PLAYERS[:number] for frame in pulse(dots, 1))
    call = ((G6, 90), (REST, 30), (C7, 90), (REST, 30), (E7, 260), (REST, 500))
    return Cue(WHITE, ((b".###.....###", 500), (DARK, 500)) + light, call + ((G7, 130), (REST, 370)) * number)


def pass_to(number: int) -> Cue:
    """Pass the bag: a swish to the left, then the next player's number."""
    light = ((b".....+++####", 250), (b"+++.........", 250)) + pulse(PLAYERS[number - 1], 2)
    return Cue(WHITE, light, ((A6, 40), (C7, 40), (E7, 40), (REST, 380)) + ((G7, 60), (REST, 110)) * number)


def die(count: int) -> Cue:
    """Count out the ogre's steps, slowly enough for a child to move the pawn along."""
    light = tuple(frame for stomps in STOMPS[:count] for frame in pulse(stomps, 3))
    return Cue(OGRE, light, ((A6, 60), (G6, 240), (REST, 700)) * count)


GAP = Cue(WHITE, ((DARK, 500),))
SHORT_GAP = Cue(WHITE, ((DARK, 250),))
COUNTS = ("page", "value")
TALLIES = ("elf", "ogre")


def named(name: str, calm: bool = False) -> Cue:
    return CALM[name]() if calm and name in CALM else CUES[name]()


def counted(what: str, times: int) -> bytes:
    """Return the picture for a count so far. Pages and values start at different places on the ring."""
    turn = 6 if what == "page" else 3
    arc = ARCS[(times - 1) % SLOTS + 1] if times else DARK  # A count past 12 starts round the ring again.
    return arc[turn:] + arc[:turn]


def count(what: str, times: int) -> list[Cue]:
    """Count out a page's number or a value, with one more light and one beep for each."""
    colour, tune = (GROWN_UP, ((G6, 40),)) if what == "page" else (WHITE, ((A7, 200),))
    totals = range(1, times + 1)
    return [Cue(colour, ((counted(what, total), 300), (DARK, 250)), tune) for total in totals]


def tally(what: str, places: int) -> list[Cue]:
    """Count out a pawn's places quickly: a long note for each five, then a short one for each of the rest."""
    elf = what == "elf"
    five = ((C7, 60), (G7, 290)) if elf else ((A6, 60), (G6, 290))
    one = ((C7, 30), (G7, 40)) if elf else ((G6, 30), (REST, 40), (G6, 60))
    fives = places - places % 5
    sequence = []
    for total in list(range(5, fives + 1, 5)) + list(range(fives + 1, places + 1)):
        arc = ARCS[(total - 1) % SLOTS + 1]
        frame = arc if elf else bytes(reversed(arc)), 450 if total <= fives else 250
        sequence.append(Cue(ELF if elf else OGRE, (frame,), five if total <= fives else one))
    return sequence


def racer(number: int) -> Cue:
    """Name an elf by its dots and pips: when it is tapped, or before its place is counted out in a race."""
    return Cue(WHITE, ((PLAYERS[number - 1], 500),), ((A7, 40), (REST, 70)) * number)
