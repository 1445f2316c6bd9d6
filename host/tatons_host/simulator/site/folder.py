"""Gathers and writes the output of `tatons site`: the page, and the files beside it."""

import os
import re
from pathlib import Path

from tatons_host import output_file
from tatons_host.device import compiled, uf2
from tatons_host.errors import BadInput
from tatons_host.simulator.document import document
from tatons_host.simulator.site import archive, downloads, runtime, web_app

PAGE = "tatons.html"
_FIRMWARE_NOTICES = uf2.notices_of(Path(uf2.KEEPING_NAME)).name
# The page looks these files up by their kind.
_KINDS = {uf2.KEEPING_NAME: "firmware", _FIRMWARE_NOTICES: "notices"}
_NOTICES = f"""This file holds:
MicroPython {runtime.VERSION}, copyright Damien P. George and others, under the MIT licence;
Atkinson Hyperlegible, copyright the Braille Institute of America, under the SIL Open Font License 1.1;
voices made with Kokoro-82M by hexgrad, under the Apache License 2.0, whose training data includes the
SIWIS French Speech Synthesis Database by Junichi Yamagishi, Pierre-Edouard Honnet, Philip Garner and
Alexandros Lazaridis (CC BY 4.0) and Koniwa (CC BY 3.0). Their sound was trimmed, filtered and compressed."""


def destination(name: str) -> Path:
    """Check that the folder can be written, before the slow build begins. It need not exist yet."""
    path = Path(os.path.expanduser(name))
    if not name or (os.path.exists(path) and not os.path.isdir(path)):
        raise BadInput(f"-o takes a folder, and {name!r} is not one")
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise BadInput(f"cannot write in {name}: {nearest} is read-only, or not a folder")
    return path


def base_url(address: str) -> str:
    """Check the site's URL, and return it as a folder's URL that ends in a slash."""
    if not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", address):
        raise BadInput(
            f"--address takes the folder's web address, from https:// on, and {address!r} is not one"
        )
    return address.removesuffix(PAGE).removesuffix("index.html").rstrip("/") + "/"


def content(image: Path | None, address: str | None = None) -> dict[str, bytes]:
    """Return every file of the site by name. `address` is the URL at which they will be published."""
    firmware = _firmware(image) if image else {}
    listed = [{"name": name, "kind": _KINDS[name]} for name in firmware if name in _KINDS]
    files = {PAGE: page(archive.pack(runtime.fetch()), listed, address), **firmware}
    files |= {name: file.make() for name, file in downloads.FILES.items()}
    return files | web_app.files_for(PAGE, files)


def page(packed: bytes, listed: list[dict[str, str]], address: str | None = None) -> bytes:
    site = {
        "files": listed,
        "address": address,
        "manifest": web_app.MANIFEST,
        "worker": web_app.WORKER,
        "icon": next(iter(web_app.ICONS)),
    }
    return document(site, packed, _NOTICES, archive.story_packs())


def write(folder: Path, files: dict[str, bytes]) -> None:
    """Write the files into the folder, and leave any others that it holds alone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make {folder}: {error.strerror}") from None
    paths = {output_file.destination(str(folder / name), name): data for name, data in files.items()}
    for path, data in paths.items():
        output_file.save(path, data)


def _firmware(path: Path) -> dict[str, bytes]:
    """Return the UF2 to offer for download, with the current firmware in it.

    Our own image keeps what a bag has stored, and comes with its licence notices. Stock MicroPython gives a
    file that erases the bag.
    """
    image = uf2.read_image(path)
    if not image.rom:
        return {uf2.ERASING_NAME: image.with_firmware().to_uf2()}
    try:
        notices = uf2.notices_of(path).read_bytes()
    except OSError as error:
        raise BadInput(
            f"{error.filename}: {error.strerror}. The image is published with its licence notices, "
            "which `python3 run.py image` writes beside it."
        ) from None
    content = image.with_rom(compiled.rom_image()).to_uf2(erases_drive=False)
    return {uf2.KEEPING_NAME: content, _FIRMWARE_NOTICES: notices}
