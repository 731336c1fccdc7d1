"""A stage's characters and objects in a scene graph, whichever way its axes point."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from panda3d import core as p3d

from ecakit_avatar import avatar_for, object_meshes
from ecakit_core.errors import InputError, unknown
from ecakit_core.frame import Frame
from ecakit_core.plugin import ReadBack
from ecakit_core.rig import JOINTS
from ecakit_core.stage import Point, Stage
from ecakit_drawing import Prop, Scenery, starting_frame
from ecakit_pandafigure._figure import Figure
from ecakit_pandafigure._geometry import Textures, attach_mesh
from ecakit_pandafigure._shading import Shading

Branch = Callable[[p3d.NodePath, str], p3d.NodePath]
"""Makes a named node below a parent. Ursina makes an Entity."""

_Found = TypeVar("_Found")
_MESHES = "ecakit-meshes"


def to_scene_axes() -> p3d.Mat4:
    """From ecakit's axes to the process's: Z up in Panda3D, left-handed in Ursina."""
    return p3d.Mat4.convert_mat(p3d.CS_yup_right, p3d.CS_default)


def from_scene_axes() -> p3d.Mat4:
    return p3d.Mat4.convert_mat(p3d.CS_default, p3d.CS_yup_right)


class Cast:
    """`root` is in its parent's axes, and is the stage's origin. Below it, `world` is in ecakit's axes.

    `figures` and `props` hold the characters and the objects by id. Without `objects` there are never any.
    """

    def __init__(
        self, stage: Stage, parent: p3d.NodePath, shading: Shading | None, branch: Branch, *, objects: bool = True
    ) -> None:
        avatars = {character.id: avatar_for(character) for character in stage.characters}
        self._branch, self._shading, self._has_objects = branch, shading, objects
        self._sockets: dict[tuple[str, str], p3d.NodePath] = {}
        self.root = branch(parent, "cast")
        self.world = branch(self.root, "world")
        self.world.set_mat(to_scene_axes())
        self.figures = {name: Figure(avatar, branch(self.world, name)) for name, avatar in avatars.items()}
        if shading is not None:
            for surface in (surface for figure in self.figures.values() for surface in figure.surfaces):
                shading(surface)
        self.scenery = Scenery(stage)
        self.props: dict[str, p3d.NodePath] = {}
        self._place(list(self.scenery.props.values()))
        self.apply([starting_frame(character) for character in stage.characters])

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            _find("character", frame.character, self.figures).pose(frame)
            self._place(self.scenery.change(frame.objects))

    def _place(self, props: Sequence[Prop]) -> None:
        for pose, looks, restyled in props if self._has_objects else ():
            if pose.id not in self.props:
                self.props[pose.id] = self._branch(self.world, pose.id)
            prop, (x, y, z, w) = self.props[pose.id], pose.rotation
            if restyled:
                # Whatever a game has hung on the object stays.
                prop.find_all_matches(_MESHES).detach()
                meshes, textures = prop.attach_new_node(_MESHES), Textures()
                for mesh in object_meshes(looks):
                    surface = attach_mesh(mesh, meshes, textures)
                    if self._shading is not None:
                        self._shading(surface)
            prop.set_pos_quat(p3d.Point3(*pose.position), p3d.Quat(w, x, y, z))
            (prop.show if pose.visible else prop.hide)()

    def socket(self, joint: str, character: str | None) -> p3d.NodePath:
        """A node that follows a joint and has the scene's axes again, so that what it carries is upright."""
        character = next(iter(self.figures), "") if character is None else character
        if (character, joint) not in self._sockets:
            bone = _find("joint", joint, _find("character", character, self.figures).joints)
            socket = self._sockets[character, joint] = self._branch(self.root, joint)
            # Through NodePath, so that an Entity stays among the root's children, and is destroyed with it.
            p3d.NodePath.reparent_to(socket, bone)
            socket.set_mat(from_scene_axes())
        return self._sockets[character, joint]

    def read_back(self) -> ReadBack:
        return ReadBack(
            joints={
                name: {joint: self.place_of(figure.joints[joint]) for joint in JOINTS}
                for name, figure in self.figures.items()
            },
            face={name: dict(figure.face) for name, figure in self.figures.items()},
            objects={name: self.place_of(prop) for name, prop in self.props.items() if not prop.is_hidden()},
        )

    def place_of(self, path: p3d.NodePath) -> Point:
        """Where the scene graph has a node, in ecakit's axes."""
        x, y, z = from_scene_axes().xform_point(path.get_pos(self.root))
        return x, y, z


def _find(kind: str, name: str, known: Mapping[str, _Found]) -> _Found:
    if name not in known:
        raise InputError(unknown(kind, name, known))
    return known[name]
