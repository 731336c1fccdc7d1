"""When a block may start, given those before it, and how one chunk makes way for the next."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ecakit_motor._life.queue import Queue
from ecakit_motor._life.run import Run
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._sketch.sketch import ARM_NAMES

_ROUNDING = 1e-6  # Seconds.


def start_of(run: Run, queue: Queue, runs: Mapping[str, Run], now: float) -> float | None:
    """None while it waits for a block that has no times. `queue` is its character's."""
    start = now
    for other, as_chunk in predecessors(run, queue):
        if not other.scheduled:
            return None
        start = max(start, subsiding(other) if as_chunk else other.end)
    for name in run.refers:
        referred = runs.get(name)
        if referred and referred.serial < run.serial and not (referred.predicted or referred.pending):
            return None
    return start


def predecessors(run: Run, queue: Queue) -> Iterator[tuple[Run, bool]]:
    """Enough of the blocks that it follows to tell when it starts, each with whether it follows as a chunk."""
    yield from ((other, as_chunk) for other, as_chunk in run.follows.items() if not other.ended)
    if run.block.composition != "APPEND":
        return
    for other in queue.back_from(run):
        if not (other.pending or other.block.priority < run.block.priority or run in other.follows):
            yield other, False
            if other.block.composition == "APPEND" and other.block.priority == run.block.priority and not other.started:
                return  # That one follows the rest.


def in_the_way(run: Run, queue: Queue) -> bool:
    """Whether a block that came while this one was suspended still needs its voice or arms."""
    needed = _parts(run) - {"gaze"}
    return any(
        other.scheduled and other.block.priority >= run.block.priority and needed & _parts(other) for other in queue
    )


def _parts(run: Run) -> set[str]:
    return {part for claim in run.unfinished().values() for part in claim.sketch.claims}


def subsiding(run: Run) -> float:
    """When only retractions need be left. A hold that nothing has timed does not keep the next clause waiting."""
    spoken = bool(run.speech)
    return max([run.start, *(_release(claim, spoken) for claim in run.unfinished().values())])


def _release(claim: Claim, shortened: bool) -> float:
    times = claim.times
    if "relax" not in times:
        return times["end"]
    place = claim.sketch.syncs.index("relax") - 1
    hold = claim.sketch.phases[place]
    if shortened and hold.wait and claim.pinned.isdisjoint(("relax", "end")):
        return min(times[claim.sketch.syncs[place]] + hold.least, times["relax"])
    return times["relax"]


def hasten(run: Run, start: float) -> bool:
    """Let go of its holds by the `start` of the next chunk. True if any times changed."""
    late = {name: claim for name, claim in run.unfinished().items() if claim.times.get("relax", 0) > start + _ROUNDING}
    for name, claim in late.items():
        end = claim.times["end"] - claim.times["relax"] + start
        run.claims[name] = replace(claim, times=claim.times | {"relax": start, "end": end})
    return bool(late)


def hand_over(run: Run, chunk: Run) -> bool:
    """End each gesture when one of the next chunk takes its arm. True if any did."""
    taken = False
    for name, claim in run.unfinished().items():
        arms = set(claim.sketch.claims).intersection(ARM_NAMES)
        starts = [later.times["start"] for later in chunk.claims.values() if arms.intersection(later.sketch.claims)]
        if starts and min(starts) < claim.times["end"]:
            run.handovers[name] = chunk.serial, max(min(starts), claim.times["relax"])
            taken = True
    return taken


def hand_back(run: Run, chunk: Run) -> bool:
    """Undo `hand_over`, when the chunk does not come after all."""
    names = [name for name, (serial, _) in run.handovers.items() if serial == chunk.serial]
    for name in names:
        del run.handovers[name]
    return bool(names)
