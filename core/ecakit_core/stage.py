"""Who and what is in the world. The compiler and the translator are given the same stage."""

from dataclasses import dataclass
from typing import Literal

from ecakit_core.rig import Skeleton

__all__ = ["SHAPES", "Camera", "Character", "Grip", "Point", "SceneObject", "Stage"]

Point = tuple[float, float, float]

SHAPES = ("box", "sphere", "cylinder", "cone")


@dataclass(frozen=True, slots=True)
class Character:
    """A body at its starting place. `avatar` names its looks; `facing` is degrees about +Y, 0 being +Z."""

    id: str
    skeleton: Skeleton
    avatar: str = "mannequin"
    position: Point = (0.0, 0.0, 0.0)
    facing: float = 0.0


@dataclass(frozen=True, slots=True)
class Grip:
    """Where a palm goes, from its object's center and in that object's axes. `palm` is the way that it then faces."""

    name: str
    position: Point
    palm: Point | None = None


@dataclass(frozen=True, slots=True)
class SceneObject:
    """One of `SHAPES`, centered on `position` and filling a box of `size` meters. `color` is sRGB, 0 to 1.

    A `model` is a file that is drawn in that box in place of the shape. `facing` is degrees about +Y; frames give the
    whole rotation, which includes it.
    """

    id: str
    position: Point
    shape: str = "box"
    size: Point = (0.1, 0.1, 0.1)
    color: Point = (0.6, 0.6, 0.6)
    facing: float = 0.0
    visible: bool = True
    grips: tuple[Grip, ...] = ()
    model: str | None = None


@dataclass(frozen=True, slots=True)
class Camera:
    """The viewer, whom scripts call `camera` or `user`. `fov` is the vertical field of view in degrees.

    An engine may move one that `follows`, to keep `everyone` in view from head to foot, or the first character's
    `face`. As a target it stays where it is.
    """

    position: Point = (0.0, 1.5, 2.6)
    look_at: Point = (0.0, 1.25, 0.0)
    fov: float = 28.0
    follows: Literal["nobody", "everyone", "face"] = "nobody"


@dataclass(frozen=True, slots=True)
class Stage:
    """The world at time 0. The first character performs the blocks that name none."""

    characters: tuple[Character, ...]
    objects: tuple[SceneObject, ...] = ()
    camera: Camera = Camera()
