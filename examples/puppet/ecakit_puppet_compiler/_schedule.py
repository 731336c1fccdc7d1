"""Times for a block of speech and waits."""

from ecakit_core.behavior import Block, Speech, SyncRef, Wait
from ecakit_core.speech import Utterance

Times = dict[tuple[str | None, str], float]
"""Seconds into the block, by behavior and sync point. The block's own points have no behavior."""

START, END = (None, "start"), (None, "end")


class Impossible(Exception):
    """The block's timing cannot be met."""


def schedule(block: Block, speech: dict[str, Utterance], left_out: set[str]) -> Times:
    """The earliest times that keep every gap: each is pushed later until none has to move."""
    gaps = []  # (early, late, least seconds between them)

    def equal(early: tuple[str | None, str], late: tuple[str | None, str], seconds: float) -> None:
        gaps.extend([(early, late, seconds), (late, early, -seconds)])

    kept = [behavior for behavior in block.behaviors if behavior.id not in left_out]
    for behavior in kept:
        start, end = (behavior.id, "start"), (behavior.id, "end")
        gaps += [(START, start, 0.0), (start, end, 0.0)]
        if isinstance(behavior, Speech):
            for mark in behavior.marks:
                equal(start, (behavior.id, mark.id), speech[behavior.id].time_at(mark.offset))
            equal(start, end, speech[behavior.id].sound.duration)
        elif isinstance(behavior, Wait) and behavior.duration is not None and len(behavior.ties) < 2:
            equal(start, end, behavior.duration)
        gaps.append((end, END, 0.0))
    times: Times = {point: 0.0 for gap in gaps for point in gap[:2]} | {START: 0.0, END: 0.0}

    links = [("synchronize", SyncRef(b.id, tie.sync), tie.ref) for b in kept for tie in b.ties]
    links += [(rule.kind, ref, rule.anchor) for rule in block.constraints for ref in rule.refs]
    for kind, ref, anchor in links:
        if left_out & {ref.behavior, anchor.behavior}:
            continue
        for each in (ref, anchor):
            if each.block not in (None, block.id) or (each.behavior, each.sync) not in times:
                raise Impossible(f'there is no sync point "{each}" in this block')
        point, other, gap = (ref.behavior, ref.sync), (anchor.behavior, anchor.sync), anchor.offset - ref.offset
        gaps += [(other, point, gap)] * (kind != "before") + [(point, other, -gap)] * (kind != "after")

    for _ in times:
        late = [(point, times[early] + gap) for early, point, gap in gaps if times[point] < times[early] + gap - 1e-9]
        if not late and times[START] == 0:
            return times
        for point, time in late:
            times[point] = max(times[point], time)
    raise Impossible("its sync references contradict each other")
