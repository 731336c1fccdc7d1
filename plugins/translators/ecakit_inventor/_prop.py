"""A scene object as Inventor nodes."""

from collections.abc import Sequence

from pivy import coin

from ecakit_drawing.parcels import Quaternion, Surface, Vector
from ecakit_inventor._figure import Placed
from ecakit_inventor._shapes import Shape, separator


class Prop:
    """Its solid passes are below one node and those that blend below another, each behind a switch."""

    def __init__(self, solid: coin.SoGroup, faint: coin.SoGroup) -> None:
        self._placed = Placed(coin.SoPath(solid), "object")
        self._solid, self._faint = coin.SoSwitch(), coin.SoSwitch()
        self._placed.path.getTail().addChild(self._solid)
        faint.addChild(separator(self._placed.transform, self._faint))

    def restyle(self, surfaces: Sequence[Surface]) -> None:
        self._solid.removeAllChildren()
        self._faint.removeAllChildren()
        for surface in surfaces:
            for drawing, node in zip(surface.passes, Shape(surface).nodes, strict=True):
                (self._faint if drawing.blends else self._solid).addChild(node)

    def place(self, position: Vector, turn: Quaternion, visible: bool) -> None:
        self._placed.transform.translation.setValue(*position)
        self._placed.transform.rotation.setValue(*turn)
        self._solid.whichChild = self._faint.whichChild = coin.SO_SWITCH_ALL if visible else coin.SO_SWITCH_NONE

    def visible(self) -> bool:
        return bool(self._solid.whichChild.getValue() == coin.SO_SWITCH_ALL)

    def position(self) -> Vector:
        return self._placed.position()
