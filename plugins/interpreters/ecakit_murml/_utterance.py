"""ACE's `utterance`: words, and gestures that go with some of them."""

from dataclasses import replace

from ecakit_core.behavior import FaceForm, Gesture, Mode, SyncRef, Tie
from ecakit_core.errors import InputError, unknown
from ecakit_core.form import Form, Parallel
from ecakit_core.limits import Limit
from ecakit_core.murml import read_form
from ecakit_core.xmlreader import Element
from ecakit_murml._draft import Draft
from ecakit_murml._specification import Specification
from ecakit_names import attribute, name_of, number_in

_IN_A_GESTURE = ("affiliate", "timing", "function", "param", "constraints")
_ARMS: dict[str, Mode] = {"left_arm": "LEFT_HAND", "right_arm": "RIGHT_HAND"}
_SCOPES = (*_ARMS, "hand", "head", "neck", "body", "face", "undef")
# A face has a peak where an arm has a stroke.
_FACE_SYNCS = {"strokeStart": "attackPeak", "strokeEnd": "relax"}


def read_utterance(utterance: Element, draft: Draft) -> None:
    draft.attributes(utterance, ())
    children = draft.children(utterance, ("specification", "focus", "behaviorspec"))
    # Gestures take their ids first, because those are the author's and the chunks' are made up.
    gestures = [pair for spec in _named(children, "behaviorspec") for pair in _gestures(spec, draft)]
    words = Specification(_named(children, "specification"), draft)
    for focus in _named(children, "focus"):
        try:
            words.accent(focus)
        except InputError as fault:
            draft.warn(f"this <focus> is left out: {fault.cause}", fault.location)
    for name, gesture in gestures:
        since = len(draft.warnings)
        try:
            draft.behaviors.append(_read_gesture(gesture, name, words, draft))
        except InputError as fault:
            draft.leave_out(name, fault, since)
    draft.behaviors[:0] = words.speeches()
    draft.constraints += words.order()
    if not children:
        draft.warn("<utterance> is empty; put a <specification> or a <behaviorspec> in it", draft.locate(utterance))


def _named(elements: list[Element], name: str) -> list[Element]:
    return [element for element in elements if name_of(element) == name]


def _gestures(spec: Element, draft: Draft) -> list[tuple[str, Element]]:
    draft.attributes(spec, ())
    if not len(spec):
        draft.warn("<behaviorspec> is empty; put a <gesture> in it", draft.locate(spec))
    gestures = draft.children(spec, ("gesture",))
    return [
        (draft.ids.take(attribute(spec, "id") or attribute(gesture, "id") or "gesture"), gesture)
        for gesture in gestures
    ]


def _only(children: list[Element], names: tuple[str, ...], draft: Draft) -> Element | None:
    found = [child for child in children if name_of(child) in names]
    if len(found) > 1:
        listed = " or ".join(f"<{name}>" for name in names)
        raise InputError(f"a gesture has one {listed}; remove the other", draft.locate(found[1]))
    return found[0] if found else None


def _read_gesture(gesture: Element, name: str, words: Specification, draft: Draft) -> Gesture | FaceForm:
    location = draft.locate(gesture)
    scope = _read_scope(gesture, draft)
    draft.warn_of_text(gesture)
    children = list(gesture)
    for child in children:
        # Without its misspelled timing or form it would be another gesture.
        if name_of(child) not in _IN_A_GESTURE:
            raise InputError(f"<gesture> has {unknown('element', name_of(child), _IN_A_GESTURE)}", draft.locate(child))
    function, constraints = _only(children, ("function",), draft), _only(children, ("constraints",), draft)
    arguments, lexeme = _named(children, "param"), ""
    form = None if constraints is None else _read_constraints(constraints, scope, draft)
    if function is not None:
        lexeme = draft.attributes(function, ("name",), needed=("name",))["name"]
        arguments += draft.children(function, ("argument", "param"))
    elif form is None and not (lexeme := attribute(gesture, "id")):
        raise InputError("<gesture> needs <constraints>, a <function>, or the name of a gesture as its id", location)
    parameters = _read_parameters(arguments, draft)
    ties = _read_ties(_only(children, ("affiliate", "timing"), draft), words, draft)
    if form is not None and "face" in (scope, form.scope):
        if lexeme or parameters:
            draft.warn("key frames for the face take no function or parameter, so those are ignored", location)
        ties = tuple(replace(tie, sync=_FACE_SYNCS.get(tie.sync, tie.sync)) for tie in ties)
        return FaceForm(id=name, form=form, ties=ties, location=location)
    mode = _ARMS.get(scope) if form is None else None
    return Gesture(id=name, lexeme=lexeme, mode=mode, form=form, parameters=parameters, ties=ties, location=location)


def _read_scope(element: Element, draft: Draft) -> str:
    scope = draft.attributes(element, ("scope",)).get("scope", "undef").lower()
    if scope not in _SCOPES:
        raise InputError(unknown("scope", scope, _SCOPES), draft.locate(element))
    return scope


def _read_constraints(constraints: Element, outer_scope: str, draft: Draft) -> Form:
    scopes = (_read_scope(constraints, draft), outer_scope)
    draft.warn_of_text(constraints)
    parts = tuple(read_form(child, draft.file) for child in constraints)
    if not parts:
        raise InputError("<constraints> is empty; put a constraint such as <static> in it", draft.locate(constraints))
    form = parts[0] if len(parts) == 1 else Parallel(parts, location=draft.locate(constraints))
    return replace(form, scope=form.scope or next((scope for scope in scopes if scope in (*_ARMS, "face")), None))


def _read_parameters(elements: list[Element], draft: Draft) -> tuple[tuple[str, str], ...]:
    parameters: dict[str, str] = {}
    for element in elements:
        given = draft.leaf(element, ("name", "value"), needed=("name", "value"))
        if given["name"] in parameters:
            raise InputError(f'the parameter "{given["name"]}" is given twice; remove one', draft.locate(element))
        parameters[given["name"]] = given["value"]
    return tuple(parameters.items())


def _read_ties(element: Element | None, words: Specification, draft: Draft) -> tuple[Tie, ...]:
    """All are preferred, so that a gesture waits for a busy arm and is never left out for its timing."""
    refs: dict[str, SyncRef | None]
    if element is None:
        refs = {"start": SyncRef()}
    elif name_of(element) == "affiliate":
        refs = dict(zip(("strokeStart", "relax"), words.affiliate(element), strict=True))
    else:
        refs = dict(zip(("strokeStart", "strokeEnd"), _read_timing(element, draft), strict=True))
    return tuple(Tie(sync, ref, preferred=True) for sync, ref in refs.items() if ref)


def _read_timing(element: Element, draft: Draft) -> tuple[SyncRef, SyncRef | None]:
    given = draft.leaf(element, ("onset", "end"), needed=("onset",))

    def seconds(name: str, least: float) -> SyncRef:
        time = number_in(given[name])
        if time is None or not least <= time <= Limit.TIME:
            cause = f'{name}="{given[name]}" must be seconds from {least:g} to {Limit.TIME}'
            raise InputError(cause, draft.locate(element))
        return SyncRef(offset=time)

    onset = seconds("onset", 0)
    return onset, seconds("end", onset.offset) if "end" in given else None
