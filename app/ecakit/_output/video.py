"""An engine's pictures and the sound as an MP4, WebM or QuickTime file."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine
from ecakit_core.soundtrack import RATE, Soundtrack


class _Format(NamedTuple):
    """`pixels` is the pixel format without alpha, and then with it."""

    container: str
    video: str
    pixels: tuple[str, ...]
    options: dict[str, str]
    audio: str


# Drawing is what takes the time, and slower settings would take cores from it. At these, skin shows no blocks. The
# preset would not look ahead, and so would spend as much on a passing frame as on one that many others are made from.
# Threads that take a frame each go on while the next is drawn, and a fixed number gives one result on every machine.
_X264 = {"preset": "superfast", "crf": "18", "x264-params": "mbtree=1:rc-lookahead=10:sliced-threads=0:threads=3"}
_VP9 = {"deadline": "realtime", "cpu-used": "6", "crf": "20", "b": "0", "row-mt": "1"}
# A fixed quantizer spares the encoder a search that takes most of its time.
_PRORES = {"profile": "4444", "vendor": "apl0", "flags": "+qscale", "global_quality": "472"}
_FORMATS = {
    ".mp4": _Format("mp4", "libx264", ("yuv420p",), _X264, "aac"),
    ".webm": _Format("webm", "libvpx-vp9", ("yuv420p", "yuva420p"), _VP9, "libopus"),
    ".mov": _Format("mov", "prores_ks", ("yuv444p10le", "yuva444p10le"), _PRORES, "pcm_s16le"),
}
# Bits a second: ample for one channel of speech.
_AUDIO_BIT_RATE = 128_000
# With bits to spare, AAC's search for the best use of them only doubles its time.
_AUDIO_OPTIONS = {"aac": {"aac_coder": "fast"}}
# Pictures that may wait for the encoder. More would only cost memory.
_BACKLOG = 4
# FFmpeg's number for BT.709, as primaries, transfer and matrix. Untagged video is shown with shifted colors.
_BT709 = 1


class VideoWriter:
    """A translator that films an engine. It encodes on a thread while the next picture is drawn."""

    def __init__(
        self, engine: Engine, path: Path, kind: str, fps: float, size: tuple[int, int], *, alpha: bool
    ) -> None:
        form = _FORMATS[kind]
        if missing := {form.video, form.audio} - av.codecs_available:
            raise OutputError(f"this PyAV has no {min(missing)}, which {kind} needs; pip's own build of av has it")
        self._engine, self._fps, self._pixels = engine, fps, form.pixels[alpha]
        index_first = {} if form.container == "webm" else {"movflags": "+faststart"}
        self._container = av.open(str(path.absolute()), "w", format=form.container, options=index_first)
        rate = Fraction(fps).limit_denominator(1001)
        self._video = cast(av.VideoStream, self._container.add_stream(form.video, rate, dict(form.options)))
        codec = self._video.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = self._pixels
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        options = dict(_AUDIO_OPTIONS.get(form.audio, {}))
        audio = self._container.add_stream(form.audio, RATE, options, layout="mono", bit_rate=_AUDIO_BIT_RATE)
        self._audio = cast(av.AudioStream, audio)
        self._reformatter = VideoReformatter()
        # They are used in turn, since fresh memory of this size takes longer to get than to fill.
        self._blanks = cycle([av.VideoFrame(*size, "rgba") for _ in range(_BACKLOG + 1)])
        self._soundtrack = Soundtrack()
        self._pictures = self._samples = 0
        self._encoder = ThreadPoolExecutor(1, "ecakit-video")
        self._backlog: deque[Future[None]] = deque()

    def apply(self, frames: Sequence[Frame]) -> None:
        self._engine.apply(frames)
        picture = next(self._blanks)
        _fill(picture, self._engine.picture())  # A copy, as the engine may reuse its buffer.
        self._backlog.append(self._encoder.submit(self._encode, picture, frames))
        self._wait(_BACKLOG)

    def close(self) -> None:
        self._backlog.append(self._encoder.submit(self._finish))
        try:
            self._wait(0)
        finally:
            self._encoder.shutdown()

    def _wait(self, leave: int) -> None:
        try:
            while len(self._backlog) > leave:
                self._backlog.popleft().result()
        except av.FFmpegError as error:
            raise OutputError(f"cannot write the video: {error.strerror}") from error

    def _encode(self, picture: av.VideoFrame, frames: Sequence[Frame]) -> None:
        frame = self._reformatter.reformat(
            picture,
            format=self._pixels,
            dst_colorspace=Colorspace.ITU709,
            src_color_range=ColorRange.JPEG,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
        )
        frame.pts = self._pictures
        self._container.mux(self._video.encode(frame))
        self._encode_sound(self._soundtrack.until(self._pictures / self._fps, frames))
        self._pictures += 1

    def _encode_sound(self, samples: NDArray[np.int16]) -> None:
        if len(samples):
            frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), self._samples
            self._samples += len(samples)
            self._container.mux(self._audio.encode(frame))

    def _finish(self) -> None:
        try:
            self._encode_sound(self._soundtrack.until(self._pictures / self._fps))
            self._container.mux(self._video.encode())
            self._container.mux(self._audio.encode())
        finally:
            self._container.close()


def _fill(frame: av.VideoFrame, pixels: NDArray[np.uint8]) -> None:
    """FFmpeg may pad the frame's rows."""
    rows = np.frombuffer(memoryview(frame.planes[0]), np.uint8).reshape(frame.height, -1, 4)
    rows[:, : frame.width] = pixels
