"""What finishes a top at the neck: a shirt collar, a roll neck or a crew neck."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import nearest, reach, spline
from ecakit_avatar._human._part import Part, sheet
from ecakit_avatar._human._trims import corners_of, cotton, following, ribbing, ring_band, spokes_around
from ecakit_avatar._surface import smoothstep, split_quads
from ecakit_core.rotation import Floats, cross, unit

# The neckline drops toward the front by this slope.
_NECK_TILT = 0.55


def neck_plane(figure: Figure) -> tuple[Floats, Floats]:
    """A point on the neck's axis where the top ends, and the direction out of the opening."""
    return figure.bind.place("vc4") + np.array([0, 0.008, 0.014]), unit(np.array([0, 1, _NECK_TILT]))


def neck_skin(figure: Figure) -> Floats:
    """The body's triangles (t, 3, 3) around the neckline."""
    body = figure.positions[split_quads(figure.data.quads["body"])]
    return body[np.linalg.norm(body[:, 0] - neck_plane(figure)[0], axis=-1) < 0.16]


def neckline(figure: Figure, top: Part) -> Part:
    looks = figure.looks
    if looks.top == "turtleneck":
        return _roll_neck(figure, top)
    if looks.top == "tshirt":
        return _crew_neck(figure, top)
    return _collar(figure, top, looks.top_color if looks.top == "shirt" else looks.shirt_color)


def _roll_neck(figure: Figure, top: Part) -> Part:
    (center, up), skin = neck_plane(figure), neck_skin(figure)
    spokes = spokes_around(-up, 32)
    foot = reach(center - 0.006 * up, spokes, corners_of(top))
    neck = reach(center + 0.006 * up, spokes, skin)
    # Under a short or heavy chin the rays reach the jaw, which the collar must not follow.
    rim = np.minimum(reach(center + 0.026 * up, spokes, skin), neck + 0.002)
    rings = [
        (-0.025, rim - 0.006),
        (-0.029, rim + 0.002),
        (-0.026, rim + 0.006),
        (-0.01, neck + 0.007),
        (0.003, np.maximum(foot, neck + 0.006) + 0.002),
        (0.008, foot - 0.002),
    ]
    band = ring_band("collar", center, -up, rings, ribbing(figure, 0.3))
    return _on_the_neck(figure, following(band, top))


def _crew_neck(figure: Figure, top: Part) -> Part:
    (center, up), skin = neck_plane(figure), neck_skin(figure)
    spokes, heart = spokes_around(-up, 32), center - 0.06 * up
    neck = reach(center + 0.003 * up, spokes, skin)
    edge = center + 0.003 * up + spokes * neck[:, None]
    rays = unit(edge + 0.009 * spokes - 0.014 * up - heart)
    lying = heart + rays * np.minimum(reach(heart, rays, corners_of(top)), reach(heart, rays, skin) + 0.012)[:, None]
    points = np.array(
        [
            edge - 0.003 * spokes,
            edge + 0.0045 * spokes + 0.003 * up,
            edge + 0.009 * spokes + 0.001 * up,
            lying + 0.0055 * rays,
            lying - 0.003 * up,
        ]
    )
    return _on_the_neck(figure, following(sheet("collar", points, "vt6", cotton(figure.looks.shirt_color)), top))


def _on_the_neck(figure: Figure, band: Part) -> Part:
    """Where the band is above the neckline it moves with the skin, which would else come through as the head turns."""
    (center, up), body = neck_plane(figure), figure.data.vertices("body")
    share = smoothstep(-0.006, 0.006, (band.positions - center) @ up)[:, None]
    skin = figure.weights[body[nearest(band.positions, figure.positions[body], 4)]].mean(1)
    return replace(band, weights=band.weights + share * (skin - band.weights))


def _collar(figure: Figure, top: Part, color: ArrayLike) -> Part:
    """A shirt collar that stands around the neck and folds down over the top, with its points in front."""
    center, up = neck_plane(figure)
    forward, left = cross(np.array([1.0, 0, 0]), up), np.array([1.0, 0, 0])
    body = neck_skin(figure)

    def around(angles: Floats) -> Floats:
        return np.asarray(np.cos(angles)[:, None] * forward + np.sin(angles)[:, None] * left)

    parts = np.linspace(0, 1, 49)
    from_front = np.minimum(parts, 1 - parts) * 2
    spokes = around(2 * np.pi * parts)
    neck = reach(center + 0.006 * up, spokes, body)[:, None]
    stand = (0.003 + 0.013 * smoothstep(-0.05, 0.35, from_front))[:, None]
    # Behind, the neck narrows above its foot, and the collar leans in with it.
    above = np.minimum(reach(center + 0.016 * up, spokes, body)[:, None], neck)
    fold = center + spokes * (neck + (above - neck) * stand / 0.016 + 0.004) + up * stand

    # The outer edge starts to the side of the fold's end, which opens the V between the points.
    spread = np.radians(23)
    width, slope = spline([(0.046, 1.0), (0.026, 0.85), (0.017, 0.7), (0.017, 0.9), (0.019, 1.15)], from_front).T[
        ..., None
    ]
    outer = around(spread + (2 * np.pi - 2 * spread) * parts)
    edge = center + outer * (neck + 0.004 + width * np.cos(slope)) - up * width * np.sin(slope)
    heart = center - np.array([0, 0.07, 0])
    rays = unit(spline([fold, edge], np.linspace(0, 1, 5)) - heart)
    lying = np.nan_to_num(reach(heart, rays, corners_of(top)), posinf=0) + 0.005
    # Starched cotton bridges the top's facets.
    for _ in range(3):
        lying[:, 1:-1] = (lying[:, :-2] + lying[:, 1:-1] + lying[:, 2:]) / 3
    straight = spline([np.linalg.norm(fold - heart, axis=-1), lying[-1]], np.linspace(0, 1, 5))
    leaf = heart + rays * (np.maximum(lying, straight) + np.array([[0], [0.002], [0.002], [0.001], [0]]))[..., None]

    # The band goes on down inside the top, so that no skin shows between the two.
    foot = center - 0.01 * up
    inside = [foot + spokes * (reach(foot, spokes, body)[:, None] + 0.0022), fold - 0.001 * spokes - 0.001 * up]
    points = np.array(
        [*inside, *leaf, leaf[-1] - 0.002 * rays[-1] + 0.0008 * unit(leaf[-1] - leaf[-2]), leaf[-1] - 0.007 * rays[-1]]
    )
    return following(sheet("collar", points, "vt6", replace(cotton(color), double_sided=True)), top)
