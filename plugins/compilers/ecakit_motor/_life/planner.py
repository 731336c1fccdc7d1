"""Finding a block's times among the others: afresh, or again when it has been changed."""

from collections import OrderedDict
from collections.abc import Collection, Mapping
from dataclasses import replace

from ecakit_core.behavior import ANTICIPATORS, Block, Constraint, SyncRef
from ecakit_core.errors import unknown
from ecakit_motor._life.actor import Actor
from ecakit_motor._life.revision import Revision, kept
from ecakit_motor._life.run import Run, Spoken
from ecakit_motor._life.situating import Situating, Sketches
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import LONGEST_TRAVEL, Claim
from ecakit_motor._schedule.scheduler import Loss, Schedule, Scheduler
from ecakit_motor._schedule.timing import IMPOSSIBLE, Link, links_of
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.world import World

_REMEMBERED = 256  # Ended blocks, and anticipators' times, that can still be referred to.


class Planner:
    def __init__(self, actors: Mapping[str, Actor], runs: Mapping[str, Run], world: World) -> None:
        self._actors, self._runs, self._world = actors, runs, world
        self._ended: OrderedDict[str, dict[tuple[str | None, str], float]] = OrderedDict()
        self._anticipated: OrderedDict[str, float] = OrderedDict()

    def remember(self, run: Run) -> None:
        self._ended[run.block.id] = {point: min(time, run.end) for point, time in run.sync_times().items()}
        self._ended.move_to_end(run.block.id)
        if len(self._ended) > _REMEMBERED:
            self._ended.popitem(last=False)

    def remembers(self, block: str) -> bool:
        return block in self._ended

    def anticipate(self, name: str, sync: str, time: float) -> None:
        self._anticipated[f"{name}:{sync}"] = time
        self._anticipated.move_to_end(f"{name}:{sync}")
        if len(self._anticipated) > _REMEMBERED:
            self._anticipated.popitem(last=False)

    def sketch(self, run: Run, now: float, only: str | None = None) -> None:
        """Work out the behaviors, or `only` one, ahead of need."""
        behaviors = [each for each in run.block.behaviors if only in (None, each.id)]
        situating = self._situating(run, run.block, {each.id for each in behaviors}, run.speech)
        for behavior in behaviors:
            if behavior.id not in run.sketches:
                situating.sketch(behavior, now)
        run.sketches |= situating.sketches
        run.watched |= situating.watched

    def plan(self, run: Run, start: float) -> Schedule:
        others, links = self._claims(run, start, waiting_too=True), links_of(run.block)

        def solve(fresh: Sketches) -> Schedule:
            # What was interrupted before it began keeps its times for those that refer to them, but needs no part.
            sketches = {
                name: Sketch(None, sketch.phases) if name in run.over and isinstance(sketch, Sketch) else sketch
                for name, sketch in fresh.items()
            }
            return self._solve(run, run.block, sketches, links, start, others, fresh)

        situating = self._situating(run, run.block, {each.id for each in run.block.behaviors}, run.speech)
        known = {name: sketch for name, sketch in run.sketches.items() if name not in run.watched}
        result = situating.schedule(start, known, solve)
        run.sketches, run.watched = situating.sketches, situating.watched
        return result

    def revise(
        self, run: Run, block: Block, new: Collection[str], speech: Spoken, now: float, demand: Constraint | None = None
    ) -> Schedule:
        """The times of `block` in place of the run's own, which is left as it is. A `demand` comes before any tie."""
        revision = Revision(run, block, new, now)
        demands = [Link(demand, demand.kind, ref, demand.anchor) for ref in demand.refs] if demand else []
        links = [*revision.fixed, *demands, *revision.links]
        # The blocks that have not started will follow this one wherever it goes.
        others = self._claims(run, max(now, run.start), waiting_too=False)

        def solve(fresh: Sketches) -> Schedule:
            known: Sketches = {**revision.sketches, **fresh}
            sketches = {each.id: known[each.id] for each in block.behaviors if each.id in known}
            return self._solve(run, block, sketches, links, run.origin, others, fresh, revision.begun)

        situating = self._situating(run, block, new, speech)
        result = situating.schedule(now, {}, solve)
        run.watched |= situating.watched
        result.claims = kept(run, result.claims, revision.begun, new)
        return result

    def outlook(self, run: Run, name: str, now: float) -> Outlook:
        """For a behavior that is under way: the world without its own deeds."""
        deeds = self._world.without([(run.serial, name)])
        return Outlook(self._world, run.character, now, deeds, run.claims[name].times)

    def _situating(self, run: Run, block: Block, fresh: Collection[str], speech: Spoken) -> Situating:
        return Situating(self._actors[run.character], self._world, run, block, fresh, speech)

    def _solve(
        self,
        run: Run,
        block: Block,
        sketches: Mapping[str, Sketch | Refusal],
        links: list[Link],
        origin: float,
        others: list[Claim],
        fresh: Mapping[str, Sketch | Refusal],
        begun: Collection[str] = (),
    ) -> Schedule:
        body = self._actors[run.character].performer.body
        result = Scheduler(
            block, sketches, links, origin, others, lambda ref: self._time_of(ref) - origin, body, begun
        ).run()
        for behavior in block.behaviors:
            sketch = fresh.get(behavior.id)
            if isinstance(sketch, Sketch) and behavior.id in result.claims:
                result.losses += [Loss(behavior, shortfall, "") for shortfall in sketch.shortfalls]
        return result

    def _claims(self, run: Run, start: float, *, waiting_too: bool) -> list[Claim]:
        """Another block's times are promised, so all of them are pinned. One of lower priority will be suspended."""
        return [
            replace(claim, name=f"{other.block.id}:{name}", pinned=frozenset(claim.times))
            for other in self._actors[run.character].queue.ending_after(start - LONGEST_TRAVEL)
            if other is not run and other.block.priority >= run.block.priority
            if other.started or waiting_too
            for name, claim in other.unfinished().items()
            if claim.sketch.claims
        ]

    def _time_of(self, ref: SyncRef) -> float:
        name, point = ref.block or "", f"{ref.behavior or 'bml'}:{ref.sync}"
        if name == ANTICIPATORS:
            if point not in self._anticipated:
                cause = f"{unknown('anticipator', point, self._anticipated)}; a program must give its time first"
                raise Refusal(cause, "UNKNOWN_ANTICIPATOR_SYNC")
            return self._anticipated[point]
        other = self._runs.get(name)
        if other and not other.predicted:
            raise Refusal(f'the block "{name}" is not scheduled yet', IMPOSSIBLE)
        times = other.sync_times() if other else self._ended.get(name)
        if times is None:
            raise Refusal(unknown("earlier block", name, [*self._runs, *self._ended]), IMPOSSIBLE)
        if (ref.behavior, ref.sync) not in times:
            points = [f"{behavior or 'bml'}:{sync}" for behavior, sync in times]
            raise Refusal(unknown(f'sync point in "{name}"', point, points), IMPOSSIBLE)
        return times[ref.behavior, ref.sync]
