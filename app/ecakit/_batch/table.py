"""Items from a table of texts or scripts and their conditions."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ecakit._batch import names
from ecakit._batch.conditions import CONDITIONS, label, path_in, under
from ecakit._batch.model import Item
from ecakit._panel.row import Row, field_named
from ecakit._settings import Presentation, Settings
from ecakit._spreadsheet import MISSPELLED, SHEETS, sheet_records, squeezed, straightened, stray_cell
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source

_VERSION = 1
_CONTENTS = ("text", "script", "file")
_COLUMNS = ("name", *_CONTENTS, *CONDITIONS, "version")
_SYNONYMS = {"say": "text", "speech": "text", "utterance": "text", "bml": "script", "scriptfile": "file"}
_NO_HEADER = "a table needs a first row that names its columns, such as: name,text,voice"
_FILE_NAME = re.compile(r"[^<>\n()]+\.[a-z]\w{1,4}(#\S+)?", re.IGNORECASE)
# What R, SQL and spreadsheets write in an empty cell.
_MISSING = ("NA", "N/A", "n/a", "NaN", "nan", "NULL")


def is_table(path: Path) -> bool:
    """Rather than a panel: it has a column of conditions, and none that only buttons have."""
    if path.suffix.lower() not in SHEETS:
        return False
    try:
        _, header = next(sheet_records(Source.from_file(path), _column_named, set(_CONTENTS), _NO_HEADER)[1])
    except InputError:
        return False
    of_buttons = {"hotkey", "gamepad", "command"}.intersection(map(field_named, header))
    return not of_buttons and any(_column_named(each) in CONDITIONS for each in header)


def read_table(
    path: Path, settings: Settings, presentation: Presentation, extension: str, notify: Callable[[str], None]
) -> list[Item]:
    """The choices are the defaults for empty cells. A fault in a row is its item's; one in the file is raised."""
    separator, records = sheet_records(Source.from_file(path), _column_named, set(_CONTENTS), _NO_HEADER)
    place, header = next(records)
    columns = _columns(header, place, notify)
    headings = _headings(header, columns)
    items = []
    for place, cells in records:
        if not any(cells) or cells == header or _is_remark(cells):
            continue
        row = _row(columns, cells, place)
        if not re.fullmatch(rf"{_VERSION}([.,]0+)?", version := row.values.get("version", str(_VERSION))):
            cause = f"this table is version {version}, and this ecakit reads version {_VERSION}"
            raise row.error(f'{cause} (if the column is your own, call it "#version")')
        own = {heading: cell for heading, cell in zip(headings, cells + [""] * len(header), strict=False) if heading}
        item = _named(Item("", place, Source(""), settings, presentation, own), row, extension)
        try:
            _check_width(headings, cells, separator, place)
            items.append(_filled(item, row, path.parent))
        except InputError as error:
            items.append(replace(item, fault=str(error)))
    if not items:
        raise InputError("this table has no rows; add one for each output, under the header", Location(str(path)))
    return items


def _column_named(written: str) -> str | None:
    name = squeezed(written).strip(":*'‘’“”\"")
    spellings = (_SYNONYMS.get(each, each) for each in (name, name.removesuffix("s")))
    return next((each for each in spellings if each in _COLUMNS), None)


def _columns(header: list[str], place: Location, notify: Callable[[str], None]) -> list[str | None]:
    """None is a column of the user's own."""
    columns: list[str | None] = []
    for written in header:
        column = _column_named(written)
        if column and column in columns:
            other = header[columns.index(column)]
            cause = f'the columns "{other}" and "{written}" both give the {column}'
            raise InputError(f'{cause}; keep one, or make one your own as "#{written}"', place)
        if column is None and not written.startswith("#"):
            for near in get_close_matches(squeezed(written), _COLUMNS, n=1, cutoff=MISSPELLED):
                cause = f'the column "{written}" is taken for your own, and changes nothing; did you mean "{near}"?'
                notify(place.describe(cause))
        columns.append(column)
    if not set(columns) & set(_CONTENTS):
        raise InputError('no column says what to perform; call one "text" or "script"', place)
    return columns


def _headings(header: list[str], columns: list[str | None]) -> list[str]:
    """All different, for the results. A first column without a name holds row numbers, as R and pandas write them."""
    headings: list[str] = []
    for index, (written, column) in enumerate(zip(header, columns, strict=True)):
        heading = column or written or ("row" if index == 0 else "")
        while heading and heading in headings:
            heading += "_"
        headings.append(heading)
    return headings


def _is_remark(cells: list[str]) -> bool:
    """Rather than a row whose first cell is "#1" or a hashtag."""
    return cells[0].startswith("```") or bool(re.match(r"#+(\s|$)", cells[0]))


def _row(columns: list[str | None], cells: list[str], place: Location) -> Row:
    values, lines, line = {}, {}, place.line
    for column, cell in zip(columns, cells, strict=False):
        if column and cell and (cell not in _MISSING or column == "name"):
            values[column], lines[column] = cell, line
        line += cell.count("\n")
    return Row(place, values, lines)


def _check_width(headings: list[str], cells: list[str], separator: str, place: Location) -> None:
    for index, cell in enumerate(cells):
        if cell and not (index < len(headings) and headings[index]):
            raise stray_cell(cell, separator, place)


def _file_named(row: Row) -> str | None:
    script = row.values.get("script", "")
    return row.values.get("file") or (script if _FILE_NAME.fullmatch(script) else None)


def _named(item: Item, row: Row, extension: str) -> Item:
    if name := row.values.get("name"):
        name = name[: -len(extension)] if name.lower().endswith(extension) else name
        return replace(item, name=name, named_by_user=True)
    file, text = _file_named(row), row.values.get("text") or row.values.get("script", "")
    labels = [label(each, row.values[each]) for each in CONDITIONS if each in row.values]
    return replace(item, name=names.made_up(path_in(Path(), file).stem if file else names.opening(text), labels))


def _filled(item: Item, row: Row, folder: Path) -> Item:
    if item.named_by_user and (cause := names.name_fault(item.name)):
        raise row.error(cause, "name")
    given = [each for each in _CONTENTS if each in row.values]
    if len(given) != 1:
        fault = f"has both a {given[0]} and a {given[1]}" if given else "has nothing to perform"
        hint = ' (the name of an output goes in a column "name")' if "file" in given else ""
        raise row.error(f"this row {fault}; give it a text or a script{hint}")
    settings, presentation = item.settings, item.presentation
    if given == ["text"]:
        settings = replace(settings, interpreter="text")
    for condition in (each for each in CONDITIONS if each in row.values):
        try:
            settings, presentation = under(condition, row.values[condition], folder, settings, presentation)
        except InputError as error:
            raise row.error(f"in the column {condition}: {error.cause}", condition) from None
    item = replace(item, settings=settings, presentation=presentation)
    if file := _file_named(row):
        return replace(item, script=path_in(folder, file))
    text = row.values.get("text") or straightened(row.values["script"])
    return replace(item, script=Source(text, row.location.file), first_line=row.place(given[0]).line)
