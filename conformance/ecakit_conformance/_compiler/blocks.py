"""How blocks live together, and how they end early."""

from dataclasses import replace

import numpy as np

from ecakit_conformance._check import Failure, Skip, early_or_late
from ecakit_conformance._compiler.feedback import check_order
from ecakit_conformance._compiler.stages import PAIR, stage_for
from ecakit_conformance._compiler.subject import LEAD, Action, CompilerSubject
from ecakit_conformance._compiler.take import EXACT, STEP, Take
from ecakit_conformance._references import CONTROLS, reference_blocks
from ecakit_core.behavior import Block, Composition, Mark, Speech
from ecakit_core.feedback import Emission

# Meters that a standing character's root may be from its place, along the floor.
_SWAY = 0.3
# In quaternion components and face weights: far below what can be seen.
_SAME = 1e-4


def unsupported(subject: CompilerSubject) -> str:
    solos = (block.behaviors[0] for block in reference_blocks().values() if len(block.behaviors) == 1)
    declared = {*subject.plugin.capabilities, *(CONTROLS if "control" in subject.plugin.capabilities else ())}
    stranger = next((each for each in solos if each.kind not in declared), None)
    if stranger is None:
        raise Skip("it declares every kind of behavior")
    block = subject.blocks()[0]
    mixed = replace(block, behaviors=(*block.behaviors, replace(stranger, id="stranger")))
    take = subject.perform(block.id, [(LEAD, mixed)], stage=stage_for(block))
    if not take.warnings:
        raise Failure(
            f'a {stranger.kind} behavior gives no warning; warn that it is left out, or declare "{stranger.kind}"'
        )
    take.span(block.id)
    take.sync(block.behaviors[0].id, "end")
    return f"a {stranger.kind} behavior gives a warning, and the rest of its block plays"


def composition(subject: CompilerSubject) -> str:
    stage = stage_for(subject.solos()[0])
    solos = [block for block in subject.solos() if stage_for(block) is stage]
    first = replace(solos[0], id="first")
    _, alone = subject.take(solos[0]).span(solos[0].id)
    time = STEP * round((LEAD + alone) / 2 / STEP)
    # When the first block ends and the second starts.
    meanings: dict[Composition, tuple[float, float]] = {
        "MERGE": (alone, time),
        "APPEND": (alone, alone),
        "REPLACE": (time, time),
    }
    for mode, expected in meanings.items():
        second = replace(solos[1 % len(solos)], id="second", composition=mode)
        take = subject.perform(mode, [(LEAD, first), (time, second)], stage=stage)
        actual = take.span("first")[1], take.span("second")[0]
        for other, times in meanings.items():
            if other != mode and np.allclose(actual, times, rtol=0, atol=EXACT):
                raise Failure(f"{mode} is treated as {other}")
        for what, got, wanted in zip(("the earlier block ends", "the new block starts"), actual, expected, strict=True):
            if abs(got - wanted) > EXACT:
                raise Failure(f"with {mode}, {what} {early_or_late(got - wanted)}")
        check_order(take, "second")
        if mode == "REPLACE":
            check_silenced(take, time)
    return "MERGE starts at once, APPEND waits, and REPLACE ends what came before"


def interruption(subject: CompilerSubject) -> str:
    for block, time, take in subject.interrupted:
        end = take.span(block.id)[1]
        if abs(end - subject.take(block).span(block.id)[1]) <= EXACT:
            raise Failure(f'interrupt() is ignored: "{block.id}" plays to its end')
        if abs(end - time) > EXACT:
            raise Failure(f'the interrupted block "{block.id}" ends {early_or_late(end - time)}; it ends at once')
        check_order(take, block.id)
        check_silenced(take, time)
        events = [event for frames in take.moments for event in frames[0].events if event.name == "emit"]
        if events or any(isinstance(message, Emission) for _, message in take.received):
            raise Failure("an emit is delivered, though its block was interrupted before it")
    block = subject.solos()[0]
    queued = replace(block, id="queued", composition="APPEND")
    actions: list[Action] = [(LEAD, block), (LEAD, queued)]
    actions += [(LEAD + 2 * STEP, "queued"), (LEAD + 3 * STEP, "queued"), (LEAD + 4 * STEP, "never submitted")]
    take = subject.perform("interrupted while it waits its turn", actions, stage=stage_for(block))
    take.span("queued")
    if abs(take.span(block.id)[1] - subject.take(block).span(block.id)[1]) > EXACT:
        raise Failure("interrupting one block, or an unknown id, ends another")
    return f"{len(subject.interrupted)} kinds of behavior and a waiting block end at once, and their sound stops"


def check_silenced(take: Take, time: float) -> None:
    for began, cue in take.cues:
        if cue.sound and began < time - STEP / 2 and began - cue.offset + cue.sound.duration > time + EXACT:
            stops = [at for at, other in take.cues if other.stop and other.name == cue.name]
            if not stops or stops[0] > time + EXACT:
                raise Failure(
                    f'the sound plays on after its block has ended ({take.name}); send a stop cue for "{cue.name}"'
                )


def two_characters(subject: CompilerSubject) -> str:
    stage = stage_for(subject.solos()[0])
    anna = stage.characters[0]
    cast = anna, replace(anna, id="ben", position=(-1.5, 0.0, 0.5), facing=50.0)
    stage = replace(stage, characters=cast)
    block = replace(subject.solos()[0], character="ben")
    take = subject.perform(block.id, [(LEAD, block)], stage=stage)
    if any([frame.character for frame in frames] != ["anna", "ben"] for frames in take.moments):
        raise Failure("frames() must give one frame for each character, in the stage's order")
    for character, frame in zip(cast, take.moments[0], strict=True):
        if np.linalg.norm((frame.root - character.position)[::2]) > _SWAY:
            raise Failure("a character's position on the stage is ignored; the root's place is in the world")
    _, y, _, w = take.moments[0][1].rotations[0]
    if np.cos(2 * np.arctan2(y, w) - np.radians(cast[1].facing)) < np.cos(np.radians(cast[1].facing / 2)):
        raise Failure("a character's facing is ignored or reversed; the root's rotation is in the world")
    take.span(block.id)
    if take.cues or max(np.ptp(take.rotations, axis=0).max(), np.ptp(take.faces, axis=0).max()) > _SAME:
        raise Failure("the block's character is ignored: the first character performs a block that names the second")
    return "each character stands at its own place, and a block is performed by the one that it names"


def cross_references(subject: CompilerSubject) -> str:
    text = "Good morning, would you like a map of the museum?"
    asking = Speech(id="q", text=text, marks=(Mark("map", text.index("map")),))
    question, reply = Block("question", (asking,), character="ben"), reference_blocks()["reply"]
    take = subject.perform(reply.id, [(LEAD, question), (LEAD, reply)], stage=PAIR)
    asked = {message.sync: message.global_time for message in take.passings(question.id)}
    for behavior in reply.behaviors:
        (tie,) = behavior.ties
        if tie.ref.sync not in asked:
            raise Failure(f'the sync point "{tie.ref}" of the other character is never reported')
        if abs(miss := take.sync(behavior.id, tie.sync) - asked[tie.ref.sync] - tie.ref.offset) > EXACT:
            raise Failure(f'{behavior.id}:{tie.sync} is {early_or_late(miss)} for "{tie.ref}" of another character')
    for character, start in (("ben", asked["start"]), ("anna", take.sync("s", "start"))):
        heard = [time for time, cue in take.of(character).cues if not cue.stop]
        if len(heard) != 1 or abs(heard[0] - start) > EXACT:
            raise Failure(f"the frames of {character} must carry the sound of its own speech alone, at its start")
    return "one character nods on the other's word, and answers after its question"
