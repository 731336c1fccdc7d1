"""The meshes of a glTF file that Draco has compressed."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files.gltf_document import Document, Json
from ecakit_avatar._files.native import run_native
from ecakit_avatar._files.reading import Reading

EXTENSION = "KHR_draco_mesh_compression"

# Triangles (t, 3), and the attributes (v, width) by Draco's numbers for them.
Unpacked = tuple[NDArray[Any], dict[int, NDArray[Any]]]


def unpack(document: Document, primitives: Iterable[Json]) -> dict[int, Unpacked]:
    """What the compressed ones among these primitives hold, by their buffer view."""
    views = {
        each["extensions"][EXTENSION]["bufferView"] for each in primitives if EXTENSION in each.get("extensions", ())
    }
    if not views:
        return {}
    streams = {view: bytes(document.view(view)) for view in views}
    return run_native(document.reading, "DracoPy", "a Draco mesh", _decode, document.reading, streams)


def _decode(reading: Reading, streams: dict[int, bytes]) -> dict[int, Unpacked]:
    import DracoPy

    unpacked = {}
    for view, stream in streams.items():
        mesh = DracoPy.decode(stream)
        triangles = np.asarray(mesh.faces).reshape(-1, 3)
        attributes = {each["unique_id"]: np.asarray(each["data"]) for each in mesh.attributes}
        reading.reserve(sum(each.nbytes for each in (triangles, *attributes.values())), "its Draco meshes")
        unpacked[view] = triangles, attributes
    return unpacked
