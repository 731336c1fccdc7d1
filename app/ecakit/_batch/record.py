"""The record of finished items, from which a batch resumes: a line of JSON each, after one that gives the version."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath

from ecakit._batch.inputs import digest_of
from ecakit_core.errors import InputError, Location

_VERSION = 1
_HEADER = {"format": "ecakit batch record", "version": _VERSION}


@dataclass(frozen=True, slots=True)
class Stamp:
    """Tells a file from any other. Its content is read only if its time has changed, as when it was copied."""

    size: int
    modified: int
    sha256: str

    @staticmethod
    def of(file: Path) -> "Stamp":
        status = file.stat()
        return Stamp(status.st_size, status.st_mtime_ns, digest_of(file))

    def fits(self, file: Path) -> bool:
        try:
            status = file.stat()
        except (OSError, ValueError):
            return False
        return status.st_size == self.size and (status.st_mtime_ns == self.modified or digest_of(file) == self.sha256)


@dataclass(frozen=True, slots=True)
class Entry:
    """`output` and the keys of `files` are paths from the output folder."""

    output: str
    key: str
    files: Mapping[str, Stamp]
    warnings: tuple[str, ...]
    duration: float | None


class Record:
    """Only for the holder of the folder's lock. Of several lines for one output, the last counts."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self._path = path
        self.entries = _read(path)
        # Writing it anew drops a line that a kill cut short, which would spoil the next one.
        draft = scratch / path.name
        _append(draft, [_HEADER, *map(asdict, self.entries.values())])
        draft.replace(path)

    def add(self, entry: Entry) -> None:
        _append(self._path, [asdict(entry)])
        self.entries[entry.output] = entry


def _append(path: Path, lines: list[Mapping[str, object]]) -> None:
    with path.open("a", encoding="ascii") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)
        file.flush()
        os.fsync(file.fileno())


def _read(path: Path) -> dict[str, Entry]:
    """A damaged line only means that its item is rendered again."""
    entries = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            found = json.loads(line)
            if "format" in found and found["version"] != _VERSION:
                cause = f"this record is version {found['version']}, and this ecakit reads version {_VERSION}"
                raise InputError(f"{cause}; upgrade ecakit, or choose another output folder", Location(str(path)))
            files = {name: Stamp(s["size"], s["modified"], s["sha256"]) for name, s in found["files"].items()}
            duration = None if found["duration"] is None else float(found["duration"])
            if found["output"] in files and all(map(_is_inside, files)):
                entry = Entry(found["output"], found["key"], files, tuple(map(str, found["warnings"])), duration)
                entries[entry.output] = entry
    return entries


def _is_inside(name: str) -> bool:
    return not (PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts or set(name) & set("\\:"))
