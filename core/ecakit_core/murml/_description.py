"""Taking a form out of the elements that Asap puts around it."""

from dataclasses import dataclass, replace

from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.form import Form
from ecakit_core.murml._constraints import read_form
from ecakit_core.murml._tag import ARMS, read_scope, refuse_text
from ecakit_core.xmlreader import Element, local_name, locate

# `murml-gesture`, `murml-spec` and `definition` are earlier names.
_WRAPPERS = ("murmlgesture", "murml-gesture", "murmlface", "murml-description", "murml-spec", "definition")
_SCOPES = (*ARMS, "hand", "head", "neck", "body", "face")
# `pointStroke` says that the stroke is one pose, which the form shows too.
_OWN_ATTRIBUTES = ("id", "scope", "pointstroke")
_SCHEMA_INSTANCE = "{http://www.w3.org/2001/XMLSchema-instance}"


@dataclass(frozen=True, slots=True)
class Description:
    """`others` are the attributes that MURML gives no meaning, such as BML's sync points: name, value and place."""

    form: Form
    face: bool = False
    id: str | None = None
    others: tuple[tuple[str, str, Location], ...] = ()


def read_description(element: Element, file: str) -> Description:
    """Read a constraint inside any number of wrappers such as `murmlgesture` and `murml-description`.

    Raises `InputError` with the line of a fault.
    """
    name, location = local_name(element).lower(), locate(element, file)
    if name not in _WRAPPERS:
        form = read_form(element, file)
        return Description(form, form.scope == "face")
    refuse_text(element, file)
    if len(element) != 1:
        raise InputError(f"<{name}> must hold one MURML constraint; put several in <parallel> or <sequence>", location)
    inner = read_description(element[0], file)
    given = {key.lower(): value for key, value in element.items()}
    scope = read_scope(given.get("scope", ""))
    if scope and scope not in _SCOPES:
        raise InputError(unknown("scope", scope, _SCOPES), location)
    others = tuple(
        (key, value, location)
        for key, value in element.items()
        if key.lower() not in _OWN_ATTRIBUTES and not key.startswith(_SCHEMA_INSTANCE)
    )
    return Description(
        replace(inner.form, scope=scope) if scope in ARMS and inner.form.scope is None else inner.form,
        inner.face or scope == "face" or name == "murmlface",
        given.get("id") or inner.id,
        others + inner.others,
    )
