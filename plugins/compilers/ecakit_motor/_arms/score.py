"""A MURML form laid out in time: for each slot of each arm, what it holds and when it moves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.form import Dynamic, Form, Parallel, Repeat, Sequence, Static, Symmetrical
from ecakit_core.rotation import Floats, unit
from ecakit_motor._arms.paths import trace
from ecakit_motor._arms.slots import SLOTS, slot_named
from ecakit_motor._body import Body
from ecakit_motor._controls import LEFT, RIGHT
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import length
from ecakit_motor._refusal import Refusal

Key = tuple[int | None, str]
"""A side, or None for the rest of the body, and a slot."""

CONTACTS = ("wrist", "palm", "fingertip")
_SCOPES = {"left_arm": LEFT, "right_arm": RIGHT}
_LEAST_MOVE = 0.13  # Seconds.
_SMOOTH_CORNER = np.cos(np.radians(50))  # The hand flows through a gentler corner, and stops at a sharper one.
_LONGEST = 120.0  # Seconds of stroke; nested repeats multiply.


class Move(NamedTuple):
    start: float
    end: float
    points: Floats  # (n, width); one point is a value that is simply held.


@dataclass
class Score:
    """Values are in the character's frame. `contacts` names the part of each hand that its location is for."""

    duration: float = 0.0
    tracks: dict[Key, list[Move]] = field(default_factory=dict)
    contacts: dict[int, str] = field(default_factory=dict)

    def sides(self) -> list[int]:
        return sorted({side for side, _ in self.tracks if side is not None})

    def values(self, key: Key, times: Floats) -> Floats | None:
        """The slot's values (n, width), or None if the form leaves it free."""
        if key not in self.tracks:
            return None
        values = np.tile(self.tracks[key][0].points[0], (len(times), 1))
        for start, end, points in self.tracks[key]:
            along = np.append(0, np.cumsum(length(np.diff(points, axis=0))))
            begun = times >= start
            reached = ease((times[begun] - start) / max(end - start, 1e-9)) * along[-1]
            values[begun] = np.stack([np.interp(reached, along, column) for column in points.T], -1)
        return values

    def mirrored(self) -> "Score":
        """Left for right."""
        tracks = {
            (None if side is None else 1 - side, slot): [
                m._replace(points=m.points * SLOTS[slot].mirror) for m in moves
            ]
            for (side, slot), moves in self.tracks.items()
        }
        return Score(self.duration, tracks, {1 - side: part for side, part in self.contacts.items()})

    def doubled(self) -> "Score":
        """With the other arm as this one's mirror image."""
        other = self.mirrored()
        return Score(self.duration, other.tracks | self.tracks, other.contacts | self.contacts)

    def reversed(self) -> "Score":
        tracks = {
            key: [Move(self.duration - m.end, self.duration - m.start, m.points[::-1]) for m in reversed(moves)]
            for key, moves in self.tracks.items()
        }
        return Score(self.duration, tracks, self.contacts)


def lay_out(form: Form, side: int, body: Body, before: dict[Key, Floats] | None = None) -> Score:
    """`side` is the arm for constraints that name none; `before` is what each slot held last."""
    before = before or {}
    try:
        side = _SCOPES.get((form.scope or "").lower(), side)
        match form:
            case Static():
                return _static(form, side, body)
            case Dynamic():
                return _dynamic(form, side, body, before)
            case Parallel():
                return _together([lay_out(part, side, body, before) for part in form.parts])
            case Sequence():
                score = Score()
                for part in form.parts:
                    _append(score, lay_out(part, side, body, before | _last_values(score)))
                return score
            case Repeat():
                score, once = Score(), lay_out(form.part, side, body, before)
                for turn in range(form.number):
                    _append(score, once.reversed() if form.alternate and turn % 2 else once)
                return score
            case Symmetrical():
                if form.dominant.lower() not in _SCOPES:
                    raise Refusal(unknown("arm", form.dominant, _SCOPES))
                if form.symmetry.lower() != "symms":
                    raise Refusal(f'the symmetry "{form.symmetry}" is not supported; SymMS is')
                return lay_out(form.part, _SCOPES[form.dominant.lower()], body, before).doubled()
    except Refusal as refusal:
        if not refusal.location.line:
            refusal.location = form.location
        raise


def _key(name: str, side: int) -> Key:
    slot = slot_named(name)
    return (side if SLOTS[slot].columns is None else None), slot


def _static(form: Static, side: int, body: Body) -> Score:
    key = _key(form.slot, side)
    score = Score(0.0, {key: [Move(0.0, 0.0, SLOTS[key[1]].read(form.value, body)[None])]})
    if form.mode:
        if key[1] != "HandLocation" or form.mode.lower() not in CONTACTS:
            raise Refusal(unknown(f"{key[1]} mode", form.mode, CONTACTS if key[1] == "HandLocation" else ()))
        score.contacts[side] = form.mode.lower()
    return score


def _dynamic(form: Dynamic, side: int, body: Body, before: dict[Key, Floats]) -> Score:
    side = _SCOPES.get(next((segment.scope or "" for segment in form.segments), "").lower(), side)
    key = _key(form.slot, side)
    slot = SLOTS[key[1]]
    if key[1] == "HandLocation":
        ways = _hand_ways(form, body, before.get(key))
    else:
        values = [slot.read(value, body) for segment in form.segments for _, value in segment.values]
        ways = [np.array(values[n : n + 2]) for n in range(max(len(values) - 1, 1))] if values else []
    if not ways:
        raise Refusal(f"the dynamic {key[1]} has no values")
    score = Score(0.0, {key: []})
    for points in ways:
        start, score.duration = score.duration, score.duration + _seconds(key[1], points)
        score.tracks[key].append(Move(start, score.duration, points))
    return score


def _hand_ways(form: Dynamic, body: Body, place: Floats | None) -> list[Floats]:
    """The path's points, split where the hand has to stop."""
    ways: list[Floats] = []
    for segment in form.segments:
        if not ways:
            starts = [value for name, value in segment.values if name.lower() == "start"]
            place = SLOTS["HandLocation"].read(starts[0], body) if starts else place
        if place is None:
            raise Refusal('a path needs a "start"')
        points = trace(segment, place, body)
        place = points[-1]
        if ways and unit(ways[-1][-1] - ways[-1][-2]) @ unit(points[1] - points[0]) > _SMOOTH_CORNER:
            ways[-1] = np.vstack([ways[-1], points[1:]])
        else:
            ways.append(points)
    return ways


def _seconds(slot: str, points: Floats) -> float:
    steps = np.diff(points, axis=0)
    if slot == "HandLocation":
        meters = float(length(steps).sum())
        return _LEAST_MOVE + 0.25 * math.sqrt(meters) + 0.6 * meters
    return _LEAST_MOVE + SLOTS[slot].seconds * float(np.abs(steps).max(initial=0))


def _together(parts: Iterable[Score]) -> Score:
    parts = list(parts)
    score = Score(max((part.duration for part in parts), default=0.0))
    for part in parts:
        stretch = score.duration / part.duration if part.duration else 1.0
        for key, moves in part.tracks.items():
            score.tracks[key] = [Move(move.start * stretch, move.end * stretch, move.points) for move in moves]
        score.contacts |= part.contacts
    return score


def _last_values(score: Score) -> dict[Key, Floats]:
    return {key: moves[-1].points[-1] for key, moves in score.tracks.items()}


def _append(score: Score, part: Score) -> None:
    """Add a part after the others, with the movements that lead from their last values to its first."""
    leads = {
        key: np.array([last, part.tracks[key][0].points[0]])
        for key, last in _last_values(score).items()
        if key in part.tracks and not np.allclose(last, part.tracks[key][0].points[0], atol=1e-3)
    }
    start = score.duration + max((_seconds(key[1], points) for key, points in leads.items()), default=0.0)
    for key, points in leads.items():
        score.tracks[key].append(Move(score.duration, start, points))
    for key, moves in part.tracks.items():
        if key not in score.tracks or part.duration:
            score.tracks.setdefault(key, []).extend(Move(m.start + start, m.end + start, m.points) for m in moves)
    score.duration = start + part.duration
    score.contacts |= part.contacts
    if score.duration > _LONGEST:
        raise Refusal(f"the gesture would last more than {_LONGEST:g} s")
