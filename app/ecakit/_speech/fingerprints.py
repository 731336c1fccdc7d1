"""What an engine's sound depends on besides the request, found without starting or importing it."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ecakit._speech.cache import key_of
from ecakit_registry import Listing


def engine_fingerprint(listing: Listing) -> str:
    """Its versions, its code, a program of its name, and its settings: the variables that start `ECAKIT_NAME`."""
    libraries = listing.plugin.requires if listing.plugin else ()
    prefix = f"ECAKIT_{listing.name.upper().replace('-', '_')}"
    settings = sorted(pair for pair in os.environ.items() if pair[0].startswith(prefix))
    places = [shutil.which(listing.name) or "", *(part for _, value in settings for part in value.split(os.pathsep))]
    code = code_fingerprint([listing.module], listing.distribution.replace("-", "_"), libraries)
    return key_of(listing.name, listing.distribution, listing.version, code, settings, list(map(stamp, places)))


def code_fingerprint(own: Iterable[str], family: str, libraries: Iterable[str]) -> str:
    """A plugin that is being worked on keeps its version, so its files count, and those of its `family` beside it."""
    files: list[Path] = []
    for origin in _origins(own):
        files += [origin, *origin.parent.glob("*.py"), *origin.parent.parent.glob(f"{family}_*/*.py")]
    for origin in _origins(libraries):
        # The name of that folder holds the version. Asking importlib which distribution has a module takes a second.
        files += [origin, *origin.parent.parent.glob(f"{origin.parent.name}*.dist-info")]
    return key_of([_stamp_of(file) for file in sorted(set(files))])


def stamp(place: str) -> list[tuple[str, int, int]]:
    """The size and age of a file, or of those in a folder. Nothing if it is neither."""
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(place).expanduser()
        if place and path.exists():
            return [_stamp_of(file) for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    return []


def _stamp_of(file: Path) -> tuple[str, int, int]:
    try:
        status = file.stat()
    except OSError:
        return file.name, 0, 0
    return file.name, status.st_size, status.st_mtime_ns


def _origins(modules: Iterable[str]) -> Iterator[Path]:
    for module in modules:
        top = module.partition(".")[0]
        spec = getattr(sys.modules[top], "__spec__", None) if top in sys.modules else find_spec(top)
        if spec and spec.origin:
            yield Path(spec.origin)
