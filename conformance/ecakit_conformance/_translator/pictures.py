"""An engine's colors and faces, against the reference's."""

from dataclasses import replace

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._comparison import compare, difference
from ecakit_conformance._translator.raster import draw
from ecakit_conformance._translator.streams import object_stream, performer, posed
from ecakit_conformance._translator.subject import SIZE, TranslatorSubject
from ecakit_core.rig import FACE, JOINT_INDEX
from ecakit_core.stage import Camera, Stage

# Levels of 255 by which a pixel of the face must change to count: more than shading alone does.
_CHANGE = 24
# The share of the pixels that a shape changes in the reference that must change in an engine with other lamps.
_FACE_SHOWN = 0.4
# Levels of 255 by which a red box's red must exceed its blue under any reasonable lamps.
_REDDER = 20


def picture(subject: TranslatorSubject) -> str:
    stream = object_stream()
    size = (322, 243)  # Rows that are no multiple of 4 bytes or pixels show a wrong stride.
    (taken,) = subject.film(stream.stage, stream.moments[:1], size=size)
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


def face(subject: TranslatorSubject) -> str:
    character = performer()
    _, height, depth = character.skeleton.rest_positions()[JOINT_INDEX["l_eyeball_joint"]].tolist()
    stage = Stage((character,), camera=Camera((0.0, height, depth + 0.85), (0.0, height - 0.02, depth), 22.0))
    neutral = posed(character, {})
    shapes = ("jawOpen", "eyeBlinkLeft")
    shown = [replace(neutral, face=np.array([name == shape for name in FACE], np.float32)) for shape in shapes]
    # Each face is held for two frames. Only in a late engine do the two pictures differ.
    moments = [(frame,) for frame in (neutral, *shown, neutral) for _ in range(2)]
    _, plain, *pictures, _, last = subject.film(stage, moments)
    reference = draw(stage, [neutral], SIZE)
    for shape, frame, first, second in zip(shapes, shown, pictures[::2], pictures[1::2], strict=True):
        expected = draw(stage, [frame], SIZE)
        wanted, found = difference(expected, reference) > _CHANGE, difference(first, plain) > _CHANGE
        subject.comparisons.append(compare(f"What {shape} changes", expected, first, wanted, found))
        settled = difference(second, plain) > _CHANGE
        if settled[wanted].mean() < _FACE_SHOWN:
            if settled[wanted[:, ::-1]].mean() >= _FACE_SHOWN:
                raise Failure(f"left and right are swapped in the face: {shape} shows on the character's right")
            raise Failure(f"the face is ignored in the picture: {shape} at 1 does not show; apply the morphs")
        if found[wanted].mean() < _FACE_SHOWN:
            raise Failure(f"the morphs are a frame late: {shape} shows only in the picture after its own")
        if (difference(last, plain) > _CHANGE)[wanted].mean() >= _FACE_SHOWN:
            raise Failure(f"{shape} still shows after its weight has returned to 0")
    return f"{' and '.join(shapes)} show where they should, in their own frames"
