"""An engine's pictures as a looping GIF, written as they come."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine

# Frames a second. Browsers show a frame that is shorter than this allows for a whole tenth of a second.
FASTEST = 50

# The palette's last entry, which lets through what is behind.
_CLEAR = 255
# What becomes of a frame when its time is up.
_KEEP, _ERASE = 1, 2
# Of 255. A pixel that has changed by no more is not drawn again, which halves the file.
_UNNOTICED = 3
_HALF_OPAQUE = 128


class GifWriter:
    """A translator that films an engine. A frame holds only the pixels that it must, in a palette chosen for them."""

    def __init__(self, engine: Engine, path: Path, fps: float, *, alpha: bool) -> None:
        self._engine, self._fps, self._alpha = engine, fps, alpha
        self._file = path.open("wb")
        self._pictures = 0
        self._drawn = np.zeros((0, 0, 3), np.int16)

    def apply(self, frames: Sequence[Frame]) -> None:
        self._engine.apply(frames)
        picture = self._engine.picture()
        image = _indexed(picture, picture[..., 3] >= _HALF_OPAQUE if self._alpha else self._changed(picture[..., :3]))
        if not self._pictures:
            header, _ = GifImagePlugin.getheader(image.copy(), info={"loop": 0, "background": _CLEAR})
            self._file.writelines(header)
        # Times are whole hundredths. Rounding each start, and not each length, keeps the pace.
        start, end = (round(100 * number / self._fps) for number in (self._pictures, self._pictures + 1))
        timing = {"duration": 10 * (end - start), "disposal": _ERASE if self._alpha else _KEEP}
        self._file.writelines(GifImagePlugin.getdata(image, transparency=_CLEAR, include_color_table=True, **timing))
        self._pictures += 1

    def close(self) -> None:
        with self._file:
            self._file.write(b";")

    def _changed(self, colors: NDArray[np.uint8]) -> NDArray[np.bool_]:
        if not self._pictures:
            self._drawn = colors.astype(np.int16)
            return np.ones(colors.shape[:2], bool)
        changed: NDArray[np.bool_] = np.abs(self._drawn - colors).max(-1) > _UNNOTICED
        self._drawn[changed] = colors[changed]
        return changed


def _indexed(picture: NDArray[np.uint8], shown: NDArray[np.bool_]) -> Image.Image:
    indices, palette = np.full(shown.shape, _CLEAR, np.uint8), bytes(0)
    if shown.any():
        row = Image.fromarray(picture[shown][None, :, :3]).quantize(_CLEAR, Image.Quantize.MAXCOVERAGE)
        indices[shown], palette = np.asarray(row)[0], bytes(row.getpalette() or ())
    image = Image.fromarray(indices)
    image.putpalette(palette.ljust(3 * 256, b"\0"))
    return image
