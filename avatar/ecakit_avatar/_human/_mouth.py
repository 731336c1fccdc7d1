"""Teeth, gums and tongue. They darken toward the throat, where little light gets in."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._fitting import carried, spline
from ecakit_avatar._human._part import Part, joined, rigid, sheet
from ecakit_avatar._model import Material
from ecakit_avatar._surface import smoothstep, split_quads
from ecakit_avatar.color import linear
from ecakit_core.rotation import Floats, unit

_ENAMEL = (0.93, 0.9, 0.84)
_GUM = (0.72, 0.38, 0.39)
_TONGUE = (0.72, 0.37, 0.38)

# Meters, from the middle outward: incisors, canine, premolars and a molar.
_UPPER_WIDTHS = (0.0084, 0.0066, 0.0072, 0.0068, 0.0068, 0.01)
_LOWER_WIDTHS = (0.0054, 0.0058, 0.0066, 0.0068, 0.007, 0.0105)

# Half of the upper teeth's outer face, as (x, z) on the base mesh, and the heights of the biting edges.
_ARCH = ((0, 0.1462), (0.0088, 0.1446), (0.0165, 0.1392), (0.0215, 0.131), (0.0245, 0.1215), (0.026, 0.111))
_UPPER_EDGE = 0.6562
_LOWER_EDGE = 0.6572
_OVERJET = 0.003

# Across one tooth: where, how far it sinks into the gap, how far the corner is rounded off, and how bright it is.
_CROWN = ((0.0, 0.0007, 0.0008, 0.45), (0.1, 0.0002, 0.0002, 0.92), (0.5, 0.0, 0.0, 1.0), (0.9, 0.0002, 0.0002, 0.92))

# From the gum in front, over the biting edge, to the gum behind: height, depth, and how much of it is enamel.
_SECTION = (
    (0.018, 0.002, 0),
    (0.0098, 0.0, 0),
    (0.009, 0.0003, 1),
    (0.003, 0.0, 1),
    (0.0, 0.0004, 1),
    (0.0002, 0.002, 1),
    (0.009, 0.007, 0),
)

_MATERIAL = Material(roughness=0.7)


def mouth_parts(figure: Figure) -> list[Part]:
    data = figure.data
    teeth = joined([_teeth(figure, "upper"), _teeth(figure, "lower")])
    colors = linear(_TONGUE) * (0.02 + 0.6 * smoothstep(0.116, 0.144, data.positions[:, 2:]))
    triangles, weights = split_quads(data.quads["helper-tongue"]), rigid("skullbase", len(colors))
    return [
        teeth,
        Part(
            "tongue",
            figure.positions,
            triangles,
            weights,
            Material(roughness=1),
            colors=colors,
            shapes=figure.shapes,
            most=200,
        ),
    ]


def _teeth(figure: Figure, jaw: str) -> Part:
    upper = jaw == "upper"
    widths = np.array(_UPPER_WIDTHS if upper else _LOWER_WIDTHS)
    across, sink, corner, bright = np.tile(_CROWN, (len(widths), 1)).T
    lengths = np.repeat(np.cumsum(widths) - widths, len(_CROWN)) + across * np.repeat(widths, len(_CROWN))
    lengths = np.concatenate([-lengths[:0:-1], lengths])
    sink, corner, bright = (np.concatenate([half[:0:-1], half]) for half in (sink, corner, bright))

    half_arch = np.array(_ARCH)
    arch = spline(np.vstack([half_arch[:0:-1] * [-1, 1], half_arch]), np.linspace(0, 1, 201))
    run = np.concatenate([[0], np.linalg.norm(np.diff(arch, axis=0), axis=-1).cumsum()])
    x, z = (np.interp(lengths, run - run[100], values) for values in arch.T)
    outward = unit(np.stack([-np.gradient(z), 0 * x, np.gradient(x)], -1))

    height, depth, enamel = np.array(_SECTION).T[..., None]
    # The gum comes down between the teeth, and their corners are rounded.
    height = height + corner * np.interp(height, [0, 0.003, 0.009, 0.018], [1, 0, -2.5, 0])
    y = _UPPER_EDGE + height if upper else _LOWER_EDGE - 0.9 * height
    y = y + 1.8 * (_ARCH[0][1] - z) ** 2 + 0.04 * (_ARCH[0][1] - z)
    inward = depth + sink * enamel + (0 if upper else _OVERJET)
    base = np.stack(np.broadcast_arrays(x, y, z), -1) - outward * inward[..., None]

    colors = linear(_GUM) + (linear(_ENAMEL) * bright[:, None] - linear(_GUM)) * enamel[..., None]
    colors *= (0.03 + 0.92 * smoothstep(0.122, 0.148, base[..., 2:]) ** 1.5) * (1 if upper else 0.72)
    order = slice(None, None, 1 if upper else -1)
    block = figure.data.vertices(f"helper-{jaw}-teeth")
    # Both rows are placed by one map, so that they meet in every shape of head.
    both = np.concatenate([figure.data.vertices(f"helper-{row}-teeth") for row in ("upper", "lower")])
    points: Floats = carried(base, figure.data.positions[both], figure.positions[both])[order]
    part = sheet("teeth", points, "skullbase", _MATERIAL, colors=colors[order])
    rest = figure.positions[block]
    shapes = {name: carried(part.positions, rest, shape[block]) * (not upper) for name, shape in figure.shapes.items()}
    return replace(part, shapes=shapes)
