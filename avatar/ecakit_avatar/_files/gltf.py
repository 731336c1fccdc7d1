"""glTF 2.0, as JSON or binary, and VRM, which is glTF with extensions."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._files.geometry import compose
from ecakit_avatar._files.gltf_document import Document
from ecakit_avatar._files.gltf_takes import read_takes
from ecakit_avatar._files.model import Model
from ecakit_avatar._files.reading import Reading
from ecakit_avatar._files.vrm import with_vrm
from ecakit_core.rotation import Floats

# The starts of the names of extensions that are read, or that change only what is not: lights and finer shading.
_UNDERSTOOD = (
    "EXT_meshopt_compression",
    "EXT_texture_",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_",
    "KHR_xmp",
    "MSFT_texture_dds",
    "VRM",
)


def read(reading: Reading, data: bytes, meshes: bool) -> Model:
    document = Document(reading, data)
    for extension in document.json.get("extensionsRequired", ()):
        if not extension.startswith(_UNDERSTOOD):
            raise reading.error(f"the model needs the extension {extension}, which is not read; export it without")
    numbers, parents = _hierarchy(document)
    nodes = [document.json["nodes"][index] for index in numbers]
    still = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
    pose: dict[str, Floats] = {
        path: np.array([node.get(path, default) for node in nodes], float).reshape(len(nodes), len(default))
        for path, default in still.items()
    }
    rest = compose(**pose)
    names = tuple(str(node.get("name") or f"node{index}") for index, node in zip(numbers, nodes, strict=True))
    for number, node in enumerate(nodes):
        if "matrix" in node:
            rest[number, :3] = np.array(node["matrix"], float).reshape(4, 4).T[:3]
    model = Model(reading.path, names, parents, rest, meters=1.0)
    world = model.world()
    for name, matrix in zip(names, world, strict=True):
        reading.check_finite(matrix, f'the node "{name}"')
    morphs: list[tuple[int, dict[int, str]]] = []
    if meshes:
        from ecakit_avatar._files.gltf_meshes import read_parts

        parts, morphs = read_parts(document, numbers, world)
        model = replace(model, parts=parts)
    model = with_vrm(replace(model, takes=read_takes(document, numbers, pose)), document, numbers, morphs)
    return replace(model, files=tuple(reading.files), warnings=tuple(reading.warnings))


def _hierarchy(document: Document) -> tuple[dict[int, int], tuple[int, ...]]:
    """Each node's number in the model by its index in the file, parents first, and each one's parent."""
    nodes = document.json.get("nodes", [])
    document.reading.reserve(2048 * len(nodes), f"its {len(nodes):,} nodes")
    above: dict[int, int] = {}
    for index, node in enumerate(nodes):
        for child in node.get("children", ()):
            if above.setdefault(document.index("nodes", child), index) != index:
                raise document.reading.damaged(f"node {child} has two parents or is its own ancestor")
    numbers: dict[int, int] = {}
    waiting = [index for index in reversed(range(len(nodes))) if index not in above]
    while waiting:
        index = waiting.pop()
        numbers[index] = len(numbers)
        waiting += reversed(dict.fromkeys(nodes[index].get("children", ())))
    if len(numbers) < len(nodes):
        raise document.reading.damaged(f"node {min(above.keys() - numbers.keys())} is in a cycle of parents")
    return numbers, tuple(numbers[above[index]] if index in above else -1 for index in numbers)
