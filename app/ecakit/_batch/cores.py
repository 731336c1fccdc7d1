"""Workers on this machine."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from queue import LifoQueue

from ecakit._batch.model import Order, Outcome
from ecakit._batch.worker import Worker


class Cores:
    """Without a `count`, one worker for each core that this process may use."""

    def __init__(self, count: int | None) -> None:
        count = count or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1
        self._workers = [Worker() for _ in range(count)]
        self._threads = ThreadPoolExecutor(count, "ecakit-batch")
        self._free: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._free.put(worker)

    def render(self, orders: Sequence[Order], scratch: Path) -> Iterator[tuple[int, Outcome]]:
        futures = {self._threads.submit(self._one, each, scratch / str(n)): n for n, each in enumerate(orders)}
        for future in as_completed(futures):
            yield futures[future], future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.interrupt()
        with ThreadPoolExecutor(len(self._workers)) as closers:
            list(closers.map(Worker.close, self._workers))
        self._threads.shutdown()

    def _one(self, order: Order, folder: Path) -> Outcome:
        worker = self._free.get()
        try:
            return worker.render(order, folder)
        finally:
            self._free.put(worker)
