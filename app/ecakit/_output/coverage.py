"""A camera for a performance that is known in advance, as an operator would place it after a rehearsal."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ecakit._scene.camera import near_corners, picture_camera
from ecakit_core.frame import Frame
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera, Stage
from ecakit_drawing import Body, Prop, Scenery, corners, sees, taking_in

REHEARSED = 120.0
"""Seconds of a performance that are looked through first."""

# Seconds between the moments that are measured.
_GLANCE = 0.2
# Times as far as for the cast at its start. Further off, people are under a third of the picture's height.
_FURTHEST = 2.2
# Where the chest is in a body's room, as shares of its sides.
_CHEST = np.array([0.5, 0.65, 0.5])


def covering(
    stage: Stage, moments: Iterable[Sequence[Frame]], size: tuple[int, int], orbit: float, *, fixed: bool = False
) -> Camera:
    """The picture's usual camera if the moments stay in its view, and else one that takes in all of them.

    Where that would be too far away it starts near and follows, unless it must be `fixed`.
    """
    home, aspect = picture_camera(stage, size, orbit), size[0] / size[1]
    if home.follows != "everyone":
        return home
    bodies = {character.id: Body(character) for character in stage.characters}
    scenery, rooms, changed, end = Scenery(stage), [], [], 0.0
    standing = list(scenery.props.values())
    for frames, props in _glances(moments, scenery):
        rooms.append([bodies[frame.character].room(frame) for frame in frames])
        changed += [prop for prop in props if prop.pose.visible]
        end = frames[0].time
    if not rooms:
        return home
    boxes = np.array([room.box for cast in rooms for room in cast])
    chests = np.unique((boxes[:, 0] + (boxes[:, 1] - boxes[:, 0]) * _CHEST).round(1), axis=0)

    def near(props: Iterable[Prop]) -> list[Floats]:
        return [near_corners(looks.size, pose, chests) for pose, looks, _ in props]

    # What follows a rehearsal that was cut short is unknown.
    still = home if end >= REHEARSED else replace(home, follows="nobody")
    astir = any(room.astir for cast in rooms for room in cast)
    if sees(home, np.vstack([corners(boxes if astir else boxes[:0]), *near(changed)]), aspect):
        return still
    wide = taking_in(np.vstack([corners(boxes), *near(standing), *near(changed)]), still, aspect, swing=not orbit)
    first = taking_in(corners(boxes[: len(rooms[0])]), home, aspect, swing=not orbit)
    furthest = np.linalg.norm(boxes.mean(1) - wide.position, axis=1).max()
    return wide if fixed or furthest <= _FURTHEST * math.dist(first.position, first.look_at) else first


def _glances(moments: Iterable[Sequence[Frame]], scenery: Scenery) -> Iterator[tuple[Sequence[Frame], Iterable[Prop]]]:
    """A few of the moments, the last among them, each with the objects that have changed since the one before."""
    glanced, waiting = -math.inf, dict[str, Prop]()
    passed: Sequence[Frame] = ()
    for frames in moments:
        waiting |= {prop.pose.id: prop for frame in frames for prop in scenery.change(frame.objects)}
        passed = frames
        if frames[0].time - glanced >= _GLANCE:
            yield frames, waiting.values()
            glanced, waiting, passed = frames[0].time, {}, ()
    if passed:
        yield passed, waiting.values()
