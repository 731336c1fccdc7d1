"""Strolling about: drawn to one place after another, and never quite straight."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._plane import heading, norm, wrapped, yaw_of
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.band import SPACING
from ecakit_motor._ways.ground import COMFORT, Ground
from ecakit_motor._ways.lines import along
from ecakit_motor._ways.paths import Route, path_to, rounded
from ecakit_motor._ways.seek import Target, stops

_STEP = 0.1  # Meters.
_KEPT, _ARC = 4, 8  # Steps that are taken before choosing again, and in each of the two arcs that are looked along.
_BENDS = np.array([0, 0.2, -0.2, 0.45, -0.45, 0.8, -0.8, 1.3, -1.3, 1.9, -1.9, 2.6, -2.6])  # Radians a meter.
_WHIM = 0.5  # Radians a meter: the spread of the bend that it would like for no reason.
_MEMORY = 0.75  # Of that bend, from one choice to the next.
_LURE = 1.3  # Meters in which it would like to have turned to the place that draws it.
_LURES = 8  # Places to choose the next from.
_UNWIND = 0.35  # How much it prefers a place that undoes its turning so far, so that it does not go in circles.
_STEADY = 0.8  # The cost of changing the bend, beside that of not having the one it would like.
_CROWDED = 5.0  # The cost of having no room to spare all the way.
_BLOCKED = 300.0  # The cost of having no way at all.
_ROUNDING = 0.14  # Meters over which one arc blends into the next.
_TIGHTEST = 0.75  # Meters of radius in which there is room to turn round.
_UNDONE = 5  # Choices that are taken back on coming to a dead end.
_TURNS = np.radians([0, 45, -45, 90, -90, 135, -135, 180])  # On the spot: at the start, and where there is no way on.

_CURVES = np.repeat(np.stack(np.meshgrid(_BENDS, _BENDS[[0, 5, 6, 9, 10, 11, 12]]), -1).reshape(-1, 2), _ARC, 1)
_SWINGS = np.cumsum(_CURVES, 1) * _STEP


class _Bit(NamedTuple):
    points: Floats
    yaw: float
    bend: float


class _Range(NamedTuple):
    outline: tuple[float, ...]
    radius: float

    def room(self, points: Floats) -> Floats:
        return self.radius - _ROUNDING / 3 - f.distance(np.array(self.outline), points)


def wander(ground: Ground, target: Target, radius: float, length: float, yaw: float, seed: int) -> Route:
    """For `length` meters, within `radius` of the target. One who is farther away goes there first."""
    lead = ground.origin[None]
    if f.distance(target.outline, ground.origin) > radius:
        lead = path_to(ground, *stops(ground, target, 0.8 * radius), f'"{target.name}"')
        yaw = yaw_of(lead[-1] - lead[-2]) if len(lead) > 1 else yaw
        radius = max(radius, float(f.distance(target.outline, lead[-1])))
    rest = length - float(along(lead)[-1])
    stroll = _stroll(ground.starting(lead[-1]), _Range(tuple(target.outline.tolist()), radius), rest, yaw, seed)
    points = rounded(np.vstack([lead, stroll]), ground, _ROUNDING)
    cramped = Refusal("there is no room to wander; give a greater distance, or move what is in the way")
    notes = (cramped,) if len(stroll) * _STEP < rest else ()
    return Route(points[along(points) <= length + SPACING / 2], notes=notes)


@lru_cache(maxsize=32)
def _stroll(ground: Ground, range_: _Range, length: float, yaw: float, seed: int) -> Floats:
    random, bits = np.random.default_rng(seed), [_Bit(ground.origin[None], yaw, 0.0)]
    whim, lure, interest, regrets, shunned = _WHIM * random.normal(), ground.origin, 0.0, 0, ground
    count = int(np.ceil(1.03 * length / _STEP / _KEPT)) + 1  # Some more, since rounding shortens it.
    while len(bits) <= count and length > 0 and range_.radius >= _TIGHTEST:
        last = bits[-1]
        if interest <= 0 or norm(lure - last.points[-1]) < _LURE / 2:
            lure = _lure(ground, range_, last, last.yaw - yaw, random)
            interest = float(norm(lure - last.points[-1])) + _LURE
        interest -= _KEPT * _STEP
        whim = _MEMORY * whim + _WHIM * np.sqrt(1 - _MEMORY**2) * random.normal()
        wish = whim + float(np.clip(_turn_to(lure, last) / _LURE, -_BENDS[-4], _BENDS[-4]))
        bit = _next(shunned, range_, last, wish, _TURNS if len(bits) == 1 else _TURNS[:1])
        if bit is None and len(bits) > 1 and regrets < count // 4 + _UNDONE:
            del bits[max(len(bits) - _UNDONE - regrets % 3, 1) :]
            shunned = shunned.plus(["a dead end"], f.disc(last.points[-1], COMFORT)[None])
            regrets, interest = regrets + 1, 0
        elif bit := bit or _next(shunned := ground, range_, last, wish, _TURNS):
            bits.append(bit)
        else:
            break
    return np.vstack([bit.points for bit in bits])[1:]


def _lure(ground: Ground, range_: _Range, last: _Bit, wound: float, random: np.random.Generator) -> Floats:
    outline = np.array(range_.outline)
    reach = range_.radius + norm(outline[f.WIDE : f.DEEP + 1]) + outline[f.ROUND]
    offsets = heading(random.uniform(0, 2 * np.pi, _LURES)) * np.sqrt(random.uniform(0, 0.8, (_LURES, 1)))
    places = outline[:2] + reach * offsets
    costs = _UNWIND * np.abs(np.clip(wound, -2 * np.pi, 2 * np.pi) + _turn_to(places, last)) + random.random(_LURES)
    unfit = (np.minimum(ground.room(places), range_.room(places)) < 0) | (norm(places - last.points[-1]) < _LURE)
    best: Floats = places[(costs + _BLOCKED * unfit).argmin()]
    return best


def _turn_to(places: Floats, last: _Bit) -> Floats:
    toward = places - last.points[-1]
    yaws: Floats = np.arctan2(toward[..., 0], toward[..., 1])
    return wrapped(yaws - last.yaw)


def _next(ground: Ground, range_: _Range, last: _Bit, wish: float, turns: Floats) -> _Bit | None:
    """The start of the best of many pairs of arcs."""
    yaws = last.yaw + turns[:, None, None] + _SWINGS
    arcs = last.points[-1] + _STEP * np.cumsum(heading(yaws - _CURVES * _STEP / 2), 2)
    room, within = ground.room(arcs), range_.room(arcs)
    free = np.logical_and.accumulate(np.minimum(room, within) >= 0, -1)
    costs = (_CURVES[:, 0] - wish) ** 2 + _STEADY * (_CURVES[:, 0] - last.bend) ** 2 + 0.2 * _CURVES[:, -1] ** 2
    costs = costs + turns[:, None] ** 2 / 2 + _CROWDED * ((1 - room.clip(0) / COMFORT) ** 2).mean(-1)
    costs = np.where(free[..., _KEPT - 1], costs + _BLOCKED * (1 - free.mean(-1)), np.inf)
    turn, curve = np.unravel_index(costs.argmin(), costs.shape)
    bit = _Bit(arcs[turn, curve, :_KEPT], float(yaws[turn, curve, _KEPT - 1]), float(_CURVES[curve, 0]))
    return bit if np.isfinite(costs[turn, curve]) else None
