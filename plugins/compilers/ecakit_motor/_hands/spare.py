"""The arm that hangs while the other one reaches. It keeps off the floor, the table and the knee."""

from itertools import product

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest
from ecakit_motor._arms.reach import hand_points, resting_arm
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._hands.trunks import KNEE, Trunks
from ecakit_motor._kernels.arm import solve_arm
from ecakit_motor._kernels.chain import length

# How far out, up and forward its wrist may go, in arm lengths.
_MOVES = np.array(list(product((0, 0.14, -0.1), (0, 0.1, 0.22, 0.36), (0, -0.15, -0.32, 0.15, 0.3))))
_CLEARANCE = 0.04  # Meters from the bones.


def with_spare_arm(trunks: Trunks, number: int, side: int, around: Surroundings) -> Floats:
    """What one of the trunks adds to the controls, with what that arm must do."""
    body = trunks.body
    along: Floats = trunks.along[number].copy()
    if not along[c.LEAN]:
        return along
    arms = np.tile(resting_arm(body), (len(_MOVES), 1))
    arms[:, c.WRIST] += body.reach * _MOVES
    drop = body.shoulder[1] - arms[:, 1]
    arms[:, 1:3] += drop[:, None] * [1 - np.cos(along[c.LEAN]), np.sin(along[c.LEAN])]
    arm, chest = solve_arm(arms, body.limbs), Chest(trunks.turns[number], trunks.places[number], side, body)
    points = np.hstack([hand_points(arms, arm, body)[:, ::4], (arm.elbow + arm.wrist)[:, None] / 2])
    own = chest.from_arm(points)
    knee = length(own - trunks.knees[number, side]) - KNEE * body.leg
    sunk = np.maximum(_CLEARANCE - np.minimum(around.gap(own), knee), 0).max(1)
    first = c.RESTING.start + side * c.RESTING_WIDTH
    along[first : first + 3] = body.reach * _MOVES[(sunk + 0.05 * length(_MOVES)).argmin()]
    return along
