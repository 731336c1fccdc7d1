"""The output folder: one batch at a time, and a file is there whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ecakit._batch.model import Outcome
from ecakit._batch.names import RESULTS
from ecakit._batch.record import Entry, Record, Stamp
from ecakit_core.errors import OutputError

_OWN = ".ecakit-batch"
_SCRATCH = "scratch-"


class Folder:
    """`protected` are the real paths of the batch's inputs, which nothing may replace."""

    def __init__(self, path: Path, scratch: Path, protected: Collection[str]) -> None:
        self.path, self.scratch, self._protected = path, scratch, protected
        self.record = Record(path / _OWN / "record.jsonl", scratch)

    def finished(self, output: str, key: str) -> Entry | None:
        """The entry, if that output was made with this key and all its files are as they were left."""
        entry = self.record.entries.get(output)
        if entry and entry.key == key and all(stamp.fits(self.path / name) for name, stamp in entry.files.items()):
            return entry
        return None

    def take(self, made: Path, output: str, key: str, outcome: Outcome) -> None:
        """Moves in the files under `made`. They count as done only once the record has them, which comes last."""
        files = {file.relative_to(made).as_posix(): file for file in sorted(made.rglob("*")) if file.is_file()}
        if output not in files:
            raise OutputError(f"the translator wrote no {output}")
        for name, file in files.items():
            if os.path.realpath(self.path / name) in self._protected:
                raise OutputError(f"cannot write {self.path / name}: it is also an input")
            with file.open("r+b") as written:
                os.fsync(written.fileno())  # After a power cut the record must not be ahead of the disk.
        stamps = {name: Stamp.of(file) for name, file in files.items()}
        # The output itself comes last, so that it never names a sound that is not yet there.
        for name in sorted(files, key=lambda name: name == output):
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            files[name].replace(self.path / name)
        self.record.add(Entry(output, key, stamps, outcome.warnings, outcome.duration))

    def write_results(self, content: bytes) -> None:
        try:
            (self.scratch / RESULTS).write_bytes(content)
            (self.scratch / RESULTS).replace(self.path / RESULTS)
        except OSError as error:
            raise OutputError(f"cannot write {self.path / RESULTS}: {error.strerror}") from None


@contextmanager
def claimed(path: Path, protected: Collection[str]) -> Iterator[Folder]:
    results = path / RESULTS
    if os.path.realpath(results) in protected or (results.exists() and not (path / _OWN).is_dir()):
        raise OutputError(f"a batch would replace your {results} with its own results; choose another folder")
    try:
        (path / _OWN).mkdir(parents=True, exist_ok=True)
        lock = (path / _OWN / "lock").open("ab")
    except OSError as error:
        cause = "it is a file, and a batch needs a folder" if os.path.isfile(path) else error.strerror  # noqa: PTH113
        raise OutputError(f"cannot write to {path}: {cause}") from None
    with lock:
        _acquire(lock, path)
        for stale in (path / _OWN).glob(f"{_SCRATCH}*"):
            shutil.rmtree(stale, ignore_errors=True)
        scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=path / _OWN)).absolute()
        try:
            yield Folder(path, scratch, protected)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _acquire(lock: BinaryIO, path: Path) -> None:
    """The system frees the lock when its holder dies, however it dies."""
    # A file system without locks raises a plain OSError, and is better used unguarded than refused.
    with suppress(OSError):
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise OutputError(f"another batch is writing to {path}; wait for it, or choose another folder") from None
