"""A model's meshes in our space, with our face weights as their morphs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ecakit_avatar._files.model import Part
from ecakit_avatar._model import Mesh, Morph
from ecakit_avatar._retarget.face import JAW_SHAPE, FaceMap, Term
from ecakit_avatar._retarget.fit import Fit
from ecakit_avatar._retarget.tree import Tree, moved, pulls, skinning
from ecakit_avatar._surface import smoothstep
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import Floats, about, rotate, unit

# Radians that a jaw bone turns for jawOpen at 1, which is a gape.
_GAPE = np.radians(22)
# Meters. A smaller move is not seen, and would only make the morph dense.
_STILL = 2e-5
# In distances between the eyes: half the width of the seam between a face's sides, and where its halves meet.
_SEAM, _BELOW_EYES = 0.15, (0.35, 0.7)
_EYES = ("l_eyeball_joint", "r_eyeball_joint")


def blinking_eyes(tree: Tree, face: FaceMap, left: Floats) -> Floats | None:
    """Where (2, 3) the eyes are in the file's world, judged by the skin that a blink moves; `left` is a direction."""
    places, moves = [], []
    for term in {replace(t, side="") for side in ("Left", "Right") for t in face.terms.get(f"eyeBlink{side}", ())}:
        part = tree.model.parts[term.part]
        for morph in (morph for morph in part.mesh.morphs if morph.name == term.shape):
            matrices = skinning(part, tree.world)[morph.vertices]
            places.append(moved(matrices, part.mesh.positions[morph.vertices] + morph.positions / 2))
            moves.append((np.einsum("vij,vj->vi", matrices[:, :3, :3], morph.positions) ** 2).sum(-1))
    if not places or not (weights := np.concatenate(moves)).any():
        return None
    lids = np.vstack(places)
    across = (lids - np.average(lids, 0, weights)) @ left
    halves = [weights * (across > 0), weights * (across < 0)]
    return np.array([np.average(lids, 0, half) for half in halves]) if all(half.any() for half in halves) else None


class Shaper:
    """Makes each part's mesh. Its bones still count along the part's joints."""

    def __init__(self, tree: Tree, fit: Fit, face: FaceMap, jaw: int | None) -> None:
        self._tree, self._fit, self._face, self._jaw = tree, fit, face, jaw
        left, right = fit.places[[JOINT_INDEX[eye] for eye in _EYES]]
        self._between_eyes, self._eye_span = (left + right) / 2, max(float(left[0] - right[0]), 0.01)

    def mesh(self, index: int) -> Mesh:
        part = self._tree.model.parts[index]
        matrices = self._fit.matrix @ skinning(part, self._tree.world)
        linear = matrices[:, :3, :3]
        # The inverse transpose but for its size, by cross products, which a flattened bone cannot make singular.
        turning = np.cross(linear[:, [1, 2, 0]], linear[:, [2, 0, 1]]) * np.sign(np.linalg.det(linear))[:, None, None]
        turning /= np.maximum(np.linalg.norm(_times(turning, part.mesh.normals), axis=-1), 1e-30)[:, None, None]
        positions, normals = moved(matrices, part.mesh.positions), _times(turning, part.mesh.normals)
        terms = {name: [term for term in terms if term.part == index] for name, terms in self._face.terms.items()}
        resting = {morph.name: weight for morph, weight in zip(part.mesh.morphs, part.weights, strict=False) if weight}
        wanted = {term.shape for each in terms.values() for term in each} | set(resting)
        shapes = {
            morph.name: replace(
                morph,
                positions=_times(linear[morph.vertices], morph.positions),
                normals=_times(turning[morph.vertices], morph.normals),
            )
            for morph in part.mesh.morphs
            if morph.name in wanted
        }
        for name, weight in resting.items():
            positions[shapes[name].vertices] += weight * shapes[name].positions
            normals[shapes[name].vertices] += weight * shapes[name].normals
        if self._jaw is not None and JAW_SHAPE in wanted:
            shapes[JAW_SHAPE] = self._gape(part, self._jaw, positions, normals)
        eyeballs = _hold(part, [n for eye in _EYES if eye in self._fit.bones for n in self._family(eye)]) > 0.5
        morphs = [self._mixed(name, each, shapes, positions, eyeballs) for name, each in terms.items() if each]
        kept = tuple(morph for morph in morphs if len(morph.vertices))
        return replace(part.mesh, positions=positions, normals=unit(normals).astype(np.float32), morphs=kept)

    def _family(self, joint: str) -> list[int]:
        return self._tree.family(self._fit.bones[joint])

    def _gape(self, part: Part, jaw: int, positions: Floats, normals: Floats) -> Morph:
        hold = _hold(part, self._tree.family(jaw))
        vertices = np.flatnonzero(hold).astype(np.int32)
        turn, pivot = about([1, 0, 0], _GAPE), moved(self._fit.matrix, self._tree.places[jaw])
        moves = [(rotate(turn, v) - v) * hold[vertices, None] for v in (positions[vertices] - pivot, normals[vertices])]
        return Morph(JAW_SHAPE, vertices, moves[0].astype(np.float32), moves[1].astype(np.float32))

    def _mixed(
        self, name: str, terms: Sequence[Term], shapes: Mapping[str, Morph], positions: Floats, eyeballs: np.ndarray
    ) -> Morph:
        sums = np.zeros((2, len(positions), 3), np.float32)
        for term in terms:
            if shape := shapes.get(term.shape):
                x, y, _ = (positions[shape.vertices] - self._between_eyes).T / self._eye_span
                left, lower = smoothstep(-_SEAM, _SEAM, x), smoothstep(*_BELOW_EYES, -y)
                shares = {"": np.ones_like(x), "Left": left, "Right": 1 - left, "lower": lower, "upper": 1 - lower}
                share = (term.weight * shares[term.side] * shares[term.half])[:, None]
                sums[:, shape.vertices] += share * np.array([shape.positions, shape.normals])
        if name.startswith("eyeLook"):
            sums[:, eyeballs] = 0  # Their bones turn them already.
        vertices = np.flatnonzero(np.abs(sums[0]).max(-1) > _STILL).astype(np.int32)
        return Morph(name, vertices, sums[0, vertices], sums[1, vertices])


def _times(matrices: Floats, vectors: Floats) -> np.ndarray:
    return np.asarray(np.einsum("vij,vj->vi", matrices, vectors), np.float32)


def _hold(part: Part, nodes: list[int]) -> Floats:
    rows, weights = pulls(part)
    return np.asarray((weights * np.isin(part.joints, nodes)[rows]).sum(-1))
