"""The `--story` option, and the ways in which a command may be told which stories to copy."""

from collections.abc import Sequence
from pathlib import Path

import click

from tatons.drivers.story_pack import FILE_PREFIX
from tatons_host.errors import BadInput, in_file
from tatons_host.story import pack
from tatons_host.story.parse import parse
from tatons_host.typed.text import suggestion


def chosen_packs(choices: Sequence[str]) -> dict[str, bytes]:
    """Return the packs by file name. A choice is a shipped story's name, or a `.tatons` file."""
    packs: dict[str, bytes] = {}
    for choice in choices:
        name = FILE_PREFIX + choice.lower()
        if data := pack.shipped(name):
            packs[name] = data
        elif Path(choice).is_file():
            packs |= _packs_in_game_file(Path(choice))
        else:
            known = [pack.short_name(each) for each in pack.shipped_names()]
            hint = suggestion(choice.lower(), known) if known else ""
            raise BadInput(f"{choice}: this is neither a file nor the name of one of our stories{hint}")
    return packs


def _packs_in_game_file(path: Path) -> dict[str, bytes]:
    from tatons_host.voice import game_file
    from tatons_host.voice.pack import Contents

    packs = {}
    try:
        with path.open("rb") as file:
            data = file.read(game_file.MAX_BYTES + 1)
        if not data.startswith(game_file.MAGIC):
            raise ValueError(
                "a bag needs the story's recordings. Record it in the page, and give its .tatons file"
            )
        for text, recordings in game_file.stories_from_zip(data):
            story, takes = parse(text), Contents(recordings)
            if story.mistakes:
                raise in_file("its story", *story.mistakes[0])
            by_words = {words: takes.frames(name) for name, words in takes.words.items()}
            frames = {line.name: by_words.get(line.key(), b"") for line in story.lines}
            if all(frames.values()):
                packs[pack.file_name(story)] = pack.build(story, takes.codebook, frames)
            else:
                title = pack.summary(story)["title"]
                click.echo(f'{path}: "{title}" is not all recorded, so it is left out.', err=True)
        if not packs:
            raise ValueError("it holds no story whose lines are all recorded")
    except KeyError:
        raise BadInput(f"{path}: it is damaged") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', error)}") from None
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
