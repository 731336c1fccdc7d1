"""A glTF file's JSON and the arrays that it describes, with every reference and size checked."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._files.reading import Reading, Unavailable

Json = dict[str, Any]

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
# Elements in one array. A film-quality body has a tenth as many corners.
_LONGEST = 20_000_000
_CUT_SHORT = "is cut short; download or export it again"


def _number(text: str) -> float:
    """glTF allows an index or a count to be written as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1 << 32 else number


class Document:
    def __init__(self, reading: Reading, data: bytes) -> None:
        self.reading = reading
        text, self._binary = self._chunks(memoryview(data)) if data.startswith(b"glTF") else (data, None)
        try:
            decoded = text.decode(json.detect_encoding(text), "replace").rstrip("\0")
            self.json: Json = json.loads(decoded, parse_float=_number)
        except json.JSONDecodeError as error:
            if "}" not in error.doc[error.pos :] or error.msg.startswith("Unterminated"):
                raise reading.error(f"the file {_CUT_SHORT}") from error
            raise reading.damaged(f"its JSON cannot be read ({error.msg})", error.lineno) from error
        if "asset" not in self.json:
            raise reading.error('this is JSON but not a glTF model, which has an "asset"; name the model\'s file')
        if not str(self.json["asset"].get("version", "2")).startswith("2"):
            raise reading.error(f"this is glTF {self.json['asset']['version']}; export it as glTF 2.0")
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}
        self._floats: dict[int, NDArray[np.float32]] = {}

    def _chunks(self, data: memoryview) -> tuple[bytes, memoryview | None]:
        if len(data) < 20:
            raise self.reading.error(f"the file {_CUT_SHORT}")
        version, length, text_length = struct.unpack_from("<III", data, 4)
        if version != 2:
            raise self.reading.error(f"this is glTF {version}; export it as glTF 2.0")
        if length > len(data):
            raise self.reading.error(f"the file has {len(data):,} of its {length:,} bytes and {_CUT_SHORT}")
        rest = data[20 + text_length : length]
        return bytes(data[20 : 20 + text_length]), rest[8:] if bytes(rest[4:8]) == b"BIN\0" else None

    def index(self, kind: str, index: object) -> int:
        """`index`, if it counts one of the file's `kind`, such as "nodes"."""
        count = len(self.json.get(kind, ()))
        if type(index) is not int or not 0 <= index < count:
            raise self.reading.damaged(f"it refers to number {index!r:.20} of its {kind}, and has {count}")
        return index

    def item(self, kind: str, index: object) -> Json:
        number = self.index(kind, index)
        found: Json = self.json[kind][number]
        return found

    def view(self, index: int) -> memoryview:
        """The bytes of a buffer view, unpacked."""
        view = self.item("bufferViews", index)
        if index not in self._views:
            extensions = view.get("extensions", {})
            if packed := next((extensions[name] for name in _MESHOPT if name in extensions), None):
                self._views[index] = self._unpack(packed, index)
            else:
                self._views[index] = self._slice(view)
        return self._views[index]

    def _unpack(self, packed: Json, index: int) -> memoryview:
        from ecakit_avatar._files.meshopt import decode

        count, stride = self._count(packed, f"buffer view {index}"), int(packed["byteStride"])
        self.reading.reserve(4 * count * stride, f"buffer view {index}")
        try:
            return memoryview(decode(bytes(self._slice(packed)), count, stride, packed["mode"], packed.get("filter")))
        except (ValueError, IndexError) as error:
            raise self.reading.damaged(f"the meshopt data of buffer view {index} cannot be unpacked") from error

    def _slice(self, view: Json) -> memoryview:
        index = view["buffer"]
        uri = self.item("buffers", index).get("uri")
        name = f'its data file "{uri[-120:]}"' if uri and not uri.startswith("data:") else "its data"
        if index not in self._buffers:
            try:
                self._buffers[index] = memoryview(self.reading.linked(uri) if uri else self._binary or b"")
            except Unavailable as error:
                raise self.reading.error(f"{name} {error}; put a good copy beside the model, or use a .glb") from error
        start, length = view.get("byteOffset", 0), view["byteLength"]
        if min(start, length) < 0 or start + length > len(self._buffers[index]):
            raise self.reading.error(f"{name} {_CUT_SHORT}")
        return self._buffers[index][start : start + length]

    def _count(self, owner: Json, what: str) -> int:
        count = owner["count"]
        if type(count) is not int or not 0 <= count <= _LONGEST:
            raise self.reading.damaged(f"{what} claims {count!r:.20} elements")
        return count

    def _elements(self, place: Json, component: int, count: int, width: int, what: str) -> NDArray[Any]:
        data, kind = self.view(place["bufferView"]), np.dtype(_COMPONENTS[component])
        size, start = kind.itemsize * width, place.get("byteOffset", 0)
        stride = self.json["bufferViews"][place["bufferView"]].get("byteStride") or size
        if start < 0 or stride < size or start + stride * (count - 1) + size > len(data):
            raise self.reading.damaged(f"{what} reaches beyond its data")
        return np.ndarray((count, width), kind, data, start, (stride, kind.itemsize))

    def stored(self, index: int) -> NDArray[Any]:
        """An accessor's elements (count, width) in the type that the file has them in."""
        accessor, what = self.item("accessors", index), f"accessor {index}"
        count, width, component = self._count(accessor, what), _WIDTHS[accessor["type"]], accessor["componentType"]
        self.reading.reserve(4 * count * width, what)
        if "bufferView" in accessor:
            values = self._elements(accessor, component, count, width, what)
        else:
            values = np.zeros((count, width), _COMPONENTS[component])
        if sparse := accessor.get("sparse"):
            changed = self._count(sparse, what)
            rows = self._elements(sparse["indices"], sparse["indices"]["componentType"], changed, 1, what)[:, 0]
            if changed and rows.max() >= count:
                raise self.reading.damaged(f"{what} changes element {rows.max()}, and has {count}")
            values = values.copy()
            values[rows] = self._elements(sparse["values"], component, changed, width, what)
        return values

    def floats(self, index: int) -> NDArray[np.float32]:
        """An accessor's elements (count, width) as the numbers that they stand for. The array is shared."""
        if index not in self._floats:
            self._floats[index] = self.dequantized(self.stored(index), index)
        return self._floats[index]

    def dequantized(self, stored: NDArray[Any], index: int) -> NDArray[np.float32]:
        values = stored.astype(np.float32)
        if stored.dtype.kind == "f":
            self.reading.check_finite(values, f"accessor {index}")
        elif self.item("accessors", index).get("normalized"):
            values = np.maximum(values / np.float32(np.iinfo(stored.dtype).max), -1)
        return values
