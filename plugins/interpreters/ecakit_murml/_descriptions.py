"""Asap's descriptions outside BML, played one after another."""

from ecakit_core.behavior import Behavior, FaceForm, Gesture, SyncRef, Tie
from ecakit_core.bml import read_reference
from ecakit_core.errors import InputError
from ecakit_core.murml import Description, read_description
from ecakit_core.xmlreader import Element
from ecakit_murml._draft import Draft
from ecakit_names import attribute


def read_descriptions(roots: list[Element], draft: Draft) -> None:
    for number, root in enumerate(roots, 1):
        since = len(draft.warnings)
        fallback = f"gesture{number}"
        try:
            description = read_description(root, draft.file)
            cls = FaceForm if description.face else Gesture
            ties = _read_ties(description, cls.syncs, draft)
        except InputError as fault:
            draft.leave_out(draft.ids.take(attribute(root, "id") or fallback), fault, since)
            continue
        if not ties and draft.behaviors:
            ties = (Tie("attackPeak" if description.face else "strokeStart", _over(draft.behaviors[-1]), True),)
        name = draft.ids.take((description.id or "").strip() or fallback)
        draft.behaviors.append(cls(id=name, form=description.form, ties=ties, location=draft.locate(root)))


def _over(behavior: Behavior) -> SyncRef:
    return SyncRef(behavior.id, "relax" if isinstance(behavior, FaceForm) else "strokeEnd")


def _read_ties(description: Description, syncs: tuple[str, ...], draft: Draft) -> tuple[Tie, ...]:
    """A `murmlgesture` that was cut out of a BML block keeps its sync attributes."""
    spellings = {sync.lower(): sync for sync in syncs}
    refs: dict[str, SyncRef] = {}
    for name, text, location in description.others:
        if name.lower() not in spellings:
            draft.warn_of_attribute("this description", name, ("id", "scope", *syncs), location)
            continue
        try:
            refs[spellings[name.lower()]] = read_reference(text)
        except ValueError as error:
            raise InputError(f'{name}="{text}" {error}', location) from error
    return tuple(Tie(sync, refs[sync]) for sync in syncs if sync in refs)
