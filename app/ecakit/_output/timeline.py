"""The plan as a picture: a lane for each kind of behavior, wrapped into rows like a musical score."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageColor

from ecakit._output.lettering import FAINT_INK, INK, PAPER
from ecakit._output.pen import Pen
from ecakit._plan import Plan, PlannedBehavior

# Pixels.
_WIDTH, _MARGIN, _NAMES = 1600, 24, 130
_TITLE, _RULER, _LANE, _ROW_GAP, _LEGEND = 52, 26, 44, 22, 34
_BAR_TOP, _BAR_HEIGHT = 19, 20
_TRACK = _WIDTH - _NAMES - 2 * _MARGIN
# Seconds in a row at which most words can still be read. A long plan is squeezed rather than made any taller.
_ROW_SECONDS = 7.0
_TALLEST = 6000
# Lanes for one kind of behavior of one character. Further overlaps are drawn over each other.
_MOST_LANES = 4

_GRID, _BAND, _WARNING = "#e4e7ec", "#f8f9fb", "#b42318"
_COLORS = {
    "block": "#667085",
    "speech": "#2f6fde",
    "gesture": "#e07b18",
    "pointing": "#d6453d",
    "coverbal": "#a9791c",
    "head": "#8a55cc",
    "gaze": "#0f9b8e",
    "face": "#d1498f",
    "posture": "#5d9732",
    "other": "#7c8798",
}
_PEAKS = ("stroke", "attackPeak")
# Each phase is drawn over the one before, in a stronger tint.
_PHASES = (
    ("start", "end", 0.22),
    ("ready", "relax", 0.5),
    ("attackPeak", "relax", 0.5),
    ("strokeStart", "strokeEnd", 1),
)
# A co-verbal event has no preparation: its steps carry the meaning from the start, as a stroke does.
_STEPS = ("start", "ready", 1)


@dataclass(slots=True)
class _Lane:
    name: str
    group: str
    behaviors: list[PlannedBehavior]


def draw_timeline(plan: Plan, title: str) -> Image.Image:
    lanes = list(_lanes(plan))[: (_TALLEST - _RULER) // _LANE]
    row_height = _RULER + len(lanes) * _LANE
    length = max(plan.end, 1.0) * 1.01  # A little more, so that the last bar does not touch the edge.
    rows = max(1, min(math.ceil(length / _ROW_SECONDS), _TALLEST // (row_height + _ROW_GAP)))
    span = length / rows
    parts = [_heading(plan, title)]
    parts += [_row(lanes, row * span, span) for row in range(rows)]
    parts.append(_legend())
    picture = Image.new("RGB", (_WIDTH, sum(part.height for part in parts)), PAPER)
    top = 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return picture


def _lanes(plan: Plan) -> Iterator[_Lane]:
    characters = list(dict.fromkeys(block.character for block in plan.blocks))
    for character in characters:
        blocks = [block for block in plan.blocks if block.character == character]
        behaviors = [PlannedBehavior(b.id, "block", "", {"start": b.start, "end": b.end}) for b in blocks]
        behaviors += [behavior for block in blocks for behavior in block.behaviors]
        for group in _COLORS:
            lanes: list[_Lane] = []
            for behavior in sorted((each for each in behaviors if _group(each.kind) == group), key=lambda b: b.start):
                lane = next((lane for lane in lanes if lane.behaviors[-1].end <= behavior.start + 1e-6), None)
                if lane is None and len(lanes) < _MOST_LANES:
                    lanes.append(_Lane(character if group == "block" else group, group, []))
                (lane or lanes[-1]).behaviors.append(behavior)
            yield from lanes


def _group(kind: str) -> str:
    return next((group for group in _COLORS if kind.removeprefix("murml").startswith(group)), "other")


def _tint(color: str, strength: float) -> str:
    return "#" + bytes(round(255 + (part - 255) * strength) for part in ImageColor.getrgb(color)).hex()


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _heading(plan: Plan, title: str) -> Image.Image:
    pen = Pen(_WIDTH, _TITLE)
    behaviors = sum(len(block.behaviors) for block in plan.blocks)
    facts = f"{plan.end:.2f} s, {_count(len(plan.blocks), 'block')}, {_count(behaviors, 'behavior')}"
    x = _MARGIN + min(pen.width(title, 20, bold=True), _WIDTH / 2) + 18
    pen.text(_MARGIN, 30, title, 20, INK, _WIDTH / 2, bold=True)
    pen.text(x, 32, facts, 14, FAINT_INK, _WIDTH)
    if plan.warnings:
        pen.text(x + pen.width(facts, 14) + 18, 32, _count(len(plan.warnings), "warning"), 14, _WARNING, _WIDTH)
    return pen.picture()


def _legend() -> Image.Image:
    pen = Pen(_WIDTH, _LEGEND)
    x, middle = float(_MARGIN + _NAMES), 10
    keys = ("preparation and retraction", "hold", "stroke phase", "stroke or peak", "mark in the speech")
    for index, name in enumerate(keys):
        if index < 3:
            pen.box(x, middle - 6, x + 22, middle + 6, _tint(_COLORS["other"], (0.22, 0.5, 1)[index]), 3)
        elif index == 3:
            pen.diamond(x + 14, middle)
        else:
            pen.dashes(x + 18, middle - 8, middle + 10, _COLORS["speech"])
        pen.text(x + 30, middle, name, 12, FAINT_INK, _WIDTH)
        x += pen.width(name, 12) + 58
    return pen.picture()


def _within(lanes: list[_Lane], start: float, end: float) -> list[_Lane]:
    """The lanes that have something between these times, with only that."""
    kept: list[_Lane] = []
    for lane in lanes:
        behaviors = [each for each in lane.behaviors if each.end >= start and each.start < end]
        if behaviors:
            kept.append(_Lane(lane.name, lane.group, behaviors))
    return kept


def _row(lanes: list[_Lane], start: float, span: float) -> Image.Image:
    lanes = _within(lanes, start, start + span)
    bottom = _RULER + len(lanes) * _LANE
    names = Pen(_WIDTH, bottom + _ROW_GAP)
    for index, lane in enumerate(lanes):
        middle = _RULER + index * _LANE + _BAR_TOP + _BAR_HEIGHT / 2
        color = INK if lane.group == "block" else _COLORS[lane.group]
        if index == 0 or lane.name != lanes[index - 1].name:
            names.text(_MARGIN, middle, lane.name, 14, color, _NAMES - 10, bold=True)
    picture = names.picture()
    picture.paste(_Track(start, span, bottom).draw(lanes), (_MARGIN + _NAMES, 0))
    return picture


class _Track:
    """The part of a row that shows `span` seconds from `start`."""

    def __init__(self, start: float, span: float, bottom: int) -> None:
        self._start, self._end, self._bottom = start, start + span, bottom
        self._scale = _TRACK / span
        self._pen = Pen(_TRACK, bottom)

    def draw(self, lanes: list[_Lane]) -> Image.Image:
        for index in range(0, len(lanes), 2):
            self._pen.box(0, _RULER + index * _LANE, _TRACK, _RULER + (index + 1) * _LANE, _BAND)
        self._ruler()
        for index, lane in enumerate(lanes):
            for time in (time for behavior in lane.behaviors for _, time in _marks(behavior)):
                top = _RULER + index * _LANE + _BAR_TOP
                self._pen.dashes(self._x(time), top, self._bottom, _tint(_COLORS["speech"], 0.7))
        for index, lane in enumerate(lanes):
            limits = [self._x(behavior.start) for behavior in lane.behaviors[1:]]
            for behavior, limit in zip(lane.behaviors, [*limits, _TRACK], strict=True):
                self._behavior(behavior, _COLORS[lane.group], _RULER + index * _LANE, limit)
        return self._pen.picture()

    def _x(self, time: float) -> float:
        return (time - self._start) * self._scale

    def _ruler(self) -> None:
        least = 80 / self._scale  # Pixels between ticks that leave room for their numbers.
        decade = 10 ** math.floor(math.log10(least))
        step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)
        for tick in range(math.ceil(self._start / step), math.floor(self._end / step) + 1):
            x, label = self._x(tick * step), f"{tick * step:g} s"
            self._pen.box(x, 6, x + 0.5, self._bottom, _GRID)
            if x + 5 + self._pen.width(label, 12) < _TRACK:
                self._pen.text(x + 5, 13, label, 12, FAINT_INK, _TRACK)

    def _behavior(self, behavior: PlannedBehavior, color: str, lane_top: int, limit: float) -> None:
        pen, syncs = self._pen, behavior.syncs
        top, bottom = lane_top + _BAR_TOP, lane_top + _BAR_TOP + _BAR_HEIGHT
        left = max(self._x(behavior.start), 0.0) + 2
        if behavior.kind == "block":
            pen.box(self._x(behavior.start), top, self._x(behavior.end) - 1, bottom, color, 5)
            pen.text(left + 6, (top + bottom) / 2, behavior.id, 12, PAPER, self._x(behavior.end) - left - 8, bold=True)
            return
        if behavior.kind == "speech":
            self._speech(behavior, color, top, bottom)
            limit = min([limit, *(self._x(time) for _, time in _marks(behavior) if time >= self._start)])
            pen.text(left, lane_top + 10, behavior.id, 12, INK, limit - left - 4)
            return
        for first, last, strength in (*_PHASES, *([_STEPS] if behavior.kind == "coverbal" else [])):
            if first in syncs and last in syncs:
                pen.box(self._x(syncs[first]), top, self._x(syncs[last]), bottom, _tint(color, strength), 5)
        for sync, time in syncs.items():
            if sync.partition(":")[0] in _PEAKS:
                pen.diamond(self._x(time), (top + bottom) / 2)
        pen.text(left, lane_top + 10, behavior.id + behavior.aside, 12, INK, limit - left - 4)

    def _speech(self, speech: PlannedBehavior, color: str, top: float, bottom: float) -> None:
        pen, middle = self._pen, (top + bottom) / 2
        pen.box(self._x(speech.start), middle - 1, self._x(speech.end), middle + 1, _tint(color, 0.4))
        for word in (word for word in speech.words if word.end > self._start and word.start < self._end):
            left, right = self._x(word.start), self._x(word.end) - 1.5
            pen.box(left, top, right, bottom, _tint(color, 0.25), 4)
            left, right = max(left, 0), min(right, _TRACK)
            if size := next((size for size in (13, 11, 9) if pen.width(word.text, size) <= right - left), None):
                pen.text((left + right - pen.width(word.text, size)) / 2, middle, word.text, size, INK, _TRACK)
        marks = [(name, self._x(time)) for name, time in _marks(speech) if self._start <= time < self._end]
        for (name, x), (_, limit) in zip(marks, [*marks[1:], ("", _TRACK)], strict=False):
            pen.box(x - 0.5, top - 14, x + 0.5, bottom, color)
            pen.text(x + 4, top - 9, name, 11, color, limit - x - 6, bold=True)


def _marks(behavior: PlannedBehavior) -> list[tuple[str, float]]:
    return [sync for sync in behavior.syncs.items() if behavior.kind == "speech" and sync[0] not in ("start", "end")]
