"""The reference pictures: morphing, skinning and a depth buffer in numpy, with no engine."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Mesh, Swing, avatar_for, object_mesh
from ecakit_conformance._comparison import Picture
from ecakit_conformance._translator.props import poses_after
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats, cross, rotate, unit
from ecakit_core.stage import Camera, Stage

# Meters. No reference scene has anything in view that is nearer to the camera.
_NEAR = 0.05
# Toward the lamp, in the camera's axes: right, up and ahead.
_LAMP = unit(np.array([-0.4, 0.5, -0.8]))
_AMBIENT = 0.35


def draw(stage: Stage, frames: Sequence[Frame], size: tuple[int, int]) -> Picture:
    """The characters, and the objects where these frames or else the stage put them, on nothing. RGBA."""
    width, height = size
    axes = _axes(stage.camera)
    corners, colors = [], []
    for mesh, positions, face in _placed(stage, frames):
        seen = ((positions - stage.camera.position) @ axes.T)[mesh.triangles]
        color = _colors(mesh, face)
        shown = (color[:, 3] >= 0.5) & (seen[..., 2].min(1) > _NEAR)
        corners.append(seen[shown])
        colors.append(color[shown, :3])
    triangles = np.vstack(corners)
    normals = unit(cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))
    lit = np.vstack(colors) * (_AMBIENT + (1 - _AMBIENT) * np.abs(normals @ _LAMP))[:, None]
    shades = np.hstack([lit.clip(0, 1) ** (1 / 2.2), np.ones((len(lit), 1))])

    focal = height / 2 / np.tan(np.radians(stage.camera.fov) / 2)
    nearness = 1 / triangles[..., 2]
    x = width / 2 + focal * triangles[..., 0] * nearness - 0.5
    y = height / 2 - focal * triangles[..., 1] * nearness - 0.5
    pixels, owners = _nearest(x, y, nearness, size)
    picture = np.zeros((height * width, 4), np.uint8)
    picture[pixels] = np.round(255 * shades).astype(np.uint8)[owners]
    return picture.reshape(height, width, 4)


def _axes(camera: Camera) -> Floats:
    ahead = unit(np.subtract(camera.look_at, camera.position))
    right = unit(cross(ahead, np.array([0.0, 1.0, 0.0])))
    return np.stack([right, cross(right, ahead), ahead])


def _placed(stage: Stage, frames: Sequence[Frame]) -> Iterator[tuple[Mesh, Floats, Floats | None]]:
    """Each mesh, its vertices in the world and its face weights. Spring bones hang as in a still."""
    for character, frame in zip(stage.characters, frames, strict=True):
        avatar = avatar_for(character)
        skin = avatar.skin_matrices(Swing(avatar).bone_rotations(frame), frame.root)[:, :3]
        for mesh in avatar.meshes:
            assert mesh.bones is not None and mesh.weights is not None
            positions = mesh.positions.astype(float)
            for morph in mesh.morphs:
                positions[morph.vertices] += frame.face[FACE_INDEX[morph.name]] * morph.positions
            blended = np.einsum("vb,vbij->vij", mesh.weights, skin[mesh.bones])
            yield mesh, np.einsum("vij,vj->vi", blended[..., :3], positions) + blended[..., 3], frame.face
    for pose in poses_after(stage, frames).values():
        if pose.visible and pose.looks:
            mesh = object_mesh(pose.looks)
            yield mesh, rotate(np.array(pose.rotation), mesh.positions) + pose.position, None


def _colors(mesh: Mesh, face: Floats | None) -> Floats:
    """One linear RGBA for each triangle."""
    colors: Floats = mesh.vertex_colors(face)[mesh.triangles].mean(1) * mesh.material.color
    if (texture := mesh.material.texture) is not None and mesh.uvs is not None:
        u, v = mesh.uvs[mesh.triangles].mean(1).clip(0, 1).T
        texels = texture[(v * (len(texture) - 1)).astype(int), (u * (texture.shape[1] - 1)).astype(int)] / 255
        colors *= texels ** [2.2, 2.2, 2.2, 1]
    if mesh.material.cutoff or not mesh.material.blend:
        colors[:, 3] = colors[:, 3] >= mesh.material.cutoff
    return colors


def _nearest(
    x: Floats, y: Floats, nearness: Floats, size: tuple[int, int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each covered pixel's index and its nearest triangle, from the corners (t, 3). Pixel centers are whole numbers."""
    width, height = size
    # Across from each corner lies an edge, and a·column + b·row + c is twice the area that a pixel spans with it.
    x1, x2, y1, y2 = x[:, [1, 2, 0]], x[:, [2, 0, 1]], y[:, [1, 2, 0]], y[:, [2, 0, 1]]
    c = x1 * y2 - x2 * y1
    total = c.sum(1)
    a, b, c = (term * np.sign(total)[:, None] for term in (y1 - y2, x2 - x1, c))
    top, bottom = np.ceil(y.min(1)).clip(0, height), np.floor(y.max(1)).clip(-1, height - 1)
    owner, row = _runs(top, np.where(total != 0, bottom, -1))

    # A triangle covers the part of a row where none of the three areas is negative.
    slope, start = a[owner], b[owner] * row[:, None] + c[owner]
    crossing = -start / np.where(slope != 0, slope, 1)
    left, right = np.where(slope > 0, crossing, 0).max(1), np.where(slope < 0, crossing, width).min(1)
    span, column = _runs(np.ceil(left).clip(0, width), np.floor(right).clip(-1, width - 1))

    weights = nearness[owner] / np.abs(total[owner, None])
    near = (slope * weights).sum(1)[span] * column + (start * weights).sum(1)[span]
    pixel = row[span] * width + column
    nearest = np.zeros(width * height)
    np.maximum.at(nearest, pixel, near)
    seen = near == nearest[pixel]
    return pixel[seen], owner[span[seen]]


def _runs(firsts: Floats, lasts: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every whole number from each first to its last: which run it is in, and the number."""
    counts = (lasts - firsts + 1).clip(0).astype(int)
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + (firsts.astype(int) - np.cumsum(counts) + counts)[run]
