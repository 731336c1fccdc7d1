"""Asap's `parametervaluechange`: a speech's volume, or how strong an expression is."""

import numpy as np

from ecakit_core.behavior import Face, FaceFacs, FaceLexeme, ParameterChange, Speech
from ecakit_motor._intents import Act, Holding
from ecakit_motor._life.actor import FULL_VOLUME, Actor
from ecakit_motor._life.run import Ramp, Run
from ecakit_motor._refusal import Refusal

_QUICKEST = 0.1  # Seconds in which a face takes a new strength at once.


def change_parameter(change: ParameterChange, now: float, end: float, run: Run, name: str, actor: Actor) -> None:
    """Begin the change on the behavior `name` of `run`. Raises `Refusal` if that has no such parameter."""
    target, parameter = run.behavior(name), change.parameter.lower()
    if isinstance(target, Speech) and parameter == "volume":
        usual = FULL_VOLUME
    elif isinstance(target, Face | FaceFacs | FaceLexeme) and parameter == "amount" and target.amount:
        usual = target.amount
    else:
        raise Refusal(
            f'"{change.target}" has no "{parameter}"; a speech has a volume, and an expression an amount above 0'
        )
    claim = run.claims[name]
    into, earlier = now - claim.times["start"], run.ramps.get(name)
    present = float(np.interp(into, *earlier)) if earlier else usual
    initial = present if change.initial is None else change.initial
    if change.trajectory == "instant" or end <= now:
        initial = change.value
    run.ramps[name] = Ramp((into, into + max(end - now, _QUICKEST)), (initial, change.value))
    if run.staged:
        actor.perform(run, now, claim.times["start"])  # It may be far ahead in a long block.
    if name in run.sounding:
        actor.voice(run, name, now)
    elif isinstance(claim.sketch.intent, Holding) and name in run.acts:
        unit, times = claim.sketch.intent.parts["face"] / usual, claim.times
        start, reached = max(now, times["start"]), earlier.values[1] if earlier else usual
        acts = []
        for step, peak in ((initial - reached, start), (change.value - initial, end)):
            peak = max(peak, start + _QUICKEST, times["attackPeak"])
            moments = {"start": start, "attackPeak": peak, "relax": max(times["relax"], peak)}
            moments["end"] = max(times["end"], peak + _QUICKEST)
            acts.append(Act(Holding({"face": step * unit}), moments, 0))
        run.acts[name][1].extend(acts)
        actor.performer.change(now, acts)
