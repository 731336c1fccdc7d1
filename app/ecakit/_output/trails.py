"""Arrows that show in a still how the hands or the head moved."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ecakit._rehearsal import Take
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, rotate, unit

# Meters. Less than this is a hand settling, not a movement to be read.
_LEAST_MOVE = 0.035
# Meters from its place at rest, relative to the shoulder, beyond which a hand takes part in the gesture.
_RAISED = 0.1
# A finger's tip lies beyond its last joint by this share of the bone before it.
_TIP = 0.9
# Meters from the base of the skull: above the brow, where a nod, a shake and a tilt all move it, and it hides no face.
_OVER_BROW = np.array([0.0, 0.19, 0.17])

_COLOR, _CASING = (232, 89, 12, 255), (255, 255, 255, 200)
# Shares of the picture's shorter side.
_LINE, _CASING_WIDTH, _HEAD = 0.0075, 0.0028, 0.032
# Pillow does not smooth edges, so the arrows are drawn larger and then reduced.
_OVERSAMPLE = 3
# Points of a path to an arrowhead's length, and the room between an arrow and a hand's joints in such lengths.
_PER_HEAD, _CLEARANCE = 6, 0.8
# Arrowhead lengths. A wider shape stays where the hand traced it, since beside the hand it would leave the picture.
_WIDEST_BESIDE = 3
# Where a stretch of a path ends nearer to its start than this share of its length, the path doubles back.
_DOUBLES_BACK = 0.3
# A leg shorter than this share of the longest is a wind-up or a rebound.
_MINOR_LEG = 0.35


class Trail(NamedTuple):
    """A `path` (n, 3) in the world, and the points (m, 3) of the `part` that took it, as it is pictured."""

    path: Floats
    part: Floats


def raised_hands(take: Take) -> list[str]:
    """The sides, `l` and `r`, whose hands do more than hang."""
    sides = []
    for side in "lr":
        wrist, shoulder = JOINT_INDEX[f"{side}_wrist"], JOINT_INDEX[f"{side}_shoulder"]
        reach = take.places[:, wrist] - take.places[:, shoulder]
        if np.linalg.norm(reach - (take.rest[wrist] - take.rest[shoulder]), axis=-1).max() > _RAISED:
            sides.append(side)
    return sides


def trails_of(take: Take) -> list[Trail]:
    """That of each moving hand; with no hand raised, that of the head if it moves."""
    skull = JOINT_INDEX["skullbase"]
    head = take.places[:, skull] + rotate(take.rotations[:, skull], _OVER_BROW)
    trails = [_hand_trail(take, side) for side in raised_hands(take)] or [Trail(head, np.empty((0, 3)))]
    return [trail for trail in trails if np.linalg.norm(np.ptp(trail.path, axis=0)) > _LEAST_MOVE]


def _hand_trail(take: Take, side: str) -> Trail:
    """Of the part that sticks out farthest, since that is what traces a shape, and a line from it hides least."""

    def path(joint: str) -> Floats:
        return take.places[:, JOINT_INDEX[f"{side}_{joint}"]]

    tips = [path(f"{finger}3") + _TIP * (path(f"{finger}3") - path(f"{finger}2")) for finger in ("index", "middle")]
    leading = max(*tips, path("middle2"), key=lambda part: float(np.linalg.norm((part - path("wrist"))[take.moment])))
    hand = take.places[take.moment, JOINT_INDEX[f"{side}_wrist"] : JOINT_INDEX[f"{side}_pinky3"] + 1]
    return Trail(leading, np.vstack([hand, (hand[0] + hand[1:]) / 2, *(tip[take.moment] for tip in tips)]))


def draw_trails(picture: Image.Image, trails: Sequence[Trail], project: Callable[[Floats], Floats]) -> None:
    """`project` gives the pixels (n, 2) of world points (n, 3)."""
    scale = min(picture.size) * _OVERSAMPLE
    size, middle = _HEAD * scale, np.array(picture.size) * _OVERSAMPLE / 2
    paths = (_evenly(project(trail.path) * _OVERSAMPLE, size) for trail in trails)
    parts = (project(trail.part) * _OVERSAMPLE - middle for trail in trails)
    cleared = (_clear_of(part, path - middle, size) + middle for path, part in zip(paths, parts, strict=True))
    arrows = [arrow for path in cleared for arrow in _arrows(path, size)]
    layer = Image.new("RGBA", (picture.width * _OVERSAMPLE, picture.height * _OVERSAMPLE))
    draw = ImageDraw.Draw(layer)
    # A pale casing under the color keeps a thin line visible on skin, cloth and backdrop alike.
    for color, margin in ((_CASING, 2 * _CASING_WIDTH * scale), (_COLOR, 0.0)):
        for shaft, head in arrows:
            _line(draw, shaft, _LINE * scale + margin, color)
            draw.polygon(head.ravel().tolist(), color)
            _line(draw, np.vstack([head, head[:1]]), margin, color)
    layer = layer.reduce(_OVERSAMPLE)
    picture.paste(layer, mask=layer)


def _line(draw: ImageDraw.ImageDraw, points: Floats, width: float, color: tuple[int, int, int, int]) -> None:
    draw.line(points.ravel().tolist(), color, round(width))
    for x, y in points.tolist():
        draw.ellipse((x - width / 2, y - width / 2, x + width / 2, y + width / 2), color)


def _evenly(path: Floats, size: float) -> Floats:
    """The path with `_PER_HEAD` points to an arrowhead's `size`."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
    steps = np.linspace(0, along[-1], int(along[-1] / size * _PER_HEAD) + 2)
    return np.column_stack([np.interp(steps, along, values) for values in path.T])


def _clear_of(hand: Floats, path: Floats, size: float) -> Floats:
    """An arrow must not hide the hand's shape. It stops short of it, or lies beside it if too little would be left.

    One that goes to and fro also lies beside it. The points count from the picture's middle.
    """
    covering = np.linalg.norm(path[:, None] - hand, axis=-1).min(1, initial=np.inf) < _CLEARANCE * size
    if not covering.any():
        return path
    if covering.mean() < 0.5 and (~covering).sum() > 2 * _PER_HEAD and len(_legs(path)) == 1:
        return path[: np.flatnonzero(~covering)[-1] + 1]
    across = np.linalg.svd(path - path.mean(0), full_matrices=False)[2][1]
    if np.ptp(path @ across) > _WIDEST_BESIDE * size:
        return path
    # Outward and upward is where the backdrop is.
    across *= np.copysign(1, across @ [np.sign(hand[:, 0].mean()), -1])
    beside: Floats = path + across * ((hand @ across).max() - (path @ across).min() + 1.3 * _CLEARANCE * size)
    return beside


def _arrows(path: Floats, size: float) -> Iterator[tuple[Floats, Floats]]:
    """A shaft (n, 2) and a head (3, 2) for each way that a path goes."""
    legs = _legs(path)
    if len(legs[0]) < 2 * _PER_HEAD:  # It comes straight at the camera, or hardly moves.
        return
    if len(legs) > 1 and all(_gap(leg, legs[0]) < 1.5 * size for leg in legs):
        # To and fro along one line is one arrow with two heads, however often it goes.
        middle = len(legs[0]) // 2
        legs = [legs[0][middle:], legs[0][middle::-1]]
    for leg in legs:
        neck = max(len(leg) - 1 - _PER_HEAD, 0)
        ahead = unit(leg[-1] - leg[neck])
        base = leg[neck] + ahead * size * 0.1
        wing = 0.42 * size * np.array([ahead[1], -ahead[0]])
        yield np.vstack([leg[: neck + 1], base]), np.array([base + size * ahead, base + wing, base - wing])


def _legs(path: Floats) -> list[Floats]:
    """An evenly spaced path, cut where it doubles back, without its minor legs. The longest comes first."""
    reach = _PER_HEAD // 2
    gaps = np.full(len(path), np.inf)
    if len(path) > 2 * reach:
        gaps[reach:-reach] = np.linalg.norm(path[2 * reach :] - path[: -2 * reach], axis=1)
    step = np.median(np.linalg.norm(np.diff(path, axis=0), axis=1))
    turns = (gaps < np.roll(gaps, 1)) & (gaps <= np.roll(gaps, -1)) & (gaps < 2 * reach * step * _DOUBLES_BACK)
    legs = sorted(np.split(path, np.flatnonzero(turns)), key=len, reverse=True)
    return [leg for leg in legs if len(leg) >= _MINOR_LEG * len(legs[0])]


def _gap(points: Floats, path: Floats) -> float:
    """How far the points stray from the path."""
    return float(np.linalg.norm(points[:, None] - path, axis=-1).min(1).max())
