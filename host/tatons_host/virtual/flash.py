"""Models the Pico's littlefs: a file changes atomically when it is closed, and that takes time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The first two times are typical of the Pico's W25Q16JV flash chip. The next two add the work of the store
# and of littlefs, as on the emulated chip.
ERASE_US = 45_000
PAGE_US = 500
_SAVE_US = 7000
_COMPACT_US = ERASE_US + 18_000
_PAGE_BYTES = 256
_BLOCK_BYTES = 4096
# littlefs keeps a small file inline in its directory's log, and erases only to compact a log that is full.
_INLINE_BYTES = 512
_ENTRY_BYTES = 36
_LOG_PAGES = 12
_ENOENT = 2
_EIO = 5
_ENOSPC = 28


def _divide_up(size: int, unit: int) -> int:
    """Divide, rounding up."""
    return (size + unit - 1) // unit


class Flash:
    """The files in flash, with the functions of `os` and the `open` that the firmware uses on them.

    `stall` is told how many µs each write takes. `installed` returns the content of a read-only file that is
    not among `files`, such as a voice pack, or None if there is no such file.
    """

    def __init__(
        self, stall: "Callable[[int], None]", installed: "Callable[[str], bytes | None]" = lambda name: None
    ) -> None:
        self.installed = installed
        self.listed: list[str] = []  # These installed files are listed, as a story must be to be found.
        self.files: dict[str, bytes] = {}
        self.full = False
        self.unreadable: list[str] = []
        self.writes = self.erases = 0
        self._log_pages = 0
        self._stall = stall
        self._files_before_write: dict[str, bytes] | None = None

    def settle(self) -> None:
        """Mark the last write as complete, so that a power cut no longer undoes it."""
        self._files_before_write = None

    def lose_power(self) -> None:
        """Undo a write that is still under way, as littlefs does after a power cut."""
        if self._files_before_write is not None:
            self.files = self._files_before_write
        self.settle()

    def fill_log(self) -> None:
        """Fill the directory's log, so that the next write has to erase a block."""
        self._log_pages = _LOG_PAGES

    def listdir(self) -> list[str]:
        return sorted(set(self.listed + list(self.files)))

    def ilistdir(self) -> list[tuple[str, int, int, int]]:
        """Return each file's name, type, inode and size, as os.ilistdir does."""
        return [(name, 0x8000, 0, len(self.files[name])) for name in sorted(self.files)]

    def open(self, name: str, mode: str) -> "File":
        if mode not in ("rb", "wb"):
            raise ValueError(f"the virtual flash has no mode {mode}")
        return File(self, name, mode == "wb")

    def read(self, name: str) -> bytes:
        data = self.files[name] if name in self.files else self.installed(name)
        if data is None or name in self.unreadable:
            raise OSError(_ENOENT if data is None else _EIO)
        return data

    def rename(self, old: str, new: str) -> None:
        if old not in self.files:
            raise OSError(_ENOENT)
        self._start_write(self._append_to_log(0))
        self.files[new] = self.files.pop(old)
        if old in self.unreadable:
            self.unreadable.remove(old)

    def create(self, name: str) -> None:
        """Create an empty file. littlefs does so on opening, so a cut before the close leaves it empty."""
        if self.full:
            raise OSError(_ENOSPC)
        self.files[name] = b""

    def commit(self, name: str, data: bytes) -> None:
        """Replace a file's content, as closing it does."""
        if self.full:
            raise OSError(_ENOSPC)
        if len(data) <= _INLINE_BYTES:
            self._start_write(self._append_to_log(len(data)))
        else:
            blocks, pages = _divide_up(len(data), _BLOCK_BYTES), _divide_up(len(data), _PAGE_BYTES)
            self.erases += blocks
            self._start_write(blocks * ERASE_US + pages * PAGE_US + self._append_to_log(0))
        self.files[name] = data

    def _append_to_log(self, inline_bytes: int) -> int:
        """Add an entry to the directory's log, and return how many µs that takes, with any compaction."""
        pages = _divide_up(inline_bytes + _ENTRY_BYTES, _PAGE_BYTES)
        self._log_pages += pages
        if self._log_pages <= _LOG_PAGES:
            return _SAVE_US + pages * PAGE_US
        self._log_pages = 0
        self.erases += 1
        return _SAVE_US + _COMPACT_US

    def _start_write(self, duration_us: int) -> None:
        """Remember the files as they are, in case the power is cut before the write has had its time."""
        if self._files_before_write is None:
            self._files_before_write = dict(self.files)
        self.writes += 1
        self._stall(duration_us)


class File:
    """An open file. What is written reaches the flash only when the `with` block ends without an error."""

    def __init__(self, flash: Flash, name: str, writing: bool) -> None:
        self._flash = flash
        self._name = name
        self._writing = writing
        if writing and name not in flash.files:
            flash.create(name)
        self._data = b"" if writing else flash.read(name)
        self._position = 0

    def seek(self, offset: int) -> None:
        self._position = offset

    def read(self, count: int) -> bytes:
        if self._name in self._flash.unreadable:
            raise OSError(_EIO)
        chunk = self._data[self._position : self._position + count]
        self._position += len(chunk)
        return chunk

    def readinto(self, buffer: bytearray) -> int:
        chunk = self.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def write(self, data: bytes) -> int:
        self._data += data
        return len(data)

    def __enter__(self) -> "File":
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        if self._writing and not error_type:
            self._flash.commit(self._name, self._data)
