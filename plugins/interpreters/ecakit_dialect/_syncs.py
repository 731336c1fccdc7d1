"""Before BML 1.0 every behavior had the same seven sync points. Each becomes the nearest that its kind now has."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from ecakit_core.behavior import Gesture, SyncRef
from ecakit_core.bml import VOCABULARY, read_reference
from ecakit_core.xmlreader import Element, local_name
from ecakit_core.xmltext import BML, ECAKIT
from ecakit_dialect._elements import behaviors, take
from ecakit_dialect._rewriting import Rewriting
from ecakit_dialect._shorthand import name_behaviors
from ecakit_names import name_of

_SYNCS = {sync.lower(): sync for sync in (*Gesture.syncs, "attackPeak")}
SYNCS_OF = {tag.rpartition("}")[2].lower(): term.references for tag, term in VOCABULARY.items() if term.behavior}
"""The sync points of each kind of behavior, by its name in lower case."""
_NEAREST = {
    **dict.fromkeys(("ready", "strokeStart", "stroke", "attackPeak"), ("attackPeak", "ready")),
    **dict.fromkeys(("strokeEnd", "relax"), ("relax",)),
}
# The point that says most about when a movement is seen comes first.
_WEIGHT = ("stroke", "attackPeak", "strokeStart", "strokeEnd", "ready", "start", "relax", "end")
_MOVEMENTS = ("gesture", "pointing", "head", "face", "facelexeme", "facefacs")
_PREDICATE = re.compile(r"\s*(before|after)\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)

_Places = dict[str, tuple[int, Element]]


def fit_syncs(blocks: Sequence[Element], rewriting: Rewriting) -> None:
    """Takes blocks that share their behaviors' ids, once each behavior has the element that it will end with.

    These realizers stretched and cut an animation to any timing, and ignored a time that they could not find. So a
    movement is held to one of its times and prefers the others, and a reference to nothing is only a warning.
    """
    own = [(n, each) for n, block in enumerate(blocks) for each in behaviors(block) if name_of(each) in SYNCS_OF]
    name_behaviors([each for _, each in own])
    places: _Places = {each.get("id", ""): (number, each) for number, each in reversed(own)}
    for number, behavior in own:
        times: dict[str, str] = {}
        given = {sync: text for name, sync in _SYNCS.items() if (text := take(behavior, name))}
        for sync in sorted(given, key=lambda sync: (_nearest(behavior, sync) != sync, _WEIGHT.index(sync))):
            predicate = _PREDICATE.fullmatch(given[sync])
            try:
                time = _resolved(predicate[2] if predicate else given[sync], number, blocks, places)
            except LookupError as error:
                rewriting.warn(behavior, f'{sync}="{given[sync]}" is ignored: {error}', "IMPOSSIBLE_TO_SCHEDULE")
                continue
            point = _nearest(behavior, sync)
            if predicate:
                _constrain(blocks[number], predicate[1].lower(), time, f"{behavior.get('id')}:{point}")
            elif times.setdefault(point, time) != time:
                rewriting.warn(behavior, f'{sync}="{given[sync]}" is ignored: here it is the same point as {point}')
        for rank, sync in enumerate(sorted(times, key=_WEIGHT.index)):
            if rank and name_of(behavior) in _MOVEMENTS:
                etree.SubElement(behavior, f"{{{ECAKIT}}}tie", sync=sync, ref=times[sync], preferred="true")
            else:
                behavior.set(sync, times[sync])


def later(time: str, seconds: float) -> str:
    """A time that cannot be read stays as it is, for the reader to warn of."""
    try:
        ref = read_reference(time)
    except ValueError:
        return time
    return str(replace(ref, offset=ref.offset + seconds))


def _nearest(behavior: Element, sync: str) -> str:
    own = SYNCS_OF[name_of(behavior)]
    if sync in own:
        return sync
    # A speech is under way at once, and a shift has arrived only at its end.
    begins = name_of(behavior) == "speech" and sync not in ("strokeEnd", "relax")
    return next((near for near in _NEAREST[sync] if near in own), "start" if begins else "end")


def _resolved(text: str, number: int, blocks: Sequence[Element], places: _Places) -> str:
    try:
        ref = read_reference(text)
    except ValueError:
        return text
    if ref.behavior is None or ref.block is not None:
        return text
    name = ref.behavior if ref.behavior in places else _in_any_case(ref.behavior, list(places))
    if name is None:
        raise LookupError(f'there is no behavior "{ref.behavior}"')
    home, target = places[name]
    if home > number:
        raise LookupError(f'"{name}" belongs to a character whose behaviors are scheduled later')
    marks = [each.get("id") or each.get("name", "") for each in target.iter() if name_of(each) in ("sync", "mark")]
    if (whole := text.partition(":")[2].strip()) in marks:  # Such as word-2.
        ref = SyncRef(name, whole)
    sync = ref.sync if ref.sync in marks or ":" in ref.sync else _in_any_case(ref.sync, marks)
    if sync is None and ref.sync.lower() not in _SYNCS:
        raise LookupError(f'this <{local_name(target)}> has no sync point "{ref.sync}"')
    sync = sync or _nearest(target, _SYNCS[ref.sync.lower()])
    return str(SyncRef(name, sync, ref.offset, None if home == number else blocks[home].get("id")))


def _in_any_case(name: str, names: list[str]) -> str | None:
    alike = [each for each in names if each.lower() == name.lower()]
    return alike[0] if len(alike) == 1 else None


def _constrain(block: Element, relation: str, anchor: str, point: str) -> None:
    constraint = etree.SubElement(block, f"{{{BML}}}constraint")
    etree.SubElement(etree.SubElement(constraint, f"{{{BML}}}{relation}", ref=anchor), f"{{{BML}}}sync", ref=point)
