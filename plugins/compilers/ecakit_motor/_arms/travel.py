"""An arm's way from one pose to another: along an arc round the body, with the wrist and fingers trailing."""

from functools import lru_cache

import numpy as np

from ecakit_core.rotation import Floats, unit
from ecakit_motor._arms.reach import intrusion, outward
from ecakit_motor._body import Body
from ecakit_motor._controls import ARM_WIDTH, FINGERS, FLEX, ORIENTING, REACHING, TWIST, WRIST
from ecakit_motor._curve import Curve
from ecakit_motor._kernels.arm import FLEX_RANGE, solve_arm, solve_fingers
from ecakit_motor._kernels.chain import Z, length

# The quickest that a gesture is ever made. Captured waving stays under 30 m/s² and 1000°/s; the rest of that
# is left for the trunk, and for movements that overlap.
_ACCELERATION = 28.0
_JOINT_SPEED = np.radians(720)
_FINGER_SPEED = np.radians(1150)

# When each part starts, as a share of the way's time. All arrive together.
_DELAYS = ((REACHING, 0.0), (ORIENTING, 0.1), (FINGERS, 0.2))
_DRAG = 0.55  # Radians that the hand lags at the wrist, per meter that it rises palm down.
_ROUNDNESS = 0.8  # 1 is the arc of a forearm that swings about the elbow; 0 is a straight line.
_DETOURS = np.array([0, 0.03, 0.06, 0.1, 0.16])  # Meters, tried in turn until the hand misses the body.
_MOMENTS = np.linspace(0, 1, 25)
_DIGITS = 7  # Of meters and radians, to which two poses count as the same.


def least_stretch(times: Floats, controls: Floats, body: Body) -> float:
    """The least factor on `times` (n,) at which an arm can go through `controls` (n, ARM_WIDTH)."""
    if len(times) < 3:
        return 0.0
    arm, steps = solve_arm(controls, body.limbs), np.diff(times)[:, None]
    velocity = np.diff(arm.wrist, axis=0) / steps
    acceleration = length(np.diff(velocity, axis=0) / ((steps[1:] + steps[:-1]) / 2)).max()
    fingers = solve_fingers(controls).reshape(len(times), -1, 4)
    # For a small turn the angle is twice the distance between the quaternions.
    joint_speed, finger_speed = ((2 * length(np.diff(q, axis=0)) / steps).max() for q in (arm.joints, fingers))
    return float(max(np.sqrt(acceleration / _ACCELERATION), joint_speed / _JOINT_SPEED, finger_speed / _FINGER_SPEED))


class Travel:
    """`least` and `natural` are its times in seconds. `detour` is how far its middle is off the straight way.

    `strays` are how far its two ends are from poses that recur. The course between those is worked out only once.
    """

    def __init__(
        self, start: Floats, end: Floats, body: Body, strays: tuple[Floats | float, Floats | float] = (0, 0)
    ) -> None:
        self._change = end - start
        usual = np.round([start - strays[0], end - strays[1]], _DIGITS) + 0.0  # Adding zero turns -0.0 into 0.0.
        self.detour, self.least, self.natural = _course(usual.tobytes(), body)

    def add_to(self, curve: Curve, start: float, end: float) -> None:
        _add(curve, start, end, self._change, self.detour)


def _add(curve: Curve, start: float, end: float, change: Floats, detour: Floats) -> None:
    for columns, delay in _DELAYS:
        part = np.zeros(ARM_WIDTH)
        part[columns] = change[columns]
        curve.step(start + delay * (end - start), end, part)
    curve.bump(start, end, detour)


@lru_cache(maxsize=2048)
def _course(poses: bytes, body: Body) -> tuple[Floats, float, float]:
    start, end = both = np.frombuffer(poses).reshape(2, ARM_WIDTH)
    change, detour = end - start, np.zeros(ARM_WIDTH)
    ends = solve_arm(both, body.limbs)
    chord = ends.wrist[1] - ends.wrist[0]
    forearms = unit(ends.wrist - ends.elbow)
    # From hanging to raised, the forearm could swing any way round; it goes by the front.
    swung = unit(forearms.sum(0) + 0.25 * (1 - forearms[0] @ forearms[1]) * Z)
    middle = ends.elbow.mean(0) + swung * body.limbs.arm[1]
    detour[WRIST] = _ROUNDNESS * (middle - ends.wrist.mean(0))
    halfway = (start + end) / 2
    room = max(FLEX_RANGE[1] - abs(halfway[FLEX]) - abs(change[FLEX]) / 2, 0)
    detour[FLEX] = np.clip(-_DRAG * chord[1] * (0.4 + np.sin(halfway[TWIST])), -room, room)

    _add(curve := Curve(start), 0, 1, change, detour)
    way = curve.at(_MOMENTS)
    depths = intrusion(way, solve_arm(way, body.limbs), body)
    allowed = max(depths[0], depths[-1]) + 0.004
    if depths.max() > allowed:
        detours = np.zeros((len(_DETOURS), 1, ARM_WIDTH))
        detours[:, 0, WRIST] = _DETOURS[:, None] * body.scale * outward(way[depths.argmax(), WRIST], body)
        ways = way + detours * (4 * _MOMENTS * (1 - _MOMENTS))[:, None] ** 3
        excess = np.maximum(intrusion(ways, solve_arm(ways, body.limbs), body).max(1) - allowed, 0)
        best = int((excess + 0.04 * _DETOURS).argmin())
        detour += detours[best, 0]
        way = ways[best]
    least = least_stretch(_MOMENTS, way, body)
    detour.setflags(write=False)
    return detour, least, max(0.3 + 0.55 * float(length(chord)) / body.scale, 1.2 * least)
