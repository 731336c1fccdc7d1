"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ecakit_core.errors import OutputError


class Scratch:
    """Outputs are written in folders beside their targets, from where a rename puts them in place."""

    def __init__(self, inputs: Iterable[object]) -> None:
        self._inputs: set[str] = set()
        self._folders: dict[Path, Path] = {}
        self.protect(inputs)

    def protect(self, inputs: Iterable[object]) -> None:
        """No output may replace these files."""
        self._inputs |= {os.path.realpath(each) for each in inputs if isinstance(each, os.PathLike)}
        for target in self._folders:
            if str(target) in self._inputs:
                raise OutputError(f"cannot write {target.name}: it is also an input")

    def path_for(self, target: Path) -> Path:
        """Where to write this file, and any others that belong beside it."""
        real = Path(os.path.realpath(target))
        if str(real) in self._inputs:
            raise OutputError(f"cannot write {target}: it is also an input")
        if real in self._folders:
            raise OutputError(f"cannot write {target}: two outputs have that name")
        try:
            if not real.parent.is_dir():
                raise OutputError(f"cannot write {target}: there is no folder {target.parent}")
            _check_replaceable(target)
            # Noted before it is made, so that Ctrl-C cannot come between the two.
            self._folders[real] = folder = real.parent / f".ecakit-{os.urandom(6).hex()}"
            folder.mkdir(mode=0o700)
            (folder / "new").mkdir()
        except OSError as error:
            raise OutputError(f"cannot write {target}: {error.strerror}") from None
        return folder / "new" / real.name

    def commit(self) -> None:
        """Move every file into place, or none. A folder that is already there keeps its other files."""
        moves = [
            (file, target.parent / file.relative_to(folder / "new"), folder / f"old-{number}")
            for target, folder in self._folders.items()
            # The deepest first, so that a recording never names a sound that is not yet there.
            for number, file in enumerate(sorted((folder / "new").rglob("*"), key=lambda file: -len(file.parts)))
            if file.is_file()
        ]
        for _, place, _ in moves:
            if os.path.realpath(place) in self._inputs:
                raise OutputError(f"cannot write {place.name} beside {self}: it is also an input; choose another name")
            _check_replaceable(place)
        begun: list[tuple[Path, Path, Path]] = []
        try:
            for file, place, backup in moves:
                place.parent.mkdir(parents=True, exist_ok=True)
                begun.append((file, place, backup))
                if os.path.lexists(place):
                    place.replace(backup)
                file.replace(place)
        except BaseException:
            for file, place, backup in reversed(begun):
                if os.path.lexists(backup):
                    backup.replace(place)
                elif not file.exists():
                    place.unlink()
            raise

    def discard(self) -> None:
        for folder in self._folders.values():
            shutil.rmtree(folder, ignore_errors=True)

    def __str__(self) -> str:
        return " and ".join(target.name for target in self._folders) or "the output"


@contextmanager
def whole_or_nothing(inputs: Iterable[object] = ()) -> Iterator[Scratch]:
    """What is written to the scratch paths replaces the targets only if the block ends without an exception."""
    scratch = Scratch(inputs)
    try:
        yield scratch
        scratch.commit()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {scratch}: {error.strerror or error}") from error
    finally:
        try:
            scratch.discard()
        except BaseException:  # Ctrl-C in the middle of it.
            scratch.discard()
            raise


def write_new(path: Path, text: str, remedy: str) -> None:
    """Write a file, whole or not at all. If there is one of that name, the error ends with the `remedy`."""
    if os.path.lexists(path):
        raise OutputError(f"{path} already exists; {remedy}")
    with whole_or_nothing() as scratch:
        scratch.path_for(path).write_text(text, encoding="utf-8")


def _check_replaceable(target: Path) -> None:
    if target.parent.is_file():
        raise OutputError(f"cannot write {target}: {target.parent} is a file, not a folder")
    if not target.exists():
        return
    if not target.is_file():
        raise OutputError(f"cannot write {target}: it is {'a folder' if target.is_dir() else 'not an ordinary file'}")
    if not os.access(target, os.W_OK):
        raise OutputError(f"cannot write {target}: it is read-only")
