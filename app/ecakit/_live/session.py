"""A session that keeps an account of every block, whichever part of the program made it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from ecakit._live import limits
from ecakit._live.assets import Assets
from ecakit._live.ledger import Ledger
from ecakit._live.recorder import RecordingRegistry
from ecakit._live.rehearsing import Rehearsing
from ecakit._live.results import Handle
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit._speech.background import BackgroundStream
from ecakit._speech.speaker import Answer, Speaker
from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.feedback import WarningFeedback
from ecakit_core.limits import LiveLimit
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import Utterance


class LiveSession(Session):
    def __init__(
        self, settings: Settings, registry: RecordingRegistry, notify: Callable[[str], None], assets: Assets
    ) -> None:
        super().__init__(settings, registry, notify, live=True, keeps_held=True)
        self._streams.kind = BackgroundStream
        self.assets = assets
        self.ledger = Ledger(self.interrupt)
        self.rehearsing = Rehearsing(registry.spare)
        self._speaker.before_answer = self.rehearsing.wait_for
        self._watchers: dict[object, list[Handle]] = {}

    @property
    def speaker(self) -> Speaker:
        return self._speaker

    def character(self, name: str | None) -> str:
        names = [each.id for each in self.stage.characters]
        if name is not None and name not in names:
            raise InputError(unknown("character", name, names))
        return name or names[0]

    def streams_waiting(self, character: str) -> int:
        return self._streams.count(character)

    def move_to(self, time: float) -> None:
        """The feedback waits in the ledger."""
        self.ledger.note(self.advance(time), time)

    def perform(self, script: Script, character: str | None, priority: float | None) -> list[Handle]:
        """For a script whose files and limits have been checked."""
        if any(block.id in self.ledger for block in script.blocks):
            self.move_to(self.time)  # The other may have been interrupted since the last frame.
        limits.check_room(len(self.ledger), len(script.blocks))
        return self._enter(script, character, priority)

    def submit(self, script: Script, character: str | None = None, *, priority: float | None = None) -> None:
        """Only streamed text comes this way, and may come between two frames, when nobody can be refused."""
        try:
            limits.check_script(script)
            script = self.assets.confined(script)
        except InputError as error:
            cause = f"{error.cause} (this text is left out)"
            warnings = (WarningFeedback(f"{each.id}:text", "CANNOT_CREATE_BEHAVIOR", cause) for each in script.blocks)
            script = Script(tuple(replace(each, behaviors=(), constraints=()) for each in script.blocks), (*warnings,))
        handles = self._enter(script, character, priority)
        for watched in self._watchers.values():
            watched += handles

    @contextmanager
    def watching(self) -> Iterator[list[Handle]]:
        """Gives a list that grows by the handles of all streamed text."""
        watched = self._watchers[key := object()] = list[Handle]()
        try:
            yield watched
        finally:
            del self._watchers[key]

    def give_up(self, cause: str | None) -> None:
        """End every block, even if the compiler does not. With a `cause` they have failed."""
        if cause:
            self.ledger.fail_all(cause)
        try:
            self.interrupt()
            self.move_to(self.time)
        except Exception:
            logging.getLogger("ecakit").debug("the compiler could not be interrupted", exc_info=True)
        self.ledger.end_all(self.time)

    def close(self) -> None:
        super().close()
        self.rehearsing.close()

    def _enter(self, script: Script, character: str | None, priority: float | None) -> list[Handle]:
        names, usual = [each.id for each in self.stage.characters], self.character(character)
        performers = [block.character if block.character in names else usual for block in script.blocks]
        handles = self.ledger.open(script, performers)
        try:
            super().submit(script, character, priority=priority)
        except BaseException:
            self.ledger.withdraw(handles)
            raise
        return handles

    def _hand_in(self, block: Block) -> Sequence[SpeechJob]:
        if jobs := super()._hand_in(block):
            self.rehearsing.meanwhile(block)
        return jobs

    def _deliver(self, job: SpeechJob, speech: Speech | None, answer: Answer) -> None:
        synthesized = isinstance(answer.result, Utterance) and not (speech and speech.recording)
        if synthesized and (length := cast(Utterance, answer.result).sound.duration) > LiveLimit.SYNTHESIZED:
            answer = Answer(SpeechError(f"a live speech may last {LiveLimit.SYNTHESIZED:g} s, not {length:.0f}"))
        self.ledger.hear(job, failed=isinstance(answer.result, SpeechError))
        super()._deliver(job, speech, answer)
