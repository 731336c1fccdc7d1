"""The times of a block's sync points, from its ties and constraints.

Only the points that something refers to are solved for. The phases between two such points share out their time.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ecakit_core.behavior import (
    ANTICIPATORS,
    Activate,
    Behavior,
    Block,
    Constraint,
    Interrupt,
    Locomotion,
    ParameterChange,
    SyncRef,
    Tie,
)
from ecakit_core.errors import unknown
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.network import ZERO, Network
from ecakit_motor._schedule.phases import share_out
from ecakit_motor._sketch.sketch import Sketch

Elsewhere = Callable[[SyncRef], float]
"""The time, from this block's start, of a sync point in another block, without the offset. Raises `Refusal`."""

IMPOSSIBLE = "IMPOSSIBLE_TO_SCHEDULE"


@dataclass(frozen=True, eq=False)
class Link:
    """One demand on the timing: a behavior's tie, or one reference of a constraint."""

    owner: Behavior | Constraint
    kind: str
    point: SyncRef
    anchor: SyncRef
    preferred: bool = False

    def __str__(self) -> str:
        if isinstance(self.owner, Behavior):
            return f'{self.point.sync}="{self.anchor}"'
        return f'"{self.point}" {"at" if self.kind == "synchronize" else self.kind} "{self.anchor}"'


class Timing(NamedTuple):
    """`times` are by behavior and sync point. `pinned` are the points that a link depends on."""

    times: dict[str, dict[str, float]]
    pinned: set[tuple[str, str]]


class Unmet(Exception):
    def __init__(self, link: Link, refusal: Refusal) -> None:
        super().__init__(link, refusal)
        self.link = link
        self.refusal = refusal


def links_of(block: Block) -> list[Link]:
    """In the order that they are met: what is required first, and so never the one to give way."""
    links = [_tied(behavior, tie) for behavior in block.behaviors for tie in behavior.ties]
    links += [Link(rule, rule.kind, ref, rule.anchor) for rule in block.constraints for ref in rule.refs]
    # These have no length of their own, so one whose end is set fills the time until then.
    roaming = (each for each in block.behaviors if isinstance(each, Locomotion) and each.steering != "SEEK")
    links += [Link(each, "synchronize", SyncRef(each.id), SyncRef(), preferred=True) for each in roaming]
    links = [replace(link, preferred=True) if _cannot_fail(link) else link for link in links]
    return sorted(links, key=lambda link: not link.owner.required)


def _cannot_fail(link: Link) -> bool:
    """An anticipator is only a guess, and an order that comes late is still carried out."""
    commands = isinstance(link.owner, Interrupt | Activate | ParameterChange)
    return commands or ANTICIPATORS in (link.point.block, link.anchor.block)


def _tied(behavior: Behavior, tie: Tie) -> Link:
    return Link(behavior, "synchronize", SyncRef(behavior.id, tie.sync), tie.ref, tie.preferred)


def is_local(ref: SyncRef, block: Block) -> bool:
    return ref.block in (None, block.id)


def solve(block: Block, sketches: Mapping[str, Sketch], links: list[Link], elsewhere: Elsewhere) -> Timing:
    """Raises `Unmet` for the first link that cannot hold with those before it."""
    refs = [ref for link in links for ref in (link.point, link.anchor) if is_local(ref, block)]
    pinned = {(ref.behavior, ref.sync) for ref in refs if ref.behavior}
    network = Network()
    points: dict[tuple[str | None, str], int] = {(None, "start"): ZERO, (None, "end"): network.add()}
    spans = []
    for name, sketch in sketches.items():
        syncs = sketch.syncs
        solved = [n for n, sync in enumerate(syncs) if sync in ("start", "end") or (name, sync) in pinned]
        points |= {(name, syncs[n]): network.add() for n in solved}
        for first, last in pairwise(solved):
            early, late, phases = points[name, syncs[first]], points[name, syncs[last]], sketch.phases[first:last]
            network.require(early, late, least := sum(phase.least for phase in phases))
            if phases[0].rigid:
                network.require(late, early, -least)
            spans.append((name, early, late, phases))
        network.require(points[name, "end"], points[None, "end"], 0)

    def find(ref: SyncRef) -> tuple[int, float]:
        if not is_local(ref, block):
            return ZERO, elsewhere(ref) + ref.offset
        if (ref.behavior, ref.sync) not in points:
            raise Refusal(_missing(ref, sketches), IMPOSSIBLE)
        return points[ref.behavior, ref.sync], ref.offset

    # Of the preferred ties, a stroke's start matters most.
    for link in sorted(links, key=lambda link: (link.preferred, link.preferred and link.point.sync != "strokeStart")):
        try:
            (point, own_offset), (anchor, offset) = find(link.point), find(link.anchor)
        except Refusal as refusal:
            raise Unmet(link, Refusal(f"{link}: {refusal}", refusal.type)) from None
        gap = offset - own_offset
        if link.preferred and link.kind == "synchronize":
            network.settle(anchor, point, gap)
            continue
        missing = network.require(anchor, point, gap) if link.kind != "before" else 0.0
        missing = missing or (network.require(point, anchor, -gap) if link.kind != "after" else 0.0)
        if missing and not link.preferred:
            raise Unmet(link, Refusal(_explain(link, missing, links, block), IMPOSSIBLE))

    for _, early, late, phases in spans:
        network.settle(early, late, sum(phase.natural for phase in phases))
    times = {name: {"start": network.times[points[name, "start"]]} for name in sketches}
    for name, early, late, phases in spans:
        start, end = network.times[early], network.times[late]
        reached = [min(start + passed, end) for passed in accumulate(share_out(phases, end - start))]
        times[name] |= zip((phase.until for phase in phases), [*reached[:-1], end], strict=True)
    return Timing(times, pinned)


def _missing(ref: SyncRef, sketches: Mapping[str, Sketch]) -> str:
    if ref.behavior is None:
        return unknown("sync point of the block", ref.sync, ("start", "end"))
    if ref.behavior not in sketches:
        return unknown("behavior", ref.behavior, sketches)
    syncs = [sync for sync in sketches[ref.behavior].syncs if sync.count(":") < 2]
    return f'in "{ref.behavior}" there is {unknown("sync point", ref.sync, syncs)}'


def _explain(link: Link, missing: float, links: list[Link], block: Block) -> str:
    if cycle := next(_cycles(link, links, block), None):
        return f"{link} closes a timing cycle: {' waits for '.join(cycle)}"
    seconds = f"{missing:.2f} s" if missing >= 0.005 else "a moment"
    return (
        f"{link} misses by {seconds}, as speech cannot be stretched, a movement needs time, and nothing starts before 0"
    )


def _cycles(link: Link, links: list[Link], block: Block) -> Iterator[list[str]]:
    """The chain of references, if any, by which the link's behavior waits for itself."""
    waits: dict[str | None, list[str]] = {}
    for other in links[: links.index(link)]:
        if is_local(other.anchor, block) and is_local(other.point, block) and other.anchor.behavior:
            waits.setdefault(other.point.behavior, []).append(other.anchor.behavior)
    first, second = link.point.behavior, link.anchor.behavior
    if not (first and second and is_local(link.anchor, block) and is_local(link.point, block)):
        return
    if first == second and link.point.sync == "end":
        return  # Only a length that is too short.
    chains, seen = [[first, second]], {second}
    while chains:
        chain = chains.pop()
        if chain[-1] == first:
            yield chain
        for name in sorted(set(waits.get(chain[-1], ())) - seen):
            seen.add(name)
            chains.append([*chain, name])
