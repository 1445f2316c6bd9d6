"""Parses and prints settings for scenarios, backups and commands. The firmware validates the values."""

from tatons.core import validate
from tatons.rules import TERRAINS
from tatons.state import settings
from tatons_host.typed.text import is_digits, suggested
from tatons_host.typed.words import name_and_value, pairs, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tatons.state.settings import Settings

NAMES = settings.NAMES


def known_name(typed: str, known: tuple[str, ...] = NAMES) -> str:
    """Return the setting's name, accepting - for _. Raise ValueError, with a suggestion, if it is unknown."""
    name = typed.replace("-", "_")
    if name not in known:
        raise suggested(
            validate.error("no_setting", "there is no setting {word}", word=validate.shown(typed)),
            name,
            known,
        )
    return name


def add(chosen: "Settings", name: str, values: list[str]) -> None:
    """Check one setting and add it to `chosen`, or raise ValueError with the cause."""
    if not values:
        raise validate.error(
            "needs_value", "{setting} needs a value: {choices}", setting=name, choices=choices(name)
        )
    try:
        changes = settings.parse([name] + values)
    except ValueError:
        _suggest_word(settings.named(name), values)
        raise
    for changed, value in changes.items():
        if chosen.setdefault(changed, value) != value:
            raise validate.error(
                "twice_differs", "{setting} is given twice, with different values", setting=changed
            )


def _suggest_word(setting: settings.Setting, values: list[str]) -> None:
    """Raise a more helpful ValueError than the firmware's, if a word is misspelt."""
    allowed = [choice for choice in setting.choices if isinstance(choice, str)]
    if setting.name == "circuit" and (len(values) > 1 or values[0] in TERRAINS):
        allowed = list(TERRAINS)
    if setting.name == "terrains" and len(values) > 1 and not is_digits(values[0]):
        allowed = list(TERRAINS)
    if len(values) != 1 and allowed != list(TERRAINS):
        return
    for value in values:
        if allowed and value not in allowed and not (setting.numbers and is_digits(value)):
            error = validate.error(
                "cannot_have",
                "{setting} cannot have {value}",
                setting=setting.name,
                value=validate.shown(value),
            )
            raise suggested(error, value, allowed)


def from_text(text: str) -> "Settings":
    """Parse changes such as `players=3 mode=race`. The first one may also be written `players 3`."""
    first, assigned = pairs(text)
    chosen: Settings = {}
    if words(first):
        assigned.insert(0, name_and_value(first))
    for name, value in assigned:
        add(chosen, known_name(name.lower()), words(value))
    if not chosen:
        raise validate.error("change_usage", "write a change as NAME=VALUE, as in: tatons config players=3")
    return chosen


def shown(value: object) -> str:
    return " ".join(value) if isinstance(value, list) else str(value)


def choices(name: str) -> "str | ValueError":
    """Describe the values that a setting accepts. Call str() on the result to print it.

    A description that needs translating is returned as an error object, because that carries the code by
    which the page translates it when it is part of an error message.
    """
    setting = settings.named(name)
    if isinstance(setting.default, list):
        return validate.error("terrains", "terrains, clockwise from the line")
    listed = ", ".join(str(choice) for choice in setting.choices)
    if not setting.numbers:
        return listed
    low, high = setting.numbers
    if name.endswith("_seconds") and listed:
        return validate.error(
            "own_range", "{low} to {high}, or {words} for turn_seconds", low=low, high=high, words=listed
        )
    if name == "terrains":
        return validate.error("range_or_names", "{low} to {high}, or their names", low=low, high=high)
    if listed:
        return validate.error("or_range", "{words}, or {low} to {high}", words=listed, low=low, high=high)
    return validate.error("range", "{low} to {high}", low=low, high=high)


def listing(chosen: "Settings") -> list[str]:
    """Return a line for each setting, with its choices. Any that only a newer firmware knows come last."""
    known = [name for name in NAMES if name in chosen]
    lines = [commented(f"{name} = {shown(chosen[name])}", str(choices(name))) for name in known]
    return lines + [f"{name} = {shown(value)}" for name, value in chosen.items() if name not in NAMES]


def commented(line: str, comment: str) -> str:
    return f"{line:<26}  # {comment}"


def set_commands(chosen: "Settings") -> list[str]:
    return [f"set {name} {shown(value)}" for name, value in chosen.items()]


def changes(before: "Settings", chosen: "Settings") -> list[str]:
    """Return a line for each setting that changes, with its old value so that the user can put it back."""
    return [
        f"{name} = {shown(value)} (was {shown(before.get(name))})"
        for name, value in chosen.items()
        if value != before.get(name)
    ]
