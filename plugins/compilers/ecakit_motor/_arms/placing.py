"""An arm that puts its hand exactly somewhere in the character's frame, wherever the chest is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, multiply, rotate, to_matrix
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._kernels.arm import DEVIATE_RANGE, FLEX_RANGE, TWIST_RANGE, Arm, solve_arm

ChestAt = Callable[[Floats], tuple[Floats, Floats]]
"""The chest's rotation and place, at rising times."""

MIRROR_TURN = np.array([[1.0, 1, 1, 1], [1, -1, -1, 1]])
"""By side, the factors that take a rotation between the character's frame and that arm's."""

_LOW, _HIGH = np.array([TWIST_RANGE, FLEX_RANGE, DEVIATE_RANGE]).T


class Chest(NamedTuple):
    """Its rotations (..., 4) and places (..., 3), as one arm rides on it."""

    turn: Floats
    place: Floats
    side: int
    body: Body

    def rows(self, which: np.ndarray | slice | int) -> "Chest":
        return self._replace(turn=self.turn[which], place=self.place[which])

    def to_arm(self, places: Floats) -> Floats:
        rest = self.body.place("vt6") + rotate(inverse(self.turn), places - self.place)
        mirrored: Floats = rest * c.MIRROR[self.side]
        return mirrored

    def from_arm(self, places: Floats) -> Floats:
        own: Floats = self.place + rotate(self.turn, places * c.MIRROR[self.side] - self.body.place("vt6"))
        return own

    def turn_to_arm(self, turns: Floats) -> Floats:
        mirrored: Floats = multiply(inverse(self.turn), turns) * MIRROR_TURN[self.side]
        return mirrored

    def turn_from_arm(self, turns: Floats) -> Floats:
        return multiply(self.turn, turns * MIRROR_TURN[self.side])


def within_range(angles: Floats) -> Floats:
    """The nearest twist, flexion and deviation (..., 3) that a wrist can have."""
    possible: Floats = np.minimum(np.maximum(angles, _LOW), _HIGH)
    return possible


def aim_hand(controls: Floats, forearm: Floats, hand: Floats, margin: float = 0.0) -> Floats:
    """Set the wrist's angles, in place, for a rotation in the arm's frame. Returns the radians that it falls short.

    With a `margin` it falls short that much sooner.
    """
    m = to_matrix(multiply(inverse(forearm), hand))
    twist, flex = np.arctan2(-m[..., 1, 2], m[..., 2, 2]), np.arctan2(-m[..., 0, 1], m[..., 0, 0])
    angles = np.stack([twist, flex, np.arcsin(np.clip(m[..., 0, 2], -1, 1))], -1)
    controls[..., c.ORIENTING] = within_range(angles)
    short: Floats = np.abs(angles - np.clip(angles, _LOW + margin, _HIGH - margin)).sum(-1)
    return short


def place_hand(controls: Floats, wrist: Floats, hand: Floats, body: Body, margin: float = 0.0) -> tuple[Arm, Floats]:
    """As `aim_hand`, with the wrist's place too. The arm's `hand` is not yet turned."""
    controls[..., c.WRIST] = wrist
    arm = solve_arm(controls, body.limbs)
    return arm, aim_hand(controls, arm.forearm, hand, margin)
