"""Telling the viewer how to drive the bones that a frame does not name."""

import json
import struct
from dataclasses import asdict

from ecakit_avatar import avatar_for
from ecakit_core.stage import Stage

# The file's magic, version and length, then its first chunk's length and kind.
_START = struct.Struct("<4sIII4s")


def rigged(glb: bytes, stage: Stage) -> bytes:
    """The stage's GLB with each character's twist bones, spring bones and colliders in its node's `extras`.

    The scene's `extras.follows` is the camera's.
    """
    magic, version, _, length, kind = _START.unpack_from(glb)
    document, rest = json.loads(glb[_START.size : _START.size + length]), glb[_START.size + length :]
    avatars = {character.id: avatar_for(character) for character in stage.characters}
    for node in document["nodes"]:
        if avatar := avatars.get(node.get("extras", {}).get("character")):
            node["extras"] |= {
                "twists": [asdict(bone) for bone in avatar.twist_bones],
                "springs": [asdict(bone) for bone in avatar.spring_bones],
                "colliders": [asdict(collider) for collider in avatar.colliders],
            }
    document["scenes"][0].setdefault("extras", {})["follows"] = stage.camera.follows
    text = json.dumps(document, separators=(",", ":"), default=lambda number: number.tolist()).encode()
    text += b" " * (-len(text) % 4)
    return _START.pack(magic, version, _START.size + len(text) + len(rest), len(text), kind) + text + rest
