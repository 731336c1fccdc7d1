"""Changing blocks while they play, and lips for sound that is still arriving."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._compiler.blocks import check_silenced
from ecakit_conformance._compiler.subject import LEAD, Action, CompilerSubject
from ecakit_conformance._compiler.take import EXACT, Take
from ecakit_conformance._compiler.voice import speak
from ecakit_conformance._references import reference_blocks
from ecakit_core.behavior import ANTICIPATORS, Block, FaceLexeme, Speech, SyncRef, Tie
from ecakit_core.feedback import BlockStatus, Prediction, WordProgress
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX
from ecakit_core.rotation import about

_TEXT = "Pam, a map"
_FIRST, _SECOND = (Block(name, (Speech(id="s", text=_TEXT),)) for name in ("first", "second"))
_LENGTH = speak(_TEXT).sound.duration
# Seconds on the compiler's clock: in the first word of a speech that starts at LEAD, and when all that is over.
_MIDWAY, _LATER = 0.4, 2.0
# In face weights: the least that lips move for speech, and the most that they may when still.
_MOVING, _STILL = 0.1, 0.02
_MOUTH = [index for name, index in FACE_INDEX.items() if name.startswith(("viseme", "jaw", "mouth"))]


def _perform(subject: CompilerSubject, name: str, *actions: Action, first: Block = _FIRST) -> Take:
    return subject.perform(name, [(LEAD, first), *actions])


def _expect(what: str, actual: float, wanted: float) -> None:
    if abs(actual - wanted) > EXACT:
        raise Failure(f"{what} {early_or_late(actual - wanted)}")


def _words(take: Take, block: str) -> list[WordProgress]:
    return [each for _, each in take.received if isinstance(each, WordProgress) and each.block == block]


def _statuses(take: Take, block: str) -> list[str]:
    return [each.status for _, each in take.received if isinstance(each, BlockStatus) and each.block == block]


def _check_end(take: Take, block: str, status: str) -> None:
    end = take.span(block)[1]
    if (said := take.progress(block)[1].status) != status:
        raise Failure(f'the end of "{block}" ({take.name}) has the status {said}, and not {status}')
    predictions = [each for _, each in take.received if isinstance(each, Prediction) and each.block == block]
    if not predictions or abs(predictions[-1].global_end - end) > EXACT:
        raise Failure(f'"{block}" ({take.name}) ends at a time that was not predicted; predict again when times change')


def _mouth_moves(take: Take, start: float, end: float) -> float:
    return float(np.ptp(take.faces[take.at(start) : take.at(end) + 1, _MOUTH], axis=0).max())


def words(subject: CompilerSubject) -> str:
    spoken, said = speak(_TEXT).words, _words(_perform(subject, "spoken"), "first")
    reported = [(each.index, each.text, (each.start, each.end)) for each in said]
    if reported != [(index, word.text, word.span) for index, word in enumerate(spoken)]:
        raise Failure("each word must be reported once, with its number from 0 and its offsets in the text")
    for report, word in zip(said, spoken, strict=True):
        _expect(f'the word "{word.text}" is reported', report.global_time, LEAD + word.start)
    if len(_words(_perform(subject, "interrupted", (_MIDWAY, "first")), "first")) != 1:
        raise Failure("an interrupted speech must report just the words that it began")
    return "each word is reported as it begins, and none after an interruption"


def endings(subject: CompilerSubject) -> str:
    queued = (LEAD, replace(_SECOND, composition="APPEND"))
    ways: dict[str, tuple[Sequence[Action], str]] = {
        "interrupt_all": ([queued, (_MIDWAY, lambda compiler: compiler.interrupt_all(None))], "REVOKED"),
        "interrupt_behavior": ([queued, (_MIDWAY, lambda compiler: compiler.interrupt_behavior("first", "s"))], "DONE"),
        "a block that interrupts": ([(_MIDWAY, replace(_SECOND, interrupts=("first",)))], "DONE"),
    }
    for name, (actions, status) in ways.items():
        take = _perform(subject, name, *actions)
        _expect(f"with {name}, the block ends", take.span("first")[1], _MIDWAY)
        check_silenced(take, _MIDWAY)
        _check_end(take, "first", "INTERRUPTED")
        _check_end(take, "second", status)
    return f"{len(ways)} ways of interrupting stop the sound at once, with a status and a new prediction"


def pausing(subject: CompilerSubject) -> str:
    paused = _perform(
        subject,
        "paused",
        (_MIDWAY, lambda compiler: compiler.pause("first")),
        (_LATER, lambda compiler: compiler.resume("first")),
    )
    urgent = _perform(subject, "suspended for a higher priority", (_MIDWAY, replace(_SECOND, priority=1)))
    _expect("a block of higher priority starts", urgent.span("second")[0], _MIDWAY)
    for take, resumed in ((paused, _LATER), (urgent, urgent.span("second")[1])):
        check_silenced(take, _MIDWAY)
        if _statuses(take, "first") != ["PAUSED", "RESUMED"]:
            raise Failure(f"a block that is {take.name} must be reported as PAUSED and then as RESUMED")
        later = [each for each in _words(take, "first") if each.global_time > _MIDWAY]
        whole = [each.text for each in later] == [each.text for each in speak(_TEXT).words]
        if not whole or later[0].global_time < resumed:
            raise Failure(f"a speech that was {take.name} must wait, and then go on from the start of its phrase")
        if not any(cue.sound and time >= resumed - EXACT for time, cue in take.cues):
            raise Failure(f"a speech that was {take.name} gets no sound when it resumes")
        _check_end(take, "first", "DONE")
    return "a block that is paused or outranked falls silent, and later goes on from the start of its phrase"


def order(subject: CompilerSubject) -> str:
    held = (LEAD, replace(_SECOND, preplan=True))
    ways: dict[str, tuple[Sequence[Action], float]] = {
        "append_after": ([(_MIDWAY, replace(_SECOND, append_after=("first",)))], LEAD + _LENGTH),
        "chunk_after": ([(_MIDWAY, replace(_SECOND, chunk_after=("first",)))], LEAD + _LENGTH),
        "activate()": ([held, (_LATER, lambda compiler: compiler.activate("second"))], _LATER),
        "on_start": ([held, (_LATER, Block("third", on_start=("second",)))], _LATER),
    }
    for name, (actions, start) in ways.items():
        take = _perform(subject, name, *actions)
        _expect(f"with {name}, the block starts", take.span("second")[0], start)
        if held in actions and _statuses(take, "second") != ["PENDING"]:
            raise Failure("a preplanned block must be reported as PENDING, or a program would wait for it for ever")
    return f"{len(ways)} ways of ordering and activating blocks start them on time"


def changes(subject: CompilerSubject) -> str:
    def starting(ref: SyncRef) -> Block:
        return Block("first", (Speech(id="s", text=_TEXT, ties=(Tie("start", ref),)),))

    soon, guessed = starting(SyncRef(offset=1.0)), starting(SyncRef("user", "pause", block=ANTICIPATORS))
    guess: Action = (0.0, lambda compiler: compiler.anticipate("user", "pause", 1.0))
    ways: dict[str, tuple[Block, Sequence[Action]]] = {
        "retime()": (soon, [(_MIDWAY, lambda compiler: compiler.retime("first", "s", "start", _LATER))]),
        "amend()": (soon, [(_MIDWAY, lambda compiler: compiler.amend(starting(SyncRef(offset=_LATER - LEAD))))]),
        "anticipate()": (guessed, [guess, (_MIDWAY, lambda compiler: compiler.anticipate("user", "pause", _LATER))]),
    }
    for name, (block, actions) in ways.items():
        take = _perform(subject, name, *actions, first=block)
        _expect(f"after {name}, the speech starts", next((at for at, cue in take.cues if cue.sound), 0.0), _LATER)
        _check_end(take, "first", "DONE")
    return "retime(), amend() and anticipate() move a speech, with a new prediction"


def interrupt(subject: CompilerSubject) -> str:
    take = _perform(subject, "interrupted by a behavior", (LEAD, reference_blocks()["interrupt"]))
    _expect("the interrupted block ends", take.span("first")[1], _MIDWAY)
    check_silenced(take, _MIDWAY)
    _check_end(take, "first", "INTERRUPTED")
    _check_end(take, "interrupt", "DONE")
    return "it ends its target at its own start"


def activate(subject: CompilerSubject) -> str:
    held, trigger = replace(_SECOND, preplan=True), reference_blocks()["activate"]
    take = _perform(subject, "activated by a behavior", (LEAD, held), (LEAD, trigger))
    _expect("the activated block starts", take.span("second")[0], _LATER)
    return "it starts its target at its own start"


def parameter_change(subject: CompilerSubject) -> str:
    ties = tuple(Tie(sync, SyncRef(offset=time)) for sync, time in (("start", 0), ("attackPeak", 0.5), ("relax", 3)))
    first = Block("first", (FaceLexeme(id="f", lexeme="RAISE_BROWS", amount=0.3, ties=ties),))
    take = _perform(subject, "changed", (LEAD, reference_blocks()["parameter-change"]), first=first)
    before, after = (take.faces[take.at(time), FACE_INDEX["browInnerUp"]] for time in (1.0, _LATER + 0.3))
    if after < before + _MOVING:
        raise Failure(f"as an expression's amount goes from 0.3 to 1, its weight goes from {before:.2f} to {after:.2f}")
    return "it changes the amount of a playing expression"


def hold(subject: CompilerSubject) -> str:
    actions: list[Action] = [
        (LEAD, lambda compiler: compiler.hold("anna", {"l_elbow": (0, -90, 0)}, {"jawOpen": 0.5})),
        (_LATER, lambda compiler: compiler.hold("anna", {}, {})),
    ]
    take = subject.perform("held", actions, seconds=2 * _LATER)
    elbow, jaw = take.rotations[:, JOINT_INDEX["l_elbow"]], take.faces[:, FACE_INDEX["jawOpen"]]
    if abs(elbow[take.at(_LATER)] @ about([0, 1, 0], -np.pi / 2)) < 0.999 or abs(jaw[take.at(_LATER)] - 0.5) > _STILL:
        raise Failure("hold() does not bring a joint and a face weight to their values")
    if np.abs(np.diff(jaw)).max() > _MOVING:
        raise Failure("hold() jumps to its values; ease into them")
    if abs(elbow[0] @ elbow[-1]) < 0.999 or abs(jaw[-1] - jaw[0]) > _STILL:
        raise Failure("an empty hold() does not let go")
    return "a joint and a face weight are eased into, kept and let go"


def stream(subject: CompilerSubject) -> str:
    piece = speak(_TEXT)
    actions: list[Action] = [
        (LEAD, lambda compiler: compiler.stream("anna", _MIDWAY, piece)),
        (LEAD, lambda compiler: compiler.stream("anna", _LATER, piece)),
    ]
    take = subject.perform("streamed", actions, seconds=_LATER + _LENGTH + 1)
    cues = [time - cue.offset for time, cue in take.cues if cue.sound]
    if len(cues) != 2:
        raise Failure(f"two streamed pieces get {len(cues)} cues; each gets one")
    for cue, start in zip(cues, (_MIDWAY, _LATER), strict=True):
        _expect("a streamed piece sounds", cue, start)
    if min(_mouth_moves(take, start, start + _LENGTH) for start in (_MIDWAY, _LATER)) < _MOVING:
        raise Failure("the lips do not move to a streamed piece")
    if max(_mouth_moves(take, 0, _MIDWAY - 0.1), float(np.abs(take.faces[-1] - take.faces[0]).max())) > _STILL:
        raise Failure("the lips move before a streamed piece starts, or are not at rest after it")
    return "streamed pieces are cued and move the lips, at their times"
