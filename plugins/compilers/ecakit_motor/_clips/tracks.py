"""When a clip has which parts of the body, and when it leaves them to other behavior."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._clips import figure as f
from ecakit_motor._curve import ease
from ecakit_motor._intents import Act, Holding, Playing, Stroke
from ecakit_motor._kernels.chain import beyond
from ecakit_motor._sketch.sketch import ARM_NAMES

# Who lies over whom, lowest first. Within a rank the later does.
IDLE, SHIFT, POSTURE, CLIP, INTENDED = range(5)

_CHANNELS = {
    "HEAD": [f.HEAD],
    "TORSO": [f.TORSO],
    "LEFT_ARM": [f.LEFT_ARM],
    "RIGHT_ARM": [f.RIGHT_ARM],
    "LEGS": f.LEGS,
    "left_arm": [f.LEFT_ARM],
    "right_arm": [f.RIGHT_ARM],
    "feet": f.LEGS,
    **{part: [f.HEAD] for part in ("eyes", "head", "trunk", "faced")},
}
# The share of a fade at which each channel sets out, and the share that it takes. The feet step one after the other.
_DELAYS, _LENGTHS = np.zeros(f.CHANNELS), np.ones(f.CHANNELS)
_DELAYS[f.RIGHT_FOOT], _LENGTHS[[f.LEFT_FOOT, f.RIGHT_FOOT]] = 0.5, 0.5

_CUT = 1.1  # Seconds in which what is interrupted fades.
_BRAKING = 0.2  # Half the seconds in which an interrupted clip comes to a halt.
_EASING = 0.1  # Half the seconds in which a clip's pace changes.
_TAKING, _QUICKEST, _GIVING = 0.55, 0.3, 0.7  # The least seconds to take a part from a clip, in a hurry, and to let go.
_SLOWEST = 1.3  # Times its own length. Given longer still, a clip waits.
NEVER = 1e12  # Seconds.


@dataclass(eq=False)
class Track:
    """Has the channels of its `mask` from its `rise` to its `fall`, each a start and an end.

    One that is not `playing` a clip shows the kernels' own pose, or if it is `at_ease` the idle.
    `paces` (k, 2) are the times from which the clip runs at each speed. It fades from `cut` and slows from `halt`.
    """

    rank: int
    mask: Floats
    rise: tuple[float, float]
    fall: tuple[float, float] = (NEVER, 2 * NEVER)
    playing: Playing | None = None
    paces: Floats | None = None
    at_ease: bool = False
    cut: float = NEVER
    halt: float = NEVER

    @property
    def end(self) -> float:
        return min(self.fall[1], self.cut + _CUT)

    def weights(self, times: Floats) -> Floats:
        """(n, CHANNELS), from 0 to 1."""

        def done(start: float, end: float) -> Floats:
            return ease((((times - start) / max(end - start, 1e-6))[:, None] - _DELAYS) / _LENGTHS)

        return self.mask * done(*self.rise) * (1 - done(*self.fall)) * (1 - done(self.cut, self.cut + _CUT))

    def clock(self, times: Floats) -> Floats:
        """The seconds into the clip."""
        assert self.paces is not None
        times = times - beyond(times - self.halt - _BRAKING, _BRAKING)
        seconds: Floats = beyond(times[:, None] - self.paces[:, 0], _EASING) @ np.diff(self.paces[:, 1], prepend=0)
        return seconds


def _mask(parts: Iterable[str]) -> Floats:
    mask = np.zeros(f.CHANNELS)
    mask[[channel for part in parts for channel in _CHANNELS.get(part, ())]] = 1
    return mask


def idle_track(playing: Playing, seed: int) -> Track:
    """It is under way from the first, at a point of its own, so that a crowd does not move as one."""
    began = -1 - np.random.default_rng(seed).uniform(0, playing.reel.duration / playing.speed)
    return Track(IDLE, _mask(playing.parts), (-2, -1), playing=playing, paces=np.array([[began, playing.speed]]))


def tracks_of(act: Act[Any], now: float) -> Iterator[Track]:
    intent, times = act.intent, act.times
    if isinstance(intent, Playing):
        spans = (times["start"], times["ready"]), (times["relax"], times["end"])
        yield Track(CLIP, _mask(intent.parts), *spans, intent, _paces(intent, times))
    elif isinstance(intent, Stroke):
        yield _taking(INTENDED, _mask(ARM_NAMES[side] for side in intent.arms), times, now)
    elif isinstance(intent, Holding):
        mask, rank = _mask(intent.parts), SHIFT if intent.shift else POSTURE
        if intent.at_ease:
            # A walk puts only the legs at ease.
            yield _taking(rank, np.ones(f.CHANNELS) if "lean" in intent.parts else mask, times, now, at_ease=True)
        elif mask.any():
            yield _taking(INTENDED if mask[f.HEAD] else rank, mask, times, now)
        for playing in intent.clips:
            track = _taking(rank, _mask(playing.parts), times, now)
            track.playing, track.paces = playing, np.array([[times["start"], playing.speed]])
            yield track


def _taking(rank: int, mask: Floats, times: Mapping[str, float], now: float, *, at_ease: bool = False) -> Track:
    """The part may be further away in the clip than it would be at rest, so it sets out early if it can."""
    ready = times.get("ready", times["end"])
    start = min(times["start"], max(ready - _TAKING, now))
    track = Track(rank, mask, (start, max(ready, start + _QUICKEST)), at_ease=at_ease)
    if "relax" in times:
        track.fall = times["relax"], max(times["end"], times["relax"] + _GIVING)
    return track


def _paces(playing: Playing, times: Mapping[str, float]) -> Floats:
    """The clip is at its first frame at `ready`, at its last at `relax`, and meets the sync points between."""
    (first, apex, last), speed = playing.syncs, playing.speed
    ready, begins, stroke, ends, relax = (times[s] for s in ("ready", "strokeStart", "stroke", "strokeEnd", "relax"))
    knots = [(max(ready, begins - _SLOWEST * first / speed), 0.0), (begins, first), (stroke, apex)]
    if playing.loop:
        knots.append((relax, apex + (relax - stroke) * speed))
    else:
        tail = (playing.reel.duration - last) / speed
        tail = relax - ends if relax - ends < _SLOWEST * tail else tail
        # Hands can be held at the end of their stroke, but legs may be in mid-air.
        resumed = ends if "LEGS" in playing.parts else relax - tail
        knots += [(ends, last), (resumed, last), (resumed + tail, playing.reel.duration)]
    moments, seconds = np.array(knots).T
    return np.column_stack([moments, np.append(np.diff(seconds) / np.maximum(np.diff(moments), 1e-6), 0)])
