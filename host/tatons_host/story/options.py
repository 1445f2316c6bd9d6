"""The `--story` option, and the ways in which a command may be told which stories to copy."""

from collections.abc import Sequence

import click

from tatons.drivers.story_pack import FILE_PREFIX
from tatons_host.errors import BadInput
from tatons_host.story import pack
from tatons_host.typed.text import suggestion


def chosen_packs(choices: Sequence[str]) -> dict[str, bytes]:
    """Return the packs by file name. A choice is a shipped story's name, or a `.tatons` file."""
    packs: dict[str, bytes] = {}
    for choice in choices:
        name = FILE_PREFIX + choice.lower()
        if data := pack.shipped(name):
            packs[name] = data
        else:
            known = [pack.short_name(each) for each in pack.shipped_names()]
            hint = suggestion(choice.lower(), known) if known else ""
            raise BadInput(f"{choice}: this is not the name of one of our stories{hint}")
    return packs


def _stories(
    _context: click.Context, _option: click.Parameter, choices: Sequence[str]
) -> dict[str, bytes] | None:
    return chosen_packs([choice for choice in choices if choice.lower() != "none"]) if choices else None


story_option = click.option(
    "--story",
    "stories",
    metavar="NAME|FILE|none",
    multiple=True,
    callback=_stories,
    help="Add this story, as `tatons story install` does. By default, a bag with none gets those that fit.",
)
