"""What blocks mean, as statements that do not depend on ids, on order, or on which side of a tie names the other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass, replace

from ecakit_core.behavior import Behavior, Block, Speech, SyncRef

_NOT_CONTENT = ("id", "ties", "marks")
# A compiler matches these without regard to case.
_CASELESS = ("lexeme", "manner", "part", "shape")


def meaning(blocks: Iterable[Block]) -> Counter[str]:
    """A mark that nothing refers to still counts, since it gives feedback. A preferred tie counts as a tie."""
    return Counter(statement for block in blocks for statement in _statements(block))


def _statements(block: Block) -> Iterator[str]:
    behaviors = {behavior.id: behavior for behavior in block.behaviors}

    def moment(ref: SyncRef) -> str:
        if ref.block not in (None, block.id):
            return f'"{replace(ref, offset=0.0)}"'
        if ref.behavior not in behaviors:
            return f"the block's {ref.sync}" if ref.behavior is None else f'the unknown "{ref}"'
        behavior = behaviors[ref.behavior]
        if isinstance(behavior, Speech):
            offsets = {mark.id: mark.offset for mark in behavior.marks}
            if ref.sync in offsets and ref.sync not in behavior.syncs:
                return _mark(behavior, offsets[ref.sync])
        return f"the {ref.sync} of {_content(behavior)}"

    def tie(one: SyncRef, other: SyncRef) -> str:
        (earlier, lead), (later, lag) = sorted([(moment(one), one.offset), (moment(other), other.offset)])
        gap = round(lead - lag, 6)
        return f"{later} at {earlier}" + (f" {gap:+g} s" if gap else "")

    for behavior in block.behaviors:
        yield _content(behavior)
        if isinstance(behavior, Speech):
            yield from {_mark(behavior, mark.offset) for mark in behavior.marks}
        for each in behavior.ties:
            # Saying that a behavior starts with its block adds nothing.
            if (each.sync, each.ref) != ("start", SyncRef()):
                yield tie(SyncRef(behavior.id, each.sync), each.ref)
    for constraint in block.constraints:
        for ref in constraint.refs:
            if constraint.kind == "synchronize":
                yield tie(ref, constraint.anchor)
            else:
                first, second = (ref, constraint.anchor) if constraint.kind == "before" else (constraint.anchor, ref)
                gap = round(first.offset - second.offset, 6)
                yield f"{moment(second)} no earlier than {moment(first)}" + (f" {gap:+g} s" if gap else "")


def _mark(speech: Speech, offset: int) -> str:
    # A mark falls at the next word, so either side of a space is the same place.
    rest = speech.text[offset:].lstrip()
    return f'the mark before "{rest}"' if rest else f'the mark after "{speech.text}"'


def _content(value: object) -> str:
    """Like `repr`, without defaults."""
    if isinstance(value, tuple):
        return f"[{', '.join(_content(each) for each in value)}]"
    if not is_dataclass(value):
        if isinstance(value, str):
            return f'"{value}"'
        return f"{value:g}" if isinstance(value, float) else str(value)
    parts = []
    for field in fields(value):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        own = getattr(value, field.name)
        own = own.upper() if own and field.name in _CASELESS else own
        if field.compare and own != default and not (isinstance(value, Behavior) and field.name in _NOT_CONTENT):
            parts.append(f"{field.name}={_content(own)}")
    return f"{value.kind if isinstance(value, Behavior) else type(value).__name__}({', '.join(parts)})"
