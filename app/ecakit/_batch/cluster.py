"""Workers on a Dask cluster. Scripts go out and files come back through its connections."""

import logging
import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from ecakit._batch import node
from ecakit._batch.model import Order, Outcome
from ecakit._batch.sources import SCRIPT_SUFFIXES
from ecakit_core.errors import InputError, OutputError, PluginError
from ecakit_core.source import Source

_HINT = 'pip install distributed (or pip install ".[cluster]" in the ecakit checkout)'
# Seconds to wait for the scheduler to answer.
_PATIENCE = 10
# Seconds without a result after which the user is told if there are no workers.
_QUIET = 5.0


class Cluster:
    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise PluginError(f"--scheduler needs Dask, which is not installed; to get it: {_HINT}") from None
        # What goes wrong reaches the user as our errors, and Dask's log would repeat it with tracebacks.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            log.handlers, log.propagate = [logging.NullHandler()], False
        self._address, self._notify, self._batch = address, notify, uuid.uuid4().hex
        self._futures: dict[Any, int] = {}
        try:
            self._client = self._dask.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError):
            remedy = 'give the address that "dask scheduler" prints, such as tcp://127.0.0.1:8786'
            raise InputError(f"no Dask scheduler answers at {address}; {remedy}") from None
        try:
            self._check_versions()
        except BaseException:
            self._client.close()
            raise

    def render(self, orders: Sequence[Order], scratch: Path) -> Iterator[tuple[int, Outcome]]:
        ended: SimpleQueue[Any] = SimpleQueue()
        for index, order in enumerate(orders):
            # As an argument, the order would be searched for the keys of other tasks.
            task, key = partial(node.render, self._batch, _with_script(order)), f"ecakit-{self._batch}-{index}"
            future = self._client.submit(task, key=key, priority=-index)
            self._futures[future] = index
            future.add_done_callback(ended.put)
        while self._futures:
            future = self._next(ended)
            index = self._futures[future]
            try:
                outcome, files = future.result()
                _unpack(files, scratch / str(index))
            except CancelledError:
                raise self._lost() from None
            except Exception as error:  # noqa: BLE001 - Whatever a worker raises is one item's failure.
                outcome = Outcome(orders[index].item.place.describe(self._cause(error)))
            del self._futures[future]
            future.release()  # The worker holds the files until then.
            yield index, outcome

    def close(self) -> None:
        with suppress(OSError, RuntimeError):
            if self._client.status == "running":
                self._client.cancel(list(self._futures))
                self._client.run(node.release, self._batch, on_error="ignore")
        self._client.close()

    def _next(self, ended: SimpleQueue[Any]) -> Any:
        told = False
        while True:
            with suppress(Empty):
                return ended.get(timeout=_QUIET)
            if self._client.status != "running":
                raise self._lost()
            with suppress(OSError):
                if not told and not self._client.nthreads():
                    self._notify(f"the cluster has no workers; waiting for one (dask worker {self._address})")
                    told = True

    def _lost(self) -> OutputError:
        return OutputError(f"the scheduler at {self._address} has gone; run the same command again to resume")

    def _cause(self, error: Exception) -> str:
        if isinstance(error, self._dask.KilledWorker):
            return "one Dask worker after another died while rendering this"
        if isinstance(error, OSError):
            return f"its files could not be fetched or stored: {error.strerror or error}"
        return f"a Dask worker failed: {type(error).__name__}: {error}"

    def _check_versions(self) -> None:
        found = self._client.run(version, "ecakit", on_error="return")
        try:
            found[self._address] = self._client.run_on_scheduler(version, "ecakit")
        except ImportError as error:
            found[self._address] = error
        for address, theirs in found.items():
            if isinstance(theirs, ImportError) or (isinstance(theirs, str) and theirs != version("ecakit")):
                has = f"ecakit {theirs}" if isinstance(theirs, str) else "no ecakit"
                remedy = f"install ecakit {version('ecakit')} for the scheduler and every worker"
                raise PluginError(f"{address} has {has}; {remedy}")


def _with_script(order: Order) -> Order:
    """A script that is text goes along, so that workers need no copy of it."""
    path = order.item.script
    if not isinstance(path, Path) or path.suffix.lower() not in SCRIPT_SUFFIXES:
        return order
    try:
        item = replace(order.item, script=Source.from_file(path))
    except InputError:
        item = order.item  # The worker then says what is wrong with it.
    return replace(order, item=item, inputs={name: each for name, each in order.inputs.items() if name != str(path)})


def _unpack(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        file = Path(os.path.normpath(folder / name))
        if not file.is_relative_to(folder):
            raise OutputError(f"it sent a file outside the output folder: {name}")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
