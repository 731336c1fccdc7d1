"""Having a spare compiler try each gesture first, on a thread.

The first use of a gesture means solving it or reading its clip, which takes several frames. A compiler keeps that work
for all its like in the process, so the one that makes the frames then finds it done.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace

from ecakit_core.behavior import Block, Gesture
from ecakit_core.plugin import Compiler, SpeechJob

# Gestures that are remembered as tried. A compiler forgets too.
_REMEMBERED = 500


class Rehearsing:
    def __init__(self, spare: Callable[[], Compiler]) -> None:
        self._spare, self._own = spare, threading.local()
        self._threads = ThreadPoolExecutor(2, "ecakit-rehearsal")
        self._tried: set[Gesture] = set()
        self._under_way: dict[str, Future[None]] = {}

    def now(self, blocks: Iterable[Block]) -> None:
        """On the caller's thread."""
        for gesture in self._untried(blocks):
            if not hasattr(self._own, "compiler"):
                self._own.compiler = self._spare()
            with suppress(Exception):  # The compiler that performs it will meet any fault again, and report it.
                self._own.compiler.submit(Block("rehearsal", (gesture,), composition="REPLACE"))
                self._own.compiler.advance(0.0)
            if len(self._tried) >= _REMEMBERED:
                self._tried.clear()
            self._tried.add(gesture)

    def meanwhile(self, block: Block) -> None:
        """While the block's speech is synthesized."""
        if self._untried([block]):
            self._under_way = {name: each for name, each in self._under_way.items() if not each.done()}
            self._under_way[block.id] = self._threads.submit(self.now, [block])

    def wait_for(self, job: SpeechJob) -> None:
        if rehearsal := self._under_way.get(job.block):
            wait([rehearsal])

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def _untried(self, blocks: Iterable[Block]) -> list[Gesture]:
        gestures = (each for block in blocks for each in block.behaviors if isinstance(each, Gesture))
        # One with a form of its own is solved anew each time.
        bare = (replace(each, id="g", ties=(), required=False) for each in gestures if each.form is None)
        return [each for each in dict.fromkeys(bare) if each not in self._tried]
