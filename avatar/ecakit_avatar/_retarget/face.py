"""Which of a model's shapes make each of our face weights."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from ecakit_avatar._files.model import Model
from ecakit_avatar._retarget.names import table, words
from ecakit_core.rig import FACE

JAW_SHAPE = "<jaw bone>"

_SIDES = ("Left", "Right")
_SIDE_WORDS = {"l": "left", "left": "left", "r": "right", "right": "right", "ll": "outerleft", "rr": "outerright"}
_VRM_PRESETS = {"aa": "viseme_aa", "ee": "viseme_E", "ih": "viseme_I", "oh": "viseme_O", "ou": "viseme_U"}
_VRM_PRESETS |= {"blinkLeft": "eyeBlinkLeft", "blinkRight": "eyeBlinkRight"}


@dataclass(frozen=True, slots=True)
class Term:
    """A `shape` of one `part` at a `weight`, within a `side` (Left, Right) and a `half` (upper, lower) if given."""

    part: int
    shape: str
    weight: float = 1.0
    side: str = ""
    half: str = ""


@dataclass(slots=True)
class FaceMap:
    """The `terms` of each of our weights that the model can show, and `how` they were found."""

    terms: dict[str, list[Term]] = field(default_factory=dict)
    how: dict[str, str] = field(default_factory=dict)


def map_face(model: Model, given: Mapping[str, Mapping[str, float]], *, jaw: bool) -> FaceMap:
    """What is `given`, as the model's shapes and their weights, overrides every guess."""
    terms = _named(model)
    how = dict.fromkeys(terms, "name")
    for name, binds in model.expressions.items():
        meaning = _VRM_PRESETS.get(name) or _meaning(name)[0]
        if binds and meaning:
            terms[meaning], how[meaning] = [Term(*bind) for bind in binds], "model's map"
    if jaw:
        terms["jawBone"] = [Term(part, JAW_SHAPE) for part in range(len(model.parts))]
    owners = [(index, morph.name) for index, part in enumerate(model.parts) for morph in part.mesh.morphs]
    for name, shapes in given.items():
        terms[name] = [Term(part, shape, shapes[shape]) for part, shape in owners if shape in shapes]
        how[name] = "mapping file"
    for pattern, mixes in table("face_names")["mixes"].items():
        for name in _expanded(pattern):
            mixed = next(filter(None, (_mixed(name, mix, terms) for mix in mixes)), None)
            if mixed and name not in terms:
                terms[name] = mixed
                how[name] = "jaw bone" if all(term.shape == JAW_SHAPE for term in mixed) else "mixed"
    shown = [name for name in FACE if terms.get(name)]
    return FaceMap({name: terms[name] for name in shown}, {name: how[name] for name in shown})


def _expanded(pattern: str, sides: tuple[str, ...] = _SIDES) -> list[str]:
    return [pattern.replace("*", side) for side in sides] if "*" in pattern else [pattern]


@cache
def _meanings() -> dict[str, tuple[str, int]]:
    """Each known spelling's meaning and rank; a meaning's own name comes first."""
    known = {name.replace("_", "").lower(): (name, 0) for name in FACE}
    for pattern, spellings in table("face_names")["names"].items():
        for side in _SIDES:
            name = pattern.replace("*", side)
            for rank, spelling in enumerate([name, *spellings]):
                known.setdefault(spelling.replace("*", side).replace("_", "").lower(), (name, rank))
    return known


def _spellings(name: str) -> Iterator[str]:
    """Ways to read a shape's name, from the longest to its last word. A side is also tried at the end."""
    # VALID joins the side to the next word, as in ReyeClose and LLbrowUp.
    side = next((side for side in ("LL", "RR", "L", "R") if name.rpartition(".")[2].startswith(side)), "")
    if side and name.endswith("_h"):
        yield "".join(words(name.rpartition(".")[2].removeprefix(side))) + _SIDE_WORDS[side.lower()]
    parts = [word for word in words(name) if not word.isdigit()]
    for start in range(len(parts)):
        rest = parts[start:]
        yield "".join(rest)
        if len(sides := [word for word in rest if word in ("l", "r", "left", "right")]) == 1:
            yield "".join(word for word in rest if word not in sides) + _SIDE_WORDS[sides[0]]
            if rest[0] in sides:
                return  # Without its side it would pass for a shape of both sides.
    yield "=" + "".join(words(name.rpartition(".")[2]))


def _meaning(name: str) -> tuple[str, int]:
    return next((_meanings()[each] for each in _spellings(name) if each in _meanings()), ("", 0))


def _named(model: Model) -> dict[str, list[Term]]:
    """Each part's best shape for each meaning, so that teeth and lashes move with the face."""
    terms = defaultdict(list)
    for index, part in enumerate(model.parts):
        best: dict[str, str] = {}
        for morph in sorted(part.mesh.morphs, key=lambda morph: _meaning(morph.name)[1]):
            best.setdefault(_meaning(morph.name)[0], morph.name)
        for meaning in filter(None, best):
            terms[meaning].append(Term(index, best[meaning]))
    return dict(terms)


def _mixed(name: str, mix: Mapping[str, float], terms: Mapping[str, list[Term]]) -> list[Term]:
    side = next((side for side in _SIDES if name.endswith(side)), "")
    mixed: list[Term] = []
    for pattern, weight in mix.items():
        whole = pattern in table("face_names")["whole_face"]
        half = ("lower" if name.startswith("mouth") else "upper") if whole else ""
        for ingredient in _expanded(pattern, (side,) if side else _SIDES):
            for term in terms.get(ingredient, ()):
                own_side = term.side or ("" if "*" in pattern else side)
                mixed.append(replace(term, weight=term.weight * weight, side=own_side, half=term.half or half))
        if not mixed:
            break
    return mixed
