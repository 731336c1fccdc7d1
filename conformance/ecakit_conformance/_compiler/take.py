"""A recording of what a compiler did."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._compiler.props import Prop, follow
from ecakit_core.feedback import BlockProgress, Feedback, SyncProgress, WarningFeedback
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.rig import JOINT_INDEX, Skeleton
from ecakit_core.rotation import Floats, rotate, unit
from ecakit_core.stage import Stage

# Seconds between frames: 50 a second, fine enough to show an error of a frame of video.
STEP = 0.02
# Seconds by which a reported time may be off. A compiler that acts on frame boundaries needs a step.
EXACT = STEP + 1e-6
# Seconds by which a movement may miss its reported time. Viewers notice a stroke that is out by twice this.
SYNC = 0.06 + 1e-6


def degrees_between(one: Floats, other: Floats) -> Floats:
    angles: Floats = np.degrees(np.arccos((unit(one) * unit(other)).sum(-1).clip(-1, 1)))
    return angles


@dataclass(eq=False)
class Take:
    """`moments` has every character's frames at each step, and `received` each message with the time that it came."""

    name: str
    stage: Stage
    moments: list[tuple[Frame, ...]] = field(default_factory=list)
    received: list[tuple[float, Feedback]] = field(default_factory=list)
    _props: dict[str, Prop] = field(default_factory=dict, init=False)

    @property
    def skeleton(self) -> Skeleton:
        return self.stage.characters[0].skeleton

    def of(self, character: str) -> "Take":
        """The same recording with only that character in it."""
        index = [each.id for each in self.stage.characters].index(character)
        stage = replace(self.stage, characters=(self.stage.characters[index],))
        return Take(self.name, stage, [(frames[index],) for frames in self.moments], self.received)

    def prop(self, name: str) -> Prop:
        if name not in self._props:
            looks = next((thing for thing in self.stage.objects if thing.id == name), None)
            self._props[name] = follow(name, looks, self.moments)
        return self._props[name]

    def target(self, target: str) -> Floats:
        """Where an object is in each frame, or the place that three numbers give."""
        return np.array(target.split(), float) if " " in target else self.prop(target).path

    @cached_property
    def times(self) -> Floats:
        return np.arange(len(self.moments)) * STEP

    @cached_property
    def rotations(self) -> Floats:
        """The first character's, as are the other arrays."""
        return np.array([frames[0].rotations for frames in self.moments], float)

    @cached_property
    def roots(self) -> Floats:
        return np.array([frames[0].root for frames in self.moments], float)

    @cached_property
    def faces(self) -> Floats:
        return np.array([frames[0].face for frames in self.moments], float)

    @cached_property
    def _world(self) -> tuple[Floats, Floats]:
        return self.skeleton.pose(self.rotations, self.roots)

    def place(self, joint: str) -> Floats:
        return self._world[1][:, JOINT_INDEX[joint]]

    def forward(self, joint: str) -> Floats:
        """Where the joint's +Z points in each frame."""
        return rotate(self._world[0][:, JOINT_INDEX[joint]], np.array([0.0, 0.0, 1.0]))

    def at(self, time: float) -> int:
        return min(max(round(time / STEP), 0), len(self.moments) - 1)

    @property
    def cues(self) -> list[tuple[float, AudioCue]]:
        return [(n * STEP, cue) for n, frames in enumerate(self.moments) for cue in frames[0].audio]

    @property
    def warnings(self) -> list[WarningFeedback]:
        return [message for _, message in self.received if isinstance(message, WarningFeedback)]

    def progress(self, block: str) -> list[BlockProgress]:
        return [
            message for _, message in self.received if isinstance(message, BlockProgress) and message.block == block
        ]

    def span(self, block: str) -> tuple[float, float]:
        """When the block started and ended. It must have said each exactly once."""
        said = self.progress(block)
        where = f'the block "{block}"' + ("" if block == self.name else f" ({self.name})")
        for sync in ("start", "end"):
            count = sum(message.sync == sync for message in said)
            if count != 1:
                fault = f"is sent {count} times" if count else "is dropped"
                raise Failure(f"the {sync} message of {where} {fault}; every block gets exactly one start and one end")
        if said[0].sync != "start":
            raise Failure(f"the end message of {where} comes before its start")
        return said[0].global_time, said[1].global_time

    def passings(self, block: str) -> list[SyncProgress]:
        return [message for _, message in self.received if isinstance(message, SyncProgress) and message.block == block]

    def sync(self, behavior: str | None, sync: str) -> float:
        """When a sync point was reported, in a take that is named after its block. The block's own have no behavior."""
        if behavior is None:
            return self.span(self.name)[sync == "end"]
        for message in self.passings(self.name):
            if (message.behavior, message.sync) == (behavior, sync):
                return message.global_time
        cause = f"; it warns: {self.warnings[0].message}" if self.warnings else ""
        raise Failure(f'in "{self.name}", the sync point {behavior}:{sync} is never reported{cause}')
