"""A hand's way to an object and back, round whatever stands near. The trunk may do anything meanwhile."""

from itertools import product
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats, inverse, multiply, rotate, unit
from ecakit_motor import _controls as c
from ecakit_motor._arms.placing import Chest, ChestAt, aim_hand, place_hand
from ecakit_motor._curve import ease
from ecakit_motor._hands.clearance import haste, trouble
from ecakit_motor._hands.fingers import opened, palm_length
from ecakit_motor._hands.reach import Reach
from ecakit_motor._hands.solids import Surroundings
from ecakit_motor._hands.trunks import knees_of
from ecakit_motor._kernels.arm import solve_arm
from ecakit_motor._kernels.chain import X, Y, Z, length
from ecakit_motor._world.deed import Times
from ecakit_motor._world.sight import Sight
from ecakit_motor._world.thing import in_hands

# Seconds.
SETTLING = 0.1  # The hand is there this long before it takes or lets go.
_CLOSING = 0.25  # For the fingers.
_SAMPLING = 1 / 25
_MOST_SAMPLES = 80
_LEADING = 0.3  # For which the hand goes along with a moving object.
_GLIMPSE = 0.04  # Over which that object's speed is measured.

_LEAD = 0.12  # Meters that it goes along, at most.
_LIFTING = 0.2  # Meters a second.
_FASTEST = 1.6  # Meters a second.
_FROM_ABOVE = 0.3  # The slope at which a hand comes to the side of something, and leaves it.
_STANDOFF = 0.34  # Arm lengths from which the hand comes straight at the object.
_SWIVELS = np.radians([0, -8, 8, -18, 18, -30, 30])  # From the sketch's, if the trunk is not as was expected.
# How far up, back and out a way may bulge, in arm lengths, and how much further it may stand off.
_DETOURS = np.array(list(product((0, 0.3, 0.7, 1.2), (0, 0.3, 0.7), (0, 0.45, -0.35), (0, 0.9))))
_CHECKED = np.array([0, *np.linspace(0.16, 0.84, 16), 1])  # Of a way's time. Near its ends the hand hardly moves.
_BINOMIALS = np.array([1, 4, 6, 4, 1.0])


class Ways(NamedTuple):
    """For one arm."""

    sight: Sight
    side: int
    chest_at: ChestAt

    def reach(
        self, reach: Reach, syncs: Times, pose: Floats, start: float, last: Reach | None
    ) -> tuple[Floats, Floats]:
        """Times and controls from `pose` to `relax`. The hand may be leaving the `last` reach."""
        stroke, relax = syncs["stroke"], syncs["relax"]
        hold, there = next(hold for hold in reach.holds if hold.side == self.side), stroke - SETTLING
        wide = opened(hold.fingers)
        if start > stroke - _GLIMPSE:  # The plan has changed as the hand is on the object.
            closed = pose.copy()
            closed[c.FINGERS] = hold.fingers if reach.takes else wide
            return np.array([start, max(relax, start + _CLOSING)]), np.array([pose, closed])
        there = max(there, min(start + 2 * SETTLING, stroke))
        times = _sampled(start, stroke)
        chest = self._chest(times)
        place, turn = self._object(reach, times)
        hand = multiply(turn, inverse(hold.turn))
        wrists, hands = chest.to_arm(place - rotate(hand, hold.offset)), chest.turn_to_arm(hand)
        goals = _on(reach.arms[self.side][0], wrists, hands, chest)
        # Until it is nearly there, a wrist heads for the angles that it will end with.
        near = ease((times - there + _LEADING) / _LEADING)[:, None]
        goals[:, c.ORIENTING] = goals[-1, c.ORIENTING] + near * (goals[:, c.ORIENTING] - goals[-1, c.ORIENTING])
        progress = np.clip((times - start) / (there - start), 0, 1)
        coming = unit(rotate(hand, Y) + _FROM_ABOVE * Y) if reach.takes else Y
        goals[:, c.FINGERS] = wide if reach.takes else hold.fingers
        controls = self._way(times, progress, chest, pose, goals, self._leaving(last), coming, reach)
        if reach.takes:
            wide = hold.fingers + min((stroke - start) / (2 * _CLOSING), 1) * (wide - hold.fingers)
            closing = min(_CLOSING, (stroke - start) / 2)
            opening = ease((times - start) / min(stroke - start - closing, 0.7 * (there - start)))[:, None]
            closed = ease((times - stroke + closing) / closing)[:, None]
            controls[:, c.FINGERS] = (
                pose[c.FINGERS] + opening * (wide - pose[c.FINGERS]) + closed * (hold.fingers - wide)
            )
        # The arm loses the speed that kept it on the object.
        since = np.linspace(0, 1, 6)[1:, None]
        speed = (controls[-1] - controls[-2]) / (times[-1] - times[-2]) * (there < stroke)
        after = controls[-1] + speed * (relax - stroke) * (since - since**2 / 2)
        after[:, c.FINGERS] = hold.fingers + (not reach.takes) * ease(since) * (wide - hold.fingers)
        return np.append(times, stroke + since * (relax - stroke)), np.vstack([controls, after])

    def back(self, pose: Floats, rest: Floats, start: float, end: float, last: Reach | None) -> tuple[Floats, Floats]:
        times = _sampled(start, end)
        progress, goals = (times - start) / (end - start), np.tile(rest, (len(times), 1))
        return times, self._way(
            times, progress, self._chest(times), pose, goals, self._leaving(last) if last else Y, None, last
        )

    def _chest(self, times: Floats) -> Chest:
        return Chest(*self.chest_at(times), self.side, self.sight.spot(float(times[0])).body)

    def _object(self, reach: Reach, times: Floats) -> tuple[Floats, Floats]:
        """Where it is met (n, 3), in the character's frame, and its rotation then."""
        places = []
        for time in (times[-1] - _GLIMPSE, times[-1] - 1e-6):
            situation = self.sight.world.at(float(time))
            spot, origin = situation.spots[self.sight.character], situation.place(reach.aim) if reach.aim else None
            places.append(spot.to_own(reach.position if origin is None else origin))
        velocity = (places[1] - places[0]) / _GLIMPSE
        velocity *= length(velocity) < _FASTEST
        seconds = min(_LEADING, _LEAD / max(float(length(velocity)), 1e-6))
        lead = seconds * np.tanh((times - times[-1]) / seconds)
        return places[1] + lead[:, None] * velocity, multiply(inverse(spot.turn), reach.rotation)

    def _leaving(self, last: Reach | None) -> Floats | None:
        """A full hand lifts; an empty one backs off. In the world."""
        if last is None:
            return None
        hold = next(hold for hold in last.holds if hold.side == self.side)
        return Y if last.takes else unit(rotate(multiply(last.rotation, inverse(hold.turn)), Y) + _FROM_ABOVE * Y)

    def _way(
        self,
        times: Floats,
        progress: Floats,
        chest: Chest,
        pose: Floats,
        goals: Floats,
        leaving: Floats | None,
        coming: Floats | None,
        reach: Reach | None,
    ) -> Floats:
        """From `pose` to the `goals`, setting out in one direction and arriving from another, by the best detour."""
        body, share = chest.body, ease(progress)[:, None]
        situation = self.sight.world.at(float(times[len(times) // 2]))
        spot, held = situation.spots[self.sight.character], in_hands(situation.things, self.sight.character)
        controls = pose + share * (goals - pose)
        early = ease(progress / 0.7)[:, None] if coming is not None else ease((progress - 0.12) / 0.88)[:, None]
        controls[:, c.TWIST :] = (pose + early * (goals - pose))[:, c.TWIST :]

        straight = chest.from_arm(controls[:, c.WRIST])
        chord, outside = straight[-1] - straight[0], X * c.MIRROR[self.side]
        # What is set down where it was taken is lifted all the same, if there is time.
        lift = _LIFTING * (times[-1] - times[0]) * (leaving is not None and coming is not None)
        standoff = min(_STANDOFF * body.reach, max(float(length(chord)), lift))
        detours = _DETOURS[:1] if reach and len(reach.holds) > 1 and self.side in held else _DETOURS
        bulges, standoffs = body.reach * detours[:, :3] @ np.array([Y, -Z, outside]), standoff * (1 + detours[:, 3:])
        # The inner points of a Bézier curve, from where they would be on a straight way.
        points = np.zeros((len(bulges), 5, 3))
        points[:, 1:4] = bulges[:, None] * [[0.5], [1], [0.5]]
        points[:, 2] += 0.08 * length(chord) * Y
        if leaving is not None:
            away = standoffs * rotate(inverse(spot.turn), leaving)
            points[:, 1], points[:, 2] = away - chord / 4, points[:, 2] + away / 2
        if coming is not None:
            points[:, 3], points[:, 2] = standoffs * coming + chord / 4, points[:, 2] + standoffs * coming / 2
        weights = _BINOMIALS * share ** np.arange(5) * (1 - share) ** np.arange(5)[::-1]
        ways = np.tile(controls, (len(bulges), 1, 1))
        ways[..., c.WRIST] = chest.to_arm(straight + weights @ points)
        if len(ways) == 1:
            return np.array(ways[0])
        rows, knees = np.unique(progress.searchsorted(_CHECKED)), None
        if reach and reach.along[0, c.SQUAT]:
            knees = knees_of(reach.along * (1 - share if coming is None else share)[rows], body)
        around = Surroundings.of(situation, self.sight.character)
        sunk = trouble(ways[:, rows], chest.rows(rows), around, knees, held.get(self.side))
        return np.array(ways[(sunk + haste(ways, float(times[1] - times[0]), body) + 0.02 * length(detours)).argmin()])


def _sampled(start: float, end: float) -> Floats:
    return np.linspace(start, end, int(np.clip((end - start) / _SAMPLING, 6, _MOST_SAMPLES)))


def _on(sketched: Floats, wrists: Floats, hands: Floats, chest: Chest) -> Floats:
    """Arms with their hands at these places and rotations, and with the elbow that suits the last."""
    body, trials = chest.body, np.tile(sketched, (len(_SWIVELS), 1))
    trials[:, c.SWIVEL] += _SWIVELS
    _, short = place_hand(trials, wrists[-1], hands[-1], body)
    goals = np.tile(trials[(short + 0.05 * np.abs(_SWIVELS)).argmin()], (len(wrists), 1))
    arm, _ = place_hand(goals, wrists, hands, body)
    # An arm that is nearly straight stops short of its controls.
    goals[:, c.WRIST] += np.clip(wrists[-1] - arm.wrist[-1], -0.01, 0.01)
    # And if the wrist cannot turn far enough, it is the palm that must be in its place.
    palm = palm_length(body) * X * 0.7
    goals[:, c.WRIST] += rotate(hands[-1], palm) - rotate(solve_arm(goals[-1], body.limbs).hand, palm)
    aim_hand(goals, solve_arm(goals, body.limbs).forearm, hands)
    return goals
