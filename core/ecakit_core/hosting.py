"""An object in a process of its own, for engines that can crash, hang or keep global state.

    with Host("my_plugin._engine:Engine", "en", name="My engine", error=SpeechError) as host:
        samples = host.call("speak", "Hello", timeout=10)

Arguments and results are pickled. What the child prints is kept from the user unless it crashes.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Self

from ecakit_core._hosted import receive, send
from ecakit_core.errors import EcakitError, PluginError

__all__ = ["Host"]

# Not multiprocessing, whose children run the user's main script again. This child finds modules where we do.
_BOOT = "import sys; sys.path[:] = sys.argv[3:]; from ecakit_core._hosted import serve; serve(*map(int, sys.argv[1:3]))"
# Another Python would choke on our compiled modules, so it keeps its own path and is lent single packages.
_GUEST_BOOT = """
import sys, types
sys.path[:] = filter(None, sys.path)
for name, folder in zip(sys.argv[3::2], sys.argv[4::2]):
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__path__ = [folder]
from ecakit_core._hosted import serve
serve(*map(int, sys.argv[1:3]))
"""
# Seconds for a child to close its object, or to finish dying, before it is killed.
_GRACE = 2.0
# Bytes of a dead child's output that are quoted: a few lines, where the cause usually is.
_LAST_WORDS = 400


class Host:
    """Calls the methods of `factory(*arguments)`, which `target` names as `module:factory`, in a child process.

    The child starts at the first call and never outlives this process. An `EcakitError` in it is raised here as
    itself. Any other exception, a crash or a timeout raises `error`, with `name` in the message. After a crash or
    a timeout the next call starts a new child with a new object. Calls from several threads take turns.

    `python` names another interpreter, 3.10 or newer, for an engine that only it can import. That child has its own
    packages, and of ours only `ecakit_core` and those in `lend`, whose `__init__` modules it does not run.
    """

    def __init__(
        self,
        target: str,
        *arguments: object,
        name: str,
        error: type[EcakitError] = PluginError,
        start_timeout: float = 60.0,
        python: str | None = None,
        lend: Sequence[str] = (),
    ) -> None:
        self._python = python
        self._lend = lend
        self._start = (target, arguments)
        self._name = name
        self._error = error
        self._start_timeout = start_timeout
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._end_child: weakref.finalize[[], Host] | None = None

    def call(self, method: str, *arguments: object, timeout: float) -> Any:
        """The method's result. `timeout` is in seconds and does not include the child's start."""
        with self._lock:
            if self._child is None:
                try:
                    self._child = _Child(self._python, self._lend)
                except OSError as error:
                    raise self._error(f"{self._name} could not be started: {error}") from error
                self._end_child = weakref.finalize(self, self._child.end)
                try:
                    self._ask(self._child, self._start, self._start_timeout)
                except BaseException:
                    self._stop()
                    raise
            return self._ask(self._child, (method, arguments), timeout)

    def close(self) -> None:
        """End the child, which first calls the object's `close` if it has one."""
        with self._lock:
            self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _stop(self) -> None:
        if self._end_child is not None:
            self._end_child()
        self._child = self._end_child = None

    def _ask(self, child: "_Child", request: object, timeout: float) -> Any:
        message = pickle.dumps(request)
        try:
            reply = child.exchange(message, timeout)
        except (TimeoutError, ChildProcessError) as error:
            self._stop()
            raise self._error(f"{self._name} {error}") from None
        except BaseException:
            # After Ctrl-C the reply is still to come, and would be taken for the next call's.
            child.kill()
            self._stop()
            raise
        outcome, value = pickle.loads(reply)
        if outcome == "returned":
            return value
        if outcome == "raised":
            raise value
        summary, traceback = value
        failure = self._error(f"{self._name} failed: {summary}")
        failure.add_note(traceback)
        raise failure


class _Child:
    """One process, with a pipe each way for messages. Its standard input closes when this process dies."""

    def __init__(self, python: str | None, lend: Sequence[str]) -> None:
        self._owner = os.getpid()
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            self._output = ours.enter_context(tempfile.TemporaryFile(buffering=0))
            their_requests, requests = os.pipe()
            theirs.callback(os.close, their_requests)
            self._requests = ours.enter_context(os.fdopen(requests, "wb"))
            replies, their_replies = os.pipe()
            theirs.callback(os.close, their_replies)
            self._replies = ours.enter_context(os.fdopen(replies, "rb"))
            handles, options = _inheritance(their_requests, their_replies)
            self._process = subprocess.Popen(
                _command(python, lend, handles),
                stdin=subprocess.PIPE,
                stdout=self._output,
                stderr=self._output,
                # numpy's spare threads spin for a tenth of a second at import, and after each large product.
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                **options,
            )
            ours.pop_all()

    def exchange(self, message: bytes, timeout: float) -> bytes:
        """Raises `TimeoutError` or `ChildProcessError`, with the rest of a sentence, if no reply comes."""
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()

        # Killing the child is what ends a blocked read or write on every platform.
        watchdog = threading.Timer(min(timeout, threading.TIMEOUT_MAX), expire)
        watchdog.daemon = True
        self._output.seek(0)
        self._output.truncate()
        watchdog.start()
        try:
            send(self._requests, message)
            reply = receive(self._replies)
        except OSError:
            reply = None
        finally:
            watchdog.cancel()
        if expired.is_set():
            raise TimeoutError(f"did not answer within {timeout:.3g} s and was stopped")
        if reply is None:
            raise ChildProcessError(self._cause_of_death())
        return reply

    def _cause_of_death(self) -> str:
        self._wait()
        status = self._process.returncode
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - _LAST_WORDS))
        words = " ".join(self._output.read().decode(errors="replace").split())
        return f"stopped unexpectedly ({cause})" + (f": {words}" if words else "")

    def kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            # The whole group, so that no program that the engine started keeps running.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _wait(self) -> None:
        try:
            self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            self.kill()
            self._process.wait()

    def end(self) -> None:
        # A forked copy of this process must leave the original's child alone.
        if os.getpid() != self._owner:
            return
        with contextlib.suppress(OSError), self._requests:
            send(self._requests, b"")
        self._wait()
        for file in (self._process.stdin, self._replies, self._output):
            if file is not None:
                file.close()


def _command(python: str | None, lend: Sequence[str], handles: list[int]) -> list[str]:
    if python is None:
        return [sys.executable, "-c", _BOOT, *map(str, handles), *map(str, sys.path)]
    packages = [word for name in ("ecakit_core", *lend) for word in (name, import_module(name).__path__[0])]
    return [python, "-B", "-c", _GUEST_BOOT, *map(str, handles), *packages]


def _inheritance(*descriptors: int) -> tuple[list[int], dict[str, Any]]:
    """What the child calls the pipes, and the options that pass them on and keep the terminal's Ctrl-C from it."""
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": startup, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return list(descriptors), {"pass_fds": descriptors, "start_new_session": True}
