"""Readers of model files: glTF, VRM, X3D and FBX, told apart by their content."""

import re
import struct
from importlib import import_module
from pathlib import Path

import numpy as np

from ecakit_avatar._files.model import Model
from ecakit_avatar._files.reading import Reading

__all__ = ["Model", "read_model"]

# Bytes at the start of a file that say what it is. A text FBX file may open with a page of comments.
_HEAD = 4096
_READERS = (
    (rb"\A(glTF|\s*\{)", "gltf"),
    (rb"\AKaydara FBX Binary|\A\s*; FBX|FBXHeaderExtension:", "fbx"),
    (rb"\A\s*<", "x3d"),
)
_OTHER_KINDS = (
    (rb"\A\Z", "the file is empty; download or export it again"),
    (rb"\Aversion https://git-lfs", "this is a Git LFS pointer and not the model; run `git lfs pull`"),
    (rb"\A(PK\x03\x04|\x1f\x8b|7z|Rar!)", "this is an archive; unpack it and name the model in it"),
    (rb"\ABLENDER|\A\x28\xb5\x2f\xfd", "this is a Blender file; export it as glTF (.glb)"),
    (rb"\A#(VRML|X3D)", "of X3D only the XML encoding is read; convert the file to .x3d"),
    (rb"\A\s*HIERARCHY", "this is a BVH motion, which has no character in it; use it as a clip"),
)
# What reading raises when a field is absent or of the wrong kind. Faults that users meet have messages of their own.
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, struct.error)


def read_model(path: Path, *, meshes: bool = True) -> Model:
    """What the file holds; without `meshes`, only nodes and takes. Raises `InputError` if it cannot be used."""
    reading = Reading(path)
    data = reading.model()
    head = data[:_HEAD].removeprefix(b"\xef\xbb\xbf")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head.decode("utf-16", "replace").encode()
    reader = next((name for sign, name in _READERS if re.search(sign, head)), None)
    if reader is None:
        causes = (cause for sign, cause in _OTHER_KINDS if re.search(sign, head))
        raise reading.error(next(causes, "this is not a glTF, VRM, X3D or FBX model; export it as one of those"))
    try:
        # Numbers that overflow are found by the checks for finite values, which say where they are.
        with np.errstate(all="ignore"):
            model: Model = import_module(f"{__name__}.{reader}").read(reading, data, meshes)
    except _MALFORMED as error:
        detail = f"a field {error} is missing" if isinstance(error, KeyError) else str(error)[:120]
        raise reading.damaged(f"it does not follow its format ({detail})") from error
    return model
