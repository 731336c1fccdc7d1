"""A labeled picture of each gesture, on one page."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from PIL import Image, ImageDraw

from ecakit._output.lettering import FAINT_INK, INK, PAPER, fitted, font, wrapped
from ecakit._output.shots import closest, projected, shots
from ecakit._output.trails import draw_trails, trails_of
from ecakit._rehearsal import Rehearsal, Take
from ecakit._reporter import Reporter
from ecakit._settings import Presentation
from ecakit_avatar import avatar_for
from ecakit_core.errors import OutputError
from ecakit_core.gesticon import Entry
from ecakit_core.plugin import Engine, Output, TranslatorPlugin

# Pixels. Five cells make a row that is still readable at the width of a web page.
_CELL = (300, 300)
_ROW_OF_PICTURES = 1600
_NARROWEST_CAPTION, _CAPTION_HEIGHT, _HEADING_HEIGHT = 150, 68, 54
_MARGIN, _GAP, _CORNER = 20, 14, 10
# JPEG allows no longer side, and Pillow warns of a file with more pixels when it is opened.
_LONGEST_SIDE, _MOST_PIXELS = 65_000, 80_000_000
_JPEG_QUALITY = 70


def write_gallery(
    groups: Mapping[str, Sequence[Entry]],
    rehearsal: Rehearsal,
    plugin: TranslatorPlugin,
    presentation: Presentation,
    path: Path,
    reporter: Reporter,
) -> None:
    """`groups` are the gestures under their headings. The path's extension says PNG or JPEG."""
    size = presentation.size or _CELL
    page = _Page(groups, size)
    entries = [entry for group in groups.values() for entry in group]
    takes = []
    for entry in entries:
        takes.append(rehearsal.take(entry))
        reporter.progress(len(takes), 2 * len(entries))
    avatar_for(rehearsal.stage.characters[0], notify=reporter.notice)  # So that the user hears of any wait.
    for done, (index, picture) in enumerate(_pictures(takes, rehearsal, plugin, size, presentation.orbit), 1):
        page.fill(index, entries[index], picture)
        reporter.progress(len(entries) + done, 2 * len(entries))
    if path.suffix.lower() == ".png":
        page.image.save(path, "PNG")
    else:
        # Color at full resolution, or the thin arrows would bleed.
        page.image.save(path, "JPEG", quality=_JPEG_QUALITY, subsampling=0, optimize=True, progressive=True)


def _pictures(
    takes: Sequence[Take], rehearsal: Rehearsal, plugin: TranslatorPlugin, size: tuple[int, int], orbit: float
) -> Iterator[tuple[int, Image.Image]]:
    """Each take's index and picture, shot by shot, since an engine keeps the camera that it was started with."""
    cameras = shots(rehearsal.stage, size, orbit)
    chosen = [closest(cameras, take, size) for take in takes]
    for camera in dict.fromkeys(chosen):
        with closing(plugin.factory(replace(rehearsal.stage, camera=camera), Output(size=size))) as engine:
            for index, take in enumerate(takes):
                if chosen[index] is camera:
                    engine.apply([replace(take.frame, time=float(index))])  # A translator's time only goes forward.
                    picture = Image.fromarray(cast(Engine, engine).picture()).convert("RGB")
                    draw_trails(picture, trails_of(take), partial(projected, camera=camera, size=size))
                    yield index, picture


class _Page:
    """Headings, and a place for each gesture."""

    def __init__(self, groups: Mapping[str, Sequence[Entry]], size: tuple[int, int]) -> None:
        self._width = max(size[0], _NARROWEST_CAPTION)
        across, down = self._width + _GAP, size[1] + _CAPTION_HEIGHT + _GAP
        most = max(map(len, groups.values()))
        columns = max(1, min(_ROW_OF_PICTURES // self._width, most))
        self._places: list[tuple[int, int]] = []
        headings, top = [], _MARGIN
        for heading, group in groups.items():
            if heading:
                headings.append((heading, top))
                top += _HEADING_HEIGHT
            self._places += [(_MARGIN + n % columns * across, top + n // columns * down) for n in range(len(group))]
            top += math.ceil(len(group) / columns) * down
        width = 2 * _MARGIN + columns * across - _GAP
        if top > _LONGEST_SIDE or width * top > _MOST_PIXELS:
            raise OutputError(f"the gallery would be {width}x{top} pixels; choose fewer gestures or a smaller --size")
        self.image = Image.new("RGB", (width, top), PAPER)
        self._draw = ImageDraw.Draw(self.image)
        self._mask = _rounded(size)
        for heading, top in headings:
            face = font(28, bold=True)
            self._draw.text((_MARGIN, top + 4), fitted(heading.capitalize(), face, width - 2 * _MARGIN), INK, face)

    def fill(self, index: int, entry: Entry, picture: Image.Image) -> None:
        x, y = self._places[index]
        self.image.paste(picture, (x, y), self._mask)
        x, y, room = x + 3, y + picture.height, self._width - 6
        self._draw.text((x, y + 7), fitted(entry.name, font(18, bold=True), room), INK, font(18, bold=True))
        for number, line in enumerate(wrapped(entry.meaning, font(14), room)):
            self._draw.text((x, y + 31 + 18 * number), line, FAINT_INK, font(14))


def _rounded(size: tuple[int, int]) -> Image.Image:
    """A mask with round corners, drawn larger and reduced to smooth them."""
    mask = Image.new("L", (2 * size[0], 2 * size[1]))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), 2 * _CORNER, 255)
    return mask.reduce(2)
