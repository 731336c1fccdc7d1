"""Ctrl-C and requests to terminate, as exceptions that clear away half-written output and end the command in a line."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_CAUSES = {"SIGINT": "Ctrl-C", "SIGTERM": "a request to terminate", "SIGHUP": "the terminal's closing"}
# Seconds in which a second signal is ignored, so that an impatient finger does not cut the clearing away short.
_CLEARING = 5.0
# Seconds after which a stop is raised again if it came where Python cannot raise one, as in a destructor.
_RETRY = 0.02


class _Stop:
    def __init__(self) -> None:
        self.number = 0
        self._raised: BaseException | None = None
        self._quiet_until = 0.0
        self.other_hook = sys.unraisablehook

    def __call__(self, number: int, _: object) -> None:
        if monotonic() >= self._quiet_until:
            self.number, self._quiet_until = number, monotonic() + _CLEARING
            self._raised = KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number)
            raise self._raised

    def on_unraisable(self, lost: "sys.UnraisableHookArgs") -> None:
        if not self.number:
            self.other_hook(lost)
        elif lost.exc_value is self._raised:
            self._quiet_until = 0.0
            threading.Timer(_RETRY, signal.raise_signal, [self.number]).start()


@contextmanager
def stoppable() -> Iterator[None]:
    """A signal that was being ignored, as under nohup, still is. Inside another such block this one does nothing."""
    known = (getattr(signal, name) for name in _CAUSES if hasattr(signal, name))
    before = {number: handler for number in known if (handler := signal.getsignal(number)) != signal.SIG_IGN}
    if any(isinstance(handler, _Stop) for handler in before.values()):
        yield
        return
    stop = _Stop()
    try:
        sys.unraisablehook = stop.on_unraisable
        for number in before:
            signal.signal(number, stop)
        yield
    except BaseException:
        if not stop.number:  # After a signal, any error is its doing: an import that is broken off raises its own.
            raise
        with suppress(OSError):
            print(f"stopped by {_CAUSES[signal.Signals(stop.number).name]}", file=sys.stderr)
        raise SystemExit(128 + stop.number) from None
    finally:
        sys.unraisablehook = stop.other_hook
        for number, handler in before.items():
            signal.signal(number, handler)
