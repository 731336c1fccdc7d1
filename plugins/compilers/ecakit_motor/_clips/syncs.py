"""What a clip's movement says of itself: where its stroke is, which hand leads, and how long its fades need."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._arms.placing import MIRROR_TURN
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.reel import Reel
from ecakit_motor._controls import MIRROR, WRIST
from ecakit_motor._kernels.arm import solve_arm
from ecakit_motor._kernels.chain import length
from ecakit_motor._signals import blur

_TIPS = {
    "HEAD": [f.SKULL + 1],
    "TORSO": [f.NECK],
    "LEFT_ARM": f.WRISTS[:1],
    "RIGHT_ARM": f.WRISTS[1:],
    "LEGS": [0, *f.ANKLES],
}
_JITTER = 0.07  # Seconds to each side over which the movement is smoothed.
_PAUSE = 0.1  # Of the top speed; anything slower is a stop.
_ARRIVING = 0.12  # Seconds for which a stopping limb may still creep to its farthest.
_STILL_OUT = 0.8  # Of the way out from rest. Until the body is back by this much, the stroke goes on.

# The quickest fade. A smooth step peaks at 1.875 times its mean speed, and accelerates at 5.8 lengths a time squared.
_LEAST_FADE, _STEPPING = 0.4, 0.9  # Seconds.
_JOINT_SPEED, _ACCELERATION, _RISING = np.radians(450), 14.0, 0.8  # A second; m/s²; m/s.
_STEP = 0.03  # Meters.


def _from_rest(reel: Reel, body: Body) -> Floats:
    """How far (n, 54) the joints are from where they would be if the character just stood."""
    rest = body.places.copy()
    rest[f.WRISTS] = resting_arm(body)[WRIST] * MIRROR
    return length(reel.joints - rest)


def find_syncs(reel: Reel, parts: frozenset[str], body: Body) -> tuple[float, float, float]:
    """The stroke is the quickest movement away from rest: the seconds of its start, its stop, and the way back."""
    away = blur(length(_from_rest(reel, body)[:, [tip for part in parts for tip in _TIPS[part]]]), _JITTER * reel.rate)
    speeds = np.diff(away, append=away[-1])
    if speeds.max() < 1e-6:
        return 0.0, 0.0, reel.duration
    fastest, stops = int(speeds.argmax()), np.flatnonzero(speeds < _PAUSE * speeds.max())
    start, apex = stops[stops < fastest].max(initial=0), stops[stops > fastest].min()
    apex += away[apex : apex + round(_ARRIVING * reel.rate) + 1].argmax()
    end = np.flatnonzero(away >= away[start] + _STILL_OUT * (away[apex] - away[start])).max(initial=apex)
    return float(start / reel.rate), float(apex / reel.rate), float(end / reel.rate)


def leading_hand(reel: Reel, body: Body) -> str:
    left, right = _from_rest(reel, body)[:, f.WRISTS].mean(0)
    return "LEFT_HAND" if left > 1.05 * right else "RIGHT_HAND"


def least_fade(reel: Reel, frames: slice, parts: frozenset[str], body: Body) -> float:
    """The least seconds between standing at rest and any of these frames."""
    away, figure = _from_rest(reel, body)[frames].max(0), reel.figure.rows(frames)
    seconds = [_LEAST_FADE, *np.sqrt(5.8 * away[[tip for part in parts for tip in _TIPS[part]]] / _ACCELERATION)]
    hanging = solve_arm(resting_arm(body), body.limbs).joints[1]
    for side, part in enumerate(("LEFT_ARM", "RIGHT_ARM")):
        if part in parts:
            nearness = np.abs(figure.turns[:, f.SHOULDERS[side]] @ (hanging * MIRROR_TURN[side])).min()
            angle = max(2 * np.arccos(min(nearness, 1)), length(figure.elbows[:, side]).max())
            seconds.append(1.875 * angle / _JOINT_SPEED)
    if "LEGS" in parts:
        seconds += [_STEPPING * (away[f.ANKLES].max() > _STEP), 1.875 * away[0] / _RISING]
    return float(max(seconds))
