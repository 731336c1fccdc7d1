"""Sound files of any common format, read as mono."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ecakit_align._signal import Samples, to_samples
from ecakit_align._wav import UnknownCodingError, read_wav
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit
from ecakit_core.speech import Sound

# Samples a second that anything records at.
RATES = range(4000, 384001)
# Bytes that hold a format's signature, or two frames of MP3.
_HEAD = 8192
# Samples that are decoded at once.
_BLOCK = 65536
_READABLE = ("WAV", "MP3", "OGG", "FLAC")
# Kilobits a second by the index in a frame's header, for MPEG 1 and for its low-rate successors.
_MP3_BITRATES = (
    (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
)


def is_sound(path: str | Path) -> bool:
    """Whether the file begins like a sound file, whatever its name."""
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return _identify(file)[0] != ""
    except (OSError, ValueError):
        return False


def read_sound(path: str | Path) -> Sound:
    """A WAV, MP3, Ogg Vorbis or FLAC file at its own rate, with its channels mixed. Raises `InputError`."""
    place = Location(str(path))
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError("this is not a file; name a sound file")
        with Path(path).open("rb") as file:
            return _read(file, Path(path))
    except InputError as error:
        raise InputError(error.cause, place) from error
    except FileNotFoundError as error:
        raise InputError("there is no such file", place) from error
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"the file cannot be read: {cause}", place) from error


def _read(file: BinaryIO, path: Path) -> Sound:
    kind, rate = _identify(file)
    if kind not in _READABLE:
        if not file.seek(0, os.SEEK_END):
            raise InputError("the file is empty")
        cause = f"{kind} sound cannot be read" if kind else "this is not a sound file"
        raise InputError(f"{cause}; save it as WAV, MP3, Ogg Vorbis or FLAC")
    if kind == "WAV":
        try:
            rate, count, values = read_wav(file)
            _check(rate, count)
            blocks: Iterator[Samples] = map(to_samples, values)
        except UnknownCodingError as error:
            rate, blocks = error.rate, _decode(path, "compressed WAV", error.rate)
    else:
        blocks = _decode(path, kind, rate)
    _check(rate, 0)
    pcm = bytearray()
    for block in blocks:
        pcm += block.tobytes()
        _check(rate, len(pcm) // 2)
    if not pcm:
        raise InputError(f"there is no sound in this {kind} file")
    return Sound(np.frombuffer(pcm, np.int16), rate)


def _check(rate: int, count: int) -> None:
    if rate not in RATES:
        raise InputError(f"the file is damaged: it claims {rate} samples a second")
    if count > Limit.RECORDING * rate:
        raise InputError(f"the sound is longer than {Limit.RECORDING // 3600} hours; cut it into parts")


def _decode(path: Path, kind: str, rate: int) -> Iterator[Samples]:
    try:
        import miniaudio
    except ImportError as error:
        raise InputError(f'reading {kind} needs miniaudio: pip install "ecakit[align]"') from error
    try:
        for block in miniaudio.stream_file(str(path), nchannels=1, sample_rate=rate, frames_to_read=_BLOCK):
            yield np.frombuffer(block, np.int16)
    except miniaudio.MiniaudioError as error:
        raise InputError(f"this {kind} file is damaged or of a rare kind; save it as a plain WAV") from error


def _identify(file: BinaryIO) -> tuple[str, int]:
    """The format's name, or an empty one, and the sample rate of those that miniaudio decodes."""
    head = file.read(_HEAD)
    tagged = head.startswith(b"ID3") and len(head) > 10 and head[3] < 5
    if tagged:
        file.seek(10 + sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:10]))))
        head = file.read(_HEAD)
    if head[:4] in (b"RIFF", b"RF64") and head[8:12] == b"WAVE":
        return "WAV", 0
    if head.startswith(b"fLaC"):
        return "FLAC", int.from_bytes(head[18:21]) >> 4
    if head.startswith(b"OggS\0"):
        if (start := head.find(b"\x01vorbis")) >= 0:
            return "OGG", int.from_bytes(head[start + 12 : start + 16], "little")
        return "Opus" if b"OpusHead" in head else "this Ogg file's", 0
    if head.startswith(b"FORM") and head[8:11] == b"AIF":
        return "AIFF", 0
    if head[4:11] == b"ftypM4A":
        return "M4A", 0
    # Two frames in a row, because UTF-16 text begins like one. Padding or a torn frame can come first.
    for start in (index for index, byte in enumerate(head[: _HEAD // 2]) if byte == 0xFF):
        rate, size = _mp3_frame(head[start : start + 3])
        if rate and _mp3_frame(head[start + size : start + size + 3])[0] == rate:
            return "MP3", rate
    return ("MP3", 44100) if tagged else ("", 0)


def _mp3_frame(header: bytes) -> tuple[int, int]:
    """The sample rate and the size in bytes, or zeros if this does not start a frame of layer 3."""
    if len(header) < 3 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return 0, 0
    divisor = (4, 0, 2, 1)[header[1] >> 3 & 3]
    base = (44100, 48000, 32000, 0)[header[2] >> 2 & 3]
    bitrate = _MP3_BITRATES[divisor != 1][header[2] >> 4]
    if not (divisor and base and bitrate):
        return 0, 0
    rate = base // divisor
    return rate, (144_000 if divisor == 1 else 72_000) * bitrate // rate + (header[2] >> 1 & 1)
