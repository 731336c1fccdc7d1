"""A session that keeps an account of every block, whichever part of the program made it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ecakit._live import limits
from ecakit._live.assets import Assets
from ecakit._live.ledger import Ledger
from ecakit._live.results import Handle
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit._speech.speaker import Answer, Speaker
from ecakit_core.behavior import Script, Speech
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.plugin import SpeechJob
from ecakit_registry import Registry


class LiveSession(Session):
    def __init__(self, settings: Settings, registry: Registry, notify: Callable[[str], None], assets: Assets) -> None:
        super().__init__(settings, registry, notify, live=True)
        self.assets = assets
        self.ledger = Ledger(self.interrupt)

    @property
    def speaker(self) -> Speaker:
        return self._speaker

    def character(self, name: str | None) -> str:
        cast = [each.id for each in self.stage.characters]
        if name is not None and name not in cast:
            raise InputError(unknown("character", name, cast))
        return name or cast[0]

    def perform(self, script: Script, character: str | None, **options: Any) -> list[Handle]:
        """For a script whose files and limits have been checked."""
        self.character(character)
        limits.check_room(len(self.ledger), len(script.blocks))
        blocks = tuple(replace(block, character=block.character or character) for block in script.blocks)
        script = replace(script, blocks=blocks)
        handles = self.ledger.open(script)
        try:
            super().submit(script, **options)
        except BaseException:
            self.ledger.withdraw(handles)
            raise
        return handles

    def interrupt_all(self) -> None:
        for block in list(self.ledger._accounts):
            self.interrupt(block)
        self._streams.cancel()

    def _deliver(self, job: SpeechJob, speech: Speech | None, answer: Answer) -> None:
        self.ledger.hear(job, failed=isinstance(answer.result, SpeechError))
        super()._deliver(job, speech, answer)
