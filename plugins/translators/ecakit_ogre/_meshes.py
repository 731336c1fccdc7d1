"""Ogre meshes, materials and entities from surfaces."""

import ctypes
from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
import Ogre
from numpy.typing import NDArray

from ecakit_core.errors import OutputError
from ecakit_drawing.parcels import Image, Surface, Vertices

GROUP = Ogre.RGN_DEFAULT

_PRELUDE = """#version 120
uniform mat4 MODELVIEW, PROJECTION;
#define CANVAS_UP -1.0
"""
# Ogre deforms the first buffer in place, and wants nothing else in it.
_SHAPE, _COLORS, _UVS = range(3)

_serials = count()


def make_mesh(name: str, surfaces: Sequence[Surface]) -> Ogre.MeshPtr:
    """A submesh for each surface."""
    mesh = Ogre.MeshManager.getSingleton().createManual(name, GROUP)
    for surface in surfaces:
        part = mesh.createSubMesh()
        _add_vertices(part, surface)
        corners = len(surface.triangles) // 4
        buffers = Ogre.HardwareBufferManager.getSingleton()
        indices = buffers.createIndexBuffer(Ogre.HardwareIndexBuffer.IT_32BIT, corners, Ogre.HBU_GPU_ONLY)
        _fill(indices, surface.triangles)
        part.indexData.indexBuffer, part.indexData.indexCount = indices, corners
        part.setMaterial(_material(surface))
    # Ogre would cull a walking character by where its bind pose stands.
    mesh._setBounds(Ogre.AxisAlignedBox(Ogre.AxisAlignedBox.EXTENT_INFINITE), False)
    return mesh


def add_entity(scene: Ogre.SceneManager, mesh: Ogre.MeshPtr, surfaces: Sequence[Surface]) -> Ogre.Entity:
    """An instance of the mesh that was made from `surfaces`, on a scene node of its own."""
    entity = scene.createEntity(mesh)
    for index, surface in enumerate(surfaces):
        entity.getSubEntity(index).setRenderQueueGroupAndPriority(Ogre.RENDER_QUEUE_MAIN + surface.layer, index)
    scene.getRootSceneNode().createChildSceneNode().attachObject(entity)
    return entity


def remove_entity(scene: Ogre.SceneManager, entity: Ogre.Entity) -> None:
    """With its node, its mesh and its materials."""
    mesh, node = entity.getMesh().getName(), entity.getParentSceneNode()
    materials = [entity.getSubEntity(index).getMaterialName() for index in range(entity.getNumSubEntities())]
    scene.destroyEntity(entity)
    scene.destroySceneNode(node)
    Ogre.MeshManager.getSingleton().remove(mesh, GROUP)
    for material in materials:
        Ogre.MaterialManager.getSingleton().remove(material, GROUP)


def rewrite(mesh: Ogre.MeshPtr, vertices: Vertices) -> None:
    """Replace the vertices of a mesh of one surface with as many others."""
    _write(mesh.getSubMesh(0).vertexData.vertexBufferBinding, vertices)


def reshape(part: Ogre.SubMesh, points: NDArray[np.float32]) -> None:
    """Replace the positions and normals (v, 6)."""
    _fill(part.vertexData.vertexBufferBinding.getBuffer(_SHAPE), points.tobytes())


def recolor(part: Ogre.SubMesh, colors: NDArray[np.uint8]) -> None:
    _fill(part.vertexData.vertexBufferBinding.getBuffer(_COLORS), colors.tobytes())


def _add_vertices(part: Ogre.SubMesh, surface: Surface) -> None:
    part.createVertexData()
    data = part.vertexData
    data.vertexCount = len(surface.vertices.colors) // 4
    layout = data.vertexDeclaration
    for source, kind, meaning in (
        (_SHAPE, Ogre.VET_FLOAT3, Ogre.VES_POSITION),
        (_SHAPE, Ogre.VET_FLOAT3, Ogre.VES_NORMAL),
        (_COLORS, Ogre.VET_UBYTE4_NORM, Ogre.VES_DIFFUSE),
        (_UVS, Ogre.VET_FLOAT2, Ogre.VES_TEXTURE_COORDINATES),
    ):
        layout.addElement(source, layout.getVertexSize(source), kind, meaning)
    buffers = Ogre.HardwareBufferManager.getSingleton()
    for source in (_SHAPE, _COLORS, _UVS):
        buffer = buffers.createVertexBuffer(layout.getVertexSize(source), data.vertexCount, Ogre.HBU_CPU_TO_GPU, True)
        data.vertexBufferBinding.setBinding(source, buffer)
    _write(data.vertexBufferBinding, surface.vertices)
    _fill(data.vertexBufferBinding.getBuffer(_UVS), surface.uvs)


def _write(binding: Ogre.VertexBufferBinding, vertices: Vertices) -> None:
    columns = [np.frombuffer(rows, np.float32).reshape(-1, 3) for rows in (vertices.positions, vertices.normals)]
    _fill(binding.getBuffer(_SHAPE), np.hstack(columns).tobytes())
    _fill(binding.getBuffer(_COLORS), vertices.colors)


def _fill(buffer: Ogre.HardwareBuffer, data: bytes) -> None:
    ctypes.memmove(int(buffer.lock(0, len(data), Ogre.HardwareBuffer.HBL_DISCARD)), data, len(data))
    buffer.unlock()


def _material(surface: Surface) -> Ogre.MaterialPtr:
    material = Ogre.MaterialManager.getSingleton().create(f"material {next(_serials)}", GROUP)
    technique = material.getTechnique(0)
    technique.removeAllPasses()
    for wanted in surface.passes:
        drawing = technique.createPass()
        drawing.setLightingEnabled(False)
        drawing.setCullingMode(Ogre.CULL_NONE if surface.two_sided else Ogre.CULL_CLOCKWISE)
        if wanted.blends:
            drawing.setSceneBlending(Ogre.SBF_ONE, Ogre.SBF_ONE_MINUS_SOURCE_ALPHA)
            drawing.setDepthWriteEnabled(False)
            # Equal depths are the solid part, which is already drawn.
            drawing.setDepthFunction(Ogre.CMPF_LESS)
        drawing.setGpuProgram(Ogre.GPT_VERTEX_PROGRAM, _program(Ogre.GPT_VERTEX_PROGRAM, wanted.vertex))
        drawing.setGpuProgram(Ogre.GPT_FRAGMENT_PROGRAM, _program(Ogre.GPT_FRAGMENT_PROGRAM, wanted.fragment))
        for image in surface.images:
            unit = drawing.createTextureUnitState()
            unit.setTexture(_texture(image))
            u, v = (Ogre.TAM_WRAP if repeats else Ogre.TAM_CLAMP for repeats in image.repeats)
            unit.setTextureAddressingMode(u, v, Ogre.TAM_CLAMP)
    return material


@cache
def _program(kind: int, source: str) -> Ogre.GpuProgramPtr:
    program = Ogre.GpuProgramManager.getSingleton().createProgram(f"program {next(_serials)}", GROUP, "glsl", kind)
    program.setSource(_PRELUDE + source)
    program.load()
    if not program.isSupported():
        raise OutputError("Ogre needs OpenGL 2.1 with GLSL 1.20; update the graphics driver")
    parameters = program.getDefaultParameters()
    parameters.setIgnoreMissingParams(True)
    for unit in range(2):
        # The binding's setNamedConstant takes any positive number for unsigned, which a sampler refuses.
        if sampler := parameters._findNamedConstantDefinition(f"image{unit}"):
            ctypes.c_int.from_address(int(parameters.getRegPointer(sampler.physicalIndex))).value = unit
    if kind == Ogre.GPT_VERTEX_PROGRAM:
        parameters.setNamedAutoConstant("MODELVIEW", Ogre.GpuProgramParameters.ACT_WORLDVIEW_MATRIX)
        parameters.setNamedAutoConstant("PROJECTION", Ogre.GpuProgramParameters.ACT_PROJECTION_MATRIX)
    return program


@cache
def _texture(image: Image) -> Ogre.TexturePtr:
    pixels = Ogre.Image(Ogre.PF_BYTE_RGBA, *image.size)
    ctypes.memmove(int(pixels.getData()), image.pixels, len(image.pixels))
    levels = Ogre.MIP_UNLIMITED if image.mipmaps else 0
    name = f"texture {next(_serials)}"
    return Ogre.TextureManager.getSingleton().loadImage(name, GROUP, pixels, Ogre.TEX_TYPE_2D, levels)
