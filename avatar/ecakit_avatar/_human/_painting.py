"""Making textures by painting on the body in 3D."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFilter

from ecakit_core.rotation import Floats

# Paint this thin does not change a texel.
_NO_PAINT = 0.002

# Texels painted beyond each island's edge, so that filtering does not bring in the background.
_BLEED = 8

# Texels. It gives a triangle with no area a slope too.
_NUDGE = 1e-7


def texel_values(uvs: Floats, corners: Floats, size: int) -> NDArray[np.float32]:
    """What each texel (size, size, k) shows of values given by triangle corner (t, 3, k), laid out by `uvs`."""
    spots = uvs * size - 0.5
    frames = np.concatenate([spots, np.ones((len(spots), 3, 1))], -1)
    slopes = (np.linalg.solve(frames + _NUDGE * np.eye(3), corners)).astype(np.float32)
    owners = Image.new("I", (size, size))
    draw = ImageDraw.Draw(owners)
    outlines = spots.round().reshape(-1, 6).tolist()
    for index, outline in enumerate(outlines):
        draw.line(outline + outline[:2], index, 2 * _BLEED)
    for index, outline in enumerate(outlines):
        draw.polygon(outline, index)
    owner = np.asarray(owners)
    rows, columns = np.ogrid[:size, :size]
    values = slopes[owner, 0] * columns[..., None].astype(np.float32)
    values += slopes[owner, 1] * rows[..., None].astype(np.float32)
    values += slopes[owner, 2]
    # Far outside a sliver of a triangle its slope means nothing.
    low, high = corners.min(1), corners.max(1)
    slack = (high - low) / 2
    return np.asarray(
        np.clip(values, (low - slack).astype(np.float32)[owner], (high + slack).astype(np.float32)[owner])
    )


def noise(random: np.random.Generator, cells: tuple[int, int], shape: tuple[int, int]) -> NDArray[np.float32]:
    """Smooth noise from about -1 to 1, with `cells` (down, across) blobs in an array of `shape`."""
    coarse = Image.fromarray(random.uniform(-1, 1, cells).astype(np.float32))
    return np.asarray(coarse.resize(shape[::-1], Image.Resampling.BICUBIC))


def mirrored(points: Floats) -> Floats:
    """Every point (..., 3) on the left side, where one description serves both."""
    return np.concatenate([np.abs(points[..., :1]), points[..., 1:]], -1)


def blob(points: Floats, center: ArrayLike, radii: ArrayLike) -> Floats:
    """1 at the center, fading to a third at the radii."""
    middle, spans = np.broadcast_arrays(np.asarray(center, np.float32), np.asarray(radii, np.float32))
    squares = sum(((points[..., axis] - middle[axis]) / spans[axis]) ** 2 for axis in range(len(middle)))
    # Far from the center the numbers would be denormal, and slow.
    return np.asarray(np.exp(-np.minimum(squares, 30)))


def paint(canvas: Floats, color: ArrayLike, amount: Floats) -> None:
    """Lays a color over the canvas (..., 3), as opaque as `amount` (...) says."""
    where = np.nonzero(amount > _NO_PAINT)
    colors = np.broadcast_to(np.asarray(color, np.float32), canvas.shape)[where]
    canvas[where] += (colors - canvas[where]) * np.minimum(amount[where], 1)[:, None]


def texture(colors: Floats, alpha: Floats | float = 1.0) -> NDArray[np.uint8]:
    """A material's texture from sRGB colors (h, w, 3) between 0 and 1."""
    channels = np.dstack([colors, np.broadcast_to(alpha, colors.shape[:2]).astype(colors.dtype)])
    return np.asarray(np.clip(channels, 0, 1) * 255 + 0.5, np.uint8)


def blurred(values: Floats, radius: float) -> Floats:
    """A picture (h, w) of values from 0 to 1, blurred over `radius` texels."""
    picture = Image.fromarray((values * 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(picture, np.float32) / 255
