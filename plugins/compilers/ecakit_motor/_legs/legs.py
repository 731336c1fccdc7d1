"""One character's legs, and where they take it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import ease
from ecakit_motor._intents import Act
from ecakit_motor._legs import motion as m
from ecakit_motor._legs.feet import place_feet
from ecakit_motor._legs.motion import OUTWARD, STANDING, arms_of, feet_of
from ecakit_motor._legs.moving import Moving
from ecakit_motor._plane import norm, turned
from ecakit_motor._world.spot import Spot

_LIFT, _LIFT_SHARE = 0.035, 0.4  # A foot that leaves its pose is lifted by at most these meters, or this of its way.
# Legs that a walker sinks per radian of lean. A lean moves the hips, so the further foot would else jerk them down.
WALKING_DIP = 0.13
_UPRIGHT, _DOWN = 0.12, 0.42  # Legs that the pelvis has sunk, between which that dip ends as the character gets down.


class Legs:
    def __init__(self, spot: Spot) -> None:
        self._body, self._stance = spot.body, spot.stance
        self._acts: list[Act[Moving]] = []

    def change(self, now: float, added: Iterable[Act[Any]], removed: Collection[Act[Any]]) -> None:
        """Take in the acts that come and go, of which the `Moving` ones concern it."""
        acts = [*(act for act in self._acts if act not in removed), *added]
        self._acts = sorted((act for act in acts if isinstance(act.intent, Moving)), key=lambda act: act.intent.start)

    def add_to(self, controls: Floats, times: Floats) -> None:
        """Add to the body's controls (n, BODY) at rising times, which may lie ahead of those asked for next."""
        controls[:, c.ASTRAY] = np.abs(controls[:, c.FEET]).max(1)
        for moving, rows in self._spans(times):
            if not _over(moving, times[rows.start]):
                self._move(controls[rows], moving, times[rows])

    def stance(self, times: Floats) -> Floats:
        """The x, z and yaw (n, 3) of the character's frame in the world."""
        stances = self._stance[None].repeat(len(times), 0)
        for moving, rows in self._spans(times):
            found = moving.motion.rows[-1:] if _over(moving, times[rows.start]) else moving.at(times[rows])
            stances[rows] = found[:, m.STANCE]
        return stances

    def forget(self, before: float) -> None:
        """No earlier time is asked for again."""
        while len(self._acts) > 1 and self._acts[1].intent.start < before:
            self._stance = self._acts.pop(0).intent.at(np.array([self._acts[0].intent.start]))[0, m.STANCE]
        if self._acts and _over(self._acts[0].intent, before):
            self._stance = self._acts.pop(0).intent.motion.rows[-1, m.STANCE].copy()

    def _spans(self, times: Floats) -> Iterator[tuple[Moving, slice]]:
        if self._acts:
            firsts = times.searchsorted([act.intent.start for act in self._acts]).tolist()
            for act, first, last in zip(self._acts, firsts, [*firsts[1:], len(times)], strict=True):
                if first < last:
                    yield act.intent, slice(first, last)

    def _move(self, controls: Floats, moving: Moving, times: Floats) -> None:
        rows = moving.at(times)
        own = place_feet(rows, self._body)
        own[:, c.AFOOT] = np.clip(own[:, c.AFOOT], 0, 1)
        if controls[:, c.FEET].any():
            _leave_pose(controls, rows, own[:, c.FOOT_YAW])
        crossed = controls[:, c.CROSSED] * rows[:, m.RECLINED, None]
        late = times > (moving.start + moving.end) / 2
        for repose, when in zip(moving.motion.reposes, (~late, late), strict=True):
            if repose.crossing is not None and crossed.any():
                own[when] += np.einsum(
                    "kns,ksc->nc", [crossed[when], 4 * (crossed * (1 - crossed))[when]], repose.crossing
                )
        # A seat holds the hips, and a bed the whole trunk.
        controls[:, [c.HIP_YAW, c.HIP_ROLL, c.SHIFT_X, c.SHIFT_Z]] *= 1 - own[:, c.BORNE, None]
        controls[:, [c.LEAN, c.TURN, c.BEND]] *= 1 - own[:, c.LYING, None]
        leg = self._body.leg
        upright = (1 - own[:, c.BORNE]) * ease((_DOWN + own[:, c.RISE] / leg) / (_DOWN - _UPRIGHT))
        own[:, c.RISE] -= WALKING_DIP * leg * np.abs(controls[:, c.LEAN]) * own[:, c.AFOOT] * upright
        controls[:, m.CONTROLS] += own


def _over(moving: Moving, time: float) -> bool:
    """Whether it has left the body standing at rest."""
    return moving.motion.reposes[1] is STANDING and (time - moving.start) * moving.pace >= moving.motion.length


def _leave_pose(controls: Floats, rows: Floats, yaws: Floats) -> None:
    """A foot keeps to its pose until it steps, and takes it up again as it arrives. Seated legs can be open too."""
    posed, taken = controls[:, c.FEET].reshape(-1, 2, 3), np.clip(feet_of(rows)[..., m.TAKEN], 0, 1)
    reclined = np.clip(rows[:, m.RECLINED, None], 0, 1)
    outward = np.maximum(posed[..., 0] * OUTWARD, 0)
    lifts = (
        np.minimum(_LIFT_SHARE * way, _LIFT) * 4 * share * (1 - share)
        for way, share in ((norm(posed[..., ::2]), taken), (outward, reclined))
    )
    feet = posed * (1 - taken[..., None])
    feet[..., 0] += OUTWARD * outward * reclined
    feet[..., 1] += sum(lifts) + posed[..., 1] * reclined * np.minimum(outward / _LIFT, 1)
    feet[..., ::2] = turned(feet[..., ::2], yaws)
    controls[:, c.KNEES] += 2 * OUTWARD * outward * reclined
    arms_of(controls)[..., 0] += outward * reclined / 2
    controls[:, c.FEET] = feet.reshape(-1, 6)
    controls[:, [c.SHIFT_X, c.SHIFT_Z]] *= 1 - taken.mean(1, keepdims=True)
