"""The `--voice` and `--own` options, by which several commands choose voices."""

from pathlib import Path

import click

from tatons.drivers.voice_pack import SHIPPED


def _languages(_context: click.Context, _option: click.Parameter, choice: str | None) -> list[str] | None:
    """Convert `--voice` to a list of languages, which is empty for "none", or to None if it is absent."""
    if choice is None:
        return None
    return [choice] if choice in SHIPPED else []


voice_option = click.option(
    "--voice",
    "languages",
    type=click.Choice([*SHIPPED, "none"], case_sensitive=False),
    callback=_languages,
    help="Only this shipped voice, or none. By default, the bag's own language, or else English.",
)
own_option = click.option(
    "--own",
    metavar="FOLDER|FILE",
    type=click.Path(path_type=Path, readable=False),
    callback=lambda _context, _option, source: own_pack(source) if source else None,
    help="Your own voice: a folder of recordings, or a file from `tatons voice pack`.",
)


def own_pack(source: Path, language: str | None = None) -> bytes:
    """Return the pack that `source` holds or makes, and print any warnings on stderr."""
    from tatons_host.voice import recordings

    return recordings.own_pack(source, language, lambda warning: click.echo(warning, err=True))
