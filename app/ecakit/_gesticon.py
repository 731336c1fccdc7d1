"""The installed gestures, and the user's own after them."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ecakit._motions import is_motion, loadable, motion_entries
from ecakit_core.clip import Excerpt
from ecakit_core.errors import InputError, Location
from ecakit_core.gesticon import Entry, read_gesticon
from ecakit_core.source import Source
from ecakit_registry import Registry


def all_gestures(registry: Registry, places: Iterable[Path], notify: Callable[[str], None]) -> tuple[Entry, ...]:
    """A fault in the user's files is an error. One in an installed package, which they cannot mend, is a notice."""
    own = read_gestures(places)
    return (*installed_gestures(registry, notify), *own)


def installed_gestures(registry: Registry, notify: Callable[[str], None]) -> tuple[Entry, ...]:
    return tuple(map(loadable, registry.gestures(notify)))


def read_gestures(places: Iterable[Path]) -> tuple[Entry, ...]:
    """The entries of gesticon files, of motion files, and of both kinds in folders. No clip is read yet."""
    return tuple(loadable(entry) for place in places for entry in _entries(place))


def _entries(place: Path) -> Sequence[Entry]:
    if os.path.isdir(place):  # noqa: PTH112 - Path's raises for a name that is too long.
        return _in_folder(place)
    if is_motion(place):
        return motion_entries(place)
    if not os.path.exists(place):  # noqa: PTH110 - As above.
        raise InputError("there is no such file or folder of gestures", Location(str(place)))
    entries = read_gesticon(Source.from_file(place))
    for entry in entries:
        if isinstance(entry.form, Excerpt) and not os.path.isfile(entry.form.file):  # noqa: PTH113 - As above.
            raise InputError(
                f"there is no file {entry.form.file}; paths start at the gesticon's folder", entry.location
            )
    return entries


def _in_folder(folder: Path) -> list[Entry]:
    """A motion file that a gesticon beside it uses has only the names that it is given there."""
    where = Location(str(folder))
    try:
        # Hidden files are what editors and archivers leave behind.
        files = sorted(file for file in folder.iterdir() if not file.name.startswith("."))
    except OSError as error:
        raise InputError(f"the folder cannot be read: {error.strerror}", where) from None
    gesticons = [file for file in files if file.suffix.lower() == ".xml"]
    declared = [entry for file in gesticons for entry in _entries(file)]
    used = {entry.form.file for entry in declared if isinstance(entry.form, Excerpt)}
    motions = [file for file in files if is_motion(file) and file not in used]
    entries = [entry for file in motions for entry in motion_entries(file, needed=False)]
    if not gesticons and not entries:
        raise InputError("this folder has no .xml file of gestures and no motion file", where)
    return entries + declared
