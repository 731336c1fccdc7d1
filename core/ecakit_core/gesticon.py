"""Named gestures, and the files that define them."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ecakit_core.clip import PARTS, Excerpt
from ecakit_core.errors import NOWHERE, InputError, Location, unknown
from ecakit_core.form import Form
from ecakit_core.limits import Limit, check_count
from ecakit_core.murml import read_form
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate, read_xml

__all__ = ["Entry", "Gesticon", "Parameter", "read_gesticon"]

_VERSION = "1"
_ATTRIBUTES = ("name", "meaning", "category", "aliases", "left", "right", "functions", "mode", "speed", "hold")
_MODES = ("RIGHT_HAND", "BOTH_HANDS")
_CLIP_SYNCS = ("strokeStart", "stroke", "strokeEnd")
_CLIP_TIMES = ("from", *_CLIP_SYNCS, "to")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_LONGEST_TAKE = 86_400  # Seconds.


@dataclass(frozen=True, slots=True)
class Parameter:
    """What `$name` stands for in a form. `choices` are words that a script may give, with their values."""

    name: str
    default: str
    meaning: str = ""
    choices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """The form is written for the right hand, or with it leading. `both` doubles it unless a script names a hand.

    `functions` are what it can be used to say, such as `signal_greeting`, the best suited first.
    `left` and `right` are aliases that also pick the hand, such as `turn_left`.
    `speed` scales the stroke, and `hold` is the seconds for which its last pose is kept.
    In place of a form it may have an excerpt of a motion file.
    """

    name: str
    form: Form | Excerpt
    meaning: str = ""
    category: str = ""
    aliases: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    both: bool = False
    speed: float = 1.0
    hold: float = 0.3
    location: Location = field(default=NOWHERE, compare=False, repr=False)

    def hand_named(self, alias: str) -> Literal["LEFT_HAND", "RIGHT_HAND"] | None:
        if _key(alias) in map(_key, self.left):
            return "LEFT_HAND"
        return "RIGHT_HAND" if _key(alias) in map(_key, self.right) else None


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.lower())


class Gesticon:
    """Entries by name, alias or function, in any letter case and with or without underscores.

    A later entry replaces an earlier one of its name and takes over its aliases, so users' files come last.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        given = list(entries)
        self._entries = {_key(entry.name): entry for entry in given}
        self._names: dict[str, tuple[str, str]] = {}
        ranked = [(rank, name, entry) for entry in self for rank, name in enumerate(entry.functions)]
        for _, function, entry in sorted(ranked, key=lambda item: item[0]):
            self._names.setdefault(_key(function), (function, _key(entry.name)))
        for entry in given:
            self._names |= {_key(a): (a, _key(entry.name)) for a in (*entry.aliases, *entry.left, *entry.right)}
        self._names |= {key: (entry.name, key) for key, entry in self._entries.items()}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def find(self, name: str) -> Entry:
        """Raises `InputError` with the nearest name. A function gives the first entry that suits it best."""
        if _key(name) not in self._names:
            raise InputError(unknown("gesture", name, (spelled for spelled, _ in self._names.values())))
        return self._entries[self._names[_key(name)][1]]


def read_gesticon(source: Source) -> tuple[Entry, ...]:
    """The entries of a `<gesticon>` file. Raises `InputError` with the line of a fault."""
    check_count(len(source.text), Limit.MARKUP, "characters in a gesticon", Location(source.name))
    entries: dict[str, Entry] = {}
    for root in read_xml(source):
        where = locate(root, source.name)
        if local_name(root).lower() != "gesticon":
            raise InputError(f'a gesticon starts with <gesticon version="{_VERSION}">, not <{local_name(root)}>', where)
        version = _attributes(root, ("version",), where).get("version") or _VERSION
        if version.removesuffix(".0") != _VERSION:
            raise InputError(f"this is gesticon version {version}, and ecakit reads {_VERSION}; upgrade ecakit", where)
        for element in root:
            entry = _read_entry(element, source.name)
            if (first := entries.setdefault(_key(entry.name), entry)) is not entry:
                raise InputError(f'"{entry.name}" is already defined on line {first.location.line}', entry.location)
    return tuple(entries.values())


def _attributes(element: Element, known: tuple[str, ...], where: Location, *needed: str) -> dict[str, str]:
    # Attributes in a namespace, such as xsi:schemaLocation, are for other tools.
    given = {name.lower(): " ".join(value.split()) for name, value in element.items() if not name.startswith("{")}
    for name in given:
        if name not in known:
            raise InputError(f"<{local_name(element)}> has {unknown('attribute', name, known)}", where)
    for name in needed:
        if not given.get(name):
            raise InputError(f'<{local_name(element)}> needs {name}="..."', where)
    return given


def _read_entry(element: Element, file: str) -> Entry:
    where = locate(element, file)
    if local_name(element).lower() != "gesture":
        raise InputError(f"a gesticon holds <gesture> elements, not <{local_name(element)}>", where)
    given = _attributes(element, _ATTRIBUTES, where, "name")
    parameters = [child for child in element if local_name(child).lower() == "param"]
    forms = [child for child in element if child not in parameters]
    if len(forms) != 1:
        raise InputError(
            "a <gesture> holds one <clip> or MURML constraint; put several in <parallel> or <sequence>", where
        )
    if (mode := given.get("mode", _MODES[0]).upper()) not in _MODES:
        raise InputError(unknown("mode", mode, _MODES), where)

    is_clip = local_name(forms[0]).lower() == "clip"
    if is_clip and (parameters or mode == "BOTH_HANDS"):
        raise InputError('a gesture with a <clip> takes no <param> and no mode="BOTH_HANDS"', where)

    def words(name: str) -> tuple[str, ...]:
        """Where there are commas, "thumbs up, good" is two names and not three."""
        text = given.get(name, "").replace(";", ",")
        return tuple("_".join(word.split()) for word in text.split("," if "," in text else " ") if word.strip())

    return Entry(
        name=given["name"],
        form=_read_excerpt(forms[0], file) if is_clip else read_form(forms[0], file),
        meaning=given.get("meaning", ""),
        category=given.get("category", ""),
        aliases=words("aliases"),
        left=words("left"),
        right=words("right"),
        functions=words("functions"),
        parameters=_read_parameters(parameters, file),
        both=mode == "BOTH_HANDS",
        speed=_number("speed", given.get("speed", "1"), 0.1, 10, where),
        hold=_number("hold", given.get("hold", "0" if is_clip else "0.3"), 0, 60, where),
        location=where,
    )


def _number(name: str, text: str, low: float, high: float, where: Location) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise InputError(f'{name}="{text}" must be a number from {low:g} to {high:g}', where)
    return value


def _read_excerpt(element: Element, file: str) -> Excerpt:
    where = locate(element, file)
    given = _attributes(
        element, ("file", "take", "parts", "loop", "mirror", *map(str.lower, _CLIP_TIMES)), where, "file"
    )
    times = {n: _number(n, given[n.lower()], 0, _LONGEST_TAKE, where) for n in _CLIP_TIMES if n.lower() in given}
    if list(times.values()) != sorted(times.values()) or times.get("from", 0) == times.get("to"):
        raise InputError(f"the times of a <clip> must rise in the order {', '.join(_CLIP_TIMES)}", where)
    parts: frozenset[str] = frozenset()
    known = {_key(name): each for name, each in PARTS.items()}
    for word in given.get("parts", "").replace(",", " ").split() or ["WHOLEBODY"]:
        if _key(word) not in known:
            raise InputError(unknown("body part", word, PARTS), where)
        parts |= known[_key(word)]

    def flag(name: str) -> bool:
        if (truth := _TRUTHS.get(given.get(name, "false").lower())) is None:
            raise InputError(f'{name}="{given[name]}" must be true or false', where)
        return truth

    return Excerpt(
        file=Path(file).parent / given["file"].replace("\\", "/"),
        take=given.get("take") or None,
        start=times.get("from", 0.0),
        end=times.get("to"),
        syncs=tuple((sync, times[sync]) for sync in _CLIP_SYNCS if sync in times),
        parts=parts,
        loop=flag("loop"),
        mirror=flag("mirror"),
    )


def _read_parameters(elements: list[Element], file: str) -> tuple[Parameter, ...]:
    parameters: dict[str, Parameter] = {}
    for element in elements:
        parameter = _read_parameter(element, file)
        if parameters.setdefault(parameter.name.lower(), parameter) is not parameter:
            raise InputError(f'this gesture already has a parameter "{parameter.name}"', locate(element, file))
    return tuple(parameters.values())


def _read_parameter(element: Element, file: str) -> Parameter:
    given = _attributes(element, ("name", "default", "meaning"), locate(element, file), "name", "default")
    for child in element:
        if local_name(child).lower() != "choice":
            raise InputError(f"a <param> holds <choice> elements, not <{local_name(child)}>", locate(child, file))
    choices = [_attributes(child, ("name", "value"), locate(child, file), "name", "value") for child in element]
    return Parameter(
        given["name"], given["default"], given.get("meaning", ""), tuple((c["name"], c["value"]) for c in choices)
    )
