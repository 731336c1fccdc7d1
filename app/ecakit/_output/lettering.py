"""The type and colors that the contact sheet, the timeline and the gallery share."""

from functools import cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

PAPER = "#ffffff"
INK = "#1f2733"
FAINT_INK = "#667085"

# Pillow's own font has little more than ASCII, so one of the system's is better if it is there.
_FAMILIES = (
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("segoeui.ttf", "segoeuib.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
)


@cache
def font(size: int, *, bold: bool = False) -> Font:
    for family in _FAMILIES:
        try:
            return ImageFont.truetype(family[bold], size)
        except OSError:
            continue
    return ImageFont.load_default(size)


def fitted(text: str, face: Font, width: float) -> str:
    """The text on one line, cut short with dots if it is wider than `width` pixels."""
    text = " ".join(text.split())
    if face.getlength(text) <= width:
        return text
    text = text[: int(width) // 2]  # No letter is narrower, and a very long text would take long to trim.
    while text and face.getlength(text + "...") > width:
        text = text[:-1]
    return text.rstrip() + "..." if text else ""


def wrapped(text: str, face: Font, width: float) -> tuple[str, str]:
    """The text on two lines, of which the second may be empty or cut short."""
    words = text.split()
    count = 1
    while count < len(words) and face.getlength(" ".join(words[: count + 1])) <= width:
        count += 1
    return fitted(" ".join(words[:count]), face, width), fitted(" ".join(words[count:]), face, width)
