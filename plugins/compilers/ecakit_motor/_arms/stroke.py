"""A score, solved for one body."""

import numpy as np

from ecakit_core.rotation import Floats, between, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms import symbols
from ecakit_motor._arms.hands import hand_shape
from ecakit_motor._arms.reach import keep_clear, orient
from ecakit_motor._arms.score import Score
from ecakit_motor._arms.slots import SLOTS
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._intents import Stroke
from ecakit_motor._kernels.arm import finger_points, solve_arm
from ecakit_motor._kernels.chain import Y, Z

_RATE = 50  # Samples a second.
_USUAL_PLACE = "LocLowerChest LocCenterLeft LocNorm"
_TURN_PER_REACH = 0.1  # Radians that the chest turns to follow one hand, per meter that it is ahead of the other.


def solve_stroke(score: Score, body: Body) -> Stroke:
    """The apex is where the hand first comes to a stop, or else where anything does."""
    stops = {key: [move.end for move in moves if move.end > move.start] for key, moves in score.tracks.items()}
    of_hands = [ends[0] for (_, slot), ends in stops.items() if ends and slot == "HandLocation"]
    apex = min(of_hands or [ends[0] for ends in stops.values() if ends] or [0.0])
    times = np.unique(np.concatenate([_moments(0, apex), _moments(apex, score.duration)]))
    arms = {side: _solve_arm(score, side, times, body) for side in score.sides()}

    along = np.zeros((len(times), c.BODY.stop))
    for name, slot in SLOTS.items():
        if (values := score.values((None, name), times)) is not None:
            along[:, slot.columns] = values
    along[:, c.HEAD] += along[:, [c.TURN, c.LEAN, c.BEND]]  # A bow takes the head with it.
    for side, controls in arms.items():
        along[:, c.TURN] -= c.MIRROR[side, 0] * _TURN_PER_REACH * (controls[:, c.WRIST][:, 2] - body.shoulder[2])
    return Stroke(times, apex, arms, along, exact=bool(score.contacts))


def _moments(start: float, end: float) -> Floats:
    return (
        np.linspace(start, end, max(round((end - start) * _RATE), 4) + 1) if end - start > 1e-6 else np.array([start])
    )


def _solve_arm(score: Score, side: int, times: Floats, body: Body) -> Floats:
    """Elbow and wrist are solved where any slot starts or stops, and eased in between, so they take the human way."""
    moves = [move for (arm, _), track in score.tracks.items() if arm == side for move in track]
    curved = [np.linspace(move.start, move.end, 7)[2:-2] for move in moves if len(move.points) > 2]
    knots = np.unique(np.round(np.concatenate([[0, score.duration], *(move[:2] for move in moves), *curved]), 6))

    def placed(at: Floats) -> Floats:
        controls = np.zeros((len(at), c.ARM_WIDTH))
        places, shapes, swivels = (score.values((side, slot), at) for slot in ("HandLocation", "HandShape", "Elbow"))
        controls[:, c.WRIST] = symbols.place(_USUAL_PLACE, body) if places is None else places * c.MIRROR[side]
        controls[:, c.FINGERS] = hand_shape("BSneutral") if shapes is None else shapes
        controls[:, c.SWIVEL] = 0 if swivels is None else swivels[:, 0]
        return controls

    wanted = placed(knots)
    fingers, palms = _directions(score, side, knots)
    contact = _contact(score.contacts.get(side, "wrist"), wanted, body)
    solved = wanted.copy()
    for _ in range(3 if contact.any() else 1):
        solved = orient(solved, fingers, palms, body, free_elbow=(side, "Elbow") not in score.tracks)
        solved[:, c.WRIST] = wanted[:, c.WRIST] - rotate(solve_arm(solved, body.limbs).hand, contact)
    cleared = keep_clear(solved, body)
    if contact.any() or not np.array_equal(cleared, solved):
        solved = orient(cleared, fingers, palms, body, free_elbow=(side, "Elbow") not in score.tracks)

    position = np.interp(times, knots, np.arange(len(knots)))
    earlier = position.astype(int)
    later, share = np.minimum(earlier + 1, len(knots) - 1), ease(position - earlier)[:, None]
    added = solved - wanted
    return keep_clear(placed(times) + added[earlier] * (1 - share) + added[later] * share, body)


def _directions(score: Score, side: int, times: Floats) -> tuple[Floats, Floats]:
    """The fingers' and the palm's (n, 3) in the arm's frame; zero where the form leaves them free."""
    fingers, palms = (score.values((side, slot), times) for slot in ("ExtFingerOrientation", "PalmOrientation"))
    fingers = np.zeros((len(times), 3)) if fingers is None else unit(fingers * c.MIRROR[side])
    if palms is None:
        return fingers, np.zeros_like(fingers)
    faced = unit(palms[:, :3] * c.MIRROR[side])
    relative = (palms[:, 3:] > 0.5) & fingers.any(-1, keepdims=True)
    return fingers, np.where(relative, rotate(between(Z, fingers), faced), faced)


def _contact(part: str, controls: Floats, body: Body) -> Floats:
    """The part's place (n, 3) in the hand's frame."""
    if part == "fingertip":
        return finger_points(controls, body.finger_bones)[:, 1, 3]
    palm = 0.6 * body.finger_bones[2, 0] - 0.015 * body.scale * Y
    return np.tile(palm if part == "palm" else np.zeros(3), (len(controls), 1))
