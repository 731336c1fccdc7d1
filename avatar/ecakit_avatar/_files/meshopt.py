"""Unpacks the three kinds of stream of glTF's meshopt extensions. Bad data raises ValueError or IndexError."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_core.rotation import unit

# Values in a group, all packed at one width.
_GROUP = 16
# For each packed width, where the values of a byte lie in it.
_SHIFTS = {1: range(8), 2: (6, 4, 2, 0), 4: (4, 0)}
_FIELDS = {bits: (np.arange(256)[:, None] >> np.array(shifts)) % (1 << bits) for bits, shifts in _SHIFTS.items()}
# How many of a byte's values are all ones, which says that the true value follows the group.
_ESCAPES = {bits: bytes((fields == (1 << bits) - 1).sum(1).tolist()) for bits, fields in _FIELDS.items()}
# Entries of recent edges and recent vertices that a triangle can refer to.
_RECENT = 16


def decode(data: bytes, count: int, stride: int, mode: str, kind: str | None) -> bytes:
    """`count` elements of `stride` bytes. `kind` names the filter that was applied to attributes."""
    if mode == "ATTRIBUTES" and data[0] in (0xA0, 0xA1) and stride in range(4, 257, 4):
        return _unfilter(_attributes(data, count, stride), kind or "NONE").tobytes()
    if stride in (2, 4) and (mode, data[0]) in (("TRIANGLES", 0xE0), ("TRIANGLES", 0xE1), ("INDICES", 0xD1)):
        indices = _triangles(data, count // 3) if mode == "TRIANGLES" else _sequence(data, count)
        return np.array(indices, np.int64).astype(f"<u{stride}").tobytes()
    raise ValueError("not a known stream")


def _signed(zigzag: Any) -> Any:
    return (zigzag >> 1) ^ -(zigzag & 1)


def _attributes(data: bytes, count: int, stride: int) -> NDArray[np.uint8]:
    """The stream holds each element's difference from the last, and at its end the element before the first."""
    newer = data[0] & 1
    tail = data[-(stride + newer * stride // 4) :]
    differences, end = _differences(data, count, stride)
    if end != len(data) - max(len(tail), 24 if newer else 32):
        raise ValueError("the stream has the wrong length")
    elements = np.empty((count, stride), np.uint8)
    for word, method in enumerate(tail[stride:] if newer else bytes(stride // 4)):
        columns = slice(4 * word, 4 * word + 4)
        kind = np.dtype(("u1", "<u2", "<u4")[method & 3])
        steps, first = differences[:, columns].copy().view(kind), np.frombuffer(tail[columns], kind)
        if kind.itemsize == 4:
            turn = method >> 4
            values = np.bitwise_xor.accumulate((steps >> turn) | (steps << (32 - turn) % 32)) ^ first
        else:
            values = np.cumsum(_signed(steps), 0, dtype=kind) + first
        elements[:, columns] = values.view(np.uint8)
    return elements


def _differences(data: bytes, count: int, stride: int) -> tuple[NDArray[np.uint8], int]:
    """The bytes (count, stride), and where they end. Only finding the groups needs a loop; they unpack at once."""
    newer, block = data[0] & 1, min(256, 8192 // stride // _GROUP * _GROUP)
    escapes = {bits: data.translate(table) for bits, table in _ESCAPES.items()}
    rows = -(-count // _GROUP)
    found: dict[int, list[tuple[int, int]]] = {1: [], 2: [], 4: [], 8: []}
    place = 1
    for start in range(0, count, block):
        size = min(block, count - start)
        groups, controls = -(-size // _GROUP), place
        place += newer * stride // 4
        for column in range(stride):
            control = data[controls + column // 4] >> 2 * (column % 4) & 3 if newer else 0
            row = column * rows + start // _GROUP
            if control == 3:
                found[8] += [(row + group, place + group * _GROUP) for group in range(groups)]
                place += size
            elif control != 2:
                widths = (0, 1, 2, 4, 8)[control:] if newer else (0, 2, 4, 8)
                header = int.from_bytes(data[place : place + (groups + 3) // 4], "little")
                place += (groups + 3) // 4
                for group in range(groups if header or control else 0):
                    if bits := widths[header >> 2 * group & 3]:
                        found[bits].append((row + group, place))
                        place += _GROUP if bits == 8 else 2 * bits + sum(escapes[bits][place : place + 2 * bits])
        if place > len(data):
            raise ValueError("the stream is cut short")
    source, planes = np.frombuffer(data, np.uint8), np.zeros((stride * rows, _GROUP), np.uint8)
    for bits, places in found.items():
        targets, starts = np.array(places, np.int64).reshape(-1, 2).T
        values = source[starts[:, None] + np.arange(2 * bits)]
        if bits < 8:
            values = _FIELDS[bits].astype(np.uint8)[values].reshape(-1, _GROUP)
            escaped = values == (1 << bits) - 1
            values[escaped] = source[(starts[:, None] + 2 * bits - 1 + escaped.cumsum(1))[escaped]]
        planes[targets] = values
    return planes.reshape(stride, -1)[:, :count].T, place


def _unfilter(elements: NDArray[np.uint8], kind: str) -> NDArray[Any]:
    if kind == "NONE":
        return elements
    if kind == "EXPONENTIAL":
        words = elements.view("<i4")
        return np.asarray(np.ldexp((words << 8) >> 8, words >> 24), "<f4")
    signed = elements.view({4: "i1", 8: "<i2"}.get(elements.shape[1], "u1"))
    if signed.dtype.kind != "i":
        raise ValueError("this filter needs four components")
    values, most = signed.astype(float), np.iinfo(signed.dtype).max
    if kind == "OCTAHEDRAL":
        flat = values[:, :2] / values[:, 2:3]
        height = 1 - np.abs(flat).sum(1, keepdims=True)
        values[:, :3] = most * unit(np.hstack([flat + np.where(flat < 0, -1, 1) * np.minimum(height, 0), height]))
    elif kind == "QUATERNION":
        three = values[:, :3] / (np.sqrt(2) * (signed[:, 3:] | 3))
        largest = np.sqrt(np.maximum(0, 1 - (three * three).sum(1, keepdims=True)))
        values = most * np.take_along_axis(np.hstack([largest, three]), (np.arange(4) - signed[:, 3:]) % 4, 1)
    elif kind == "COLOR":
        unsigned = signed.view(signed.dtype.str.replace("i", "u"))
        luma, orange, green, marked = unsigned[:, 0], values[:, 1], values[:, 2], unsigned[:, 3].astype(int)
        # The highest bit of alpha only marks how many bits all four have.
        full = (1 << np.frexp(marked)[1]) - 1
        alpha = 2 * (marked & (full >> 1)) + marked % 2
        colors = np.stack([luma + orange - green, luma + green, luma - orange - green, alpha], 1)
        return np.asarray(np.rint(np.clip(colors / full[:, None], 0, 1) * (2 * most + 1)), unsigned.dtype)
    else:
        raise ValueError("not a known filter")
    return np.rint(values).astype(signed.dtype)


def _number(stream: Iterator[int]) -> int:
    number = 0
    for shift, byte in zip(range(0, 35, 7), stream, strict=False):
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise ValueError("a number has no end")


def _sequence(data: bytes, count: int) -> list[int]:
    stream, latest, indices = iter(data[1:]), [0, 0], []
    for _ in range(count):
        step, track = divmod(_number(stream), 2)
        latest[track] += _signed(step)
        indices.append(latest[track])
    return indices


def _triangles(data: bytes, count: int) -> list[int]:
    """A code for each triangle says which recent edge or vertices it shares, and where its other corners come from."""
    if len(data) < 1 + count + _RECENT:
        raise ValueError("the stream is cut short")
    stream, table = iter(data[1 + count : -_RECENT]), data[-_RECENT:]
    edges, vertices = deque([(0, 0)] * _RECENT, _RECENT), deque([0] * _RECENT, _RECENT)
    first_step = 13 if data[0] & 1 else 15
    unseen = latest = 0
    indices: list[int] = []
    for code in data[1 : 1 + count]:
        edge, third = divmod(code, 16)
        if edge < 15:
            a, b = edges[edge]
            if 0 < third < first_step:
                c = vertices[third]
            else:
                if third == 0:
                    c, unseen = unseen, unseen + 1
                else:
                    c = latest = latest + (_signed(_number(stream)) if third == 15 else (-1, 1)[third - 13])
                vertices.appendleft(c)
            edges.extendleft(((c, b), (a, c)))
        else:
            pair = table[third] if third < 14 else next(stream, 0)
            if third >= 14 and pair == 0:
                unseen = 0
            corners, fresh = [], []
            for source in (15 if third == 15 else 0, *divmod(pair, 16)):
                if source == 0:
                    fresh.append(unseen)
                    unseen += 1
                elif source == 15:
                    latest += _signed(_number(stream))
                    fresh.append(latest)
                corners.append(fresh[-1] if source in (0, 15) else vertices[source - 1])
            a, b, c = corners
            vertices.extendleft(fresh)
            edges.extendleft(((b, a), (c, b), (a, c)))
        indices += (a, b, c)
    return indices
