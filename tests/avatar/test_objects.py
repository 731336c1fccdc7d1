import numpy as np
import pytest

from ecakit_avatar import object_mesh
from ecakit_core.errors import InputError
from ecakit_core.stage import SHAPES, SceneObject

SIZES = [(0.1, 0.1, 0.1), (1.2, 0.04, 0.7), (0.05, 0.9, 0.05)]
FILL = {"box": 1, "sphere": np.pi / 6, "cylinder": np.pi / 4, "cone": np.pi / 12}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_fills_its_box_around_the_origin(shape, size):
    mesh = object_mesh(SceneObject("thing", (5, 5, 5), shape, size))
    np.testing.assert_allclose(mesh.positions.max(0), np.divide(size, 2), rtol=0.01)
    np.testing.assert_allclose(mesh.positions.min(0), np.divide(size, -2), rtol=0.01)
    # The signed volume is right only for a closed surface that faces out. A cone's round tip makes it fuller.
    volume = np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6
    assert volume / np.prod(size) == pytest.approx(FILL[shape], rel=0.2 if shape == "cone" else 0.03)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("shape", SHAPES)
def test_normals_agree_with_the_triangles(shape, size):
    mesh = object_mesh(SceneObject("thing", (0, 0, 0), shape, size))
    a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-5)
    assert ((np.cross(b - a, c - a) * mesh.normals[mesh.triangles].sum(1)).sum(1) > -1e-12).all()


def test_a_cone_points_up():
    points = object_mesh(SceneObject("cone", (0, 0, 0), "cone", (1, 1, 1))).positions
    assert np.abs(points[points[:, 1] > 0.4][:, 0]).max() < 0.1


def test_the_color_becomes_linear():
    mesh = object_mesh(SceneObject("thing", (0, 0, 0), color=(1, 0.5, 0)))
    assert mesh.material.color == pytest.approx((1, 0.214, 0, 1), abs=1e-3)


def test_an_unknown_shape_names_the_nearest():
    with pytest.raises(InputError, match='did you mean "sphere"'):
        object_mesh(SceneObject("thing", (0, 0, 0), "sfere"))
