"""A character's bones and face as Inventor nodes."""

import ctypes
from collections.abc import Sequence

from pivy import coin

from ecakit_drawing.parcels import Quaternion, Vector

_MATRIX_BYTES = 64


class Placed:
    """A transform in a separator of its own, below the end of the path `above`."""

    def __init__(self, above: coin.SoPath, name: str) -> None:
        node, self.transform = coin.SoSeparator(), coin.SoTransform()
        node.setName(coin.SbName(name))
        node.addChild(self.transform)
        above.getTail().addChild(node)
        self.path = above.copy()
        self.path.append(node)
        self._to_transform = self.path.copy()
        self._to_transform.append(self.transform)
        self._action = coin.SoGetMatrixAction(coin.SbViewportRegion())

    def matrix(self) -> bytes:
        """Sixteen float32 that take a row vector into the world."""
        self._action.apply(self._to_transform)
        return ctypes.string_at(int(self._action.getMatrix().this), _MATRIX_BYTES)

    def position(self) -> Vector:
        x, y, z = memoryview(self.matrix()).cast("f")[12:15]
        return x, y, z


class Figure:
    """Nested separators for the bones, and a named float for each face shape. Neither is drawn."""

    def __init__(self, above: coin.SoPath, bones: Sequence[tuple[str, int, Vector]], shapes: Sequence[str]) -> None:
        """`bones` have a name, the index of their parent or -1, and an offset from it."""
        self.bones: dict[str, Placed] = {}
        for name, parent, offset in bones:
            self.bones[name] = Placed(above if parent < 0 else self.bones[bones[parent][0]].path, name)
            self.bones[name].transform.translation.setValue(*offset)
        self._turns = [bone.transform.rotation for bone in self.bones.values()]
        self._root = self.bones[bones[0][0]].transform.translation
        self._shapes = {}
        for shape in shapes:
            weight = coin.SoShaderParameter1f()
            weight.name = shape
            above.getTail().addChild(weight)
            self._shapes[shape] = weight.value

    def pose(self, root: Vector, turns: Sequence[Quaternion], weights: Sequence[float]) -> None:
        self._root.setValue(*root)
        for field, turn in zip(self._turns, turns, strict=True):
            field.setValue(*turn)
        for field, weight in zip(self._shapes.values(), weights, strict=True):
            field.setValue(weight)

    def face(self) -> dict[str, float]:
        return {shape: field.getValue() for shape, field in self._shapes.items()}
