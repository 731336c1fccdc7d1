"""What finishes the clothes' openings: ribbed bands, turn-ups, and the collar and cuffs of the shirt beneath."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import nearest, reach, spline
from ecakit_avatar._human._painting import texture
from ecakit_avatar._human._part import Part, joined, opaque, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep, split_quads
from ecakit_core.rotation import Floats, cross, unit

_SHADE = (0.7, 0.72, 0.72)

# Meters between the ribs of a knitted band.
_RIB = 0.0075

# The neckline drops toward the front by this slope.
_NECK_TILT = 0.55


def neck_plane(figure: Figure) -> tuple[Floats, Floats]:
    """A point on the neck's axis where the sweater ends, and the direction out of the opening."""
    return figure.bind.place("vc4") + np.array([0, 0.008, 0.014]), unit(np.array([0, 1, _NECK_TILT]))


def waistband(figure: Figure, sweater: Part, trousers: Part, height: float) -> Part:
    down, center = np.array([0.0, -1, 0]), np.array([0, height, figure.bind.place("l_hip")[2]])
    spokes = _spokes(down, 48)
    top = reach(center - 0.002 * down, spokes, _corners(sweater))
    bottom = reach(center + 0.05 * down, spokes, _corners(trousers)) + 0.005
    middle = (top - 0.002 + bottom) / 2
    rings = [
        (-0.005, top - 0.002),
        (-0.002, top + 0.0005),
        (0.003, top - 0.001),
        (0.026, middle),
        (0.05, bottom),
        (0.052, bottom - 0.002),
        (0.05, bottom - 0.009),
    ]
    band = _band("waistband", center, down, rings, _ribbing(figure, 2 * np.pi * float(bottom.mean())))
    return _following(band, sweater, trousers)


def cuffs(figure: Figure, sweater: Part, length: float) -> list[Part]:
    """The sweater's bands, which start `length` meters above the wrists, and the shirt's cuffs that show below."""
    body = figure.positions[split_quads(figure.data.quads["body"])]
    ribbing, cotton = _ribbing(figure, 0.17), _cotton(figure)
    knitted, white = [], []
    for side in "lr":
        wrist = figure.bind.place(f"{side}_wrist")
        axis = unit(wrist - figure.bind.place(f"{side}_elbow"))
        spokes, center = _spokes(axis, 20), wrist - length * axis
        top = reach(center - 0.002 * axis, spokes, _corners(sweater))
        arm = reach(wrist - 0.016 * axis, spokes, body)
        arm = 0.6 * arm + 0.4 * arm.mean() + 0.002
        end = length - 0.022
        rings = [
            (-0.005, top - 0.002),
            (-0.002, top + 0.0005),
            (0.005, (top + arm) / 2 + 0.003),
            (end - 0.002, arm + 0.005),
            (end, arm + 0.004),
            (end, arm),
        ]
        knitted.append(_band("cuffs", center, axis, rings, ribbing))
        rings = [
            (end - 0.003, arm + 0.002),
            (end + 0.012, arm + 0.0028),
            (end + 0.0135, arm + 0.0015),
            (end + 0.012, arm - 0.006),
        ]
        white.append(_band("shirt_cuffs", center, axis, rings, cotton))
    return [_following(joined(bands), sweater) for bands in (knitted, white)]


def trouser_hems(figure: Figure, trousers: Part, height: float) -> Part:
    """A turn-up around the foot of each leg."""
    down, material, hems = np.array([0.0, -1, 0]), Material(opaque(figure.looks.trousers_color), roughness=0.9), []
    for side in "lr":
        center = figure.bind.place(f"{side}_ankle") * [1, 0, 1] + [0, height + 0.026, 0]
        leg = reach(center, _spokes(down, 20), _corners(trousers))
        rings = [
            (0.001, leg - 0.001),
            (0, leg + 0.002),
            (0.003, leg + 0.003),
            (0.027, leg + 0.005),
            (0.029, leg + 0.003),
            (0.022, 0.4 * leg),
        ]
        hems.append(_band("trouser_hems", center, down, rings, material))
    return _following(joined(hems), trousers)


def collar(figure: Figure, sweater: Part) -> Part:
    """A shirt collar that stands around the neck and folds down over the sweater, with its points in front."""
    center, up = neck_plane(figure)
    forward, left = cross(np.array([1.0, 0, 0]), up), np.array([1.0, 0, 0])
    body = figure.positions[split_quads(figure.data.quads["body"])]
    body = body[np.linalg.norm(body[:, 0] - center, axis=-1) < 0.16]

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
    lying = np.nan_to_num(reach(heart, rays, _corners(sweater)), posinf=0) + 0.005
    # Starched cotton bridges the sweater's facets.
    for _ in range(3):
        lying[:, 1:-1] = (lying[:, :-2] + lying[:, 1:-1] + lying[:, 2:]) / 3
    straight = spline([np.linalg.norm(fold - heart, axis=-1), lying[-1]], np.linspace(0, 1, 5))
    leaf = heart + rays * (np.maximum(lying, straight) + np.array([[0], [0.002], [0.002], [0.001], [0]]))[..., None]

    # The band goes on down inside the sweater, so that no skin shows between the two.
    foot = center - 0.01 * up
    inside = [foot + spokes * (reach(foot, spokes, body)[:, None] + 0.0022), fold - 0.001 * spokes - 0.001 * up]
    points = np.array(
        [*inside, *leaf, leaf[-1] - 0.002 * rays[-1] + 0.0008 * unit(leaf[-1] - leaf[-2]), leaf[-1] - 0.007 * rays[-1]]
    )
    return _following(sheet("collar", points, "vt6", replace(_cotton(figure), double_sided=True)), sweater)


def _corners(part: Part) -> Floats:
    return part.positions[part.triangles]


def _spokes(axis: Floats, count: int) -> Floats:
    """Directions (count + 1, 3) around an axis, starting and ending behind it."""
    back = unit(cross(axis, cross(axis, np.array([0.0, 0, 1]))))
    angles = np.linspace(0, 2 * np.pi, count + 1)[:, None]
    return np.asarray(np.cos(angles) * back - np.sin(angles) * cross(axis, back))


def _band(name: str, center: Floats, axis: Floats, rings: list[tuple[float, Floats]], material: Material) -> Part:
    """A tube through `rings`: each a distance along the axis, and a radius for each spoke."""
    spokes = _spokes(axis, len(rings[0][1]) - 1)
    points = np.array([center + distance * axis + spokes * radii[:, None] for distance, radii in rings])
    run = np.concatenate([[0], np.linalg.norm(np.diff(points[-2], axis=0), axis=-1).cumsum()])
    uvs = np.stack(np.meshgrid(run / run[-1], np.linspace(0, 1, len(rings))), -1)
    return sheet(name, points, "HumanoidRoot", material, uvs=None if material.texture is None else uvs)


def _following(trim: Part, *garments: Part) -> Part:
    """The trim, moving with the nearest cloth."""
    used = [(garment, np.unique(garment.triangles)) for garment in garments]
    places = np.vstack([garment.positions[index] for garment, index in used])
    weights = np.vstack([garment.weights[index] for garment, index in used])
    return replace(trim, weights=weights[nearest(trim.positions, places, 4)].mean(1), shade=_SHADE)


def _ribbing(figure: Figure, girth: float) -> Material:
    ribs = round(girth / _RIB)
    light = 0.91 + 0.09 * np.cos(np.linspace(0, 2 * np.pi * ribs, 1024 if ribs > 32 else 256, endpoint=False))
    return Material(texture=texture(np.tile(np.outer(light, figure.looks.top_color), (4, 1, 1))), roughness=0.95)


def _cotton(figure: Figure) -> Material:
    return Material(opaque(figure.looks.shirt_color), roughness=0.85)
