"""The tables that give ecakit's nearest name for another system's."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from ecakit_names._spelling import key


@cache
def data_file(package: str, name: str) -> dict[str, Any]:
    """A TOML file in a package's data/ folder. All callers get the same object, and must not change it."""
    return tomllib.loads(files(package).joinpath("data", name).read_text(encoding="utf-8"))


@cache
def aliases(kind: str) -> dict[str, str]:
    """Our name by the `key` of each alias, from one table of aliases.toml."""
    table = data_file("ecakit_names", "aliases.toml")[kind]
    return {key(name): ours for ours, theirs in table.items() for name in (ours.split()[-1], *theirs)}
