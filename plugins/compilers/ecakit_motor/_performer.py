"""One character's acts, and the curves that they come to."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._clips.figure import ARMS
from ecakit_motor._clips.solve import Gazing, chest_of, solve_clips
from ecakit_motor._clips.stack import Stack
from ecakit_motor._clips.tracks import idle_track
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Act, Holding, Nodding, Playing, Speaking, Stroke
from ecakit_motor._kernels.pose import Poses
from ecakit_motor._kernels.trunk import solve_trunk
from ecakit_motor._layers import accents, gaze, looks, posture
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.arms import ArmPlan
from ecakit_motor._layers.face import plan_face
from ecakit_motor._layers.head import plan_nods
from ecakit_motor._layers.lips import plan_lips
from ecakit_motor._layers.strokes import plan_along
from ecakit_motor._legs.legs import Legs
from ecakit_motor._legs.moving import Moving
from ecakit_motor._sketch.sketch import ARM_NAMES
from ecakit_motor._waiting.temperament import Temperament
from ecakit_motor._world.sight import Sight


@dataclass(frozen=True, eq=False)
class _Layer:
    """A layer is planned again when an act that it `follows` comes or goes: a kind of intent, or a held part.

    It then passes from the old plan to the new over `blend` seconds.
    """

    plan: Callable[[Agenda], Curve]
    columns: slice | list[int]
    follows: tuple[type | str, ...]
    blend: float


_LIPS = _Layer(plan_lips, c.LIPS, (Speaking,), 0.1)
_TURNS = _Layer(gaze.plan_turns, gaze.COLUMNS, looks.PARTS, 0.7)
_LAYERS = (
    _Layer(posture.plan_posture, posture.COLUMNS, posture.PARTS, 0.8),
    _Layer(plan_along, c.BODY, (Stroke,), 0.8),
    _Layer(gaze.plan_eyes, c.EYES, looks.PARTS, 0.1),
    _TURNS,
    _Layer(plan_nods, c.HEAD, (Nodding,), 0.3),
    _Layer(plan_face, c.FACE, ("face",), 0.35),
    _Layer(accents.plan_accents, accents.COLUMNS, (Speaking, Nodding, *looks.PARTS), 0.3),
    _LIPS,
)
_MOVING_THE_TRUNK = (Stroke, Playing, Moving, *posture.PARTS, *looks.PARTS)
_AFTERMATH = 1.0  # Seconds after its end that an act can still show: a blink, lips closing, a late limb.
_HORIZON = 15.0  # Seconds ahead for which the eyes' way after a moving target is planned.

Watcher = Callable[[float, Sequence[Act[Any]], Collection[Act[Any]]], None]


def _topics(act: Act[Any]) -> set[type | str]:
    if isinstance(act.intent, Holding):
        return {*act.intent.parts, *map(type, act.intent.clips)}
    return set(type(act.intent).__mro__)


class Performer:
    """`version` changes whenever the motion to come does. `clips` is None while it has none to allow for.

    `watchers` are told the time, and the intended acts that come and go.
    """

    def __init__(
        self, sight: Sight, temperament: Temperament, visemes: Mapping[str, str], idle: Playing | None = None
    ) -> None:
        spot, seed = sight.spot(0.0), temperament.seed
        self.body, self.temperament, self.sight, self.version = spot.body, temperament, sight, 0
        self.legs = Legs(spot)
        self.watchers: list[Watcher] = []
        self._visemes, self._horizon = tuple(visemes.items()), _HORIZON
        sight.world.watchers.append(self._notice)
        self._acts: list[Act[Any]] = []
        self._changed: set[type | str] = set()
        self._changed_at = 0.0
        self._curves = {layer: layer.plan(self._agenda(0.0)) for layer in _LAYERS}
        self.clips = Stack(idle_track(idle, seed)) if idle else None
        self._aim = gaze.plan_aim(self._agenda(0.0))
        self._arms = [ArmPlan(self._agenda(0.0), side, self._chest_at) for side in (c.LEFT, c.RIGHT)]

    @property
    def acts(self) -> Sequence[Act[Any]]:
        """Those under way and to come, and the shifts that still hold."""
        return self._acts

    def change(
        self, now: float, added: Iterable[Act[Any]] = (), removed: Iterable[Act[Any]] = (), *, intended: bool = True
    ) -> None:
        """Changes made at one moment are planned together, when the motion is next needed."""
        if now > self._changed_at:
            self._replan()
        added, gone = list(added), set(removed)
        self._acts = [act for act in self._acts if act not in gone] + added
        self._changed = self._changed.union(*map(_topics, [*added, *gone]))
        self.legs.change(now, added, gone)
        if self.clips:
            self.clips.change(now, added, gone)
        elif any(Playing in _topics(act) for act in added):
            self.clips, self._aim = Stack(), gaze.plan_aim(self._agenda(now))
            self.clips.change(now, self._acts, gone)
        self._changed_at = now
        self.version += 1
        for watcher in self.watchers if intended else ():
            watcher(now, added, gone)

    def hush(self, now: float) -> None:
        """Drop all streamed speech."""
        if streamed := [act for act in self._acts if isinstance(act.intent, Speaking) and act.intent.streamed]:
            self.change(now, removed=streamed)

    def add_to(self, controls: Floats, times: Floats) -> None:
        """Fill in blank controls (n, WIDTH) at rising times, without idle motion. No earlier time is asked again."""
        self._replan()
        if times[-1] + 1 > self._horizon:
            known, self._horizon = self._horizon, float(times[-1]) + _HORIZON
            if self.sight.stirring(self._targets(), known - 1, self._horizon):
                self._changed, self._changed_at = set(looks.PARTS), float(times[0])
                self._replan()
        self._add_body(controls, times)
        for side, arm in enumerate(self._arms):
            controls[:, c.arm_columns(side)] = arm.at(times)
        now = float(times[0])
        for curve in self._curves.values():
            curve.forget(now)
        for arm in self._arms:
            arm.forget(now)
        self.legs.forget(now)
        self._free(now)

    def with_clips(self, times: Floats, controls: Floats, poses: Poses, facing: Floats, position: Floats) -> Poses:
        """The poses that were solved from the last controls, with the clips mixed in."""
        assert self.clips
        showing, gazing = self.clips.at(times), Gazing(self._curves[_TURNS].at(times)[:, :2], self._aim.at(times))
        full = np.stack([arm.load.full(times) for arm in self._arms], 1)
        for weights in showing.weights:
            weights[:, ARMS] *= ~full  # No clip opens a hand that holds something.
        self._aim.forget(times[0])
        self.clips.forget(times[0])
        if not self.clips.needed:
            self.clips = None
        if not showing.figures and not showing.stance.any():
            return poses
        return solve_clips(controls, poses.rotations, showing, gazing, self.body, facing, position)

    def _add_body(self, controls: Floats, times: Floats) -> None:
        for layer, curve in self._curves.items():
            if not curve.nil:
                controls[:, layer.columns] += curve.at(times)
        self.legs.add_to(controls[:, c.BODY], times)

    def _chest_at(self, times: Floats) -> tuple[Floats, Floats]:
        self._add_body(controls := np.zeros((len(times), c.BODY.stop), order="F"), times)
        self.temperament.add_to(controls, times, self.clips)
        if self.clips:
            return chest_of(controls, self.clips.at(times), self.body)
        trunk = solve_trunk(controls, self.body.limbs)
        return trunk.chest, trunk.chest_place

    def _targets(self) -> set[str]:
        aims = (act.intent.aim for act in self._acts if isinstance(act.intent, Holding | Stroke))
        return {aim if isinstance(aim, str) else aim.target for aim in aims if aim}

    def _notice(self, now: float, names: frozenset[str]) -> None:
        """These characters and objects will not move as was expected."""
        targets = self._targets()
        if self.sight.character in names or (targets and not names.isdisjoint(self.sight.world.movers(targets))):
            self.change(now, intended=False)
            self._changed.update(looks.PARTS)

    def _agenda(self, now: float) -> Agenda:
        acts = sorted(self._acts, key=lambda act: act.times["start"])
        return Agenda(acts, now, self.body, self.sight, self._horizon, self.temperament, self._visemes)

    def _replan(self) -> None:
        if not self._changed:
            return
        changed, now, self._changed = self._changed, self._changed_at, set()
        self._free(now)
        agenda = self._agenda(now)
        for layer, old in self._curves.items():
            if not changed.isdisjoint(layer.follows):
                self._curves[layer] = layer.plan(agenda)
                # Lips that must be shut at once are; only what is left over from cut-off speech fades.
                self._curves[layer].join(old, now, layer.blend, fading=layer is _LIPS)
        if self.clips and not changed.isdisjoint(looks.PARTS):
            old, self._aim = self._aim, gaze.plan_aim(agenda)
            self._aim.join(old, now, _TURNS.blend)
        for side, name in enumerate(ARM_NAMES):
            # A pointing arm makes up for the trunk, so whatever moves that concerns it too.
            if name in changed or not (changed.isdisjoint(_MOVING_THE_TRUNK) or self._arms[side].holds(agenda)):
                self._arms[side] = ArmPlan(agenda, side, self._chest_at, self._arms[side], rest_changed=name in changed)

    def _free(self, now: float) -> None:
        """Drop the acts that are over, but for the last shift of each part."""
        over = [act for act in self._acts if act.times["end"] < now - _AFTERMATH]
        if over:
            shifts = [act for act in over if isinstance(act.intent, Holding) and act.intent.shift]
            shifts.sort(key=lambda act: act.times["start"])
            gone = set(over) - set({part: act for act in shifts for part in act.intent.parts}.values())
            self._acts = [act for act in self._acts if act not in gone]
