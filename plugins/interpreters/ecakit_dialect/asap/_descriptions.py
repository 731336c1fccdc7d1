"""Asap's types of description, as those that ecakit has. One that cannot be used is skipped, as BML says."""

from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element
from ecakit_dialect._elements import rename, take, unwrap
from ecakit_dialect._rewriting import Rewriting
from ecakit_dialect.asap._extensions import animation_name
from ecakit_dialect.asap._keyframes import body_frames, write_frames
from ecakit_names import attribute, name_of, number_in

_SPOKEN = ("maryxml", "marywords", "maryallophones", "application/msapi+xml")
_ANIMATED = ("procanimation", "procanimationgesture", "keyframe")
_SSML = ("prosody", "emphasis", "say-as", "break", "sub")
_MARKS = ("mark", "sync", "bookmark")


def rewrite_descriptions(behavior: Element, rewriting: Rewriting) -> None:
    descriptions = [child for child in behavior if name_of(child) == "description"]
    ranked = sorted(descriptions, key=lambda each: -(number_in(attribute(each, "priority", "level")) or 0))
    for description in ranked:
        kind, content = attribute(description, "type").lower(), next(iter(description), None)
        if content is None:
            continue
        if name_of(behavior) == "speech" and kind in _SPOKEN:
            _as_ssml(description, behavior)
        elif name_of(behavior) == "speech" and kind == "audiofile" and description is ranked[0]:
            if file := take(content, "filename"):
                behavior.set("ref", file)
        elif name_of(behavior) == "gesture" and kind in _ANIMATED:
            _as_gesture(description, content, behavior, rewriting)


def _marks(element: Element) -> set[str]:
    return {attribute(each, "id", "name", "mark") for each in element.iter() if name_of(each) in _MARKS}


def _as_ssml(description: Element, speech: Element) -> None:
    """The words, marks, pauses and stress stay. Phonemes and their times were for another voice."""
    marked = all(_marks(text) <= _marks(description) for text in speech if name_of(text) == "text")
    if not marked or not "".join(map(str, description.itertext())).strip():
        return
    take(description, "type")
    description.set("type", "application/ssml+xml")
    for element in list(description.iterdescendants()):
        name, pause = name_of(element), number_in(attribute(element, "msec", "duration"))
        if name in _MARKS:
            _recast(element, "mark", {"name": attribute(element, "id", "name", "mark")})
        elif name in ("silence", "boundary") and pause:
            _recast(element, "break", {"time": f"{pause:.0f}ms"})
        elif name == "spell":
            _recast(element, "say-as", {"interpret-as": "characters"})
        elif name == "emph":
            _recast(element, "emphasis", {})
        elif name not in _SSML:
            if name == "t":
                element.tail = f" {element.tail or ''}"
            unwrap(element)


def _recast(element: Element, name: str, attributes: dict[str, str]) -> None:
    rename(element, name)
    element.attrib.clear()
    element.attrib.update(attributes)


def _as_gesture(description: Element, content: Element, gesture: Element, rewriting: Rewriting) -> None:
    interpolator = next((each for each in description.iter() if name_of(each) == "skeletoninterpolator"), None)
    if interpolator is None:
        if (name := animation_name(content)) and rewriting.names.gesture(name).fit == "known":
            rewriting.gesture(gesture, name)
        return
    try:
        frames = body_frames(interpolator)
    except InputError as error:
        rewriting.warn(description, f"this description is skipped: {error.cause}", "CANNOT_CREATE_BEHAVIOR")
        return
    take(description, "type")
    description.set("type", "murmlgesture")
    description.text, description[:] = None, []
    write_frames(description, frames)
