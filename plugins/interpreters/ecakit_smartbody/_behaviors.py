"""What SmartBody added to the first draft of BML: animations, its gaze, and its ways to time a face."""

from ecakit_core.xmlreader import Element
from ecakit_dialect import Rewriting, behaviors, has, later, rename, take, take_number
from ecakit_names import name_of

# From the top. Each is what turns when the range goes down to that joint.
_JOINTS = {
    "EYES": "eyes optical",
    "NECK": "head cranial neck cervical",
    "SHOULDER": "chest thorax",
    "WAIST": "back lumbar",
}
# Clockwise from straight up, as `POLAR` counts its degrees.
_DIRECTIONS = ("UP", "UPRIGHT", "RIGHT", "DOWNRIGHT", "DOWN", "DOWNLEFT", "LEFT", "UPLEFT")
# Degrees off the target, where a direction comes with no angle.
_ANGLE = "30"
_TIMES = ("ready", "strokestart", "stroke", "strokeend", "relax", "end")
_UNSUPPORTED = {
    "saccade": "the eyes make their small movements by themselves",
    "curves": "the face and the head move with the speech by themselves",
    "intonation": "the voice has its own; use SSML's <emphasis> or <prosody>",
}


def rewrite_behaviors(block: Element, recipient: str | None, rewriting: Rewriting) -> None:
    if any(name_of(each) in ("lips", "curves") for each in block):
        for speech in (each for each in block if name_of(each) == "speech"):
            take(speech, *_TIMES)  # Every lip-sync file has the same made-up times here.
    for element in behaviors(block):
        match name := name_of(element):
            case "animation" | "panimation" | "gesture":
                _gesture(element, rewriting)
            case "gaze":
                _gaze(element, recipient, rewriting)
            case "face":
                _time_face(element)
            case "interrupt":
                rename(element, "interrupt")
                if request := take(element, "act", "target"):
                    element.set("target", block_id(request))
            case _ if name in _UNSUPPORTED:
                rewriting.leave_out(element, _UNSUPPORTED[name])


def block_id(request: str) -> str:
    return request.replace(":", "_")


def _gesture(element: Element, rewriting: Rewriting) -> None:
    """`lexeme` is a class such as DEICTIC, of which `type` is the member."""
    names = list(filter(None, (take(element, "name", "anim"), take(element, "type"), take(element, "lexeme"))))
    if has(element, "target"):
        rename(element, "pointing")
    elif names:
        rewriting.gesture(element, next((n for n in names if rewriting.names.gesture(n).fit != "stand-in"), names[0]))
    else:
        rename(element, "gesture")


def _gaze(gaze: Element, recipient: str | None, rewriting: Rewriting) -> None:
    rename(gaze, "gaze" if has(gaze, "relax", "end") else "gazeShift")
    take(gaze, "handle", "participant")  # Names for later commands, which move nothing.
    target = (take(gaze, "target") or "").partition(":")[0]
    context = rewriting.source.context
    staged = {name.lower() for name in (*context.characters, *context.objects)}
    # Whoever is spoken to and is not on the stage is the viewer.
    if target.lower() in {"all", (recipient or "all").lower()} - staged:
        target = "camera"
    if target:
        gaze.set("target", target)
    joints = (take(gaze, "joint-range") or "").lower().replace(":", " ").split()
    if reached := [part for part, names in _JOINTS.items() if set(names.split()) & set(joints)]:
        gaze.set("influence", reached[-1])
    direction, angle = take(gaze, "direction"), take(gaze, "angle")
    if direction or angle:
        gaze.attrib.update({"offsetDirection": _direction(direction or "RIGHT"), "offsetAngle": angle or _ANGLE})
    if biases := [child for child in gaze if name_of(child) in " ".join(_JOINTS.values()).split()]:
        rewriting.warn(biases[0], "the angles of single joints in a gaze are ignored; use sbm:joint-range")
        gaze[:] = [child for child in gaze if child not in biases]


def _direction(written: str) -> str:
    try:
        kind, degrees = written.split()
        return _DIRECTIONS[round(float(degrees) / 45) % len(_DIRECTIONS)] if kind.upper() == "POLAR" else written
    except (ValueError, OverflowError):
        return written


def _time_face(face: Element) -> None:
    """Durations count from the start, so with any other time they are left for the reader to warn of."""
    if has(face, *_TIMES) or not has(face, "duration", "rampup", "rampdown"):
        return
    start = take(face, "start") or "0"
    face.set("start", start)
    duration = take_number(face, "duration") or 1.0
    face.set("end", later(start, duration))
    if rise := take_number(face, "rampup"):
        face.set("ready", later(start, rise))
    if fall := take_number(face, "rampdown"):
        face.set("relax", later(start, duration - fall))
