"""An engine's pictures and the sound as H.264 and AAC in an MP4 file."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from ecakit._output.soundtrack import RATE, Soundtrack
from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine

# Drawing is what takes the time, and a slower preset would take cores from it. At this quality skin shows no blocks.
_X264 = {"preset": "veryfast", "crf": "19"}
# Bits a second: ample for one channel of speech.
_AUDIO_BIT_RATE = 128_000
# Pictures that may wait for the encoder. More would only cost memory.
_BACKLOG = 4
# FFmpeg's number for BT.709, as primaries, transfer and matrix. Untagged video is shown with shifted colors.
_BT709 = 1


class VideoWriter:
    """A translator that films an engine. It encodes on a thread while the next picture is drawn."""

    def __init__(self, engine: Engine, path: Path, fps: float, size: tuple[int, int]) -> None:
        self._engine, self._fps = engine, fps
        self._container = av.open(str(path.absolute()), "w", format="mp4", options={"movflags": "+faststart"})
        self._video = self._container.add_stream("libx264", Fraction(fps).limit_denominator(1001), _X264)
        codec = self._video.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        self._audio = self._container.add_stream("aac", RATE, layout="mono", bit_rate=_AUDIO_BIT_RATE)
        self._reformatter = VideoReformatter()
        self._soundtrack = Soundtrack()
        self._pictures = self._samples = 0
        self._encoder = ThreadPoolExecutor(1, "ecakit-video")
        self._backlog: deque[Future[None]] = deque()

    def apply(self, frames: Sequence[Frame]) -> None:
        self._engine.apply(frames)
        picture = np.array(self._engine.picture(), order="C")  # A copy, as the engine may reuse its buffer.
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

    def _encode(self, picture: NDArray[np.uint8], frames: Sequence[Frame]) -> None:
        frame = self._reformatter.reformat(
            av.VideoFrame.from_ndarray(picture, format="rgba"),
            format="yuv420p",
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
