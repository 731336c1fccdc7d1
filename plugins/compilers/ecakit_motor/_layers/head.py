"""Nods, shakes and tilts, on top of wherever the head is turned."""

import numpy as np

from ecakit_motor._curve import Curve
from ecakit_motor._intents import Nodding
from ecakit_motor._layers.agenda import Agenda

_FASTEST = np.radians(330)  # A second.
_PEAK = 1.875  # A minimum-jerk step's top speed, over its mean.
_VARIETY = 0.1  # Of the size.
_ASIDE = np.radians(1.0)  # No nod is exactly straight.


def plan_nods(agenda: Agenda) -> Curve:
    curve = Curve(np.zeros(3))
    for act in agenda.of(Nodding):
        random = np.random.default_rng(act.seed)
        syncs = list(act.times)
        before = dict(zip(syncs[1:], syncs, strict=False))
        starts = np.array([act.times[before[sync]] for sync, _ in act.intent.waypoints])
        ends = np.array([act.times[sync] for sync, _ in act.intent.waypoints])
        angles = np.array([angle for _, angle in act.intent.waypoints])
        size = np.linalg.norm(angles, axis=1, keepdims=True)
        angles = angles * random.uniform(1 - _VARIETY, 1 + _VARIETY) + size / 0.2 * random.uniform(-_ASIDE, _ASIDE, 3)
        changes = np.diff(angles, axis=0, prepend=np.zeros((1, 3)))
        speed = _PEAK * np.linalg.norm(changes, axis=1) / np.maximum(ends - starts, 1e-6)
        curve.steps(starts, ends, changes / max(1, speed.max() / _FASTEST))
    return curve
