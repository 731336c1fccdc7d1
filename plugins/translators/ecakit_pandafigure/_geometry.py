"""Panda3D geometry and textures from arrays.

Points stay in ecakit's axes, and colors are stored as sRGB, so that a mesh also looks right under Panda3D's own lights.
"""

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_avatar import Mesh
from ecakit_core.rotation import Floats
from ecakit_drawing import to_srgb

# Blended texels fainter than this change no pixel by more than a step or two.
_LEAST_ALPHA = 0.01
# Texture coordinates this far outside 0 to 1 are rounding.
_UV_SLACK = 1e-3
_OPAQUE = np.array([0, 0, 0, 255], np.uint8)


def geom_node(
    name: str, points: Floats, triangles: NDArray[np.int32], colors: Floats, uvs: Floats | None = None
) -> p3d.GeomNode:
    """`points` (v, 6) are positions and normals, `colors` (v, 4) sRGB with alpha, and `uvs` (v, 2) Panda3D's."""
    shape, paint = p3d.GeomVertexArrayFormat(), p3d.GeomVertexArrayFormat()
    shape.add_column("vertex", 3, p3d.Geom.NT_float32, p3d.Geom.C_point)
    shape.add_column("normal", 3, p3d.Geom.NT_float32, p3d.Geom.C_normal)
    paint.add_column("color", 4, p3d.Geom.NT_float32, p3d.Geom.C_color)
    paint.add_column("texcoord", 2, p3d.Geom.NT_float32, p3d.Geom.C_texcoord)
    layout = p3d.GeomVertexFormat(shape)
    layout.add_array(paint)
    vertices = p3d.GeomVertexData(name, p3d.GeomVertexFormat.register_format(layout), p3d.Geom.UH_dynamic)
    _fill(vertices, 0, points)
    _fill(vertices, 1, np.hstack([colors, np.zeros((len(points), 2)) if uvs is None else uvs]))
    primitive = p3d.GeomTriangles(p3d.Geom.UH_static)
    primitive.set_index_type(p3d.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(triangles, np.uint32).ravel())
    geom = p3d.Geom(vertices)
    geom.add_primitive(primitive)
    _bound(geom, points)
    node = p3d.GeomNode(name)
    node.add_geom(geom, p3d.RenderState.make(p3d.ColorAttrib.make_vertex()))
    return node


def move_points(node: p3d.GeomNode, points: Floats) -> None:
    """Replace the positions and normals (v, 6) of a node made here."""
    geom = node.modify_geom(0)
    _fill(geom.modify_vertex_data(), 0, points)
    _bound(geom, points)


def _bound(geom: p3d.Geom, points: Floats) -> None:
    """Otherwise Panda3D measures every corner of every triangle whenever the vertices move."""
    rows = points.T[:3]
    geom.set_bounds(p3d.BoundingBox(tuple(rows.min(1).tolist()), tuple(rows.max(1).tolist())))


def _fill(vertices: p3d.GeomVertexData, array: int, rows: Floats) -> None:
    vertices.modify_array(array).modify_handle().copy_data_from(np.ascontiguousarray(rows, np.float32).ravel())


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


def attach_mesh(mesh: Mesh, parent: p3d.NodePath) -> tuple[p3d.NodePath, p3d.GeomNode]:
    """Returns the path that holds the mesh's material, and the node that holds its vertices."""
    material = mesh.material
    colors = np.tile(material.color, (len(mesh.positions), 1))
    colors[:, :3] = to_srgb(colors[:, :3] * (1 if mesh.colors is None else mesh.colors))
    if not material.blend:
        colors[:, 3] = 1
    uvs = None if mesh.uvs is None else mesh.uvs * [1, -1] + [0, 1]
    # With neighbors together, a renderer's cache shades half as many vertices. A blended mesh's order is its layering.
    triangles = mesh.triangles if material.blend else mesh.triangles[np.argsort(mesh.triangles.min(1), kind="stable")]
    node = geom_node(mesh.name, np.hstack([mesh.positions, mesh.normals]), triangles, colors, uvs)
    path = parent.attach_new_node(mesh.name)
    path.set_two_sided(material.double_sided)
    if material.texture is not None and uvs is not None:
        texture = make_texture(material.texture if material.blend else material.texture | _OPAQUE, mipmaps=True)
        # Repeat only where the mesh asks for it; otherwise the root of a lash bleeds onto its tip.
        repeats = (np.abs(uvs - 0.5) > 0.5 + _UV_SLACK).any(0)
        texture.wrap_u, texture.wrap_v = (texture.WM_repeat if axis else texture.WM_clamp for axis in repeats)
        path.set_texture(texture)
    if material.blend:
        # Over everything opaque, in the order of the meshes and their triangles.
        path.set_attrib(p3d.AlphaTestAttrib.make(p3d.RenderAttrib.M_greater, _LEAST_ALPHA))
        path.set_transparency(p3d.TransparencyAttrib.M_alpha)
        path.set_depth_write(False)
        path.set_bin("fixed", parent.get_num_children())
    path.attach_new_node(node)
    return path, node
