"""The look of an X3D shape."""

import numpy as np

from ecakit_avatar._files.reading import Reading, Unavailable
from ecakit_avatar._files.textures import PLAIN, Pixels, Textures
from ecakit_avatar._files.x3d_nodes import Node
from ecakit_avatar._model import Material
from ecakit_avatar.color import linear
from ecakit_core.errors import NOWHERE
from ecakit_core.rotation import Floats

# Each kind of material's field for its color, and that field's gray by default.
_COLORS = {
    "Material": ("diffuseColor", 0.8),
    "TwoSidedMaterial": ("diffuseColor", 0.8),
    "PhysicalMaterial": ("baseColor", 1.0),
    "UnlitMaterial": ("emissiveColor", 1.0),
}
_COLOR_TEXTURES = ("", "texture", "diffuseTexture", "baseTexture")


class Appearances:
    def __init__(self, reading: Reading, version: str) -> None:
        self._reading, self._textures = reading, Textures(reading)
        self._tints = not version.startswith("3")
        self._made: dict[tuple[Node | None, bool, bool], Material] = {}

    def material(self, appearance: Node | None, solid: bool, colored: bool) -> Material:
        """For a shape that shows one side if `solid`, and has its own colors if `colored`."""
        key = appearance, solid, colored
        if key not in self._made:
            self._made[key] = self._read(appearance or Node("Appearance", {}, NOWHERE, ""), solid, colored)
        return self._made[key]

    def _read(self, appearance: Node, solid: bool, colored: bool) -> Material:
        source = appearance.first(*_COLORS) or Node("Material", {}, NOWHERE, "")
        name, gray = _COLORS[source.kind]
        color = source.vector(name, gray, gray, gray)
        color = color if color.any() else source.vector("emissiveColor", 0, 0, 0)
        # X3D 4 gives a physical material's color as linear.
        color = color.clip(0, 1) if source.kind == "PhysicalMaterial" else linear(color)
        fields = (*_COLOR_TEXTURES, "emissiveTexture") if source.kind == "UnlitMaterial" else _COLOR_TEXTURES
        inside = [child for owner in (source, appearance, *appearance.all("MultiTexture")) for child in owner.children]
        picture = next((node for field, node in inside if node.kind == "ImageTexture" and field in fields), None)
        texture = self._texture(picture) if picture and picture.urls() else None
        if colored or (texture is not None and not (self._tints and name in source.fields)):
            color = np.ones(3)
        elif picture and texture is None and (name not in source.fields or color.min() == 1):
            color = np.array(PLAIN)
        mode = appearance.fields.get("alphaMode", "AUTO").strip('"')
        alpha = 1.0 if mode == "OPAQUE" else min(1.0, max(0.0, 1 - source.number("transparency", 0)))
        clear = mode != "OPAQUE" and bool(alpha < 1 or (texture is not None and texture[..., 3].min() < 255))
        usual = 1.0 if source.kind == "PhysicalMaterial" else Material.roughness
        red, green, blue = color.tolist()
        return Material(
            (red, green, blue, alpha),
            texture,
            roughness=min(1.0, max(0.0, source.number("roughness", usual))),
            blend=clear and mode != "MASK",
            double_sided=not solid,
            cutoff=appearance.number("alphaCutoff", 0.5) if clear and mode == "MASK" else 0.0,
        )

    def _texture(self, picture: Node) -> Pixels | None:
        urls = picture.urls()

        def fetch() -> bytes:
            failures = []
            for url in urls:
                try:
                    return self._reading.picture(url)
                except Unavailable as error:
                    failures.append(error)
            raise failures[0]

        name = f"line {picture.place.line}" if urls[0].startswith("data:") else urls[0]
        return self._textures.get(tuple(urls), name, fetch)


def placed(uvs: Floats, appearance: Node | None) -> Floats:
    """Texture coordinates (..., 2) after the appearance's TextureTransform, with their origin at the top left."""
    if transform := appearance and appearance.first("TextureTransform"):
        center, angle = transform.vector("center", 0, 0), transform.number("rotation", 0)
        turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        uvs = (uvs + transform.vector("translation", 0, 0) + center) @ turn * transform.vector("scale", 1, 1) - center
    return uvs * (1, -1) + (0, 1)
