"""A gesture's form as MURML, read and written. Names match in any namespace and letter case."""

from lxml import etree

from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.form import Dynamic, Form, Parallel, Repeat, Segment, Sequence, Static, Symmetrical
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_core.xmltext import MURML, legal_text

__all__ = ["read_form", "write_form"]

# Times that a part can be done, with nested repeats multiplied. More would only exhaust the compiler.
_MOST_REPEATS = 1000
_ARMS = ("left_arm", "right_arm")
_SLOTS = ("HandLocation", "HandShape", "PalmOrientation", "ExtFingerOrientation", "GazeDirection", "Neck")
# Each element's attributes besides `id` and `scope`. ACE's files have `center`, a `value` on `dynamic` and
# `start` and `end` on `parallel`, which are no part of a form.
_CONSTRAINTS = {
    "static": ("slot", "value", "mode"),
    "dynamic": ("slot", "value"),
    "parallel": ("start", "end"),
    "sequence": (),
    "symmetrical": ("dominant", "symmetry", "center"),
    "repeat": ("number",),
    "repeat_alt": ("number",),
}


def read_form(element: Element, file: str) -> Form:
    """Read one constraint element, such as `static` or `parallel`. Raises `InputError` with the line of a fault."""
    return _read(element, file, _MOST_REPEATS)


class _Tag:
    """An element whose name and attribute names were checked against a grammar."""

    def __init__(self, element: Element, file: str, grammar: dict[str, tuple[str, ...]]) -> None:
        self.location: Location = locate(element, file)
        self.name = _spelled(local_name(element), tuple(grammar))
        if self.name.lower() == "keyframing":
            raise InputError("MURML key frames are not supported; describe the gesture by its form", self.location)
        if self.name not in grammar:
            raise InputError(unknown("MURML element", self.name, grammar), self.location)
        self.attributes = {name.lower(): value for name, value in element.items()}
        known = (*grammar[self.name], "id", "scope")
        for name in self.attributes:
            if name not in known:
                raise InputError(f"<{self.name}> has {unknown('attribute', name, known)}", self.location)
        scope = self.attributes.get("scope", "undef")
        self.scope = None if scope.lower() == "undef" else _spelled(scope, _ARMS)

    def __getitem__(self, name: str) -> str:
        if name not in self.attributes:
            raise InputError(f'<{self.name}> needs {name}="..."', self.location)
        return self.attributes[name]


def _spelled(name: str, known: tuple[str, ...]) -> str:
    return next((choice for choice in known if choice.lower() == name.lower()), name)


def _read(element: Element, file: str, repeats_left: int) -> Form:
    tag = _Tag(element, file, _CONSTRAINTS)
    scope, location = tag.scope, tag.location
    if tag.name == "static":
        if len(element):
            raise InputError('<static> cannot hold other elements; end its tag with "/>"', location)
        slot = _spelled(tag["slot"], _SLOTS)
        return Static(slot, tag["value"], tag.attributes.get("mode"), scope=scope, location=location)
    if not len(element):
        content = "a <dynamicElement>" if tag.name == "dynamic" else "a constraint such as <static>"
        raise InputError(f"<{tag.name}> is empty; put {content} in it", location)
    if tag.name == "dynamic":
        segments = tuple(_read_segment(child, file) for child in element)
        return Dynamic(_spelled(tag["slot"], _SLOTS), segments, scope=scope, location=location)
    if tag.name in ("parallel", "sequence"):
        parts = tuple(_read(child, file, repeats_left) for child in element)
        return (Parallel if tag.name == "parallel" else Sequence)(parts, scope=scope, location=location)
    if len(element) > 1:
        raise InputError(f"<{tag.name}> holds one constraint; put several in <parallel> or <sequence>", location)
    if tag.name == "symmetrical":
        dominant = _spelled(tag["dominant"], _ARMS)
        if dominant not in _ARMS:
            raise InputError(unknown("arm", dominant, _ARMS), location)
        part = _read(element[0], file, repeats_left)
        return Symmetrical(part, dominant, tag["symmetry"], scope=scope, location=location)
    digits = tag["number"].strip()
    number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
    if not 1 <= number <= repeats_left:
        raise InputError(f'number="{digits}" must be a whole number from 1 to {repeats_left}', location)
    part = _read(element[0], file, repeats_left // number)
    return Repeat(part, number, tag.name == "repeat_alt", scope=scope, location=location)


def _read_segment(element: Element, file: str) -> Segment:
    tag = _Tag(element, file, {"dynamicElement": ("type",)})
    values = [_Tag(child, file, {"value": ("type", "name")}) for child in element]
    if not values:
        raise InputError('<dynamicElement> is empty; put <value type="..." name="..."/> in it', tag.location)
    pairs = tuple(
        (v["id" if "id" in v.attributes and "type" not in v.attributes else "type"], v["name"]) for v in values
    )
    return Segment(tag.attributes.get("type"), pairs, scope=tag.scope, location=tag.location)


def write_form(form: Form) -> Element:
    """The constraint element, in MURML's namespace, that reads back as this form."""
    match form:
        case Static():
            return _element("static", [], slot=form.slot, value=form.value, mode=form.mode, scope=form.scope)
        case Dynamic():
            return _element("dynamic", [_write_segment(s) for s in form.segments], slot=form.slot, scope=form.scope)
        case Parallel() | Sequence():
            name = "parallel" if isinstance(form, Parallel) else "sequence"
            return _element(name, [write_form(part) for part in form.parts], scope=form.scope)
        case Repeat():
            name = "repeat_alt" if form.alternate else "repeat"
            return _element(name, [write_form(form.part)], number=str(form.number), scope=form.scope)
        case Symmetrical():
            parts = [write_form(form.part)]
            return _element("symmetrical", parts, dominant=form.dominant, symmetry=form.symmetry, scope=form.scope)


def _write_segment(segment: Segment) -> Element:
    values = [_element("value", [], type=kind, name=name) for kind, name in segment.values]
    return _element("dynamicElement", values, type=segment.type, scope=segment.scope)


def _element(tag: str, children: list[Element], /, **attributes: str | None) -> Element:
    given = {name: legal_text(value) for name, value in attributes.items() if value is not None}
    element = etree.Element(f"{{{MURML}}}{tag}", given, nsmap={None: MURML})
    element.extend(children)
    return element
