"""A process that renders, seen from outside. A crash in it costs one try of one item."""

import math
import os
import shutil
import signal
import threading
from contextlib import suppress
from pathlib import Path

from ecakit._batch.model import Order, Outcome
from ecakit_core.errors import EcakitError
from ecakit_core.hosting import Host

# A second try outlives a chance kill. An item that ends two workers would end a third.
_TRIES = 2
# Seconds that a worker has to close its engines before it is killed.
_GRACE = 2.0


class _CrashError(EcakitError):
    pass


class Worker:
    """One thread at a time renders, and any may stop it. The process starts with the first item, and stays."""

    def __init__(self, *, remote: bool = False) -> None:
        self._host = Host(
            "ecakit._batch.renderer:Renderer", name="its worker", error=_CrashError, start_timeout=math.inf
        )
        self._remote = remote
        self._stopped = False
        self._busy_pid: int | None = None
        self._lock = threading.Lock()

    def render(self, order: Order, folder: Path) -> Outcome:
        """Makes `folder` and writes the item's files there."""
        for _ in range(_TRIES):
            try:
                return self._try(order, folder)
            except (EcakitError, OSError) as error:
                cause = str(error)
        return Outcome(order.item.place.describe(cause))

    def interrupt(self) -> None:
        """Ends the present item and refuses more, without waiting."""
        self._stopped = True
        self._signal(signal.SIGTERM)

    def close(self) -> None:
        self.interrupt()
        killer = threading.Timer(_GRACE, self._signal, [getattr(signal, "SIGKILL", signal.SIGTERM)])
        killer.start()
        try:
            with self._lock:
                self._host.close()
        finally:
            killer.cancel()

    def _try(self, order: Order, folder: Path) -> Outcome:
        with self._lock:
            try:
                if not self._stopped:
                    self._busy_pid = self._host.call("pid", timeout=math.inf)
                if self._stopped:
                    raise _CrashError("the batch was stopped")
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                outcome: Outcome = self._host.call("render", order, folder, self._remote, timeout=math.inf)
                return outcome
            finally:
                self._busy_pid = None

    def _signal(self, number: int) -> None:
        if (pid := self._busy_pid) is not None:
            with suppress(OSError):
                os.kill(pid, number)
