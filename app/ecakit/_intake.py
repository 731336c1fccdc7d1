"""Blocks and their speech on the way to the compiler."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from time import perf_counter
from typing import NamedTuple

from ecakit._block_order import needs
from ecakit._speech.speaker import Answer, Speaker
from ecakit_core.behavior import Block, Speech
from ecakit_core.plugin import SpeechJob

# Seconds that a live session spends on it at a time, so that a long script does not hold up a frame.
_BUDGET = 0.004


class _Queued(NamedTuple):
    block: Block
    script: object
    needs: frozenset[str]


class _Job(NamedTuple):
    job: SpeechJob
    speech: Speech | None
    future: Future[Answer]
    script: object


class Intake:
    """A block goes in after the speech of those before it in its script, so that live and offline they start alike.

    Other scripts do not wait for it. `submit` and `deliver` pass a block and an answer to the compiler.
    """

    def __init__(
        self,
        speaker: Speaker,
        submit: Callable[[Block], Sequence[SpeechJob]],
        deliver: Callable[[SpeechJob, Speech | None, Answer], None],
        *,
        live: bool,
    ) -> None:
        self._speaker, self._submit, self._deliver = speaker, submit, deliver
        self._budget = _BUDGET if live else math.inf
        self._queue: list[_Queued] = []
        self._jobs: list[_Job] = []

    @property
    def waiting(self) -> bool:
        return bool(self._queue or self._jobs)

    def speaking(self) -> dict[str, str]:
        """The character of each block that the compiler has, and whose speech it still needs."""
        return {each.job.block: each.job.character for each in self._jobs}

    def add(self, blocks: Iterable[Block]) -> None:
        script = object()
        self._queue += [_Queued(block, script, frozenset(needs(block))) for block in blocks]

    def feed(self) -> None:
        deadline = perf_counter() + self._budget
        while self.waiting:
            if (done := next((n for n, each in enumerate(self._jobs) if each.future.done()), None)) is not None:
                job, speech, future, _ = self._jobs.pop(done)
                self._deliver(job, speech, future.result())
            elif (place := self._next()) is not None:
                self._send(self._queue.pop(place))
            else:
                return
            if perf_counter() > deadline:
                return

    def hurry(self, block: str | None) -> None:
        """Give the compiler this block, or all, without further waiting, as something is to be done to it."""
        while any(block in (None, each.block.id) for each in self._queue):
            self._send(self._queue.pop(0))

    def withdraw(self, chosen: Callable[[Block], bool]) -> list[Block]:
        """Take out the chosen of the blocks that the compiler has not seen."""
        blocks = [each.block for each in self._queue if chosen(each.block)]
        self._queue = [each for each in self._queue if not chosen(each.block)]
        return blocks

    def speak(self, jobs: Iterable[SpeechJob], block: Block, script: object = None) -> None:
        speeches = {each.id: each for each in block.behaviors if isinstance(each, Speech)}
        urgent = block.priority > 0 or block.composition == "REPLACE" or script is None
        for job in jobs:
            speech = speeches.get(job.behavior)
            self._jobs.append(_Job(job, speech, self._speaker.speak(job, speech, urgent=urgent), script))

    def cancel(self, block: str, behavior: str | None = None) -> None:
        # From the last, or each cancelling would start the next of them.
        for place, each in reversed(list(enumerate(self._jobs))):
            if each.job.block == block and behavior in (None, each.job.behavior):
                self._jobs.pop(place).future.cancel()

    def _next(self) -> int | None:
        scripts, ids = {each.script for each in self._jobs}, set[str]()
        for place, (block, script, needed) in enumerate(self._queue):
            follows = ids and block.composition == "APPEND" and block.priority <= 0
            if script not in scripts and not follows and ids.isdisjoint(needed):
                return place
            scripts.add(script)
            ids.add(block.id)
        return None

    def _send(self, queued: _Queued) -> None:
        self.speak(self._submit(queued.block), queued.block, queued.script)
