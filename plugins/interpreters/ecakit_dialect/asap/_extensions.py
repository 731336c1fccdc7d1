"""The `bmlt:` behaviors, each as ecakit's nearest. One that cannot be done raises `InputError` with the cause."""

import math
import re
from collections.abc import Callable

from lxml import etree

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML, MURML
from ecakit_dialect._elements import rename, take
from ecakit_dialect._rewriting import STAND_IN, Rewriting
from ecakit_dialect.asap._keyframes import body_frames, face_frames, morph_lexeme, noise_frames, table, write_frames
from ecakit_names import HANDS, name_of, number_in

# Seconds of noise that has no end, and the most that the compiler takes as one set of key frames.
_USUAL_NOISE, _LONGEST_NOISE = 10.0, 110.0
# Meters. Asap's figure stands upright with its pelvis about this high.
_STANDING_PELVIS = 0.95

_Parameters = dict[str, str]


def take_parameters(element: Element) -> _Parameters:
    parameters = {}
    for child in [child for child in element if name_of(child) == "parameter"]:
        parameters[(take(child, "name") or "").lower()] = take(child, "value") or ""
        element.remove(child)
    return parameters


def animation_name(element: Element) -> str:
    return re.sub(r".*[/\\]|\.xml\Z", "", (take(element, "name", "filename") or "").lower())


def _inline(element: Element, tag: str) -> Element | None:
    if (child := next((child for child in element if name_of(child) == tag), None)) is not None:
        element.remove(child)
    return child


def _animation(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    name = animation_name(element)
    if (interpolator := _inline(element, "skeletoninterpolator")) is not None:
        frames = body_frames(interpolator)
        element.tag = f"{{{MURML}}}murmlgesture"
        write_frames(element, frames)
        return
    if not name:
        raise InputError("an animation's own formulas cannot be played; name a gesture, or write MURML key frames")
    key = re.sub(r"[\W_]", "", name)
    alias = next((ours for theirs, ours in table("animations").items() if key.startswith(theirs)), None)
    if alias and rewriting.names.gesture(name).fit != "known":
        rename(element, alias[0])
        element.set("lexeme", alias[1])
    else:
        rewriting.gesture(element, name)
    if name_of(element) == "gesture":
        hand = parameters.pop("hand", "").lower().partition("_")[0]
        if mode := HANDS.get("left" if parameters.pop("mirror", "").lower() == "true" else hand):
            element.set("mode", mode)
    if repeats := number_in(parameters.pop("repeats", None)):
        element.set("repetition", str(min(max(round(repeats), 1), 20)))


def _face_key_frames(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    kind, name = (take(element, "type") or "MORPH").upper(), animation_name(element)
    if (interpolator := _inline(element, "faceinterpolator")) is None:
        _expression(element, name, rewriting)
        return
    frames = face_frames(interpolator, kind, rewriting.names)
    element.tag = f"{{{MURML}}}murmlface"
    write_frames(element, frames)


def _face_morph(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    intensity = number_in(take(element, "intensity") or parameters.pop("intensity", None))
    element.set("amount", f"{min(max(1 if intensity is None else intensity, 0), 1):g}")
    _expression(element, (take(element, "targetname") or "").lower(), rewriting)


def _expression(element: Element, name: str, rewriting: Rewriting) -> None:
    if not morph_lexeme(name) and not rewriting.names.face(name):
        raise InputError(f'no expression is like "{name}"; use a faceLexeme such as JOY')
    rewriting.face(element, morph_lexeme(name) or name)


def _audio(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    if not (file := take(element, "filename")):
        raise InputError('it needs fileName="sound.wav"')
    rename(element, "speech")
    element.set("ref", file)


def _text(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    parent = element.getparent()
    if parent is not None and any(name_of(each) == "speech" and each.tag != element.tag for each in parent):
        raise InputError("text cannot be shown beside the speech; --captions writes the spoken words")
    rewriting.warn(element, "text cannot be shown alone, so it is spoken", STAND_IN)
    rename(element, "speech")


def _emitter(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    doing = "blinks" if name_of(element).startswith("blink") else "breathes"
    rewriting.warn(element, f"the character {doing} by itself at its own rate, unless --idle is none", STAND_IN)
    parameters.clear()
    make_wait(element, "start")


def _transition(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    """Every movement already starts from where the body is."""
    parameters.clear()
    make_wait(element, "start", "end")


def _noise(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    if not (joint := re.sub(r"\W", "", take(element, "joint") or "").lower()):
        raise InputError('it needs a joint, such as joint="skullbase"')
    take(element, "type")
    start, end = take(element, "start"), take(element, "end")
    first, last = number_in(start or "0"), number_in(end)
    duration = _USUAL_NOISE if first is None or last is None else max(last - first, 1)
    if duration > _LONGEST_NOISE:
        rewriting.warn(element, f"noise stops after {_LONGEST_NOISE:g} s")
        duration, end = _LONGEST_NOISE, None
    settings = {name: number for name, value in parameters.items() if (number := number_in(value)) is not None}
    parameters.clear()
    element.tag = f"{{{MURML}}}murmlgesture"
    write_frames(element, noise_frames(joint, settings, duration, f"{rewriting.source.context.seed} {joint}"))
    _prefer(element, start, end)


def _robot_joint(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    name, angle = take(element, "jointname") or "", number_in(take(element, "angle"))
    if name.lower() not in table("nao") or angle is None:
        raise InputError("only the robot's head and shoulder joints can be moved, to an angle in radians")
    joint, axis, zero = table("nao")[name.lower()]
    degrees = zero + math.degrees(min(max(angle, -math.pi), math.pi))
    take(element, "speed")
    rewriting.warn(element, f'"{name}" is a joint of a robot, so it is moved by itself and then returns', STAND_IN)
    element.tag = f"{{{MURML}}}murmlgesture"
    write_frames(element, [(0, {joint: [degrees * (n == axis) for n in range(3)]})])
    _prefer(element, take(element, "start"), take(element, "end"))


def _prefer(element: Element, start: str | None, end: str | None) -> None:
    for sync, ref in (("start", start), ("end", end)):
        if ref:
            etree.SubElement(element, f"{{{BML}}}tie", sync=sync, ref=ref, preferred="true")


def _controller(element: Element, parameters: _Parameters, rewriting: Rewriting) -> None:
    kind = f"{take(element, 'class') or ''} {take(element, 'name') or ''}".strip()
    if not re.search("balance|hang", kind, re.IGNORECASE):
        raise InputError(f'there is no physical simulation for "{kind}"; use a posture or a gesture')
    if (number_in(parameters.get("pelvisheight")) or _STANDING_PELVIS) < _STANDING_PELVIS:
        rewriting.warn(element, "the pelvis cannot be lowered, so the character stands upright", STAND_IN)
    parameters.clear()
    rename(element, "posture")
    etree.SubElement(element, f"{{{BML}}}stance", type="STANDING")
    if "hang" in kind.lower():
        etree.SubElement(element, f"{{{BML}}}pose", part="ARMS", lexeme="ARMS_NEUTRAL")


def make_wait(element: Element, *syncs: str) -> None:
    """Keep only the id and these times, for other behaviors to refer to."""
    kept = {key: value for key in ("id", *syncs) if (value := take(element, key))}
    element.attrib.clear()
    element.text, element[:] = None, []
    rename(element, "wait")
    element.attrib.update(kept | ({} if "end" in kept else {"duration": "0"}))


REWRITERS: dict[str, Callable[[Element, _Parameters, Rewriting], None]] = {
    **dict.fromkeys(("procanimation", "procanimationgesture", "keyframe"), _animation),
    "facekeyframe": _face_key_frames,
    "facemorph": _face_morph,
    "audiofile": _audio,
    "text": _text,
    **dict.fromkeys(("blinkemitter", "breathingemitter"), _emitter),
    "transition": _transition,
    "noise": _noise,
    **dict.fromkeys(("movejoint", "setjointangle"), _robot_joint),
    "controller": _controller,
}
"""Each removes the parameters that it has dealt with."""
