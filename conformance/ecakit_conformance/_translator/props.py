"""What a stream has said of its objects so far, and the mistakes that translators make with them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ecakit_conformance._translator.streams import Stream
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.rotation import about
from ecakit_core.stage import SceneObject, Stage


def poses_after(stage: Stage, frames: Sequence[Frame]) -> dict[str, ObjectPose]:
    """Every object's latest pose, with its looks."""
    poses = {}
    for thing in stage.objects:
        turn = tuple(about([0, 1, 0], np.radians(thing.facing)).tolist())
        poses[thing.id] = ObjectPose(thing.id, thing.position, turn, None, thing.visible, thing)
    for pose in (pose for frame in frames for pose in frame.objects):
        if pose.looks or pose.id in poses:
            poses[pose.id] = replace(pose, looks=pose.looks or poses[pose.id].looks)
    return poses


def poses_at(stream: Stream, number: int) -> dict[str, ObjectPose]:
    return poses_after(stream.stage, [frame for frames in stream.moments[: number + 1] for frame in frames])


def whole_moment(stream: Stream, number: int) -> tuple[Frame, ...]:
    """Its frames, with the poses of all objects in the first."""
    first, *others = (replace(frame, objects=()) for frame in stream.moments[number])
    return replace(first, objects=tuple(poses_at(stream, number).values())), *others


def mishandled(stream: Stream) -> Iterator[tuple[str, Stream]]:
    """Each mistake, with the stream that a correct translator would need to show the same."""
    stage = stream.stage

    def told(change: Callable[[ObjectPose], ObjectPose], heard: int = len(stage.characters)) -> Stream:
        def altered(index: int, frame: Frame) -> Frame:
            return replace(frame, objects=tuple(map(change, frame.objects)) if index < heard else ())

        return Stream(stage, tuple(tuple(altered(*each) for each in enumerate(frames)) for frames in stream.moments))

    def staged(change: Callable[[SceneObject], SceneObject]) -> Stream:
        return replace(stream, stage=replace(stage, objects=tuple(map(change, stage.objects))))

    yield "the frames' objects are ignored", told(lambda pose: pose, 0)
    yield "the objects' rotations are ignored", told(lambda pose: replace(pose, rotation=(0.0, 0.0, 0.0, 1.0)))
    yield "an object's facing on the stage is ignored", staged(lambda thing: replace(thing, facing=0.0))
    yield "an object that is hidden on the stage is shown", staged(lambda thing: replace(thing, visible=True))
    yield "a pose's visible is ignored: a hidden object is shown", told(lambda pose: replace(pose, visible=True))
    yield "a pose's looks are ignored: they add the object", told(lambda pose: replace(pose, looks=None))
    first: dict[str, ObjectPose] = {}
    yield (
        "an object keeps its first looks; build it anew when a pose has others",
        told(lambda pose: replace(pose, looks=first.setdefault(pose.id, pose).looks)),
    )
    yield "only the first character's objects are applied; one that is handed over changes frames", told(lambda p: p, 1)
