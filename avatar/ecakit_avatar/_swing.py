"""Hair and cloth that lag behind the body: VRM's spring bones, stepped at a fixed rate."""

import math

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar._model import Avatar
from ecakit_avatar._springs import FASTEST, LEAST_DRAG, LONGEST_GAP, PUSHES, RATE, SETTLING_STEPS, SLACK, TINY
from ecakit_core.frame import Frame
from ecakit_core.rotation import Floats, between, to_matrix, unit

# Meters a step. Below this nothing is worked out until the body moves again.
_STILL = 1e-7


class Swing:
    """One character's spring bones. Give it that character's frames in order; the frame rate does not matter."""

    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        self._rigid = len(avatar.bone_parents) - len(avatar.spring_bones)
        self._offsets = avatar.bone_offsets.astype(float)
        self._parents = avatar.bone_parents
        self._last: Frame | None = None
        self._still = False
        # Each bone's world rotation and place, and the spring bones' own rotations at the last two steps.
        self._turns: Floats = np.tile(np.eye(3), (len(self._parents), 1, 1))
        self._places: Floats = np.zeros((len(self._parents), 3))
        self._swung: Floats = np.tile([0.0, 0.0, 0.0, 1.0], (len(avatar.spring_bones), 1))
        self._swung_before = self._swung

        depths = [0] * self._rigid
        for bone in avatar.spring_bones:
            depths.append(depths[bone.parent] + 1)
        self._levels = [_Level(avatar, np.flatnonzero(np.equal(depths, n + 1))) for n in range(max(depths))]
        self._carriers = np.array([collider.bone for collider in avatar.colliders], np.intp)
        self._ends = np.array([(c.offset, c.offset if c.tail is None else c.tail) for c in avatar.colliders])
        needed = {bone.parent for bone in avatar.spring_bones} | set(self._carriers.tolist())
        for index in range(len(self._parents) - 1, 0, -1):
            if index in needed:
                needed.add(self._parents[index])
        self._drivers = sorted(index for index in needed if index < self._rigid)

    def bone_rotations(self, frame: Frame) -> Floats:
        """Every bone's rotation (bones, 4) relative to its parent at the frame's time."""
        rotations = self._avatar.bone_rotations(frame.rotations)
        if self._levels:
            self._advance(frame, rotations)
            # The frame may lie a little after the last step.
            ahead = max(frame.time * RATE - _step_at(frame.time), 0.0)
            rotations[self._rigid :] = unit(self._swung + ahead * (self._swung - self._swung_before))
        return rotations

    def _advance(self, frame: Frame, rotations: Floats) -> None:
        last, self._last = self._last, frame
        now = self._drive(rotations, frame.root)
        if last is None:
            self._hang(*now)
        else:
            gap = frame.time - last.time
            (old_turns, old_places), (turns, places) = self._driven, now
            held = np.array_equal(old_turns, turns) and np.array_equal(old_places, places)
            self._still &= held
            if not 0 <= gap <= LONGEST_GAP or not np.abs(places - old_places).max() <= FASTEST * gap:
                self._hang(*now)
            elif not self._still:
                for step in range(_step_at(last.time) + 1, _step_at(frame.time) + 1):
                    share = min((step / RATE - last.time) / gap, 1.0)
                    moved = self._step(
                        old_turns + share * (turns - old_turns), old_places + share * (places - old_places)
                    )
                    self._still = held and moved < _STILL
        self._driven: tuple[Floats, Floats] = now

    def _drive(self, rotations: Floats, root: Floats) -> tuple[Floats, Floats]:
        """The world rotations and places of the body's bones that carry springs or colliders."""
        turns, places = to_matrix(rotations[: self._rigid].astype(float)), self._offsets[: self._rigid].copy()
        places[0] = root
        for bone in self._drivers[1:]:
            parent = self._parents[bone]
            places[bone] = places[parent] + turns[parent] @ places[bone]
            turns[bone] = turns[parent] @ turns[bone]
        return turns[self._drivers], places[self._drivers]

    def _hang(self, turns: Floats, places: Floats) -> None:
        self._step(turns, places, afresh=True)
        for _ in range(SETTLING_STEPS):
            for level in self._levels:
                level.before = level.tails
            if self._step(turns, places) < _STILL:
                break
        for level in self._levels:
            level.before = level.tails
        self._swung_before, self._still = self._swung, False

    def _step(self, turns: Floats, places: Floats, afresh: bool = False) -> float:
        """Moves the bones one step, parents first, and says how far the fastest tail went."""
        self._turns[self._drivers], self._places[self._drivers] = turns, places
        ends = self._ends
        if len(ends):
            ends = self._places[self._carriers, None] + ends @ self._turns[self._carriers].swapaxes(1, 2)
        self._swung_before, self._swung = self._swung, self._swung.copy()
        for level in self._levels:
            above = self._turns[level.parents]
            heads = self._places[level.parents] + _turned(above, self._offsets[level.bones])
            level.move(heads, _turned(above, level.axes), ends, afresh)
            swung = between(level.axes, _turned(above.swapaxes(1, 2), level.tails - heads))
            self._swung[level.bones - self._rigid] = swung
            self._turns[level.bones], self._places[level.bones] = above @ to_matrix(swung), heads
        return max(float(np.abs(level.tails - level.before).max()) for level in self._levels)


class _Level:
    """The spring bones at one depth in their chains, with their tails' places in the world."""

    def __init__(self, avatar: Avatar, bones: NDArray[np.intp]) -> None:
        springs = [avatar.spring_bones[bone - len(avatar.bone_parents)] for bone in bones]
        self.bones = bones
        self.parents = np.array([spring.parent for spring in springs])
        tails = np.array([spring.tail for spring in springs], float)
        self._lengths = np.linalg.norm(tails, axis=1, keepdims=True)
        # A bone without length has no direction to swing in: it gets one, and is too stiff to leave it.
        stub = self._lengths < TINY
        self.axes = np.where(stub, [0.0, -1.0, 0.0], unit(tails))
        self._lengths[stub] = 1.0
        self._stiffness = np.where(stub, 1 / TINY, [[max(spring.stiffness, TINY) / RATE] for spring in springs])
        self._gravity = np.array([spring.gravity for spring in springs]) / RATE
        self._momentum = 1 - np.clip([[spring.drag] for spring in springs], LEAST_DRAG, 1.0)
        self._colliders = sorted({index for spring in springs for index in spring.colliders})
        self._clearances = (
            np.array(
                [
                    [s.radius + avatar.colliders[c].radius if c in s.colliders else 0 for c in self._colliders]
                    for s in springs
                ]
            )
            * ~stub
        )
        self.tails: Floats = tails
        self.before: Floats = tails

    def move(self, heads: Floats, axes: Floats, ends: Floats, afresh: bool) -> None:
        """One step, from the bones' places and resting directions in the world and the colliders' `ends` (c, 2, 3)."""
        aims = self._stiffness * axes + self._gravity
        if not afresh:
            aims += self.tails - heads + self._momentum * (self.tails - self.before)
        tails = heads + self._lengths * unit(aims + TINY * axes)
        if self._colliders:
            tails = self._outside(heads, tails, ends[self._colliders])
        self.before, self.tails = self.tails, tails

    def _outside(self, heads: Floats, tails: Floats, ends: Floats) -> Floats:
        starts, spans = ends[:, 0], ends[:, 1] - ends[:, 0]
        scaled = spans / np.maximum((spans * spans).sum(1, keepdims=True), TINY)
        rows = np.arange(len(tails))
        for _ in range(PUSHES):
            away = tails[:, None] - starts
            away -= (away * scaled).sum(2, keepdims=True).clip(0, 1) * spans
            depths = self._clearances - np.sqrt((away * away).sum(2))
            deepest = depths.argmax(1)
            pushes = np.maximum(depths[rows, deepest], 0)
            if not pushes.any():
                break
            tails = heads + self._lengths * unit(tails + pushes[:, None] * unit(away[rows, deepest]) - heads)
        return tails


def _step_at(time: float) -> int:
    return math.floor(time * RATE + SLACK)


def _turned(turns: Floats, vectors: Floats) -> Floats:
    return (turns @ vectors[:, :, None])[:, :, 0]
