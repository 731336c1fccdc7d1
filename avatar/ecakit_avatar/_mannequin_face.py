"""The mannequin's lids, brows and mouth, drawn on its skull for any expression, in the head's unit."""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ecakit_avatar._mannequin_expressions import EXPRESSIONS, LIPS_SEALED, Expression, Sides
from ecakit_avatar._mannequin_head import CENTER, EYE_RADIUS, HEAD, complexion, ears_and_nose, face_depth, skull
from ecakit_avatar._mannequin_parts import HAIR, LASHES, LIPS, MOUTH, TEETH, TONGUE, Part, sheet, to_mesh
from ecakit_avatar._model import Mesh, Morph
from ecakit_avatar._surface import smoothstep
from ecakit_core.rotation import Floats, unit

# The eye's opening: half its width, and the heights of the lids at rest and where they meet.
_EYE_WIDTH, _UPPER_LID, _LOWER_LID, _SHUT = 0.58, 0.39, -0.43, -0.22
# A morph moves a lid along a chord, so it needs this much room over the eyeball.
_LID_RADIUS = 1.09 * EYE_RADIUS
# The skin around an eye has joined the skull this far from its center.
_SOCKET = 1.0
# The mouth at rest: its height, half its width, and the lift of its corners, which is a faint smile.
_MOUTH, _MOUTH_WIDTH, _RESTING_SMILE = -1.62, 0.7, 0.1
# How much longer the face is below the mouth with the jaw open, as a share.
_JAW_STRETCH = 0.36
# Layers drawn on the skull are this far apart: enough for weights to add up without one sinking into the next.
_LAYER = 0.018
# Positions from one corner of an eye, brow or mouth to the other, closer together at the corners.
_ACROSS = -np.cos(np.linspace(0, np.pi, 21))
_ARCH = np.sqrt(np.maximum(1 - _ACROSS**2, 0))
# Soft skin.
_ROUGHNESS = 0.65
# A point that moves less than this, or whose normal turns less, is left out of a morph.
_STILL = 2e-3

_skull = cache(skull)


@cache
def face_mesh() -> Mesh:
    """The head's skin and features, with a morph for each expression."""
    rest = _face(Expression())
    mesh = to_mesh("face", [*rest, *ears_and_nose()], _ROUGHNESS)
    shapes = [np.hstack([part.points, part.normals()]) for part in rest]

    def change_to(expression: Expression) -> Floats:
        return np.vstack(
            [
                0 * shape
                if np.array_equal(part.points, shape[:, :3])
                else np.hstack([part.points, part.normals()]) - shape
                for part, shape in zip(_face(expression), shapes, strict=True)
            ]
        )

    changes = {name: change_to(expression) for name, expression in EXPRESSIONS.items()}
    changes["mouthClose"] = change_to(LIPS_SEALED) - changes["jawOpen"]
    morphs = []
    for name, change in changes.items():
        moved = np.flatnonzero(np.abs(change).max(1) > _STILL).astype(np.int32)
        morphs.append(Morph(name, moved, change[moved, :3].astype(np.float32), change[moved, 3:].astype(np.float32)))
    return replace(mesh, morphs=tuple(morphs))


def _face(expression: Expression) -> list[Part]:
    parts = [_skull(), *_mouth(expression)]
    for side, mirror in enumerate((1, -1)):
        lids = _lids(expression.blink[side], expression.upper_lid[side], expression.lower_lid[side])
        brow = _brow(expression.inner_brow[side], expression.outer_brow[side], expression.knit[side])
        parts += [part.moved((mirror, 1, 1), 0) for part in (*lids, brow)]
    if any((expression.jaw, expression.jaw_aside, expression.jaw_forward, expression.pout, *expression.cheek)):
        return [part.bent(lambda points: _flexed(points, expression)) for part in parts]
    return parts


def _flexed(points: Floats, expression: Expression) -> Floats:
    """The jaw, cheeks and pout move the skull and all that is drawn on it alike."""
    x, y, z = points.T
    front = smoothstep(CENTER[2] - 1, CENTER[2] + 1.2, z)
    chin = front * smoothstep(_MOUTH + 0.3, _MOUTH - 0.7, y)
    below = front * np.logaddexp(0, 8 * (_MOUTH - y)) / 8
    muzzle = front * np.exp(-((x / 0.9) ** 2) - ((y - _MOUTH) / 0.65) ** 2)
    cheek = (
        front * np.where(x > 0, *expression.cheek) * np.exp(-(((np.abs(x) - 1.6) / 0.8) ** 2) - (y + 1.4) ** 2 / 0.5)
    )
    shift: Floats = np.stack(
        [
            expression.jaw_aside * chin + np.sign(x) * cheek,
            -_JAW_STRETCH * expression.jaw * below,
            expression.jaw_forward * chin + expression.pout * muzzle + cheek,
        ],
        -1,
    )
    return points + shift


def _on_face(x: Floats, y: Floats, lift: ArrayLike) -> Floats:
    x, y = np.broadcast_arrays(x, y)
    return np.stack([x, y, face_depth(x, y) + np.asarray(lift)], -1)


def _on_lid(x: Floats, y: Floats, lift: ArrayLike) -> Floats:
    """On the skull where it swells over the left eye. `x` is from that eye's center."""
    points = _on_face(x + 1, y, 0)
    reach = np.hypot(x, y)
    swell = np.sqrt(np.maximum(_LID_RADIUS**2 - reach**2, 0)) - points[..., 2]
    points[..., 2] += np.logaddexp(0, 14 * swell) / 14 * smoothstep(_SOCKET, 0.8 * _SOCKET, reach) + np.asarray(lift)
    return points


def _stroke(x: Floats, y: Floats, half_width: Floats, height: Floats) -> tuple[Floats, Floats, Floats]:
    """The x, y and lift (5, n) of a rounded ridge along a curve that runs toward +X."""
    tangent = unit(np.stack([np.gradient(x), np.gradient(y)], -1))
    angles = np.linspace(0, np.pi, 5)[:, None]
    aside = half_width * np.cos(angles)
    return x - aside * tangent[:, 1], y + aside * tangent[:, 0], height * np.sin(angles)


@cache
def _lids(blink: float, upper_lid: float, lower_lid: float) -> tuple[Part, ...]:
    """The skin around the left eye's opening, and its lashes."""
    x = _EYE_WIDTH * _ACROSS
    upper = -0.06 + ((_UPPER_LID + upper_lid) * (1 - blink) + (_SHUT - 0.02) * blink + 0.06) * _ARCH
    lower = -0.06 + ((_LOWER_LID + lower_lid) * (1 - blink) + _SHUT * blink + 0.06) * _ARCH
    # Counterclockwise from the inner corner, along the lower lid first.
    edge = np.stack([np.concatenate([x, x[-2:0:-1]]), np.concatenate([lower, upper[-2:0:-1]])])
    around = np.linspace(-np.pi, np.pi, edge.shape[1], endpoint=False)
    outward = np.linspace(0, 1, 11)[:, None, None]
    rings = edge * (1 - outward) + _SOCKET * np.stack([np.cos(around), np.sin(around)]) * outward
    skin = _on_lid(rings[:, 0], rings[:, 1], 0.004 * (1 - outward[:, 0]))
    # The lid's thickness, which closes the gap to the eyeball.
    rim = np.stack([skin[0] - [0, 0, 0.2], skin[0]])
    *lashes, lift = _stroke(x, upper, 0.018 + 0.03 * _ARCH * (1 + 0.3 * _ACROSS), 0.03 * _ARCH)
    lids = sheet(skin, complexion(skin.reshape(-1, 3)), HEAD, closed=True)
    level = _on_face(lids.points[:, 0], lids.points[:, 1], 0)
    return (
        # Shaded in full, the swell looks like bags under the eyes.
        replace(lids, smoothed=level + (lids.points - level) * (0.15 + 0.5 * smoothstep(-0.6, 0.3, level[:, 1:2]))),
        sheet(rim, 0.6 * complexion(rim.reshape(-1, 3)), HEAD, closed=True),
        sheet(_on_lid(lashes[0], lashes[1], lift + _LAYER), LASHES, HEAD),
    )


@cache
def _brow(inner: float, outer: float, knit: float) -> Part:
    outward = (_ACROSS + 1) / 2
    x = 1.02 + 0.56 * _ACROSS - knit * (1 - outward)
    y = 0.82 + 0.13 * (1 - _ACROSS**2) - 0.03 * _ACROSS
    y += inner * (1 - outward) + outer * outward
    body = np.sqrt(_ARCH) * (1 - 0.3 * outward) + 0.02
    x, y, lift = _stroke(x, y, 0.115 * body, 0.09 * body)
    return sheet(_on_face(x, y, lift + 2 * _LAYER), 0.8 * HAIR, HEAD)


def _across(amounts: Sides) -> Floats:
    """An amount along the mouth, from its right corner to its left."""
    left, right = amounts
    return right + (left - right) * smoothstep(-0.7, 0.7, _ACROSS)


def _mouth(expression: Expression) -> list[Part]:
    x = expression.aside + _ACROSS * (_MOUTH_WIDTH + _across(expression.width))
    line = _MOUTH + (_RESTING_SMILE + _across(expression.corner)) * (_ACROSS**2 - 0.25)
    upper, lower = (line + _across(lip) * _ARCH for lip in (expression.upper_lip, expression.lower_lip))
    # A dark line shows between closed lips.
    upper, lower = upper + 0.012, lower - 0.012

    def layer(top: Floats, bottom: Floats, color: Floats, depth: int) -> Part:
        return sheet(_on_face(x, np.linspace(top, bottom, 5), depth * _LAYER), color, HEAD)

    def lip(edge: Floats, sign: int, thickness: float) -> Part:
        half = thickness * (0.25 + 0.75 * _ARCH) / 2
        *ridge, lift = _stroke(x, edge + sign * half, half, 0.9 * half)
        # Its inner edge lies over the teeth and its outer edge on the skin.
        lift += _LAYER * np.array([0.5, 2.5, 3.5, 3.5, 3.5])[::sign, None]
        return sheet(_on_face(ridge[0], ridge[1], lift), LIPS, HEAD)

    gap = np.maximum(upper - lower - 0.024, 0)
    teeth = np.minimum(expression.teeth * _ARCH, gap)
    tongue = np.minimum(expression.tongue * np.sqrt(np.maximum(1 - (_ACROSS / 0.7) ** 2, 0)), gap)
    return [
        layer(upper + 0.02 * _ARCH, lower - 0.02 * _ARCH, MOUTH, 1),
        layer(lower + tongue, lower - 0.01, TONGUE, 2),
        layer(upper + 0.01, upper - teeth, TEETH, 3),
        lip(upper, 1, 0.085 * (1 + expression.thickness[0])),
        lip(lower, -1, 0.125 * (1 + expression.thickness[1])),
        _tongue_tip(expression.tongue_out),
    ]


def _tongue_tip(out: float) -> Part:
    """Hidden in the head until it is put out over the lower lip."""
    down = np.linspace(0, 1, 6)[:, None]
    y = _MOUTH - 0.06 - 0.42 * down * np.sqrt(_ARCH)
    lift = 0.1 + 0.16 * _ARCH * np.sin(0.8 * np.pi * down) - 0.3 * (1 - out)
    return sheet(_on_face(0.27 * _ACROSS, _MOUTH + (y - _MOUTH) * (0.3 + 0.7 * out), lift), TONGUE, HEAD)
