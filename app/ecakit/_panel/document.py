"""A panel's rows from TOML."""

import re
import tomllib
from typing import Any

from ecakit._panel.model import VERSION
from ecakit._panel.row import COMMENT, FIELDS, Row, field_named
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source
from ecakit_core.tomltable import Table

_LISTS = ("button", "buttons")
_HEADER = re.compile(r"\s*\[\[\s*[\"']?(buttons?)[\"']?\s*\]\]", re.IGNORECASE)
_MENTION = re.compile(r"^[^\S\n]*+(\[++\s*buttons?\b|buttons?\s*=)", re.IGNORECASE | re.MULTILINE)


def has_buttons(source: Source) -> bool:
    return _MENTION.search(source.text) is not None


def document_rows(source: Source) -> tuple[str | None, list[Row]]:
    """The title and the rows."""
    document = Table.parse(source)
    source = document.source
    if (version := document.number("version", VERSION)) != VERSION:
        raise document.error(f"this panel is version {version:g}, and this ecakit reads version {VERSION}", "version")
    lines = source.text.split("\n")
    rows = []
    for key, tables in tomllib.loads(source.text).items():
        if key in ("version", "title"):
            continue
        if key.lower() not in _LISTS:
            cause = unknown("section", key, ("version", "title", "button"))
            raise document.error(f"{key} belongs under a line [[button]]" if field_named(key) else cause, key)
        if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            raise document.error("each button starts with the line [[button]], in double brackets", key)
        starts = [number for number, line in enumerate(lines, 1) if (found := _HEADER.match(line)) and found[1] == key]
        if len(starts) != len(tables):  # Inline tables.
            starts = [document.location(key).line] * len(tables)
        rows += [_row(table, Location(source.name, at), lines) for table, at in zip(tables, starts, strict=True)]
    return document.text("title"), sorted(rows, key=lambda row: row.location.line)


def _row(table: dict[str, Any], location: Location, lines: list[str]) -> Row:
    row = Row(location, {})
    for key, value in table.items():
        name, line = field_named(key), _line_of(key, lines, location.line)
        where = Location(location.file, line)
        if key in ("version", "title"):  # TOML gives a key to the last [[table]] above it.
            raise InputError(f"{key} must be at the top of the file, before any [[button]]", where)
        if name is None:
            raise InputError(unknown("setting", key, FIELDS), where)
        if name == COMMENT:
            continue
        if type(value) not in (str, int):
            raise InputError(f"{key} must be text in quotes, not {str(value)[:60]}", where)
        if name in row.values:
            raise InputError(f"this button already has a {name}; keep one", where)
        if text := str(value).strip():
            opens_below = name == "script" and lines[line - 1].rstrip().endswith(("'''", '"""')) and "\n" in str(value)
            row.values[name], row.lines[name] = text, line + opens_below
    return row


def _line_of(key: str, lines: list[str], start: int) -> int:
    setting = re.compile(rf"\s*[\"']?{re.escape(key)}[\"']?\s*=")
    for index in range(start, len(lines)):
        if _HEADER.match(lines[index]):
            break
        if setting.match(lines[index]):
            return index + 1
    return start
