"""Blocks and their speech on the way to the compiler."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from time import perf_counter
from typing import NamedTuple

from ecakit._block_order import needs, pinned_to
from ecakit._speech.speaker import Answer, Speaker
from ecakit_core.behavior import Block, Speech
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import SpeechRequest

# Seconds that a live session spends on it at a time, so that a long script does not hold up a frame.
_BUDGET = 0.004


class _Queued(NamedTuple):
    block: Block
    script: object
    needs: frozenset[str]
    spoken: dict[str, tuple[SpeechJob, Future[Answer]]]  # Speech that was begun ahead, by behavior.
    awaits: list[Future[Answer]]


class _Job(NamedTuple):
    job: SpeechJob
    speech: Speech | None
    future: Future[Answer]
    script: object


class Intake:
    """A block goes in after the speech of those before it in its script, so that live and offline they start alike.

    Live, a block that another character's is timed by waits for the speech of both, or that one would come too late.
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
        self._live = live
        self._budget = _BUDGET if live else math.inf
        self._queue: list[_Queued] = []
        self._jobs: list[_Job] = []

    @property
    def waiting(self) -> bool:
        return bool(self._queue or self._jobs)

    def speaking(self) -> dict[str, str]:
        """The character of each block that the compiler has, and whose speech it still needs."""
        return {each.job.block: each.job.character for each in self._jobs}

    def add(self, blocks: Iterable[Block], performer: Callable[[str | None], str]) -> None:
        script = object()
        queued = [_Queued(block, script, frozenset(needs(block)), {}, []) for block in blocks]
        self._queue += queued
        if self._live:
            self._speak_ahead(queued, performer)

    def feed(self) -> None:
        if not self.waiting:
            return
        deadline, together = perf_counter() + self._budget, False
        while self.waiting:
            if (done := next((n for n, each in enumerate(self._jobs) if each.future.done()), None)) is not None:
                job, speech, future, _ = self._jobs.pop(done)
                self._deliver(job, speech, future.result())
            elif (place := self._next()) is not None:
                together |= bool(self._queue[place].awaits)
                self._send(self._queue.pop(place))
            else:
                return
            if perf_counter() > deadline and not together:
                return

    def hurry(self, block: str | None) -> None:
        """Give the compiler this block, or all, without further waiting, as something is to be done to it."""
        while any(block in (None, each.block.id) for each in self._queue):
            self._send(self._queue.pop(0))

    def withdraw(self, chosen: Callable[[Block], bool]) -> list[Block]:
        """Take out the chosen of the blocks that the compiler has not seen."""
        blocks = [each.block for each in self._queue if chosen(each.block)]
        for _, future in (pair for each in self._queue if chosen(each.block) for pair in each.spoken.values()):
            future.cancel()
        self._queue = [each for each in self._queue if not chosen(each.block)]
        return blocks

    def speak(self, jobs: Iterable[SpeechJob], block: Block, script: object = None) -> None:
        speeches = {each.id: each for each in block.behaviors if isinstance(each, Speech)}
        urgent = _is_urgent(block) or script is None
        for job in jobs:
            speech = speeches.get(job.behavior)
            future = self._speaker.speak(job, speech, urgent=urgent)
            if self._live or not future.done():
                self._jobs.append(_Job(job, speech, future, script))
            else:
                self._deliver(job, speech, future.result())  # At once, so that a long block's sounds do not pile up.

    def cancel(self, block: str, behavior: str | None = None) -> None:
        # From the last, or each cancelling would start the next of them.
        for place, each in reversed(list(enumerate(self._jobs))):
            if each.job.block == block and behavior in (None, each.job.behavior):
                self._jobs.pop(place).future.cancel()

    def _speak_ahead(self, queued: Sequence[_Queued], performer: Callable[[str | None], str]) -> None:
        """From the first block that is referred to up to the last that refers, all go in at one moment."""
        places = {each.block.id: place for place, each in enumerate(queued)}
        owners = [performer(each.block.character) for each in queued]
        reaches: dict[int, int] = {}
        for place, each in enumerate(queued):
            referred = (places[name] for name in pinned_to(each.block) if name in places)
            reaches |= {other: place for other in referred if other < place and owners[other] != owners[place]}
        first = last = -1
        for place, each in enumerate(queued):
            first, last = first if place <= last else place, max(last, reaches.get(place, -1))
            for speech in (b for b in each.block.behaviors if isinstance(b, Speech) and place <= last):
                request = SpeechRequest(speech.text, speech.markup, speech.voice)
                job = SpeechJob(0, each.block.id, speech.id, owners[place], request)
                each.spoken[speech.id] = job, self._speaker.speak(job, speech, urgent=_is_urgent(each.block))
                queued[first].awaits.append(each.spoken[speech.id][1])

    def _next(self) -> int | None:
        scripts, ids = {each.script for each in self._jobs}, set[str]()
        for place, (block, script, needed, _, awaits) in enumerate(self._queue):
            follows = ids and block.composition == "APPEND" and block.priority <= 0
            if script not in scripts and not follows and ids.isdisjoint(needed) and all(f.done() for f in awaits):
                return place
            scripts.add(script)
            ids.add(block.id)
        return None

    def _send(self, queued: _Queued) -> None:
        speeches, others = {each.id: each for each in queued.block.behaviors if isinstance(each, Speech)}, []
        for job in self._submit(queued.block):
            begun, future = queued.spoken.get(job.behavior, (None, None))
            if begun and future and (begun.request, begun.character) == (job.request, job.character):
                self._jobs.append(_Job(job, speeches[job.behavior], future, queued.script))
            else:
                others.append(job)
        self.speak(others, queued.block, queued.script)


def _is_urgent(block: Block) -> bool:
    return block.priority > 0 or block.composition == "REPLACE"
