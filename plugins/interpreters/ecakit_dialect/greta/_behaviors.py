"""Greta's gestures, faces, heads, gazes, torsos and shoulders, each as ecakit's nearest."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from ecakit_core.xmlreader import Element
from ecakit_dialect._elements import rename, take
from ecakit_dialect._rewriting import GUESS, STAND_IN, Rewriting
from ecakit_dialect.greta._aliases import face_parts, find_gesture, letters, torso_angles
from ecakit_dialect.greta._signals import make_face, make_head, make_pose, make_rest
from ecakit_names import name_of, number_in

_CANNOT = "CANNOT_CREATE_BEHAVIOR"
# Greta's values run from -1 to 1. Each has ecakit's factor, and how far that moves from 1 at either end.
_EXPRESSIVITY = {"spc": ("extent", 0.4), "tmp": ("speed", 0.4), "pwr": ("power", 0.7), "fld": ("fluidity", 0.7)}
_VALUES = (*_EXPRESSIVITY, "rep", "opn", "ten", "oac")
# Degrees of a look such as `look_left`, and the most that a look with no target is turned. Greta's body stops there,
# and ecakit's would bend to go on.
_GLANCE, _FURTHEST_LOOK = 20.0, 45.0
_SHRUG = 0.8
# Degrees that the trunk leans for shoulders that go to the front or back.
_HUNCH = 4.0


class _Described(NamedTuple):
    """What a `gretabml` description, or an old file's attributes, say."""

    name: str
    intensity: float
    values: dict[str, float]


def rewrite_behavior(element: Element, rewriting: Rewriting) -> None:
    """An element that is not Greta's own is left for the reader of BML 1.0."""
    if rewrite := _REWRITERS.get(name_of(element)):
        rewrite(element, _describe(element), rewriting)
    elif name_of(element) in ("lip", "lips"):
        rewriting.leave_out(element, 'the lips follow the speech; for a recording write <speech ref="sound.wav">')
    else:
        _describe(element)


def _describe(element: Element) -> _Described:
    given = {key: take(element, f"expressivity{key}") for key in _VALUES}
    for description in [child for child in element if name_of(child) == "description"]:
        if any(key.lower() == "type" and value.lower().startswith("greta") for key, value in description.items()):
            given |= {name_of(each).removesuffix(".value"): (each.text or "").strip() for each in description}
            element.remove(description)
    values = {key: min(max(number, -1), 1) for key in _VALUES if (number := number_in(given[key])) is not None}
    # Old files have 0, or whatever was in memory, where no intensity was set.
    intensity = number_in(given.get("intensity") or take(element, "intensity")) or 1
    take(element, "importance")
    return _Described(given.get("reference") or "", intensity if 0 < intensity <= 1 else 1, values)


def _amount(element: Element, default: float) -> float:
    amount = number_in(take(element, "amount"))
    return default if amount is None else min(max(amount, 0), 1)


def _gesture(element: Element, described: _Described, rewriting: Rewriting) -> None:
    lexeme, kind = take(element, "lexeme", "name"), take(element, "type")
    name = described.name or lexeme or kind
    if not name:
        return
    if name.lower().startswith("rest=") or letters(name).startswith("restpose"):
        take(element, "mode", "repetition")
        if not make_rest(element, name, rewriting.names):
            rewriting.warn(element, f'no rest pose is like "{name}", so the arms hang', STAND_IN)
        return
    match = find_gesture(name, rewriting.names)
    if match.fit != "known" and lexeme and (plain := find_gesture(lexeme, rewriting.names)).fit == "known":
        match = plain
    if match.fit != "known":
        cause = f'"{name}" is not known, and plays as "{match.lexeme}"; add a gesture of that name to your gesticon'
        rewriting.warn(element, cause, GUESS if match.fit == "guess" else STAND_IN)
    element.set("lexeme", match.lexeme)
    if mode := take(element, "mode") or match.mode:
        element.set("mode", mode)
    for key, (factor, reach) in _EXPRESSIVITY.items():
        if described.values.get(key):
            element.set(factor, f"{1 + reach * described.values[key]:.3f}")
    if (repeats := round(2 * described.values.get("rep", 0))) > 0:
        element.set("repetition", str(1 + repeats))


def _face(element: Element, described: _Described, rewriting: Rewriting) -> None:
    lexeme, shape, kind = take(element, "lexeme"), take(element, "shape"), take(element, "type")
    children = [child for child in element if name_of(child) == "lexeme"]
    amount = _amount(element, 1) * described.intensity
    take(element, "overshoot")  # A sync point in Greta.
    wanted = [(take(child, "lexeme") or "", _amount(child, amount)) for child in children]
    if (unit := take(element, "au")) is not None:
        wanted.append((f"au{unit}", amount))
    if name := described.name or lexeme or shape or (None if len(element) or wanted else kind):
        wanted = [(name, amount)]
    for child in children:
        element.remove(child)
    parts: dict[str, float] = {}
    missing = []
    for name, strength in wanted:
        if found := face_parts(name, rewriting.names):
            parts |= {part: share * strength for part, share in found[0].items()}
            if found[1]:
                rewriting.warn(
                    element, f'"{name}" is not known, and plays as {" and ".join(found[0]) or "neutral"}', GUESS
                )
        else:
            missing.append(name)
    cause = f'no expression is like "{", ".join(missing)}"; use one such as JOY'
    if missing and len(missing) == len(wanted) and not len(element):
        rewriting.leave_out(element, cause, _CANNOT)
        return
    if missing:
        rewriting.warn(element, cause, _CANNOT)
    if len(element):
        element.set("amount", f"{amount:g}")
    make_face(element, parts)


def _head(element: Element, described: _Described, rewriting: Rewriting) -> None:
    names = [
        each for each in (described.name, *(take(element, key) for key in ("lexeme", "direction", "type"))) if each
    ]
    strength = 2 * _amount(element, 0.5) * described.intensity * (1 + 0.3 * described.values.get("spc", 0))
    if not any(make_head(element, name, strength, rewriting.names) for name in names):
        cause = f'no head movement is like "{next(iter(names), "")}"; use NOD, SHAKE or a pose such as Down_Left'
        rewriting.leave_out(element, cause, _CANNOT)


def _gaze(element: Element, described: _Described, rewriting: Rewriting) -> None:
    take(element, "origin")
    name = letters(described.name or take(element, "lexeme") or "") + letters(take(element, "type") or "")
    influence = (take(element, "influence", "modality") or "DEFAULT").upper()
    if influence != "DEFAULT":
        element.set("influence", {"TORSO": "WAIST"}.get(influence, influence))
    named = "".join(next(iter(re.findall(pair, name)), "") for pair in ("up|down", "left|right"))
    direction = (take(element, "offsetdirection", "direction") or named or "away" * ("away" in name)).upper()
    angle, target = number_in(take(element, "offsetangle")), take(element, "target")
    angle = _GLANCE if angle is None else angle
    if abs(angle) < 1:  # Less than a degree could not be seen, so these files mean radians.
        angle = math.degrees(angle)
    if not target:
        angle = min(max(angle, -_FURTHEST_LOOK), _FURTHEST_LOOK)
    element.set("target", target or "camera")
    if direction not in ("", "FRONT"):
        element.set("offsetDirection", {"AWAY": "UPLEFT"}.get(direction, direction.replace("_", "")))
        element.set("offsetAngle", f"{angle:.4g}")


def _torso(element: Element, described: _Described, rewriting: Rewriting) -> None:
    names = [each for each in (described.name, *(take(element, key) for key in ("lexeme", "type", "posture"))) if each]
    size = _amount(element, 1) * described.intensity * (1 + 0.3 * described.values.get("spc", 0))
    if angles := next(filter(None, map(torso_angles, names)), None):
        make_pose(element, "Trunk", [size * angle for angle in angles])
    else:
        cause = f'no movement of the torso is like "{next(iter(names), "")}"; use BodyLean or BodyRecline'
        rewriting.leave_out(element, cause, _CANNOT)


def _shoulder(element: Element, described: _Described, rewriting: Rewriting) -> None:
    name = letters(take(element, "lexeme", "type") or described.name or "up")
    side, size = (take(element, "side", "mode") or "both").lower(), _amount(element, 1) * described.intensity
    take(element, "repetition")
    left, right = not side.startswith("right"), not side.startswith("left")
    if forward := ("front" in name) - ("back" in name):
        make_pose(element, "Trunk", [2 * _HUNCH * size * forward * (right - left), _HUNCH * size * forward, 0])
    elif "shake" in name:
        make_pose(element, "Shoulders", [_SHRUG / 2 * size * left, _SHRUG / 2 * size * right], repeats=3)
    elif "up" in name or "shrug" in name:
        make_pose(element, "Shoulders", [_SHRUG * size * left, _SHRUG * size * right])
    else:
        rewriting.leave_out(element, f'the shoulders have no "{name}"; use up, shake, front or back', _CANNOT)


def _laugh(element: Element, described: _Described, rewriting: Rewriting) -> None:
    take(element, "lexeme", "type", "amount")
    rename(element, "gesture")
    element.set("lexeme", "laugh")


_REWRITERS: dict[str, Callable[[Element, _Described, Rewriting], None]] = {
    "gesture": _gesture,
    **dict.fromkeys(("face", "facelexeme", "faceshift"), _face),
    "head": _head,
    **dict.fromkeys(("gaze", "gazeshift"), _gaze),
    "torso": _torso,
    "shoulder": _shoulder,
    "laugh": _laugh,
}
