"""The timing problem of a block that is under way: what has passed is fixed, and the rest may move."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

from ecakit_core.behavior import Behavior, Block, SyncRef, Tie
from ecakit_motor._life.run import Run
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._schedule.timing import Link, is_local, links_of
from ecakit_motor._sketch.sketch import Sketch

_ROUNDING = 1e-6  # Seconds.


def merged(block: Block, amendment: Block) -> Block:
    behaviors = {behavior.id: behavior for behavior in (*block.behaviors, *amendment.behaviors)}
    constraints = dict.fromkeys((*block.constraints, *amendment.constraints))
    return replace(block, behaviors=tuple(behaviors.values()), constraints=tuple(constraints))


def retied(block: Block, name: str, sync: str, offset: float) -> Block:
    """With one sync point at `offset` seconds, in place of whatever it was tied to."""

    def tie(behavior: Behavior) -> Behavior:
        others = (each for each in behavior.ties if each.sync != sync)
        return replace(behavior, ties=(Tie(sync, SyncRef(offset=offset)), *others))

    return replace(block, behaviors=tuple(tie(each) if each.id == name else each for each in block.behaviors))


class Revision:
    """The `sketches` and `links` that schedule `block` in place of the run's own. The behaviors in `new` start afresh.

    Only the ties of new behaviors can fail. The rest were met once, and are now kept as nearly as may be.
    """

    def __init__(self, run: Run, block: Block, new: Collection[str], now: float) -> None:
        self._run, self._now = run, now
        self.sketches: dict[str, Sketch] = {}
        self.fixed: list[Link] = []
        self.begun: set[str] = set()
        for behavior in block.behaviors:
            if behavior.id in new or (behavior.id in run.claims and behavior.id not in {*run.passed, *run.over}):
                self.fixed.append(self._link(behavior, "after", "start", now))
                if behavior.id not in new:
                    self.sketches[behavior.id] = run.claims[behavior.id].sketch
            elif behavior.id in run.claims:
                self.begun.add(behavior.id)
                self.fixed += self._fix(behavior, run.claims[behavior.id])
        present = {None, *self.sketches, *new}
        self.links = []
        for link in links_of(block):
            own = {ref.behavior for ref in (link.point, link.anchor) if is_local(ref, block)}
            fresh = (
                link.owner.id in new if isinstance(link.owner, Behavior) else link.owner not in run.block.constraints
            )
            if fresh:
                # A start that has gone by means as soon as possible.
                self.links.append(replace(link, preferred=link.preferred or link.point.sync == "start"))
            elif own <= present and link.point.behavior not in run.over - set(new):
                self.links.append(replace(link, preferred=True))

    def _fix(self, behavior: Behavior, claim: Claim) -> Iterator[Link]:
        times, sketch, over = claim.times, claim.sketch, behavior.id in self._run.over
        passed, syncs = self._run.passed.get(behavior.id, {}), sketch.syncs
        last = max(n for n, sync in enumerate(syncs) if over or sync in passed or times[sync] < self._now)
        if "legs" in sketch.claims and "relax" not in syncs:
            last = len(syncs) - 1  # Steps that are under way cannot change their pace.
        gone = [Phase.fixed(sync, times[sync] - times[before]) for before, sync in pairwise(syncs[: last + 1])]
        phases = (*gone, *sketch.phases[last:])
        self.sketches[behavior.id] = Sketch(None, phases) if over else replace(sketch, phases=phases, otherwise=None)
        yield self._link(behavior, "synchronize", syncs[last], times[syncs[last]])
        if last < len(sketch.phases) and not sketch.phases[last].rigid:
            # The phase under way cannot do what is left of it any quicker than it could have done the whole.
            began, ends = times[syncs[last]], times[syncs[last + 1]]
            left = min(max(ends - self._now, 0) / max(ends - began, _ROUNDING), 1)
            yield self._link(behavior, "after", syncs[last + 1], self._now + left * sketch.phases[last].least)

    def _link(self, behavior: Behavior, kind: str, sync: str, time: float) -> Link:
        return Link(behavior, kind, SyncRef(behavior.id, sync), SyncRef(offset=time - self._run.origin))


def kept(run: Run, claims: dict[str, Claim], begun: Collection[str], new: Collection[str]) -> dict[str, Claim]:
    """The revised claims with their true sketches, and the old ones where nothing moved, so that those play on."""
    result = dict(claims)
    for name, claim in claims.items():
        if name not in new:
            old = run.claims[name]
            sketch = old.sketch if name in begun else claim.sketch
            same = sketch is old.sketch and all(abs(claim.times[s] - t) < _ROUNDING for s, t in old.times.items())
            result[name] = old if same else replace(old, sketch=sketch, times=claim.times)
    return result
