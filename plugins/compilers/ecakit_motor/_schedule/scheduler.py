"""Schedules one block, leaving out what cannot be done so that the rest plays."""

from bisect import bisect_right, insort
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import methodcaller

from ecakit_core.behavior import Behavior, Block, Constraint, Interrupt, Speech, SyncRef
from ecakit_motor._body import Body
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import Claim, changeover, clash, make_room
from ecakit_motor._schedule.timing import IMPOSSIBLE, Elsewhere, Link, Unmet, is_local, solve
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch

_UNHURRIED = 1.35  # Times the least that an arm needs between two strokes.
_CLASHES = {
    "voice": 'it would speak at the same time as "{}"; start it at the other\'s end, or use composition="APPEND"',
    "gaze": 'it overlaps the gaze "{}"',
    "legs": 'the legs are busy with "{}"; start it at the other\'s end, or use composition="APPEND"',
    "left_arm": 'the left arm is busy with "{}"; allow more time between them',
    "right_arm": 'the right arm is busy with "{}"; allow more time between them',
}


@dataclass(frozen=True)
class Loss:
    """Something of the block that will not be done, and what happens instead."""

    owner: Behavior | Constraint
    refusal: Refusal
    outcome: str


@dataclass
class Schedule:
    """`claims` are by behavior. If anything required is lost, the block is `refused`.

    `ousted` pairs a behavior with the name of another block's claim, from which it takes a part.
    """

    claims: dict[str, Claim] = field(default_factory=dict)
    losses: list[Loss] = field(default_factory=list)
    ousted: list[tuple[str, str]] = field(default_factory=list)

    @property
    def refused(self) -> Loss | None:
        return next((loss for loss in self.losses if loss.owner.required), None)


class Scheduler:
    """`sketches` holds a refusal for each behavior that has none. `others` are the character's earlier claims.

    Those are named `block:behavior`. A behavior that has `begun` gives way only to a higher priority.
    """

    def __init__(
        self,
        block: Block,
        sketches: Mapping[str, Sketch | Refusal],
        links: list[Link],
        start: float,
        others: Sequence[Claim],
        elsewhere: Elsewhere,
        body: Body,
        begun: Collection[str] = (),
    ) -> None:
        self._block, self._start, self._others, self._elsewhere, self._body = block, start, others, elsewhere, body
        self._behaviors = {behavior.id: behavior for behavior in block.behaviors}
        self._sketches = {name: sketch for name, sketch in sketches.items() if isinstance(sketch, Sketch)}
        self._links, self._begun = list(links), begun
        self._waits: set[tuple[str, str, str]] = set()
        self._result = Schedule()
        for name, sketch in sketches.items():
            if isinstance(sketch, Refusal):
                self._leave_out(self._behaviors[name], sketch)

    def run(self) -> Schedule:
        while not self._result.refused:
            try:
                timing = solve(self._block, self._sketches, self._links, self._elsewhere)
            except Unmet as unmet:
                self._give_up(unmet.link, unmet.refusal)
                continue
            claims = {
                name: Claim(
                    name,
                    self._sketches[name],
                    {sync: self._start + time for sync, time in times.items()},
                    frozenset(sync for sync in times if (name, sync) in timing.pinned),
                    self._behaviors[name].priority,
                )
                for name, times in timing.times.items()
            }
            if self._share(claims):
                self._result.claims = claims
                break
        return self._result

    def _give_up(self, link: Link, refusal: Refusal) -> None:
        # Words are worth more than their timing, so speech only loses the tie.
        if isinstance(link.owner, Speech | Constraint):
            self._links.remove(link)
            self._result.losses.append(Loss(link.owner, refusal, "this timing is ignored"))
        else:
            self._leave_out(link.owner, refusal)

    def _leave_out(self, behavior: Behavior, refusal: Refusal) -> None:
        self._result.losses.append(Loss(behavior, refusal, "it is left out"))
        self._sketches.pop(behavior.id, None)
        kept = []
        for link in self._links:
            if not any(ref.behavior == behavior.id and is_local(ref, self._block) for ref in (link.point, link.anchor)):
                kept.append(link)
            elif link.owner.required and link.owner is not behavior:
                cause = Refusal(f'{link} needs "{behavior.id}", which cannot be done: {refusal}', IMPOSSIBLE)
                self._result.losses.append(Loss(link.owner, cause, "this timing is ignored"))
        self._links = kept

    def _share(self, claims: dict[str, Claim]) -> bool:
        """Fit the claims in beside each other. False if one had to change hands or go, and the times are stale."""
        queues: dict[str, list[Claim]] = {part: [] for part in _CLASHES}
        self._result.ousted = []
        for other in self._uninterrupted(claims):
            for part in other.sketch.claims:
                queues[part].append(other)
        for part, queue in queues.items():
            queue.sort(key=methodcaller("arrival", part))
        settled = True
        for claim in sorted(claims.values(), key=self._precedence):
            if rival := self._fit(claim, queues):
                if self._queue_up(claim, *rival):
                    return False  # Whatever comes later may move too, so nothing else is judged yet.
                settled = False
                self._give_way(claim, *rival)
        if settled:
            for part, queue in queues.items():
                for first, second in pairwise(queue):
                    if claims.get(first.name) is first:
                        make_room(first, second, part, self._body)
        return settled

    def _precedence(self, claim: Claim) -> tuple[bool, float, bool, bool]:
        """One that can change hands is fitted after those that cannot."""
        required = self._behaviors[claim.name].required
        return not required, -claim.priority, claim.name not in self._begun, bool(claim.sketch.otherwise)

    def _uninterrupted(self, claims: dict[str, Claim]) -> Iterator[Claim]:
        """The other blocks' claims, as far as this block's interrupts let them come."""
        orders = [each for each in self._block.behaviors if isinstance(each, Interrupt) and each.id in claims]
        for other in self._others:
            block, _, name = other.name.rpartition(":")
            cuts = [claims[each.id].times["start"] for each in orders if each.target == block and each.covers(name)]
            if not cuts:
                yield other
            elif other.times["start"] < min(cuts):
                yield replace(other, times={sync: min(time, *cuts) for sync, time in other.times.items()})

    def _fit(self, claim: Claim, queues: dict[str, list[Claim]]) -> tuple[str, Claim] | None:
        """Put the claim into its queues, or return the part and the claim that it clashes with."""
        own, ousted = {part: queues[part] for part in claim.sketch.claims}, []
        while found := self._rival(claim, own):
            rival = found[1]
            if rival.name in self._behaviors or rival.priority >= claim.priority:
                return found
            ousted.append(rival)
            own = {part: [each for each in queue if each is not rival] for part, queue in own.items()}
        self._result.ousted += [(claim.name, rival.name) for rival in ousted]
        for part, queue in own.items():
            insort(queue, claim, key=methodcaller("arrival", part))
        queues |= own
        return None

    def _rival(self, claim: Claim, queues: dict[str, list[Claim]]) -> tuple[str, Claim] | None:
        for part, queue in queues.items():
            place = bisect_right(queue, claim.arrival(part), key=methodcaller("arrival", part))
            if place and clash(queue[place - 1], claim, part, self._body):
                return part, queue[place - 1]
            if place < len(queue) and clash(claim, queue[place], part, self._body):
                return part, queue[place]
        return None

    def _queue_up(self, claim: Claim, part: str, rival: Claim) -> bool:
        """If the later of two strokes has preferred ties or carries on from another chunk, have it wait for the arm."""
        order = {name: place for place, name in enumerate(self._behaviors)}
        first, second = sorted((rival, claim), key=lambda c: (round(c.arrival(part), 6), order.get(c.name, -1)))
        behavior = self._behaviors.get(second.name)
        if part not in ARM_NAMES or not behavior:
            return False
        own = first.name in self._behaviors
        patient = any(tie.preferred for tie in behavior.ties) or (self._block.chunk_after and not own)
        if not patient or (first.name, second.name, part) in self._waits:
            return False
        self._waits.add((first.name, second.name, part))
        gap = _UNHURRIED * changeover(first, second, part, self._body)
        free = SyncRef(first.name, "relax", gap) if own else SyncRef(offset=first.times["relax"] - self._start + gap)
        self._links.append(Link(behavior, "after", SyncRef(second.name, "strokeStart"), free))
        return True

    def _give_way(self, claim: Claim, part: str, rival: Claim) -> None:
        if claim.sketch.otherwise:
            try:
                self._sketches[claim.name] = claim.sketch.otherwise()
            except Refusal:
                pass  # The clash is what the user can mend.
            else:
                return
        self._leave_out(self._behaviors[claim.name], Refusal(_CLASHES[part].format(rival.name), IMPOSSIBLE))
