"""Reads and writes UF2 files of our image or stock MicroPython, adding the firmware and the drive's files."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from littlefs import LittleFS, UserContext

from tatons.drivers import story_pack
from tatons.loop import first_voice
from tatons_host import output_file
from tatons_host.device import compiled, ports
from tatons_host.device.catalogue import english
from tatons_host.device.jobs import pico, voices
from tatons_host.device.jobs.needs import Failure
from tatons_host.errors import BadInput, UserError
from tatons_host.story.pack import about
from tatons_host.voice import pack, room

KEEPING_NAME = "tatons.uf2"  # Only a file that leaves the drive alone has this name.
ERASING_NAME = "tatons-erases-the-bag.uf2"
FLASH_START = 0x10000000
FLASH_BYTES = 2 * 1024 * 1024
SECTOR = 4096
PAGE = 256
RP2040 = 0xE48BFF56
_RP2350 = range(0xE48BFF59, 0xE48BFF5C)  # These family ids are secure Arm, RISC-V and non-secure Arm.
_ERASED = b"\xff"
_MAX_FILE_BYTES = 32 * 1024 * 1024  # This is a UF2 of 16 MB of flash, the most that the chip can address.

# A UF2 block has two magic words, flags, address, length, block number, block count, family, data, and a last
# magic word.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FOR_FLASH = 0x1
_HAS_FAMILY = 0x2000

# The Pico SDK's "binary info" is the list that picotool shows. Its start and end addresses lie between two
# markers near the start of the flash.
_BINARY_INFO = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_BLOCK_DEVICE = b"\x07\x00MP"  # A block device's entry starts with its type, and then MicroPython's tag.
_KNOWN_NAME = re.compile(rb"(tatons bag|Raspberry Pi Pico[ \w]{0,8}) with RP2040(?=\0)")
_ANY_NAME = re.compile(rb"\w[ -~]{0,40} with RP2040(?=\0)")


@dataclass(frozen=True)
class Image:
    """The contents of a Pico's flash, with MicroPython in it."""

    flash: bytes  # This is all 2 MB, as they would be on a blank Pico after the file was copied to it.
    drive: slice  # MicroPython keeps its file system in this part of the flash.
    version: str
    rom: slice | None = None  # Our image keeps the firmware here. Stock MicroPython has it on the drive.

    def with_files(self, files: dict[str, bytes]) -> "Image":
        """Return a copy whose drive holds these files and no others."""
        return self._with_region(self.drive, _make_drive(files, self.drive.stop - self.drive.start))

    def with_rom(self, content: bytes) -> "Image":
        assert self.rom
        size = self.rom.stop - self.rom.start
        if len(content) > size:
            raise UserError(f"The firmware takes {len(content)} bytes, and its partition holds {size}.")
        return self._with_region(self.rom, content.ljust(size, _ERASED))

    def with_firmware(
        self,
        languages: Sequence[str] = pack.LANGUAGES,
        own: bytes | None = None,
        stories: dict[str, bytes] | None = None,
    ) -> "Image":
        """Return a copy with this package's firmware. Our image also gets the voices and stories that fit."""
        if not self.rom:
            return self.with_files(compiled.stock_files())
        files = room.choose(self.with_files({}).free_blocks(), languages, own, stories)
        if language := voices.first_language(list(files), languages):
            files[first_voice.FILE] = language.encode()
        return self.with_rom(compiled.rom_image()).with_files(files)

    def _with_region(self, region: slice, content: bytes) -> "Image":
        return replace(self, flash=self.flash[: region.start] + content + self.flash[region.stop :])

    def free_blocks(self) -> int:
        return len(self.flash[self.drive]) // SECTOR - int(self._mounted().used_block_count)

    def _mounted(self) -> LittleFS:
        drive = _littlefs(UserContext(buffer=bytearray(self.flash[self.drive])))
        drive.mount()
        return drive

    def files(self) -> dict[str, bytes]:
        drive = self._mounted()
        found = {}
        for folder, _, names in drive.walk("/"):
            for name in names:
                path = f"{folder}/{name}".lstrip("/")
                with drive.open(path, "rb") as file:
                    found[path] = file.read()
        return found

    def to_uf2(self, erases_drive: bool = True) -> bytes:
        # The file holds only whole sectors, numbered in one sequence, because the boot loader picks the
        # sector to erase by the block's number (erratum RP2040-E14). Blank sectors of the drive are written
        # too, so that no old data survives in them.
        code = slice(0, (self.rom or self.drive).start)
        sectors = [*self._used_sectors(code), *(self._used_sectors(self.rom) if self.rom else ())]
        if erases_drive:
            sectors += range(self.drive.start, self.drive.stop, SECTOR)
        pages = [offset for sector in sectors for offset in range(sector, sector + SECTOR, PAGE)]
        blocks = []
        for number, offset in enumerate(pages):
            header = (*_MAGIC[:2], _HAS_FAMILY, FLASH_START + offset, PAGE, number, len(pages), RP2040)
            blocks.append(_BLOCK.pack(*header, self.flash[offset : offset + PAGE], _MAGIC[2]))
        return b"".join(blocks)

    def _used_sectors(self, region: slice) -> range:
        return range(region.start, region.start + len(self.flash[region].rstrip(_ERASED)), SECTOR)


def join(
    micropython: Path,
    output: Path,
    languages: Sequence[str] | None = None,
    own: bytes | None = None,
    stories: dict[str, bytes] | None = None,
) -> str:
    """Write a UF2 file that replaces all that a Pico holds, and return a sentence on what is in it."""
    target = output_file.destination(str(output), ERASING_NAME, ".uf2")
    if target.name.lower() == KEEPING_NAME:
        raise BadInput(f"{KEEPING_NAME} is the name of the file that erases nothing; choose another name")
    image = read_image(micropython)
    if target.exists() and target.samefile(micropython):
        raise BadInput(f"{output}: this is the MicroPython image itself; choose another name")
    if (own or stories) and not image.rom:
        raise BadInput(f"{micropython}: {english(voices.NO_VOICE_HERE)}")
    if languages is None:
        languages = sorted(pack.LANGUAGES, key=lambda each: each != pack.language_of(own or b""))
    image = image.with_firmware(languages, own, stories)
    output_file.save(target, image.to_uf2())
    files = image.files()
    titles = [about(data)["title"] for name, data in files.items() if name.startswith(story_pack.FILE_PREFIX)]
    summary = (
        voices.summary(list(files), languages, titles, image.free_blocks())
        if image.rom
        else voices.NO_VOICE_HERE
    )
    return f"MicroPython {image.version} and the firmware. {english(summary)}"


def notices_of(image: Path) -> Path:
    """Return the path of the licence notices that `python3 run.py image` writes beside an image."""
    return image.with_name(f"{image.stem}-licences.txt")


def from_binary(code: bytes) -> Image:
    """Read MicroPython from the raw binary that its build makes, before that becomes a UF2 file."""
    return _recognise(code.ljust(FLASH_BYTES, _ERASED))


def read_image(path: Path) -> Image:
    """Read a UF2 file, and refuse all but a recent MicroPython for the Pico."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    try:
        return _recognise(_flash_from(data))
    except Failure as failure:
        raise BadInput(f"{path}: {english(failure.args[0])}") from None
    except UserError as error:
        raise BadInput(f"{path}: {error}") from None


def _flash_from(data: bytes) -> bytes:
    if not data.startswith(struct.pack("<2I", *_MAGIC[:2])) or len(data) > _MAX_FILE_BYTES:
        raise BadInput("this is not a UF2 file for the Pico")
    damaged = BadInput("this file is damaged or cut short; download it again")
    if len(data) % _BLOCK.size:
        raise damaged
    blocks = list(_BLOCK.iter_unpack(data))
    families = {block[7] for block in blocks}
    if families.intersection(_RP2350):
        raise BadInput(ports.pico_2("this image's board"))
    if RP2040 not in families:
        raise BadInput("this image is for another chip than the Pico's RP2040")
    flash = bytearray(_ERASED * FLASH_BYTES)
    numbers, counts = set(), set()
    for first, second, flags, address, length, number, count, family, payload, last in blocks:
        if (first, second, last) != _MAGIC:
            raise damaged
        if family != RP2040 or flags & _NOT_FOR_FLASH:
            continue
        offset = address - FLASH_START
        if length != PAGE or offset % PAGE:
            raise damaged
        if not 0 <= offset < FLASH_BYTES:
            raise BadInput("this image does not fit the Pico's 2 MB of flash")
        flash[offset : offset + PAGE] = payload[:PAGE]
        numbers.add(number)
        counts.add(count)
    if counts != {len(numbers)}:
        raise damaged
    return bytes(flash)


def _recognise(flash: bytes) -> Image:
    # Every RP2040 board has the same family number, so read the board's name from MicroPython's banner.
    version = re.search(rb"MicroPython v?(\d{1,3})\.(\d{1,3})\.?(\d{0,3})", flash)
    name = _KNOWN_NAME.search(flash) or _ANY_NAME.search(flash)
    if not version or not name:
        raise BadInput("this image is not MicroPython for the Pico")
    numbers = tuple(int(number or 0) for number in version.groups())
    pico.check_board("this image's board", name[0].decode(), numbers)
    drive, rom = _find_block_device(flash, b"MicroPython"), None
    if name[0].decode() == pico.OUR_IMAGE:
        rom = _find_block_device(flash, b"ROMFS")
    return Image(flash, drive, ".".join(map(str, numbers)), rom)


def _find_block_device(flash: bytes, name: bytes) -> slice:
    """Find a region of the flash in the binary info. The drive and ROMFS differ there only by name."""
    unknown = BadInput("this image does not say where in the Pico's flash it keeps its files")
    binary_info = _BINARY_INFO.search(flash, 0, 1024)
    if not binary_info:
        raise unknown
    first, end = (address - FLASH_START for address in struct.unpack("<2I", binary_info[1]))
    for entry in range(max(first, 0), min(end, FLASH_BYTES - 4), 4):
        offset = int.from_bytes(flash[entry : entry + 4], "little") - FLASH_START
        if 0 <= offset <= FLASH_BYTES - 16 and flash.startswith(_BLOCK_DEVICE, offset):
            name_address, address, size = struct.unpack_from("<3I", flash, offset + 4)
            start = address - FLASH_START
            is_valid = 0 < start < start + size <= FLASH_BYTES and not (start | size) % SECTOR
            if is_valid and flash.startswith(name + b"\0", name_address - FLASH_START):
                return slice(start, start + size)
    raise unknown


def _make_drive(files: dict[str, bytes], size: int) -> bytes:
    disk = UserContext(size)
    drive = _littlefs(disk, disk_version=0x00020000)  # Every MicroPython can mount this version.
    drive.format()
    drive.mount()
    for path, content in files.items():
        folder = path.rpartition("/")[0]
        if folder:
            drive.makedirs(folder, exist_ok=True)
        with drive.open(path, "wb") as file:
            file.write(content)
    drive.unmount()
    return bytes(disk.buffer)


def _littlefs(disk: UserContext, disk_version: int = 0) -> LittleFS:
    """Return an unmounted file system with the sizes that the Pico's MicroPython uses."""
    return LittleFS(
        disk,
        mount=False,
        block_size=SECTOR,
        block_count=len(disk.buffer) // SECTOR,
        read_size=32,
        prog_size=PAGE,
        cache_size=4 * PAGE,
        lookahead_size=32,
        disk_version=disk_version,
    )
