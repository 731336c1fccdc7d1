"""An arm's way from one pose to another: along an arc round the body, with the wrist and fingers trailing."""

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
    """`least` and `natural` are its times in seconds. `detour` is how far its middle is off the straight way."""

    def __init__(self, start: Floats, end: Floats, body: Body) -> None:
        self._change = end - start
        self.detour = np.zeros(ARM_WIDTH)
        ends = solve_arm(np.array([start, end]), body.limbs)
        chord = ends.wrist[1] - ends.wrist[0]
        forearms = unit(ends.wrist - ends.elbow)
        # From hanging to raised, the forearm could swing any way round; it goes by the front.
        swung = unit(forearms.sum(0) + 0.25 * (1 - forearms[0] @ forearms[1]) * Z)
        middle = ends.elbow.mean(0) + swung * body.limbs.arm[1]
        self.detour[WRIST] = _ROUNDNESS * (middle - ends.wrist.mean(0))
        halfway = (start + end) / 2
        room = max(FLEX_RANGE[1] - abs(halfway[FLEX]) - abs(self._change[FLEX]) / 2, 0)
        self.detour[FLEX] = np.clip(-_DRAG * chord[1] * (0.4 + np.sin(halfway[TWIST])), -room, room)

        way = self._sample(start)
        depths = intrusion(way, solve_arm(way, body.limbs), body)
        allowed = max(depths[0], depths[-1]) + 0.004
        if depths.max() > allowed:
            detours = np.zeros((len(_DETOURS), 1, ARM_WIDTH))
            detours[:, 0, WRIST] = _DETOURS[:, None] * body.scale * outward(way[depths.argmax(), WRIST], body)
            ways = way + detours * (4 * _MOMENTS * (1 - _MOMENTS))[:, None] ** 3
            excess = np.maximum(intrusion(ways, solve_arm(ways, body.limbs), body).max(1) - allowed, 0)
            best = int((excess + 0.04 * _DETOURS).argmin())
            self.detour += detours[best, 0]
            way = ways[best]
        self.least = least_stretch(_MOMENTS, way, body)
        self.natural = max(0.3 + 0.55 * float(length(chord)) / body.scale, 1.2 * self.least)

    def add_to(self, curve: Curve, start: float, end: float) -> None:
        for columns, delay in _DELAYS:
            change = np.zeros(ARM_WIDTH)
            change[columns] = self._change[columns]
            curve.step(start + delay * (end - start), end, change)
        curve.bump(start, end, self.detour)

    def _sample(self, start: Floats) -> Floats:
        curve = Curve(start)
        self.add_to(curve, 0, 1)
        return curve.at(_MOMENTS)
