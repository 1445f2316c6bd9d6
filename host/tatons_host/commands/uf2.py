"""`tatons uf2` builds one UF2 file that replaces all of a Pico's flash."""

from pathlib import Path

import click

from tatons_host.story.options import story_option
from tatons_host.voice.options import own_option, voice_option


@click.command()
@click.argument("micropython", metavar="MICROPYTHON.uf2", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    default="tatons-erases-the-bag.uf2",
    show_default=True,
    metavar="FILE.uf2",
    type=click.Path(path_type=Path),
    help="The file to write.",
)
@voice_option
@story_option
@own_option
def command(
    micropython: Path,
    output: Path,
    languages: list[str] | None,
    stories: dict[str, bytes] | None,
    own: bytes | None,
) -> None:
    """Make one file that replaces all that a Pico holds.

    It joins the bag's own image with the firmware, a voice and stories, or stock MicroPython with the
    firmware alone. To update a bag and keep its tokens, use `tatons install`, or drop tatons.uf2 on it.
    """
    from tatons_host.device.uf2 import join

    content = join(micropython, output, languages, own, stories)
    click.echo(
        f"Wrote {output}: {content}\n"
        "Hold the BOOTSEL button while you plug the Pico in, and drop this file on the drive RPI-RP2.\n"
        "It replaces all that the Pico has stored, tokens and settings too. `tatons install` keeps them."
    )
