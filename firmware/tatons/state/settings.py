"""Declares every setting: its default, its valid values, and its place in the set-up menu."""

from tatons import rules
from tatons.core import validate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Settings = dict[str, Any]

# Each mode is a file in game/modes. The menu and `mode=next` step through them in this order, but leave out
# the story, which not every bag can tell.
MODES = ("relay", "race", "practice", "timer", "memory", "story")
# Each language has a folder of words in the host, and a voice pack. The first is the default.
LANGUAGES = ("en", "fr")
TURN_SECONDS = (10, 300)

_STEPPED_MODES = tuple(mode for mode in MODES if mode != "story")
_SWITCH = ("off", "on")
_FEWEST_TERRAINS = 2
_TURN_STEPS = (15, 30, 45, 60, 90, 120)


class Setting:
    """One setting. Its value is one of `choices`, or an integer in the inclusive range `numbers`.

    `key` is the terrain and the page number at which the menu offers it. Presses there go through `steps`,
    which by default are its choices or else all its numbers.
    """

    def __init__(
        self,
        name: str,
        default: "Any",
        choices: "tuple[Any, ...]" = (),
        numbers: "tuple[int, int] | None" = None,
        key: "tuple[str, int] | None" = None,
        steps: "tuple[int | str, ...]" = (),
    ) -> None:
        self.name = name
        self.default = default
        self.choices = choices
        self.numbers = numbers
        self.key = key
        if key and numbers and not (steps or choices):
            steps = tuple(range(numbers[0], numbers[1] + 1))
        self.steps = steps or choices

    def after(self, value: "Any") -> "int | str":
        """Return the step after this value, or the first step if the value is not one of them."""
        return self.steps[(self.steps.index(value) + 1) % len(self.steps) if value in self.steps else 0]

    def check(self, value: "Any") -> "Any":
        if isinstance(self.default, list):
            return check_circuit(self.name, value)
        if self.name == "terrains" and isinstance(value, list):
            return _check_terrains(value)
        if type(value) in (int, str) and value in self.choices:
            return value
        if not self.numbers:
            return validate.one_of(self.name, value, self.choices)
        others = ", ".join(str(choice) for choice in self.choices)
        return validate.integer(self.name, value, self.numbers[0], self.numbers[1], others)


def _own_seconds(player: int) -> Setting:
    """Declare one player's turn length in a race. The value 0 means that turn_seconds applies."""
    return Setting(f"player{player}_seconds", 0, (0,), TURN_SECONDS, ("sand", player + 1), (0,) + _TURN_STEPS)


def elf_of(name: str) -> int:
    """Return the elf whose turn length this setting is, or 0 for any other setting."""
    return int(name[len("player")]) if name.startswith("player") and name.endswith("_seconds") else 0


# A game keeps the values that these settings had when it began.
_OF_THE_GAME = (
    Setting("mode", rules.RELAY, MODES, key=("grass", 1), steps=_STEPPED_MODES),
    Setting("players", 2, numbers=(1, rules.MAX_PLAYERS), key=("sand", 1)),
    Setting("ogre_gap", 1, numbers=(1, rules.MAX_OGRE_GAP), key=("ice", 1)),
    Setting("turn_seconds", 60, numbers=TURN_SECONDS, key=("ice", 2), steps=_TURN_STEPS),
    Setting("circuit", "a", ("a", "b", "dealt", "taught"), key=("bridge", 1)),
    Setting("taught", rules.FACE_A, rules.TERRAINS),
    Setting(
        "terrains", len(rules.TERRAINS), numbers=(_FEWEST_TERRAINS, len(rules.TERRAINS)), key=("bridge", 3)
    ),
    Setting("line", "mark", ("mark", "random", "tapped"), (0, rules.MAX_PLACES - 1), key=("bridge", 4)),
    Setting("fair_play", "off", _SWITCH, key=("ice", 3)),
    Setting("turns", "rulebook", ("rulebook", "shared"), key=("grass", 3)),
) + tuple(_own_seconds(index + 1) for index in range(rules.MAX_PLAYERS))
# These settings are about the device and not the game, so they apply at once.
_OF_THE_POD = (
    Setting("volume", 3, numbers=(0, 3), key=("pebbles", 1)),
    Setting("brightness", 2, numbers=(0, 4), key=("pebbles", 2), steps=(1, 2, 3, 4)),
    Setting("calm", "off", _SWITCH, key=("pebbles", 3)),
    Setting("voice", "off", ("off",) + LANGUAGES + ("own",), key=("pebbles", 4)),
    Setting("lock", "off", _SWITCH, key=("snow", 4)),
    Setting("pixels", 12, numbers=(1, 60)),
    Setting("colour_order", "grb", ("grb", "rgb", "brg", "rbg", "gbr", "bgr")),
    Setting("direction", "clockwise", ("clockwise", "anticlockwise")),
)
ALL = _OF_THE_GAME + _OF_THE_POD
NAMES = tuple(setting.name for setting in ALL)
DEFAULTS = {setting.name: setting.default for setting in ALL}
OF_THE_GAME = NAMES[: len(_OF_THE_GAME)]


def named(name: str) -> Setting:
    return ALL[NAMES.index(validate.one_of("a setting", name, NAMES))]


def check(name: str, value: "Any") -> "Any":
    return named(name).check(value)


def check_circuit(name: str, value: "Any") -> list[str]:
    places = [validate.one_of("a terrain", place, rules.TERRAINS) for place in validate.a_list(name, value)]
    rules.check_circuit(places, list(rules.TERRAINS))
    return places


def _check_terrains(given: "list[Any]") -> list[str]:
    """Check a choice of terrains, and return it in the usual order."""
    for terrain in given:
        validate.one_of("a terrain", terrain, rules.TERRAINS)
        if given.count(terrain) > 1:
            raise validate.error("twice", "{field} is given twice", field=terrain)
    if len(given) < _FEWEST_TERRAINS:
        raise validate.error("few_terrains", "choose at least {low} terrains", low=_FEWEST_TERRAINS)
    return [terrain for terrain in rules.TERRAINS if terrain in given]


def terrains_in_use(value: "int | list[str]") -> list[str]:
    """Return the terrains that the setting `terrains` stands for. A number means the first so many."""
    return list(rules.TERRAINS[:value] if isinstance(value, int) else value)


def complete(given: "Any", rest: "Settings" = DEFAULTS) -> "Settings":
    """Return all the settings: the given ones, checked, and the others from `rest`."""
    settings = dict(rest)
    # The names are sorted so that every runtime reports the same error first.
    for name in sorted(validate.a_dict("settings", given)):
        settings[name] = check(name, given[name])
    return settings


def parse(words: list[str]) -> "Settings":
    """Return the changes that the words of a `set` command ask for."""
    if len(words) < 2:
        raise validate.error("set_usage", "set takes a setting and its value, as in: set players 3")
    name, values = words[0], words[1:]
    if name == "taught" or (name == "terrains" and values[0] in rules.TERRAINS):
        return {name: check(name, values)}
    if name == "circuit" and (len(values) > 1 or values[0] in rules.TERRAINS):
        return {name: "taught", "taught": check("taught", values)}
    value = check(name, validate.number_or_word(values[0]))
    if len(values) > 1:
        raise validate.error(
            "one_value", "{setting} takes one value, not {count}", setting=name, count=len(values)
        )
    return {name: value}
