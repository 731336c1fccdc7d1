"""A stroke at its scheduled times, and the head, face and trunk that go along with it."""

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._controls import BODY
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Holding, Intent, Stroke
from ecakit_motor._layers.agenda import Agenda

_LOOKING = 0.5  # Seconds for the head to follow the eyes.
_SLOWEST = 3.0  # Times its natural length. Given longer still, the hand waits at the ends of the stroke.


def stroke_times(act: Act[Stroke]) -> Floats:
    """When each of the stroke's samples falls. The apex is exactly at the sync point `stroke`."""
    stroke, apex = act.intent, act.times["stroke"]
    before = min(apex - act.times["strokeStart"], _SLOWEST * stroke.apex) / max(stroke.apex, 1e-9)
    rest = float(stroke.times[-1]) - stroke.apex
    after = min(act.times["strokeEnd"] - apex, _SLOWEST * rest) / max(rest, 1e-9)
    times: Floats = apex + (stroke.times - stroke.apex) * np.where(stroke.times < stroke.apex, before, after)
    return times


def looks_of(act: Act[Intent]) -> list[Act[Holding]]:
    """A gesture's looks as gazes of their own. The first gets there while the hand is on its way."""
    if not isinstance(act.intent, Stroke) or not act.intent.looks:
        return []
    stroke, relax = act.intent, act.times["relax"]
    moments = stroke_times(Act(stroke, act.times, act.seed))
    looks = []
    for look in stroke.looks:
        start = float(np.interp(look.time, stroke.times, moments)) if look.time else act.times["start"]
        times = {"start": start, "ready": min(start + _LOOKING, relax), "relax": relax, "end": act.times["end"]}
        if start < relax:
            looks.append(Act(Holding(look.parts, incidental=True), times, act.seed))
    return looks


def plan_along(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(BODY.stop))
    for act in agenda.of(Stroke):
        along = act.intent.along
        curve.step(act.times["start"], act.times["ready"], along[0])
        if np.count_nonzero(along != along[0]):
            curve.path(stroke_times(act), along)
        curve.step(act.times["relax"], act.times["end"], -along[-1])
    return curve
