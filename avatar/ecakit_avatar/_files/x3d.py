"""An H-Anim figure in X3D. Its joints become nodes, each with its origin at the joint's center."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ecakit_avatar._files import geometry
from ecakit_avatar._files.model import Model, Part
from ecakit_avatar._files.polygons import Binding, Target, make_part
from ecakit_avatar._files.reading import Reading
from ecakit_avatar._files.x3d_geometry import COORDINATES, SURFACES, corners_of
from ecakit_avatar._files.x3d_materials import Appearances, placed
from ecakit_avatar._files.x3d_nodes import Node, Scenes
from ecakit_core.rotation import Floats, about, to_matrix, unit

_TRANSFORMS = ("Transform", "HAnimHumanoid", "HAnimJoint", "HAnimSite", "CADPart")
# A humanoid's fields that only list again what its skeleton holds, or that hold no body.
_LISTS = ("joints", "segments", "sites", "viewpoints", "motions", "proxy")
_UNREAD = ("Extrusion", "ElevationGrid", "NurbsPatchSurface", "NurbsTrimmedSurface")
# Nodes met on the way through a scene. A full skeleton has two thousand, and USE can multiply a few lines without end.
_MOST_VISITS = 50_000
_MOST_SHAPES = 2_000
_DEEPEST = 200


@dataclass(frozen=True, eq=False)
class _Visit:
    """A node, met below its `ancestors`. `frame` takes its coordinates into those of the model's node `owner`."""

    node: Node
    ancestors: tuple[Node, ...]
    owner: int
    frame: Floats


def read(reading: Reading, data: bytes, meshes: bool) -> Model:
    scenes = Scenes(reading)
    top = scenes.read(data, str(reading.path))
    units = {each.fields.get("category"): each for head in top.all("head") for each in head.all("unit")}
    angle, meters = (
        units[kind].number("conversionFactor", 1) if kind in units else 1.0 for kind in ("angle", "length")
    )
    figure = _Figure(reading, scenes, angle)
    figure.visit(top, (), 0, np.eye(4))
    model = Model(reading.path, tuple(figure.names), tuple(figure.parents), np.array(figure.rest))
    world = model.world()
    reading.check_finite(world, "a joint")
    parts = figure.parts(Appearances(reading, top.fields.get("version", "3"))) if meshes else ()
    model = replace(model, parts=tuple(geometry.unmirrored(part, world) for part in parts))
    return replace(model, meters=abs(meters) or None, files=tuple(reading.files), warnings=tuple(reading.warnings))


def _shift(offset: Floats) -> Floats:
    return geometry.compose(offset, np.array([0.0, 0, 0, 1]), np.ones(3))


class _Figure:
    """The first humanoid of a scene, without the stage around it; the whole scene if it has none."""

    def __init__(self, reading: Reading, scenes: Scenes, angle: float) -> None:
        self._reading, self._scenes, self._angle = reading, scenes, angle
        self.names, self.parents, self.rest = ["scene"], [-1], [np.eye(4)]
        self._humanoid: _Visit | None = None
        self._joints: dict[Node, _Visit] = {}
        self._shapes: list[_Visit] = []
        self._visits = 0

    def visit(self, node: Node, ancestors: tuple[Node, ...], owner: int, frame: Floats) -> None:
        self._visits += 1
        if node in ancestors:
            raise ancestors[-1].error("contains itself, through USE or Inline")
        if self._visits > _MOST_VISITS or len(self._shapes) > _MOST_SHAPES or len(ancestors) > _DEEPEST:
            raise node.error("is in a scene with more nodes or shapes than any character has")
        if node in self._joints or not node.flag("visible"):
            return
        if node.kind == "HAnimHumanoid" and self._humanoid:
            self._reading.warn("the scene has several humanoids; the first is used")
            return
        if node.kind in _TRANSFORMS:
            frame = frame @ self._transform(node)
        if node.kind in ("HAnimHumanoid", "HAnimJoint"):
            center = node.vector("center", 0, 0, 0)
            self.names.append(node.name or f"node{len(self.names)}")
            self.parents.append(owner)
            self.rest.append(frame @ _shift(center))
            owner, frame = len(self.names) - 1, _shift(-center)
        here = _Visit(node, ancestors, owner, frame)
        if node.kind == "HAnimHumanoid":
            self._humanoid = here
        elif node.kind == "HAnimJoint":
            self._joints[node] = here
        if node.kind == "Shape":
            self._shapes.append(here)
        else:
            for child in self._below(node):
                self.visit(child, (*ancestors, node), owner, frame)

    def _below(self, node: Node) -> Sequence[Node]:
        children = [
            child for field, child in node.children if field not in _LISTS and not child.kind.startswith("Metadata")
        ]
        match node.kind:
            case "Inline":
                return self._scenes.inlined(node) if node.flag("load") else ()
            case "Switch":
                choice = int(node.number("whichChoice", -1))
                return children[choice : choice + 1] if choice >= 0 else ()
            case "LOD":
                return children[:1]
            case "HAnimHumanoid":
                # Segments and sites here are lists too, in files that do not name the field.
                return [child for child in children if child.kind not in ("HAnimSegment", "HAnimSite")]
        return children

    def _turn(self, axis_angle: Floats) -> Floats:
        return about(unit(axis_angle[:3]), axis_angle[3] * self._angle * axis_angle[:3].any())

    def _transform(self, node: Node) -> Floats:
        center, axes = (
            node.vector("center", 0, 0, 0),
            to_matrix(self._turn(node.vector("scaleOrientation", 0, 0, 1, 0))),
        )
        turn = self._turn(node.vector("rotation", 0, 0, 1, 0))
        matrix = geometry.compose(node.vector("translation", 0, 0, 0) + center, turn, np.ones(3))
        matrix[:3, :3] = matrix[:3, :3] @ (axes * node.vector("scale", 1, 1, 1)) @ axes.T
        return matrix @ _shift(-center)

    def parts(self, appearances: Appearances) -> Iterator[Part]:
        humanoid = self._humanoid.node if self._humanoid else None
        skins: dict[Node, tuple[Floats, Binding, list[Target]]] = {}
        for shape in self._shapes:
            if humanoid and humanoid not in shape.ancestors:
                continue
            for unread in shape.node.all(*_UNREAD):
                self._reading.warn(f"shapes made with {unread.kind} are left out; export them as IndexedFaceSet")
            if (surface := shape.node.first(*SURFACES)) is None:
                continue
            coordinate = surface.first(*COORDINATES)
            if humanoid and coordinate and self._joints and coordinate in humanoid.all(*COORDINATES):
                if coordinate not in skins:
                    skins[coordinate] = self._skin(humanoid, coordinate)
                points, binding, targets = skins[coordinate]
            else:
                points = coordinate.numbers("point", 3) if coordinate else np.zeros((0, 3))
                binding = Binding((shape.owner,), shape.frame[None])
                moving = [each for each in shape.ancestors if coordinate in each.all(*COORDINATES)]
                targets = _targets(moving, len(points))
            if (corners := corners_of(surface, points)) is None:
                continue
            appearance = shape.node.first("Appearance")
            material = appearances.material(appearance, surface.flag("solid"), corners.colors is not None)
            uvs = None if material.texture is None or corners.uvs is None else placed(corners.uvs, appearance)
            name = next((each.name for each in (shape.node, *shape.ancestors[::-1]) if each.name), "shape")
            if material.color[3] > 0:
                yield make_part(self._reading, name, replace(corners, uvs=uvs), material, binding, targets)

    def _skin(self, humanoid: Node, coordinate: Node) -> tuple[Floats, Binding, list[Target]]:
        points = coordinate.numbers("point", 3)
        for field, child in humanoid.children:
            if field.startswith("skinBindingCoord") and child.numbers("point", 3).shape == points.shape:
                points = child.numbers("point", 3)
        vertices, weights = [], []
        for joint in self._joints:
            vertices.append(joint.checked(joint.integers("skinCoordIndex"), len(points), "skin point"))
            given = joint.numbers("skinCoordWeight")[:, 0]
            # A list of weights that ends early goes on with its last, as in X3D players.
            weights.append((given if len(given) else np.ones(1)).take(np.arange(len(vertices[-1])), mode="clip"))
        bones = np.repeat(np.arange(len(vertices)), [len(each) for each in vertices])
        influences = geometry.gather_four(len(points), np.concatenate(vertices), bones, np.concatenate(weights), 0)
        poses = self._binding_poses(humanoid)
        binds = np.array([visit.frame @ poses.get(joint, np.eye(4)) for joint, visit in self._joints.items()])
        binding = Binding(tuple(visit.owner for visit in self._joints.values()), binds, influences)
        return points, binding, _targets(list(self._joints), len(points))

    def _binding_poses(self, humanoid: Node) -> dict[Node, Floats]:
        """What H-Anim 2 applies to the skin before each joint does, for a skin that was modeled in another pose."""
        listed = [child for field, child in humanoid.children if field == "joints"]
        fields = {"Positions": (0, 0, 0), "Rotations": (0, 0, 1, 0), "Scales": (1, 1, 1)}
        given = [(humanoid.numbers(f"jointBinding{name}", len(still)), still) for name, still in fields.items()]
        poses = {}
        for index, joint in enumerate(listed):
            shift, turn, scale = (
                np.array(rows[min(index, len(rows) - 1)] if len(rows) else still, float) for rows, still in given
            )
            poses[joint] = geometry.compose(shift, self._turn(turn), scale)
        return poses


def _targets(owners: Sequence[Node], count: int) -> list[Target]:
    """The displacers of these joints or segments, over so many points. Those of one name make one morph."""
    targets: dict[str, Target] = {}
    for index, displacer in enumerate(dict.fromkeys(each for owner in owners for each in owner.all("HAnimDisplacer"))):
        points, moves = displacer.integers("coordIndex"), displacer.numbers("displacements", 3)
        points = displacer.checked(points[points != -1][: len(moves)], count, "point")
        name, moves = displacer.name or f"morph{index}", moves[: len(points)]
        if earlier := targets.get(name):
            points, moves = np.concatenate([earlier.points, points]), np.vstack([earlier.moves, moves])
        targets[name] = Target(name, points, moves, displacer.number("weight", 0))
    return list(targets.values())
