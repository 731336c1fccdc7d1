"""Avatars in the user's files: which files belong together, and what is remembered of them in the cache."""

# pathlib raises for a name that is too long, where os.path says that there is no such file.
# ruff: noqa: PTH100, PTH113, PTH123

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ecakit_avatar._cache import cache_folder, replacing
from ecakit_avatar._files.ace import is_ace, read_ace
from ecakit_avatar._retarget.mapping import Overrides, mapping_beside, read_overrides
from ecakit_core import rig, rotation
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_core.tomltable import Table

if TYPE_CHECKING:
    from ecakit_avatar._retarget.rigging import Rigging


def is_looks(path: Path) -> bool:
    """Whether the file has a `[looks]` table, and so describes a person for ecakit to build."""
    return path.suffix.lower() == ".toml" and "looks" in Table.parse(Source.from_file(path))


@dataclass(frozen=True, eq=False)
class AvatarFile:
    """`path` is what the user named: the `model`, or a mapping file for it."""

    path: Path
    model: Path
    overrides: Overrides

    @classmethod
    def at(cls, path: Path) -> Self:
        if path.suffix.lower() != ".toml":
            beside = mapping_beside(path)
            return cls(path, path, read_overrides(Source.from_file(beside)) if os.path.isfile(beside) else Overrides())
        overrides = read_overrides(Source.from_file(path))
        model = path.parent / (overrides.model or path.stem)
        if not os.path.isfile(model):
            remedy = "paths start at this file's folder" if overrides.model else 'name it here, as model = "robot.glb"'
            raise overrides.error(f"there is no model {model}; {remedy}", "model")
        return cls(path, model, overrides)

    @property
    def name(self) -> str:
        """What a character calls it, which holds in any working folder."""
        return os.path.abspath(self.path)

    def rigged(self) -> "Rigging":
        # A cached avatar needs none of this.
        from ecakit_avatar._files import read_model
        from ecakit_avatar._retarget.rigging import rig_model

        if is_ace(self.model):
            return rig_model(read_ace(self.model).model, self.name, self.overrides)
        model = read_model(self.model)
        if not model.parts:
            raise InputError("the model has no meshes; export it with its skin", Location(str(self.model)))
        return rig_model(model, self.name, self.overrides)

    def recall(self) -> tuple[Path, tuple[str, ...]] | None:
        """The cache's entry for the files as they are now, which may not exist, and the last reading's warnings."""
        try:
            files, warnings = json.loads(self._record().read_text(encoding="utf-8"))
            return self._entry(list(map(Path, files)), warnings), tuple(warnings)
        except (OSError, ValueError, TypeError):
            return None

    def remember(self, files: Sequence[Path], warnings: Sequence[str]) -> Path:
        """The entry for an avatar that was made from these files."""
        with suppress(OSError), replacing(self._record()) as record:
            record.write(json.dumps([[os.path.abspath(file) for file in files], list(warnings)]).encode())
        return self._entry(files, warnings)

    def _record(self) -> Path:
        return cache_folder() / f"file.{hashlib.sha256(os.fsencode(self.name)).hexdigest()[:16]}.json"

    def _entry(self, files: Sequence[Path], warnings: Sequence[str]) -> Path:
        digest = hashlib.sha256(_code_digest() + self.overrides.source.text.encode())
        for file in dict.fromkeys(os.path.realpath(file) for file in (self.model, *files)):
            with open(file, "rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        if text := " ".join(warnings).lower():
            # A texture that was missing may have been put in its place since.
            nearby = (*self.model.parent.glob("*.*"), *self.model.parent.glob("*/*.*"))
            digest.update(repr(sorted(path.name for path in nearby if path.name.lower() in text)).encode())
        return self._record().with_name(f"{self._record().stem}-{digest.hexdigest()[:16]}.npz")


@cache
def _code_digest() -> bytes:
    package = Path(__file__).parent.parent
    sources = [*package.glob("*.py"), *package.glob("_files/*.py"), *package.glob("_retarget/*.*")]
    sources += [Path(rig.__file__), Path(rotation.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources))).digest()
