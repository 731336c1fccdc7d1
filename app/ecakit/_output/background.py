"""What stands behind the characters in place of the studio: a color, an image or nothing."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageOps, UnidentifiedImageError

from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine

TRANSPARENT, _STUDIO = "transparent", "studio"

# Pillow opens dozens more, some by running other programs.
_IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


@dataclass(frozen=True, slots=True)
class Background:
    """An RGBA image, which for a color is one pixel."""

    image: Image.Image

    @property
    def transparent(self) -> bool:
        """Whether any of it is."""
        return bool(np.asarray(self.image.getchannel("A")).min() < 255)

    def behind(self, engine: Engine, size: tuple[int, int]) -> Engine:
        """An engine whose pictures are this one's, laid over the background. An image is cropped to fill them."""
        if self.image.getbbox() is None:  # There is nothing of it to see.
            return engine
        return _Composited(engine, ImageOps.fit(self.image, size, Image.Resampling.LANCZOS))


def read_background(given: str | os.PathLike[str]) -> Background | None:
    """None for the studio. Colors are exactly CSS's, since a chroma key must be."""
    if not isinstance(given, str):
        return Background(_read_image(Path(given)))
    word = "".join(given.lower().split())
    if word == _STUDIO:
        return None
    # A shell takes an unquoted # for a comment, so it may be left out.
    for color in ("#0000",) if word == TRANSPARENT else (word, f"#{word}"):
        try:
            return Background(Image.new("RGBA", (1, 1), ImageColor.getrgb(color)))
        except ValueError:
            continue
    if word.startswith("#"):
        raise InputError(f'a color needs three or six hex digits, such as "#00b140", not "{given}"')
    if not Path(given).suffix and not os.path.exists(given):  # noqa: PTH110 - Path's raises for long text.
        raise InputError(unknown("background color or file", given, [TRANSPARENT, _STUDIO, *ImageColor.colormap]))
    return Background(_read_image(Path(given)))


def _read_image(path: Path) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_IMAGE_FORMATS) as file:
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I"):  # Converting would clip sixteen bits of gray to white.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            return image.convert("RGBA")
    except UnidentifiedImageError:
        cause = f"it is not an image in one of the formats {', '.join(_IMAGE_FORMATS)}"
    except Image.DecompressionBombError:
        cause = "it has too many pixels; scale it down"
    except (OSError, SyntaxError, ValueError, TypeError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged ({error})"
    raise InputError(f"cannot read the background: {cause}", Location(str(path)))


@dataclass(frozen=True, slots=True)
class _Composited:
    engine: Engine
    image: Image.Image

    def apply(self, frames: Sequence[Frame]) -> None:
        self.engine.apply(frames)

    def picture(self) -> NDArray[np.uint8]:
        return np.asarray(Image.alpha_composite(self.image, Image.fromarray(self.engine.picture())))

    def present(self) -> bool:
        return self.engine.present()

    def close(self) -> None:
        self.engine.close()
