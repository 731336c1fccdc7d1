"""The figures of the studio's light and camera. The browser's viewer is served them as `tuning.js`.

A lamp's direction is in the camera's axes, and amounts of light are linear RGB.
"""

import math
from typing import NamedTuple

import numpy as np


class Lamp(NamedTuple):
    """`wrap` is how far the light reaches past the terminator, as a cosine. `gloss` weighs its highlight."""

    direction: tuple[float, float, float]
    color: tuple[float, float, float]
    wrap: float
    gloss: float


LAMPS = (
    Lamp((-0.47, 0.42, 0.78), (0.78, 0.75, 0.71), wrap=0.15, gloss=1.0),  # Key: warm, high and a little aside.
    Lamp((0.75, -0.05, 0.65), (0.15, 0.165, 0.19), wrap=0.3, gloss=0.03),  # Fill: cool, level, opens the shadows.
    Lamp((0.78, 0.40, -0.48), (0.56, 0.57, 0.60), wrap=0.0, gloss=0.15),  # Rim: parts the outline from the backdrop.
)
SKY = np.array([0.22, 0.23, 0.25])
GROUND = np.array([0.17, 0.15, 0.135])
# Red travels furthest under skin, so it wraps furthest; without this the shadow's edge is gray.
SCATTER = np.array([0.14, 0.03, 0.0])
# Radians. The lamps are softboxes, so even an eye shows a spot and not a point.
LAMP_RADIUS = 0.1
# A highlight's peak is this over its width squared. The smoothest surfaces get a further share, which
# makes an eye's catchlight a white spot that still shows when the face is small in the picture.
SHINE, WETNESS = 0.007, 3.0
# The sky's reflection at grazing angles, which keeps dark cloth and hair from going flat.
SHEEN = 0.035
# Texels across the ball: enough for a round catchlight.
BALL_SIZE = 128
# Surfaces this smooth are wet or polished, and shine alike whatever their paint.
GLOSSY = 0.35
# Where a blended surface is at least this opaque it hides what is behind it, so hair cards need no sorting.
SOLID_ALPHA = 0.8
# Surfaces this rough have no sharp highlight, so they are lit at their vertices.
MATTE = 0.85

# Sizes are in eye heights. Standing room is kept for one who sits or lies, so that the picture does not close in.
HEADROOM, ELBOW_ROOM, FLOOR, FLESH = 1.16, 0.2, -0.02, 0.12
# A toe or the hips that have moved this far have left their place. Shifting one's weight moves them less.
STEP, SINK = 0.13, 0.09
# The share of the picture's half height and half width that is filled.
FILL = 0.94
# Radians. Seen from a little above, the floor shows who is nearer.
PITCH = math.radians(8)
# Radians that the camera may swing to stay before the eyes of someone who looks at where it was.
SWING = math.radians(15)

# Seconds between looks at the cast, and the gap in the frames that is a cut.
GLANCE, CUT = 0.1, 0.4
# Seconds. The camera eases twice over with this lag, and makes up for it by aiming where a walker will be soon.
LAG, AHEAD = 0.3, (0.4, 0.8)
# The way just walked that stays in view, in eye heights of a square picture. With none, a walk looks like a treadmill.
TRAIL = 0.7
# After this many seconds with nobody faster than this in meters a second, the view closes in at this speed.
PATIENCE, STILL, CLOSING = 2.0, 0.2, 0.6
# Meters or radians from its goal at which the camera stops, so that an engine need not draw everything again.
ARRIVED = 1e-3
# Meters from the middle of a body within which an object that was moved, added or shown belongs in the picture.
NEAR = 1.8
