"""The ways in which the trunk and legs can help a reach, and how much effort each is."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, multiply, rotate
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest
from ecakit_motor._body import Body
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._kernels.chain import Y, Z, length
from ecakit_motor._kernels.trunk import Trunk, solve_legs, solve_trunk
from ecakit_motor._legs.feet import place_feet
from ecakit_motor._legs.legs import WALKING_DIP
from ecakit_motor._legs.motion import CONTROLS, STANDING, Motion
from ecakit_motor._world.spot import Spot

_LEANS = np.radians([0, 7, 14, 22, 30, 38, 46, 54, 62, 70])
_SQUATS = np.array([0, 0.04, 0.12, 0.23, 0.35, 0.46, 0.56, 0.65, 0.73])  # Leg lengths.
_TURNS = np.radians([-50, -30, -14, 0, 14, 30, 50])
_BENDS = np.radians([-22, -10, 0, 10, 22])
_HIP_TURN = 0.55  # Of a turn.
# Leg lengths that the hips go toward the target, per radian of a sideways bend and of a lean.
_HIPS_ASIDE, _HIPS_AHEAD = 0.15, 0.1
_EVENING = 3.0  # Per radian, how soon the weight leaves one leg for both.
_SEATED_LEAN = np.radians(57)
_DIPPING = 9.0  # The cost of a leg's length of squat for something at the height of the hips, which people bend to.
KNEE = 0.075  # Leg lengths from the joint to the skin.


class Trunks(NamedTuple):
    """What each adds to the controls (n, BODY), the chest's rotation and place, and the knees (n, 2, 3)."""

    body: Body
    along: Floats
    turns: Floats
    places: Floats
    knees: Floats
    costs: Floats

    def chest(self, side: int) -> Chest:
        return Chest(self.turns, self.places, side, self.body)

    def distances(self, target: Floats, side: int) -> Floats:
        """From the shoulder, in arm lengths."""
        return length(self.chest(side).from_arm(self.body.shoulder) - target) / self.body.reach

    def efforts(self, target: Floats, around: Surroundings) -> Floats:
        """The costs, with that of bringing the belly, chest, head or knees into something."""
        body, leg = self.body, self.body.leg
        chest, size = body.place("vt6"), body.trunk_scale
        points = np.array([chest - 0.15 * size * Y, chest, body.place("vc4"), body.limbs.between_eyes - 0.05 * Z])
        places = np.hstack([self.places[:, None] + rotate(self.turns[:, None], points - chest), self.knees])
        bumps = np.maximum(size * np.array([0.09, 0.1, 0.08, 0.12, 0.05, 0.05]) - around.gap(places), 0).sum(1)
        dips = self.along[:, c.SQUAT] / leg * np.clip(1.5 * target[1] / leg - 0.5, 0, 1)
        efforts: Floats = self.costs + 60 * (bumps - bumps.min()) + _DIPPING * dips
        return efforts


def trunks_at(spot: Spot, time: float) -> Trunks:
    """Only a character who stands still can use its legs."""
    reposing = spot.moving.motion if spot.moving and spot.posture != "STANDING" else None
    return _trunks(spot.body, spot.posture == "STANDING" and spot.settled <= time, reposing)


def knees_of(controls: Floats, body: Body, trunk: Trunk | None = None) -> Floats:
    """(n, 2, 3)."""
    trunk = trunk or solve_trunk(controls, body.limbs)
    pelvis, thighs = trunk.pelvis[:, None], solve_legs(controls, body.limbs, trunk)[:, :, 0]
    hips = trunk.root[:, None] + rotate(pelvis, body.limbs.hips)
    return hips - rotate(multiply(pelvis, thighs), Y) * body.limbs.legs[:, :1]


@lru_cache(maxsize=32)
def _trunks(body: Body, squatting: bool, reposing: Motion | None) -> Trunks:
    leans = _LEANS[_LEANS < _SEATED_LEAN] if reposing else _LEANS
    lean, squat, turn, bend = np.array(list(product(leans, _SQUATS if squatting else [0], _TURNS, _BENDS))).T
    leg = body.leg
    along = np.zeros((len(lean), c.BODY.stop))
    along[:, c.LEAN], along[:, c.SQUAT], along[:, c.BEND] = lean, squat * leg, bend
    if squatting:
        along[:, c.AFOOT] = np.minimum(_EVENING * (lean + np.abs(turn)), 1)
        along[:, c.HIP_YAW] = _HIP_TURN * turn * (1 - 0.7 * squat)
        along[:, c.SHIFT_Z] = _HIPS_AHEAD * leg * lean * np.maximum(1 - 2 * squat, 0)
        along[:, c.SHIFT_X] = along[:, c.SHIFT_Z] * np.sin(turn) - _HIPS_ASIDE * leg * bend
    along[:, c.TURN] = turn - along[:, c.HIP_YAW]
    posed = along.copy()
    if reposing:
        rising = reposing.reposes[1] is STANDING
        posed[:, CONTROLS] += place_feet(reposing.rows[:1] if rising else reposing.rows[-1:], body)
    elif not squatting:
        posed[:, c.RISE] -= WALKING_DIP * leg * lean
    trunk = solve_trunk(posed, body.limbs)
    # A squat needs a lean to balance it, and a deep stoop needs bent knees.
    unbalanced = np.maximum(np.minimum(1.6 * squat, 0.6) - lean, 0) + np.maximum(lean - 0.9 - 2 * squat, 0) * squatting
    twisted = 1.2 * turn**2 + 0.2 * np.abs(turn) + 7 * bend**2
    costs = 1.3 * lean + 1.2 * lean**2 + 3.2 * squat + twisted + 8 * unbalanced
    return Trunks(body, along, trunk.chest, trunk.chest_place, knees_of(posed, body, trunk), costs)
