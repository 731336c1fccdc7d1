"""The checks for each kind of plugin."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ecakit_conformance._check import Check, Subject
from ecakit_core.errors import InputError, unknown
from ecakit_registry import KINDS

LOADS = "loads"
SHUTDOWN = "shutdown"


class Suite(NamedTuple):
    """`capabilities` are the names that mean something to its checks."""

    subject: Callable[[Any, Path], Subject[Any]]
    checks: tuple[Check, ...]
    capabilities: tuple[str, ...]


def suite_for(kind: str) -> Suite:
    if kind not in KINDS:
        raise InputError(unknown("kind of plugin", kind, KINDS))
    suite: Suite = import_module(f"ecakit_conformance._{kind}").SUITE
    return suite
