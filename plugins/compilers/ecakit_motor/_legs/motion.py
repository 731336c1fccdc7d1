"""A movement of the legs and all that they carry, worked out in advance as evenly spaced rows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._body import Body
from ecakit_motor._curve import ease
from ecakit_motor._plane import to_world
from ecakit_motor._signals import sample

if TYPE_CHECKING:
    from ecakit_motor._legs.footsteps import Step

RATE = 60  # Rows a second.
OUTWARD = c.MIRROR[:, 0]  # For the left side and the right, the sign of an x that is away from the body.

# A row's columns. The feet are kept in the world, so that one that is planted cannot slide.
CONTROLS = slice(0, c.FACE.start)
STANCE = slice(CONTROLS.stop, CONTROLS.stop + 3)
FEET = slice(STANCE.stop, STANCE.stop + 14)
RECLINED = FEET.stop  # 1 when it has sat or lain down, and the legs are free to take a pose.
WIDTH = RECLINED + 1

# A foot's columns. Its print is where its ankle is when it stands flat, and how far it is `TAKEN` out of its pose.
X, Z, YAW, TAKEN, PITCH, AIR, HEIGHT = range(7)
PRINT, PLACE = slice(X, PITCH), slice(X, YAW)

_JOINING = 0.4  # Seconds in which a motion loses what it differs by from the one before.


class Key(NamedTuple):
    """A row on the way down from standing, with the seconds from the key before, and back to it."""

    name: str
    row: Floats
    down: float
    up: float


@dataclass(frozen=True, eq=False)
class Repose:
    """One of BML's stances, on a `seat` or on the floor. The first of its `keys` stands.

    `crossing` (2, 2, CONTROLS) is what each leg adds when it lies over the other, and what it adds half way there.
    """

    posture: str
    seat: str | None = None
    keys: tuple[Key, ...] = ()
    crossing: Floats | None = None


STANDING = Repose("STANDING")


@dataclass(frozen=True, eq=False)
class Motion:
    """It is done after `seconds`, though its `rows` go on while the body settles. The last row holds.

    It leads from one repose to another, or it takes `steps`. One that is `stopping` has been cut short.
    """

    rows: Floats
    seconds: float
    steps: "tuple[Step, ...]" = ()
    reposes: tuple[Repose, Repose] = (STANDING, STANDING)
    stopping: bool = False

    @property
    def length(self) -> float:
        return (len(self.rows) - 1) / RATE

    def at(self, seconds: Floats) -> Floats:
        return sample(self.rows, seconds * RATE)

    def joined(self, before: Floats) -> "Motion":
        """Setting out with the value and the speed of two successive rows."""
        gap, later = before - self.rows[:2]
        share = (np.arange(min(round(_JOINING * RATE), len(self.rows))) / round(_JOINING * RATE))[:, None]
        rows = self.rows.copy()
        rows[: len(share)] += gap * (1 - ease(share)) + (later - gap) * _JOINING * RATE * share * (1 - share) ** 3
        return replace(self, rows=rows)


def feet_of(rows: Floats) -> Floats:
    """A view (..., 2, 7) of their feet."""
    return rows[..., FEET].reshape(*rows.shape[:-1], 2, -1)


def arms_of(rows: Floats) -> Floats:
    """A view (..., 2, RESTING_WIDTH) of what they add to resting arms."""
    return rows[..., c.RESTING].reshape(*rows.shape[:-1], 2, -1)


def standing(stance: Floats, body: Body) -> Floats:
    """The row of a body at rest."""
    row = np.zeros(WIDTH)
    row[STANCE] = stance
    feet_of(row)[:, PLACE] = to_world(stance, body.limbs.ankles[:, ::2])
    feet_of(row)[:, YAW] = stance[2]
    return row


def through(moments: Floats, values: Floats, times: Floats) -> Floats:
    """A smooth curve (n, channels) that meets `values` at rising `moments`, from rest to rest, and overshoots none."""
    lengths = np.diff(moments)[:, None]
    rates = np.diff(values, axis=0) / lengths
    slopes, product = np.zeros_like(values), rates[:-1] * rates[1:]
    np.divide(2 * product, rates[:-1] + rates[1:], out=slopes[1:-1], where=product > 0)
    piece = np.clip(moments.searchsorted(times) - 1, 0, len(lengths) - 1)
    s = np.clip((times - moments[piece])[:, None] / lengths[piece], 0, 1)
    bends = (1 - s) * slopes[piece] - s * slopes[piece + 1]
    curve: Floats = values[piece] + lengths[piece] * s * (s * (3 - 2 * s) * rates[piece] + (1 - s) * bends)
    return curve
