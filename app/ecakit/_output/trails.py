"""Arrows that show in a still how the hands or the head moved."""

from collections.abc import Iterator, Sequence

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
_OVER_BROW = np.array([0.0, 0.24, 0.16])

_COLOR, _CASING = (232, 89, 12, 255), (255, 255, 255, 200)
# Shares of the picture's shorter side.
_LINE, _CASING_WIDTH, _HEAD = 0.0075, 0.0035, 0.034
# Pillow does not smooth edges, so the arrows are drawn larger and then reduced.
_OVERSAMPLE = 3
# The cosine of a turn beyond which a path doubles back, and needs another arrowhead.
_DOUBLES_BACK = -0.7
# A leg shorter than this share of the longest is a wind-up or a rebound.
_MINOR_LEG = 0.35


def raised_hands(take: Take) -> list[str]:
    """The sides, `l` and `r`, whose hands do more than hang."""
    sides = []
    for side in "lr":
        wrist, shoulder = JOINT_INDEX[f"{side}_wrist"], JOINT_INDEX[f"{side}_shoulder"]
        reach = take.places[:, wrist] - take.places[:, shoulder]
        if np.linalg.norm(reach - (take.rest[wrist] - take.rest[shoulder]), axis=-1).max() > _RAISED:
            sides.append(side)
    return sides


def trails_of(take: Take) -> list[Floats]:
    """The world path (n, 3) of each moving hand; with no hand raised, that of the head if it moves."""
    skull = JOINT_INDEX["skullbase"]
    head = take.places[:, skull] + rotate(take.rotations[:, skull], _OVER_BROW)
    paths = [_hand_path(take, side) for side in raised_hands(take)] or [head]
    return [path for path in paths if np.linalg.norm(np.ptp(path, axis=0)) > _LEAST_MOVE]


def _hand_path(take: Take, side: str) -> Floats:
    """Of the part that sticks out farthest, since that is what traces a shape, and a line from it hides least."""

    def path(joint: str) -> Floats:
        return take.places[:, JOINT_INDEX[f"{side}_{joint}"]]

    tips = [path(f"{finger}3") + _TIP * (path(f"{finger}3") - path(f"{finger}2")) for finger in ("index", "middle")]
    return max(*tips, path("middle2"), key=lambda part: float(np.linalg.norm((part - path("wrist"))[take.moment])))


def draw_trails(picture: Image.Image, trails: Sequence[Floats]) -> None:
    """Each trail (n, 2) is in the picture's pixels."""
    scale = min(picture.size) * _OVERSAMPLE
    arrows = [arrow for trail in trails for arrow in _arrows(trail * _OVERSAMPLE, _HEAD * scale)]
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


def _arrows(trail: Floats, size: float) -> Iterator[tuple[Floats, Floats]]:
    """A shaft (n, 2) and a head (3, 2) for each way that the trail goes. A repeat of a leg is drawn once."""
    per_head = 6
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(trail, axis=0), axis=1)))
    if along[-1] < size:  # It comes straight at the camera.
        return
    steps = np.linspace(along[-1] % (size / per_head), along[-1], int(along[-1] / size * per_head) + 1)
    points = np.column_stack([np.interp(steps, along, values) for values in trail.T])
    legs = np.split(points, _reversals(points))
    longest = max(map(len, legs))
    drawn: list[Floats] = []
    for leg in legs:
        ends = leg[[0, -1]]
        if len(leg) < max(_MINOR_LEG * longest, per_head + 1) or any(np.abs(ends - e).max() < size for e in drawn):
            continue
        # Where the hand came from the other way, that arrow's point is here, and must stay sharp.
        first = per_head if any(np.abs(leg[0] - e[1]).max() < size for e in drawn) else 0
        drawn.append(ends)
        ahead = unit(leg[-1] - leg[-1 - per_head])
        base, wing = leg[-1] - size * ahead, 0.42 * size * np.array([ahead[1], -ahead[0]])
        yield np.vstack([leg[first:-per_head], base, base + ahead]), np.array([leg[-1], base + wing, base - wing])


def _reversals(points: Floats) -> list[int]:
    """The indices at which evenly spaced points double back."""
    chords = unit(points[2:] - points[:-2])
    turns = np.pad((chords[2:] * chords[:-2]).sum(-1), 2, constant_values=1.0)
    sharpest = (turns < np.roll(turns, 1)) & (turns <= np.roll(turns, -1))
    return [int(index) for index in np.flatnonzero(sharpest & (turns < _DOUBLES_BACK))]
