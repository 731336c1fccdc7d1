"""A foot from print to print: it rolls off over the ball, swings clear of the floor, and lands on the heel."""

from collections.abc import Sequence

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._kernels.chain import beyond
from ecakit_motor._kernels.trunk import TOE_OUT
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.footsteps import CLOSEST, Step
from ecakit_motor._legs.motion import OUTWARD, feet_of, through
from ecakit_motor._plane import norm, to_own, turned

_HEEL, _TOES = 0.42, 0.55  # Behind the ankle and beyond the ball, as shares of the distance between the two.
_TOE_BEND, _SLACK = np.radians(42), 0.9  # The most that toes bend before they roll too, and the share lost in the air.
_ROCKING = 0.06  # Legs of height over which a foot in the air passes from the ball's arc to the heel's.

# The foot's pitch as it lifts and lands, by how many legs it is then behind the body, and ahead of it.
_PUSH_OFF = (-0.3, 0.0, 0.3, 0.6), np.radians([0, 8, 23, 54])
_STRIKE = (-0.3, 0.0, 0.12, 0.35), np.radians([18, 2, -6, -19])
_RUNNING_STRIKE, _RUNNING_FLICK = 0.4, np.radians(14)  # The share of that in a run; and more pitch after lifting.
_HEEL_OFF, _FLATTENING = 0.8, 0.22  # Steps' times before the lift, and after the landing.
_HALF_OFF, _FLICK = 0.26, 1.18  # Of its pitch at the lift: as the other foot lands, and at its most,
_TRAILING = 0.42  # and of that half way through the swing.
_CLEARANCE = 0.01, 0.035  # Legs by which the foot is lifted all through its swing, in a walk and a run.
# A running heel is lifted by this share of the stride, and so much sooner than half way. A short leg's is less, by the
# square of its share of these meters, because its knee is quick enough already.
_KICK, _EARLY, _FULL_KICK = 0.05, 0.45, 0.82
_LONGEST = 2.2  # Legs of stride, beyond which it is lifted no higher.
# The share of a swing in which the foot gains its speed, and loses it: by the legs of a walk's stride, and in a run.
_SPEEDING, _RUNNING_SPEEDING = ((0.6, 1.6), (0.42, 0.24)), 0.15


def step_feet(rows: Floats, steps: Sequence[Step], prints: Floats, leg: float) -> None:
    """Fill in the feet of rows that have their stances. A foot that takes no step stays on its print (2, 4)."""
    times, feet = np.arange(len(rows)) / m.RATE, feet_of(rows)
    feet[..., m.PRINT] = prints
    for foot in (c.LEFT, c.RIGHT):
        if own := [step for step in steps if step.foot == foot]:
            _swing(feet[:, foot], own, times, leg, under_way=steps[0].lift <= 0)
    # A foot goes round the other.
    gap = turned(feet[:, c.LEFT, m.PLACE] - feet[:, c.RIGHT, m.PLACE], -rows[:, m.STANCE][:, 2]) / leg
    push = leg * beyond(CLOSEST - 0.02 - gap[:, 0], 0.03) * np.exp(-((gap[:, 1] / 0.4) ** 2))
    outward = push[:, None] * OUTWARD * feet[..., m.AIR] ** 2
    feet[..., m.PLACE] += turned(np.stack([outward, 0 * outward], -1), rows[:, m.STANCE][:, 2:])


def place_feet(rows: Floats, body: Body) -> Floats:
    """The controls (n, CONTROLS) of rows, with the feet in the character's frame."""
    feet, stance, controls = feet_of(rows), rows[:, None, m.STANCE], rows[:, m.CONTROLS].copy()
    pitch, air, yaw = feet[..., m.PITCH], feet[..., m.AIR], feet[..., m.YAW] - stance[..., 2]
    ankle, ball = body.limbs.ankles[0], body.place("l_midtarsal")
    size = ball[2] - ankle[2]
    toes = _TOE_BEND * np.tanh(np.maximum(pitch, 0) / _TOE_BEND) * (1 - _SLACK * np.minimum(air * air, 1))
    on_ball = _rolled(pitch, ankle[1] - ball[1], -size) + _rolled(pitch - toes, ball[1], -_TOES * size)
    on_heel = _rolled(pitch, ankle[1], _HEEL * size)
    lead = on_ball[0] - on_heel[0]
    spread = np.hypot(lead, _ROCKING * body.leg * air * air + 1e-9)
    up = (on_ball[0] + on_heel[0] + spread) / 2 + np.maximum(feet[..., m.HEIGHT], 0)
    ahead = on_heel[1] + (on_ball[1] - on_heel[1]) * (1 + lead / spread) / 2
    level = to_own(stance, feet[..., m.PLACE]) - body.limbs.ankles[:, ::2]
    x, z = level[..., 0] + ahead * np.sin(yaw + TOE_OUT), level[..., 1] + ahead * np.cos(yaw + TOE_OUT)
    controls[:, c.FEET] = np.stack([x, up, z], -1).reshape(len(rows), -1)
    controls[:, c.FOOT_YAW], controls[:, c.FOOT_PITCH], controls[:, c.TOES] = yaw, pitch, toes
    return controls


def _rolled(pitch: Floats, up: float, ahead: float) -> Floats:
    """How far (2, ...) a point rises and advances, that is so far up and ahead of the one that it turns on."""
    cos, sin = np.cos(pitch), np.sin(pitch)
    return np.array([up * (cos - 1) - ahead * sin, up * sin + ahead * (cos - 1)])


def _swing(foot: Floats, steps: Sequence[Step], times: Floats, leg: float, *, under_way: bool) -> None:
    _, lift, land, _, seconds, origin, goal, behind, ahead, running = map(np.array, zip(*steps, strict=True))
    now = np.maximum(lift.searchsorted(times, "right") - 1, 0)
    done = np.clip((times - lift[now]) / (land - lift)[now], 0, 1)
    stride = np.minimum(norm(goal - origin) / leg, _LONGEST)
    ramp = np.interp(stride, *_SPEEDING)
    ramp = (ramp + running * (_RUNNING_SPEEDING - ramp))[now]
    gone = (_speeding(done, ramp) - _speeding(done - 1 + ramp, ramp)) / (1 - ramp)
    foot[:, m.PRINT] = origin[now] + gone[:, None] * (goal - origin)[now]
    foot[:, m.AIR] = np.sin(np.pi * done)
    clearance = np.interp(running, (0, 1), _CLEARANCE)[now]
    kick = _KICK * min(leg / _FULL_KICK, 1) ** 2 * running * stride
    early = np.sin(np.pi * done * (1 + _EARLY * (1 - done))) ** 2
    foot[:, m.HEIGHT] = leg * (clearance * np.tanh(2.5 * foot[:, m.AIR]) + kick[now] * early)

    push, strike = np.interp(behind, *_PUSH_OFF), np.interp(ahead, *_STRIKE) * (1 + running * (_RUNNING_STRIKE - 1))
    flat = land + _FLATTENING * seconds * (1 - running / 2)
    rising = np.minimum(_HEEL_OFF * seconds, lift - np.append(-1 if under_way else 0, flat[:-1]) - 0.01)
    swing = land - lift
    most = _FLICK * push + _RUNNING_FLICK * running * stride / _LONGEST
    moments, pitches = zip(
        (lift - rising, 0 * push),
        (lift - 0.3 * rising, _HALF_OFF * push),
        (lift, push),
        (lift + (0.16 + 0.09 * running) * swing, most),
        (lift + 0.55 * swing, _TRAILING * most),
        (land - 0.03 * swing, strike),
        (flat, 0 * push),
        strict=True,
    )
    # A hurried step may have its moments out of order.
    knots = np.maximum.accumulate(np.ravel(moments, "F")) + np.linspace(0, 1e-3, len(moments) * len(steps))
    foot[:, m.PITCH] = through(knots, np.ravel(pitches, "F")[:, None], times)[:, 0]


def _speeding(done: Floats, ramp: Floats) -> Floats:
    """The way covered at a speed that rises to 1 over `ramp`, along half a cosine."""
    within = np.clip(done, 0, ramp)
    way: Floats = (within - ramp / np.pi * np.sin(np.pi * within / ramp)) / 2 + np.maximum(done - ramp, 0)
    return way
