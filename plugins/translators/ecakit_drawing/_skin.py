"""Morphing and skinning one mesh in numpy, which serves every renderer and is never a frame late."""

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats

# Vertices that are blended in one matrix product. A larger product would wake BLAS threads, which then spin against
# a CPU renderer's.
_BATCH = 256


class Skin:
    """A mesh's vertices, laid out one coordinate to a row so that numpy works along long runs."""

    def __init__(self, mesh: Mesh) -> None:
        self._count = count = len(mesh.positions)
        padded = count + -count % _BATCH
        self._rest = np.zeros((6, padded), np.float32)
        self._rest[:, :count] = np.vstack([mesh.positions.T, mesh.normals.T])
        bones = np.zeros((count, 1), np.intp) if mesh.bones is None else mesh.bones.astype(np.intp)
        self._bones: NDArray[np.intp] = np.unique(bones)
        slots = np.searchsorted(self._bones, bones)
        weights = np.zeros((padded, len(self._bones)), np.float32)
        np.add.at(weights, (np.arange(count)[:, None], slots), 1 if mesh.weights is None else mesh.weights)
        self._weights = np.ascontiguousarray(weights.reshape(-1, _BATCH, len(self._bones)).swapaxes(1, 2))
        self._channels = np.array([FACE_INDEX[morph.name] for morph in mesh.morphs], np.intp)
        self._morphed = np.unique(np.concatenate([np.zeros(0, np.intp), *(morph.vertices for morph in mesh.morphs)]))
        self._deltas = np.zeros((len(mesh.morphs), 6, len(self._morphed)), np.float32)
        for delta, morph in zip(self._deltas, mesh.morphs, strict=True):
            delta[:, np.searchsorted(self._morphed, morph.vertices)] = np.hstack([morph.positions, morph.normals]).T

    def deform(self, matrices: NDArray[np.float32], face: Floats) -> NDArray[np.float32]:
        """Positions and normals (v, 6), from skin matrices (bones, 3, 4) and a frame's face weights."""
        points = self._morph(face[self._channels])
        blended = np.empty((12, len(self._weights), _BATCH), np.float32)
        np.matmul(matrices[self._bones].reshape(-1, 12).T, self._weights, out=blended.swapaxes(0, 1))
        rows = blended.reshape(3, 4, -1)
        moved = np.einsum("ijv,kjv->kiv", rows[:, :3], points.reshape(2, 3, -1))
        moved[0] += rows[:, 3]
        deformed: NDArray[np.float32] = moved.reshape(6, -1)[:, : self._count].T
        return deformed

    def _morph(self, weights: Floats) -> NDArray[np.float32]:
        active = np.flatnonzero(weights)
        if not len(active):
            return self._rest
        points = self._rest.copy()
        points[:, self._morphed] += np.einsum("m,mcv->cv", weights[active].astype(np.float32), self._deltas[active])
        return points
