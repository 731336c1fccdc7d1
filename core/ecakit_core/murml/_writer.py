"""Writing a form as MURML."""

from lxml import etree

from ecakit_core.form import Dynamic, Form, Keyframes, Parallel, Repeat, Segment, Sequence, Static, Symmetrical
from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import MURML, legal_text


def write_form(form: Form) -> Element:
    """The constraint element, in MURML's namespace, that reads back as this form."""
    match form:
        case Static():
            return _element("static", [], slot=form.slot, value=form.value, mode=form.mode, scope=form.scope)
        case Dynamic():
            segments = [_write_segment(segment) for segment in form.segments]
            return _element("dynamic", segments, slot=form.slot, mode=form.mode, scope=form.scope)
        case Keyframes():
            return _element("dynamic", [_write_keyframes(form)])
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


def _write_keyframes(form: Keyframes) -> Element:
    frames = []
    for frame in form.frames:
        posture = _element("posture", [])
        groups = (f"({name} {len(numbers)} {' '.join(map(_digits, numbers))})" for name, numbers in frame.values)
        posture.text = legal_text(" ".join(groups))
        frames.append(_element("frame", [posture], ftime=_digits(frame.time)))
    return _element(
        "keyframing",
        [_element("phase", frames)],
        mode=form.mode,
        easescale=_digits(form.ease_scale),
        easeturningpoint=_digits(form.ease_turning_point),
        scope=form.scope,
    )


def _digits(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def _element(tag: str, children: list[Element], /, **attributes: str | None) -> Element:
    given = {name: legal_text(value) for name, value in attributes.items() if value is not None}
    element = etree.Element(f"{{{MURML}}}{tag}", given, nsmap={None: MURML})
    element.extend(children)
    return element
