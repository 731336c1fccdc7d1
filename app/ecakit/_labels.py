"""What a plan calls each behavior."""

from collections.abc import Iterator

from ecakit_core.behavior import (
    Behavior,
    Coverbal,
    Emit,
    Expression,
    Face,
    FaceFacs,
    FaceForm,
    FaceShift,
    Gesture,
    Posture,
    PostureShift,
)
from ecakit_core.form import Dynamic, Form, Keyframes, Parallel, Sequence, Static


def label_of(behavior: Behavior) -> str:
    """A word or so: its text, lexeme or target, or else what it is made of."""
    if isinstance(behavior, Coverbal):
        return " ".join(dict.fromkeys(step.part.lower() for group in behavior.sequence for step in group))
    if isinstance(behavior, Gesture | FaceForm) and behavior.form and not getattr(behavior, "lexeme", ""):
        return " ".join(dict.fromkeys(_features(behavior.form)))
    if isinstance(behavior, Emit):
        return "".join(filter(str.isprintable, " ".join(behavior.data.split())))
    if isinstance(behavior, FaceFacs):
        return f"AU{behavior.au}"
    if isinstance(behavior, Face | FaceShift):
        return " ".join(part.lexeme if isinstance(part, Expression) else f"AU{part.au}" for part in behavior.parts)
    if isinstance(behavior, Posture | PostureShift):
        return " ".join(pose.lexeme for pose in behavior.poses) or behavior.stance or ""
    return next((str(getattr(behavior, name)) for name in ("text", "lexeme", "target") if hasattr(behavior, name)), "")


def _features(form: Form) -> Iterator[str]:
    """What tells a form with no name from others: its fixed values, the slots that move and the parts in its frames."""
    if isinstance(form, Static):
        yield from form.value.split()[:1]
    elif isinstance(form, Dynamic):
        yield form.slot
    elif isinstance(form, Keyframes):
        yield from (name for frame in form.frames for name, _ in frame.values)
    else:
        for part in form.parts if isinstance(form, Parallel | Sequence) else (form.part,):
            yield from _features(part)
