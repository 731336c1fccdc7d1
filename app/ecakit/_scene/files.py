"""Files that a scene names."""

import os
from pathlib import Path

from ecakit_core.tomltable import Table


def file_in(table: Table, key: str, folder: Path) -> Path | None:
    """The file that a setting names, if it is set. Raises `InputError` if there is no such file."""
    if (name := table.text(key)) is None:
        return None
    if not os.path.isfile(folder / name):  # noqa: PTH113 - Path's raises for a name that is too long.
        raise table.error(f"there is no file {folder / name}; paths start at the scene's folder", key)
    return folder / name
