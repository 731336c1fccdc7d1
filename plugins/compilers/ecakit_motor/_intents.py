"""What a behavior asks of one body, in numbers, and the same with its times: an act."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from ecakit_core.rotation import Floats
from ecakit_core.speech import Utterance

if TYPE_CHECKING:
    from ecakit_motor._clips.reel import Reel
    from ecakit_motor._legs.moving import Moving


@dataclass(frozen=True, eq=False)
class Speaking:
    """`accents` are times in the sound, with strengths from 0 to 1. More of a `streamed` one may follow at once."""

    utterance: Utterance
    accents: tuple[tuple[float, float], ...] = ()
    streamed: bool = False


class Look(NamedTuple):
    """From this time of a stroke on, the `eyes` and perhaps the `head` hold these values."""

    time: float
    parts: Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Stroke:
    """The meaningful part of a gesture, sampled at `times` (n,) from 0. The sync point `stroke` is at `apex`.

    `arms` holds the controls (n, ARM_WIDTH) of each side that takes part, and `along` (n, BODY) what the head, face
    and trunk add. A pointing stroke has a `target` in the character's frame, which the finger keeps to. With
    an `aim`, the name of that target, it does so wherever the target or the character goes.
    `exact` strokes touch something, so they are not varied.
    """

    times: Floats
    apex: float
    arms: Mapping[int, Floats]
    along: Floats
    target: Floats | None = None
    exact: bool = False
    looks: tuple[Look, ...] = ()
    fluidity: float = 1.0
    aim: str | None = None


@dataclass(frozen=True, eq=False)
class Nodding:
    """The head's yaw, pitch and roll, on top of its direction, at each named sync point."""

    waypoints: tuple[tuple[str, Floats], ...]


@dataclass(frozen=True, eq=False)
class Playing:
    """A clip on some `parts` of the body. `syncs` are the seconds of its stroke's start, apex and end."""

    reel: "Reel"
    parts: frozenset[str]
    speed: float = 1.0
    syncs: tuple[float, float, float] = (0.0, 0.0, 0.0)
    loop: bool = True


class Aim(NamedTuple):
    """A target's name, and the parts of a gaze at it for each yaw, pitch and nearness that it may come to have."""

    target: str
    parts: Callable[[Floats], Mapping[str, Floats]]


@dataclass(frozen=True, eq=False)
class Holding:
    """Values that parts of the body take and keep: for a while, or from now on if it is a `shift`.

    The parts are `eyes`, `head` and `trunk` for a gaze; `face`; and `lean`, `feet`, `left_arm` and `right_arm`.
    An `incidental` one, such as a gesture's glance at its own hands, gives way to any other that is temporary.
    A posture may loop `clips`. One that is `at_ease` ends those of earlier postures. A gaze has an `aim`.
    """

    parts: Mapping[str, Floats]
    shift: bool = False
    overshoot: float = 0.0
    incidental: bool = False
    clips: tuple[Playing, ...] = ()
    at_ease: bool = False
    aim: Aim | None = None


Intent: TypeAlias = "Speaking | Stroke | Nodding | Playing | Holding | Moving"
_I = TypeVar("_I", bound=Intent, covariant=True)


@dataclass(frozen=True, eq=False)
class Act(Generic[_I]):
    """`times` are each sync point's on the compiler's clock. `seed` makes this act differ from its repeats.

    A `chunked` one carries on from the block before, so a hand that is up waits for it. With a `character` it is
    for another body than the one whose behavior it belongs to.
    """

    intent: _I
    times: Mapping[str, float]
    seed: int
    chunked: bool = False
    character: str | None = None
