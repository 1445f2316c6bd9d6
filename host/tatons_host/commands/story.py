"""`tatons story` and its subcommands check a story's text, and choose the stories that a bag holds."""

import unicodedata

import click

from tatons.drivers.story_pack import FILE_PREFIX
from tatons_host.device.ports import port_option
from tatons_host.errors import BadInput, in_file
from tatons_host.story import pack, routes
from tatons_host.story.options import chosen_packs
from tatons_host.story.parse import parse
from tatons_host.story.story import MAX_LINE_SECONDS, MAX_SECONDS


@click.group()
def command() -> None:
    """Write stories, and choose those that the bag holds.

    A story is a text file. The page plays it, and records it line by line.
    """


@command.command()
@click.argument("file")
def check(file: str) -> None:
    """Name each mistake in a story's text, with its line.

    If there is none, say how many different paths the story has, and how long it is.
    """
    from tatons_host.text_file import read_text, shown_name

    name = shown_name(file)
    story = parse(unicodedata.normalize("NFC", read_text(file)))
    if story.mistakes or not story.title:
        raise BadInput("\n".join(str(in_file(name, line, mistake)) for line, mistake in story.mistakes))
    paths, seconds = routes.paths(story)
    endings = sum(scene.ends for scene in story.scenes)
    speech = round(story.estimated_seconds())
    click.echo(
        f'"{story.title.words}" has no mistakes.\n'
        f"Scenes: {len(story.scenes)}. Endings: {endings}. Different paths: {paths}.\n"
        f"A telling lasts about {round(seconds) // 60} min {round(seconds) % 60} s, with its searches.\n"
        f"Lines to record: {len(story.lines)}, which take about {speech} s of the {MAX_SECONDS} s allowed."
    )
    if speech > MAX_SECONDS:
        click.echo("That will probably be too long to record. It can still be played on a screen.")
    for line in story.lines:
        if line.estimated_seconds() > MAX_LINE_SECONDS:
            click.echo(f"{name}:{line.at}: this line may last over the {MAX_LINE_SECONDS} s of a recording.")


@command.command("list")
@click.option("--shipped", is_flag=True, help="List the stories that come with tatons, with no bag.")
@port_option
def list_(shipped: bool, port: str | None) -> None:
    """List the bag's stories, and the room that is left."""
    from tatons_host.device import terminal
    from tatons_host.device.jobs import stories

    if shipped:
        for name in pack.shipped_names():
            data = pack.shipped(name) or b""
            _print_row(name, len(data), pack.about(data)["title"])
        return
    shelf = terminal.drive(stories.shelf(), port)
    for story in shelf["stories"]:
        _print_row(story["name"], story["size"], story["title"] + (" (damaged)" if story["damaged"] else ""))
    if not shelf["stories"]:
        click.echo("The bag has no story. `tatons story list --shipped` names those that you can install.")
    click.echo(
        f"There is room for {shelf['free_bytes'] // 1024} KB more, or about {shelf['free_seconds']} s."
    )


def _print_row(name: str, size: int, title: str) -> None:
    click.echo(f"{pack.short_name(name):<18}{size // 1024:>4} KB  {title}")


@command.command()
@click.argument("choices", metavar="NAME|FILE...", nargs=-1, required=True)
@port_option
def install(choices: tuple[str, ...], port: str | None) -> None:
    """Put stories on the bag.

    Give names from `tatons story list --shipped`, or the .tatons file in which the page saved your own. If
    something must be removed to make room, you are asked first.
    """
    from tatons_host.device import terminal
    from tatons_host.device.jobs import stories

    terminal.drive(stories.put(chosen_packs(choices)), port, terminal.person_at_terminal())


@command.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@port_option
def remove(names: tuple[str, ...], port: str | None) -> None:
    """Take stories off the bag, by their names in `tatons story list`."""
    from tatons_host.device import terminal
    from tatons_host.device.jobs import stories

    unwanted = [FILE_PREFIX + name.lower() for name in names]
    terminal.drive(stories.put({}, unwanted), port, terminal.person_at_terminal())
