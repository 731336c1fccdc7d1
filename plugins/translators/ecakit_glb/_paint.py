"""A material's texture and transparency, in the terms that glTF and X3D share."""

import io

import numpy as np

from ecakit_avatar import Mesh

# Of 255. A fainter texel is empty, and a more opaque one is solid.
_EMPTY, _SOLID = 16, 204
# The share of solid texels among those that show, from which a texture is a cut-out such as hair or lace.
_CUT_OUT = 0.5
# zlib's level. Higher ones take three times as long to save a tenth.
_COMPRESSION = 3


def alpha_mode(mesh: Mesh) -> dict[str, str | float]:
    """The fields `alphaMode` and `alphaCutoff`.

    Viewers do not sort the triangles of a blended mesh, so one that is mostly solid is cut out instead.
    """
    material = mesh.material
    if material.cutoff > 0:
        return {"alphaMode": "MASK", "alphaCutoff": float(material.cutoff)}
    if not material.blend:
        return {"alphaMode": "OPAQUE"}
    fades = any(morph.colors is not None and morph.colors[:, 3].any() for morph in mesh.morphs)
    if material.texture is None or material.color[3] < 1 or material.layered or fades:
        return {"alphaMode": "BLEND"}
    alpha = material.texture[..., 3]
    solid = np.count_nonzero(alpha >= _SOLID) >= _CUT_OUT * np.count_nonzero(alpha > _EMPTY)
    return {"alphaMode": "MASK" if solid else "BLEND"}


def uses_alpha(mesh: Mesh) -> bool:
    return mesh.material.blend or mesh.material.cutoff > 0


def texture_png(mesh: Mesh) -> bytes | None:
    from PIL import Image

    if mesh.material.texture is None or mesh.uvs is None:
        return None
    file = io.BytesIO()
    image = Image.fromarray(mesh.material.texture)
    image.convert("RGBA" if uses_alpha(mesh) else "RGB").save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()


def repeats(mesh: Mesh) -> tuple[bool, bool]:
    """Whether the texture repeats across and down. Where it need not, its far edge would bleed into the near one."""
    across, down = (False, False) if mesh.uvs is None else (np.abs(mesh.uvs - 0.5) > 0.501).any(0).tolist()
    return across, down
