"""A TOML text's statements, found without parsing it: for the lines of its keys, and for its limits."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache

from ecakit_core.errors import Location
from ecakit_core.limits import Limit, check_count
from ecakit_core.source import Source

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5} | \'\'\'(?:[^']|'(?!''))*+'{0,5}
      | "(?:[^"\\\n]|\\[^\n])*+"? | '[^'\n]*+'? | \#[^\n]*+ | [][{}\n.,=]''',
    re.DOTALL | re.VERBOSE,
)


def check_toml(source: Source) -> None:
    """Raises `InputError` past a limit. tomllib takes time and memory by the square of a dotted key's length."""
    check_count(len(source.text), Limit.TOML, "characters in a TOML file", Location(source.name))
    depth, dots, line = 0, 0, 1
    for token in _TOKEN.findall(source.text):
        line += token.count("\n")
        depth = max(0, depth + (token in "[{") - (token in "]}"))
        dots = 0 if token in "\n,=" else dots + (token == ".")
        if depth + dots > Limit.NESTING:
            where = Location(source.name, line)
            check_count(depth + dots, Limit.NESTING, "levels in TOML", where, "it is nested too deeply")


@lru_cache(maxsize=4)
def key_lines(text: str) -> dict[tuple[str, ...], int]:
    """The line of the statement that first sets each path of keys. The text must be valid."""
    lines: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    for line, statement in _statements(text):
        is_header = statement.lstrip().startswith("[")
        paths = list(_paths(tomllib.loads(statement), () if is_header else table))
        table = paths[-1] if is_header else table
        for path in paths:
            lines.setdefault(path, line)
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    start, depth, line = 0, 0, 1
    for token in _TOKEN.finditer(text := text + "\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            yield line, text[start : token.end()]
            start, line = token.end(), line + text.count("\n", start, token.end())


def _paths(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield (*path, key)
        yield from _paths(inner, (*path, key))
