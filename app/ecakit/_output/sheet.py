"""One still, or a contact sheet of the moments that matter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image, ImageDraw

from ecakit._output.lettering import FAINT_INK, INK, PAPER, fitted, font
from ecakit._performance import KeyMoment, Performance
from ecakit._reporter import Reporter
from ecakit._scene import preset_of
from ecakit_core.col import latest_poses
from ecakit_core.errors import InputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine
from ecakit_core.stage import Stage

# Pixels. With the counts below, a sheet is at most 2000 by 4500.
_LARGEST_CELL = (640, 480)
_ROW_OF_PICTURES = 1920
_MOST_COLUMNS, _MOST_CELLS = 4, 24
# A preset camera adapts to a picture that wastes less at the sides; the user's own was aimed for video.
_PRESET_CELL, _VIDEO_CELL = (480, 400), (640, 360)
_NARROWEST_CAPTION, _CAPTION_HEIGHT, _GAP = 200, 66, 12
# Seconds. Sync points that are closer than a frame of video share a picture.
_TOGETHER = 0.03
# Seconds between the looks at a performance by which a still gets the camera of its video.
_GLIMPSE = 0.5


@dataclass(frozen=True, slots=True)
class _Cell:
    """`moments` has the most telling first, and `frames` is at its time."""

    moments: list[KeyMoment]
    frames: Sequence[Frame]


def cell_size(stage: Stage, size: tuple[int, int] | None) -> tuple[int, int]:
    """The size of each picture on a sheet: the user's, made smaller if it has to be."""
    width, height = size or (_PRESET_CELL if preset_of(stage) else _VIDEO_CELL)
    scale = min(1.0, _LARGEST_CELL[0] / width, _LARGEST_CELL[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def glimpses(performance: Performance, time: float, until: float) -> tuple[Sequence[Frame], list[Sequence[Frame]]]:
    """The frames at `time`, with all that has become of the objects; and those among others up to `until`."""
    seen: list[Sequence[Frame]] = []

    def look(at: float) -> None:
        performance.advance(at)
        seen.append(performance.frames())

    while len(seen) * _GLIMPSE < min(time, until, performance.duration):
        look(len(seen) * _GLIMPSE)
    look(time)
    if time > performance.duration + _TOGETHER:
        raise InputError(f"there is no picture at {time:g} s: the performance ends at {performance.duration:.2f} s")
    poses = latest_poses(frame for frames in seen for frame in frames)
    wanted = [replace(frame, objects=poses.get(frame.character, ())) for frame in seen[-1]]
    while (time := (time // _GLIMPSE + 1) * _GLIMPSE) <= min(until, performance.duration):
        look(time)
    return wanted, seen


def write_still(frames: Sequence[Frame], engine: Engine, path: Path, *, alpha: bool = False) -> None:
    engine.apply(frames)
    Image.fromarray(engine.picture()).convert("RGBA" if alpha else "RGB").save(path, "PNG")


def key_frames(performance: Performance) -> list[tuple[KeyMoment, Sequence[Frame]]]:
    stops = [(moment, performance.frames()) for moment in performance.key_moments()]
    return stops or [(KeyMoment(0.0), performance.frames())]


def write_sheet(stops: list[tuple[KeyMoment, Sequence[Frame]]], engine: Engine, path: Path, reporter: Reporter) -> None:
    cells = _chosen(_grouped(stops))
    pictures: list[Image.Image] = []
    for _, frames in stops:
        engine.apply(frames)  # Also those that are not shown, since any of them may move an object.
        if len(pictures) < len(cells) and frames is cells[len(pictures)].frames:
            pictures.append(Image.fromarray(engine.picture()).convert("RGB"))
            reporter.progress(len(pictures), len(cells))
    _laid_out(cells, pictures).save(path, "PNG")


def _grouped(stops: list[tuple[KeyMoment, Sequence[Frame]]]) -> list[_Cell]:
    groups: list[list[tuple[KeyMoment, Sequence[Frame]]]] = []
    for stop in stops:
        if not groups or stop[0].time - groups[-1][0][0].time > _TOGETHER:
            groups.append([])
        groups[-1].append(stop)
    ranked = [sorted(group, key=lambda stop: stop[0].rank) for group in groups]
    return [_Cell([moment for moment, _ in group], group[0][1]) for group in ranked]


def _chosen(cells: list[_Cell]) -> list[_Cell]:
    """The best ranks, and of the rank that does not fit whole, an even spread."""
    chosen: list[_Cell] = []
    for rank in sorted({cell.moments[0].rank for cell in cells}):
        peers = [cell for cell in cells if cell.moments[0].rank == rank]
        room = min(len(peers), _MOST_CELLS - len(chosen))
        chosen += [peers[(2 * index + 1) * len(peers) // (2 * room)] for index in range(room)]
    return sorted(chosen, key=lambda cell: cell.moments[0].time)


def _laid_out(cells: list[_Cell], pictures: list[Image.Image]) -> Image.Image:
    width, height = max(pictures[0].width, _NARROWEST_CAPTION), pictures[0].height
    columns = min(_MOST_COLUMNS, _ROW_OF_PICTURES // width, len(cells))
    rows = math.ceil(len(cells) / columns)
    sheet = Image.new("RGB", (_GAP + columns * (width + _GAP), _GAP + rows * (height + _CAPTION_HEIGHT + _GAP)), PAPER)
    draw = ImageDraw.Draw(sheet)
    for index, (cell, picture) in enumerate(zip(cells, pictures, strict=True)):
        row, column = divmod(index, columns)
        x, y = _GAP + column * (width + _GAP), _GAP + row * (height + _CAPTION_HEIGHT + _GAP)
        sheet.paste(picture, (x, y))
        first, *others = cell.moments
        heading = f"{first.time:.2f} s" + (f'   "{first.word}"' if first.word else "")
        lines = (
            (heading, font(16, bold=True), INK, 6),
            (first.label, font(15), INK, 28),
            (", ".join(other.label for other in others), font(13), FAINT_INK, 48),
        )
        for text, face, color, drop in lines:
            draw.text((x + 2, y + height + drop), fitted(text, face, width - 4), color, face)
    return sheet
