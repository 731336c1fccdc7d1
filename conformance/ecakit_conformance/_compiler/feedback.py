"""What a compiler reports."""

from collections import Counter
from itertools import pairwise

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._compiler.subject import LEAD, CompilerSubject
from ecakit_conformance._compiler.take import EXACT, Take
from ecakit_conformance._compiler.voice import speak
from ecakit_conformance._references import CONSTRAINTS
from ecakit_core.behavior import Block, Speech, SyncRef, Wait
from ecakit_core.feedback import BlockProgress, Prediction, SyncProgress

_ROUNDING = 1e-6  # Seconds.
_LIMIT = f"(limit {EXACT * 1000:.0f} ms)"


def start_and_end(subject: CompilerSubject) -> str:
    for block, take in subject.takes():
        start, end = take.span(block.id)
        if abs(start - LEAD) > EXACT:
            raise Failure(
                f'the block "{block.id}" starts {early_or_late(start - LEAD)}; it starts when it is submitted'
            )
        last = max(take.sync(behavior.id, "end") for behavior in block.behaviors)
        if abs(end - last) > EXACT:
            raise Failure(f'the block "{block.id}" ends {early_or_late(end - last)}; it ends with its last behavior')
    subject.perform("it is empty", [(LEAD, Block("empty"))]).span("empty")
    return f"{len(subject.blocks())} utterances and an empty block each get one start and one end, at the true times"


def order(subject: CompilerSubject) -> str:
    count = 0
    for block, take in subject.takes():
        check_order(take, block.id)
        passings = take.passings(block.id)
        count += len(passings)
        for behavior in block.behaviors:
            own = [message.sync for message in passings if message.behavior == behavior.id]
            standard = [sync for sync in own if sync in behavior.syncs]
            if standard != [sync for sync in behavior.syncs if sync in own]:
                raise Failure(
                    f'in "{block.id}", {behavior.id} reports {", ".join(own)}, out of order or more than once'
                )
    return f"{count} sync points are reported in order, each as it passes"


def check_order(take: Take, block: str) -> None:
    timed = [(at, each) for at, each in take.received if isinstance(each, BlockProgress | SyncProgress)]
    where = f'in "{take.name}"'
    for (_, one), (_, other) in pairwise(timed):
        if other.global_time < one.global_time - _ROUNDING:
            raise Failure(f"{where}, feedback is out of time order: {_name(other)} comes after the later {_name(one)}")
    for at, message in timed:
        if not -_ROUNDING <= at - message.global_time <= EXACT:
            lag = early_or_late(at - message.global_time)
            raise Failure(f"{where}, {_name(message)} is sent {lag} for its global_time; send it as that time passes")
    start, _ = take.span(block)
    own = [message for _, message in timed if message.block == block]
    if not isinstance(own[0], BlockProgress) or not isinstance(own[-1], BlockProgress):
        stray = own[-1] if isinstance(own[0], BlockProgress) else own[0]
        raise Failure(f"{where}, {_name(stray)} is out of order: it is not between the block's start and end")
    for passing in take.passings(block):
        if abs(passing.global_time - start - passing.time) > EXACT:
            raise Failure(f"{where}, the time of {_name(passing)} does not count from the block's start")


def _name(message: BlockProgress | SyncProgress) -> str:
    return f"{message.behavior if isinstance(message, SyncProgress) else message.block}:{message.sync}"


def prediction(subject: CompilerSubject) -> str:
    for block, take in subject.takes():
        said = [each for _, each in take.received if isinstance(each, Prediction | BlockProgress)]
        if not said or not isinstance(said[0], Prediction):
            raise Failure(f'the block "{block.id}" gets no prediction before its start; ecakit plan is made from it')
        latest = [message for message in said if isinstance(message, Prediction)][-1]
        start, end = take.span(block.id)
        listed = Counter((each.id, each.kind) for each in latest.behaviors)
        if listed != Counter((each.id, each.kind) for each in block.behaviors):
            raise Failure(f'the prediction for "{block.id}" does not list each behavior once, with its id and kind')
        predicted = {(each.id, sync): start + time for each in latest.behaviors for sync, time in each.syncs}
        misses = {"the start": start - latest.global_start, "the end": end - latest.global_end}
        for message in take.passings(block.id):
            if (point := (message.behavior, message.sync)) in predicted:
                misses[":".join(point)] = message.global_time - predicted[point]
        for what, miss in misses.items():
            if abs(miss) > EXACT:
                cause = "; behaviors' times count from the block's start" if abs(miss + start) < EXACT else ""
                raise Failure(f'in "{block.id}", {what} comes {early_or_late(miss)} for its prediction{cause}')
    return f"{len(subject.blocks())} blocks are predicted before they start, and keep to it {_LIMIT}"


def _time(take: Take, ref: SyncRef) -> float:
    return take.sync(ref.behavior, ref.sync) + ref.offset


def ties(subject: CompilerSubject) -> str:
    worst, count = 0.0, 0
    for block, take in subject.takes():
        for behavior in block.behaviors:
            start = take.sync(behavior.id, "start")
            wanted = [
                (tie.sync, _time(take, tie.ref), f'its reference "{tie.ref}"', tie.ref.offset) for tie in behavior.ties
            ]
            if isinstance(behavior, Speech):
                spoken = speak(behavior.text)
                wanted += [(mark.id, start + spoken.time_at(mark.offset), "its word", 0) for mark in behavior.marks]
            if isinstance(behavior, Wait) and behavior.duration is not None:
                wanted.append(("end", start + behavior.duration, "its duration", 0))
            if len(block.behaviors) == 1 and not behavior.ties:
                wanted.append(("start", take.sync(None, "start"), "the block's start", 0))
            for sync, time, what, offset in wanted:
                miss = take.sync(behavior.id, sync) - time
                if abs(miss) > EXACT:
                    cause = ""
                    if offset and abs(miss + offset) <= EXACT:
                        cause = "; the reference's offset is ignored"
                    elif abs(start - time) <= EXACT:
                        cause = f"; the behavior's start is put there, and not its {sync}"
                    point = f"{behavior.id}:{sync}"
                    raise Failure(f'in "{block.id}", {point} is {early_or_late(miss)} for {what} {_LIMIT}{cause}')
                worst, count = max(worst, abs(miss)), count + 1
    return f"{count} references, marks and durations are met within {worst * 1000:.1f} ms {_LIMIT}"


def constraints(subject: CompilerSubject) -> str:
    kinds = []
    for block, take in subject.takes(CONSTRAINTS):
        for constraint in block.constraints:
            kinds.append(constraint.kind)
            for ref in constraint.refs:
                miss = _time(take, ref) - _time(take, constraint.anchor)
                if {"synchronize": abs(miss), "before": miss, "after": -miss}[constraint.kind] > EXACT:
                    broken = f'{ref} is {early_or_late(miss)} for "{constraint.anchor}"'
                    raise Failure(f"the constraint {constraint.kind} is ignored: {broken} {_LIMIT}")
    return f"it keeps {', '.join(kinds)}"
