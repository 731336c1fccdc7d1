"""Reading installed gesticons so that a fault in one package or file harms no other."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from functools import lru_cache
from importlib.resources import files
from types import ModuleType
from typing import TYPE_CHECKING

from ecakit_core.errors import InputError, PluginError
from ecakit_core.gesticon import Entry, read_gesticon
from ecakit_core.source import Source
from ecakit_registry._listing import describe, origin, remedy

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from importlib.metadata import EntryPoint


def read_packages(entry_points: Iterable[EntryPoint], report: Callable[[str], None]) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    # A later entry replaces an earlier one, so ecakit's own come first and any package can improve on them.
    for point in sorted(entry_points, key=lambda point: (origin(point)[0] != "ecakit", point.name, origin(point))):
        distribution, version = origin(point)
        title = f'the gesticon "{point.name}" from {distribution} {version}'
        try:
            contents = _contents(point)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - A stranger's module may raise anything.
            report(f"{title} is broken ({describe(error)}); {remedy(distribution)}")
            continue
        for name, data in contents:
            try:
                entries += _read(name, data)
            except InputError as error:
                report(f"a file of {title} is left out ({error}); {remedy(distribution)}")
    return tuple(entries)


@lru_cache(maxsize=64)
def _read(name: str, data: bytes) -> tuple[Entry, ...]:
    """Kept by content, so that a program's second realizer does not parse it all again."""
    return read_gesticon(Source.from_bytes(data, name))


def _contents(point: EntryPoint) -> list[tuple[str, bytes]]:
    with redirect_stdout(sys.stderr):  # A module that prints as it loads must not spoil JSON output.
        package = point.load()
    # The files beside a plain module are those of every other distribution.
    if not isinstance(package, ModuleType) or not hasattr(package, "__path__"):
        raise PluginError(f"{point.value} is not a package")
    # Hidden files are what editors and archivers leave behind.
    found = [f for f in files(package).iterdir() if f.name.lower().endswith(".xml") and not f.name.startswith(".")]
    if not found:
        raise PluginError(f"{point.value} has no .xml file")
    return [(str(file), file.read_bytes()) for file in sorted(found, key=lambda file: file.name)]
