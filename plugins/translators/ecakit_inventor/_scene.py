"""The worker's scene graph. Inventor's axes are ecakit's."""

from collections.abc import Sequence
from typing import Any

from pivy import coin

from ecakit_drawing.parcels import Input, Quaternion, Surface, Vector, Vertices, View
from ecakit_drawing.x11 import Window
from ecakit_inventor._context import CANVAS_UNIT, Context
from ecakit_inventor._figure import Figure, Placed
from ecakit_inventor._prop import Prop
from ecakit_inventor._shapes import Shape, separator


class Scene:
    """Draws all that is solid, then the shadows, then what blends."""

    def __init__(self, window: Window | None, wall: Surface) -> None:
        self._window = window
        self._context = Context(window)
        self._camera = coin.SoPerspectiveCamera()
        self._solid, self._floor, self._faint = separator(), separator(), separator()
        self._world = separator(self._camera, _depth(write=True), self._solid)
        self._overlay = separator(_depth(write=False), self._floor, self._faint)
        self._rigs = coin.SoPath(coin.SoGroup())
        flat = coin.SoOrthographicCamera()
        flat.position, flat.nearDistance = (0, 0, 0), 0.5
        flat.viewportMapping = self._camera.viewportMapping = coin.SoCamera.LEAVE_ALONE
        untested = coin.SoDepthBuffer()
        untested.test = False
        self._wall = Shape(wall, CANVAS_UNIT)
        self._screen = separator(flat, untested, *self._wall.nodes)
        blending = coin.SoCallback()
        blending.setCallback(lambda data, action: self._context.blend(True), None)
        self._world.addChild(blending)
        self._world.addChild(self._overlay)
        self._draw_canvas, self._draw_screen = _action(), _action()
        self._figures: dict[str, Figure] = {}
        self._skins: dict[str, list[Shape]] = {}
        self._props: dict[str, Prop] = {}

    def perform(self, calls: Sequence[tuple[Any, ...]]) -> object:
        """Each call is a method's name and then its arguments. Returns the last one's result."""
        return [getattr(self, method)(*arguments) for method, *arguments in calls][-1]

    def add_figure(
        self, name: str, bones: Sequence[tuple[str, int, Vector]], shapes: Sequence[str], surfaces: Sequence[Surface]
    ) -> None:
        self._figures[name] = Figure(Placed(self._rigs, "character").path, bones, shapes)
        self._skins[name] = [Shape(surface) for surface in surfaces]
        for surface, shape in zip(surfaces, self._skins[name], strict=True):
            for drawing, node in zip(surface.passes, shape.nodes, strict=True):
                (self._faint if drawing.blends else self._solid).addChild(node)

    def set_prop(self, name: str, surfaces: Sequence[Surface]) -> None:
        if name not in self._props:
            self._props[name] = Prop(self._solid, self._faint)
        self._props[name].restyle(surfaces)

    def set_shadows(self, surface: Surface) -> None:
        self._floor.removeAllChildren()
        self._shadows = Shape(surface)
        self._floor.addChild(self._shadows.nodes[0])

    def move_shadows(self, vertices: Vertices) -> None:
        self._shadows.rewrite(vertices)

    def pose(self, name: str, root: Vector, turns: Sequence[Quaternion], weights: Sequence[float]) -> None:
        self._figures[name].pose(root, turns, weights)

    def posture(self, name: str) -> tuple[bytes, list[float]]:
        """The bones' matrices and the face's weights, by which the meshes are to be deformed."""
        figure = self._figures[name]
        return b"".join(bone.matrix() for bone in figure.bones.values()), list(figure.face().values())

    def reshape(self, name: str, meshes: Sequence[tuple[bytes, bytes]]) -> None:
        for shape, (positions, normals) in zip(self._skins[name], meshes, strict=True):
            shape.reshape(positions, normals)

    def recolor(self, name: str, mesh: int, colors: bytes) -> None:
        self._skins[name][mesh].recolor(colors)

    def place(self, name: str, position: Vector, turn: Quaternion, visible: bool) -> None:
        self._props[name].place(position, turn, visible)

    def aim(self, view: View) -> None:
        camera = self._camera
        camera.position.setValue(*view.position)
        camera.orientation.setValue(*view.turn)
        camera.heightAngle, camera.aspectRatio = view.fov, view.size[0] / view.size[1]
        camera.nearDistance, camera.farDistance = view.near, view.far
        self._wall.rewrite(view.wall)
        self._context.resize(view.canvas, view.size)
        self._draw_canvas.setViewportRegion(coin.SbViewportRegion(*view.canvas))
        self._draw_screen.setViewportRegion(coin.SbViewportRegion(*view.size))

    def picture(self) -> bytearray:
        """RGBA, bottom row first."""
        self._draw_world()
        self._context.begin_picture()
        self._draw_screen.apply(self._screen)
        return self._context.read_picture()

    def show(self) -> None:
        self._draw_world()
        self._context.begin_window()
        self._draw_screen.apply(self._screen)
        self._context.swap()

    def _draw_world(self) -> None:
        self._context.begin_canvas()
        self._draw_canvas.apply(self._world)
        self._context.blend(False)

    def take_input(self) -> Input:
        assert self._window is not None
        return self._window.take_input()

    def joints(self) -> dict[str, dict[str, Vector]]:
        return {
            name: {joint: bone.position() for joint, bone in figure.bones.items()}
            for name, figure in self._figures.items()
        }

    def faces(self) -> dict[str, dict[str, float]]:
        return {name: figure.face() for name, figure in self._figures.items()}

    def objects(self) -> dict[str, Vector]:
        return {name: prop.position() for name, prop in self._props.items() if prop.visible()}


def _depth(*, write: bool) -> coin.SoDepthBuffer:
    """Equal depths fail, because there a blending pass would paint over its own solid part."""
    node = coin.SoDepthBuffer()
    node.function, node.write = coin.SoDepthBuffer.LESS, write
    return node


def _action() -> coin.SoGLRenderAction:
    action = coin.SoGLRenderAction(coin.SbViewportRegion())
    action.setTransparencyType(coin.SoGLRenderAction.NONE)
    return action
