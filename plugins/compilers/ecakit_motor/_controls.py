"""The columns of a control vector: everything that a pose is computed from.

Lengths are meters and angles radians, in the character's own frame. Positive turns follow the right-hand rule:
yaw is to the character's left, pitch is down, and roll takes the top of the head to the right.
"""

import numpy as np

from ecakit_core.rig import FACE as FACE_NAMES
from ecakit_core.rig import FACE_INDEX, VISEMES

# One arm. Both arms are described as a left one, with +X outward, so that a movement mirrors for free.
# The wrist's place is where it would be with the trunk at rest; the arm rides on the chest.
WRIST = slice(0, 3)
SWIVEL = 3  # Lifts the elbow outward about the line from shoulder to wrist.
SHRUG = 4  # 1 is a full shrug.
HANG = 5  # 1 lets the arm hang plumb when the trunk leans.
TWIST = 6  # Pronation; 0 is thumb up.
FLEX = 7  # Toward the back of the hand.
DEVIATE = 8  # Toward the little finger.
FINGERS = slice(9, 29)  # Four angles for each of five fingers; see hands.toml.
ARM_WIDTH = 29
REACHING = slice(0, TWIST)
ORIENTING = slice(TWIST, FINGERS.start)

LEFT, RIGHT = 0, 1
MIRROR = np.array([[1.0, 1, 1], [-1, 1, 1]])
"""By side, the factors that take a point between the character's frame and that arm's."""

# The whole character.
SHIFT_X, SHIFT_Z, HIP_YAW, HIP_ROLL, TURN, LEAN, BEND, BREATH = range(8)
FEET = slice(8, 14)  # How far each foot is from its usual place, left then right.
HEAD_YAW, HEAD_PITCH, HEAD_ROLL = range(14, 17)  # Not relative to the chest: the head stays level as the trunk moves.
HEAD = slice(HEAD_YAW, HEAD_ROLL + 1)
EYES = slice(17, 20)  # Yaw, pitch and 1 / distance of the point looked at, from between the resting eyes.
BLINK = 20
TALK = 21  # 1 while speaking.
SHOULDERS = slice(22, 24)  # Left and right; adds to each arm's own shrug.
AFOOT = 24  # 1 while the legs step, or the weight is off them; what a standing body does by itself then gives way.
SQUAT = 25  # How far the pelvis sinks over planted feet, up to 3/4 of a leg. It balances with a radian of lean a leg.
RISE = 26  # The pelvis's height from that at rest. It is never higher than the legs let it be.
TILT = 27  # The pelvis's pitch, which unlike a lean leaves it in its place.
CURL = 28  # The spine's pitch on the pelvis.
BORNE = 29  # 1 while a seat or the floor bears the trunk, so that it needs no balance.
LYING = 30  # 1 lays the head back, face up.
EYES_MOVED = slice(31, 34)  # How far a stance has taken the point that `EYES` counts from.
# These are each left and right.
FOOT_YAW = slice(34, 36)
FOOT_PITCH = slice(36, 38)  # Lifts the heel.
TOES = slice(38, 40)  # Bends them up.
KNEES = slice(40, 42)  # Turns a knee to the left, about the line from hip to ankle.
CROSSED = slice(42, 44)  # 1 lays this leg over the other, if the character sits.
RESTING = slice(44, 58)  # Added to each arm's `RESTING_COLUMNS`, as far as that arm hangs.
RESTING_COLUMNS = [*range(WRIST.start, WRIST.stop), SWIVEL, TWIST, FLEX]
RESTING_WIDTH = len(RESTING_COLUMNS) + 1  # The last curls the fingers.
ASTRAY = 58  # How far a pose has taken either foot from its usual place. Steps do not count.
FACE = slice(59, 59 + len(FACE_NAMES))
LIPS = slice(FACE.start + FACE_INDEX[VISEMES[0]], FACE.start + FACE_INDEX[VISEMES[-1]] + 1)
ARMS = slice(FACE.stop, FACE.stop + 2 * ARM_WIDTH)
WIDTH = ARMS.stop

BODY = slice(0, ARMS.start)
"""Everything but the arms. Layers that add to several of these write whole rows of this width."""


def arm_columns(side: int) -> slice:
    return slice(ARMS.start + side * ARM_WIDTH, ARMS.start + (side + 1) * ARM_WIDTH)
