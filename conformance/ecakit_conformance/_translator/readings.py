"""Joints, face weights and objects, as the translator reads them back from its engine."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import numpy as np

from ecakit_conformance._check import Failure
from ecakit_conformance._translator.mistakes import OTHER_SIDE, misplaced, misposed
from ecakit_conformance._translator.props import mishandled, poses_at
from ecakit_conformance._translator.streams import Stream, body_stream, face_stream, object_stream, pair_stream
from ecakit_conformance._translator.subject import TranslatorSubject
from ecakit_conformance._translator.world import world_stream
from ecakit_core.errors import unknown
from ecakit_core.frame import Frame
from ecakit_core.plugin import ReadBack
from ecakit_core.rig import FACE, FACE_INDEX, JOINTS, PARENTS
from ecakit_core.rotation import Floats
from ecakit_core.stage import Character

_Value = TypeVar("_Value")

# Meters. Too little to see, and a thousand times the rounding of 32-bit floats along an arm.
_POSITION = 0.001
# A hundredth of a shape is too little to see, and allows for weights that are kept in a byte.
_WEIGHT = 0.01
# A mistake is named if making it on purpose leaves no more than this share of the error.
_EXPLAINED = 0.1

_OTHER_CHEEK = [
    FACE_INDEX[name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")] for name in FACE
]


def joints(subject: TranslatorSubject) -> str:
    return _compare_joints(*subject.read_backs(body_stream))


def two_characters(subject: TranslatorSubject) -> str:
    return _compare_joints(*subject.read_backs(pair_stream))


def travel(subject: TranslatorSubject) -> str:
    return _compare_joints(*subject.read_backs(world_stream))


def _compare_joints(stream: Stream, held: list[ReadBack]) -> str:
    worst = 0.0
    # The first frame comes last, because only the others can show that a translator is a frame late.
    for number in (*range(1, len(held)), 0):
        for index, character in enumerate(stream.stage.characters):
            frame = stream.moments[number][index]
            own = _entry(held[number].joints, "joints", character.id)
            actual = np.array([_entry(own, f'joints["{character.id}"]', joint) for joint in JOINTS], float)
            errors = np.linalg.norm(actual - _places(character, frame), axis=1)
            if not errors.max() <= _POSITION:
                cause = _why_misposed(stream, number, index, actual)
                miss = f"{JOINTS[errors.argmax()]} of {character.id} is {errors.max() * 1000:.1f} mm off"
                raise Failure(f"{cause}. In frame {number}, {miss} (limit {_POSITION * 1000:g} mm)")
            worst = max(worst, errors.max())
    return f"every joint is within {worst * 1000:.3f} mm in {len(held)} frames (limit {_POSITION * 1000:g} mm)"


def _places(character: Character, frame: Frame) -> Floats:
    return character.skeleton.pose(frame.rotations, frame.root)[1]


def _why_misposed(stream: Stream, number: int, index: int, actual: Floats) -> str:
    character, frames = stream.stage.characters[index], stream.moments[number]
    frame, previous = frames[index], stream.moments[number - 1][index] if number else None
    expected = _places(character, frame)
    guesses = [(cause, _places(character, wrong)) for cause, wrong in misposed(frame, previous, character.skeleton)]
    guesses += misplaced(expected)
    guesses.append(("left and right are swapped in the joints' names", expected[OTHER_SIDE]))
    guesses.append(("the character's place on the stage is added to the root", expected + character.position))
    guesses += [
        ("it gets another character's frames", _places(character, each)) for each in frames if each is not frame
    ]
    guesses.append(("the root is in the wrong place", expected - expected[0] + actual[0]))
    first = int(np.argmin(np.linalg.norm(actual - expected, axis=1) <= _POSITION))
    unexplained = "the root is in the wrong place"
    if first:
        unexplained = f"the rotation of {JOINTS[PARENTS[first]]} or the offset of {JOINTS[first]} is wrong"
    return _explain(actual, expected, guesses) or unexplained


def face(subject: TranslatorSubject) -> str:
    stream, held = subject.read_backs(face_stream)
    character = stream.stage.characters[0].id
    names = list(_entry(held[0].face, "face", character))
    if not names:
        raise Failure("the face is ignored: read_back() gives no weights; give every shape's, even at 0")
    if strangers := [name for name in names if name not in FACE_INDEX]:
        raise Failure(f"read_back() must use COL's names: there is {unknown('face weight', strangers[0], FACE)}")
    shapes = [FACE_INDEX[name] for name in names]
    sent = np.array([frames[0].face for frames in stream.moments], float)
    actual = np.array([[_entry(each.face, "face", character).get(name, 0.0) for name in names] for each in held])
    errors = np.abs(actual - sent[:, shapes])
    if errors.max() <= _WEIGHT:
        return f"all {len(names)} weights that it has shapes for are within {errors.max():.4f} (limit {_WEIGHT:g})"
    latest = sent.copy()
    for number in range(1, len(sent)):
        latest[number] = np.where(sent[number] > 0, sent[number], latest[number - 1])
    guesses = {
        "the face is ignored: every weight stays 0": sent * 0,
        "the face is a frame late: it matches the previous frame": np.vstack([sent[:1] * 0, sent[:-1]]),
        "left and right are swapped in the face": sent[:, _OTHER_CHEEK],
        "a weight that returns to 0 keeps its last value": latest,
        "only the first frame's face is applied": sent * 0 + sent[0],
        "the weights run from 0 to 100, not from 0 to 1": sent * 100,
    }
    # What a late face shows first depends on how it starts.
    cause = _explain(actual[1:], sent[1:, shapes], ((cause, wrong[1:, shapes]) for cause, wrong in guesses.items()))
    number, shape = divmod(int(errors.argmax()), len(names))
    miss = f"{names[shape]} is {actual[number, shape]:.2f}, not {sent[number, shapes[shape]]:.2f}"
    raise Failure(
        f"{cause or 'weights go to the wrong shapes; they are in the order of rig.FACE'}. In frame {number}, {miss}"
    )


def objects(subject: TranslatorSubject) -> str:
    stream, held = subject.read_backs(object_stream)
    starts = {thing.id: thing.position for thing in stream.stage.objects}
    places, worst = dict(starts), 0.0
    for number, (frame,) in enumerate(stream.moments):
        before = dict(places)
        places |= {pose.id: pose.position for pose in frame.objects}
        for name, place in places.items():
            actual = np.array([_entry(held[number].objects, "objects", name)], float)
            error = float(np.linalg.norm(actual - place))
            worst = max(worst, error)
            if error <= _POSITION:
                continue
            holder = next((pose.holder for pose in frame.objects if pose.id == name), None)
            guesses = [
                ("it is at its place on the stage, so the frames' objects are ignored", np.array([starts[name]])),
                ("it is a frame late", np.array([before[name]])),
                *misplaced(np.array([place])),
            ]
            if holder:
                cause = f"a held object's pose is in the world, and not relative to its holder {holder}"
            elif place == starts[name]:
                cause = "an object that no frame has moved must be at its place on the stage"
            else:
                cause = "an object with no holder is free, and must stay where it was put"
            cause = _explain(actual, np.array([place]), guesses) or cause
            raise Failure(f'the object "{name}" is {error * 1000:.1f} mm off in frame {number}: {cause}')
    return f"objects at rest, held and put down are within {worst * 1000:.3f} mm (limit {_POSITION * 1000:g} mm)"


def object_changes(subject: TranslatorSubject) -> str:
    stream, held = subject.read_backs(world_stream)

    def difference(stream: Stream) -> str | None:
        for number, reading in enumerate(held):
            places = {name: pose.position for name, pose in poses_at(stream, number).items() if pose.visible}
            for name in sorted({*places, *reading.objects}):
                if name not in places or name not in reading.objects:
                    return f'In frame {number}, read_back().objects {"lacks" if name in places else "has"} "{name}"'
                if not (error := np.linalg.norm(np.subtract(reading.objects[name], places[name]))) <= _POSITION:
                    return f'In frame {number}, "{name}" is {error * 1000:.1f} mm off'
        return None

    if fault := difference(stream):
        cause = next((cause for cause, wrong in mishandled(stream) if not difference(wrong)), None)
        raise Failure(f"{cause or 'it must hold the visible objects, each at its latest pose'}. {fault}")
    return f"objects that are added, shown, hidden and handed over are within {_POSITION * 1000:g} mm"


def _entry(held: Mapping[str, _Value], field: str, name: str) -> _Value:
    if name not in held:
        raise Failure(f'read_back().{field} lacks "{name}"; it has {", ".join(map(str, list(held)[:4])) or "nothing"}')
    return held[name]


def _explain(actual: Floats, expected: Floats, guesses: Iterable[tuple[str, Floats]]) -> str | None:
    """The first of the guesses that comes near what was found."""
    allowed = _EXPLAINED * np.abs(actual - expected).max()
    return next((cause for cause, guess in guesses if np.abs(actual - guess).max() <= allowed), None)
