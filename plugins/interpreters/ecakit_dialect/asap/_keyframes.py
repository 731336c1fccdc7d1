"""Asap's interpolators and noise as MURML key frames."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from lxml import etree

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import MURML
from ecakit_dialect._elements import take
from ecakit_dialect._names import Names
from ecakit_names import data_file

Frames = list[tuple[float, dict[str, Sequence[float]]]]
"""Each time, with three degrees for each joint or one weight for each face shape."""

# Seconds that the body is given to reach a first frame at time 0.
_LEAD = 0.3
# Seconds from one turning point of noise to the next at the least. Quicker noise would be a tremor.
_QUICKEST_NOISE = 0.4


def table(name: str) -> dict[str, Any]:
    entries: dict[str, Any] = data_file("ecakit_dialect", "asap.toml")[name]
    return entries


def morph_lexeme(name: str) -> str | None:
    return next((lexeme for word, lexeme in table("morphs").items() if word in name.lower()), None)


def write_frames(parent: Element, frames: Frames) -> None:
    for tag in ("murml-description", "dynamic", "keyframing", "phase"):
        parent = etree.SubElement(parent, f"{{{MURML}}}{tag}")
    lead = 0 if frames[0][0] else _LEAD
    for time, values in frames:
        frame = etree.SubElement(parent, f"{{{MURML}}}frame", ftime=f"{time + lead:.4f}")
        groups = (f"({name} {len(each)} {' '.join(f'{n:.3f}' for n in each)})" for name, each in values.items())
        etree.SubElement(frame, f"{{{MURML}}}posture").text = " ".join(groups)


def _rows(interpolator: Element, width: int) -> list[list[float]]:
    try:
        numbers = [float(word) for word in (interpolator.text or "").split()]
    except ValueError:
        numbers = []
    if not width or not numbers or len(numbers) % (width + 1) or not all(abs(number) < 1e6 for number in numbers):
        raise InputError(f"each key frame must be a time and then {width or 'the'} numbers for its parts")
    return [numbers[n : n + width + 1] for n in range(0, len(numbers), width + 1)]


def body_frames(interpolator: Element) -> Frames:
    """From a `SkeletonInterpolator`. Translations and the other channels besides rotation are passed over."""
    joints, encoding = (take(interpolator, "parts") or "").split(), (take(interpolator, "encoding") or "R").upper()
    rotations = (take(interpolator, "rotationencoding") or "quaternions").lower()
    if not (found := re.fullmatch(r"(T1|T)?R([SVW]*)", encoding)):
        raise InputError(f'the encoding "{encoding}" has no rotations; use "R" or "T1R"')
    root, before = 3 * (found[1] == "T1"), 3 * (found[1] == "T")
    size = before + 4 + 3 * len(found[2])
    frames: Frames = []
    for time, *values in _rows(interpolator, root + size * len(joints)):
        turns = (values[root + n * size + before :][:4] for n in range(len(joints)))
        frames.append((time, {joint: _angles(turn, rotations) for joint, turn in zip(joints, turns, strict=True)}))
    return frames


def _angles(turn: Sequence[float], encoding: str) -> tuple[float, float, float]:
    """Degrees of roll about Z, pitch about X and yaw about Y, applied in that order."""
    if encoding.startswith("axisangle"):
        scale = math.sin(turn[3] / 2) / (math.hypot(*turn[:3]) or 1)
        turn = (math.cos(turn[3] / 2), *(scale * each for each in turn[:3]))
    elif encoding == "xyzw":
        turn = (turn[3], *turn[:3])
    w, x, y, z = (each / (math.hypot(*turn) or 1) for each in turn)
    roll = math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z))
    pitch = math.asin(min(max(2 * (w * x - y * z), -1), 1))
    yaw = math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))
    return math.degrees(roll), math.degrees(pitch), math.degrees(yaw)


def face_frames(interpolator: Element, kind: str, names: Names) -> Frames:
    """From a `FaceInterpolator`. A part that has no shape keeps its name, for the compiler to warn of."""
    parts = (take(interpolator, "parts") or "").split()
    frames: Frames = []
    for time, *values in _rows(interpolator, len(parts)):
        weights: dict[str, float] = {}
        for part, value in zip(parts, values, strict=True):
            for shape, weight in _shapes(part, value, kind, names):
                weights[shape] = min(max(weights.get(shape, 0), weight), 1)
        frames.append((time, {shape: (weight,) for shape, weight in weights.items()}))
    return frames


def _shapes(part: str, value: float, kind: str, names: Names) -> Iterator[tuple[str, float]]:
    number, _, side = part.lower().partition(".")
    if kind == "FACS" and (shape := table("units").get(number)):
        yield shape.replace("*", side.title() if side in ("left", "right") else ""), value
    elif kind == "FAPS" and part in table("faps"):
        more, less, full = table("faps")[part]
        yield more, value / full
        yield less or more, -value / full if less else 0
    elif kind == "MORPH":
        match = names.face(part.lower())
        yield (
            morph_lexeme(part) or (match.lexeme if match and match.fit == "known" else re.sub("[()]", "", part)),
            value,
        )
    else:
        yield f"{kind}_{number}", value


def noise_frames(joint: str, settings: Mapping[str, float], duration: float, seed: str) -> Frames:
    """A smooth wander through random angles. `settings` are Asap's, in radians and hertz."""
    frequency = max(settings.get(f"basefreq{axis}", 0) for axis in "xyz") or 1
    steps, random = max(round(duration / max(1 / frequency, _QUICKEST_NOISE)), 2), Random(seed)

    def angle(axis: str) -> float:
        amplitude = settings.get(f"baseamplitude{axis}", 0.5 * (axis == "x"))
        # Perlin's noise seldom passes half of its amplitude.
        return math.degrees(min(max(settings.get(f"offset{axis}", 0) + amplitude * random.uniform(-0.5, 0.5), -1), 1))

    return [(duration * n / (steps + 1), {joint: [angle(axis) for axis in "zxy"]}) for n in range(1, steps + 1)]
