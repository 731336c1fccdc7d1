"""Drawing bars, marks and text with smooth edges."""

from PIL import Image, ImageDraw

from ecakit._output.lettering import INK, PAPER, fitted, font

# The picture is drawn this many times larger and then reduced, since Pillow does not smooth edges.
_OVERSAMPLE = 2
# Pixels beyond the sides that are still drawn, so that a bar which goes on there shows no round end.
_BLEED = 20


class Pen:
    """Draws in the finished picture's pixels."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._image = Image.new("RGB", (width * _OVERSAMPLE, height * _OVERSAMPLE), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, left: float, top: float, right: float, bottom: float, color: str, radius: float = 0) -> None:
        # What lies far outside is cut off, because Pillow's coordinates are limited.
        left, right = max(left, -_BLEED), min(max(right, left + 1), self._width + _BLEED)
        if left < right:
            corners = [round(value * _OVERSAMPLE) for value in (left, top, right, bottom)]
            self._draw.rounded_rectangle(corners, round(min(radius, (right - left) / 3) * _OVERSAMPLE), color)

    def diamond(self, x: float, y: float) -> None:
        if -_BLEED < x < self._width + _BLEED:
            center = x * _OVERSAMPLE, y * _OVERSAMPLE
            self._draw.regular_polygon((*center, 8 * _OVERSAMPLE), 4, 45, PAPER)
            self._draw.regular_polygon((*center, 6 * _OVERSAMPLE), 4, 45, INK)

    def dashes(self, x: float, top: float, bottom: float, color: str) -> None:
        for y in range(round(top), round(bottom), 7):
            self.box(x - 0.5, y, x + 0.5, min(y + 3, bottom), color)

    def width(self, text: str, size: int, *, bold: bool = False) -> float:
        return font(size * _OVERSAMPLE, bold=bold).getlength(text) / _OVERSAMPLE

    def text(
        self, x: float, middle: float, text: str, size: int, color: str, room: float, *, bold: bool = False
    ) -> None:
        face = font(size * _OVERSAMPLE, bold=bold)
        if room > 0 and (shown := fitted(text, face, room * _OVERSAMPLE)):
            self._draw.text((x * _OVERSAMPLE, middle * _OVERSAMPLE), shown, color, face, "lm")

    def picture(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLE)
