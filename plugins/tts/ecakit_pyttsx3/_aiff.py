"""The AIFF and AIFF-C files that macOS writes, which Python no longer reads."""

import struct

import numpy as np

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Sound

# By compression and bits: the samples' type, and the factor that brings them to 16 bits.
_ENCODINGS = {
    (b"NONE", 16): (">i2", 1),
    (b"twos", 16): (">i2", 1),
    (b"sowt", 16): ("<i2", 1),
    (b"fl32", 32): (">f4", 2**15),
}
# The rate is an 80-bit float: this is its exponent's bias, with the 63 bits of its fraction.
_EXPONENT_BIAS = 16383 + 63


def read_aiff(data: bytes) -> Sound:
    try:
        chunks, at = {}, 12
        while at + 8 <= len(data):
            name, size = struct.unpack_from(">4sI", data, at)
            chunks[name] = data[at + 8 : at + 8 + size]
            at += 8 + size + size % 2
        channels, frames, bits, exponent, fraction = struct.unpack_from(">HIHHQ", chunks[b"COMM"])
        kind, factor = _ENCODINGS[chunks[b"COMM"][18:22] or b"NONE", bits]
        offset = 8 + int.from_bytes(chunks[b"SSND"][:4], "big")
        wave = np.frombuffer(chunks[b"SSND"], kind, frames * channels, offset).reshape(frames, channels).mean(axis=1)
        rate = round(fraction * 2.0 ** (exponent - _EXPONENT_BIAS))
    except (LookupError, ValueError, OverflowError, struct.error) as error:
        raise SpeechError(f"the system's voice wrote an AIFF file that cannot be read ({error!r})") from error
    return Sound((wave * factor).clip(-(2**15), 2**15 - 1).astype(np.int16), rate)
