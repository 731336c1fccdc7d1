"""The easiest way for a whole body to bring its hands to one of many grips."""

from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest, place_hand
from ecakit_motor._arms.reach import discomfort
from ecakit_motor._body import Body
from ecakit_motor._hands.fingers import palm_length
from ecakit_motor._hands.grips import Grips
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._hands.spare import with_spare_arm
from ecakit_motor._hands.trunks import KNEE, trunks_at
from ecakit_motor._kernels.chain import X, Z, length
from ecakit_motor._world.spot import Spot

# Shoulder to wrist, as shares of the arm's length. The rest of it is kept to make up for a swaying trunk.
_NEAREST, _EASY, _FARTHEST = 0.4, 0.86, 0.945
_BANDS = (1.14, 1.08, 1.02, 0.96, 0.88, 0.76, 0.64)  # Shoulder to grip. For each, the easiest trunk that comes so near.
_MARGIN = np.radians(6)  # Of each wrist angle, likewise.
SWIVELS = np.radians([-5, 12, 30, 50, 70])
_MOST_TRIED = 500

# The left hand's bulk, in lengths of the palm: the wrist, the two edges, the knuckles, the fingers and the thumb.
_BULK = np.array(
    [(0, 0, 0), (0.5, 0, -0.3), (0.9, 0, -0.37), (1, 0, 0.26), (1.3, -0.1, 0), (1.35, -0.1, -0.4), (0.5, -0.3, 0.4)]
)
_SKIN = 0.14


class Fit(NamedTuple):
    """The grip's `number`, what the trunk adds (BODY,), and each hand's arm (hands, ARM_WIDTH) but for its fingers."""

    number: int
    along: Floats
    arms: Floats
    cost: float


def fit(grips: Grips, target: Floats, spot: Spot, time: float, around: Surroundings) -> Fit | None:
    """`grips` are in the character's frame, all near `target`. None if all are out of reach."""
    body, trunks = spot.body, trunks_at(spot, time)
    distances = np.max([trunks.distances(target, side) for side in grips.sides], 0)
    if distances.min() > max(_BANDS) + length(grips.wrists - target).max() / body.reach:
        return None
    efforts = trunks.efforts(target, around)
    bands = np.array([np.inf, *_BANDS])[:, None] + (len(grips.sides) - 1) * 0.1
    chosen = np.unique([*np.where(distances <= bands, efforts, 1e3 + distances).argmin(1), distances.argmin()])
    trunk, grip = (each.ravel() for each in np.meshgrid(chosen, np.arange(len(grips.costs))))
    costs = efforts[trunk] + (grips.costs + _manners(grips, around, body))[grip]
    for hand, side in enumerate(grips.sides):
        line = grips.wrists[grip, hand] - trunks.chest(side).from_arm(body.shoulder)[trunk]
        span = length(line) / body.reach
        straight = (unit(line) * rotate(grips.hands[:, hand], X * c.MIRROR[side])[grip]).sum(-1)
        strain = 25 * np.maximum(span - _EASY, 0) ** 2 + 12 * np.maximum(0.6 - span, 0) ** 2 + 0.6 * (1 - straight)
        costs += np.where((span > _NEAREST) & (span < _FARTHEST) & (straight > -0.3), strain, np.inf)
    tried = np.argsort(costs)[: min(_MOST_TRIED, int(np.isfinite(costs).sum()))]
    if not len(tried):
        return None
    trunk, grip, costs = trunk[tried], grip[tried], costs[tried]
    arms = []
    for hand, side in enumerate(grips.sides):
        chest = trunks.chest(side).rows(trunk[:, None])
        arm, strain = _arms(
            chest, grips.wrists[grip, hand, None], grips.hands[grip, hand, None], around, trunks.knees[trunk]
        )
        arms.append(arm)
        costs = costs + strain
    best = int(costs.argmin())
    if not np.isfinite(costs[best]):
        return None
    along = trunks.along[trunk[best]]
    if len(grips.sides) == 1 and spot.posture == "STANDING":
        along = with_spare_arm(trunks, trunk[best], 1 - grips.sides[0], around)
    return Fit(int(grip[best]), along, np.array(arms)[:, best], float(costs[best]))


def beyond_reach(target: Floats, spot: Spot, time: float) -> float:
    """Roughly the meters by which a palm falls short of a place."""
    nearest = min(trunks_at(spot, time).distances(target, side).min() for side in (c.LEFT, c.RIGHT))
    return float((nearest - _FARTHEST) * spot.body.reach - palm_length(spot.body) / 2)


def bulk(body: Body) -> tuple[Floats, float]:
    """Points in a left hand's frame, and how far its skin is from them."""
    return _BULK * palm_length(body), _SKIN * palm_length(body)


def _arms(chest: Chest, wrists: Floats, hands: Floats, around: Surroundings, knees: Floats) -> tuple[Floats, Floats]:
    """For each row the arm with the best elbow, and its cost."""
    body, controls = chest.body, np.zeros((len(wrists), len(SWIVELS), c.ARM_WIDTH))
    controls[..., c.SWIVEL] = SWIVELS
    arm, short = place_hand(controls, chest.to_arm(wrists), chest.turn_to_arm(hands), body, _MARGIN)
    forearm = chest.from_arm(np.stack([arm.elbow, (arm.elbow + arm.wrist) / 2]))
    sunk = np.maximum(0.03 * body.scale - around.gap(forearm), 0).sum(0) + np.maximum(body.depth(arm.wrist) + 0.04, 0)
    apart = length(forearm[..., None, :] - knees[:, None]).min((0, -1))
    sunk += np.maximum(KNEE * body.leg + 0.02 - apart, 0)
    costs = discomfort(controls, arm, body) + 40 * sunk
    costs[(short > 0) | (length(arm.wrist - controls[..., c.WRIST]) > 1e-3)] = np.inf
    return controls[np.arange(len(costs)), costs.argmin(1)], costs.min(1)


def _manners(grips: Grips, around: Surroundings, body: Body) -> Floats:
    """Hands keep out of other things, and take nothing thumb down."""
    points, skin = bulk(body)
    points = points * c.MIRROR[list(grips.sides), None]
    gaps = around.gap(grips.wrists[:, :, None] + rotate(grips.hands[:, :, None], points))
    thumbs = rotate(grips.hands, Z)[..., 1]
    costs: Floats = 150 * np.maximum(skin - gaps, 0).max((1, 2)) + 3 * np.maximum(-thumbs, 0).sum(1)
    return costs
