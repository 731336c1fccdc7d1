"""Panda3D geometry and textures from arrays.

Points stay in ecakit's axes, and colors are stored as sRGB, so that a mesh also looks right under Panda3D's own lights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_avatar import Mesh
from ecakit_core.rotation import Floats
from ecakit_drawing import cutoffs, repeats, texture_of, tint

_OPAQUE = np.array([0, 0, 0, 255], np.uint8)
_POINTS, _COLORS, _UVS = range(3)

Textures = dict[tuple[int, bool], p3d.Texture]
"""Those made so far, by the `id` of their pixels and whether they keep their alpha."""


class Drawn(NamedTuple):
    """A mesh in the scene. Below its `path` is one node for each of its `cutoffs`, and below each the same `node`."""

    mesh: Mesh
    path: p3d.NodePath
    node: p3d.GeomNode
    passes: dict[float | None, p3d.NodePath]


def geom_node(
    name: str, points: Floats, triangles: NDArray[np.int32], colors: NDArray[np.uint8], uvs: Floats | None = None
) -> p3d.GeomNode:
    """`points` (v, 6) are positions and normals, `colors` (v, 4) sRGB with alpha, and `uvs` (v, 2) Panda3D's."""
    shape = p3d.GeomVertexArrayFormat()
    shape.add_column("vertex", 3, p3d.Geom.NT_float32, p3d.Geom.C_point)
    shape.add_column("normal", 3, p3d.Geom.NT_float32, p3d.Geom.C_normal)
    layout = p3d.GeomVertexFormat(shape)
    layout.add_array(p3d.GeomVertexArrayFormat("color", 4, p3d.Geom.NT_uint8, p3d.Geom.C_color))
    layout.add_array(p3d.GeomVertexArrayFormat("texcoord", 2, p3d.Geom.NT_float32, p3d.Geom.C_texcoord))
    vertices = p3d.GeomVertexData(name, p3d.GeomVertexFormat.register_format(layout), p3d.Geom.UH_dynamic)
    _fill(vertices, _POINTS, points.astype(np.float32))
    _fill(vertices, _COLORS, colors)
    _fill(vertices, _UVS, (np.zeros((len(points), 2)) if uvs is None else uvs).astype(np.float32))
    primitive = p3d.GeomTriangles(p3d.Geom.UH_static)
    primitive.set_index_type(p3d.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(triangles, np.uint32).ravel())
    geom = p3d.Geom(vertices)
    geom.add_primitive(primitive)
    _bound(geom, points[:, :3].min(0).tolist(), points[:, :3].max(0).tolist())
    node = p3d.GeomNode(name)
    node.add_geom(geom, p3d.RenderState.make(p3d.ColorAttrib.make_vertex()))
    return node


def move_points(nodes: Sequence[p3d.GeomNode], spans: Sequence[slice], points: NDArray[np.float32]) -> None:
    """Replace the positions and normals of nodes made here, each with its span of the columns of `points` (6, v)."""
    if not spans:
        return
    starts = [span.start for span in spans]
    lows, highs = (extreme.reduceat(points[:3], starts, 1).T.tolist() for extreme in (np.minimum, np.maximum))
    for node, span, low, high in zip(nodes, spans, lows, highs, strict=True):
        geom = node.modify_geom(0)
        _fill(geom.modify_vertex_data(), _POINTS, points[:, span].T)
        _bound(geom, low, high)


def recolor(drawn: Drawn, colors: NDArray[np.uint8]) -> None:
    _fill(drawn.node.modify_geom(0).modify_vertex_data(), _COLORS, colors)
    _hide_if_clear(drawn, colors)


def _hide_if_clear(drawn: Drawn, colors: NDArray[np.uint8]) -> None:
    (drawn.path.show if colors[:, 3].any() else drawn.path.hide)()


def _bound(geom: p3d.Geom, low: list[float], high: list[float]) -> None:
    """Otherwise Panda3D measures every corner of every triangle whenever the vertices move."""
    geom.set_bounds(p3d.BoundingBox(p3d.Point3(*low), p3d.Point3(*high)))


def _fill(vertices: p3d.GeomVertexData, array: int, rows: NDArray[np.float32 | np.uint8]) -> None:
    vertices.modify_array(array).modify_handle().copy_data_from(np.ascontiguousarray(rows).ravel())


def make_texture(pixels: NDArray[np.uint8], *, mipmaps: bool) -> p3d.Texture:
    """From RGBA `pixels` (height, width, 4), top row first."""
    texture = p3d.Texture()
    texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
    texture.set_ram_image(pixels[::-1, :, [2, 1, 0, 3]].tobytes())
    texture.magfilter = p3d.SamplerState.FT_linear
    # Blending two levels costs a CPU renderer a tenth of the frame, and supersampling hides the step between them.
    texture.minfilter = p3d.SamplerState.FT_linear_mipmap_nearest if mipmaps else p3d.SamplerState.FT_linear
    texture.wrap_u = texture.wrap_v = p3d.SamplerState.WM_clamp
    return texture


def attach_mesh(mesh: Mesh, parent: p3d.NodePath, textures: Textures) -> Drawn:
    colors, drawings = tint(mesh), cutoffs(mesh)
    uvs = None if mesh.uvs is None else mesh.uvs * [1, -1] + [0, 1]
    # With neighbors together, a renderer's cache shades half as many vertices. A blended mesh's order is its layering.
    triangles = mesh.triangles if None in drawings else mesh.triangles[np.argsort(mesh.triangles.min(1), kind="stable")]
    node = geom_node(mesh.name, np.hstack([mesh.positions, mesh.normals]), triangles, colors, uvs)
    path = parent.attach_new_node(mesh.name)
    path.set_two_sided(mesh.material.double_sided)
    if (pixels := texture_of(mesh)) is not None:
        key = _, clear = id(pixels), drawings != [0]
        if key not in textures:
            textures[key] = make_texture(pixels if clear else pixels | _OPAQUE, mipmaps=True)
        sampler = p3d.SamplerState(textures[key].default_sampler)
        sampler.wrap_u, sampler.wrap_v = (sampler.WM_repeat if axis else sampler.WM_clamp for axis in repeats(mesh))
        path.set_texture(textures[key], sampler)
    drawn = Drawn(mesh, path, node, {cutoff: path.attach_new_node("pass") for cutoff in drawings})
    for cutoff, drawing in drawn.passes.items():
        drawing.attach_new_node(node)
        if cutoff is None:
            # Over everything solid, in the order of the meshes and their triangles.
            drawing.set_transparency(p3d.TransparencyAttrib.M_alpha)
            drawing.set_depth_write(False)
            drawing.set_bin("fixed", parent.get_num_children())
        elif cutoff:
            drawing.set_attrib(p3d.AlphaTestAttrib.make(p3d.RenderAttrib.M_greater_equal, cutoff))
    _hide_if_clear(drawn, colors)
    return drawn
