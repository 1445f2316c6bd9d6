"""`tatons print` makes the PDF of the printed kit."""

import click

from tatons_host import output_file
from tatons_host.printing import DEFAULT_WAY, PAPERS, PARTS, WAYS, effort
from tatons_host.words import LANGUAGES, load


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="The PDF to write.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), default=LANGUAGES[0], show_default=True
)
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True)
@click.option(
    "--way",
    type=click.Choice(WAYS, case_sensitive=False),
    default=DEFAULT_WAY,
    show_default=True,
    help="How you will play: with any screen or a kitchen timer, a phone and stickers, or a built bag.",
)
@click.option(
    "--part",
    "parts",
    type=click.Choice(PARTS, case_sensitive=False),
    multiple=True,
    help="Only this part, in place of the game's kit. It may be given several times.",
)
def command(output: str, lang: str, paper: str, way: str, parts: tuple[str, ...]) -> None:
    """Make a PDF of the game, with a shopping list for your way of playing."""
    from tatons_host.printing import book  # It is slow to import, and --help does not need it.

    path = output_file.destination(output, "tatons.pdf", ".pdf")
    document = book.make(lang, paper, parts, way)
    output_file.save(path, document.pdf)
    sides = [
        f"{_pages(first, last)} on {how}"
        for first, last, how in [
            (1, document.two_sided, "both sides, flipped on the long edge"),
            (document.two_sided + 1, document.pages, "one side"),
        ]
        if first <= last
    ]
    click.echo(f"Wrote {output}. Print it at actual size (100%): {', and '.join(sides)}.")
    if not parts:
        duration = effort.of(way).duration(load("en")["print"])
        others = " and ".join(f"--way {other}" for other in WAYS if other != way)
        click.echo(f"Cutting and gluing take an estimated {duration}. There are also kits for {others}.")


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first}-{last}"
