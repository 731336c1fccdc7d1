"""Sketches of gestures, from the gesticon or from a form in the script."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ecakit_core.behavior import FaceForm, Gesture
from ecakit_core.clip import Excerpt
from ecakit_core.errors import InputError
from ecakit_core.expressivity import Expressivity
from ecakit_core.form import Form
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._arms.stroke import solve_stroke
from ecakit_motor._body import Body
from ecakit_motor._forms.layout import lay_out
from ecakit_motor._forms.manner import in_manner
from ecakit_motor._forms.reading import Reading
from ecakit_motor._forms.score import Score
from ecakit_motor._forms.symbols import numbers
from ecakit_motor._intents import Look, Stroke
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.gaze import bearing
from ecakit_motor._sketch.pointing import sketch_pointing
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sketch.strokes import sketch_stroke

Locate = Callable[[str], Floats]
Parameters = tuple[tuple[str, str], ...]

_TURN_PER_REACH = 0.1  # Radians that the chest turns to follow one hand, per meter that it is ahead of the other.
_HEAD_SHARE = 0.6  # Of a look that a form asks for, unless it moves the neck itself.


def find_entry(gesticon: Gesticon, name: str) -> Entry:
    try:
        return gesticon.find(name)
    except InputError as error:
        raise Refusal(error.cause) from None


def form_of(entry: Entry) -> Form:
    if isinstance(entry.form, Excerpt):
        raise Refusal(f'"{entry.name}" is a clip, which only a gesture or a posture can play')
    return entry.form


def sketch_gesture(gesture: Gesture, body: Body, gesticon: Gesticon, manner: Expressivity, locate: Locate) -> Sketch:
    manner = manner.times(gesture.expressivity)
    if gesture.form is not None:
        # A form in a script means the sides and lengths that it names, so it is neither mirrored nor scaled.
        reading = Reading(body, {name.lower(): value for name, value in gesture.parameters}, locate, literal=True)
        score = lay_out(gesture.form, c.LEFT if gesture.mode == "LEFT_HAND" else c.RIGHT, reading)
        mode = gesture.mode or ("LEFT_HAND" if score.sides() == [c.LEFT] else None)
        return _sketch(score, reading, Entry("", gesture.form), mode, manner)
    entry = find_entry(gesticon, gesture.lexeme)
    mode = entry.hand_named(gesture.lexeme) or gesture.mode or ("BOTH_HANDS" if entry.both else None)
    sketch = _sketch_entry(entry, mode, gesture.parameters, manner, body, locate)
    if mode is None and len(sketch.claims) == 1 and not sketch.otherwise:
        return replace(
            sketch, otherwise=lambda: _sketch_entry(entry, "LEFT_HAND", gesture.parameters, manner, body, locate)
        )
    return sketch


def sketch_face_form(face: FaceForm, body: Body) -> Sketch:
    """A gesture, with the sync point `attackPeak` at its apex."""
    reading = Reading(body, literal=True)
    sketch = _sketch(lay_out(face.form, c.RIGHT, reading), reading, Entry("", face.form, hold=0), None, Expressivity())
    return replace(sketch, phases=(*sketch.phases[:3], Phase("attackPeak", 0, 0), *sketch.phases[3:]))


def _sketch_entry(
    entry: Entry, mode: str | None, given: Parameters, manner: Expressivity, body: Body, locate: Locate
) -> Sketch:
    return _sketch_anywhere(entry, mode, given, manner, body) or _sketch_in_scene(
        entry, mode, given, manner, body, locate
    )


class _NeedsScene(Exception):
    """A form names a target."""


@lru_cache(maxsize=1024)
def _sketch_anywhere(
    entry: Entry, mode: str | None, given: Parameters, manner: Expressivity, body: Body
) -> Sketch | None:
    """A gesture that names no target is the same for every character with this body, so it is solved once."""

    def locate(target: str) -> Floats:
        raise _NeedsScene

    try:
        return _sketch_in_scene(entry, mode, given, manner, body, locate)
    except _NeedsScene:
        return None


def _sketch_in_scene(
    entry: Entry, mode: str | None, given: Parameters, manner: Expressivity, body: Body, locate: Locate
) -> Sketch:
    reading = Reading(body, locate=locate)
    reading.values = parameter_values(entry, given, reading)
    score = lay_out(form_of(entry), c.RIGHT, reading)
    return _sketch(score.mirrored() if mode == "LEFT_HAND" else score, reading, entry, mode, manner)


def parameter_values(entry: Entry, given: Parameters, reading: Reading) -> dict[str, str]:
    declared = {parameter.name: parameter for parameter in entry.parameters}
    words = {name: parameter.default for name, parameter in declared.items()}
    for name, word in given:
        try:
            words[reading.spell(f'parameter of "{entry.name}"', name, declared)] = word.strip()
        except Refusal as refusal:
            reading.note(f"{refusal} (it is ignored)")
    values = {}
    for name, word in words.items():
        choices = dict(declared[name].choices)
        numeric = numbers([word]) is not None and numbers(list(choices.values())) is not None
        if choices and not numeric and word not in choices.values():
            word = choices[reading.spell(name, word, choices)]
        values[name.lower()] = word
    return values


def _sketch(score: Score, reading: Reading, entry: Entry, mode: str | None, manner: Expressivity) -> Sketch:
    body, notes = reading.body, tuple(reading.notes)
    if not score.tracks and score.aim is None and score.watched is None:
        raise notes[0] if notes else Refusal("the gesture's form is empty")
    looks = _looks(score, body)
    if score.aim is not None and not any(slot == "HandLocation" for _, slot in score.tracks):
        return _with(sketch_pointing(score.aim, mode, body, manner, score), looks, notes)
    if mode == "BOTH_HANDS" and len(score.sides()) == 1:
        score = score.doubled()
    stroke = solve_stroke(in_manner(score, manner, body), body)
    if not reading.literal:
        for side, controls in stroke.arms.items():
            stroke.along[:, c.TURN] -= c.MIRROR[side, 0] * _TURN_PER_REACH * (controls[:, 2] - body.shoulder[2])
    sketch = sketch_stroke(stroke, body, manner, speed=entry.speed, hold=entry.hold, preparation=score.preparation)
    return _with(sketch, looks, notes)


def _with(sketch: Sketch, looks: tuple[Look, ...], notes: tuple[Refusal, ...]) -> Sketch:
    assert isinstance(sketch.intent, Stroke)
    other = sketch.otherwise
    return replace(
        sketch,
        intent=replace(sketch.intent, looks=looks),
        shortfalls=notes,
        otherwise=(lambda: _with(other(), looks, notes)) if other else None,
    )


def _looks(score: Score, body: Body) -> tuple[Look, ...]:
    moves = score.tracks.get((None, "GazeDirection"), [])
    points = [(moves[0].start, moves[0].points[0])] if moves else []
    points += [(move.start, move.points[-1]) for move in moves if len(move.points) > 1]
    if score.watched is not None:
        points = [(0.0, score.watched)]
    looks = []
    for time, point in points:
        eyes = bearing(point, body)
        eyes[0] = np.clip(eyes[0], -np.pi / 2, np.pi / 2)
        head = {} if (None, "Neck") in score.tracks else {"head": _HEAD_SHARE * eyes[:2]}
        looks.append(Look(time, {"eyes": eyes, **head}))
    return tuple(looks)
