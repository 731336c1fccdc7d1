"""What a session tells and asks of its conversation."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ecakit._scripts import ScriptReader
from ecakit._talk.habits import MARK, Habits
from ecakit._talk.partner import Partner
from ecakit._talk.text_stream import TextStream
from ecakit_core.behavior import Block, Script
from ecakit_core.errors import InputError, unknown
from ecakit_core.feedback import BlockProgress, Feedback, SyncProgress, WarningFeedback, WordProgress
from ecakit_core.source import Source

if TYPE_CHECKING:
    from ecakit._session import Session
    from ecakit._settings import Settings
    from ecakit_core.plugin import Compiler
    from ecakit_core.waiting import Liveliness
    from ecakit_registry import Registry

STATES = ("idle", "listening", "thinking", "speaking")


class Talk:
    """Automatic blocks go straight to the compiler; those of a text stream go through the session."""

    def __init__(
        self,
        session: Session,
        compiler: Compiler,
        settings: Settings,
        registry: Registry,
        capabilities: Collection[str],
        liveliness: Mapping[str, Liveliness],
    ) -> None:
        self._session, self._settings, self._registry = session, settings, registry
        self._chunks = "control" in capabilities
        self._partners: dict[str, Partner] = {}
        for name in (each.id for each in session.stage.characters):
            level = liveliness[name].listening
            self._partners[name] = Partner(Habits(name, int(settings.seed), compiler, level) if level else None)
        self._first = next(iter(self._partners))
        # Only those that have something to do cost anything in a step.
        self._awake: set[str] = set()
        self._streams: list[TextStream] = []
        self._places = {name: place for place, name in enumerate(self._partners)}

    def text_stream(self, character: str | None) -> TextStream:
        partner, name = self._partner(character), character or self._first
        if any(not stream.closed for stream in partner.streams):
            raise InputError(f'"{name}" already has a text stream; close or cancel it first')
        partner.streams.append(stream := TextStream(_Voice(self, self._session, name)))
        self._streams.append(stream)
        self._awake.add(name)
        return stream

    def set_state(self, state: str, character: str | None) -> None:
        if state not in STATES:
            raise InputError(unknown("state", str(state), STATES))
        self._partner(character).set_state(state)
        self._awake.add(character or self._first)

    def hear(self, talking: bool, character: str | None) -> None:
        """With no character, all of them hear it."""
        for partner in self._some(character):
            if partner.habits:
                partner.habits.hear(self._session.time, talking=bool(talking))

    def voice(self, character: str, until: float) -> None:
        """The character speaks streamed sound until then."""
        self._partners[character].sound_until = until
        self._awake.add(character)

    def act(self) -> None:
        for name in sorted(self._awake, key=self._places.__getitem__) if self._awake else ():
            (partner := self._partners[name]).act(self._session.time)
            if partner.rests(self._session.time):
                self._awake.discard(name)
        if self._streams:
            self._streams = [stream for stream in self._streams if not stream.done]

    def absorbs(self, message: Feedback) -> bool:
        """Take note of any feedback. True if it is of automatic behavior, which nobody asked for."""
        name = message.id if isinstance(message, WarningFeedback) else message.block
        names = (message.character,) if message.character in self._partners else self._partners
        # Only a block that was not a script's counts, so a script whose id has the mark is still heard of.
        if name.startswith(MARK) and not any(name.partition(":")[0] in self._partners[n].intentions for n in names):
            if isinstance(message, BlockProgress) and message.sync == "end":
                for habits in filter(None, (self._partners[each].habits for each in names)):
                    habits.ended(name)
            return True
        for each in () if isinstance(message, SyncProgress | WordProgress) else names:
            if message.character or name in self._partners[each].intentions:
                self._partners[each].intentions.follow(message)
                self._awake.add(each)
        for stream in self._streams:  # A text may hand the word to another character.
            stream._follow(message)
        return False

    def make_way(self, block: Block | None = None) -> None:
        """Before the compiler gets a block or, with none, schedules any again."""
        for name in [self._performer(block)] if block else self._partners:
            self._partners[name].make_way(block)
            self._awake.add(name)

    def interrupt(self, character: str | None) -> None:
        for partner in self._some(character):
            partner.interrupt()

    def close(self) -> None:
        self.interrupt(None)

    def read(self, piece: str, character: str, before: Sequence[str], after: str | None) -> Script:
        script = self._reader.read(Source(piece, "<text>"), speaker=character, before=before)
        names = {block.id: self._session.reader.new_id() for block in script.blocks}
        blocks = []
        for read in script.blocks:
            block = replace(read, id=names[read.id], character=read.character or character, composition="APPEND")
            if after and self._chunks:
                # A script that came in between keeps the voice until it is done.
                others = self._partners[self._performer(block)].intentions.speeches()
                block = replace(block, composition="MERGE", chunk_after=tuple(dict.fromkeys([after, *others[-1:]])))
            blocks.append(block)
            after = block.id
        return Script(tuple(blocks), tuple(replace(each, id=_renamed(each.id, names)) for each in script.warnings))

    @cached_property
    def _reader(self) -> ScriptReader:
        """Whatever a piece looks like, it is text."""
        reader = ScriptReader(self._registry, replace(self._settings, interpreter="text"))
        reader.context, reader.inventory = self._session.reader.context, self._session.reader.inventory
        return reader

    def _performer(self, block: Block) -> str:
        return block.character if block.character in self._partners else self._first

    def _partner(self, character: str | None) -> Partner:
        if character is not None and character not in self._partners:
            raise InputError(unknown("character", str(character), self._partners))
        return self._partners[character or self._first]

    def _some(self, character: str | None) -> list[Partner]:
        return list(self._partners.values()) if character is None else [self._partner(character)]


@dataclass(frozen=True, slots=True)
class _Voice:
    talk: Talk
    session: Session
    character: str

    def read(self, piece: str, before: Sequence[str], after: str | None) -> Script:
        return self.talk.read(piece, self.character, before, after)

    def submit(self, script: Script) -> None:
        self.session.submit(script)

    def stop(self, block: str) -> None:
        self.session.interrupt(block)

    def now(self) -> float:
        return self.session.time


def _renamed(name: str, names: dict[str, str]) -> str:
    block, colon, behavior = name.partition(":")
    return names.get(block, block) + colon + behavior
