"""A key pose of getting down, from where the hips, feet and hands are."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, about, between, inverse, multiply, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._body import Body
from ecakit_motor._kernels.chain import X, Y
from ecakit_motor._kernels.trunk import TOE_OUT, Trunk, ankle_places, solve_legs, solve_trunk
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.feet import place_feet
from ecakit_motor._legs.motion import OUTWARD, Key, arms_of, feet_of, standing
from ecakit_motor._plane import onward

_THIGH = 0.115  # Meters from one thigh's bone to that of the other lying on it, for an adult.
_DANGLING = unit(np.array([-0.25, -0.88, 0.4]))  # The shin of a left leg that is crossed over the right.
_ROUND_THE_KNEE = np.array([0.02, 0.13, 0.16])  # Legs by which its foot swings out, up and forward on the way.
_POINTED = np.radians(12)


class Hands(NamedTuple):
    """Each wrist is this share `along` its thigh, or with None at the hip, and then `off` it by adult meters.

    Those are outward, up and forward, or on a thigh outward and off its top. The rest are degrees from rest.
    """

    along: float | None
    off: tuple[float, ...]
    swivel: float = 0.0
    twist: float = 0.0
    flex: float = 0.0


class Feet(NamedTuple):
    """Meters `ahead` of the hips, or None where they stood, and above the floor; and degrees that the heels lift."""

    ahead: float | None = None
    height: float = 0.0
    pitch: float = 0.0


class Attitude(NamedTuple):
    """The hip joints' `height` and how far `back` they are from where it stood; the rest are degrees.

    The trunk is `borne` by a seat or the floor. Without `hands` the arms go with the chest as they hang at rest.
    """

    height: float
    back: float
    tilt: float
    curl: float
    hands: Hands | None = None
    feet: Feet = Feet()
    knees: float = 0.0
    borne: float = 0.0
    lying: float = 0.0
    yaw: float = 0.0


@dataclass(frozen=True, eq=False)
class Poser:
    """For a body that gets down from `stance`."""

    body: Body
    stance: Floats

    def first(self) -> Key:
        return Key("standing", standing(self.stance, self.body), 0, 0)

    def key(self, name: str, attitude: Attitude, down: float, up: float) -> Key:
        body, row, (tilt, curl, yaw) = (
            self.body,
            self.first().row,
            np.radians([attitude.tilt, attitude.curl, attitude.yaw]),
        )
        limbs, feet = body.limbs, feet_of(row)
        row[m.STANCE] = onward(self.stance, np.array([0, -attitude.back, yaw]))
        _, row[c.RISE], row[c.SHIFT_Z] = limbs.hips[0] - rotate(about(X, tilt), limbs.hips[0])
        row[c.RISE] += attitude.height - body.place("l_hip")[1]
        row[[c.TILT, c.CURL, c.BORNE, c.LYING]] = tilt, curl, attitude.borne, attitude.lying
        row[c.KNEES] = OUTWARD * np.radians(attitude.knees)
        if attitude.feet.ahead is not None:
            moved = onward(row[m.STANCE], np.array([0, attitude.feet.ahead, 0]))
            feet[:] = feet_of(standing(moved, body))
        feet[:, m.HEIGHT], feet[:, m.PITCH] = attitude.feet.height, np.radians(attitude.feet.pitch)
        if attitude.hands:
            arms_of(row)[:] = self._arms(place_feet(row[None], body), attitude.hands)
        return Key(name, row, down, up)

    def knee_over_knee(self, key: Key, hands: Hands) -> Floats:
        """A repose's `crossing`."""
        limbs, size = self.body.limbs, self.body.trunk_scale
        controls = place_feet(key.row[None], self.body)
        _, hips, thighs = self._thighs(controls)
        (thigh, shin), wide = limbs.legs[0], limbs.hips[0, 0]
        knees, ankles = hips + thigh * rotate(thighs, -Y), ankle_places(controls, limbs)[0]
        knees[c.RIGHT, 0], ankles[c.RIGHT, 0] = -0.15 * wide, -0.25 * wide
        over = np.array([-0.3 * wide, knees[c.RIGHT, 1] + _THIGH * size, knees[c.RIGHT, 2]])
        knees[c.LEFT] = hips[c.LEFT] + thigh * unit(over - hips[c.LEFT])
        ankles[c.LEFT] = knees[c.LEFT] + shin * _DANGLING
        facing = rotate(inverse(between(-Y, ankles - hips)), knees - hips)
        crossed = controls.copy()
        crossed[0, c.FEET] = (ankles - limbs.ankles).ravel()
        crossed[0, c.FOOT_YAW.start], crossed[0, c.FOOT_PITCH.start] = -2 * TOE_OUT[0], _POINTED
        crossed[0, c.KNEES] = np.arctan2(facing[:, 0], facing[:, 2]) - TOE_OUT - crossed[0, c.FOOT_YAW] / 2
        return self._crossing(controls, crossed, hands, _ROUND_THE_KNEE)

    def ankle_over_ankle(self, key: Key, hands: Hands | None, moves: Floats, outward: float) -> Floats:
        """The same for legs on the floor: the feet make `moves` (2, 3) in legs, and the knees go `outward` degrees."""
        controls = place_feet(key.row[None], self.body)
        crossed = controls.copy()
        crossed[0, c.FEET] += (moves * self.body.leg).ravel()
        crossed[0, c.KNEES] += OUTWARD * np.radians(outward)
        crossed[0, c.FOOT_YAW] -= OUTWARD * np.radians(outward) / 2
        return self._crossing(controls, crossed, hands, _ROUND_THE_KNEE * [0, 0.6, 0])

    def _crossing(self, controls: Floats, crossed: Floats, hands: Hands | None, arc: Floats) -> Floats:
        if hands:
            crossed[0, c.RESTING] = self._arms(crossed, hands).ravel()
        left = np.array([crossed[0] - controls[0], np.zeros(m.CONTROLS.stop)])
        left[1, c.FEET] = np.append(arc, 0.1 * arc * Y) * self.body.leg
        right = np.zeros_like(left)
        right[:, c.FEET] = (left[:, c.FEET].reshape(2, 2, 3)[:, ::-1] * c.MIRROR[c.RIGHT]).reshape(2, -1)
        arms_of(right)[:] = arms_of(left)[:, ::-1]
        for columns, sign in ((c.FOOT_YAW, -1), (c.KNEES, -1), (c.FOOT_PITCH, 1)):
            right[:, columns] = sign * left[:, columns][:, ::-1]
        return np.stack([left, right], 1)

    def _thighs(self, controls: Floats) -> tuple[Trunk, Floats, Floats]:
        """The trunk, and each hip's place (2, 3) and thigh's rotation (2, 4)."""
        limbs = self.body.limbs
        trunk = solve_trunk(controls, limbs)
        thighs = multiply(trunk.pelvis, solve_legs(controls, limbs, trunk)[0, :, 0])
        return trunk, trunk.root + rotate(trunk.pelvis, limbs.hips), thighs

    def _arms(self, controls: Floats, hands: Hands) -> Floats:
        """What (2, RESTING_WIDTH) takes resting arms there."""
        body, (trunk, hips, thighs) = self.body, self._thighs(controls)
        off = np.array(hands.off) * body.trunk_scale
        if hands.along is None:
            wrists = hips + off * c.MIRROR
        else:
            along = rotate(thighs, -Y)
            top = unit(Y - along * along[:, 1:2])
            wrists = hips + hands.along * body.limbs.legs[0, 0] * along + off[1] * top + off[0] * X * c.MIRROR
        arms = np.zeros((2, c.RESTING_WIDTH))
        seen = body.place("vt6") + rotate(inverse(trunk.chest), wrists - trunk.chest_place)
        arms[:, c.WRIST] = seen * c.MIRROR - resting_arm(body)[c.WRIST]
        arms[:, c.WRIST.stop : -1] = np.radians([hands.swivel, hands.twist, hands.flex])
        return arms
