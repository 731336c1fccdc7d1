"""The meshes and materials of a scene that ufbx has loaded, a part for each material of each mesh."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ecakit_avatar._files import geometry
from ecakit_avatar._files.fbx_binding import affine, as_array
from ecakit_avatar._files.model import Part
from ecakit_avatar._files.polygons import Binding, Corners, Target, creased_normals, make_part, triangulate
from ecakit_avatar._files.reading import Reading
from ecakit_avatar._files.textures import PLAIN, Pixels, Textures
from ecakit_avatar._model import Material
from ecakit_avatar.color import linear
from ecakit_core.rotation import Floats

# FBX does not say whether a see-through picture is glass or a cut-out. With this share of solid pixels it is taken
# for a cut-out, such as hair, which then needs no sorting.
_SOLID_SHARE = 0.1
# Alpha at which hair is cut. Lower than a half, or it thins out from a distance.
_CUTOFF = 0.35
# FBX's shininess was tuned for other lights than ours, and Maya's default makes skin look wet.
_LEAST_ROUGHNESS = 0.5


def read_parts(reading: Reading, nodes: Sequence[Any], numbers: Mapping[int, int]) -> Iterator[Part]:
    """`nodes` come parents first, and `numbers` are their places by their element's id."""
    textures, materials = Textures(reading), dict[int | None, tuple[Material, Any]]()
    for node in _shown(nodes):
        mesh, name = node.mesh, node.name or node.mesh.name
        points, at = as_array(mesh.vertices), as_array(mesh.vertex_indices, int)
        starts, sizes = as_array(mesh.faces, int).reshape(-1, 2).T
        reading.check_finite(points, f'the mesh "{name}"')
        corners, owners = triangulate(points[at], starts, sizes)
        binding, targets = _binding(reading, node, numbers), list(_targets(mesh))
        slots = as_array(mesh.face_material, int)[owners] if len(mesh.face_material) else np.zeros_like(owners)
        normals = _at_corners(mesh.vertex_normal, corners)
        if normals is None or not normals.any():
            normals = creased_normals(points, at[corners], np.pi)
        for slot in np.unique(slots).tolist():
            source = node.materials[slot] if slot < len(node.materials) else None
            key = None if source is None else source.element_id
            if key not in materials:
                materials[key] = _material(reading, textures, source)
            material, texture = materials[key]
            own = corners[slots == slot]
            # Artists keep masks in vertex colors, which Maya and game engines do not show over a texture.
            colors = _at_corners(mesh.vertex_color, own) if texture is None else None
            colors = linear(colors[..., :3]) if colors is not None and colors[..., :3].any() else None
            surface = Corners(points, at[own], normals[slots == slot], _uvs(mesh, own, texture), colors)
            yield make_part(reading, name, surface, material, binding, targets)


def _shown(nodes: Sequence[Any]) -> list[Any]:
    """Nodes with meshes, but not the hidden ones that blend shapes were made from, or coarser levels of detail."""
    hidden: set[int] = set()
    for node in nodes:
        if node.element_id in hidden or (not node.visible and node.bone is None):
            hidden.update(each.element_id for each in (node, *node.children))
        elif type(node.attrib).__name__ == "LodGroup":
            hidden.update(each.element_id for each in list(node.children)[1:])
    with_mesh = [node for node in nodes if node.mesh is not None and node.mesh.num_triangles]
    return [node for node in with_mesh if node.element_id not in hidden] or with_mesh


def _at_corners(attribute: Any, corners: geometry.Integers) -> Floats | None:
    if not attribute.exists or not len(attribute.values):
        return None
    values: Floats = as_array(attribute.values).take(as_array(attribute.indices, int)[corners], 0, mode="clip")
    return values


def _uvs(mesh: Any, corners: geometry.Integers, texture: Any) -> Floats | None:
    named = [each.vertex_uv for each in mesh.uv_sets if texture is not None and each.name == texture.uv_set]
    uvs = _at_corners(named[0] if named else mesh.vertex_uv, corners)
    if uvs is None:
        return None if texture is None else np.zeros((*corners.shape, 2))
    if texture is not None and texture.has_uv_transform:
        placement = affine(texture.texture_to_uv)
        uvs = uvs @ placement[:2, :2].T + placement[:2, 3]
    return uvs * (1, -1) + (0, 1)


def _binding(reading: Reading, node: Any, numbers: Mapping[int, int]) -> Binding:
    own, mesh = Binding((numbers[node.element_id],), affine(node.geometry_to_node)[None]), node.mesh
    clusters = [each for skin in list(mesh.skin_deformers)[:1] for each in skin.clusters if each.bone_node is not None]
    if not clusters:
        return own
    vertices = np.concatenate([as_array(each.vertices, int) for each in clusters])
    weights = np.concatenate([as_array(each.weights) for each in clusters])
    bones = np.repeat(np.arange(len(clusters)), [len(each.vertices) for each in clusters])
    reading.check_finite(weights, f'the skin of "{node.name}"')
    if vertices.max(initial=0) >= mesh.num_vertices:
        raise reading.damaged(f'the skin of "{node.name}" moves vertex {vertices.max()} of {mesh.num_vertices}')
    # Vertices that were left unpainted would stay behind in the air, so they go with the bone nearest the root.
    root = min(range(len(clusters)), key=lambda index: clusters[index].bone_node.node_depth)
    return Binding(
        tuple(numbers[each.bone_node.element_id] for each in clusters),
        np.array([affine(each.geometry_to_bone) for each in clusters]),
        geometry.gather_four(mesh.num_vertices, vertices, bones, weights, root),
    )


def _targets(mesh: Any) -> Iterator[Target]:
    for channel in (channel for deformer in mesh.blend_deformers for channel in deformer.channels):
        shape = channel.target_shape
        if shape is not None and shape.num_offsets:
            points, moves = as_array(shape.offset_vertices, int), as_array(shape.position_offsets)
            # Maya keeps the offsets of vertices that were deleted later.
            present = points < mesh.num_vertices
            yield Target(channel.name or shape.name, points[present], moves[present], channel.weight)


def _material(reading: Reading, textures: Textures, source: Any) -> tuple[Material, Any]:
    """The material, and the ufbx texture that colors it."""
    if source is None:
        return Material((*PLAIN, 1.0), double_sided=True), None
    base, classic = source.pbr.base_color, source.fbx
    texture = _file_texture(base, classic.diffuse_color)
    pixels = _pixels(reading, textures, texture)
    color = tuple(base.value_vec4[:3]) if base.has_value and texture is None else PLAIN
    opacity = source.pbr.opacity.value_vec4.x if source.pbr.opacity.has_value else _opacity(source)
    reading.check_finite((*color, opacity), f'the material "{source.name}"')
    # Exporters disagree on which way transparency runs, and nobody means a surface to be wholly invisible.
    opacity = opacity if 0 < opacity < 1 else 1.0
    blend, cutoff = opacity < 1, 0.0
    mask = _pixels(
        reading, textures, _file_texture(source.pbr.opacity, classic.transparency_color, classic.transparency_factor)
    )
    if pixels is not None:
        color = (1.0, 1.0, 1.0)
        if mask is not None:
            pixels = pixels if mask is pixels else textures.masked(pixels, mask)
            solid = float((pixels[..., 3] > 250).mean())
            blend, cutoff, opacity = solid < _SOLID_SHARE, _CUTOFF * (_SOLID_SHARE <= solid < 1), 1.0
    red, green, blue = np.clip(color, 0, 1).tolist()
    rough = source.pbr.roughness
    roughness = min(1.0, max(_LEAST_ROUGHNESS, rough.value_vec4.x)) if rough.has_value else Material.roughness
    return Material((red, green, blue, opacity), pixels, roughness, blend, double_sided=True, cutoff=cutoff), texture


def _opacity(source: Any) -> float:
    stated = [prop.value_vec4.x for prop in source.props.props if prop.name == "Opacity"]
    clear = source.fbx.transparency_factor.value_vec4.x * np.mean(source.fbx.transparency_color.value_vec4[:3])
    return float(stated[0] if stated else 1 - clear)


def _file_texture(*maps: Any) -> Any:
    """The first picture that feeds one of these maps, through any layers."""
    linked = (each.texture for each in maps if each.texture is not None)
    return next((file for texture in linked for file in texture.file_textures), None)


def _pixels(reading: Reading, textures: Textures, texture: Any) -> Pixels | None:
    if texture is None:
        return None
    path = texture.relative_filename or texture.absolute_filename or texture.filename
    name = path.replace("\\", "/").rpartition("/")[2] or texture.name
    return textures.get(path or texture.element_id, name, lambda: texture.content or reading.picture(path))
