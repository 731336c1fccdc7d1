"""One character's tracks, one over another, and the stance that its clips have taken it to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._clips import figure as f
from ecakit_motor._clips.figure import Figure
from ecakit_motor._clips.tracks import CLIP, IDLE, NEVER, Track, tracks_of
from ecakit_motor._curve import ease
from ecakit_motor._intents import Act, Playing
from ecakit_motor._legs.moving import Moving
from ecakit_motor._plane import onward


class Showing(NamedTuple):
    """The clips' `figures` with their `weights` (n, CHANNELS). What those leave of 1 is the kernels' own.

    The last figure is the idle's, if it is `idling`.
    """

    figures: list[Figure]
    weights: list[Floats]
    stance: Floats  # (n, 3), from where its legs last took the character.
    idling: bool = False

    def under(self, afoot: Floats) -> "Showing":
        """Legs that step or sit (n,) leave every clip, foot by foot, and take the whole body from the idle."""
        if not afoot.any():
            return self
        kept = np.ones((len(afoot), f.CHANNELS))
        kept[:, f.LEGS] = 1 - ease(afoot[:, None] * [1, 2, 2] - [0, 1, 0])
        weights: list[Floats] = [each * kept for each in self.weights]
        if self.idling:
            weights[-1][:, : f.PELVIS] *= kept[:, [f.PELVIS]]
        return self._replace(weights=weights)


class Stack:
    def __init__(self, idle: Track | None = None) -> None:
        self._tracks: dict[Track, Act[Any] | None] = {idle: None} if idle else {}
        self._stance: Floats = np.zeros(3)
        # Steps set out from where the clips have led, so from then on the earlier clips carry the character no more.
        self._steps: list[Act[Any]] = []
        self._stepped = -np.inf

    @property
    def needed(self) -> bool:
        return bool(self._stance.any()) or any(track.playing for track in self._tracks)

    def change(self, now: float, added: Iterable[Act[Any]], removed: set[Act[Any]]) -> None:
        self.forget(now)
        added = list(added)
        steps = [*(act for act in self._steps if act not in removed), *added]
        self._steps = sorted((act for act in steps if isinstance(act.intent, Moving)), key=_start)
        for track, act in list(self._tracks.items()):
            if act in removed and track.rise[0] >= now:
                del self._tracks[track]
            elif act in removed:
                track.cut, track.halt = now, min(track.halt, now)
        self._tracks |= {track: act for act in added for track in tracks_of(act, now)}
        self._tracks = dict(sorted(self._tracks.items(), key=lambda item: (item[0].rank, item[0].rise[0])))
        # Two clips cannot both carry the character, so the earlier halts when the later sets out, and then fades.
        walking = [track for track in self._tracks if track.rank == CLIP and track.mask[f.PELVIS]]
        for track, later in zip(walking, [*(track.rise for track in walking[1:]), (NEVER, NEVER)], strict=False):
            if track.halt > now:
                track.halt, track.cut = max(later[0], now), max(later[1], now)

    def at(self, times: Floats) -> Showing:
        free, eased = np.ones((len(times), f.CHANNELS)), np.zeros((len(times), f.CHANNELS))
        showing = Showing([], [], np.tile(self._stance, (len(times), 1)))
        begun = [track for track in self._tracks if track.rise[0] < times[-1]]
        for track in reversed(begun):
            weights = track.weights(times) * (free + eased if track.rank == IDLE else free)
            free = free - weights
            if track.at_ease:
                eased += weights
            if track.playing and weights.any():
                showing.figures.append(track.playing.reel.at(track.clock(times)))
                showing.weights.append(weights)
                showing = showing._replace(idling=track.rank == IDLE)
        stepped = np.full(len(times), self._stepped)
        for start in (start for start in map(_start, self._steps) if start > self._stepped):
            stepped[times >= start], showing.stance[times >= start] = start, 0
        for track in filter(_travels, begun):
            showing.stance[:] = onward(showing.stance, way_of(track, times) * (track.rise[0] >= stepped)[:, None])
        return showing

    def forget(self, before: float) -> None:
        """Drop the tracks that are over, and the shifts that later ones hide for good."""
        while self._steps and _start(self._steps[0]) < before:
            if (start := _start(self._steps.pop(0))) > self._stepped:
                self._stepped, self._stance = start, np.zeros(3)
        hidden = np.zeros(f.CHANNELS, bool)
        for track in reversed(list(self._tracks)):
            if track.end >= NEVER and track.rank != IDLE and track.rise[1] <= before:
                if hidden[track.mask > 0].all():
                    del self._tracks[track]
                hidden |= track.mask > 0
        carried = False  # Moves add up in order, so none is folded in before an earlier one.
        for track in list(self._tracks):
            if track.end > before or (carried and _travels(track)):
                carried |= _travels(track)
                continue
            if _travels(track) and track.rise[0] >= self._stepped:
                self._stance = onward(self._stance, way_of(track, np.array([before]))[0])
            del self._tracks[track]


def _start(act: Act[Any]) -> float:
    return act.times["start"]


def travels(playing: Playing) -> bool:
    return "LEGS" in playing.parts and bool(playing.reel.way.any())


def _travels(track: Track) -> bool:
    return bool(track.playing and travels(track.playing))


def way_of(track: Track, times: Floats) -> Floats:
    assert track.playing
    return track.playing.reel.stance(track.clock(times))
