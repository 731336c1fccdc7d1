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
_HALF_PALETTE = _CLEAR // 2
# What becomes of a frame when its time is up.
_KEEP, _ERASE = 1, 2
# Of 255. A pixel that has changed by no more is not drawn again, which keeps the file small.
_UNNOTICED = 2
_HALF_OPAQUE = 128


class GifWriter:
    """A translator that films an engine. A frame holds only the pixels that it must, in a palette chosen for them."""

    def __init__(self, engine: Engine, path: Path, fps: float, *, alpha: bool) -> None:
        self._engine, self._fps, self._alpha = engine, fps, alpha
        self._file = path.open("wb")
        self._pictures = 0
        self._drawn = np.zeros((0, 0, 3), np.uint8)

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
        self._file.writelines(
            GifImagePlugin.getdata(image, (0, 0), transparency=_CLEAR, include_color_table=True, **timing)
        )
        self._pictures += 1

    def close(self) -> None:
        with self._file:
            self._file.write(b";")

    def _changed(self, colors: NDArray[np.uint8]) -> NDArray[np.bool_]:
        if not self._pictures:
            self._drawn = colors.copy()
            return np.ones(colors.shape[:2], bool)
        changed = _differs(self._drawn, colors)
        self._drawn[changed] = colors[changed]
        return changed


def _indexed(picture: NDArray[np.uint8], shown: NDArray[np.bool_]) -> Image.Image:
    """Half the palette goes to common colors, so a backdrop has no bands, and half to those it misses, such as lips."""
    indices, palette = np.full(shown.shape, _CLEAR, np.uint8), np.zeros((256, 3), np.uint8)
    left = shown
    for first, method in ((0, Image.Quantize.MEDIANCUT), (_HALF_PALETTE, Image.Quantize.MAXCOVERAGE)):
        if left.any():
            row = Image.fromarray(picture[left][None, :, :3]).quantize(_HALF_PALETTE, method)
            colors = np.reshape(row.getpalette() or [], (-1, 3))[:_HALF_PALETTE]
            indices[left], palette[first : first + len(colors)] = first + np.asarray(row)[0], colors
            left = shown & _differs(palette[indices], picture[..., :3])
    image = Image.fromarray(indices)
    image.putpalette(palette.tobytes())
    return image


def _differs(colors: NDArray[np.uint8], others: NDArray[np.uint8]) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (np.maximum(colors, others) - np.minimum(colors, others) > _UNNOTICED).any(-1)
    return differs
