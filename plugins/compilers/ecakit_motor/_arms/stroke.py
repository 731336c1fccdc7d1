"""A score, solved for one body."""

import numpy as np

from ecakit_core.rotation import Floats, between, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.reach import hand_points, keep_clear, orient
from ecakit_motor._body import Body
from ecakit_motor._curve import Curve, smoothed
from ecakit_motor._forms import symbols
from ecakit_motor._forms.hand_shapes import SHAPES
from ecakit_motor._forms.reading import Reading
from ecakit_motor._forms.score import Score
from ecakit_motor._forms.slots import SLOTS
from ecakit_motor._intents import Stroke
from ecakit_motor._kernels.arm import finger_points, solve_arm
from ecakit_motor._kernels.chain import X, Y, Z, length

_RATE = 50  # Samples a second.
_KNOT_SPACING = 0.25  # Seconds, along a curve or key frames.
_USUAL_PLACE = "LocLowerChest LocCenterLeft LocNorm"
_BETWEEN_HANDS = 0.022  # Meters between the bones of two hands that touch.


def solve_stroke(score: Score, body: Body) -> Stroke:
    """The apex is where the hand first comes to a stop, or else where anything does; for key frames, the first."""
    stops = {key: [m.end for m in moves if m.end > m.start and not m.paced] for key, moves in score.tracks.items()}
    of_hands = [ends[0] for (_, slot), ends in stops.items() if ends and slot == "HandLocation"]
    apex = min(of_hands or [ends[0] for ends in stops.values() if ends] or [0.0])
    times = np.concatenate([_moments(0, apex), _moments(apex, score.duration)[1:]])
    arms = {side: _solve_arm(score, side, times, body) for side in score.sides()}
    if len(arms) == 2 and not score.contacts:
        _keep_apart(arms, body)

    along = np.zeros((len(times), c.BODY.stop))
    for name, slot in SLOTS.items():
        if slot.columns is not None and (values := score.values((None, name), times)) is not None:
            along[:, slot.columns] = values
    along[:, c.HEAD] += along[:, [c.TURN, c.LEAN, c.BEND]]  # A bow takes the head with it.
    return Stroke(times, apex, arms, along, exact=bool(score.contacts))


def directions(score: Score, side: int, times: Floats) -> tuple[Floats, Floats]:
    """The fingers' and the palm's (n, 3) in the arm's frame; zero where the form leaves them free."""
    fingers, palms = (score.values((side, slot), times) for slot in ("ExtFingerOrientation", "PalmOrientation"))
    if score.aim is not None and (places := score.values((side, "HandLocation"), times)) is not None:
        fingers = score.aim - places
    fingers = np.zeros((len(times), 3)) if fingers is None else unit(fingers * c.MIRROR[side])
    if palms is None:
        return fingers, np.zeros_like(fingers)
    faced = unit(palms[:, :3] * c.MIRROR[side])
    relative = (palms[:, 3:] > 0.5) & fingers.any(-1, keepdims=True)
    return fingers, np.where(relative, rotate(between(Z, fingers), faced), faced)


def _moments(start: float, end: float) -> Floats:
    count = max(round((end - start) * _RATE), 4) + 1 if end - start > 1e-6 else 1
    return np.linspace(start, end, count)


def _solve_arm(score: Score, side: int, times: Floats, body: Body) -> Floats:
    """Elbow and wrist are solved where any slot starts or stops, and eased in between, so they take the human way."""
    moves = [move for (arm, _), track in score.tracks.items() if arm == side for move in track]
    inner = [
        np.linspace(m.start, m.end, 2 + int((m.end - m.start) / _KNOT_SPACING)) for m in moves if len(m.points) > 2
    ]
    knots = np.array(sorted({0.0, score.duration}.union(*(move[:2] for move in moves), *inner)))
    knots = knots[np.append(np.diff(knots) > _KNOT_SPACING / 3, True) | (knots == 0)]
    usual = symbols.place(_USUAL_PLACE, Reading(body))

    def placed(at: Floats) -> Floats:
        controls = np.zeros((len(at), c.ARM_WIDTH))
        places, shapes, swivels = (score.values((side, slot), at) for slot in ("HandLocation", "HandShape", "Elbow"))
        controls[:, c.WRIST] = usual if places is None else places * c.MIRROR[side]
        controls[:, c.FINGERS] = SHAPES["BSneutral"] if shapes is None else shapes
        controls[:, c.SWIVEL] = 0 if swivels is None else swivels[:, 0]
        return controls

    wanted, free_elbow = placed(knots), (side, "Elbow") not in score.tracks
    fingers, palms = directions(score, side, knots)
    contact = _contact(score.contacts.get(side, "wrist"), wanted, body)
    solved = wanted.copy()
    for _ in range(3 if contact.any() else 1):
        solved = orient(solved, fingers, palms, body, free_elbow=free_elbow)
        solved[:, c.WRIST] = wanted[:, c.WRIST] - rotate(solve_arm(solved, body.limbs).hand, contact)
    cleared = keep_clear(solved, body)
    if contact.any() or not np.array_equal(cleared, solved):
        solved = orient(cleared, fingers, palms, body, free_elbow=free_elbow)

    added = Curve(solved[0] - wanted[0])
    added.path(knots, solved - wanted)
    controls = placed(times) + added.at(times)
    return np.asarray(controls + smoothed(keep_clear(controls, body) - controls))


def _contact(part: str, controls: Floats, body: Body) -> Floats:
    """The part's place (n, 3) in the hand's frame."""
    points = finger_points(controls, body.finger_bones)
    parts = {"fingertip": points[:, 1, 3], "thumb": points[:, 0, 3], "knuckles": points[:, 2, 1]}
    parts["palm"] = 0.6 * points[:, 2, 0] - 0.015 * body.scale * Y
    return parts.get(part, np.zeros((len(controls), 3)))


def _keep_apart(arms: dict[int, Floats], body: Body) -> None:
    """Move hands that would pass through each other apart, in place, by the way from one to the other."""
    moved = np.zeros((len(arms[c.LEFT]), 3))
    for _ in range(10):
        left, right = (
            hand_points(arms[side], solve_arm(arms[side], body.limbs), body) * c.MIRROR[side] + sign * moved[:, None]
            for side, sign in ((c.LEFT, 1), (c.RIGHT, -1))
        )
        lack = np.maximum(_BETWEEN_HANDS * body.scale - length(left[:, :, None] - right[:, None]).min((1, 2)), 0)
        if lack.max() < 2e-3:
            break
        moved += lack[:, None] * unit((left - right).mean(1) + 0.05 * X)
    if moved.any():
        for side, sign in ((c.LEFT, 1), (c.RIGHT, -1)):
            arms[side][:, c.WRIST] += sign * smoothed(moved) * c.MIRROR[side]
            arms[side] += smoothed(keep_clear(arms[side], body) - arms[side])
