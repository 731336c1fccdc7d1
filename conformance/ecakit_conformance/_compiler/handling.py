"""That an object is taken by a hand that is really there, goes with it, and is let go where it should be."""

from dataclasses import replace

import numpy as np

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._compiler.stages import TABLE
from ecakit_conformance._compiler.subject import LEAD, CompilerSubject
from ecakit_conformance._compiler.take import STEP, SYNC, Take
from ecakit_conformance._references import reference_blocks
from ecakit_core.behavior import Grasp, Put
from ecakit_core.rotation import Floats, rotate

# Meters from the middle of the palm's bones to an object or its grip: 2 cm, and 1 cm of flesh.
_PALM = 0.03
# Meters from a closed finger's last joint to the object. The fingertip is about that much farther on.
_FINGER = 0.03
# Meters that an object may move in the frame in which it changes hands, and be above or in what it is put on.
_JUMP = 0.01
# Meters. Less is no movement.
_STILL = 0.001
# Seconds between the end of a block that grasps and the start of one that puts down.
_BETWEEN = 1.0

_WRISTS = ("l_wrist", "r_wrist")


def _palm(take: Take, holder: tuple[str, str]) -> Floats:
    own = take.of(holder[0])
    return (own.place(holder[1]) + own.place(f"{holder[1][0]}_middle1")) / 2


def _changes(take: Take, name: str) -> list[int]:
    """The frames in which it has another holder than before."""
    holders = take.prop(name).holders
    return [n for n in range(1, len(holders)) if holders[n] != holders[n - 1]]


def _mistimed(take: Take, frame: int, behavior: str, sync: str) -> str | None:
    miss = take.times[frame] - take.sync(behavior, sync)
    return f"{early_or_late(miss)} for {behavior}:{sync}" if abs(miss) > SYNC else None


def _carrying_fault(take: Take, name: str) -> str | None:
    prop, changes = take.prop(name), _changes(take, name)
    for since, until in zip(changes, [*changes[1:], None], strict=True):
        holder = prop.holders[since]
        if (jump := np.linalg.norm(prop.path[since] - prop.path[since - 1])) > _JUMP:
            return f"the {name} jumps by {jump * 100:.1f} cm as it is {'taken' if holder else 'let go'} (limit 1 cm)"
        if holder is None:
            continue
        if holder[1] not in _WRISTS:
            return f'the holder of the {name} is "{holder[1]}", and not {" or ".join(_WRISTS)}'
        gaps = prop.outside(_palm(take, holder))[since:until]
        if gaps.max() > _PALM:
            cause = "the hand does not reach it" if gaps[0] > _PALM else "send its pose in the world in every frame"
            gap = f"{gaps.max() * 100:.0f} cm from the palm at {holder[0]}'s {holder[1]}"
            return f"the held {name} is {gap} (limit {_PALM * 100:g} cm); {cause}"
    return None


def grasp_fault(take: Take, grasp: Grasp, *, last: bool) -> str | None:
    """It is the `last` of its block if no put follows."""
    name, prop, changes = grasp.target, take.prop(grasp.target), _changes(take, grasp.target)
    if not changes or not (holder := prop.holders[taken := changes[0]]):
        return f"no frame gives the {name} a holder"
    if grasp.joint and holder[1] != grasp.joint:
        return f"a grasp with {grasp.joint} is made with {holder[1]}"
    if miss := _mistimed(take, taken, grasp.id, "stroke"):
        return f"the {name} is taken {miss}"
    if fault := _carrying_fault(take, name):
        return fault
    looks = prop.poses[taken].looks
    for grip in (grip for grip in (looks.grips if looks else ()) if grip.name == grasp.grip):
        place = prop.path[taken] + rotate(prop.turns[taken], np.array(grip.position, float))
        if (gap := np.linalg.norm(_palm(take, holder)[taken] - place)) > _PALM:
            return f'the palm is {gap * 100:.0f} cm from the grip "{grip.name}" (limit {_PALM * 100:g} cm)'
    closed = take.at(take.sync(grasp.id, "relax"))
    for finger in ("thumb", "middle"):
        if (gap := prop.outside(take.place(f"{holder[1][0]}_{finger}3"))[taken : closed + 1].min()) > _FINGER:
            return f"the fingers do not close round the {name}: the {finger}'s last joint is {gap * 100:.0f} cm away"
    if not any(tie.sync == "end" for tie in grasp.ties):
        return f"the {name} is let go, but with no end it stays held" if last and len(changes) > 1 else None
    if prop.holders[-1]:
        return f"the {name} is still held after the grasp's end"
    return (miss := _mistimed(take, changes[-1], grasp.id, "end")) and f"the {name} is let go {miss}"


def put_fault(take: Take, put: Put) -> str | None:
    name, prop, changes = put.target, take.prop(put.target), _changes(take, put.target)
    holder = prop.holders[-1]
    receiver = put.to if any(each.id == put.to for each in take.stage.characters) else None
    if receiver and (not holder or holder[0] != receiver):
        return f"the {name} is not handed over: its pose must go on in {receiver}'s frames, with a holder"
    if not changes or (holder and not receiver):
        return f"the {name} is not let go"
    if miss := _mistimed(take, changes[-1], put.id, "stroke"):
        return f"the {name} is let go {miss}"
    if (fault := _carrying_fault(take, name)) or receiver or not put.to:
        return fault
    under = take.prop(put.to)
    offset = prop.path[-1] - under.path[-1]
    if (np.abs(offset) > under.half)[::2].any() or abs(offset[1] - under.half[1] - prop.half[1]) > _JUMP:
        return f"the {name} does not come to stand on the {put.to}"
    if np.ptp(prop.path[take.at(take.sync(put.id, "end")) :], axis=0).max() > _STILL:
        return f"the {name} goes on moving after it was put down"
    return None


def holding(subject: CompilerSubject) -> str:
    first = reference_blocks()["grasp"]
    put = replace(reference_blocks()["put"].behaviors[1], ties=())
    assert isinstance(put, Put)
    later = STEP * round((subject.take(first).span(first.id)[1] + _BETWEEN) / STEP)
    second = replace(first, id="put, a block later", behaviors=(put,))
    take = subject.perform(second.id, [(LEAD, first), (later, second)], stage=TABLE)
    if not take.prop(put.target).holders[take.at(later)]:
        raise Failure(f"the {put.target} is let go when its block ends; a grasp with no end holds across blocks")
    if fault := put_fault(take, put):
        raise Failure(f"when a later block puts it down, {fault}")
    return "an object stays held after its block, and a later block puts it down"
