"""What an engine's pictures cover, against what the reference's do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ecakit_avatar import avatar_status
from ecakit_conformance._check import Failure, Skip
from ecakit_conformance._comparison import Mask, Picture, compare, difference
from ecakit_conformance._translator.mistakes import misposed
from ecakit_conformance._translator.props import mishandled, poses_at, whole_moment
from ecakit_conformance._translator.raster import draw
from ecakit_conformance._translator.streams import Stream, object_stream, pose_stream
from ecakit_conformance._translator.subject import SIZE, TranslatorSubject
from ecakit_conformance._translator.world import world_stream
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.stage import Camera, Stage

# Intersection over union. Antialiasing costs about 0.01, and a forearm that is out by its own width 0.04.
_OVERLAP = 0.97
# A mistake is named if making it on purpose leaves no more than this share of the overlap's shortfall.
_EXPLAINED = 0.35
# Levels of 255 by which a pixel must differ from the empty stage's. Dithering stays below it.
_NOISE = 2
# Meters behind the camera, where nothing is seen.
_AWAY = (0.0, 0.0, 60.0)
# Meters. From this height the floor is seen edge on, so that shadows on it do not count as silhouette.
_GRAZING = 0.001


class _Outlines(NamedTuple):
    """The stream as it was filmed, the pictures, and what in each is not backdrop."""

    stream: Stream
    pictures: list[Picture]
    masks: list[Mask]


def _covered(picture: Picture) -> Mask:
    return picture[..., 3] >= 128


def _overlap(one: Mask, other: Mask) -> float:
    return int((one & other).sum()) / max(int((one | other).sum()), 1)


def alpha(subject: TranslatorSubject) -> str:
    stream, taken = pose_stream(), _poses(subject).pictures[0]
    body = _covered(draw(stream.stage, stream.moments[0], SIZE))
    if np.median(taken[~body, 3]) > 0:
        raise Failure("Output.transparent is ignored: the backdrop is drawn; leave it out and clear to alpha 0")
    if np.median(taken[body, 3]) < 255:
        raise Failure("the character is not opaque in a transparent picture, or is not where it should be")
    return "asked to be transparent, it draws an opaque character on nothing"


def silhouette(subject: TranslatorSubject) -> str:
    return _compare_outlines(subject, _poses(subject), "The mannequin")


def human_silhouette(subject: TranslatorSubject) -> str:
    if not avatar_status("ada").startswith("cached"):
        raise Skip("the avatar ada is not built yet, and the suite downloads nothing")
    stream = pose_stream("ada")
    return _compare_outlines(subject, _outlines(subject, replace(stream, moments=stream.moments[:2])), "Ada")


def objects(subject: TranslatorSubject) -> str:
    stream = object_stream()
    outlines = _outlines(subject, replace(stream, moments=stream.moments[:4]))
    return _compare_outlines(subject, outlines, "A box is carried and put down")


def world(subject: TranslatorSubject) -> str:
    stream = world_stream()
    if "objects" not in subject.plugin.capabilities:
        moments = tuple(tuple(replace(frame, objects=()) for frame in frames) for frames in stream.moments)
        stream = Stream(replace(stream.stage, objects=()), moments)
    return _compare_outlines(subject, _outlines(subject, stream), "Two characters travel, sit and lie")


@cache
def _poses(subject: TranslatorSubject) -> _Outlines:
    """Two checks look at these, and most engines take longer to open than to draw."""
    return _outlines(subject, pose_stream())


def _outlines(subject: TranslatorSubject, stream: Stream) -> _Outlines:
    stage = stream.stage
    if "alpha" in subject.plugin.capabilities:
        pictures = subject.film(stage, stream.moments, transparent=True)
        return _Outlines(stream, pictures, [_covered(each) for each in pictures])
    x, _, z = stage.camera.position
    stage = replace(stage, camera=replace(stage.camera, position=(x, _GRAZING, z)))
    cleared = tuple(ObjectPose(name, _AWAY) for name in poses_at(stream, len(stream.moments)))
    gone = [replace(frame, root=np.array(_AWAY, np.float32), objects=cleared) for frame in stream.moments[0]]
    # Twice, so that the stage is empty even in an engine that is a frame late.
    *pictures, _, empty = subject.film(stage, [*stream.moments, gone, gone])
    masks = []
    for each in pictures:
        contrast = difference(each, empty)
        padded = np.pad(contrast, 1)
        around = np.stack([padded[down : down + SIZE[1], right : right + SIZE[0]] for down, right in np.ndindex(3, 3)])
        # An antialiased pixel on the outline counts if it has half the contrast of its neighbor inside.
        faint_edge = (around.min(0) <= _NOISE) & (contrast < around.max(0) / 2)
        masks.append((contrast > _NOISE) & ~faint_edge)
    return _Outlines(replace(stream, stage=stage), pictures, masks)


def _compare_outlines(subject: TranslatorSubject, outlines: _Outlines, caption: str) -> str:
    stream, pictures, masks = outlines
    stage, overlaps = stream.stage, []
    for number, (taken, found) in enumerate(zip(pictures, masks, strict=True)):
        expected = draw(stage, whole_moment(stream, number), SIZE)
        overlaps.append(_overlap(_covered(expected), found))
        label = f"{caption}, frame {number}: overlap {overlaps[-1]:.3f}"
        subject.comparisons.append(compare(label, expected, taken, _covered(expected), found))
    if min(overlaps) >= _OVERLAP:
        return f"the silhouettes overlap by at least {min(overlaps):.3f} in {len(overlaps)} frames (limit {_OVERLAP})"
    # The latest frame that is wrong, because the first cannot show that an engine is a frame late.
    number = max(number for number, overlap in enumerate(overlaps) if overlap < _OVERLAP)
    enough = 1 - _EXPLAINED * (1 - overlaps[number])
    guesses = _misdrawn(stream, number)
    cause = next((cause for cause, guess in guesses if _overlap(guess, masks[number]) >= enough), None)
    if not masks[number].any():
        cause = "nothing is drawn in view of the stage's camera"
    cause = cause or "the skinning, an object or the camera is wrong; the HTML report shows where"
    raise Failure(f"{cause}. In frame {number} the silhouettes overlap by {overlaps[number]:.3f} (limit {_OVERLAP})")


def _misdrawn(stream: Stream, number: int) -> Iterator[tuple[str, Mask]]:
    def outline(stage: Stage, frames: Sequence[Frame]) -> Mask:
        return _covered(draw(stage, frames, SIZE))

    stage, frames = stream.stage, whole_moment(stream, number)
    right = outline(stage, frames)
    yield "the picture is upside down; its top row comes first", right[::-1]
    yield "the picture is mirrored left to right", right[:, ::-1]
    yield "the backdrop is drawn in a transparent picture", np.ones_like(right)
    if stage.objects:
        bare = [replace(frame, objects=()) for frame in frames]
        yield "the objects are not drawn", outline(replace(stage, objects=()), bare)
        for cause, wrong in mishandled(stream):
            yield cause, outline(stage, whole_moment(wrong, number))
    previous = whole_moment(stream, number - 1) if number else [None] * len(frames)
    skeletons = [character.skeleton for character in stage.characters]
    for mistakes in zip(*map(misposed, frames, previous, skeletons), strict=True):
        yield mistakes[0][0], outline(stage, [frame for _, frame in mistakes])
    narrow = np.degrees(2 * np.arctan(np.tan(np.radians(stage.camera.fov) / 2) * SIZE[1] / SIZE[0]))
    sideways = replace(stage, camera=replace(stage.camera, fov=narrow))
    yield "the camera's fov is taken as horizontal, but is vertical", outline(sideways, frames)
    yield "the stage's camera is ignored", outline(replace(stage, camera=Camera()), frames)
