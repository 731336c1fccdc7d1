"""The eyes jump to a target, the head follows, and the trunk comes last."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor import _controls as c
from ecakit_motor._curve import Curve
from ecakit_motor._intents import Holding
from ecakit_motor._layers.agenda import Agenda
from ecakit_motor._layers.holdings import changes

PARTS = ("eyes", "head", "trunk")
COLUMNS = [c.HEAD_YAW, c.HEAD_PITCH, c.TURN, c.HIP_YAW]

# How far each part comfortably turns on the next. Beyond that the next one helps, whatever the influence.
_EYES_LOW, _EYES_HIGH = np.radians([-34, -22]), np.radians([34, 30])
_STRAINED = 1.3
_NECK_YAW = np.radians(58)
_NECK_PITCH = np.radians([-62, 58])
_SPINE_TURN, _HIP_TURN = np.radians([45, 28])
_REST_SHARE = 0.85  # How far the resting head turns toward the viewer.

_SACCADE, _SACCADE_PER_RADIAN = 0.04, 0.06  # Seconds.
_HEAD_DELAY, _TRUNK_DELAY = 0.04, 0.1  # Seconds after the eyes.
_HEAD_SECONDS, _TRUNK_SECONDS = 0.3, 0.75  # The least time, per root of a radian.


class Shift(NamedTuple):
    start: float
    end: float
    eyes: Floats
    turns: Floats  # In the order of COLUMNS.


def shifts(agenda: Agenda) -> Iterator[Shift]:
    for start, end, parts in changes(agenda.of(Holding), PARTS):
        yield Shift(start, end, *_share(parts, agenda.viewer))


def plan_eyes(agenda: Agenda) -> Curve:
    curve = Curve(agenda.viewer)
    for start, end, eyes, _ in shifts(agenda):
        size = float(np.hypot(*(eyes - curve.final)[:2]))
        curve.move(start, min(start + _SACCADE + _SACCADE_PER_RADIAN * size, end), eyes)
    return curve


def plan_aim(agenda: Agenda) -> Curve:
    """The eyes' bearing at the head's pace, by which the head makes up for a clip."""
    curve = Curve(agenda.viewer)
    for start, end, eyes, _ in shifts(agenda):
        curve.move(start, max(end, start + _HEAD_SECONDS), eyes)
    return curve


def plan_turns(agenda: Agenda) -> Curve:
    curve = Curve(_share({}, agenda.viewer)[1])
    of_head = np.array([1.0, 1, 0, 0])
    for start, end, _, turns in shifts(agenda):
        change = turns - curve.final
        for mask, delay, seconds in (
            (of_head, _HEAD_DELAY, _HEAD_SECONDS),
            (1 - of_head, _TRUNK_DELAY, _TRUNK_SECONDS),
        ):
            least = seconds * float(np.abs(change * mask).sum()) ** 0.5
            setting_out = start + float(np.clip(end - start - least, 0, delay))
            curve.step(setting_out, max(end, setting_out + least), change * mask)
    return curve


def _share(parts: Mapping[str, Floats], viewer: Floats) -> tuple[Floats, Floats]:
    """The eyes' bearing and the turns. Eyes that were told nothing go where the head was told to face."""
    eyes = parts.get("eyes", parts.get("faced", viewer))
    head = parts.get("head", _REST_SHARE * viewer[:2])
    # Looking steeply up or down, eyes that also look aside would have to turn further than they can.
    room = np.array([np.cos(eyes[1]), 1])
    if "faced" in parts and np.array_equal(head, parts["faced"][:2]):
        room *= _STRAINED  # A head that was told where to face gives way only to eyes at their limit.
    head = np.clip(head, eyes[:2] - room * _EYES_HIGH, eyes[:2] - room * _EYES_LOW)
    spine, hips = parts.get("trunk", np.zeros(2))
    hips = np.clip(hips, -_HIP_TURN, _HIP_TURN)
    spine = np.clip(np.clip(spine, head[0] - hips - _NECK_YAW, head[0] - hips + _NECK_YAW), -_SPINE_TURN, _SPINE_TURN)
    yaw = np.clip(head[0], spine + hips - 1.2 * _NECK_YAW, spine + hips + 1.2 * _NECK_YAW)
    return eyes, np.array([yaw, np.clip(head[1], *_NECK_PITCH), spine, hips])
