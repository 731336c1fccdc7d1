"""Putting a script's blocks in an order in which each comes after those whose times it refers to."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from ecakit_core.behavior import Activate, Block, Interrupt, ParameterChange
from ecakit_core.feedback import WarningFeedback


def in_order(
    blocks: Sequence[Block], performer: Callable[[str | None], str]
) -> tuple[list[Block], list[WarningFeedback]]:
    """Each character's own blocks stay in their order, and nothing moves unless it must."""
    first = {block.id: number for number, block in reversed(list(enumerate(blocks)))}
    owners = [performer(block.character) for block in blocks]
    seen: dict[str, int] = {}
    waits: list[set[int]] = []
    queues: dict[str, deque[int]] = {}
    for number, block in enumerate(blocks):
        later = {first[name] for name in _timed_by(block) if name in first and name not in seen}
        earlier = {seen[name] for name in (*needs(block), *block.interrupts) if name in seen}
        waits.append(earlier | {other for other in later if owners[other] != owners[number]})
        queues.setdefault(owners[number], deque()).append(number)
        seen[block.id] = number
    placed: dict[int, Block] = {}
    warnings = []
    while heads := sorted(queue[0] for queue in queues.values() if queue):
        number = next((head for head in heads if waits[head] <= placed.keys()), heads[0])
        if unmet := [other for other in waits[number] if other not in placed]:
            warnings.append(_circle(blocks[number], blocks[min(unmet)], owners[number]))
        placed[queues[owners[number]].popleft()] = blocks[number]
    return list(placed.values()), warnings


def needs(block: Block) -> Iterator[str]:
    """The ids of the blocks that the compiler must have before this one."""
    yield from (block.id, *block.on_start, *block.prepend_before, *block.chunk_before, *_timed_by(block))
    for behavior in block.behaviors:
        if isinstance(behavior, Interrupt | Activate | ParameterChange):
            yield behavior.target.partition(":")[0]


def pinned_to(block: Block) -> set[str]:
    """The blocks with a moment that this one would miss by starting late."""
    refs = [tie.ref for behavior in block.behaviors for tie in behavior.ties]
    refs += [ref for rule in block.constraints if rule.kind != "after" for ref in (rule.anchor, *rule.refs)]
    return {ref.block for ref in refs if ref.block and ref.block != block.id}


def _timed_by(block: Block) -> Iterator[str]:
    yield from (*block.append_after, *block.chunk_after)
    yield from (ref.block for rule in block.constraints for ref in (rule.anchor, *rule.refs) if ref.block)
    yield from (tie.ref.block for behavior in block.behaviors for tie in behavior.ties if tie.ref.block)


def _circle(block: Block, other: Block, character: str) -> WarningFeedback:
    cause = (
        f'the block "{block.id}" is timed by "{other.id}", which cannot be scheduled first because the blocks wait '
        "for each other in a circle; split one, so that each refers only to what has been settled before it"
    )
    return WarningFeedback(f"{block.id}:bml", "IMPOSSIBLE_TO_SCHEDULE", cause, block.location, character)
