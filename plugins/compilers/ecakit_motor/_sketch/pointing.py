"""Sketches of pointing."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ecakit_core.behavior import Pointing
from ecakit_core.expressivity import Expressivity
from ecakit_core.rotation import Floats, about, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.aim import choose_aim, follow, withdrawal
from ecakit_motor._arms.reach import orient
from ecakit_motor._arms.stroke import directions
from ecakit_motor._body import Body
from ecakit_motor._forms.hand_shapes import SHAPES
from ecakit_motor._forms.score import Score
from ecakit_motor._hands.full import full_hands, with_full_hands
from ecakit_motor._intents import Stroke
from ecakit_motor._kernels.chain import Y
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.facing import facing
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch
from ecakit_motor._sketch.strokes import sketch_stroke
from ecakit_motor._world.outlook import Outlook

SIDES = {"LEFT_HAND": (c.LEFT,), "RIGHT_HAND": (c.RIGHT,), "BOTH_HANDS": (c.LEFT, c.RIGHT)}
_THRUST = 0.2  # Seconds.
_HOLD = 0.7  # Seconds.
_TURN = 0.18  # The chest's share of a target's bearing.
_WORST_AIM = np.radians(20)
_LEFT_TO_THE_ARM = np.radians(30)  # Of a turn to point behind.


def sketch_pointing_at(pointing: Pointing, outlook: Outlook, manner: Expressivity) -> Sketch:
    def sketch(outlook: Outlook) -> Sketch:
        name, place = outlook.identify(pointing.target), outlook.locate(pointing.target, outlook.when("stroke"))
        # A closed hand cannot point, so the other one does, whichever was asked for.
        mode = None if full_hands(outlook).keys() & set(SIDES.get(pointing.mode or "", ())) else pointing.mode
        return with_full_hands(_sketch_named(name, tuple(place), mode, outlook.spot().body, manner), outlook)

    return facing(pointing.target, outlook, sketch, left=_LEFT_TO_THE_ARM)


@lru_cache(maxsize=32)
def _sketch_named(name: str, target: tuple[float, ...], mode: str | None, body: Body, manner: Expressivity) -> Sketch:
    return sketch_pointing(np.array(target), mode, body, manner, name=name)


def sketch_pointing(
    target: Floats,
    mode: str | None,
    body: Body,
    manner: Expressivity,
    style: Score | None = None,
    name: str | None = None,
) -> Sketch:
    """`style` is a form for one arm, whose hand shape and palm are kept."""

    def sketch(sides: tuple[int, ...]) -> Sketch:
        times = np.linspace(0, _THRUST, 9)
        along = np.zeros((len(times), c.BODY.stop))
        along[:, c.TURN] = turn = _TURN * np.arctan2(target[0], max(target[2], 0) + 0.3)
        arms = {side: _aim(rotate(about(Y, -turn), target), side, times, body, style or Score()) for side in sides}
        stroke = Stroke(times, _THRUST, arms, along, target, exact=True, aim=name)
        return sketch_stroke(stroke, body, manner, hold=_HOLD)

    if mode:
        return sketch(SIDES[mode])
    nearer = c.LEFT if target[0] > 0.1 * abs(target[2]) else c.RIGHT
    return replace(sketch((nearer,)), otherwise=lambda: sketch((1 - nearer,)))


def _aim(target: Floats, side: int, times: Floats, body: Body, style: Score) -> Floats:
    seen, written = target * c.MIRROR[side], (style.sides() or [side])[0]
    shape = style.values((written, "HandShape"), times[:1])
    pose, missed = choose_aim(seen, body, SHAPES["BSifinger"] if shape is None else shape[0])
    if missed > _WORST_AIM:
        arm = ARM_NAMES[side].replace("_", " ")
        raise Refusal(f"the {arm} cannot point there; move the target, or turn the character to face it")
    if (palm := directions(style, written, times[:1])[1]).any():
        pose = orient(pose[None], unit(seen - pose[c.WRIST])[None], palm, body, free_elbow=False)[0]
    return follow(pose, seen, np.tile(seen, (len(times), 1)), withdrawal(times / times[-1]), body)
