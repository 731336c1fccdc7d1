"""Settings of Python itself that keep frames steady, for as long as any live realizer runs."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Seconds for which a busy thread keeps the interpreter from one that wants it. A frame gives it up dozens of times,
# in numpy and in sockets, and at the usual 0.005 would wait that long each time while a script is being read.
_TURN = 0.0002
# Objects. Python 3.12 starts with a few hundred frozen.
_FROZEN_ANYWAY = 2000

_lock = threading.Lock()
_turns_before: list[float] = []


@contextmanager
def steady() -> Iterator[None]:
    """What exists by now is also kept out of garbage collections, which would each go through all of it."""
    with _lock:
        _turns_before.append(sys.getswitchinterval())
        sys.setswitchinterval(min(_TURN, _turns_before[-1]))
        # A program that freezes for itself is left to it.
        freezes = gc.get_freeze_count() < _FROZEN_ANYWAY
        if freezes:
            gc.freeze()
    try:
        yield
    finally:
        with _lock:
            sys.setswitchinterval(_turns_before.pop())
            if freezes:
                gc.unfreeze()
