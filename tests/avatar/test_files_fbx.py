import base64
import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ecakit_core.errors import InputError
from model_files import RED, SQUARE, areas, picture, read, skinned

# FBX's ticks in a second.
SECOND = 46186158000


def node(name, *values, **children):
    """A record. Those in it are the tuples among `values`, and one for each keyword."""
    inner = [each for each in values if isinstance(each, tuple)] + [node(k, v) for k, v in children.items()]
    return name, [each for each in values if not isinstance(each, tuple)], inner


def properties(**values):
    rows = (node("P", name.replace("_", " "), "", "", "A", *np.ravel(value).tolist()) for name, value in values.items())
    return node("Properties70", *rows)


def as_text(record):
    name, values, inner = record
    if values and isinstance(values[0], np.ndarray):
        return f"{name}: *{values[0].size} {{\na: {','.join(map(str, values[0].ravel().tolist()))}\n}}\n"
    values = [base64.b64encode(each).decode() if isinstance(each, bytes) else each for each in values]
    head = ", ".join(f'"{each}"' if isinstance(each, str) else str(each) for each in values)
    return f"{name}: {head}" + (f" {{\n{''.join(map(as_text, inner))}}}\n" if inner else "\n")


def as_binary(record, start):
    def pack(value):
        if isinstance(value, np.ndarray):
            code = {"float64": b"d", "float32": b"f", "int32": b"i", "int64": b"l"}[value.dtype.name]
            return code + struct.pack("<III", value.size, 0, value.nbytes) + value.tobytes()
        if isinstance(value, str | bytes):
            data = value if isinstance(value, bytes) else "\0\1".join(value.split("::")[::-1]).encode()
            return (b"R" if isinstance(value, bytes) else b"S") + struct.pack("<I", len(data)) + data
        return b"D" + struct.pack("<d", value) if isinstance(value, float) else b"L" + struct.pack("<q", value)

    name, values, inner = record
    packed = b"".join(map(pack, values))
    body = bytes([len(name)]) + name.encode() + packed
    for each in inner:
        body += as_binary(each, start + 12 + len(body))
    body += bytes(13 if inner else 0)
    return struct.pack("<III", start + 12 + len(body), len(values), len(packed)) + body


def fbx(binary=False, texture="skin.png", content=b"", corners=(0, 1, 2, -4), points=SQUARE):
    """A square in centimeters, skinned to a joint with a pre-rotation that a take moves 10 along X in a second."""
    mapping = {"MappingInformationType": "ByPolygonVertex", "ReferenceInformationType": "Direct"}
    uvs = node("LayerElementUV", 0, **mapping, UV=np.array(SQUARE, float)[:, :2])
    bind = np.array([[0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 1, 0], [0, 100, 0, 1]], float)
    skin = {"Indexes": np.arange(4, dtype="i4"), "Weights": np.ones(4), "Transform": np.linalg.inv(bind)}
    keys = {"KeyTime": np.array([0, SECOND]), "KeyValueFloat": np.float32([0, 10]), "KeyAttrFlags": np.int32([4])}
    objects = node(
        "Objects",
        node(
            "Model",
            1,
            "Model::mixamorig:Hips",
            "LimbNode",
            properties(Lcl_Translation=[0.0, 100, 0], PreRotation=[0.0, 0, 90]),
        ),
        node("Model", 2, "Model::body", "Mesh", Version=232),
        node(
            "Geometry",
            3,
            "Geometry::",
            "Mesh",
            uvs,
            Vertices=np.array(points, float),
            PolygonVertexIndex=np.int32(corners),
        ),
        node("Deformer", 4, "Deformer::", "Skin", Version=101),
        node("Deformer", 5, "SubDeformer::", "Cluster", **skin, TransformLink=bind),
        node("Deformer", 6, "Deformer::", "BlendShape", Version=100),
        node(
            "Deformer",
            7,
            "SubDeformer::face.smile",
            "BlendShapeChannel",
            DeformPercent=25.0,
            FullWeights=np.array([100.0]),
        ),
        node("Geometry", 8, "Geometry::smile", "Shape", Indexes=np.int32([2]), Vertices=np.array([0.0, 0, 1])),
        node("Material", 9, "Material::skin", "", properties(DiffuseColor=[0.5, 0.5, 0.5]), ShadingModel="phong"),
        node("Texture", 10, "Texture::file", "", FileName=texture, RelativeFilename=texture),
        node("Video", 11, "Video::file", "Clip", RelativeFilename=texture, **({"Content": content} if content else {})),
        node("AnimationStack", 12, "AnimStack::slide", "", Version=100),
        node("AnimationLayer", 13, "AnimLayer::base", "", Version=100),
        node("AnimationCurveNode", 14, "AnimCurveNode::T", "", properties(**{"d|X": 0.0, "d|Y": 100.0, "d|Z": 0.0})),
        node(
            "AnimationCurve",
            15,
            "AnimCurve::",
            "",
            **keys,
            KeyAttrDataFloat=np.zeros(4, "f4"),
            KeyAttrRefCount=np.int32([2]),
        ),
    )
    links = [
        (1, 0),
        (2, 0),
        (3, 2),
        (4, 3),
        (5, 4),
        (1, 5),
        (6, 3),
        (7, 6),
        (8, 7),
        (9, 2),
        (11, 10),
        (13, 12),
        (14, 13),
    ]
    links += [(10, 9, "DiffuseColor"), (14, 1, "Lcl Translation"), (15, 14, "d|X")]
    records = (
        node("FBXHeaderExtension", FBXVersion=7400),
        node("GlobalSettings", properties(UnitScaleFactor=1.0)),
        objects,
        node("Connections", *(node("C", "OO" if len(link) == 2 else "OP", *link) for link in links)),
    )
    if not binary:
        return ("; FBX 7.4.0 project file\n" + "".join(map(as_text, records))).encode()
    data = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    for record in records:
        data += as_binary(record, len(data))
    return data + bytes(13)


@pytest.mark.parametrize("binary", [False, True])
def test_skin_pre_rotation_blend_shape_embedded_texture_and_take(tmp_path, binary, monkeypatch):
    # The reader's process then crashes on any object that ufbx has let Python free, instead of doing so now and then.
    monkeypatch.setenv("PYTHONMALLOC", "debug")
    model = read(tmp_path, fbx(binary, content=picture()))
    hips, mesh, [take] = model.names.index("mixamorig:Hips"), model.parts[0].mesh, model.takes
    assert (model.meters, model.warnings) == (0.01, ())
    assert_allclose(model.world()[hips, :3] @ (1, 0, 0, 1), (0, 101, 0), atol=1e-9)
    assert_allclose(skinned(model), mesh.positions, atol=1e-9)
    assert_allclose(areas(model), [[0, 0, 0.5]] * 2, atol=1e-9)
    assert_allclose(mesh.uvs, mesh.positions[:, :2] * (1, -1) + (0, 1))
    assert (tuple(mesh.material.texture[0, 0]), mesh.material.color) == (RED, (1, 1, 1, 1))
    assert (mesh.morphs[0].name, model.parts[0].weights) == ("face.smile", (0.25,))
    assert (take.name, take.nodes, take.times[-1]) == ("slide", (hips,), 1)
    local = model.rest.copy()
    local[hips] = take.matrices[-1, 0]
    assert_allclose(skinned(model, local=local) - mesh.positions, [[10, 0, 0]] * 4, atol=1e-4)


def test_an_absolute_texture_is_looked_for_only_near_the_model(tmp_path):
    (tmp_path / "in/Textures").mkdir(parents=True)
    (tmp_path / "skin.png").write_bytes(picture((0, 255, 0, 255)))
    content = fbx(texture=str(tmp_path / "skin.png"))
    model = read(tmp_path / "in", content)
    assert model.parts[0].mesh.material.texture is None
    assert '"skin.png" is not in the model\'s folder' in model.warnings[0]
    (tmp_path / "in/Textures/Skin.PNG").write_bytes(picture())
    assert tuple(read(tmp_path / "in", content).parts[0].mesh.material.texture[0, 0]) == RED


def test_without_meshes(tmp_path):
    model = read(tmp_path, fbx(), meshes=False)
    assert (model.parts, model.warnings, len(model.takes)) == ((), (), 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(fbx(True)[:900], "cut short", id="binary"),
        pytest.param(fbx().partition(b"Connections")[0], "cut short", id="text"),
        pytest.param(fbx(corners=(0, 1, -99)), "index", id="index"),
        pytest.param(fbx(True, points=np.full((4, 3), np.nan)), "NaN", id="NaN"),
    ],
)
def test_damage_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=f"model: .*{message}"):
        read(tmp_path, content)


def test_without_its_reader_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr("ecakit_avatar._files.native.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "ecakit\[models\]"'):
        read(tmp_path, fbx())
