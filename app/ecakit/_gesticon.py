"""The installed gestures, and the user's own after them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ecakit_core.errors import InputError, Location
from ecakit_core.gesticon import Entry, read_gesticon
from ecakit_core.source import Source
from ecakit_registry import Registry


def all_gestures(registry: Registry, places: Iterable[Path], notify: Callable[[str], None]) -> tuple[Entry, ...]:
    """A fault in the user's files is an error. One in an installed package, which they cannot mend, is a notice."""
    own = read_gestures(places)
    return (*registry.gestures(notify), *own)


def read_gestures(places: Iterable[Path]) -> tuple[Entry, ...]:
    """The entries of gesticon files, and of the .xml files in folders."""
    return tuple(entry for place in places for file in _files(place) for entry in read_gesticon(Source.from_file(file)))


def _files(place: Path) -> list[Path]:
    where = Location(str(place))
    if not os.path.exists(place):  # noqa: PTH110 - Path's raises for a name that is too long.
        raise InputError("there is no such file or folder of gestures", where)
    if not place.is_dir():
        return [place]
    try:
        # Hidden files are what editors and archivers leave behind.
        files = sorted(f for f in place.iterdir() if f.suffix.lower() == ".xml" and not f.name.startswith("."))
    except OSError as error:
        raise InputError(f"the folder cannot be read: {error.strerror}", where) from None
    if not files:
        raise InputError("this folder has no .xml file of gestures", where)
    return files
