"""An excerpt made ready to play on one body: its poses, the way that it travels, and its loop."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ecakit_core.clip import Clip
from ecakit_core.rotation import Floats, rotate, unit
from ecakit_motor._body import Body
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure, joints_of, mix
from ecakit_motor._clips.fitting import fit
from ecakit_motor._clips.stance import seen_from
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import X, length
from ecakit_motor._plane import between_stances, norm, onward
from ecakit_motor._signals import blur, sample, unflipped

# Meters and radians from the first stance.
_ON_THE_SPOT = np.array([0.3, np.radians(60)])  # A clip that stays within this needs no stance of its own.
_BACK_HOME = np.array([0.15, np.radians(35)])  # One that ends within this is meant to end where it began.
_ROAMING = np.array([0.7, np.radians(100)])  # One that goes beyond this cannot be kept up in one place.
_STRIDE = 0.4  # Seconds to each side over which the stance is averaged.
_SEAM = 0.7  # Seconds over which a loop's end passes into its start, if they differ.
_SEAMLESS = 0.03  # Meters between a joint's first and last place that can be made up unseen, over the whole loop.


@dataclass(frozen=True, eq=False)
class Reel:
    """`figure` is in the frame of `way` (n, 3), the stance at each frame. `joints` (n, 54, 3) are its joints' places.

    After its last frame a loop goes on from frame `again`. One that `roams` goes far from its first stance.
    """

    rate: float
    figure: Figure
    way: Floats
    joints: Floats
    roams: bool
    again: int | None = None

    @property
    def duration(self) -> float:
        return (len(self.way) - 1) / self.rate

    @property
    def period(self) -> float:
        return self.duration - (self.again or 0) / self.rate

    def at(self, seconds: Floats) -> Figure:
        frames = self._frames(seconds)[1]
        turns, elbows, places = (sample(array, frames) for array in self.figure)
        return Figure(unit(turns), elbows, places)

    def stance(self, seconds: Floats) -> Floats:
        laps, frames = self._frames(seconds)
        lap = onward(self.way[-1], between_stances(self.way[self.again or 0], np.zeros(3)))
        stance = sample(self.way, frames)
        # A move is repeated by doubling, so that the thousandth lap costs no more than the first few.
        while laps.any():
            stance = np.where(laps[:, None] % 2, onward(lap, stance), stance)
            lap, laps = onward(lap, lap), laps // 2
        return stance

    def _frames(self, seconds: Floats) -> tuple[Floats, Floats]:
        frames = seconds * self.rate
        if self.again is None or not self.period:
            return np.zeros(len(frames)), frames
        laps = np.maximum((frames - self.again) // (self.period * self.rate), 0)
        return laps, frames - laps * self.period * self.rate


@lru_cache(maxsize=64)
def reel_of(clip: Clip, first: int, last: int, body: Body, *, mirror: bool, loop: bool, travel: bool) -> Reel:
    """The frames from `first` to `last`. Unless it may `travel`, it keeps one stance, and its feet move about in it."""
    figure = fit(clip, slice(first, last + 1), body, mirror=mirror)
    stances = _stances(figure, clip.rate, body)
    way = between_stances(stances[0], stances)
    strayed = np.stack([norm(way), np.abs(way[:, 2])], -1)
    if travel and (strayed > _ON_THE_SPOT).any():
        home = np.repeat(strayed[-1] < _BACK_HOME, [2, 1])
        way -= np.linspace(0, 1, len(way))[:, None] * way[-1] * home
        figure = seen_from(onward(stances[0], way), figure)
    else:
        way = np.zeros_like(way)
        figure = seen_from(np.array([[*stances[0, :2], np.median(stances[:, 2])]]), figure)
    joints = body.skeleton.pose(joints_of(figure, body.limbs), figure.places[:, 0])[1]
    again = None
    figure = figure._replace(turns=unflipped(figure.turns))
    if loop and length(joints[-1] - joints[0]).max() < _SEAMLESS:
        again = 0
        _even_out(figure)
    elif loop:
        again = min(round(_SEAM * clip.rate), (len(way) - 1) // 2)
        _close(figure, again)
    figure = figure._replace(turns=unflipped(figure.turns))
    return Reel(clip.rate, figure, way, joints, bool((strayed > _ROAMING).any()), again)


def _stances(figure: Figure, rate: float, body: Body) -> Floats:
    """Between the feet, and facing as the hips, chest and head do. Their sideways axes hold through a somersault."""
    turns = body.skeleton.pose(figure.turns, figure.places[:, 0])[0]
    left = blur(rotate(turns[:, [0, f.CHEST, f.SKULL, f.SKULL]], X).sum(1), _STRIDE * rate)
    facing = np.unwrap(np.arctan2(-left[:, 2], left[:, 0]))
    feet = np.column_stack([blur(figure.places[:, 1:, ::2].mean(1), _STRIDE * rate), facing])
    return onward(feet, np.append(-body.limbs.ankles.mean(0)[::2], 0))


def _even_out(figure: Figure) -> None:
    """Have the last frame be the first, in place."""
    turns, elbows, places = figure
    signs = np.sign((turns[0] * turns[-1]).sum(-1, keepdims=True))
    for array, first in ((turns, turns[0] * signs), (elbows, elbows[0]), (places, places[0])):
        array += np.linspace(0, 1, len(array))[:, None, None] * (first - array[-1])


def _close(figure: Figure, seam: int) -> None:
    """Have the last frames pass into the first ones, in place."""
    share = np.tile(ease(np.linspace(0, 1, seam + 1))[:, None], f.CHANNELS)
    ending = slice(-seam - 1, None)
    mixed = mix([figure.rows(ending), figure.rows(slice(seam + 1))], [1 - share, share])
    for array, closed in zip(figure, mixed, strict=True):
        array[ending] = closed
