"""Collecting frames, and writing them with the stage as an X3D scene."""

import math

import numpy as np
from lxml import etree

from ecakit_avatar import avatar_for
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.rotation import rotate, unit
from ecakit_core.stage import Camera, Stage
from ecakit_drawing import LAMPS
from ecakit_glb import camera_turn
from ecakit_takes import Export, Take, required_path
from ecakit_x3d._clock import Clock
from ecakit_x3d._humanoid import Humanoid
from ecakit_x3d._nodes import Node, axis_angles, node
from ecakit_x3d._objects import Prop, add_events
from ecakit_x3d._reader import last_pose

_BACKDROP = (0.82, 0.85, 0.88)
# X3D adds light to sRGB values, where the studio's lamps are too harsh: they are dimmed, and the key fills the shadows.
_DIMMED, _AMBIENT = 0.62, 0.54


class X3dWriter(Export[Take]):
    def __init__(self, stage: Stage, output: Output) -> None:
        path = required_path(output, ".x3d")
        self._root = etree.Element("X3D", profile="Immersive", version="4.0")
        head = node(self._root, "head")
        node(head, "component", name="HAnim", level=1)
        node(head, "meta", name="generator", content="ecakit")
        self._scene = node(self._root, "Scene")
        _add_studio(self._scene, stage.camera)
        self._humanoids = {
            character.id: Humanoid(self._scene, character.id, f"hanim{number or ''}_", avatar_for(character))
            for number, character in enumerate(stage.characters)
        }
        self._objects = {thing.id: thing for thing in stage.objects}
        self._still_nodes = len(self._scene)
        super().__init__(path, Take(stage))

    def _write(self) -> None:
        del self._scene[self._still_nodes :]
        take, props = self._take, {}
        for number, (name, looks) in enumerate(take.looks.items(), 1):
            shown = name in self._objects and self._objects[name].visible
            props[name] = Prop(self._scene, f"object{number}", looks, shown=shown)
        if take.events:
            add_events(self._scene, take.events)
        still = etree.tostring(self._root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        end = still.rindex(b"  </Scene>")
        with self._path.open("wb") as file:
            file.write(still[:end])
            if take.times:
                self._animate(Clock(file, take.times), props)
            file.write(still[end:])

    def _animate(self, clock: Clock, props: dict[str, Prop]) -> None:
        for name, humanoid in self._humanoids.items():
            humanoid.animate(clock, self._take.characters[name])
        for name, prop in props.items():
            prop.animate(clock, *self._take.object(name))
        if self._sound.heard:
            clock.play(self._sound.path.name)

    def _last_pose(self) -> ReadBack:
        return last_pose(self._path.read_bytes())


def _add_studio(scene: Node, camera: Camera) -> None:
    turn = camera_turn(camera)
    node(scene, "NavigationInfo", headlight=False, avatarSize=(0.1, 1.6, 0.75))
    node(scene, "Background", skyColor=_BACKDROP)
    view = {"position": camera.position, "orientation": axis_angles(turn), "centerOfRotation": camera.look_at}
    node(scene, "Viewpoint", description="Camera", fieldOfView=math.radians(camera.fov), **view)
    for number, lamp in enumerate(LAMPS):
        strength = max(lamp.color)
        node(
            scene,
            "DirectionalLight",
            direction=-rotate(turn, unit(np.array(lamp.direction))),
            color=np.divide(lamp.color, strength),
            intensity=_DIMMED * strength,
            ambientIntensity=0 if number else _AMBIENT,
        )
