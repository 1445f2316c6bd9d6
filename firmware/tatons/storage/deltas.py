"""Deltas: small files that hold only what play has changed since the full records in flash.

A file of up to 512 bytes seldom needs an erase, which would stall the bag (see MicroPython's vfs_lfsx.c and
littlefs's lfs2.c). So a move is saved as a delta, and the full records that it applies to are its bases.
"""

from tatons.core import validate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]

# A delta can hold these keys, which play changes. A change to any other key needs a full record.
_DELTA_KEYS = ("game", "pace", "last_game", "stand_in", "joining", "coached")


class Bases:
    """Remembers the two full records in flash. A delta applies to either, so losing one loses nothing."""

    def __init__(self) -> None:
        self._fixed: Record = {}  # The newest record's keys that a delta cannot hold.
        # For each file that agrees with _fixed, this has its checksum and its values for _DELTA_KEYS.
        self._by_file: dict[str, tuple[str, Record]] = {}

    def add(self, name: str, checksum: str, record: "Record") -> None:
        """Note the full record that a file holds. Add the older file first."""
        fixed = _fixed_part(record)
        if fixed != self._fixed:
            self._by_file = {}
        self._fixed = fixed
        self._by_file[name] = checksum, {key: _copy(record.get(key)) for key in _DELTA_KEYS}

    def delta_to(self, record: "Record") -> "tuple[list[str], Record] | None":
        """Return the bases' checksums, and the changes that turn either base into this record.

        Returns None if a delta cannot do that, so that a full record must be written.
        """
        fixed = _fixed_part(record)
        if fixed != self._fixed:
            self._by_file = {}
        self._fixed = fixed  # This frees the old copy before the save, and its cards may take 7 KB.
        if len(self._by_file) < 2:
            return None
        changes: Record = {}
        for _, base in self._by_file.values():
            if not all(_same_shape(base[key], record.get(key)) for key in _DELTA_KEYS):
                return None
            _note_differences(base, record, changes)
        return sorted(checksum for checksum, _ in self._by_file.values()), changes


def parse(delta: "Any") -> "tuple[list[str], Record]":
    """Check a delta that was read from flash, and return its two parts, as delta_to() gave them."""
    if len(validate.a_list("a delta", delta)) != 2:
        raise ValueError("a delta has two parts")
    return validate.a_list("its bases", delta[0]), validate.a_dict("its changes", delta[1])


def applied(base: "Record", changes: "Record") -> "Record":
    """Return a copy of the base with the changes made. A dict among the changes updates the base's dict."""
    record = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            record[key] = dict(base[key])
            record[key].update(value)
        else:
            record[key] = value
    return record


def _note_differences(base: "Record", record: "Record", changes: "Record") -> None:
    for key, old in base.items():
        new = record.get(key)
        if isinstance(new, dict):
            for field, value in new.items():
                if value != old[field]:
                    changes.setdefault(key, {})[field] = value
        elif new != old:
            changes[key] = new


def _same_shape(old: "Any", new: "Any") -> bool:
    """Whether a delta can turn one value into the other. It cannot add or remove the keys of a dict."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return not (isinstance(old, dict) or isinstance(new, dict))
    for field in new:
        if field not in old:
            return False
    return len(old) == len(new)


def _fixed_part(record: "Record") -> "Record":
    return {key: value for key, value in record.items() if key not in _DELTA_KEYS}


def _copy(value: "Any") -> "Any":
    """Copy a value deeply enough that a game cannot change it, as it may change its record's lists."""
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return list(value) if isinstance(value, list) else value
