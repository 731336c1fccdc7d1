"""WAV files. The standard library reads neither floats nor, before Python 3.12, the extensible header."""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from ecakit_align._signal import Floats
from ecakit_core.errors import InputError

_INTEGERS, _FLOATS, _EXTENSIBLE = 1, 3, 0xFFFE
_WIDTHS = {_INTEGERS: (1, 2, 3, 4, 8), _FLOATS: (4, 8)}
# Programs that write to a pipe cannot go back to fill in the size, and leave one of these.
_UNKNOWN_SIZES = (0, 0xFFFFFFFF)
# Bytes that are converted at once.
_BLOCK = 1 << 20


class UnknownCodingError(Exception):
    """The samples are compressed."""

    def __init__(self, rate: int) -> None:
        super().__init__(rate)
        self.rate = rate


def read_wav(file: BinaryIO) -> tuple[int, int, Iterator[Floats]]:
    """The rate, the number of samples, and blocks of them in mono on the 16-bit scale."""
    length = file.seek(0, os.SEEK_END)
    file.seek(12)
    layout = b""
    while len(header := file.read(8)) == 8:
        name, size = struct.unpack("<4sI", header)
        start = file.tell()
        if name == b"data" and len(layout) >= 16:
            break
        if name == b"fmt ":
            layout = file.read(min(size, 40))
        file.seek(start + size + size % 2)
    else:
        raise InputError("this WAV file is damaged or cut short")
    coding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", layout)
    if coding == _EXTENSIBLE:
        coding = int.from_bytes(layout[24:26], "little")
    if coding not in _WIDTHS:
        raise UnknownCodingError(rate)
    width = -(-bits // 8)
    if not channels or width not in _WIDTHS[coding]:
        raise InputError(f"this WAV file is damaged: it claims {channels} channels of {bits} bits")
    count = (length - start if size in _UNKNOWN_SIZES else min(size, length - start)) // (width * channels)
    return rate, count, _blocks(file, count, coding, width, channels)


def _blocks(file: BinaryIO, count: int, coding: int, width: int, channels: int) -> Iterator[Floats]:
    step = _BLOCK // (width * channels)
    for start in range(0, count, step):
        data = file.read(min(step, count - start) * width * channels)
        if coding == _FLOATS:
            values = np.nan_to_num(np.frombuffer(data, f"<f{width}")).clip(-1, 1) * 2**15
        elif width == 1:
            values = (np.frombuffer(data, np.uint8) - 128.0) * 2**8
        else:
            values = np.frombuffer(data, np.uint8).reshape(-1, width)[:, -2:].copy().view("<i2")
        yield values.reshape(-1, channels).mean(axis=1, dtype=np.float32)
