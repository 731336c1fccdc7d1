"""What a compiler gives a translator: one frame of COL for one character."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ecakit_core.speech import Sound
from ecakit_core.stage import Point, SceneObject

__all__ = ["AudioCue", "Event", "Frame", "ObjectPose"]


@dataclass(frozen=True, slots=True)
class AudioCue:
    """Start the named sound now, `offset` seconds in, or stop it.

    In process a start carries its `sound`. In a COL file `name` is a WAV file's path, relative to that file.
    """

    name: str
    offset: float = 0.0
    stop: bool = False
    sound: Sound | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class ObjectPose:
    """An object's place in the world from now on. `holder` is the joint of this character that holds it.

    An object that was not on the stage, or that now looks otherwise, comes with its `looks`.
    """

    id: str
    position: Point
    rotation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    holder: str | None = None
    visible: bool = True
    looks: SceneObject | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """A message for the translator. `data` is text, and is never run."""

    name: str
    data: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """A character's whole pose at `time` seconds, and what happened since its last frame.

    `rotations` (54, 4) are quaternions x y z w relative to each joint's parent, in the order of `rig.JOINTS`;
    the root's is its rotation in the world. `root` (3,) is the root's place in the world.
    `face` (70,) holds weights from 0 to 1 in the order of `rig.FACE`.
    """

    time: float
    character: str
    rotations: NDArray[np.float32]
    root: NDArray[np.float32]
    face: NDArray[np.float32]
    audio: tuple[AudioCue, ...] = ()
    objects: tuple[ObjectPose, ...] = ()
    events: tuple[Event, ...] = ()
