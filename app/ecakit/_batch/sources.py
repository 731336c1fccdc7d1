"""Items from what the user names: folders, tables and scripts."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ecakit._batch import names
from ecakit._batch.model import Item
from ecakit._batch.table import read_table
from ecakit._settings import Presentation, Settings
from ecakit._speech.files import SOUND_SUFFIXES
from ecakit._spreadsheet import SHEETS, WORKBOOKS
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source

SCRIPT_SUFFIXES = (".bml", ".xml", ".murml", ".fml", ".txt")

# Of the files that a folder leaves out, so many are named: they fit on a line.
_MOST_NAMED = 5


def read_items(
    sources: Sequence[Path],
    settings: Settings,
    presentation: Presentation,
    extension: str,
    notify: Callable[[str], None],
) -> list[Item]:
    items: list[Item] = []
    scripts: list[Path] = []
    for source in dict.fromkeys(sources):
        if not os.path.exists(source):  # noqa: PTH110 - Path's raises for a name that is too long.
            raise InputError("there is no such file or folder", Location(str(source)))
        if source.is_dir():
            scripts += _scripts_in(source, notify, no_scene=settings.scene is None)
        elif source.suffix.lower() in WORKBOOKS:
            raise InputError("a table cannot be a workbook; save the sheet as CSV", Location(str(source)))
        elif source.suffix.lower() in SHEETS:
            items += read_table(source, settings, presentation, extension, notify)
        else:
            scripts.append(source)
    stems = Counter(script.stem.casefold() for script in scripts)
    for script in scripts:
        stem = script.stem if stems[script.stem.casefold()] == 1 else f"{script.stem}-{script.suffix[1:]}"
        items.append(Item(names.made_up(stem, ()), Location(str(script)), script, settings, presentation))
    return names.distinct(items, extension)


def _scripts_in(folder: Path, notify: Callable[[str], None], *, no_scene: bool) -> list[Path]:
    files = sorted(each for each in folder.iterdir() if not each.name.startswith((".", "~$")))
    sounds = {each.stem for each in files if each.suffix.lower() in SOUND_SUFFIXES}
    scripts = dict.fromkeys(each for each in files if _is_script(each, sounds))
    if not scripts:
        tables = [each for each in files if each.suffix.lower() in SHEETS]
        remedy = f"name a table itself, as in {tables[0]}" if tables else "name any other files themselves"
        raise InputError(f"this folder has no scripts ({', '.join(SCRIPT_SUFFIXES)}); {remedy}", Location(str(folder)))
    if others := [each.name + "/" * each.is_dir() for each in files if each not in scripts]:
        more = f" and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
        hint = " (a scene counts only if --scene names it)" * (no_scene and any(n.endswith(".toml") for n in others))
        notify(f"{folder}: not taken for scripts: {', '.join(others[:_MOST_NAMED])}{more}{hint}")
    return list(scripts)


def _is_script(path: Path, sounds: set[str]) -> bool:
    suffix = path.suffix.lower()
    if suffix not in SCRIPT_SUFFIXES or not path.is_file():
        return False
    if suffix == ".txt":
        return path.stem not in sounds and path.stem.lower() not in ("readme", "license")
    with suppress(InputError):  # It then fails as an item, with the cause.
        return suffix != ".xml" or Source.from_file(path).root_name() != "gesticon"
    return True
