"""Running checks in a child process, so that a hang or a crash costs one check."""

import contextlib
import os
import shutil
import signal
import sys
import tempfile
import time
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ecakit_conformance._check import LAST_CALL
from ecakit_conformance._report import Report, Result
from ecakit_conformance._suites import LOADS, SHUTDOWN, suite_for
from ecakit_core.errors import InputError, PluginError, unknown
from ecakit_core.hosting import Host
from ecakit_registry import KINDS, Registry

# Seconds for one check. The slowest of ecakit's own takes a tenth of this on an idle machine.
TIME_LIMIT = 120.0
# A plugin that has hung this often will go on hanging, and each time costs the whole limit.
_MOST_HANGS = 3
# Starts the message of a check that failed as its author expected.
KNOWN = "known failure"


def check_names(kind: str) -> tuple[str, ...]:
    """The checks for an `interpreter`, `compiler`, `tts` or `translator`, in the order that they run."""
    return (LOADS, *(check.name for check in suite_for(kind).checks), SHUTDOWN)


def run_checks(
    kind: str,
    name: str,
    *,
    only: Iterable[str] | None = None,
    known_failures: Mapping[str, str] | None = None,
    time_limit: float = TIME_LIMIT,
    starting: Callable[[str], None] | None = None,
) -> Report:
    """Check an installed plugin. Raises `EcakitError` if there is no such kind, plugin or check.

    `only` names the checks to run after `loads`. `known_failures` gives the reason why each of some checks fails,
    and those count as skipped. `time_limit` is in seconds for each check. `starting` is told each one's name.
    """
    only = [only] if isinstance(only, str) else only
    names = check_names(kind) if only is None else _among_checks(kind, [LOADS, *only])
    with contextlib.closing(Examination(kind, name, known_failures or {}, time_limit)) as examination:
        results = []
        for check in names:
            if starting:
                starting(check)
            results.append(examination.run(check))
        return Report(kind, name, examination.capabilities, tuple(results))


def _among_checks(kind: str, wanted: Iterable[str]) -> tuple[str, ...]:
    known, chosen = check_names(kind), set(wanted)
    if strangers := sorted(chosen.difference(known)):
        raise InputError(unknown(f"{kind} check", strangers[0], known))
    return tuple(name for name in known if name in chosen)


class Examination:
    """One plugin's checks, one at a time. They share a child process for as long as it lives."""

    def __init__(self, kind: str, name: str, known_failures: Mapping[str, str], time_limit: float) -> None:
        _among_checks(kind, known_failures)
        if not time_limit > 0:
            raise InputError(f"the time limit must be more than 0 seconds, not {time_limit:g}")
        installed = Registry().names(KINDS[KINDS.index(kind)])
        if name not in installed:
            raise PluginError(unknown(kind, name, installed))
        self.capabilities: tuple[str, ...] = ()
        self._known_failures, self._time_limit = known_failures, time_limit
        self._folder = Path(tempfile.mkdtemp(prefix="ecakit-conformance-"))
        self._host = Host("ecakit_conformance._examiner:Examiner", kind, name, self._folder, name="its process")
        self._group: list[int] = []
        self._loads: Result | None = None
        self._hangs = 0
        self.close = weakref.finalize(self, _clear_away, self._host, self._group, self._folder)

    def run(self, check: str) -> Result:
        if self._loads is None:
            self._loads = self._in_child(LOADS)
        if check == LOADS:
            return self._loads
        if self._loads.status == "failed":
            return Result(check, "skipped", "the plugin does not load")
        if self._hangs >= _MOST_HANGS:
            return Result(check, "skipped", f"not run, because the plugin has hung {self._hangs} times")
        result = self._in_child(check)
        if check not in self._known_failures or result.status == "skipped":
            return result
        if result.status == "passed":
            return replace(result, message=f"{result.message}; it can be taken off the known failures")
        reason = f" ({self._known_failures[check]})" if self._known_failures[check] else ""
        return replace(result, status="skipped", message=f"{KNOWN}{reason}: {result.message}")

    def _in_child(self, check: str) -> Result:
        if not self._group:
            # Apart from the check, so that the child's start does not count against the plugin.
            self._group.append(self._host.call("process_id", timeout=TIME_LIMIT))
        began = time.monotonic()
        try:
            result: Result = self._host.call("run", check, timeout=self._time_limit)
            if check == LOADS and result.status == "passed":
                self.capabilities = self._host.call("capabilities", timeout=self._time_limit)
        except PluginError as error:
            _end_child(self._host, self._group)
            if time.monotonic() - began < self._time_limit:
                return Result(check, "failed", f"it crashes {self._place()}: {error}")
            self._hangs += 1
            return Result(check, "failed", f"it hangs {self._place()}, or is too slow: {error}")
        return result

    def _place(self) -> str:
        file = self._folder / LAST_CALL
        call = file.read_text().strip() if file.exists() else ""
        return f"in {call}()" if call else "as it is imported"


def _end_child(host: Host, group: list[int]) -> None:
    """The child leads a process group, in which is whatever the plugin started and left running."""
    host.close()
    if group:
        leader = group.pop()
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(leader, signal.SIGKILL)


def _clear_away(host: Host, group: list[int], folder: Path) -> None:
    _end_child(host, group)
    shutil.rmtree(folder, ignore_errors=True)
