"""Sketches of EVA's co-verbal events, in which each body part has a clock and a curve of its own."""

from collections.abc import Callable, Iterator

import numpy as np

from ecakit_core.behavior import Coverbal, Step
from ecakit_core.form import Parallel, Static
from ecakit_core.gesticon import Gesticon
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms.reach import keep_clear, resting_arm
from ecakit_motor._arms.stroke import solve_stroke
from ecakit_motor._arms.travel import Travel
from ecakit_motor._body import Body
from ecakit_motor._curve import Curve, ease, smoothed
from ecakit_motor._forms.layout import lay_out
from ecakit_motor._forms.reading import Reading
from ecakit_motor._forms.slots import SLOTS
from ecakit_motor._forms.symbols import numbers
from ecakit_motor._intents import Stroke
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.gestures import find_entry, form_of, parameter_values
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sketch.strokes import claims_of, quickest, travel_phase

_CURVES: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda s: s,
    "hermite": lambda s: s * s * (3 - 2 * s),
    "sinerp": lambda s: np.sin(s * np.pi / 2),
    "coserp": lambda s: 1 - np.cos(s * np.pi / 2),
}
_SLOTS = {"HEAD": "Neck", "TORSO": "Trunk", "FACE": "Face", "SHOULDERS": "Shoulders"}
_RATE = 100  # Samples a second.
_LONGEST = 120.0  # Seconds.
_CORNER = 0.09  # Seconds. No limb starts or stops at once, so a curve that does is rounded by this much.
_LEEWAY = 1.15  # The author set these times, so they may come nearer to human limits than a planned gesture does.
_HOLD = 0.3  # Seconds.
_GRID = np.linspace(0, 1, 201)


def sketch_coverbal(event: Coverbal, body: Body, gesticon: Gesticon) -> Sketch:
    timed = list(_timed(event))
    duration = max((start + step.duration + step.hold for start, step in timed), default=0.0)
    if not 0 < duration <= _LONGEST:
        raise Refusal(f"the steps must last more than 0 and at most {_LONGEST:g} s")
    times, reading = np.linspace(0, duration, max(round(duration * _RATE), 2) + 1), Reading(body, literal=True)
    along = np.zeros((len(times), c.BODY.stop))
    arms: dict[int, Floats] = {}
    for start, step in timed:
        reading.location = step.location
        try:
            done = _progress(step, (times - start) / max(step.duration, 1e-6), reading)[:, None]
            if step.part in _SLOTS:
                slot = SLOTS[_SLOTS[step.part]]
                along[:, slot.columns] += done * (slot.read(step.shape, reading) - along[-1, slot.columns])
            else:
                reading.side = c.LEFT if step.part.startswith("LEFT") else c.RIGHT
                controls = arms.setdefault(reading.side, np.tile(resting_arm(body), (len(times), 1)))
                controls += _limb_change(step, controls[-1], done, reading, gesticon)
        except Refusal as refusal:
            reading.note(f"{refusal} (this step is ignored)")
    along[:, c.HEAD] += along[:, [c.TURN, c.LEAN, c.BEND]]
    arms = {side: controls + smoothed(keep_clear(controls, body) - controls) for side, controls in arms.items()}
    stroke = Stroke(times, duration, arms, along, exact=True)
    least = quickest(stroke, body) / _LEEWAY
    if least > 1:
        reading.location = event.location
        reading.note(f"a step is quicker than a person can move (the whole takes {least:.2f} times as long)")
    steps = Phase("stroke", max(least, 1) * duration, max(least, 0.4) * duration, 3 * duration)
    rest = (Phase(sync, 0, 0) for sync in ("strokeEnd", "ready"))
    phases = (
        Phase("strokeStart", 0, 0),
        steps,
        *rest,
        Phase.hold("relax", _HOLD),
        travel_phase("end", stroke, body, 1),
    )
    return Sketch(stroke, phases, claims_of(stroke), shortfalls=tuple(reading.notes))


def _timed(event: Coverbal) -> Iterator[tuple[float, Step]]:
    """Each step with its start. A group starts when every step of the one before has moved and held."""
    start = 0.0
    for group in event.sequence:
        yield from sorted(((start + step.delay, step) for step in group), key=lambda timed: timed[0])
        start += max((step.delay + step.duration + step.hold for step in group), default=0.0)


def _progress(step: Step, elapsed: Floats, reading: Reading) -> Floats:
    if (custom := numbers(step.curve.replace(",", " ").split())) is None:
        shape = _CURVES[reading.spell("curve", step.curve, _CURVES)](_GRID)
    else:
        # A custom curve runs from 0 to 1, whether or not it says so.
        values = np.array([*[0.0] * bool(custom[0]), *np.clip(custom, 0, 1), *[1.0] * bool(custom[-1] != 1)])
        curve = Curve(np.zeros(1))
        curve.path(np.linspace(0, 1, len(values)), values[:, None])
        shape = curve.at(_GRID)[:, 0]
    middles, corner = (_GRID[1:] + _GRID[:-1]) / 2, min(_CORNER / max(step.duration, 1e-6), 0.5)
    rises = np.diff(shape) * np.minimum(np.minimum(middles, 1 - middles) / corner, 1)
    rounded = np.append(0, np.cumsum(rises))
    return np.interp(elapsed, _GRID, rounded / rounded[-1] if rounded[-1] > 0.1 else ease(_GRID))


def _limb_change(step: Step, before: Floats, done: Floats, reading: Reading, gesticon: Gesticon) -> Floats:
    after = before.copy()
    if step.part.endswith("HAND"):
        after[c.FINGERS] = SLOTS["HandShape"].read(step.shape, reading)
        return done * (after - before)
    after[: c.FINGERS.start] = _arm_pose(step.shape, reading, gesticon)[: c.FINGERS.start]
    return done * (after - before) + 4 * done * (1 - done) * Travel(before, after, reading.body).detour


def _arm_pose(shape: str, reading: Reading, gesticon: Gesticon) -> Floats:
    """`rest`; a gesture's name, for its pose at the stroke; or a place, with `Dir` for the fingers and `Palm`."""
    words, side, body = shape.split(), reading.side, reading.body
    if shape.strip().lower() == "rest":
        return resting_arm(body)
    if len(words) == 1 and not words[0].startswith("At"):
        entry, side = find_entry(gesticon, words[0]), c.RIGHT
        score = lay_out(form_of(entry), side, Reading(body, parameter_values(entry, (), reading)))
    else:
        slots = {"dir": "ExtFingerOrientation", "pal": "PalmOrientation"}
        values = {slots[word[:3].lower()]: word for word in words if word[:3].lower() in slots}
        values["HandLocation"] = " ".join(word for word in words if word not in values.values())
        parts = tuple(Static(slot, value, location=reading.location) for slot, value in values.items())
        score = lay_out(Parallel(parts), side, reading)
    stroke = solve_stroke(score, body)
    if side not in stroke.arms:
        raise Refusal(f'"{shape}" is not a pose of an arm')
    pose: Floats = stroke.arms[side][np.abs(stroke.times - stroke.apex).argmin()]
    return pose
