"""A clip that carries its character somewhere else, as a deed."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._clips.stack import travels, way_of
from ecakit_motor._clips.tracks import NEVER, Track, tracks_of
from ecakit_motor._intents import Act, Playing
from ecakit_motor._plane import onward
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.deed import Deed, Timed, Times
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.situation import Situation

_HALTING = 0.5  # Seconds after which an interrupted clip has come to a stop.


class Carried(NamedTuple):
    track: Track
    origin: Floats


@dataclass(frozen=True, eq=False)
class Traveling(Deed):
    """One that was interrupted halts from `halt` on, with the `planned` times that it had."""

    character: str
    playing: Playing
    halt: float = NEVER
    planned: Times | None = None

    @property
    def concerns(self) -> frozenset[str]:
        return frozenset({self.character})

    def affect(self, situation: Situation, times: Times, time: float) -> None:
        track = replace(next(tracks_of(Act(self.playing, self.planned or times, 0), time)), halt=self.halt)
        spot, moment = situation.spots[self.character], np.array([time])
        origin = spot.stance
        if spot.carried and spot.settled > times["start"]:
            # As in the stack, the earlier clip halts when this one sets out.
            earlier = replace(spot.carried.track, halt=min(spot.carried.track.halt, times["start"]))
            origin = onward(spot.carried.origin, way_of(earlier, moment)[0])
        stance, settled = onward(origin, way_of(track, moment)[0]), max(spot.settled, times["end"])
        situation.spots[self.character] = replace(spot, stance=stance, settled=settled, carried=Carried(track, origin))

    def cut(self, times: Times, now: float) -> Timed:
        return Timed(replace(self, halt=now, planned=times), {**times, "end": now + _HALTING})


def traveling(character: str, playing: Playing) -> Traveling | None:
    return Traveling(character, playing) if travels(playing) else None


def with_legs_free(sketch: Sketch, outlook: Outlook) -> Sketch:
    """A clip's sketch, without its legs if they are stepping or the character is not standing."""
    playing = sketch.intent
    if not isinstance(playing, Playing) or "LEGS" not in playing.parts:
        return sketch
    spot = outlook.spot()
    if spot.posture == "STANDING" and (spot.carried or spot.settled <= outlook.time + 1e-6):
        return sketch
    note = Refusal("the character is not standing still, so the clip's legs are left out")
    return replace(
        sketch, intent=replace(playing, parts=playing.parts - {"LEGS"}), shortfalls=(*sketch.shortfalls, note)
    )
