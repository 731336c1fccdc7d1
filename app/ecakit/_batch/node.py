"""What runs in a Dask worker. It renders in a process of ours, where no engine can block or crash the Dask worker."""

import tempfile
import threading
from importlib import import_module
from pathlib import Path

from ecakit._batch.model import Order, Outcome
from ecakit._batch.worker import Worker

# Seconds that an idle process stays warm. A batch that was killed never comes back to release it.
_IDLE = 60.0

_lock = threading.Lock()
_all: dict[Worker, str] = {}
_idle: dict[Worker, threading.Timer] = {}


def render(batch: str, order: Order) -> tuple[Outcome, dict[str, bytes]]:
    """With each file's content, by its path from the output folder."""
    # Dask clears this folder away even after its worker was killed.
    local = import_module("distributed").get_worker().local_directory
    worker = _borrow(batch)
    try:
        with tempfile.TemporaryDirectory(prefix="ecakit-", dir=local, ignore_cleanup_errors=True) as scratch:
            outcome = worker.render(order, made := Path(scratch).absolute() / "made")
            files = [] if outcome.failure else [file for file in made.rglob("*") if file.is_file()]
            return outcome, {file.relative_to(made).as_posix(): file.read_bytes() for file in files}
    finally:
        with _lock:
            if worker in _all:
                _idle[worker] = timer = threading.Timer(_IDLE, _retire, [worker])
                timer.daemon = True
                timer.start()


def release(batch: str) -> None:
    """Ends this batch's processes, busy or not."""
    with _lock:
        workers = [worker for worker, owner in _all.items() if owner == batch]
        for worker in workers:
            del _all[worker]
            worker.interrupt()
            if timer := _idle.pop(worker, None):
                timer.cancel()
    for worker in workers:
        worker.close()


def _borrow(batch: str) -> Worker:
    with _lock:
        for worker in _idle:
            if _all[worker] == batch:
                _idle.pop(worker).cancel()
                return worker
        _all[worker := Worker(remote=True)] = batch
        return worker


def _retire(worker: Worker) -> None:
    with _lock:
        if _idle.pop(worker, None) is None:
            return
        del _all[worker]
    worker.close()
