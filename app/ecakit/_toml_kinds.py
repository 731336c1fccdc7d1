"""Telling which of ecakit's kinds of file a TOML file is, from its sections."""

from pathlib import Path
from typing import Literal

from ecakit_core.source import Source
from ecakit_core.tomltable import Table

Kind = Literal["scene", "visemes", "waiting", "avatar", "lexicon", "rules"]

# The first kind that has one of the file's keys is the file's.
_KEYS: dict[Kind, tuple[str, ...]] = {
    "scene": ("characters",),
    "visemes": ("visemes",),
    "waiting": ("states", "state", "events", "builtin", "calm", "patience"),
    "avatar": ("looks", "model", "bones", "face"),
    "lexicon": ("intentions",),
    "rules": ("rules", "moods", "tags", "emoji", "actions", "function_words"),
}
_MODELS = (".glb", ".gltf", ".vrm", ".fbx", ".x3d")


def toml_kind(path: Path) -> Kind:
    """A mapping file beside its model may have none of the keys, and is known by its name."""
    document = Table.parse(Source.from_file(path))
    usual: Kind = "avatar" if Path(path.stem).suffix.lower() in _MODELS else "scene"
    return next((kind for kind, keys in _KEYS.items() if any(key in document for key in keys)), usual)
