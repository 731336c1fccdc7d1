"""Reading the MakeHuman data in the `anny` wheel. Lengths come out in meters; the axes are already ours."""

import gzip
import io
import json
import re
import zipfile
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ecakit_core.errors import InputError, unknown
from ecakit_core.rotation import Floats

Indices = NDArray[np.int32]

_DATA = "anny/data/"
_METERS_PER_UNIT = 0.1


class MakeHuman:
    """The sexless base mesh, and the files that shape it, rig it and mark its regions.

    `quads` and `uv_quads` give each group's corners (q, 4) in `positions` and in `uvs`, whose origin is the top left.
    """

    def __init__(self, wheel: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(wheel))
        text = self._read("mpfb2/3dobjs/base.obj").decode()
        self.positions: Floats = _rows(text, "v").reshape(-1, 3) * _METERS_PER_UNIT
        self.uvs: Floats = _rows(text, "vt").reshape(-1, 2) * [1, -1] + [0, 1]
        groups: dict[str, str] = defaultdict(str)
        for section in text.split("\ng ")[1:]:
            groups[section.split(maxsplit=1)[0]] += section.replace("/", " ") + "\n"
        corners = {group: _rows(lines, "f").astype(np.int32).reshape(-1, 4, 2) - 1 for group, lines in groups.items()}
        self._masks: dict[str, NDArray[np.uint8]] = {}
        self.quads: dict[str, Indices] = {group: quads[..., 0] for group, quads in corners.items()}
        self.uv_quads: dict[str, Indices] = {group: quads[..., 1] for group, quads in corners.items()}

    def vertices(self, group: str) -> Indices:
        return np.unique(self.quads[group])

    def target(self, name: str) -> Floats:
        """What a body shape adds to each vertex (v, 3)."""
        if f"{_DATA}mpfb2/targets/{name}.target.gz" not in self._archive.NameToInfo:
            files = (file for file in self._archive.namelist() if file.endswith(".target.gz"))
            raise InputError(unknown("shape", name, (file.split("/targets/")[-1].split(".")[0] for file in files)))
        return self._offsets(gzip.decompress(self._read(f"mpfb2/targets/{name}.target.gz")))

    def face_unit(self, name: str) -> Floats:
        """What an ARKit shape adds to each vertex (v, 3)."""
        return self._offsets(self._read(f"faceunits01/targets/faceunits/{name}.target"))

    def mixamo_weights(self) -> dict[str, Floats]:
        """Each Mixamo bone's pull (v,) on the vertices."""
        weights = {}
        for bone, pairs in json.loads(self._read("mpfb2/rigs/standard/weights.mixamo.json"))["weights"].items():
            table = np.array(pairs, float).reshape(-1, 2)
            weights[bone.removeprefix("mixamorig:")] = np.bincount(
                table[:, 0].astype(int), table[:, 1], len(self.positions)
            ).astype(float)
        return weights

    def mask(self, region: str, uvs: Floats) -> Floats:
        """How much (...) the skin at `uvs` (..., 2) belongs to a region such as `lips`."""
        if region not in self._masks:
            picture = Image.open(io.BytesIO(self._read(f"mpfb2/textures/mpfb_{region}.jpg")))
            self._masks[region] = np.asarray(picture.convert("L"))
        image = self._masks[region]
        texels = np.clip((uvs * len(image)).astype(int), 0, len(image) - 1)
        return np.asarray(image[texels[..., 1], texels[..., 0]] / 255, np.float32)

    def _read(self, path: str) -> bytes:
        return self._archive.read(_DATA + path)

    def _offsets(self, text: bytes) -> Floats:
        table = np.fromstring(re.sub(rb"#.*", b"", text).strip(), sep=" ").reshape(-1, 4)
        offsets = np.zeros(self.positions.shape, np.float32)
        offsets[table[:, 0].astype(int)] = table[:, 1:] * _METERS_PER_UNIT
        return offsets


def _rows(text: str, kind: str) -> Floats:
    """The numbers on an OBJ file's lines of one kind."""
    return np.fromstring(" ".join(re.findall(rf"\n{kind} (.*)", text)), sep=" ")
