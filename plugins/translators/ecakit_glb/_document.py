"""The GLB container: lists of JSON objects, and the arrays that they point to."""

import json
import shutil
import struct
from io import BytesIO
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import OutputError

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963

_COMPONENTS = {"u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {(): "SCALAR", (2,): "VEC2", (3,): "VEC3", (4,): "VEC4", (4, 4): "MAT4"}
_LARGEST = 2**32 - 1


class Document:
    """Its arrays wait in `buffer`, an empty file, or else in memory."""

    def __init__(self, buffer: IO[bytes] | None = None) -> None:
        self.lists: dict[str, list[Json]] = {}
        self._buffer = buffer or BytesIO()
        self._length = 0

    def copy(self, buffer: IO[bytes]) -> "Document":
        """What is added to the copy is not added to this."""
        other = Document(buffer)
        other.lists = {kind: list(items) for kind, items in self.lists.items()}
        other._length = self._length
        self._copy_arrays(buffer)
        return other

    def add(self, kind: str, item: Json) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": self._length, "byteLength": len(data)}
        self._length += self._buffer.write(data) + self._buffer.write(bytes(-len(data) % 4))
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def accessor(self, values: NDArray[Any], target: int | None = None, *, code: str = "f4") -> int:
        """`code` is numpy's for the type to store."""
        stored = values.astype(f"<{code}", copy=False)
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
        self.write(file := BytesIO())
        return file.getvalue()

    def write(self, file: IO[bytes]) -> None:
        head = {"asset": {"version": "2.0", "generator": "ecakit"}, "scene": 0}
        buffers = {"buffers": [{"byteLength": self._length}]} if self._length else {}
        text = json.dumps(head | self.lists | buffers, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        length = 20 + len(text) + (8 + self._length if self._length else 0)
        if length > _LARGEST:
            raise OutputError("a .glb file holds at most 4 GB; export a shorter script, or lower --fps")
        file.write(struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON") + text)
        if self._length:
            file.write(struct.pack("<I4s", self._length, b"BIN\0"))
            self._copy_arrays(file)

    def _copy_arrays(self, file: IO[bytes]) -> None:
        self._buffer.seek(0)
        shutil.copyfileobj(self._buffer, file)


def _described(values: NDArray[Any], count: int) -> Json:
    accessor = {"componentType": _COMPONENTS[values.dtype.str[1:]], "type": _TYPES[values.shape[1:]], "count": count}
    if values.shape[1:] not in ((), (3,)):  # Only times and positions must have bounds.
        return accessor
    columns = np.ascontiguousarray(values.reshape(count, -1).T)
    return accessor | {"min": columns.min(1).tolist(), "max": columns.max(1).tolist()}
