import numpy as np
import pytest

from bustle import poster
from ecakit_avatar import model_size, object_mesh, object_meshes
from ecakit_core.errors import InputError
from ecakit_core.stage import SceneObject
from model_files import Gltf


def test_a_model_is_placed_by_its_nodes_and_fills_the_box(tmp_path):
    model = Gltf()
    model.json["nodes"] += [{"mesh": 0, "translation": [0, 0, 3], "scale": [-1, 2, 1]}]
    (path := tmp_path / "two.glb").write_bytes(model.binary())
    assert model_size(path) == pytest.approx((2, 2, 3))
    meshes = object_meshes(SceneObject("a", (9, 9, 9), size=(1, 4, 0.5), model=str(path)))
    points = np.vstack([mesh.positions for mesh in meshes])
    assert np.allclose([points.min(0), points.max(0)], [[-0.5, -2, -0.25], [0.5, 2, 0.25]])
    for mesh in meshes:
        a, b, c = mesh.positions[mesh.triangles[0]]
        assert np.cross(b - a, c - a) @ mesh.normals[mesh.triangles[0, 0]] > 0


def test_a_flat_model_has_a_box_and_keeps_its_texture(tmp_path):
    assert min(model_size(poster(tmp_path))) > 0
    (mesh,) = object_meshes(SceneObject("a", (0, 0, 0), model=poster(tmp_path)))
    assert mesh.material.texture[0, 0].tolist() == [255, 0, 255, 255] and np.isfinite(mesh.positions).all()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "is missing"), (b"hello", "not a glTF"), (b'{"asset": {"version": "2.0"}}', "nothing to draw")],
)
def test_a_bad_file_is_named_and_the_plain_shape_stands_in(content, cause, tmp_path):
    if content:
        (tmp_path / "cup.glb").write_bytes(content)
    with pytest.raises(InputError, match=rf"cup\.glb.*{cause}"):
        model_size(tmp_path / "cup.glb")
    cup, notices = SceneObject("cup", (0, 0, 0), "cone", model=str(tmp_path / "cup.glb")), []
    (mesh,) = object_meshes(cup, notify=notices.append)
    assert np.array_equal(mesh.positions, object_mesh(cup).positions) and cause in notices[0]
