"""The child process's side: loads one plugin and runs checks on it."""

import os
import traceback
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ecakit_conformance._check import Failure, Skip, Subject
from ecakit_conformance._report import Result, Status
from ecakit_conformance._shutdown import shutdown
from ecakit_conformance._suites import LOADS, SHUTDOWN, suite_for
from ecakit_core.errors import PluginError
from ecakit_registry import Registry

# How alike a capability must be to a known one to be taken for a slip, such as "joint" for "joints".
_SLIP = 0.8


class Examiner:
    def __init__(self, kind: str, name: str, folder: Path) -> None:
        self._kind, self._name, self._folder = kind, name, folder
        self._suite = suite_for(kind)
        self._subject: Subject[Any] | None = None

    def process_id(self) -> int:
        return os.getpid()

    def load(self) -> Subject[Any]:
        if self._subject is None:
            try:
                plugin = getattr(Registry(), self._kind)(self._name)
            except PluginError as error:
                raise Failure(str(error)) from error
            self._subject = self._suite.subject(plugin, self._folder)
        return self._subject

    def capabilities(self) -> tuple[str, ...]:
        return tuple(sorted(self.load().plugin.capabilities))

    def run(self, check: str) -> Result:
        status: Status = "failed"
        try:
            status, message = "passed", self._run(check)
        except Skip as skip:
            status, message = "skipped", str(skip)
        except Failure as failure:
            message = str(failure)
        except Exception as error:  # noqa: BLE001 - A result of the wrong shape can trip a check anywhere.
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error}, in {place.name}"
            message = f"what the plugin returned could not be examined ({cause}); compare its types with the contract"
        if self._subject is None:
            return Result(check, status, message)
        comparisons, self._subject.comparisons = self._subject.comparisons, []
        return Result(check, status, message, tuple(comparisons))

    def _run(self, name: str) -> str:
        subject = self.load()
        if name == LOADS:
            return self._declarations(subject.plugin.capabilities)
        if name == SHUTDOWN:
            return shutdown(self._kind, self._name, self._folder)
        check = next(check for check in self._suite.checks if check.name == name)
        for capability in check.needs:
            if capability not in subject.plugin.capabilities:
                raise Skip(subject.why_undeclared(capability))
        return check.run(subject)

    def _declarations(self, declared: frozenset[str]) -> str:
        if isinstance(declared, str):
            raise Failure(f'its capabilities are one string; write frozenset({{"{declared}"}})')
        known = self._suite.capabilities
        # Not a failure: a later ecakit may know the name.
        notes = [_unchecked(name, known) for name in sorted(declared) if name not in known]
        return "; ".join([f"it declares {', '.join(sorted(declared)) or 'no capabilities'}", *notes])


def _unchecked(capability: str, known: tuple[str, ...]) -> str:
    near = get_close_matches(capability, known, n=1, cutoff=_SLIP)
    return f'no check covers "{capability}"' + (f' (did you mean "{near[0]}"?)' if near else "")
