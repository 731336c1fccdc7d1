"""glTF materials, reduced to a color, a texture and a roughness."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecakit_avatar._files.gltf_document import Document, Json
from ecakit_avatar._files.textures import PLAIN, Pixels, Textures
from ecakit_avatar._model import Material
from ecakit_core.rotation import Floats


@dataclass(frozen=True)
class Surface:
    """A material, the attribute that places its texture, and the matrix (3, 2) for that attribute's (u, v, 1)."""

    material: Material
    vertex_colors: bool
    attribute: str
    placement: Floats


class Materials:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._textures = Textures(document.reading)
        self._surfaces: dict[int | None, Surface] = {}
        shaders = document.json.get("extensions", {}).get("VRM", {}).get("materialProperties", ())
        self._toon = [each.get("name") for each in shaders if each.get("shader") == "VRM/MToon"]

    def surface(self, index: int | None) -> Surface:
        if index not in self._surfaces:
            plain = {"pbrMetallicRoughness": {"baseColorFactor": (*PLAIN, 1.0)}}
            self._surfaces[index] = self._read(plain if index is None else self._document.item("materials", index))
        return self._surfaces[index]

    def _read(self, material: Json) -> Surface:
        extensions, shading = material.get("extensions", {}), material.get("pbrMetallicRoughness", {})
        factor, link = shading.get("baseColorFactor", (1, 1, 1, 1)), shading.get("baseColorTexture")
        roughness = shading.get("roughnessFactor", 1.0)
        if older := extensions.get("KHR_materials_pbrSpecularGlossiness"):
            factor, link = older.get("diffuseFactor", (1, 1, 1, 1)), older.get("diffuseTexture")
            roughness = 1 - older.get("glossinessFactor", 1.0)
        if "metallicRoughnessTexture" in shading or "specularGlossinessTexture" in (older or ()):
            # The factor only scales a picture that is not read, so it says little.
            roughness = Material.roughness
        if extensions.keys() & {"KHR_materials_unlit", "VRMC_materials_mtoon"}:
            roughness = 1.0
        if not link and not any(factor[:3]):
            # Flat looks are often made from a black surface that glows.
            factor, link = (*material.get("emissiveFactor", (0, 0, 0)), factor[3]), material.get("emissiveTexture")
        self._document.reading.check_finite([*factor, roughness], f'the material "{material.get("name", "")}"')
        red, green, blue, alpha = np.clip(np.array(factor, float), 0, 1).tolist()
        texture = self._texture(link["index"]) if link else None
        if link and texture is None:
            red, green, blue = red * PLAIN[0], green * PLAIN[1], blue * PLAIN[2]
        mode = material.get("alphaMode", "OPAQUE")
        alpha = 1.0 if mode == "OPAQUE" else alpha
        # Exporters mark whole bodies as blended, which would be drawn in the wrong order for nothing.
        clear = mode != "OPAQUE" and bool(alpha < 1 or (texture is not None and texture[..., 3].min() < 255))
        made = Material(
            (red, green, blue, alpha),
            texture,
            roughness=min(1.0, max(0.0, float(roughness))),
            blend=clear and mode != "MASK",
            double_sided=bool(material.get("doubleSided")),
            cutoff=min(1.0, max(0.0, float(material.get("alphaCutoff", 0.5)))) if clear and mode == "MASK" else 0.0,
        )
        # MToon ignores vertex colors, so models made for it carry any.
        toon = "VRMC_materials_mtoon" in extensions or material.get("name") in self._toon
        return Surface(made, not toon, *_placement(link or {}))

    def _texture(self, index: int) -> Pixels | None:
        document = self._document
        texture = document.item("textures", index)
        # An extension's picture is an alternative to the ordinary one, where there is one.
        sources = [each["source"] for each in (texture, *texture.get("extensions", {}).values()) if "source" in each]
        if not sources:
            document.reading.warn(f"texture {index} has no picture; a plain color is used")
            return None
        image = document.item("images", sources[0])
        uri, name = image.get("uri"), str(image.get("name") or f"image {sources[0]}")
        if uri is None:
            view = image["bufferView"]
            pixels = self._textures.get(view, name, lambda: bytes(document.view(view)))
        else:
            name = name if uri.startswith("data:") else uri
            pixels = self._textures.get(uri, name, lambda: document.reading.picture(uri))
        # This converter puts one yellow pixel in the place of a picture that it cannot find.
        if pixels is not None and pixels.size == 4 and "FBX2glTF" in str(document.json["asset"].get("generator")):
            document.reading.warn(
                f'the texture "{name}" was missing when the model was converted; a plain color is used'
            )
            return None
        return pixels


def _placement(link: dict[str, Any]) -> tuple[str, Floats]:
    transform = link.get("extensions", {}).get("KHR_texture_transform", {})
    angle, (wide, high) = transform.get("rotation", 0.0), transform.get("scale", (1, 1))
    cosine, sine = math.cos(angle), math.sin(angle)
    rows = [(wide * cosine, -wide * sine), (high * sine, high * cosine), transform.get("offset", (0, 0))]
    return f"TEXCOORD_{transform.get('texCoord', link.get('texCoord', 0))}", np.array(rows, np.float32)
