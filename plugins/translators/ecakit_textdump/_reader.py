"""What a reader of the printed text knows by its end."""

import re

from ecakit_core.plugin import ReadBack
from ecakit_core.rig import FACE
from ecakit_core.stage import Stage

_FRAME = re.compile(r"(\S+) s  (.*)")
_WEIGHT = re.compile(r"  face   (\S+) +(\S+)")
_OBJECT = re.compile(r"  object (.*) at (\S+) (\S+) (\S+)(?: turned x \S+ y \S+ z \S+)?(?: held by \S+)?( hidden)?")
_PLAYS = re.compile(r"  audio  (.*) plays from (\S+) s of (\S+) s")
_STOPS = re.compile(r"  audio  (.*) stops")


def read_dump(text: str, stage: Stage) -> ReadBack:
    """The text lists only changes, so `stage` says how things began."""
    faces = {character.id: dict.fromkeys(FACE, 0.0) for character in stage.characters}
    objects = {thing.id: thing.position for thing in stage.objects if thing.visible}
    sounds: dict[str, tuple[float, float]] = {}  # When each began, and its duration.
    time, character = 0.0, ""
    for line in text.splitlines():
        if found := _FRAME.fullmatch(line):
            time, character = float(found[1]), found[2]
        elif found := _WEIGHT.fullmatch(line):
            faces[character][found[1]] = float(found[2])
        elif found := _OBJECT.fullmatch(line):
            objects[found[1]] = float(found[2]), float(found[3]), float(found[4])
            if found[5]:
                del objects[found[1]]
        elif found := _PLAYS.fullmatch(line):
            sounds[found[1]] = time - float(found[2]), float(found[3])
        elif found := _STOPS.fullmatch(line):
            sounds.pop(found[1], None)
    playing = {name: time - began for name, (began, duration) in sounds.items() if time < began + duration}
    return ReadBack(face=faces, objects=objects, sound=playing)
