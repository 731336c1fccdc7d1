"""What changes with no body: objects that are added, moved, shown and hidden, and emits."""

import numpy as np

from ecakit_conformance._check import early_or_late
from ecakit_conformance._compiler.take import EXACT, STEP, Take
from ecakit_core.behavior import Emit, ObjectChange
from ecakit_core.feedback import Emission

# Meters by which an object may miss its place.
_PLACE = 0.001
# The largest share of its way that an object may go in one frame. An eased move of a second takes 0.04.
_LEAP = 0.2


def object_fault(take: Take, change: ObjectChange) -> str | None:
    name, prop = change.target, take.prop(change.target)
    start, end = (take.sync(change.id, sync) for sync in ("start", "end"))
    before, after = take.at(start - 2 * STEP), take.at(end + STEP)
    if change.shape:
        looks = prop.poses[-1].looks
        if not looks:
            return f"the {name} is not added; its first pose must have its looks"
        if (looks.shape, looks.size, looks.color) != (change.shape, change.size, change.color):
            return f"the {name} is added with another shape, size or color"
    if change.shape or change.visible is not None:
        there = np.array([pose.visible == (change.visible is not False) for pose in prop.poses])
        verb = "added" if change.shape else "shown" if change.visible else "hidden"
        if not there[-1]:
            return f"the {name} is not {verb}"
        if abs(miss := take.times[there.argmax()] - start) > EXACT:
            return f"the {name} is {verb} {early_or_late(miss)} for {change.id}:start"
    if change.position is None:
        return None
    if (gap := np.linalg.norm(prop.path[after] - change.position)) > _PLACE:
        return f"the {name} is {gap * 100:.1f} cm from its position at {change.id}:end"
    if not change.shape:
        steps = np.linalg.norm(np.diff(prop.path[: after + 1], axis=0), axis=1)
        if steps[:before].sum() > _PLACE or steps.max() > _LEAP * steps.sum():
            return f"the {name} jumps or sets out early; it moves from {change.id}:start to {change.id}:end"
    return None


def emit_fault(take: Take, emit: Emit) -> str | None:
    events = [(time, each) for time, frames in zip(take.times, take.moments, strict=True) for each in frames[0].events]
    emissions = [each for _, each in take.received if isinstance(each, Emission)]
    deliveries = {
        'an event named "emit" in the frames': [(time, each.data) for time, each in events if each.name == "emit"],
        "an Emission in the feedback": [(each.global_time, each.data) for each in emissions],
    }
    for what, found in deliveries.items():
        if len(found) != 1:
            return f"{what} comes {len(found)} times, and not once"
        time, data = found[0]
        if abs(miss := time - take.sync(emit.id, "start")) > EXACT:
            return f"{what} comes {early_or_late(miss)} for {emit.id}:start"
        if data != emit.data:
            return f"{what} has the data {data!r}, and not {emit.data!r}"
    return None
