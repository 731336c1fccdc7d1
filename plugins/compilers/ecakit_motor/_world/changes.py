"""Objects that are added, moved, shown and hidden."""

from dataclasses import dataclass, replace

import numpy as np

from ecakit_core.behavior import ObjectChange
from ecakit_core.errors import unknown
from ecakit_core.limits import Limit
from ecakit_core.rotation import Floats
from ecakit_core.stage import SceneObject
from ecakit_motor._curve import ease
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import VIEWER, Situation
from ecakit_motor._world.thing import Thing

_EASED = 0.3  # Seconds from which a move starts and stops gently. Shorter ones come from trackers, end to end.


@dataclass(frozen=True, eq=False)
class Change(Deed):
    """`new` replaces the object. A move that was interrupted gets no further than it had by `stopped`."""

    name: str
    new: Thing | None
    position: Floats | None
    visible: bool | None
    stopped: float = np.inf

    @property
    def concerns(self) -> frozenset[str]:
        return frozenset({self.name})

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        thing = self.new or situation.things.get(self.name)
        if thing is None:
            return  # What was to add it has been interrupted.
        if self.position is not None and not thing.holder:
            length = times["end"] - times["start"]
            done = min((min(time, self.stopped) - times["start"]) / length, 1) if length > 0 else 1
            share = ease(np.array(done)) if length > _EASED else done
            thing = replace(thing, position=thing.position + share * (self.position - thing.position))
        situation.things[self.name] = thing if self.visible is None else replace(thing, visible=self.visible)

    def cut(self, times: Times, now: float) -> Timed:
        return Timed(replace(self, stopped=now), times)


def sketch_change(change: ObjectChange, outlook: Outlook) -> Sketch:
    outlook.consulted.add(change.target)
    situation = outlook.glance()
    name = next((name for name in situation.things if name.lower() == change.target.lower()), change.target)
    name = change.target if change.target in situation.things else name
    old, new = situation.things.get(name), None
    given = {key: value for key in ("shape", "size", "color") if (value := getattr(change, key)) is not None}
    if name in situation.spots or name in VIEWER:
        raise Refusal(f'"{name}" is not an object; a character moves by <locomotion>')
    if old and old.holder and (given or change.position):
        raise Refusal(f'"{name}" is in the hand of "{old.holder.character}"; <put> it down first')
    origin = old.position.tolist() if old else change.position
    if given and origin:
        if not old and len(situation.things) >= Limit.OBJECTS:
            raise Refusal(f"there are {Limit.OBJECTS:,} objects already; use one of them again")
        x, y, z = origin
        known = old.looks if old else SceneObject(name, (x, y, z))
        model = None if change.shape else known.model
        new = Thing.of(replace(known, position=(x, y, z), visible=not old or old.visible, model=model, **given))
    elif not old:
        cause = f"{unknown('object', name, situation.things)}; to add one, give its shape and position"
        raise Refusal(cause, "NO_SUCH_TARGET")
    position = np.array(change.position, float) if old and change.position else None
    return Sketch(None, (Phase.hold("end"),), deed=Change(name, new, position, change.visible))
