"""An arm whose index finger points at a target."""

import numpy as np

from ecakit_core.rotation import Floats, between, inverse, rotate, unit
from ecakit_motor._arms.reach import discomfort, intrusion, keep_clear, turn_wrist
from ecakit_motor._body import Body
from ecakit_motor._controls import ARM_WIDTH, FINGERS, FLEX, SWIVEL, TWIST, WRIST
from ecakit_motor._kernels.arm import FLEX_RANGE, Arm, finger_points, solve_arm
from ecakit_motor._kernels.chain import Y, Z, length

_TWIST = np.radians(24)
_SWIVEL = np.radians(20)

# As shares of the arm's length.
_EXTENSION = 0.88  # People do not lock the elbow to point.
_NEAREST = 0.42
_SAG = 0.2  # The wrist is below the line from the shoulder, so that the forearm aims and the wrist stays straight.
_STANDOFF = 0.62  # From the wrist to a near target: a hand's length and a gap.
_THRUST = 0.12  # The stroke itself, along the finger.

# Other places for the wrist, as shares of the arm's length from the shoulder, for targets that are awkward or close.
_GRID = np.stack(np.meshgrid(*(np.linspace(*axis) for axis in ((-0.6, 0.9, 7), (-0.9, 0.9, 8), (0, 0.9, 5)))), -1)
_ELSEWHERE = _GRID[(length(_GRID) > 0.4) & (length(_GRID) < 0.96)]
_OTHER_WRISTS = np.radians([(20, 24), (20, 65), (45, 50), (20, -50)])  # Swivel and twist.
_COMFORTABLE = 0.45


def withdrawal(progress: Floats) -> Floats:
    """How much of a pointing stroke is still to come."""
    remaining: Floats = (1 + np.cos(np.pi * np.clip(progress, 0, 1))) / 2
    return remaining


def choose_aim(target: Floats, body: Body, shape: Floats, twist: float = _TWIST) -> tuple[Floats, float]:
    """The most natural controls (ARM_WIDTH,) for a target in the arm's frame, and the angle that they miss it by."""
    line = target - body.shoulder
    direction = unit(line)
    extension = np.clip(length(line) / body.reach - _STANDOFF, _NEAREST, _EXTENSION)
    sag = rotate(between(Z, direction), -Y) * _SAG * (1 + 2 * (_EXTENSION - extension))
    usual = extension * direction + sag
    usual[2] = max(usual[2], 0.1)

    def trials(places: Floats, wrists: Floats) -> tuple[Floats, Floats, Floats]:
        controls: Floats = np.zeros((len(places), len(wrists), ARM_WIDTH))
        controls[..., WRIST] = body.shoulder + body.reach * places[:, None]
        controls[..., [SWIVEL, TWIST]] = wrists
        controls[..., FINGERS] = shape
        controls = controls.reshape(-1, ARM_WIDTH)
        arm = _aim_wrist(controls, target, body)
        missed, gap = _miss(controls, arm, target, body)
        strayed = length((controls[:, WRIST] - body.shoulder) / body.reach - usual)
        crowded = np.maximum(0.04 * body.scale - gap, 0) + intrusion(controls, arm, body)
        return controls, missed, discomfort(controls, arm, body) + (missed / 0.02) ** 2 + 2 * strayed**2 + 60 * crowded

    controls, missed, costs = trials(usual[None], np.array([[_SWIVEL, twist]]))
    if costs[0] > _COMFORTABLE:
        controls, missed, costs = trials(np.vstack([usual, _ELSEWHERE]), _OTHER_WRISTS)
    return controls[costs.argmin()], float(missed[costs.argmin()])


def follow(pose: Floats, chosen_for: Floats, targets: Floats, withdrawn: Floats, body: Body) -> Floats:
    """The pose, adjusted to each of the `targets` (n, 3). Where `withdrawn` (n,) is 1 the stroke is still to come."""
    controls = np.tile(pose, (len(targets), 1))
    swing = between(chosen_for - body.shoulder, targets - body.shoulder)
    wrist = body.shoulder + rotate(swing, pose[WRIST] - body.shoulder)
    controls[:, WRIST] = wrist - withdrawn[:, None] * _THRUST * body.reach * unit(targets - wrist)
    _aim_wrist(controls, targets, body)
    controls = keep_clear(controls, body)
    _aim_wrist(controls, targets, body)
    return controls


def _index_finger(controls: Floats, body: Body) -> tuple[Floats, Floats]:
    """Its tip and its direction in the hand's frame. Every row has the same hand shape."""
    knuckle, _, last, tip = finger_points(controls[0], body.finger_bones)[1]
    finger = unit(last - knuckle)
    return knuckle + finger * length(tip - knuckle), finger


def _aim_wrist(controls: Floats, targets: Floats, body: Body) -> Arm:
    """Turn the wrist in place. The finger's line passes beside the wrist, which the triangle allows for."""
    arm = solve_arm(controls, body.limbs)
    line = targets - arm.wrist
    tip, finger = _index_finger(controls, body)
    beside = tip - finger * (tip @ finger)
    along = np.sqrt(np.maximum((line * line).sum(-1) - beside @ beside, 1e-6))
    sighted = unit(beside + along[:, None] * finger)  # Where the target must be, seen from the hand.
    wanted = unit(line)
    for _ in range(3):
        turn_wrist(controls, arm.forearm, wanted)
        controls[:, FLEX] = np.minimum(controls[:, FLEX] - np.arcsin(finger[1]), FLEX_RANGE[1])
        arm = solve_arm(controls, body.limbs)
        wanted = unit(wanted + unit(line) - rotate(arm.hand, sighted))
    return arm


def _miss(controls: Floats, arm: Arm, target: Floats, body: Body) -> tuple[Floats, Floats]:
    """The angle from the finger to the target, and the gap between them, both at the fingertip."""
    tip, finger = _index_finger(controls, body)
    line = rotate(inverse(arm.hand), target - arm.wrist) - tip
    return np.arccos(np.clip(unit(line) @ finger, -1, 1)), line @ finger
