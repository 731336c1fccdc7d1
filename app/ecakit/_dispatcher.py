"""Requests on their way to a compiler, and its feedback on the way back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import cast

from ecakit._block_order import in_order
from ecakit._intake import Intake
from ecakit._roster import Roster
from ecakit._speech.speaker import Answer, Speaker
from ecakit._speech.stream import Streams
from ecakit._talk import Talk
from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.errors import NOWHERE, InputError, unknown
from ecakit_core.feedback import BlockProgress, Feedback, WarningFeedback
from ecakit_core.limits import Limit
from ecakit_core.plugin import Compiler, Controllable, SpeechJob
from ecakit_core.speech import Utterance
from ecakit_core.stage import Point, Stage

CANNOT = "CANNOT_CREATE_BEHAVIOR"


class Dispatcher:
    """The part of a session that takes blocks and controls them. `talk` hears of all, and is the session's to set."""

    talk: Talk

    def __init__(
        self, stage: Stage, compiler: Compiler, capabilities: frozenset[str], speaker: Speaker, *, live: bool
    ) -> None:
        self.stage, self._compiler, self._capabilities, self._speaker = stage, compiler, capabilities, speaker
        self.time = 0.0
        self._names = dict.fromkeys(each.id for each in stage.characters)
        self.on_speech: Callable[[SpeechJob, Utterance], Utterance] | None = None  # Returns what is to be spoken.
        self._intake = Intake(self._speaker, self._hand_in, self._deliver, live=live)
        self._roster = Roster()
        self._streams = Streams()
        self._feedback: list[Feedback] = []

    @property
    def waiting(self) -> bool:
        """Whether speech is still being synthesized."""
        return self._intake.waiting

    @property
    def busy(self) -> bool:
        """Held blocks do not count, as they wait for a request."""
        return self.waiting or bool(self._roster.ends) or self._streams.playing(self.time)

    @property
    def predicted_end(self) -> float:
        """When the last of the scheduled blocks will end; the present if there are none."""
        return max(self._roster.ends.values(), default=self.time)

    def submit(self, script: Script, character: str | None = None, *, priority: float | None = None) -> None:
        """`character` is for the blocks that name none, and `priority` for all."""
        self.check_character(character)
        if priority is not None and not (isinstance(priority, int | float) and abs(priority) <= Limit.NUMBER):
            raise InputError(f"a priority is a number, such as 1 for what is urgent; not {priority!r}")
        if priority:
            self._controllable()
        blocks = [replace(block, character=block.character or character) for block in script.blocks]
        blocks = [block if priority is None else replace(block, priority=float(priority)) for block in blocks]
        blocks, circles = in_order(blocks, self._performer)
        self._prepare(replace(script, warnings=(*script.warnings, *circles)))
        for block in blocks:
            self._roster.expect(block.id)
            self._revoke(partial(self._displaces, block))
        self._intake.add(blocks, self._performer)
        self._intake.feed()
        self._collect()

    def amend(self, script: Script) -> None:
        for block in script.blocks:
            self._check_seen(block.id)
        self._prepare(script)
        for block in script.blocks:
            with self._controlling(block.id, moves=False) as compiler:
                self.talk.make_way(replace(block, character=self._roster.characters.get(block.id), composition="MERGE"))
                jobs = compiler.amend(block)
                for behavior in block.behaviors:
                    self._intake.cancel(block.id, behavior.id)
                self._intake.speak(jobs, block)
                self._intake.feed()

    def interrupt(self, block: str | None = None, behavior: str | None = None, *, character: str | None = None) -> None:
        self.check_character(character)
        if behavior is not None:
            if block is None:
                raise InputError(f'name the block that the behavior "{behavior}" is in')
            with self._controlling(block, moves=False) as compiler:
                compiler.interrupt_behavior(block, behavior)
                self._intake.cancel(block, behavior)
        elif block is not None:
            self._revoke(lambda each: each.id == block)
            self._compiler.interrupt(block)
        else:
            self._interrupt_all(character)
        self._collect()

    def pause(self, block: str | None = None) -> None:
        self._check_seen(block)
        with self._controlling(block, moves=False) as compiler:
            for name in self._unfinished() if block is None else [block]:
                compiler.pause(name)

    def resume(self, block: str | None = None) -> None:
        self._check_seen(block)
        with self._controlling(block) as compiler:
            for name in self._unfinished() if block is None else [block]:
                compiler.resume(name)

    def activate(self, block: str) -> None:
        with self._controlling(block) as compiler:
            compiler.activate(block)

    def retime(self, block: str, behavior: str, sync: str, time: float) -> None:
        with self._controlling(block) as compiler:
            compiler.retime(block, behavior, sync, time)

    def anticipate(self, name: str, sync: str, time: float) -> None:
        with self._controlling("") as compiler:
            compiler.anticipate(name, sync, time)

    def hold(self, character: str | None, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        self._controllable().hold(character or self.stage.characters[0].id, dict(joints), dict(face))

    def check_character(self, character: str | None) -> None:
        if character is not None and not (isinstance(character, str) and character in self._names):
            raise InputError(unknown("character", character, self._names))

    def _check_seen(self, block: str | None) -> None:
        if block is not None and self._roster.never_saw(block):
            raise InputError(unknown("block", block, self._unfinished()))

    def _unfinished(self) -> list[str]:
        return list(self._roster.characters | self._intake.speaking())

    def _performer(self, character: str | None) -> str:
        return character if character and len(self._names) > 1 else self.stage.characters[0].id

    def _controllable(self) -> Controllable:
        if "control" not in self._capabilities:
            raise InputError("this compiler can only interrupt whole blocks; motor can do the rest")
        return cast(Controllable, self._compiler)

    @contextmanager
    def _controlling(self, block: str | None, *, moves: bool = True) -> Iterator[Controllable]:
        """For a request about this block, or all. If it `moves` any to new times, automatic behavior makes way."""
        compiler = self._controllable()
        self._intake.hurry(block)
        self._collect()
        if moves:
            self.talk.make_way()
        yield compiler
        self._collect()

    def _prepare(self, script: Script) -> None:
        self._speaker.prepare([each for block in script.blocks for each in block.behaviors if isinstance(each, Speech)])
        self._feedback += script.warnings

    def _displaces(self, new: Block, old: Block) -> bool:
        replaces = new.composition == "REPLACE" and self._performer(new.character) == self._performer(old.character)
        return replaces or old.id in new.interrupts

    def _revoke(self, chosen: Callable[[Block], bool]) -> None:
        """End the chosen of the blocks that have not reached the compiler."""
        for block in self._intake.withdraw(chosen):
            character = self._performer(block.character)
            for message in (
                BlockProgress(block.id, "start", self.time, character),
                BlockProgress(block.id, "end", self.time, character, "REVOKED"),
            ):
                if not self.talk.absorbs(message):
                    self._feedback.append(message)

    def _interrupt_all(self, character: str | None) -> None:
        self.talk.interrupt(character)
        self._streams.cancel(character)
        if "control" in self._capabilities:
            self._controllable().interrupt_all(character)
        else:
            for name, performer in (self._roster.characters | self._intake.speaking()).items():
                if character in (None, self._performer(performer)):
                    self._compiler.interrupt(name)
        self._collect()
        self._revoke(lambda block: character in (None, self._performer(block.character)))

    def _hand_in(self, block: Block) -> Sequence[SpeechJob]:
        if "control" not in self._capabilities and block != Block(
            *(getattr(block, name) for name in Block.__match_args__)
        ):
            cause = "this compiler ignores priorities and Asap's attributes; motor does not"
            self._feedback.append(
                WarningFeedback(f"{block.id}:bml", "CUSTOM_ATTRIBUTE_NOT_SUPPORTED", cause, block.location)
            )
        self.talk.make_way(block)
        self._roster.rank(block)
        jobs = self._compiler.submit(block)
        if self._intake.speaking():
            self._collect()  # The end of a block that this one replaced must not cancel the speech of its namesake.
        return jobs

    def _deliver(self, job: SpeechJob, speech: Speech | None, answer: Answer) -> None:
        name, location = f"{job.block}:{job.behavior}", speech.location if speech else NOWHERE
        for fault in answer.faults:
            self._feedback.append(WarningFeedback(name, CANNOT, fault, location, job.character))
        result = answer.result
        if self.on_speech and isinstance(result, Utterance):
            result = self.on_speech(job, result)
        self._compiler.deliver(job, result)

    def _collect(self) -> Sequence[Feedback]:
        """Returns all that the compiler had to say, including what is not passed on."""
        messages = self._compiler.advance(self.time)
        for message in messages:
            if isinstance(message, BlockProgress) and message.sync == "end":
                self._intake.cancel(message.block)
            if not self.talk.absorbs(message):
                self._feedback.append(message)
                self._roster.note(message)
        return messages
