"""A model's pictures as arrays, each decoded once."""

import io
import warnings
from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ecakit_avatar._files.reading import Reading, Unavailable

# Linear RGB for a surface whose picture is missing: a light gray that shows its shape, where white would glare.
PLAIN = (0.5, 0.5, 0.5)
# Pixels along a side. A close-up of a face in a 1080-line picture shows no more.
_LARGEST_KEPT = 2048
# The largest textures in use are 8192 on a side; one takes 268 MB while it is decoded.
_MOST_PIXELS = 8192 * 8192
# Pillow knows more, and starts other programs for some.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "DDS", "TGA")

Pixels = NDArray[np.uint8]


class Textures:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._decoded: dict[Hashable, Pixels | None] = {}

    def get(self, key: Hashable, name: str, fetch: Callable[[], bytes]) -> Pixels | None:
        """The picture (height, width, 4) that `fetch` returns the file of; None and a warning if there is none."""
        if key not in self._decoded:
            try:
                self._decoded[key] = self._decode(fetch(), name)
            except Unavailable as error:
                self._decoded[key] = None
                remedy = "a plain color is used; put a good copy beside the model"
                self._reading.warn(f'the texture "{name[-120:]}" {error}; {remedy}')
        return self._decoded[key]

    def masked(self, pixels: Pixels, mask: Pixels) -> Pixels:
        """The picture with the alpha of another, or with its brightness if that one is opaque."""
        made = self._decoded.get((id(pixels), id(mask)))
        if made is None:
            self._reading.reserve(pixels.nbytes, "its textures")
            alpha = Image.fromarray(mask[..., 3] if mask[..., 3].min() < 255 else mask[..., 1])
            made = np.dstack([pixels[..., :3], np.asarray(alpha.resize((pixels.shape[1], pixels.shape[0])))])
            self._decoded[id(pixels), id(mask)] = made
        return made

    def _decode(self, data: bytes, name: str) -> Pixels:
        too_large = self._reading.error(f'the texture "{name[-120:]}" is larger than 8192 × 8192; scale it down')
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise too_large
                shrink = min(1.0, _LARGEST_KEPT / max(image.size))
                size = (max(1, round(image.width * shrink)), max(1, round(image.height * shrink)))
                self._reading.reserve(4 * size[0] * size[1], "its textures")
                image.draft(None, size)
                # Pillow clips 16-bit gray where it should scale it.
                deep = image.mode.startswith("I")
                colored = (Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if deep else image).convert(
                    "RGBA"
                )
        except Image.DecompressionBombError as error:
            raise too_large from error
        except (OSError, ValueError, SyntaxError, EOFError, NotImplementedError) as error:
            raise Unavailable("is damaged or not a PNG, JPEG, WebP, TGA or other common picture") from error
        if colored.size != size:
            # Band by band, or color would be lost wherever alpha is zero, and opaque materials ignore alpha.
            colored = Image.merge("RGBA", [band.resize(size, Image.Resampling.BOX) for band in colored.split()])
        return np.asarray(colored)
