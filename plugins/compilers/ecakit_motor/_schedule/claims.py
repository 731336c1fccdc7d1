"""Whether two behaviors can share the voice, gaze, legs or an arm, and how the first makes room for the second."""

from dataclasses import dataclass

from ecakit_motor._arms.travel import Travel
from ecakit_motor._body import Body
from ecakit_motor._intents import Stroke
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch

# For each claim: the sync points where its meaningful part starts and ends, and where it lets go.
_SPANS = {
    "voice": ("start", "end", "end"),
    "legs": ("start", "end", "end"),
    "gaze": ("ready", "ready", "relax"),
    **dict.fromkeys(ARM_NAMES, ("strokeStart", "strokeEnd", "relax")),
}
_GLANCE = 0.15  # The least seconds from one look to the next.
LONGEST_TRAVEL = 1.0  # Seconds; a longer gap needs no working out.
_YIELD_OF_TIMED_END = 0.7  # Seconds of hold that a behavior gives up when only its end is set.
_ROUNDING = 1e-6


@dataclass(eq=False)
class Claim:
    """A behavior with its `times` on the compiler's clock. `pinned` are the sync points that may not move."""

    name: str
    sketch: Sketch
    times: dict[str, float]
    pinned: frozenset[str]
    priority: float

    def arrival(self, part: str) -> float:
        return self.times[_SPANS[part][0]]

    def soonest_release(self, part: str) -> float:
        _, done, release = (self.times[sync] for sync in _SPANS[part])
        if _SPANS[part][2] in self.pinned:
            return release
        return max(done, release - _YIELD_OF_TIMED_END) if "end" in self.pinned else done


def clash(first: Claim, second: Claim, part: str, body: Body) -> bool:
    """Whether `second`, which comes later, would arrive before `first` can let go and make way."""
    gap = second.arrival(part) - first.soonest_release(part)
    return gap < LONGEST_TRAVEL and (gap < -_ROUNDING or gap < changeover(first, second, part, body) - _ROUNDING)


def make_room(first: Claim, second: Claim, part: str, body: Body) -> None:
    """Shorten the first one's hold, if it may be, so that the second can set out in time."""
    release = _SPANS[part][2]
    if first.times[release] > second.times["start"] or second.arrival(part) - first.times[release] < LONGEST_TRAVEL:
        setting_out = second.arrival(part) - 1.2 * changeover(first, second, part, body)
        wanted = min(first.times[release], setting_out, second.times["start"])
        first.times[release] = max(wanted, first.soonest_release(part))


def changeover(first: Claim, second: Claim, part: str, body: Body) -> float:
    """The least seconds from the first one's letting go to the second one's arrival."""
    before, after = first.sketch.intent, second.sketch.intent
    if isinstance(before, Stroke) and isinstance(after, Stroke):
        side = ARM_NAMES.index(part)
        return Travel(before.arms[side][-1], after.arms[side][0], body).least
    return _GLANCE if part == "gaze" else 0.0
