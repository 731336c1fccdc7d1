"""Sketching behaviors for the world as it will be when they start.

That depends on their times, and the times on the sketches: a walk takes as long as its way, and a grasp after it
starts from where it ends. So the two are worked out in turn until they agree.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from operator import attrgetter

from ecakit_core.behavior import (
    Behavior,
    Block,
    Grasp,
    Locomotion,
    ObjectChange,
    Posture,
    PostureShift,
    Put,
    SyncRef,
    Tie,
)
from ecakit_motor._life.actor import Actor
from ecakit_motor._life.run import Run, Spoken
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._schedule.scheduler import Schedule
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.deed import Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.world import World

Sketches = dict[str, Sketch | Refusal]

_MOST_ROUNDS = 6
_AGREED = 0.005  # Seconds.
_GUESS = 0.3  # Seconds for each phase of a behavior that cannot be sketched yet.
_FIRST = (ObjectChange, Locomotion, Posture, PostureShift)  # At one moment, the others allow for these.
# What a behavior allows for even if that starts later: a grasp may let go after a walk.
_FORESEEN: dict[type, tuple[type, ...]] = {Grasp: _FIRST, Put: _FIRST, Locomotion: (ObjectChange,)}


class Situating:
    """For the behaviors of `block` that are named in `fresh`. `sketches` and `watched` hold the results."""

    def __init__(
        self, actor: Actor, world: World, run: Run, block: Block, fresh: Collection[str], speech: Spoken
    ) -> None:
        self._actor, self._world, self._run, self._speech = actor, world, run, speech
        self._behaviors = [_with_its_end(each, block) for each in block.behaviors if each.id in fresh]
        self._others = world.without((run.serial, name) for name in fresh)
        self.sketches: Sketches = {}
        self.watched: dict[str, frozenset[str] | None] = {}

    def sketch(self, behavior: Behavior, time: float, times: Times | None = None, own: Collection[Timed] = ()) -> None:
        deeds = sorted([*self._others, *own], key=attrgetter("moment")) if own else self._others
        outlook = Outlook(self._world, self._run.character, time, deeds, times)
        self.sketches[behavior.id] = self._actor.sketch(behavior, self._speech.get(behavior.id), outlook)
        self.watched.pop(behavior.id, None)
        if outlook.surveyed or outlook.consulted:
            self.watched[behavior.id] = None if outlook.surveyed else frozenset(outlook.consulted)

    def schedule(self, start: float, known: Sketches, solve: Callable[[Sketches], Schedule]) -> Schedule:
        """`known` are sketches that hold anywhere."""
        for behavior in self._behaviors:
            if behavior.id in known:
                self.sketches[behavior.id] = known[behavior.id]
            else:
                self.sketch(behavior, start)
        acting = any(isinstance(each, Sketch) and (each.deed or each.lead) for each in self.sketches.values())
        if not self.watched or not (acting or any(each.times["end"] >= start for each in self._others)):
            return solve(self.sketches)
        last: Mapping[str, Times] = {}
        for _ in range(_MOST_ROUNDS):
            result = solve({each.id: self._tried(each) for each in self._behaviors})
            times = {name: claim.times for name, claim in result.claims.items()}
            if _agree(times, last):
                break
            self._sweep(result, start)
            last = times
        return solve(self.sketches)

    def _tried(self, behavior: Behavior) -> Sketch | Refusal:
        """What cannot be done where the block starts may be possible later on, so it keeps its place for now."""
        sketch = self.sketches[behavior.id]
        if isinstance(sketch, Refusal) and behavior.id in self.watched:
            return Sketch(None, tuple(Phase.hold(sync, _GUESS) for sync in behavior.syncs[1:]))
        return sketch

    def _sweep(self, result: Schedule, start: float) -> None:
        def turn(behavior: Behavior) -> tuple[float, bool]:
            return round(result.claims[behavior.id].times["start"], 6), not isinstance(behavior, _FIRST)

        def deeds(behavior: Behavior) -> list[Timed]:
            sketch = self.sketches[behavior.id]
            return sketch.deeds(_fitted(sketch, result.claims[behavior.id].times)) if isinstance(sketch, Sketch) else []

        own: list[Timed] = []
        order = sorted((b for b in self._behaviors if b.id in result.claims and b.id not in self._run.over), key=turn)
        for place, behavior in enumerate(order):
            if behavior.id in self.watched:
                foreseen = _FORESEEN.get(type(behavior), ())
                later = [deed for each in order[place + 1 :] if isinstance(each, foreseen) for deed in deeds(each)]
                times = result.claims[behavior.id].times
                self.sketch(behavior, max(times["start"], start), times, [*own, *later])
            own += deeds(behavior)


def _with_its_end(behavior: Behavior, block: Block) -> Behavior:
    """What a grasp or a walk does depends on whether its end is set, so its sketch must see a constraint on that."""
    if not isinstance(behavior, Grasp | Locomotion) or any(tie.sync == "end" for tie in behavior.ties):
        return behavior
    for rule in (rule for rule in block.constraints if rule.kind == "synchronize"):
        if any((ref.block, ref.behavior, ref.sync) == (None, behavior.id, "end") for ref in (rule.anchor, *rule.refs)):
            return replace(behavior, ties=(*behavior.ties, Tie("end", SyncRef())))
    return behavior


def _fitted(sketch: Sketch, times: Times) -> Times:
    """The times that a behavior had, or if it now has other sync points, its natural ones squeezed between them."""
    if tuple(times) == sketch.syncs:
        return times
    natural = sketch.natural_times(0.0)
    factor = (times["end"] - times["start"]) / max(natural["end"], _AGREED)
    return {sync: times["start"] + factor * time for sync, time in natural.items()}


def _agree(first: Mapping[str, Times], second: Mapping[str, Times]) -> bool:
    return first.keys() == second.keys() and all(
        abs(time - second[name].get(sync, time)) < _AGREED
        for name, times in first.items()
        for sync, time in times.items()
    )
