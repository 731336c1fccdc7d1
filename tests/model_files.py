"""Small model files made by code, and what a viewer would see of a model."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

from ecakit_avatar._files import read_model

SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]
RED = (255, 0, 0, 255)
_COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}


def picture(color=RED, size=(2, 2), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGBA", size, color).save(file, kind, lossless=True)
    return file.getvalue()


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


def skinned(model, part=0, local=None):
    """Where each vertex of a part is in the world."""
    part = model.parts[part]
    matrices = (model.world(local)[list(part.joints)] @ part.inverse_binds)[part.mesh.bones]
    points = np.c_[part.mesh.positions, np.ones(len(part.mesh.positions))]
    return np.einsum("vk,vkij,vj->vi", part.mesh.weights, matrices, points)[:, :3]


def areas(model, part=0):
    """Each triangle's area in the world, as a vector out of its front."""
    a, b, c = skinned(model, part)[model.parts[part].mesh.triangles.T]
    return np.cross(b - a, c - a) / 2


class Gltf:
    """A square on node 0, to be changed through `json` and `primitive`."""

    def __init__(self):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "nodes": [{"mesh": 0}]}
        self.attributes = {"POSITION": self.accessor(SQUARE)}
        self.primitive = {"attributes": self.attributes, "indices": self.accessor([0, 1, 2, 0, 2, 3], "u2")}
        self.json["meshes"] = [{"primitives": [self.primitive]}]

    def view(self, data, **fields):
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **fields})
        self.data += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, values, kind="f4", **fields):
        array = np.array(values, kind).reshape(len(values), -1)
        shape = {1: "SCALAR", 16: "MAT4"}.get(array.shape[1], f"VEC{array.shape[1]}")
        made = {"bufferView": self.view(array.tobytes()), "componentType": _COMPONENTS[kind], "count": len(array)}
        self.json["accessors"].append({**made, "type": shape, **fields})
        return len(self.json["accessors"]) - 1

    def paint(self, uri, **material):
        """Returns the material's link to its texture."""
        link = {"index": 0}
        self.attributes["TEXCOORD_0"] = self.accessor(np.array(SQUARE)[:, :2])
        self.primitive["material"] = 0
        self.json["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": link}, **material}]
        self.json |= {"textures": [{"source": 0}], "images": [{"uri": uri}]}
        return link

    def animate(self, path, times, values, interpolation="LINEAR"):
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": interpolation}
        channel = {"sampler": 0, "target": {"node": 0, "path": path}}
        self.json["animations"] = [{"name": "move", "samplers": [sampler], "channels": [channel]}]

    def text(self, uri=None):
        return json.dumps({**self.json, "buffers": [{"uri": uri or data_uri(self.data)}]}).encode()

    def binary(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def read(folder, content, **options):
    """The model in this content, from a file whose name does not tell its format."""
    path = folder / "model"
    path.write_bytes(
        content.binary() if isinstance(content, Gltf) else content.encode() if isinstance(content, str) else content
    )
    return read_model(path, **options)
