"""CSV as spreadsheets and people save it, for panels and batches."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source

SHEETS = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
# Likeness to a known column from which a name is a slip, as "lable" is, and not a column of the user's own.
MISSPELLED = 0.75
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\A\s*"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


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


def stray_cell(cell: str, separator: str, location: Location) -> InputError:
    sign = "a tab" if separator == "\t" else f'"{separator}"'
    cause = f'"{cell[:40]}" is in a column without a name; a text that contains {sign} needs "quotes" around it'
    return InputError(cause, location)


def squeezed(name: str) -> str:
    """Without what people vary freely: case, spaces, dashes and underscores."""
    return re.sub(r"[\s_\-‐-―\u200b]", "", name).lower()


def straightened(script: str) -> str:
    """Spreadsheets curl the quotes around attributes as they are typed."""
    return re.sub(r"<[^<>]+>", lambda tag: re.sub(r"=\s*[“”„‘’]([^“”‘’\"]*)[“”‘’]", r'="\1"', tag[0]), script)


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
