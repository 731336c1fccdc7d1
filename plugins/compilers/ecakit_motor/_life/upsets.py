"""Bringing scheduled behaviors into line when the world will not be as they expected."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ecakit_motor._life.lifecycle import Lifecycle
from ecakit_motor._life.run import Run
from ecakit_motor._schedule.scheduler import Loss
from ecakit_motor._world.world import Upset


def absorb(life: Lifecycle, done: set[Run]) -> None:
    """Plan again each run that is concerned, in the order of their starts.

    Runs that are `done` are left alone, or two characters who allow for each other would never settle.
    """
    upsets = life.world.upsets
    for run in sorted(life.runs.values(), key=lambda run: (run.start, run.serial)):
        if run.scheduled and run.watched and run not in done and (stale := list(_stale(life, run, upsets))):
            done.add(run)
            if run.started:
                reconsider(life, run, stale)
            else:
                life.unschedule(run)
    upsets.clear()


def reconsider(life: Lifecycle, run: Run, stale: Sequence[str]) -> None:
    """Behaviors of a started run: those to come are sketched anew, and deeds that are under way may adapt."""
    coming, adapted = [name for name in stale if name not in run.passed], False
    for name in (name for name in stale if name in run.passed):
        claim = run.claims[name]
        outlook = life.planner.outlook(run, name, life.now)
        if claim.sketch.deed and (new := claim.sketch.deed.adapted(outlook, claim.sketch.own_times(claim.times))):
            sketch, times = new[0], {**new[1], "start": claim.times["start"]}
            if lead := claim.sketch.lead:
                sketch = sketch.led_by(lead, lead.delay)
            run.claims[name], adapted = replace(claim, sketch=sketch, times=times), True
            if behavior := run.behavior(name):
                life.warn(run, [Loss(behavior, shortfall, "") for shortfall in sketch.shortfalls])
    if adapted:
        life.announce(run)
    if adapted or coming:
        coming = [name for name in run.unfinished() if name in run.watched and name not in run.passed]
        result = life.planner.revise(run, run.block, coming, run.speech, life.now)
        if not result.refused:
            life.adopt(run, result)
        life.moved.add(run.block.id)


def _stale(life: Lifecycle, run: Run, upsets: Sequence[Upset]) -> Iterator[str]:
    others = [upset for upset in upsets if upset.serial != run.serial and upset.since < run.end]
    for name, claim in run.unfinished().items() if others else ():
        if name in run.watched:
            watched = run.watched[name]
            movers = None if watched is None else life.world.movers(watched)
            if any(u.since < claim.times["end"] and (movers is None or movers & u.names) for u in others):
                yield name
