"""The one function from rows of controls to poses. A row is any character at any moment."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rig import JOINT_INDEX, JOINTS
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._body import Limbs
from ecakit_motor._kernels.arm import solve_arm, solve_fingers
from ecakit_motor._kernels.face import solve_face
from ecakit_motor._kernels.look import solve_look
from ecakit_motor._kernels.trunk import solve_legs, solve_trunk
from ecakit_motor._kernels.turns import multiply, rotate, shared


def _run(first: str, count: int) -> slice:
    return slice(JOINT_INDEX[first], JOINT_INDEX[first] + count)


_SPINE, _HEAD, _ARMS = _run("vl5", 3), _run("vc4", 4), _run("l_sternoclavicular", 2 * 19)
_LEGS, _RIGHT_ARM = _run("l_hip", 2 * 4), _run("r_sternoclavicular", 19)
_FIST = np.array([0, 0.2, 0.3, 0.3, *[0, 0.8, 1, 0.5] * 4])  # Each finger angle's share of a curl.
_COARSE = np.float32(2**-12)  # Added to this, anything below 1e-11 is lost.


class Poses(NamedTuple):
    rotations: NDArray[np.float32]  # (n, 54, 4)
    root: NDArray[np.float32]  # (n, 3)
    face: NDArray[np.float32]  # (n, 70)


def solve_poses(controls: Floats, limbs: Limbs, facing: Floats, position: Floats) -> Poses:
    """`controls` is (n, WIDTH). Each row has its own `limbs`, and its `facing` (n, 4) and `position` (n, 3).

    It is quickest with all of them in Fortran order.
    """
    rows = len(controls)
    trunk = solve_trunk(controls, limbs)
    look = solve_look(controls, limbs, trunk)
    arms = controls[:, c.ARMS].reshape(rows, 2, c.ARM_WIDTH).copy("F")
    arms[..., c.SHRUG] += controls[:, c.SHOULDERS]
    if controls[:, c.RESTING].any():
        resting = arms[..., c.HANG, None] * controls[:, c.RESTING].reshape(rows, 2, c.RESTING_WIDTH)
        arms[..., c.RESTING_COLUMNS] += resting[..., :-1]
        arms[..., c.FINGERS] += shared(resting[..., -1], _FIST)
    _let_hang(arms, controls[:, c.LEAN], limbs)
    both = Limbs(*(measure[:, None] for measure in limbs))

    # Filled with the rows side by side, as the kernels give them, and turned round once at the end.
    rotations = np.empty((len(JOINTS), 4, rows), np.float32).transpose(2, 0, 1)
    rotations[:, 0] = multiply(facing, trunk.pelvis)
    rotations[:, _SPINE] = trunk.spine
    rotations[:, _HEAD] = look.joints
    each_arm = rotations[:, _ARMS].reshape(rows, 2, -1, 4)
    each_arm[:, :, :4] = solve_arm(arms, both).joints
    each_arm[:, :, 4:].reshape(rows, 2, 5, 3, 4)[:] = solve_fingers(arms.astype(np.float32))
    rotations[:, _RIGHT_ARM, 1:3] *= -1
    rotations[:, _LEGS].reshape(rows, 2, 4, 4)[:] = solve_legs(controls, limbs, trunk)
    root = position + rotate(facing, trunk.root)
    return Poses(_finished(rotations), _finished(root), _finished(solve_face(controls, look)))


def _finished(values: Floats) -> NDArray[np.float32]:
    """Row by row, and without the dust about 0 by which a product's rounding depends on a row's place in it.

    So a body that is still has the same bits in every frame.
    """
    finished = values.astype(np.float32, order="C")
    finished += _COARSE
    finished -= _COARSE
    return finished


def _let_hang(arms: Floats, lean: Floats, limbs: Limbs) -> None:
    """Swing resting wrists about the shoulders against the trunk's lean."""
    angle = arms[..., c.HANG] * lean[:, None]
    wrists = arms[..., c.WRIST]
    drop = (limbs.clavicle + limbs.shoulder)[:, None, 1] - wrists[..., 1]
    wrists[..., 1] += drop * (1 - np.cos(angle))
    wrists[..., 2] += drop * np.sin(angle)
