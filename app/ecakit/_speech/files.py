"""Which files a script may read. Every file that a speech names, or that is found beside one, is located here."""

import os
from collections.abc import Iterable
from pathlib import Path

from ecakit_core.errors import Location

SOUND_SUFFIXES = (".wav", ".mp3", ".ogg", ".flac")


def named_file(name: str, script: Location) -> Path:
    """Any file that the user can read, from the script's folder, or the working folder if it is not in a file."""
    return Path(script.file).parent / name


def sound_file(name: str, script: Location) -> Path:
    """SmartBody's scripts leave out the extension."""
    names = (name, *(name + suffix for suffix in SOUND_SUFFIXES))
    return next(iter(_existing(names, script)), named_file(name, script))


def files_beside(name: str, suffixes: Iterable[str], script: Location) -> list[Path]:
    """Those that have the sound's stem and one of the suffixes, other than the script itself."""
    root, suffix = os.path.splitext(name)  # noqa: PTH122 - Path's raises for an empty name.
    stem = root if suffix.lower() in SOUND_SUFFIXES else name
    names = (stem + spelling for each in suffixes for spelling in (each, each.upper()))
    return [path for path in _existing(names, script) if os.path.realpath(path) != os.path.realpath(script.file)]


def _existing(names: Iterable[str], script: Location) -> list[Path]:
    paths = (named_file(name, script) for name in names)
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 - Path's raises for a name that is too long.
