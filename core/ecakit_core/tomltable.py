"""Internal: TOML tables whose errors have line numbers, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, Self

from ecakit_core._tomllines import check_toml, key_lines
from ecakit_core._tomlslips import mended
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.limits import Limit
from ecakit_core.source import Source
from ecakit_core.stage import Point

__all__ = ["Table", "check_toml"]

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class Table:
    """Settings are found in any letter case. `source` is the text as it was read, with any slips put right."""

    def __init__(self, source: Source, path: tuple[str, ...], values: dict[str, Any]) -> None:
        self.source, self._path, self._values = source, path, values

    @classmethod
    def parse(cls, source: Source) -> Self:
        check_toml(source)
        try:
            return cls._parse(source)
        except InputError:
            check_toml(source := mended(source))
            return cls._parse(source)

    @classmethod
    def _parse(cls, source: Source) -> Self:
        try:
            return cls(source, (), tomllib.loads(source.text))
        except ValueError as error:
            lines = source.text.rstrip().split("\n")
            found = _POSITION.search(str(error))
            number = min(int(found[1]) if found and found[1] else len(lines), len(lines))
            cause = _POSITION.sub("", str(error))
            message = f"not valid TOML: {cause[:1].lower()}{cause[1:]}{_hint(lines[number - 1])}"
            raise InputError(message, Location(source.name, number)) from None

    def __contains__(self, key: str) -> bool:
        return self._written(key) in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def holds_table(self, key: str) -> bool:
        return isinstance(self._values.get(self._written(key)), dict)

    def holds_list(self, key: str) -> bool:
        return isinstance(self._values.get(self._written(key)), list)

    def location(self, *key: str) -> Location:
        """Where one of this table's keys is set, or with no key where the table starts."""
        path = (*self._path, *map(self._written, key[:1]), *key[1:])
        return Location(self.source.name, key_lines(self.source.text).get(path, 0) if path else 1)

    def error(self, cause: str, *key: str) -> InputError:
        return InputError(cause, self.location(*key))

    def allow(self, *keys: str) -> None:
        for key in self._values:
            if key.lower() == "gestures" and self._path:  # TOML gives a key to the last [table] above it.
                raise self.error("gestures must be at the top of the file, before any [table]", key)
            if key.lower() in keys and (first := self._written(key.lower())) != key:
                raise self.error(f'"{key}" is also here as "{first}"; keep one spelling', key)
            if key not in keys and key.lower() not in keys:
                where = f"in [{'.'.join(self._path)}]: " if self._path else ""
                raise self.error(where + unknown("setting" if self._path else "section", key, keys), key)

    def table(self, key: str) -> "Table":
        path, value = (*self._path, self._written(key)), self._values.get(self._written(key), {})
        if not isinstance(value, dict):
            raise self.error(f'"{key}" must be a table, written as [{".".join(path)}]', key)
        return Table(self.source, path, value)

    def tables(self, key: str) -> Iterator[tuple[str, "Table"]]:
        """The tables `[key.NAME]`, with their names."""
        group = self._values.get(self._written(key), {})
        remedy = f"each of the {key} needs a table with its name, such as [{'.'.join((*self._path, key))}.NAME]"
        if not isinstance(group, dict):
            raise self.error(remedy, key)
        for name, values in group.items():
            if not isinstance(values, dict):
                raise self.error(remedy, key, name)
            yield name, Table(self.source, (*self._path, self._written(key), name), values)

    def text(self, key: str) -> str | None:
        value = self._values.get(self._written(key))
        if value is not None and not isinstance(value, str):
            raise self.error(f"{key} must be text in quotes, not {_shown(value)}", key)
        if value is not None and not value.strip():
            raise self.error(f"{key} is empty; give it a value or leave it out", key)
        return value and value.strip()

    def texts(self, key: str) -> list[str]:
        """A list of texts. One alone needs no brackets."""
        value = self._values.get(self._written(key), [])
        items = [value] if isinstance(value, str) else value
        if not (isinstance(items, list) and all(isinstance(item, str) and item.strip() for item in items)):
            raise self.error(f'{key} must be a list of names in quotes, such as ["{key}"]; not {_shown(value)}', key)
        return [item.strip() for item in items]

    def choice(self, key: str, choices: Sequence[str]) -> str | None:
        value = self.text(key)
        if value is not None and value.lower() not in choices:
            raise self.error(unknown(key, value, choices), key)
        return value and value.lower()

    def number(self, key: str, default: float) -> float:
        value = self._values.get(self._written(key), default)
        if not _is_number(value):
            raise self.error(
                f"{key} must be a number without quotes, within ±{Limit.SETTING}; not {_shown(value)}", key
            )
        return float(value)

    def flag(self, key: str, *, default: bool) -> bool:
        value = self._values.get(self._written(key), default)
        if not isinstance(value, bool):
            raise self.error(f"{key} must be true or false, without quotes; not {_shown(value)}", key)
        return value

    def point(self, key: str, default: Point, *, or_one: bool = False) -> Point:
        value = self._values.get(self._written(key), list(default))
        numbers = [value] * 3 if or_one and _is_number(value) else value
        if not (isinstance(numbers, list) and len(numbers) == 3 and all(map(_is_number, numbers))):
            wanted = "one number or three" if or_one else "three numbers"
            cause = f"{key} must be {wanted} in meters, such as [0.4, 1.1, 0.5], within ±{Limit.SETTING}"
            raise self.error(f"{cause}; not {_shown(value)}", key)
        x, y, z = map(float, numbers)
        return x, y, z

    def _written(self, key: str) -> str:
        return key if key in self._values else next((each for each in self._values if each.lower() == key), key)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= Limit.SETTING


def _shown(value: object) -> str:
    return f'the text "{value[:60]}"' if isinstance(value, str) else str(value)[:60]


def _hint(line: str) -> str:
    if re.search(r"[^\S \t]", line):
        return "; this line has a no-break or other special space, so type it again"
    if re.search("[“”‘’]", line):
        return '; use straight quotes (")'
    if re.search(r"=\s*[A-Za-z#]", line):
        return "; text needs quotes around it"
    if re.search(r"(?<!\d)\.\d|\d\.(?!\d)", line):
        return "; a number needs a digit on each side of its point, as in 0.5"
    if re.search(r"=\s*-?\d+,\d", line):
        return "; write decimals with a point, and several numbers in [ ]"
    return ""
