"""The GLB container: lists of JSON objects, and the arrays that they point to."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import OutputError

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963

_COMPONENTS = {"u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {(): "SCALAR", (2,): "VEC2", (3,): "VEC3", (4,): "VEC4", (4, 4): "MAT4"}
_LARGEST = 2**32 - 1


class Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = {}
        self._chunks: list[bytes] = []
        self._length = 0

    def copy(self) -> "Document":
        """What is added to the copy is not added to this."""
        other = Document()
        other.lists = {kind: list(items) for kind, items in self.lists.items()}
        other._chunks, other._length = list(self._chunks), self._length
        return other

    def add(self, kind: str, item: Json) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": self._length, "byteLength": len(data)}
        self._chunks.append(data + bytes(-len(data) % 4))
        self._length += len(self._chunks[-1])
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def accessor(self, values: NDArray[Any], target: int | None = None, *, code: str = "f4") -> int:
        """`code` is numpy's for the type to store."""
        stored = values.astype(f"<{code}")
        return self.add(
            "accessors", _described(stored, len(stored)) | {"bufferView": self.view(stored.tobytes(), target)}
        )

    def sparse_accessor(self, count: int, rows: NDArray[np.int32], values: NDArray[np.float32]) -> int:
        """`count` rows of zeros, but for `values` at `rows`."""
        dense = np.zeros((count, values.shape[1]), "<f4")
        dense[rows] = values
        accessor = _described(dense, count)
        # One row is always stored, as some readers refuse an accessor with no data at all.
        kept = np.flatnonzero(dense.any(1)) if dense.any() else np.zeros(1, int)
        indices = {"bufferView": self.view(kept.astype("<u4").tobytes()), "componentType": _COMPONENTS["u4"]}
        stored = {"bufferView": self.view(dense[kept].tobytes())}
        return self.add("accessors", accessor | {"sparse": {"count": len(kept), "indices": indices, "values": stored}})

    def to_bytes(self) -> bytes:
        head = {"asset": {"version": "2.0", "generator": "ecakit"}, "scene": 0}
        buffers = {"buffers": [{"byteLength": self._length}]} if self._length else {}
        text = json.dumps(head | self.lists | buffers, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        length = 20 + len(text) + (8 + self._length if self._length else 0)
        if length > _LARGEST:
            raise OutputError("a .glb file holds at most 4 GB; export a shorter script, or lower --fps")
        binary = [struct.pack("<I4s", self._length, b"BIN\0"), *self._chunks] if self._length else []
        return b"".join([struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON"), text, *binary])


def _described(values: NDArray[Any], count: int) -> Json:
    accessor = {"componentType": _COMPONENTS[values.dtype.str[1:]], "type": _TYPES[values.shape[1:]], "count": count}
    if values.shape[1:] not in ((), (3,)):  # Only times and positions must have bounds.
        return accessor
    columns = np.ascontiguousarray(values.reshape(count, -1).T)
    return accessor | {"min": columns.min(1).tolist(), "max": columns.max(1).tolist()}
