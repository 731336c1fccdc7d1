"""Inventor nodes from surfaces."""

import ctypes
import sys
from array import array
from functools import cache

from pivy import coin

from ecakit_drawing.parcels import Image, Pass, Surface, Vertices

_PRELUDE = """#version 120
#define MODELVIEW gl_ModelViewMatrix
#define PROJECTION gl_ProjectionMatrix
#define CANVAS_UP 1.0
"""
# Coin's texture qualities for a linear filter, without mipmaps and with the nearest one.
_LINEAR, _MIPMAPPED = 0.3, 0.6


class Shape:
    """A surface's `nodes`, one for each of its passes, over the same vertices."""

    def __init__(self, surface: Surface, first_unit: int = 0) -> None:
        """The shaders find their images from the texture unit `first_unit` on."""
        self._vertices = coin.SoVertexProperty()
        self._vertices.normalBinding = self._vertices.materialBinding = coin.SoVertexProperty.PER_VERTEX_INDEXED
        self.rewrite(surface.vertices)
        hints = coin.SoShapeHints()
        hints.vertexOrdering = coin.SoShapeHints.COUNTERCLOCKWISE
        hints.shapeType = coin.SoShapeHints.UNKNOWN_SHAPE_TYPE if surface.two_sided else coin.SoShapeHints.SOLID
        uvs = coin.SoTextureCoordinate2()
        _fill(uvs.point, surface.uvs, 8)
        faces = coin.SoIndexedFaceSet()
        faces.vertexProperty = self._vertices
        _fill(faces.coordIndex, _ended_faces(surface.triangles), 4)
        textures = [node for unit, image in enumerate(surface.images) for node in (_texture(unit, image), uvs)]
        self.nodes = [separator(hints, *textures, _program(each, first_unit), faces) for each in surface.passes]

    def reshape(self, positions: bytes, normals: bytes) -> None:
        _fill(self._vertices.vertex, positions, 12)
        _fill(self._vertices.normal, normals, 12)

    def rewrite(self, vertices: Vertices) -> None:
        self.reshape(vertices.positions, vertices.normals)
        self.recolor(vertices.colors)

    def recolor(self, rgba: bytes) -> None:
        colors = array("I", rgba)
        if sys.byteorder == "little":
            # Coin's colors are the numbers 0xRRGGBBAA.
            colors.byteswap()
        _fill(self._vertices.orderedRGBA, colors.tobytes(), 4)


def separator(*children: coin.SoNode) -> coin.SoSeparator:
    """Without the caches and culling, whose upkeep is wasted on what changes every frame."""
    node = coin.SoSeparator()
    node.renderCaching = node.boundingBoxCaching = node.renderCulling = coin.SoSeparator.OFF
    for child in children:
        node.addChild(child)
    return node


def _fill(field: coin.SoMField, data: bytes, item_bytes: int) -> None:
    """Copies straight into the field; pivy's `setValues` would want a Python object for every number."""
    field.setNum(len(data) // item_bytes)
    start = field.startEditing()
    ctypes.memmove(int(getattr(start, "this", start)), data, len(data))
    field.finishEditing()


def _ended_faces(triangles: bytes) -> bytes:
    corners = array("i", triangles)
    faces = array("i", [coin.SO_END_FACE_INDEX]) * (len(corners) // 3 * 4)
    for corner in range(3):
        faces[corner::4] = corners[corner::3]
    return faces.tobytes()


@cache
def _texture(unit: int, image: Image) -> coin.SoGroup:
    choice, quality, texture = coin.SoTextureUnit(), coin.SoComplexity(), coin.SoTexture2()
    choice.unit = unit
    quality.textureQuality = _MIPMAPPED if image.mipmaps else _LINEAR
    texture.image.setValue(coin.SbVec2s(*image.size), 4, image.pixels)
    texture.wrapS, texture.wrapT = (texture.REPEAT if repeats else texture.CLAMP for repeats in image.repeats)
    group = coin.SoGroup()
    for node in (choice, quality, texture):
        group.addChild(node)
    return group


@cache
def _program(drawing: Pass, first_unit: int) -> coin.SoShaderProgram:
    program = coin.SoShaderProgram()
    for shader, source in ((coin.SoVertexShader(), drawing.vertex), (coin.SoFragmentShader(), drawing.fragment)):
        shader.sourceType = coin.SoShaderObject.GLSL_PROGRAM
        shader.sourceProgram = _PRELUDE + source
        program.shaderObject.set1Value(program.shaderObject.getNum(), shader)
    for index in range(2):
        sampler = coin.SoShaderParameter1i()
        sampler.name, sampler.value = f"image{index}", first_unit + index
        shader.parameter.set1Value(index, sampler)
    return program
