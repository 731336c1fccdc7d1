"""Reading the constraints that make up a form."""

from ecakit_core.errors import InputError, unknown
from ecakit_core.form import Dynamic, Form, Parallel, Repeat, Segment, Sequence, Static, Symmetrical
from ecakit_core.limits import Limit
from ecakit_core.murml._keyframes import KEYFRAMING, read_keyframes
from ecakit_core.murml._tag import ARMS, Tag, spelled
from ecakit_core.xmlreader import Element, local_name

_SLOTS = ("HandLocation", "HandShape", "PalmOrientation", "ExtFingerOrientation", "GazeDirection", "Neck")
# ACE's files have `center`, and `start` and `end` on `parallel`, which are no part of a form.
_CONSTRAINTS = {
    "static": ("slot", "value", "mode"),
    "dynamic": ("slot", "value", "mode"),
    "keyframing": KEYFRAMING,
    "parallel": ("start", "end"),
    "sequence": (),
    "symmetrical": ("dominant", "symmetry", "center"),
    "repeat": ("number",),
    "repeat_alt": ("number",),
}


def read_form(element: Element, file: str) -> Form:
    """Read one constraint element, such as `static` or `parallel`. Raises `InputError` with the line of a fault."""
    return _read(element, file, Limit.REPETITIONS)


def _read(element: Element, file: str, repeats_left: int) -> Form:
    """Nested repeats multiply, so each leaves fewer for the parts inside it."""
    tag = Tag(element, file, _CONSTRAINTS)
    scope, location = tag.scope, tag.location
    # ACE's files have `dynamic` with one `value` where `static` is meant.
    if tag.name == "static" or (tag.name == "dynamic" and "value" in tag.attributes and not len(element)):
        slot = spelled(tag["slot"], _SLOTS)
        return Static(slot, tag["value"], tag.attributes.get("mode"), scope=scope, location=location)
    if tag.name == "keyframing":
        return read_keyframes(element, file)
    if not len(element):
        content = "a <dynamicElement>" if tag.name == "dynamic" else "a constraint such as <static>"
        raise InputError(f"<{tag.name}> is empty; put {content} in it", location)
    if tag.name == "dynamic":
        return _read_dynamic(element, tag, file)
    if tag.name in ("parallel", "sequence"):
        parts = tuple(_read(child, file, repeats_left) for child in element)
        return (Parallel if tag.name == "parallel" else Sequence)(parts, scope=scope, location=location)
    if len(element) > 1:
        raise InputError(f"<{tag.name}> holds one constraint; put several in <parallel> or <sequence>", location)
    if tag.name == "symmetrical":
        dominant = spelled(tag["dominant"], ARMS)
        if dominant not in ARMS:
            raise InputError(unknown("arm", dominant, ARMS), location)
        part = _read(element[0], file, repeats_left)
        return Symmetrical(part, dominant, tag["symmetry"], scope=scope, location=location)
    digits = tag["number"].strip()
    number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
    if not 1 <= number <= repeats_left:
        raise InputError(f'number="{digits}" must be a whole number from 1 to {repeats_left}', location)
    part = _read(element[0], file, repeats_left // number)
    return Repeat(part, number, tag.name == "repeat_alt", scope=scope, location=location)


def _read_dynamic(element: Element, tag: Tag, file: str) -> Form:
    if any(local_name(child).lower() == "keyframing" for child in element):
        if len(element) > 1:
            raise InputError("<keyframing> must be alone in its <dynamic>; put several in <parallel>", tag.location)
        return read_keyframes(element[0], file, tag.scope)
    segments = tuple(_read_segment(child, file) for child in element)
    slot = spelled(tag["slot"], _SLOTS)
    return Dynamic(slot, segments, tag.attributes.get("mode"), scope=tag.scope, location=tag.location)


def _read_segment(element: Element, file: str) -> Segment:
    tag = Tag(element, file, {"dynamicElement": ("type",), "keyframing": ()})
    values = [Tag(child, file, {"value": ("type", "name")}) for child in element]
    if not values:
        raise InputError('<dynamicElement> is empty; put <value type="..." name="..."/> in it', tag.location)
    pairs = tuple(
        (v["id" if "id" in v.attributes and "type" not in v.attributes else "type"], v["name"]) for v in values
    )
    return Segment(tag.attributes.get("type"), pairs, scope=tag.scope, location=tag.location)
