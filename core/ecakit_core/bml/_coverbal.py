"""Reading a co-verbal event: a sequence of groups of parallel steps."""

from ecakit_core.behavior import Step
from ecakit_core.bml._grammar import PARALLEL, SEQUENCE, STEP
from ecakit_core.bml._reading import Reading
from ecakit_core.xmlreader import Element, local_name, locate


def read_sequence(coverbal: Element, parts: list[Element], reading: Reading) -> tuple[tuple[Step, ...], ...]:
    """A lone `parallel` or `step` needs no wrapper."""
    if not parts:
        raise reading.fault(coverbal, '<coverbal> needs a <step part="..." shape="..."/>')
    if len(parts) > 1:
        raise reading.fault(parts[1], "<coverbal> holds one element; put several in <parallel> or <sequence>")
    groups = _members(parts[0], (PARALLEL, STEP), reading) if parts[0].tag == SEQUENCE else parts
    return tuple(_read_group(group, reading) for group in groups)


def _read_group(group: Element, reading: Reading) -> tuple[Step, ...]:
    steps = _members(group, (STEP,), reading) if group.tag == PARALLEL else [group]
    return tuple(Step(**reading.leaf(step), location=locate(step, reading.file)) for step in steps)


def _members(wrapper: Element, tags: tuple[str, ...], reading: Reading) -> list[Element]:
    reading.values(wrapper)
    if not (members := reading.children(wrapper, tags)):
        raise reading.fault(wrapper, f'<{local_name(wrapper)}> needs a <step part="..." shape="..."/>')
    return members
