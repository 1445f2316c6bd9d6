"""`tatons install` puts the firmware on a Pico."""

import click

from tatons_host.device.ports import port_option
from tatons_host.story.options import story_option
from tatons_host.voice.options import voice_option


@click.command()
@port_option
@voice_option
@story_option
@click.option("--downgrade", is_flag=True, help="Replace a newer release without asking.")
def command(
    port: str | None, languages: list[str] | None, stories: dict[str, bytes] | None, downgrade: bool
) -> None:
    """Put the firmware, a voice and stories on a Pico that has MicroPython.

    Stored tokens, settings and stories are kept. If it is interrupted, run it again.
    """
    from tatons_host.device import compiled, terminal
    from tatons_host.device.jobs.install import install
    from tatons_host.device.jobs.voices import Selection

    job = install(compiled.release(), Selection(languages, stories=stories), downgrade=downgrade)
    terminal.drive(job, port, terminal.person_at_terminal())
