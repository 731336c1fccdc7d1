"""Answering a compiler's speech jobs: at once, or in the background and the urgent ones first."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from ecakit._speech.booth import Answer, Booth
from ecakit._speech.wishes import Wish
from ecakit_core.behavior import Speech
from ecakit_core.errors import EcakitError, SpeechError
from ecakit_core.plugin import SpeechJob
from ecakit_registry import Registry

__all__ = ["Answer", "Speaker"]

# An engine cannot be stopped in mid-sentence, so another takes over. Each may hold a model, and the last is kept for
# what is urgent.
_BOOTHS = 3
# Seconds that closing waits for sentences that nobody wants any more. Their engines then close by themselves.
_PATIENCE = 2.0
# Seconds from one job being cancelled to the next starting, as that is often about to be cancelled too.
_SETTLING = 0.03


@dataclass(eq=False, slots=True)
class _Task:
    """Its future never counts as running, so that it can be cancelled at any time."""

    work: Callable[[Booth], Answer]
    character: str | None
    urgent: bool = False
    future: Future[Answer] = field(default_factory=Future)


class Speaker:
    """With `background` it works on threads; otherwise a job is done by the time `speak` returns.

    On such a thread, `before_answer` may hold a job back, and `on_answer` is called once it is done.
    """

    def __init__(self, registry: Registry, tts: str | None, notify: Callable[[str], None], *, background: bool) -> None:
        self.before_answer: Callable[[SpeechJob], object] | None = None
        self.on_answer: Callable[[], object] | None = None
        self._notify, self._told = notify, set[str]()
        self._new_booth = partial(Booth, registry, tts, self._tell, dict[str, Wish]())
        self._booths = {0: self._new_booth()}
        self._background, self._warm, self._closed = background, False, False
        self._lock = threading.RLock()
        self._waiting: list[_Task] = []
        self._running: dict[int, tuple[_Task, threading.Thread]] = {}

    def cast(self, character: str, voice: str) -> None:
        """Give a character a voice. Raises `InputError` if there is no such voice."""
        self._booths[0].cast(character, voice)

    def prepare(self, speeches: Sequence[Speech]) -> None:
        """Raises `EcakitError` if no engine can start, so that no block is left waiting for one."""
        if not self._warm:
            self._booths[0].prepare(speeches)

    def warm_up(self, characters: Sequence[str]) -> None:
        """Wait now for what the first sentence would wait for. From now on `prepare` does no work."""
        self._warm = True
        try:
            self._booths[0].warm_up(characters)
        except EcakitError as error:
            self._tell(f"nothing can be spoken for now: {error}")

    def warm_spare(self, characters: Sequence[str]) -> None:
        """Have a second engine ready for urgent speech. It returns at once."""

        def work(booth: Booth) -> Answer:
            booth.warm_up(characters)
            return Answer(SpeechError("nothing was to be said"))

        with self._lock:
            if 1 not in self._booths and 1 not in self._running and not self._closed:
                self._run(1, _Task(work, None, urgent=True))

    def speak(self, job: SpeechJob, speech: Speech | None, *, urgent: bool = False) -> Future[Answer]:
        """A character's jobs are done in order, but an `urgent` one waits for none. Any can be cancelled."""

        def work(booth: Booth) -> Answer:
            answer = booth.answer(job, speech)
            if self.before_answer:
                self.before_answer(job)
            return answer

        task = _Task(work, job.character, urgent)
        if not self._background:
            task.future.set_result(task.work(self._booths[0]))
            return task.future
        with self._lock:
            self._waiting.append(task)
        task.future.add_done_callback(self._on_done)
        self._start_next()
        return task.future

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle = [self._booths.pop(number) for number in list(self._booths) if number not in self._running]
            threads = [thread for _, thread in self._running.values()]
            for task in [*self._waiting, *(task for task, _ in self._running.values())]:
                task.future.cancel()
        for booth in idle:
            booth.close()
        deadline = monotonic() + _PATIENCE
        for thread in threads:
            thread.join(max(0.0, deadline - monotonic()))

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)

    def _on_done(self, future: Future[Answer]) -> None:
        with self._lock:
            frees = future.cancelled() and any(task.future is future for task, _ in self._running.values())
        if frees and not self._closed:
            threading.Timer(_SETTLING, self._start_next).start()

    def _start_next(self) -> None:
        with self._lock:
            self._waiting = [task for task in self._waiting if not task.future.done()]
            for task in sorted(self._waiting, key=lambda each: not each.urgent):
                wanted = [other for other, _ in self._running.values() if not other.future.done()]
                behind = any(other.character == task.character and other.urgent >= task.urgent for other in wanted)
                free = [number for number in range(_BOOTHS - (not task.urgent)) if number not in self._running]
                if free and not behind and not self._closed:
                    self._waiting.remove(task)
                    self._run(free[0], task)

    def _run(self, number: int, task: _Task) -> None:
        thread = threading.Thread(target=self._work, args=(number, task), name="ecakit-speech", daemon=True)
        self._running[number] = task, thread
        thread.start()

    def _work(self, number: int, task: _Task) -> None:
        try:
            if number not in self._booths:
                self._booths[number] = self._new_booth()
            answer = task.work(self._booths[number])
        except BaseException as error:  # noqa: BLE001 - The block that waits needs an answer.
            answer = Answer(SpeechError(f"the speech engine failed ({type(error).__name__}: {error})"))
        with self._lock:
            del self._running[number]
            unwanted = self._booths.pop(number, None) if self._closed else None
            with suppress(InvalidStateError):
                task.future.set_result(answer)
        if self.on_answer:
            self.on_answer()
        self._start_next()
        if unwanted:
            unwanted.close()
