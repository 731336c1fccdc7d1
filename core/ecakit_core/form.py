"""A gesture described by the form of its stroke, as in MURML.

Values stay the symbols that the script wrote (`LocChest LocCenterRight LocNorm`), because only the compiler
knows the body that gives them a size. `scope` is `left_arm`, `right_arm`, or None to inherit it.
"""

from dataclasses import dataclass, field

from ecakit_core.errors import NOWHERE, Location

__all__ = [
    "Dynamic",
    "Form",
    "Keyframe",
    "Keyframes",
    "Parallel",
    "Repeat",
    "Segment",
    "Sequence",
    "Static",
    "Symmetrical",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Node:
    scope: str | None = None
    location: Location = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Static(_Node):
    """A slot such as `HandShape` keeps one value."""

    slot: str
    value: str
    mode: str | None = None


@dataclass(frozen=True, slots=True)
class Segment(_Node):
    """A `dynamicElement`: its `type` (`linear`, `curve`) and its values, such as `("direction", "DirR")`, in order."""

    type: str | None
    values: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Dynamic(_Node):
    """A slot changes, one segment after another."""

    slot: str
    segments: tuple[Segment, ...]
    mode: str | None = None


@dataclass(frozen=True, slots=True)
class Keyframe:
    """`time` is seconds from the gesture's start. `values` are joints with three angles, or face shapes with one."""

    time: float
    values: tuple[tuple[str, tuple[float, ...]], ...]


@dataclass(frozen=True, slots=True)
class Keyframes(_Node):
    """Poses in time order. `mode` is MURML's (`spline`, `linear`); the easing warps the time of the whole."""

    frames: tuple[Keyframe, ...]
    mode: str = "spline"
    ease_scale: float = 1.0
    ease_turning_point: float = 0.5


@dataclass(frozen=True, slots=True)
class Parallel(_Node):
    """The parts hold at the same time."""

    parts: "tuple[Form, ...]"


@dataclass(frozen=True, slots=True)
class Sequence(_Node):
    """The parts hold one after another."""

    parts: "tuple[Form, ...]"


@dataclass(frozen=True, slots=True)
class Repeat(_Node):
    """The part is done `number` times; with `alternate` (`repeat_alt`) every second time is backwards."""

    part: "Form"
    number: int
    alternate: bool = False


@dataclass(frozen=True, slots=True)
class Symmetrical(_Node):
    """The `dominant` arm does the part, and the other arm mirrors it by a `symmetry` such as `SymMS`."""

    part: "Form"
    dominant: str
    symmetry: str


Form = Static | Dynamic | Keyframes | Parallel | Sequence | Repeat | Symmetrical
