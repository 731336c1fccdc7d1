"""From a form's constraints to a score. A constraint that cannot be read is noted and left out."""

import numpy as np

from ecakit_core.form import Dynamic, Form, Keyframes, Parallel, Repeat, Sequence, Static, Symmetrical
from ecakit_core.rotation import Floats, unit
from ecakit_motor._controls import LEFT, RIGHT
from ecakit_motor._forms import symbols
from ecakit_motor._forms.keyframes import lay_out_keyframes
from ecakit_motor._forms.paths import chop, segment_values, trace
from ecakit_motor._forms.reading import Reading
from ecakit_motor._forms.score import Key, Move, Score, seconds_for
from ecakit_motor._forms.slots import SLOTS, named_target, sighted
from ecakit_motor._refusal import Refusal

_CONTACTS = ("wrist", "palm", "fingertip", "thumb", "knuckles")
_SCOPES = {"left_arm": LEFT, "right_arm": RIGHT}
# The planes (sagittal, transversal, frontal) that the other arm's movement is mirrored in.
_SYMMETRIES = {
    name: (-1 if "S" in name[4:] else 1, -1 if "T" in name[4:] else 1, -1 if "F" in name[4:] else 1)
    for name in ("Sym", "SymMS", "SymMT", "SymMF", "SymMST", "SymMSF", "SymMTF", "SymMSTF")
}
_SMOOTH_CORNER = np.cos(np.radians(50))  # The hand flows through a gentler corner, and stops at a sharper one.


def lay_out(form: Form, side: int, reading: Reading, before: dict[Key, Floats] | None = None) -> Score:
    """`side` is the arm for constraints that name none; `before` is what each slot held last."""
    before = before or {}
    reading.side = side = _SCOPES.get((form.scope or "").lower(), side)
    reading.location = form.location
    match form:
        case Parallel():
            return Score.together(lay_out(part, side, reading, before) for part in form.parts)
        case Sequence():
            score = Score()
            for part in form.parts:
                score.append(lay_out(part, side, reading, before | score.last_values()))
            return score
        case Repeat():
            return repeated(lay_out(form.part, side, reading, before), form.number, alternate=form.alternate)
        case Symmetrical():
            signs = _SYMMETRIES[reading.spell("symmetry", form.symmetry, _SYMMETRIES)]
            dominant = _SCOPES[reading.spell("arm", form.dominant, _SCOPES)]
            return lay_out(form.part, dominant, reading, before).doubled(signs)
    try:
        if isinstance(form, Keyframes):
            return lay_out_keyframes(form, reading)
        return _static(form, reading) if isinstance(form, Static) else _dynamic(form, reading, before)
    except Refusal as refusal:
        reading.note(f"{refusal} (this constraint is ignored)", refusal.type)
        return Score()


def repeated(once: Score, number: int, *, alternate: bool = False) -> Score:
    score = Score()
    for turn in range(number):
        score.append(once.reversed() if alternate and turn % 2 else once)
    return score


def _start(form: Static | Dynamic, reading: Reading) -> tuple[Key, Score]:
    slot, score = reading.spell("slot", form.slot, SLOTS), Score()
    if form.mode and slot == "HandLocation":
        score.contacts[reading.side] = reading.spell("mode of a location", form.mode, _CONTACTS)
    elif form.mode:
        reading.spell(
            f"mode of {slot}", form.mode, ["pointTo"] if slot in ("ExtFingerOrientation", "GazeDirection") else []
        )
    return (reading.side if SLOTS[slot].of_arm else None, slot), score


def _static(form: Static, reading: Reading) -> Score:
    key, score = _start(form, reading)
    if key[1] == "ExtFingerOrientation" and form.mode:
        target = named_target(form.value, reading)
        score.aim = sighted(reading.fill(form.value), reading) if target is None else target
    elif key[1] == "GazeDirection" and (target := named_target(form.value, reading)) is not None:
        score.watched = target
    else:
        score.tracks[key] = [Move(0.0, 0.0, SLOTS[key[1]].read(reading.fill(form.value), reading)[None])]
    return score


def _dynamic(form: Dynamic, reading: Reading, before: dict[Key, Floats]) -> Score:
    reading.side = _SCOPES.get(next((segment.scope or "" for segment in form.segments), "").lower(), reading.side)
    key, score = _start(form, reading)
    if key[1] == "HandLocation":
        ways = _hand_ways(form, reading, before.get(key))
    else:
        words = [reading.fill(value) for segment in form.segments for _, value in segment.values]
        # Files repeat one element's end as the next one's start.
        values = [SLOTS[key[1]].read(word, reading) for n, word in enumerate(words) if words[n - 1 : n] != [word]]
        ways = [np.array(values[n : n + 2]) for n in range(max(len(values) - 1, 1))] if values else []
    if not ways:
        raise Refusal(f"the dynamic {key[1]} has no values")
    for points in ways:
        start, score.duration = score.duration, score.duration + seconds_for(key[1], points)
        score.tracks.setdefault(key, []).append(Move(start, score.duration, points))
    return score


def _hand_ways(form: Dynamic, reading: Reading, place: Floats | None) -> list[Floats]:
    """The path's points, split where the hand has to stop. Each segment starts where the last one ended."""
    ways: list[Floats] = []
    for segment in form.segments:
        if (points := chop(segment, reading)) is not None:
            points = points + (ways[-1][-1] - points[0] if ways else 0)
        else:
            if not ways and (start := segment_values(segment, reading).get("start")):
                place = symbols.place(start, reading)
            if place is None:
                raise Refusal('a path needs a "start"')
            points = trace(segment, place, reading)
        place = points[-1]
        if ways and unit(ways[-1][-1] - ways[-1][-2]) @ unit(points[1] - points[0]) > _SMOOTH_CORNER:
            ways[-1] = np.vstack([ways[-1], points[1:]])
        else:
            ways.append(points)
    return ways
