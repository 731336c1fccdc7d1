"""Driving a compiler through the reference utterances that it declares."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ecakit_conformance._check import Failure, Skip, Subject, expect_type
from ecakit_conformance._compiler.stages import STAGE, stage_for
from ecakit_conformance._compiler.take import STEP, Take
from ecakit_conformance._compiler.voice import speak
from ecakit_conformance._references import BEHAVIORS, needs, reference_blocks, reference_gestures
from ecakit_core.behavior import Block, Locomotion, Posture, PostureShift
from ecakit_core.errors import SpeechError
from ecakit_core.feedback import BlockProgress, Feedback
from ecakit_core.frame import Frame
from ecakit_core.plugin import CompilerPlugin, CompilerSettings, SpeechJob
from ecakit_core.speech import Utterance
from ecakit_core.stage import Stage

# Seconds. No block is submitted at 0, so that the block's clock and the global one can be told apart.
LEAD = 0.2
# Seconds of recording after the last block's end, for whatever is still sent or still moves.
_TAIL = 0.5
# Seconds after which a block is taken never to end. The longest reference needs about 9.
_LONGEST = 20.0

# A block to submit, the id of one to interrupt, or any other call that may give speech jobs; and when.
Action = tuple[float, Block | str | Callable[[Any], Sequence[SpeechJob] | None]]


def still() -> CompilerSettings:
    """Settings with which nothing moves unless a block asks for it."""
    return CompilerSettings(seed=1, idle="none", gestures=reference_gestures())


def _demands(block: Block) -> set[str]:
    """The capabilities that a compiler needs. Some things are harder to perform than others of their kind."""
    demands = needs(block) | ({"locomotion"} if block.id.endswith("-behind") else set())
    for behavior in block.behaviors:
        if isinstance(behavior, Locomotion) and behavior.steering != "SEEK":
            demands.add("steering")
        if isinstance(behavior, Posture | PostureShift) and behavior.stance != "STANDING":
            demands.add("stances")
    return demands


def _stands_alone(block: Block) -> bool:
    return not any(tie.ref.block for behavior in block.behaviors for tie in behavior.ties)


class CompilerSubject(Subject[CompilerPlugin]):
    def __init__(self, plugin: CompilerPlugin, folder: Path) -> None:
        super().__init__(plugin, folder)
        self._takes: dict[str, Take] = {}

    def blocks(self) -> list[Block]:
        """The reference utterances that need only what it declares, and no other block."""
        alone = filter(_stands_alone, reference_blocks().values())
        blocks = [block for block in alone if _demands(block) <= self.plugin.capabilities]
        if not blocks:
            raise Failure("it declares no kind of behavior; list those that it performs in its capabilities")
        return blocks

    def take(self, block: Block) -> Take:
        if block.id not in self._takes:
            self._takes[block.id] = self.perform(block.id, [(LEAD, block)], stage=stage_for(block))
        return self._takes[block.id]

    def takes(self, capability: str | None = None) -> Iterator[tuple[Block, Take]]:
        """Those with a kind of behavior in them, or else those that need another capability."""
        asked = needs if capability in BEHAVIORS else _demands
        blocks = [block for block in self.blocks() if capability is None or capability in asked(block)]
        if not blocks:
            raise Skip(f'every reference utterance with "{capability}" needs something that it does not declare')
        return ((block, self.take(block)) for block in blocks)

    def solos(self) -> list[Block]:
        """For each kind that it performs, the first utterance with nothing else in it."""
        first: dict[str, Block] = {}
        for block in self.blocks():
            if len(block.behaviors) == 1:
                first.setdefault(block.behaviors[0].kind, block)
        return list(first.values())

    @cached_property
    def interrupted(self) -> list[tuple[Block, float, Take]]:
        """Each solo, with the time at which it was interrupted: halfway through, or before an instant behavior."""
        takes = []
        for block in self.solos():
            whole, behavior = self.take(block), block.behaviors[0].id
            start, end = whole.sync(behavior, "start"), whole.sync(behavior, "end")
            time = STEP * whole.at(((start if end - start > 4 * STEP else LEAD) + end) / 2)
            actions: list[Action] = [(LEAD, block), (time, block.id)]
            takes.append((block, time, self.perform(f"{block.id}, interrupted", actions, stage=whole.stage)))
        return takes

    def perform(
        self,
        name: str,
        actions: Sequence[Action],
        *,
        stage: Stage = STAGE,
        settings: CompilerSettings | None = None,
        voice: Callable[[str], Utterance | SpeechError] = speak,
        delay: float = 0.0,
        seconds: float | None = None,
    ) -> Take:
        """Record for `seconds`, or until a little after every block has ended. Speech takes `delay` to arrive."""
        compiler = self.make(self.plugin.factory, stage, settings or still())
        take = Take(name, stage)
        unfinished = {action.id for _, action in actions if isinstance(action, Block)}
        jobs, last = [], round((seconds or _LONGEST) / STEP)
        while (step := len(take.moments)) <= last:
            time = step * STEP
            messages = list(compiler.advance(time))
            due = [action for when, action in actions if round(when / STEP) == step]
            for action in due:
                if isinstance(action, str):
                    compiler.interrupt(action)
                else:
                    wanted = compiler.submit(action) if isinstance(action, Block) else action(compiler) or ()
                    jobs += [(step + round(delay / STEP), job) for job in wanted]
            spoken = [job for when, job in jobs if when == step]
            for job in spoken:
                compiler.deliver(job, voice(job.request.text))
            if due or spoken:
                messages += compiler.advance(time)
            for message in messages:
                if not isinstance(message, Feedback):
                    raise Failure(f"advance() returns a {type(message).__name__} among its feedback")
                take.received.append((time, message))
                if isinstance(message, BlockProgress) and message.sync == "end":
                    unfinished.discard(message.block)
            take.moments.append(tuple(_kept(frame) for frame in compiler.frames()))
            if not unfinished and seconds is None:
                last = min(last, step + round(_TAIL / STEP))
        return take

    def exercise(self) -> None:
        self.take(self.blocks()[0])


def _kept(frame: Frame) -> Frame:
    """A copy, in case the compiler writes its next frame into the same arrays."""
    expect_type(frame, Frame, "an item of frames()")
    return replace(frame, rotations=frame.rotations.copy(), root=frame.root.copy(), face=frame.face.copy())
