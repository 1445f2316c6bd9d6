"""`tatons tag` prints the UID of a tag, with only a Pico and a PN532."""

import ast
import sys

import click

from tatons_host import firmware_files
from tatons_host.device.ports import port_option


@click.command()
@port_option
def command(port: str | None) -> None:
    """Print a tag's UID, with only a Pico and a PN532.

    Set the reader to UART (HSU), and wire its VCC to 3V3, GND to GND, SDA to GP5 and SCL to GP4. The Pico
    needs MicroPython but not the bag's firmware, and none of its files is changed. The command waits 30
    seconds for a tag. Exit code 1: no tag was read, and the likely cause is printed.
    """
    from tatons_host.device import terminal
    from tatons_host.device.jobs import first_tag

    if not terminal.drive(first_tag.read_tag(_with_imports(first_tag.PROBES)), port):
        sys.exit(1)


def _with_imports(path: str) -> dict[str, bytes]:
    """Return the source of a firmware module, and of those that it imports as it loads.

    No __init__.py is included. MicroPython needs none, and that of the probes would load the whole game.
    """
    files = firmware_files.sources()
    source = files[path].read_bytes()
    sources = {path: source}
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            module = str(statement.module).replace(".", "/")
            candidates = [f"{module}.py", *(f"{module}/{alias.name}.py" for alias in statement.names)]
            for imported in files.keys() & candidates:
                sources |= _with_imports(imported)
    return sources
