"""The data files that ship with the compiler."""

import tomllib
from importlib.resources import files
from typing import Any

DATA = files("ecakit_motor") / "data"


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
