"""Morphing and skinning an avatar in numpy, which serves every renderer and is never a frame late."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rig import FACE, FACE_INDEX
from ecakit_core.rotation import Floats

# Vertices that are blended in one matrix product. A larger product would wake BLAS threads, which then spin against
# a CPU renderer's.
_BATCH = 256


class Skin:
    """The vertices of all the meshes together, one coordinate to a row, so that numpy works along a few long runs.

    `spans` are each mesh's columns. Inside, vertices are sorted: those that morph come first, and those that follow
    the same bones lie together, so a batch needs few bones however many the avatar has.
    """

    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.spans = [slice(*ends) for ends in pairwise(accumulate((len(m.positions) for m in meshes), initial=0))]
        count = sum(len(mesh.positions) for mesh in meshes)
        padded = count + -count % _BATCH
        rest, morphs = np.zeros((6, padded), np.float32), np.zeros(padded, bool)
        bones, weights = np.zeros((padded, 4), np.intp), np.zeros((padded, 4), np.float32)
        shapes = []
        for mesh, span in zip(meshes, self.spans, strict=True):
            rest[:, span] = np.vstack([mesh.positions.T, mesh.normals.T])
            bones[span] = 0 if mesh.bones is None else mesh.bones
            weights[span] = (1, 0, 0, 0) if mesh.weights is None else mesh.weights
            for morph in mesh.morphs:
                if morph.positions.any() or morph.normals.any():
                    shapes.append((morph, span.start + morph.vertices))
                    morphs[span.start + morph.vertices] = True

        order = np.lexsort((bones[np.arange(padded), weights.argmax(1)], ~morphs))
        self._unsort = np.argsort(order)[:count]
        self._rest = np.ascontiguousarray(rest[:, order])
        self._bones, self._weights = _batches(bones[order], weights[order])
        self._morphing = int(morphs.sum())
        self._deltas = {FACE_INDEX[morph.name]: np.zeros((6, self._morphing), np.float32) for morph, _ in shapes}
        for morph, vertices in shapes:
            delta = self._deltas[FACE_INDEX[morph.name]]
            delta[:, self._unsort[vertices]] += np.hstack([morph.positions, morph.normals]).T
        self._points = self._rest.copy()
        self._face = [0.0] * len(FACE)

    def deform(self, matrices: NDArray[np.float32], face: Floats) -> NDArray[np.float32]:
        """Positions and normals (6, v), from skin matrices (bones, 3, 4) and a frame's face weights."""
        self._morph(face.tolist())
        blended = np.empty((12, len(self._weights), _BATCH), np.float32)
        np.matmul(matrices.reshape(-1, 12)[self._bones].swapaxes(1, 2), self._weights, out=blended.swapaxes(0, 1))
        rows = blended.reshape(3, 4, self._points.shape[1])
        moved = np.einsum("ijv,kjv->kiv", rows[:, :3], self._points.reshape(2, 3, rows.shape[2]))
        moved[0] += rows[:, 3]
        deformed: NDArray[np.float32] = moved.reshape(self._points.shape).take(self._unsort, 1, mode="wrap")
        return deformed

    def _morph(self, face: list[float]) -> None:
        if face != self._face:
            self._face = face
            points = self._rest[:, : self._morphing].copy()
            for channel, delta in self._deltas.items():
                if face[channel]:
                    points += face[channel] * delta
            self._points[:, : self._morphing] = points


def _batches(bones: NDArray[np.intp], weights: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The bones (batches, k) that each batch of vertices follows, and their weights (batches, k, vertices)."""
    bones, weights = bones.reshape(-1, _BATCH, 4), weights.reshape(-1, _BATCH, 4)
    used = [np.unique(some[shares != 0]) for some, shares in zip(bones, weights, strict=True)]
    most = max(map(len, used), default=0)
    followed, table = np.zeros((len(used), most), np.intp), np.zeros((len(used), most, _BATCH), np.float32)
    for batch, few in enumerate(used):
        followed[batch, : len(few)] = few
        table[batch, : len(few)] = ((bones[batch] == few[:, None, None]) * weights[batch]).sum(-1)
    return followed, table
