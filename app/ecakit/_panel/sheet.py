"""A panel's rows from a spreadsheet."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from ecakit._panel.row import ACTIONS, COMMENT, FIELDS, Row, field_named
from ecakit._spreadsheet import MISSPELLED, sheet_records, stray_cell
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source

_NO_HEADER = "a panel needs a first row that names its columns, such as: label,text,hotkey"


def sheet_rows(source: Source, notify: Callable[[str], None]) -> list[Row]:
    separator, records = sheet_records(source, field_named, {"label", *ACTIONS}, _NO_HEADER)
    where, header = next(records)
    columns = _columns(header, where, notify)
    rows = []
    for location, cells in records:
        if cells != header and (row := _row(columns, cells, location, separator)):
            rows.append(row)
    return rows


def _columns(header: list[str], location: Location, notify: Callable[[str], None]) -> list[str | None]:
    """A first column without a name holds row numbers, as R and pandas write them."""
    columns: list[str | None] = []
    for index, written in enumerate(header):
        name = COMMENT if written.startswith("#") or (index == 0 and not written) else field_named(written)
        if written and name is None:
            if get_close_matches(written.lower(), FIELDS, cutoff=MISSPELLED):
                cause = unknown("column", written, FIELDS)
                raise InputError(f'{cause} (if it is a column of your own, call it "#{written}")', location)
            notify(location.describe(f'the column "{written}" is not one of a panel\'s, and is ignored'))
            name = COMMENT
        if name not in (None, COMMENT) and name in columns:
            other = header[columns.index(name)]
            raise InputError(f'the columns "{other}" and "{written}" both give the {name}; keep one', location)
        columns.append(name)
    if not set(columns) & set(ACTIONS):
        raise InputError(f"no column says what the buttons do; add one of: {', '.join(ACTIONS)}", location)
    return columns


def _row(columns: list[str | None], cells: list[str], location: Location, separator: str) -> Row | None:
    if cells and cells[0].startswith(("#", "```")) and _is_remark(columns, cells):
        return None
    values, lines, line = {}, {}, location.line
    for index, cell in enumerate(cells):
        name = columns[index] if index < len(columns) else None
        if cell and name is None:
            raise stray_cell(cell, separator, location)
        if cell and name and name != COMMENT:
            values[name], lines[name] = cell, line
        line += cell.count("\n")
    return Row(location, values, lines) if values else None


def _is_remark(columns: list[str | None], cells: list[str]) -> bool:
    """Rather than a color, the key #, or a label such as "#1"."""
    if columns[0] in ("color", "hotkey") and re.fullmatch("#|#[0-9a-fA-F]{3,6}", cells[0]):
        return False
    return not cells[0][1:2].isdigit()
