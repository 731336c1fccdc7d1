"""A finger that keeps to its target, whatever the trunk, the legs or the target do."""

import numpy as np

from ecakit_core.rotation import Floats, about, cross, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.aim import choose_aim, follow, withdrawal
from ecakit_motor._arms.placing import Chest, ChestAt
from ecakit_motor._body import Body
from ecakit_motor._intents import Act, Stroke
from ecakit_motor._kernels.chain import length, soft_limit
from ecakit_motor._layers.strokes import stroke_times
from ecakit_motor._world.sight import Sight

Tracked = tuple[Floats, Floats]
"""Where the target is seen in the arm's frame (n, 3), and the controls for that."""

_TRACKING = 0.07  # Seconds between corrections of a pointing finger.
_SWEEP = np.radians(110)  # A second: the fastest that an arm goes after a target that jumps.
_ACROSS, _OUTWARD, _MARGIN = np.radians([-68, 112, 10])  # From straight ahead. A target that goes further is lost.
_STILL = 1e-6  # Meters.


def track(
    act: Act[Stroke], side: int, body: Body, sight: Sight, chest_at: ChestAt, known: Tracked | None
) -> tuple[Floats, Tracked]:
    """From `ready` to `relax`. What is `known` from an earlier plan is kept if it still holds."""
    stroke, thrust = act.intent, stroke_times(act)
    ready, apex, relax = (act.times[sync] for sync in ("ready", "stroke", "relax"))
    held = [np.arange(start, end - _TRACKING / 2, _TRACKING) for start, end in ((ready, thrust[0]), (apex, relax))]
    times = np.array(sorted(set(np.round(np.concatenate([*held, thrust, [relax]]), 6).tolist())))
    assert stroke.target is not None
    places = sight.follow(stroke.aim, times) if stroke.aim else stroke.target
    seen, peak = Chest(*chest_at(times), side, body).to_arm(places), int(np.abs(times - apex).argmin())
    if np.abs(places - stroke.target).max() > _STILL:
        seen = body.shoulder + _pursued(seen - body.shoulder, times, peak)
    if known and known[0].shape == seen.shape and np.allclose(known[0], seen, rtol=0, atol=1e-9):
        return times, known
    sketched = stroke.arms[side][-1]
    pose, _ = choose_aim(seen[peak], body, sketched[c.FINGERS], sketched[c.TWIST])
    return times, (seen, follow(pose, seen[peak], seen, withdrawal((times - thrust[0]) / (apex - thrust[0])), body))


def _pursued(lines: Floats, times: Floats, peak: int) -> Floats:
    """Lines (n, 3) from the shoulder, as far round and as fast as an arm can follow them."""
    yaws = np.unwrap(np.arctan2(lines[:, 0], lines[:, 2]))
    yaws -= 2 * np.pi * np.round(yaws[peak] / (2 * np.pi))
    yaws, level = soft_limit(yaws, _ACROSS, _OUTWARD, _MARGIN), length(lines[:, ::2])
    directions = unit(np.stack([level * np.sin(yaws), lines[:, 1], level * np.cos(yaws)], -1))
    for n, most in enumerate(_SWEEP * np.diff(times), 1):
        last, wanted = directions[n - 1], directions[n]
        if last @ wanted < np.cos(most):
            directions[n] = rotate(about(unit(cross(last, wanted)), most), last)
    pursued: Floats = directions * length(lines)[:, None]
    return pursued
