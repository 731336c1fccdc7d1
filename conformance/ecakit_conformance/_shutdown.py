"""Whether a process that has used the plugin ends cleanly. It takes a process of its own, to see the exit."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ecakit_conformance._check import Failure
from ecakit_conformance._suites import suite_for
from ecakit_registry import Registry

_BOOT = "import sys; sys.path[:] = sys.argv[4:]; from ecakit_conformance._shutdown import use; use(*sys.argv[1:4])"
# Holds the fault, or nothing, once the plugin has been used and closed.
_OUTCOME = "outcome"
# Seconds for a program that the plugin has told to end to do so, on a busy machine.
_GRACE = 3.0
# Seconds for Python to exit once its work is done, on a busy machine.
_EXIT = 20.0
_POLL = 0.05  # Seconds.
# Characters of the process's output that are quoted: a few lines, where the cause usually is.
_LAST_WORDS = 300


def shutdown(kind: str, name: str, folder: Path) -> str:
    outcome = folder / _OUTCOME
    outcome.unlink(missing_ok=True)
    # A file, because a program that is left running would keep a pipe open.
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, "-c", _BOOT, kind, name, str(folder), *sys.path]
        process = subprocess.Popen(command, stdout=output, stderr=output)
        while process.poll() is None and not outcome.exists():
            time.sleep(_POLL)
        try:
            status = process.wait(_EXIT)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            raise Failure("Python hangs at exit; close() has probably left a thread that is not a daemon") from None
        output.seek(0)
        words = " ".join(output.read().decode(errors="replace").split())[-_LAST_WORDS:]
    if status or not outcome.exists():
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        when = "at exit; free the engine in close()" if outcome.exists() else "while the plugin is in use"
        raise Failure(f"the process crashes ({cause}) {when}" + (f". Its last output: {words}" if words else ""))
    if fault := outcome.read_text(encoding="utf-8"):
        raise Failure(fault)
    return "after use it leaves no program running, and Python exits normally"


def use(kind: str, name: str, folder: str) -> None:
    """The whole life of the process that `shutdown` watches."""
    fault = ""
    try:
        suite_for(kind).subject(getattr(Registry(), kind)(name), Path(folder)).exercise()
        if _has_children():
            fault = "a child process is left running; end it in close() and wait for it"
    except Failure as failure:
        fault = str(failure)
    Path(folder, _OUTCOME).write_text(fault, encoding="utf-8", errors="replace")


def _has_children() -> bool:
    if sys.platform == "win32":
        return False
    # Python's own helper for multiprocessing stays until exit, whatever the plugin does.
    if tracker := sys.modules.get("multiprocessing.resource_tracker"):
        tracker._resource_tracker._stop()
    deadline = time.monotonic() + _GRACE
    while time.monotonic() < deadline:
        try:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(_POLL)
        except ChildProcessError:
            return False
    return True
