"""Turning round for a target that is behind the character."""

from collections.abc import Callable

import numpy as np

from ecakit_motor._legs.sketches import sketch_turn
from ecakit_motor._sketch.sketch import Lead, Sketch
from ecakit_motor._world.outlook import Outlook

_BEHIND = np.radians(100)
_OVERLAP = 0.4  # Of the turn, which is still going on as an arm sets out.
_TURNING = 2.0  # Seconds that the legs must be free for.


def facing(
    target: str,
    outlook: Outlook,
    sketch: Callable[[Outlook], Sketch],
    *,
    behind: float = _BEHIND,
    left: float = 0.0,
    at_once: bool = False,
) -> Sketch:
    """The behavior as `sketch` makes it, after a turn if the target is more than `behind` radians to the side.

    The turn stops short by `left` radians. What does not start `at_once`, as a look does, waits for most of it.
    A character that is not standing still cannot turn.
    """
    x, _, z = outlook.locate(target)
    angle = float(np.arctan2(x, z))
    if abs(angle) <= behind or not can_turn(outlook):
        return sketch(outlook)
    turn = sketch_turn(angle - left * np.sign(angle), outlook)
    times = turn.natural_times(outlook.time)
    seconds = (1 - _OVERLAP) * (times["end"] - outlook.time)
    return sketch(outlook.after(turn.deeds(times), times["end"])).led_by(Lead(turn, 0 if at_once else seconds), seconds)


def can_turn(outlook: Outlook) -> bool:
    return outlook.spot().posture == "STANDING" and outlook.keeps_still(outlook.time, outlook.time + _TURNING)
