"""The mapping file, in which a user overrides what would be guessed about a model."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import Floats
from ecakit_core.source import Source
from ecakit_core.tomltable import Table

VERSION = 1
FACINGS = {
    f"{sign}{name}": axis * way
    for name, axis in zip("xyz", np.eye(3), strict=True)
    for sign, way in (("+", 1), ("-", -1))
}

_SETTINGS = ("version", "model", "height", "facing", "bones", "face")
_HEIGHTS = (0.1, 10.0)  # Meters.
_STRONGEST = 10


def mapping_beside(model: Path) -> Path:
    return model.with_name(f"{model.name}.toml")


@dataclass(frozen=True, eq=False)
class Overrides:
    """`bones` are a node's name, its number, or "" for none. `face` has the model's shapes and their weights."""

    source: Source = field(default_factory=lambda: Source(""))
    model: str = ""
    height: float | None = None
    facing: Floats | None = None
    bones: Mapping[str, str | int] = field(default_factory=dict)
    face: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def error(self, cause: str, key: str = "") -> InputError:
        return _error(self.source, cause, key)

    def nodes(self, model: Model) -> dict[str, int | None]:
        """The node of each joint, once every name in the file has been checked against the model."""
        shapes = dict.fromkeys(morph.name for part in model.parts for morph in part.mesh.morphs)
        for weight, mix in self.face.items():
            for shape in (shape for shape in mix if shape not in shapes):
                raise self.error(f"{model.path.name} has {unknown('shape', shape, shapes)}", weight)
        nodes: dict[str, int | None] = {}
        for joint, bone in self.bones.items():
            found = [node for node, name in enumerate(model.names) if bone in (node, name)] if bone != "" else [None]
            if not found:
                raise self.error(f"{model.path.name} has {unknown('bone', str(bone), model.names)}", joint)
            if len(found) > 1:
                raise self.error(f'several bones are called "{bone}"; give one of the numbers {found}', joint)
            if twin := next((other for other, node in nodes.items() if node is not None and node == found[0]), None):
                raise self.error(f'"{bone}" is given for both {twin} and {joint}; a bone can be only one joint', joint)
            nodes[joint] = found[0]
        return nodes


def read_overrides(source: Source) -> Overrides:
    source = Table.parse(source).source
    values = tomllib.loads(source.text)

    def check(holds: bool, key: str, cause: str) -> None:
        if not holds:
            raise _error(source, cause, key)

    version, height, facing = values.get("version", VERSION), values.get("height"), values.get("facing")
    check(not isinstance(version, str), "version", "version must be a number without quotes")
    check(
        version == VERSION, "version", f"this mapping is version {version!r}, and this ecakit reads version {VERSION}"
    )
    for key in values:
        check(key in _SETTINGS, key, unknown("setting", key, _SETTINGS))
    check(isinstance(values.get("model", ""), str), "model", "model must be a file's name in quotes")
    in_range = type(height) in (int, float) and _HEIGHTS[0] <= values["height"] <= _HEIGHTS[1]
    check(height is None or in_range, "height", "height must be a number of meters from 0.1 to 10, such as 1.75")
    facing = None if facing is None else str(facing).strip().lower()
    facing = f"+{facing}" if facing in ("x", "y", "z") else facing
    check(facing is None or facing in FACINGS, "facing", f"facing must be one of {', '.join(FACINGS)}, in quotes")
    for name, kind, known in (("bones", "joint", (*JOINTS, "jaw")), ("face", "face weight", FACE)):
        check(isinstance(values.get(name, {}), dict), name, f"{name} must be a table, written as [{name}]")
        for key in values.get(name, {}):
            check(key not in _SETTINGS, key, f"{key} must be at the top of the file, before any [table]")
            check(key in known, key, unknown(kind, key, known))
    for joint, bone in values.get("bones", {}).items():
        check(type(bone) in (str, int), joint, f'{joint} must be the name of a bone in quotes, or "" for none')
    face = {}
    for weight, given in values.get("face", {}).items():
        face[weight] = mix = ({given: 1.0} if given else {}) if isinstance(given, str) else given
        numbers = isinstance(mix, dict) and all(type(n) in (int, float) and abs(n) <= _STRONGEST for n in mix.values())
        check(numbers, weight, f'{weight} must be a shape in quotes, or shapes with weights: {{ "Smile" = 0.5 }}')
    direction = FACINGS[facing] if facing else None
    return Overrides(source, values.get("model", ""), height, direction, values.get("bones", {}), face)


def quoted(text: str) -> str:
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False).replace("\x7f", "\\u007f")


def _error(source: Source, cause: str, key: str) -> InputError:
    table = Table.parse(source)
    lines = (table.location(*above, key).line for above in ((), ("bones",), ("face",)))
    return InputError(cause, Location(source.name, next(filter(None, lines), 0)))
