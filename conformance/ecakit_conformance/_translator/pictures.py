"""An engine's pictures, against the reference's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecakit_avatar import avatar_status
from ecakit_conformance._check import Failure, Skip, expect_type
from ecakit_conformance._comparison import Mask, Picture, compare
from ecakit_conformance._translator.mistakes import misposed
from ecakit_conformance._translator.raster import draw
from ecakit_conformance._translator.streams import FPS, Stream, object_stream, performer, pose_stream, posed
from ecakit_conformance._translator.subject import SIZE, TranslatorSubject
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE, JOINT_INDEX
from ecakit_core.stage import Camera, Stage

# Intersection over union. Antialiasing costs about 0.01, and a forearm that is out by its own width 0.04.
_OVERLAP = 0.97
# A mistake is named if making it on purpose leaves no more than this share of the overlap's shortfall.
_EXPLAINED = 0.35
# Levels of 255 by which a pixel must differ from the empty stage's. Dithering stays below it.
_NOISE = 2
# Levels of 255 by which a pixel of the face must change to count: more than shading alone does.
_CHANGE = 24
# The share of the pixels that a shape changes in the reference that must change in an engine with other lamps.
_FACE_SHOWN = 0.4
# Levels of 255 by which a red box's red must exceed its blue under any reasonable lamps.
_REDDER = 20
# Meters behind the camera, where nothing is seen.
_AWAY = (0.0, 0.0, 60.0)
# Meters. From this height the floor is seen edge on, so that shadows on it do not count as silhouette.
_GRAZING = 0.001


def _film(
    subject: TranslatorSubject,
    stage: Stage,
    moments: Sequence[Sequence[Frame]],
    *,
    transparent: bool = False,
    size: tuple[int, int] = SIZE,
) -> list[Picture]:
    pictures, shape = [], (size[1], size[0], 4)
    with subject.opened(stage, Output(fps=FPS, size=size, transparent=transparent)) as engine:
        for number, frames in enumerate(moments):
            engine.apply([replace(frame, time=number / FPS) for frame in frames])
            taken = expect_type(engine.picture(), np.ndarray, "the result of picture()")
            if taken.shape != shape or taken.dtype != np.uint8:
                found = f"{taken.dtype} {taken.shape}"
                raise Failure(f"picture() gives {found}, not uint8 {shape}: output.size's height and width, and RGBA")
            pictures.append(taken.copy())
    return pictures


def _difference(one: Picture, other: Picture) -> Picture:
    most: Picture = (np.maximum(one, other) - np.minimum(one, other))[..., :3].max(-1)
    return most


def _covered(picture: Picture) -> Mask:
    return picture[..., 3] >= 128


def _overlap(one: Mask, other: Mask) -> float:
    return int((one & other).sum()) / max(int((one | other).sum()), 1)


def picture(subject: TranslatorSubject) -> str:
    stream = object_stream()
    size = (322, 243)  # Rows that are no multiple of 4 bytes or pixels show a wrong stride.
    (taken,) = _film(subject, stream.stage, stream.moments[:1], size=size)
    expected = draw(stream.stage, stream.moments[0], size)
    if not np.ptp(taken[..., :3], axis=(0, 1)).any():
        raise Failure("the picture is blank; draw the frames before reading the buffer")
    if taken[..., 3].min() < 255:
        raise Failure("the picture is not opaque, though Output.transparent is False; set its alpha to 255")
    red = expected[..., 0] > 2.5 * expected[..., 1:3].max(-1)
    reds, _, blues, _ = np.median(taken[red], axis=0)
    if blues > reds + _REDDER:
        raise Failure("red and blue are swapped: a red box is blue; the channels are RGBA, not BGRA")
    return f"it is opaque RGBA of the size asked for, {size[0]}x{size[1]}"


def alpha(subject: TranslatorSubject) -> str:
    stream = pose_stream()
    (taken,) = _film(subject, stream.stage, stream.moments[:1], transparent=True)
    body = _covered(draw(stream.stage, stream.moments[0], SIZE))
    if np.median(taken[~body, 3]) > 0:
        raise Failure("Output.transparent is ignored: the backdrop is drawn; leave it out and clear to alpha 0")
    if np.median(taken[body, 3]) < 255:
        raise Failure("the character is not opaque in a transparent picture, or is not where it should be")
    return "asked to be transparent, it draws an opaque character on nothing"


def silhouette(subject: TranslatorSubject) -> str:
    return _compare_outlines(subject, pose_stream(), "The mannequin")


def human_silhouette(subject: TranslatorSubject) -> str:
    if not avatar_status("ada").startswith("cached"):
        raise Skip("the avatar ada is not built yet, and the suite downloads nothing")
    stream = pose_stream("ada")
    return _compare_outlines(subject, replace(stream, moments=stream.moments[:2]), "Ada")


def objects(subject: TranslatorSubject) -> str:
    stream = object_stream()
    return _compare_outlines(subject, replace(stream, moments=stream.moments[:4]), "A box is carried and put down")


def _outlines(subject: TranslatorSubject, stream: Stream) -> tuple[Stage, list[Picture], list[Mask]]:
    """The stage as it was filmed, the pictures, and what in each is not backdrop."""
    stage = stream.stage
    if "alpha" in subject.plugin.capabilities:
        pictures = _film(subject, stage, stream.moments, transparent=True)
        return stage, pictures, [_covered(each) for each in pictures]
    x, _, z = stage.camera.position
    stage = replace(stage, camera=replace(stage.camera, position=(x, _GRAZING, z)))
    cleared = tuple(ObjectPose(thing.id, _AWAY) for thing in stage.objects)
    gone = [replace(frame, root=np.array(_AWAY, np.float32), objects=cleared) for frame in stream.moments[0]]
    # Twice, so that the stage is empty even in an engine that is a frame late.
    *pictures, _, empty = _film(subject, stage, [*stream.moments, gone, gone])
    masks = []
    for each in pictures:
        contrast = _difference(each, empty)
        around = sliding_window_view(np.pad(contrast, 1), (3, 3))
        # An antialiased pixel on the outline counts if it has half the contrast of its neighbor inside.
        faint_edge = (around.min((2, 3)) <= _NOISE) & (contrast < around.max((2, 3)) / 2)
        masks.append((contrast > _NOISE) & ~faint_edge)
    return stage, pictures, masks


def _compare_outlines(subject: TranslatorSubject, stream: Stream, caption: str) -> str:
    stage, pictures, masks = _outlines(subject, stream)
    overlaps = []
    for number, (frames, taken, found) in enumerate(zip(stream.moments, pictures, masks, strict=True)):
        expected = draw(stage, frames, SIZE)
        overlaps.append(_overlap(_covered(expected), found))
        label = f"{caption}, frame {number}: overlap {overlaps[-1]:.3f}"
        subject.comparisons.append(compare(label, expected, taken, _covered(expected), found))
    if min(overlaps) >= _OVERLAP:
        return f"the silhouettes overlap by at least {min(overlaps):.3f} in {len(overlaps)} frames (limit {_OVERLAP})"
    # The latest frame that is wrong, because the first cannot show that an engine is a frame late.
    number = max(number for number, overlap in enumerate(overlaps) if overlap < _OVERLAP)
    enough = 1 - _EXPLAINED * (1 - overlaps[number])
    guesses = _misdrawn(stage, stream.moments[number][0], stream.moments[number - 1][0] if number else None)
    cause = next((cause for cause, guess in guesses if _overlap(guess, masks[number]) >= enough), None)
    if not masks[number].any():
        cause = "nothing is drawn in view of the stage's camera"
    cause = cause or "the skinning, an object or the camera is wrong; the HTML report shows where"
    raise Failure(f"{cause}. In frame {number} the silhouettes overlap by {overlaps[number]:.3f} (limit {_OVERLAP})")


def _misdrawn(stage: Stage, frame: Frame, previous: Frame | None) -> Iterator[tuple[str, Mask]]:
    def outline(stage: Stage, frame: Frame) -> Mask:
        return _covered(draw(stage, [frame], SIZE))

    right = outline(stage, frame)
    yield "the picture is upside down; its top row comes first", right[::-1]
    yield "the picture is mirrored left to right", right[:, ::-1]
    yield "the backdrop is drawn in a transparent picture", np.ones_like(right)
    if stage.objects:
        yield "the objects are not drawn", outline(replace(stage, objects=()), frame)
        yield "the frames' objects are ignored", outline(stage, replace(frame, objects=()))
        unturned = tuple(ObjectPose(pose.id, pose.position) for pose in frame.objects)
        yield "the objects' rotations are ignored", outline(stage, replace(frame, objects=unturned))
    for cause, wrong in misposed(frame, previous, stage.characters[0].skeleton):
        yield cause, outline(stage, wrong)
    narrow = np.degrees(2 * np.arctan(np.tan(np.radians(stage.camera.fov) / 2) * SIZE[1] / SIZE[0]))
    sideways = replace(stage, camera=replace(stage.camera, fov=narrow))
    yield "the camera's fov is taken as horizontal, but is vertical", outline(sideways, frame)
    yield "the stage's camera is ignored", outline(replace(stage, camera=Camera()), frame)


def face(subject: TranslatorSubject) -> str:
    character = performer()
    _, height, depth = character.skeleton.rest_positions()[JOINT_INDEX["l_eyeball_joint"]].tolist()
    stage = Stage((character,), camera=Camera((0.0, height, depth + 0.85), (0.0, height - 0.02, depth), 22.0))
    neutral = posed(character, {})
    shapes = ("jawOpen", "eyeBlinkLeft")
    shown = [replace(neutral, face=np.array([name == shape for name in FACE], np.float32)) for shape in shapes]
    # Each face is held for two frames. Only in a late engine do the two pictures differ.
    moments = [(frame,) for frame in (neutral, *shown, neutral) for _ in range(2)]
    _, plain, *pictures, _, last = _film(subject, stage, moments)
    reference = draw(stage, [neutral], SIZE)
    for shape, frame, first, second in zip(shapes, shown, pictures[::2], pictures[1::2], strict=True):
        expected = draw(stage, [frame], SIZE)
        wanted, found = _difference(expected, reference) > _CHANGE, _difference(first, plain) > _CHANGE
        subject.comparisons.append(compare(f"What {shape} changes", expected, first, wanted, found))
        settled = _difference(second, plain) > _CHANGE
        if settled[wanted].mean() < _FACE_SHOWN:
            if settled[wanted[:, ::-1]].mean() >= _FACE_SHOWN:
                raise Failure(f"left and right are swapped in the face: {shape} shows on the character's right")
            raise Failure(f"the face is ignored in the picture: {shape} at 1 does not show; apply the morphs")
        if found[wanted].mean() < _FACE_SHOWN:
            raise Failure(f"the morphs are a frame late: {shape} shows only in the picture after its own")
        if (_difference(last, plain) > _CHANGE)[wanted].mean() >= _FACE_SHOWN:
            raise Failure(f"{shape} still shows after its weight has returned to 0")
    return f"{' and '.join(shapes)} show where they should, in their own frames"
