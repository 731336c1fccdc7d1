"""A model's nodes as places in space, with the skin that each one moves."""

from functools import cached_property

import numpy as np

from ecakit_avatar._files.model import Model, Part
from ecakit_core.rotation import Floats

# A vertex that follows a bone less than this says nothing about the bone's shape.
_OWNED = 0.5


def pulls(part: Part) -> tuple[np.ndarray, Floats]:
    """Each vertex's rows (v, 4) of the part's joints, and their weights."""
    mesh = part.mesh
    if mesh.bones is None or mesh.weights is None:
        return np.zeros((len(mesh.positions), 4), int), np.tile([1.0, 0, 0, 0], (len(mesh.positions), 1))
    return mesh.bones, mesh.weights.astype(float)


def skinning(part: Part, world: Floats) -> Floats:
    """The matrix (v, 4, 4) that takes each vertex into the world, from the nodes' world matrices."""
    rows, weights = pulls(part)
    return np.asarray(np.einsum("vk,vkij->vij", weights, (world[list(part.joints)] @ part.inverse_binds)[rows]))


def moved(matrix: Floats, points: Floats) -> Floats:
    """Points (..., 3) through matrices (..., 4, 4)."""
    return np.asarray((matrix[..., :3, :3] @ points[..., None])[..., 0] + matrix[..., :3, 3])


class Tree:
    """In the file's world and units. Nodes that only hold a mesh are nobody's `children`."""

    def __init__(self, model: Model, local: Floats | None = None) -> None:
        self.model = model
        self.world = model.world(local)
        self.places = self.world[:, :3, 3]
        joints = {joint for part in model.parts if part.skinned for joint in part.joints}
        holders = {part.joints[0] for part in model.parts if not part.skinned} - joints if joints else set()
        self.children: list[list[int]] = [[] for _ in model.parents]
        self.reach = np.zeros(len(model.parents))
        for node, parent in reversed(list(enumerate(model.parents))):
            if parent >= 0 and (self.children[node] or node not in holders):
                self.children[parent].insert(0, node)
                self.reach[parent] = max(self.reach[parent], self.reach[node] + self.distance(node, parent))

    def distance(self, first: int, second: int) -> float:
        return float(np.linalg.norm(self.places[first] - self.places[second]))

    def lineage(self, node: int) -> list[int]:
        """From the root down to the node itself."""
        line = [node]
        while (node := self.model.parents[node]) >= 0:
            line.append(node)
        return line[::-1]

    def between(self, top: int, bottom: int) -> list[int]:
        """The ancestors of `bottom` that are not `top` or one of its ancestors, from the top down."""
        above = set(self.lineage(top))
        return [node for node in self.lineage(bottom)[:-1] if node not in above]

    def fork(self, *nodes: int) -> int | None:
        """The lowest node that all of these hang from."""
        shared = [level[0] for level in zip(*map(self.lineage, nodes), strict=False) if len(set(level)) == 1]
        return shared[-1] if shared else None

    def below(self, node: int) -> list[int]:
        """The node and all that hangs from it."""
        family = [node]
        for member in family:
            family += self.children[member]
        return family

    def family(self, node: int) -> list[int]:
        """As `below`, with the nodes that only hold a mesh."""
        below = set(self.below(node))
        return [other for other, parent in enumerate(self.model.parents) if other == node or parent in below]

    def chain(self, node: int) -> list[int]:
        """The longest way down from the node."""
        line = [node]
        while children := self.children[line[-1]]:
            line.append(max(children, key=lambda child: self.reach[child] + self.distance(child, line[-1])))
        return line

    @cached_property
    def skin(self) -> tuple[Floats, np.ndarray, Floats]:
        """Every vertex's place (v, 3), its four nodes (v, 4) and their weights."""
        places: list[Floats] = [np.zeros((0, 3))]
        weights: list[Floats] = [np.zeros((0, 4))]
        nodes = [np.zeros((0, 4), int)]
        for part in self.model.parts:
            used = np.unique(part.mesh.triangles)
            rows, shares = pulls(part)
            places.append(moved(skinning(part, self.world), part.mesh.positions)[used])
            nodes.append(np.array(part.joints)[rows[used]])
            weights.append(shares[used])
        return np.vstack(places), np.vstack(nodes), np.vstack(weights)

    @cached_property
    def mass(self) -> Floats:
        """How many vertices' worth of skin each node moves by itself."""
        _, nodes, weights = self.skin
        return np.bincount(nodes.ravel(), weights.ravel(), len(self.places)).astype(float)

    def hold(self, nodes: list[int]) -> Floats:
        """How much (v,) each vertex follows these nodes."""
        _, owners, weights = self.skin
        return np.asarray((weights * np.isin(owners, nodes)).sum(-1))

    def cloud(self, node: int, *, alone: bool = False) -> Floats:
        """The vertices (n, 3) that mostly follow the node and, unless `alone`, what hangs from it."""
        return self.skin[0][self.hold([node] if alone else self.family(node)) > _OWNED + 1e-3]
