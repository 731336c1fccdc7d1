"""Standing a recording on our floor, whatever the height, slope and drift of its own."""

import numpy as np

from ecakit_core.rotation import Floats, between, inverse, multiply, rotate, unit
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure, joints_of, overreach
from ecakit_motor._curve import smoothed
from ecakit_motor._kernels.chain import Y, Z
from ecakit_motor._signals import blur, valleys

_FLIGHT = 1.1  # Seconds. Nobody is in the air for longer, so a longer rise is the floor's.
_SETTLING = 0.08  # Seconds to each side over which corrections are smoothed.
_CONTACT = 0.035  # Meters. A body that is no higher than this is meant to touch the floor,
_FOOT_CONTACT = 0.022  # and so is a foot.
_HEEL, _TOES = 0.35, 0.4  # Behind the ankle and beyond the ball, as shares of the distance between the two.
# What else can bear the weight, with the meters of flesh round it.
_PROPS = [*f.KNEES, *f.WRISTS, 0, f.CHEST, f.SKULL]
_FLESH = np.array([0.045, 0.045, 0.01, 0.01, 0.08, 0.08, 0.07])
_MOST_TILT = np.radians(24)  # A planted foot that tilts less was calibrated badly; one that tilts more is on tiptoe.
_PLANTED = 0.015  # Meters above an ankle's usual low.


def on_floor(figure: Figure, rate: float, body: Body) -> Figure:
    """Changes the figure in place."""
    places, settling = figure.places, _SETTLING * rate
    _flatten_feet(figure)
    places[:, 0, 1] -= smoothed(overreach(figure, body.limbs)[:, None])[:, 0]
    joints = body.skeleton.pose(joints_of(figure, body.limbs), places[:, 0])[1]
    lowest = np.minimum(_soles(figure, body).min(1), (joints[:, _PROPS, 1] - _FLESH * body.trunk_scale).min(1))
    floor = blur(valleys(lowest, round(_FLIGHT * rate)), settling)
    floor += blur(_hover(lowest - floor, _CONTACT), settling)
    places[..., 1] -= floor[:, None]
    places[:, 1:, 1] -= blur(_hover(_soles(figure, body), _FOOT_CONTACT), settling / 2)
    places[:, 1:, 1] -= np.minimum(_soles(figure, body), 0)
    places[:, 0, 1] -= smoothed(overreach(figure, body.limbs)[:, None])[:, 0]
    return figure


def _hover(heights: Floats, contact: float) -> Floats:
    """Those heights that are too small to be meant; the others count as 0."""
    small: Floats = heights * np.exp(-((np.maximum(heights, 0) / contact) ** 4))
    return small


def _soles(figure: Figure, body: Body) -> Floats:
    """The height (n, 2) of each foot's lowest point."""
    ankle, ball = body.places[f.ANKLES], body.places[f.TOES]
    foot, size = figure.turns[:, f.ANKLES], (ball - ankle)[:, 2:]
    heel = rotate(foot, -ankle * Y - _HEEL * size * Z)
    sole = rotate(foot, ball * [1, 0, 1] - ankle)
    tip = rotate(foot, ball - ankle + rotate(figure.turns[:, f.TOES], _TOES * size * Z - ball * Y))
    heights: Floats = figure.places[:, 1:, 1] + np.min([heel, sole, tip], 0)[..., 1]
    return heights


def _flatten_feet(figure: Figure) -> None:
    for side, (ankle, toe) in enumerate(zip(f.ANKLES, f.TOES, strict=True)):
        heights = figure.places[:, 1 + side, 1]
        planted = heights <= np.percentile(heights, 25) + _PLANTED
        up = unit(np.median(rotate(inverse(figure.turns[planted, ankle]), Y), 0))
        if up[1] > np.cos(_MOST_TILT):
            figure.turns[:, ankle] = multiply(figure.turns[:, ankle], between(Y, up))
            toes_up = unit(np.median(rotate(figure.turns[planted, toe], Y), 0))
            figure.turns[:, toe] = multiply(between(toes_up, Y), figure.turns[:, toe])
