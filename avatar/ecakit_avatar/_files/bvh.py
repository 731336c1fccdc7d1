"""Biovision Hierarchy files: a skeleton and one take."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecakit_avatar._files.model import Model, Take
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit, check_count
from ecakit_core.rotation import Floats, about, multiply, to_matrix
from ecakit_core.source import Source

_CHANNEL = re.compile(r"([xyz])(position|rotation|scale)")
_HEADER = re.compile(r"\s*Frames\s*+:?\s*+(\d{1,9})\s*Frame\s*Time\s*+:?[ \t]*(\S+)[^\n]*", re.IGNORECASE)
_MOTION = re.compile(r"^[ \t}]*MOTION\b", re.IGNORECASE | re.MULTILINE)
_QUICKEST, _SLOWEST = 1e-4, 10.0  # Seconds a frame.


@dataclass
class _Joint:
    name: str
    parent: int
    offset: tuple[float, ...] = (0.0, 0.0, 0.0)
    channels: list[tuple[int, str]] = field(default_factory=list)


def read_bvh(path: Path) -> Model:
    """An `End Site` is a node too, named after its joint. Raises `InputError` with the line of a fault."""
    source = Source.from_file(path, largest=Limit.MOTION_FILE)
    if not re.match(r"\s*(HIERARCHY|ROOT)\b", source.text, re.IGNORECASE):
        raise InputError("this is not a BVH file, which starts with HIERARCHY", Location(source.name, 1))
    if not (motion := _MOTION.search(source.text)):
        where = Location(source.name, source.text.rstrip().count("\n") + 1)
        raise InputError("the file ends before its MOTION part; export or copy it again", where)
    joints = _read_joints(source.text[: motion.end() - len("MOTION")], source.name)
    rows = source.text.count("\n", motion.end()) - 3  # Less the header's lines.
    check_count(rows * len(joints), Limit.JOINT_FRAMES, "joints times frames in a BVH file", Location(source.name))
    step, values = _read_frames(source, motion.end(), sum(len(joint.channels) for joint in joints))
    rest = np.tile(np.eye(4), (len(joints), 1, 1))
    rest[:, :3, 3] = [joint.offset for joint in joints]
    moved = tuple(n for n, joint in enumerate(joints) if joint.channels)
    matrices = np.tile(rest[list(moved)].astype(np.float32), (len(values), 1, 1, 1))
    columns = iter(values.T)
    for place, node in enumerate(moved):
        turn = np.array([0.0, 0, 0, 1])
        for (axis, kind), column in zip(joints[node].channels, columns, strict=False):
            if kind == "rotation":
                turn = multiply(turn, about(np.eye(3)[axis], np.radians(column)))
            elif kind == "position" and (column.any() or joints[node].parent < 0):
                # A position takes the place of the offset, but some programs write zeros for a joint that has none.
                matrices[:, place, axis, 3] = column
        matrices[:, place, :3, :3] = to_matrix(turn)
    take = Take(path.stem, step * np.arange(len(values)), moved, matrices)
    names, parents = tuple(joint.name for joint in joints), tuple(joint.parent for joint in joints)
    return Model(path, names, parents, rest, takes=(take,), files=(path,))


def _read_joints(text: str, file: str) -> list[_Joint]:
    joints: list[_Joint] = []
    opened: list[int] = []
    named = False  # A joint waits for its "{".
    where = Location(file)
    for number, line in enumerate(text.split("\n"), 1):
        where = Location(file, number)
        for statement in re.split(r"([{}])|(?=\b(?:OFFSET|CHANNELS|JOINT|End Site)\s)", line):
            if not statement or not statement.strip():
                continue
            first, *words = statement.split()
            word = first.upper()
            if named != (word == "{"):
                raise InputError(f'"{{" must follow the name of a joint, and here is "{first[:40]}"', where)
            if word == "{":
                opened.append(len(joints) - 1)
                check_count(len(opened), Limit.NESTING, "levels of joints", where, "are closing braces missing?")
                check_count(len(joints), Limit.JOINTS, "joints in a BVH file", where, "export one skeleton")
                named = False
            elif word == "ROOT" or (opened and word in ("JOINT", "END")):
                parent = opened[-1] if opened else -1
                joints.append(_Joint(f"{joints[parent].name}_End" if word == "END" else " ".join(words), parent))
                named = True
            elif opened and word == "}":
                opened.pop()
            elif opened and word == "OFFSET":
                joints[opened[-1]].offset = tuple(_numbers(words, 3, "OFFSET", where))
            elif opened and word == "CHANNELS":
                joints[opened[-1]].channels = _channels(words, where)
            elif word != "HIERARCHY":
                expected = 'JOINT, OFFSET, CHANNELS, End Site or "}"' if opened else "ROOT or MOTION"
                raise InputError(f'expected {expected}, not "{first[:40]}"', where)
    if opened or named:
        raise InputError(f'the joint "{joints[opened[-1] if opened else -1].name}" has no closing "}}"', where)
    if not any(joint.channels for joint in joints):
        raise InputError("no joint has CHANNELS, so nothing moves", where)
    return joints


def _channels(words: list[str], where: Location) -> list[tuple[int, str]]:
    found = [_CHANNEL.fullmatch(word.lower()) for word in words[1:]]
    if not all(found) or words[:1] != [str(len(found))]:
        raise InputError("CHANNELS needs a count and that many names, such as: 3 Zrotation Xrotation Yrotation", where)
    return [("xyz".index(each[1]), each[2]) for each in found if each]


def _numbers(words: list[str], count: int, subject: str, where: Location) -> Floats:
    if len(words) != count:
        raise InputError(f"{subject} has {len(words)} numbers and needs {count}; export or copy the file again", where)
    try:
        values = np.array([word.replace(",", ".") for word in words], float)
    except ValueError:
        values = np.array([np.nan])
    if not (np.abs(values) < Limit.NUMBER).all():
        raise InputError(f"{subject} has a value that is not a usable number; export the file again", where)
    return values


def _read_frames(source: Source, start: int, width: int) -> tuple[float, Floats]:
    """The seconds between frames, and the values (frames, width). The rows count for more than `Frames` does."""
    line = source.text.count("\n", 0, start) + 1
    if not (header := _HEADER.match(source.text, start)):
        raise InputError('MOTION must be followed by "Frames: N" and "Frame Time: S"', Location(source.name, line))
    line += header[0].count("\n")
    where = Location(source.name, line)
    step = float(_numbers([header[2]], 1, "Frame Time", where)[0])
    if not _QUICKEST <= step <= _SLOWEST:
        raise InputError(f"Frame Time is the seconds between frames, such as 0.0333, and cannot be {step:g}", where)
    lines = enumerate(source.text[header.end() :].split("\n"), line)
    rows = [_numbers(words, width, "a frame", Location(source.name, n)) for n, text in lines if (words := text.split())]
    # Some programs count one frame too many.
    if len(rows) < max(int(header[1]) - 1, 1):
        cause = f"the file ends after {len(rows)} of its {header[1]} frames; export or copy it again"
        raise InputError(cause, Location(source.name, line + len(rows)))
    return step, np.array(rows)
