"""What finishes the clothes' openings: ribbed bands, turn-ups, cuffs and a belt."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import nearest, reach
from ecakit_avatar._human._painting import texture
from ecakit_avatar._human._part import Part, joined, opaque, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import split_quads
from ecakit_core.rotation import Floats, cross, unit

_SHADE = (0.7, 0.72, 0.72)

# Meters between the ribs of a knitted band.
_RIB = 0.0075

# The part of the upper arm that a short sleeve covers.
SHORT_SLEEVE = 0.58

_BELT = (0.2, 0.13, 0.09)


def waistband(figure: Figure, garment: Part, trousers: Part, height: float) -> Part:
    down, center = np.array([0.0, -1, 0]), np.array([0, height, figure.bind.place("l_hip")[2]])
    spokes = spokes_around(down, 48)
    top = reach(center - 0.002 * down, spokes, corners_of(garment))
    bottom = reach(center + 0.05 * down, spokes, corners_of(trousers)) + 0.005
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
    material = ribbing(figure, 2 * np.pi * float(bottom.mean()))
    if figure.looks.top == "shirt":
        material = Material(opaque(_BELT), roughness=0.6)
        waist = reach(center + 0.032 * down, spokes, corners_of(trousers)) + 0.004
        rings = [
            (-0.002, top - 0.003),
            (-0.002, top + 0.002),
            (0.001, top + 0.002),
            (0.029, waist),
            (0.032, waist),
            (0.032, waist - 0.009),
        ]
    elif figure.looks.top == "tshirt":
        material = cotton(figure.looks.top_color)
        rings[:3] = [(-0.008, top - 0.001), (0.003, top)]
    band = ring_band("waistband", center, down, rings, material)
    return following(band, garment, trousers)


def cuffs(figure: Figure, garment: Part, length: float) -> list[Part]:
    """The top's cuffs, which start `length` meters above the wrists, and those of a shirt that shows below."""
    body = figure.positions[split_quads(figure.data.quads["body"])]
    looks = figure.looks
    outer = cotton(looks.top_color) if looks.top == "shirt" else ribbing(figure, 0.17)
    layered = looks.top in ("sweater", "cardigan")
    knitted, white = [], []
    for side in "lr":
        wrist = figure.bind.place(f"{side}_wrist")
        axis = unit(wrist - figure.bind.place(f"{side}_elbow"))
        spokes, center = spokes_around(axis, 20), wrist - length * axis
        top = reach(center - 0.002 * axis, spokes, corners_of(garment))
        arm = reach(wrist - 0.016 * axis, spokes, body)
        arm = 0.6 * arm + 0.4 * arm.mean() + 0.002
        end = length - (0.022 if layered else 0.009)
        rings = [
            (-0.005, top - 0.002),
            (-0.002, top + 0.0005),
            (0.005, (top + arm) / 2 + 0.003),
            (end - 0.002, arm + 0.005),
            (end, arm + 0.004),
            (end, arm if layered else arm - 0.008),
        ]
        knitted.append(ring_band("cuffs", center, axis, rings, outer))
        rings = [
            (end - 0.003, arm + 0.002),
            (end + 0.012, arm + 0.0028),
            (end + 0.0135, arm + 0.0015),
            (end + 0.012, arm - 0.006),
        ]
        white.append(ring_band("shirt_cuffs", center, axis, rings, cotton(looks.shirt_color)))
    return [following(joined(bands), garment) for bands in ((knitted, white) if layered else (knitted,))]


def sleeve_hems(figure: Figure, top: Part) -> Part:
    """The binding of a T-shirt's sleeves, which turns in to meet the arm."""
    hems = []
    for side in "lr":
        shoulder, elbow = (figure.bind.place(f"{side}_{joint}") for joint in ("shoulder", "elbow"))
        axis, center = unit(elbow - shoulder), shoulder + SHORT_SLEEVE * (elbow - shoulder)
        sleeve = reach(center - 0.004 * axis, spokes_around(axis, 20), corners_of(top))
        rings = [
            (-0.006, sleeve - 0.001),
            (-0.004, sleeve + 0.0015),
            (0.009, sleeve),
            (0.011, sleeve - 0.002),
            (0.006, 0.6 * sleeve),
        ]
        hems.append(ring_band("cuffs", center, axis, rings, cotton(figure.looks.shirt_color)))
    return following(joined(hems), top)


def trouser_hems(figure: Figure, trousers: Part, height: float) -> Part:
    """A turn-up around the foot of each leg."""
    down, material, hems = np.array([0.0, -1, 0]), Material(opaque(figure.looks.trousers_color), roughness=0.9), []
    for side in "lr":
        center = figure.bind.place(f"{side}_ankle") * [1, 0, 1] + [0, height + 0.026, 0]
        leg = reach(center, spokes_around(down, 20), corners_of(trousers))
        rings = [
            (0.001, leg - 0.001),
            (0, leg + 0.002),
            (0.003, leg + 0.003),
            (0.027, leg + 0.005),
            (0.029, leg + 0.003),
            (0.022, 0.4 * leg),
        ]
        hems.append(ring_band("trouser_hems", center, down, rings, material))
    return following(joined(hems), trousers)


def corners_of(part: Part) -> Floats:
    return part.positions[part.triangles]


def spokes_around(axis: Floats, count: int) -> Floats:
    """Directions (count + 1, 3) around an axis, starting and ending behind it."""
    back = unit(cross(axis, cross(axis, np.array([0.0, 0, 1]))))
    angles = np.linspace(0, 2 * np.pi, count + 1)[:, None]
    return np.asarray(np.cos(angles) * back - np.sin(angles) * cross(axis, back))


def ring_band(name: str, center: Floats, axis: Floats, rings: list[tuple[float, Floats]], material: Material) -> Part:
    """A tube through `rings`: each a distance along the axis, and a radius for each spoke."""
    spokes = spokes_around(axis, len(rings[0][1]) - 1)
    points = np.array([center + distance * axis + spokes * radii[:, None] for distance, radii in rings])
    run = np.concatenate([[0], np.linalg.norm(np.diff(points[-2], axis=0), axis=-1).cumsum()])
    uvs = np.stack(np.meshgrid(run / run[-1], np.linspace(0, 1, len(rings))), -1)
    return sheet(name, points, "HumanoidRoot", material, uvs=None if material.texture is None else uvs)


def following(trim: Part, *garments: Part) -> Part:
    """The trim, moving with the nearest cloth."""
    used = [(garment, np.unique(garment.triangles)) for garment in garments]
    places = np.vstack([garment.positions[index] for garment, index in used])
    weights = np.vstack([garment.weights[index] for garment, index in used])
    return replace(trim, weights=weights[nearest(trim.positions, places, 4)].mean(1), shade=_SHADE)


def ribbing(figure: Figure, girth: float) -> Material:
    ribs = round(girth / _RIB)
    light = 0.91 + 0.09 * np.cos(np.linspace(0, 2 * np.pi * ribs, 1024 if ribs > 32 else 256, endpoint=False))
    return Material(texture=texture(np.tile(np.outer(light, figure.looks.top_color), (4, 1, 1))), roughness=0.95)


def cotton(color: ArrayLike) -> Material:
    return Material(opaque(color), roughness=0.85)
