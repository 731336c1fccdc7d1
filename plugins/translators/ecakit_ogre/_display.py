"""Ogre's root and render targets: a canvas for the scene, and the wall that makes a picture of it."""

import sys
from pathlib import Path

import numpy as np
import Ogre
from numpy.typing import NDArray

from ecakit_core.errors import OutputError
from ecakit_drawing.parcels import Surface, View
from ecakit_drawing.x11 import Window
from ecakit_ogre._meshes import GROUP, add_entity, make_mesh, rewrite

_PACKAGES = "libegl1 libegl-mesa0 libgl1-mesa-dri libx11-6 libxext6 libxrandr2 libsm6 libice6"


class Display:
    """Shows `world` through a camera. There can be one in a process."""

    def __init__(self, window: Window | None, size: tuple[int, int], wall: Surface) -> None:
        self._root, self._window = _start(window, size)
        self.world = self._root.createSceneManager()
        self._camera = _add_camera(self.world)
        screen = self._root.createSceneManager()
        self._wall = make_mesh("wall", [wall])
        add_entity(screen, self._wall, [wall])
        covering = self._wall.getSubMesh(0).getMaterial().getTechnique(0).getPass(0)
        covering.setDepthCheckEnabled(False)
        self._canvas_unit = covering.createTextureUnitState()
        self._canvas_unit.setTextureAddressingMode(Ogre.TAM_CLAMP)
        self._flat = _add_camera(screen)
        self._flat.setProjectionType(Ogre.PT_ORTHOGRAPHIC)
        self._flat.setOrthoWindow(2, 2)
        self._flat.setNearClipDistance(0.5)
        if window is not None:
            self._window.addViewport(self._flat).setClearEveryFrame(False)
        self._has_window = window is not None
        self._textures: dict[str, Ogre.TexturePtr] = {}
        self._size = (0, 0)

    def aim(self, view: View) -> None:
        x, y, z, w = view.turn
        self._camera.getParentSceneNode().setPosition(*view.position)
        self._camera.getParentSceneNode().setOrientation(w, x, y, z)
        self._camera.setFOVy(Ogre.Radian(view.fov))
        self._camera.setAspectRatio(view.size[0] / view.size[1])
        self._camera.setNearClipDistance(view.near)
        self._camera.setFarClipDistance(view.far)
        rewrite(self._wall, view.wall)
        if view.size != self._size:
            self._size = view.size
            self._add_target("canvas", view.canvas, self._camera)
            self._canvas_unit.setTexture(self._textures["canvas"])
            self._add_target("picture", view.size, self._flat).setClearEveryFrame(False)
            if self._has_window:
                self._window.resize(*view.size)

    def picture(self) -> NDArray[np.uint8]:
        target = self._target("picture")
        self._draw(target)
        width, height = self._size
        pixels = np.empty((height, width, 4), np.uint8)
        box = Ogre.PixelBox(Ogre.Box(0, 0, width, height), Ogre.PF_BYTE_RGBA, pixels)
        target.copyContentsToMemory(box, box)
        return pixels

    def show(self) -> None:
        self._draw(self._window)

    def _draw(self, target: Ogre.RenderTarget) -> None:
        # Entities deform once for each frame that the root counts.
        self._root._fireFrameStarted()
        self._target("canvas").update()
        target.update()
        self._root._fireFrameRenderingQueued()
        self._root._fireFrameEnded()

    def _target(self, name: str) -> Ogre.RenderTarget:
        return self._textures[name].getBuffer().getRenderTarget()

    def _add_target(self, name: str, size: tuple[int, int], camera: Ogre.Camera) -> Ogre.Viewport:
        textures = Ogre.TextureManager.getSingleton()
        if old := self._textures.pop(name, None):
            old.unload()
            textures.remove(name, GROUP)
        try:
            self._textures[name] = textures.createManual(
                name, GROUP, Ogre.TEX_TYPE_2D, *size, 0, Ogre.PF_BYTE_RGBA, Ogre.TU_RENDERTARGET
            )
        except RuntimeError:
            raise OutputError(f"Ogre cannot draw {size[0]}x{size[1]} pixels here; ask for a smaller picture") from None
        viewport = self._target(name).addViewport(camera)
        viewport.setBackgroundColour(Ogre.ColourValue(0, 0, 0, 0))
        return viewport


def _start(window: Window | None, size: tuple[int, int]) -> tuple[Ogre.Root, Ogre.RenderWindow]:
    # A log made before the root keeps that from writing Ogre.log.
    logs = Ogre.LogManager()
    logs.createLog("ecakit", True, False, True)
    root = Ogre.Root("", "", "")
    # They must outlive every other object of Ogre's.
    logs.thisown = root.thisown = False
    options = Ogre.NameValueMap()
    if window is None:
        options["hidden"], size = "true", (1, 1)
    else:
        options["externalWindowHandle"] = str(window.handle.value)
    try:
        # The older of Ogre's two OpenGL renderers is the faster on a CPU.
        root.loadPlugin(str(next(Path(Ogre.__file__).parent.rglob("RenderSystem_GL.*")).with_name("RenderSystem_GL")))
        root.setRenderSystem(root.getAvailableRenderers()[0])
        root.initialise(False)
        return root, root.createRenderWindow("ecakit", *size, False, options)
    except RuntimeError as error:
        cure = f"install the system packages {_PACKAGES}" if sys.platform == "linux" else "update the graphics driver"
        raise OutputError(f"Ogre cannot start OpenGL ({str(error).split(' at /')[0]}); {cure}") from None


def _add_camera(scene: Ogre.SceneManager) -> Ogre.Camera:
    camera = scene.createCamera("camera")
    scene.getRootSceneNode().createChildSceneNode().attachObject(camera)
    return camera
