"""A panel's rows from CSV, as spreadsheets and people save it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches

from ecakit._panel.row import ACTIONS, COMMENT, FIELDS, Row, field_named
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\A\s*"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
# Likeness to a known column from which a name is a slip, as "lable" is, and not a column of the user's own.
_MISSPELLED = 0.75
_NO_HEADER = "a panel needs a first row that names its columns, such as: label,text,hotkey"


def sheet_records(
    source: Source, named: Callable[[str], str | None], telling: set[str], no_header: str
) -> tuple[str, Iterator[tuple[Location, list[str]]]]:
    """Any sheet's separator, and its records from the header on. That has two `named` columns, or a `telling` one."""
    text = source.text
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    lines = text.split("\n")
    start, separator = _header(lines, separators, source.name, named, telling, no_header)
    return separator, _records("\n".join(lines[start:]), separator, Location(source.name, start + 1))


def sheet_rows(source: Source, notify: Callable[[str], None]) -> list[Row]:
    separator, records = sheet_records(source, field_named, {"label", *ACTIONS}, _NO_HEADER)
    where, header = next(records)
    columns = _columns(header, where, notify)
    rows = []
    for location, cells in records:
        if cells != header and (row := _row(columns, cells, location, separator)):
            rows.append(row)
    return rows


def _header(
    lines: list[str], separators: str, name: str, named: Callable[[str], str | None], telling: set[str], no_header: str
) -> tuple[int, str]:
    """The header's index and its separator. Titles and remarks may stand above it."""
    for index, line in enumerate(lines):
        found: dict[str, set[str | None]] = {}
        for separator in separators:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                found[separator] = set(map(named, cells)) - {None}
        best = max(found, key=lambda separator: len(found[separator]), default="")
        if best and (len(found[best]) > 1 or found[best] & telling):
            # Excel quotes a lone column's commas, but a person who lists sentences does not.
            return index, best if best in line or len(separators) == 1 else "\t"
    first = next((number for number, line in enumerate(lines, 1) if line.strip()), 0)
    raise InputError(no_header if first else f"the file is empty; {no_header}", Location(name, first))


def _records(text: str, separator: str, first: Location) -> Iterator[tuple[Location, list[str]]]:
    reader = csv.reader(io.StringIO(_requoted(text, separator)), delimiter=separator, strict=True)
    while True:
        location = Location(first.file, first.line + reader.line_num)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = 'the quotes in this row do not pair up; put a cell in "quotes", and double each quote inside it'
            if "limit" in str(error):
                cause = "a cell is too long, or lacks its closing quote; a long script can go in a file of its own"
            raise InputError(cause, location) from None
        yield location, [cell.strip() for cell in cells]


def _requoted(text: str, separator: str) -> str:
    """Straightens the curly quotes around a cell, and drops the spaces around a quoted one."""
    mark = re.escape(separator)
    straight, curly = '"((?:[^"]|"")*+)"', r"[“„”]((?:[^“”\n]|“[^“”\n]*”)*+)[”“]"
    cell = rf"(?<![^{mark}\n]) *(?:{straight}|{curly}) *(?![^{mark}\n])"
    return re.sub(cell, lambda found: '"' + (found[1] or (found[2] or "").replace('"', '""')) + '"', text)


def _columns(header: list[str], location: Location, notify: Callable[[str], None]) -> list[str | None]:
    """A first column without a name holds row numbers, as R and pandas write them."""
    columns: list[str | None] = []
    for index, written in enumerate(header):
        name = COMMENT if written.startswith("#") or (index == 0 and not written) else field_named(written)
        if written and name is None:
            if get_close_matches(written.lower(), FIELDS, cutoff=_MISSPELLED):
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
            sign = "a tab" if separator == "\t" else f'"{separator}"'
            cause = f'"{cell[:40]}" is in a column without a name; a text that contains {sign} needs "quotes" around it'
            raise InputError(cause, location)
        if cell and name and name != COMMENT:
            values[name], lines[name] = cell, line
        line += cell.count("\n")
    return Row(location, values, lines) if values else None


def _is_remark(columns: list[str | None], cells: list[str]) -> bool:
    """Rather than a color, the key #, or a label such as "#1"."""
    if columns[0] in ("color", "hotkey") and re.fullmatch("#|#[0-9a-fA-F]{3,6}", cells[0]):
        return False
    return not cells[0][1:2].isdigit()
