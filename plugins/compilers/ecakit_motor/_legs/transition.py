"""Getting down and up, through the keys of two reposes."""

import numpy as np

from ecakit_core.rotation import Floats, rotate
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._kernels.look import solve_look
from ecakit_motor._kernels.trunk import solve_trunk
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.feet import place_feet
from ecakit_motor._legs.gait import Gait
from ecakit_motor._legs.motion import RATE, STANDING, Motion, Repose, feet_of, through
from ecakit_motor._legs.walking import GIVING, TAKING
from ecakit_motor._signals import blur

_ADULT_BEAT = 0.29  # Seconds; the keys' times are for this body.
_ROUNDING = 0.12  # Seconds to either side over which the keys are blended.
_POSING = 0.8  # Seconds in which seated legs take up their pose, or leave it.
_FOOTING = 0.35  # The same for each standing foot.


def transition(before: Repose, after: Repose, outset: Floats, body: Body) -> Motion:
    """Back along the keys of one as far as they differ, and on along those of the other."""
    shared = max(sum(a.name == b.name for a, b in zip(before.keys, after.keys, strict=False)), 1)
    up, down = before.keys[shared - 1 :][::-1], after.keys[shared - 1 :]
    keys = [*up, *down[1:]] if up else down
    spans = np.array([0, *(key.up for key in up[:-1]), *(key.down for key in down[1:])])
    moments = _ROUNDING + np.cumsum(spans) * np.sqrt(Gait(body).beat / _ADULT_BEAT)
    # Legs that may be crossed need a moment before the weight comes onto them.
    moments += _POSING / 3 * (before.crossing is not None)
    seconds = float(moments[-1]) + _ROUNDING
    times = np.arange(round((seconds + GIVING) * RATE) + 2) / RATE
    rows = blur(through(moments, np.array([key.row for key in keys]), times), _ROUNDING * RATE)
    rows[:, c.EYES_MOVED] = _eyes(rows, body) - body.limbs.between_eyes
    arriving, leaving = ease((times - seconds) / _POSING + 0.5), 1 - ease(times / _POSING)
    rows[:, m.RECLINED] = (after.crossing is not None) * arriving + outset[0, m.RECLINED] * leaving
    rows[:, c.AFOOT] = 1 - (1 - outset[0, c.AFOOT]) * (1 - ease(times / TAKING))
    feet = ease(times[:, None] / _FOOTING - [1, 0])
    feet_of(rows)[..., m.TAKEN] = feet + (1 - feet) * feet_of(outset[0])[:, m.TAKEN]
    if after is STANDING:
        rows[:, c.EYES_MOVED] *= 1 - ease((times - seconds) / _ROUNDING + 1)[:, None]
        rows[:, c.AFOOT] *= 1 - ease((times - seconds) / GIVING)
        feet_of(rows)[..., m.TAKEN] *= 1 - ease((times[:, None] - seconds) / _FOOTING + [2, 1])
    return Motion(rows, seconds, reposes=(before, after)).joined(outset)


def _eyes(rows: Floats, body: Body) -> Floats:
    """The point between them (n, 3), with the head at rest."""
    controls, limbs = place_feet(rows, body), body.limbs
    trunk = solve_trunk(controls, limbs)
    neck, skull = solve_look(controls, limbs, trunk).joints[:, :2].swapaxes(0, 1)
    above = limbs.spine[3] + rotate(neck, limbs.spine[4] + rotate(skull, limbs.eyes.mean(0)))
    return trunk.chest_place + rotate(trunk.chest, above)
