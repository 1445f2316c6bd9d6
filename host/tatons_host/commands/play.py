"""`tatons play` serves the simulator's page from this computer."""

import asyncio
import secrets
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from tatons_host.errors import BadInput, UserError
from tatons_host.flash_folder import flash_option

if TYPE_CHECKING:
    from tatons_host.simulator.served.network import Address


@click.command()
@click.argument("scenario", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="The page's port on this computer; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--share", is_flag=True, help="Print a QR code that opens the game on a tablet on the same network."
)
@click.option("--address", metavar="IP", help="With --share, which of this computer's addresses to share at.")
@click.option(
    "--reader", metavar="PORT", help="Play with real tokens on a USB PN532, such as COM3 or /dev/ttyUSB0."
)
@flash_option
def command(
    scenario: str | None,
    port: int,
    no_browser: bool,
    share: bool,
    address: str | None,
    reader: str | None,
    flash: str | None,
) -> None:
    """Play in a browser, on the real firmware.

    No hardware is needed. A SCENARIO file plays itself once the page is open. Ctrl-C stops.
    With no SCENARIO, the bag and its game are kept for the next run.
    """
    from tatons_host.scenario.player import Failed
    from tatons_host.simulator.engine.engine import Engine
    from tatons_host.simulator.engine.lines import from_scenario
    from tatons_host.simulator.served import launch, network
    from tatons_host.simulator.served.keeping import Keeper
    from tatons_host.simulator.served.server import Server
    from tatons_host.text_file import read_text, shown_name

    if scenario is not None and reader is not None:
        raise BadInput("a scenario brings its own tokens: give either SCENARIO or --reader")
    if address is not None and not share:
        raise BadInput("--address says where to share the game, so it needs --share")
    shared_at, other_addresses = network.choose(address) if share else (None, [])
    steps = [] if scenario is None else from_scenario(read_text(scenario), shown_name(scenario))
    keeper = Keeper(flash, has_scenario=scenario is not None, has_reader=reader is not None, say=_say)
    try:
        engine = Engine(secrets.randbits(30), steps, keeper.files(), keeper.opening, _say)
    except Failed as failure:
        line, cause, exit_code = failure.args
        error_class = BadInput if exit_code == BadInput.exit_code else UserError
        raise error_class(f"{scenario or keeper.folder_name}:{line}: {cause}") from None

    server = Server(
        engine, lambda: keeper.save_or_warn(engine.session.board), str(shared_at.ip) if shared_at else None
    )

    def on_ready(local_link: str) -> None:
        click.echo(f"The bag is at {local_link} (Ctrl-C stops it)")
        if server.shared_link:
            # No browser is opened, since it would cover the code and speak over the tablet.
            _invite(server.shared_link, other_addresses)
        elif not no_browser:
            launch.open_browser(local_link, _say)

    with suppress(KeyboardInterrupt):
        asyncio.run(launch.run(server, port, reader, on_ready, _say))
    keeper.save(engine.session.board)


def _invite(link: str, other_addresses: "list[Address]") -> None:
    """Print the QR code, with so little below it that it stays in sight on a terminal of 24 lines."""
    from tatons_host.simulator.served import qr_code

    click.echo(
        "\nIf the tablet cannot open the game, allow Python in this computer's firewall.\n"
        "A guest or school Wi-Fi may keep devices apart: try a phone's hotspot."
    )
    if other_addresses:
        click.echo("This computer has other addresses too. To share at one of them instead, add:")
        for other in other_addresses:
            click.echo(f"  --address {other.ip!s:15}  for {other.adapter}")
    qr_code.show(link)
    click.echo(
        "Scan this code with a tablet or phone on the same network, or type:\n"
        f"{link}\n"
        "Anyone with this address can see and change the game. It travels as plain\n"
        "http, which others on the network can overhear: use a network that you trust."
    )


def _say(text: str) -> None:
    click.echo(text, err=True)
