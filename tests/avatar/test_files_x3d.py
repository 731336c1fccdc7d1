import numpy as np
import pytest
from numpy.testing import assert_allclose

from ecakit_core.errors import InputError
from model_files import RED, areas, picture, read, skinned

POINTS = "<Coordinate point='0 0 0, 1 0 0, 1 1 0, 0 1 0'/>"


def scene(content, head=""):
    return f"<X3D version='4.0'><head>{head}</head><Scene>\n{content}</Scene></X3D>"


def arm(humanoid="", elbow=""):
    return scene(f"""<Shape><Box/></Shape><HAnimHumanoid {humanoid}>
      <Shape containerField='skin'><IndexedFaceSet coordIndex='0 1 2 -1'><Coordinate USE='skin'/>
      </IndexedFaceSet></Shape>
      <HAnimJoint DEF='a' name='l_shoulder' center='0 1 0' skinCoordIndex='0 1' skinCoordWeight='1 .5'>
        <HAnimDisplacer name='bulge' coordIndex='0' displacements='0 0 1' weight='.5'/>
        <HAnimJoint DEF='b' name='l_elbow' center='1 1 0' skinCoordIndex='1 2' skinCoordWeight='.5 1' {elbow}>
          <HAnimDisplacer name='bulge' coordIndex='2' displacements='0 0 1' weight='.5'/>
          <HAnimSegment><Transform translation='2 1 0'><Shape><Box size='.2 .2 .2'/></Shape></Transform></HAnimSegment>
        </HAnimJoint>
      </HAnimJoint>
      <Coordinate DEF='skin' containerField='skinCoord' point='0 1 0, 1 1 0, 2 1 0'/>
      <HAnimJoint USE='a' containerField='joints'/><HAnimJoint USE='b' containerField='joints'/>
    </HAnimHumanoid>""")


def test_skin_and_segments_turn_about_joint_centers_and_the_stage_is_left_out(tmp_path):
    model = read(tmp_path, arm(elbow="rotation='0 0 1 1.5707963'"))
    assert model.names[2:] == ("l_shoulder", "l_elbow")
    assert_allclose(model.world()[2:, :3, 3], [[0, 1, 0], [1, 1, 0]])
    assert [part.skinned for part in model.parts] == [True, False]
    assert_allclose(sorted(skinned(model).round(5).tolist()), [[0, 1, 0], [1, 1, 0], [1, 2, 0]])
    assert_allclose(skinned(model, 1).mean(0), (1, 2, 0), atol=1e-6)
    mesh, [morph] = model.parts[0].mesh, model.parts[0].mesh.morphs
    assert (morph.name, model.parts[0].weights) == ("bulge", (0.5,))
    assert sorted(mesh.positions[morph.vertices[morph.positions.any(1)]].tolist()) == [[0, 1, 0], [2, 1, 0]]


def test_binding_poses_move_the_skin(tmp_path):
    model = read(tmp_path, arm("jointBindingPositions='0 0 0, 0 0 2'"))
    assert_allclose(sorted(skinned(model)[:, 2]), (0, 1, 2))


def test_prototypes_inlines_units_and_a_segments_displacer(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/skin.png").write_bytes(picture())
    look = """<Appearance><ImageTexture url='"gone.png" "skin.png"'/></Appearance>"""
    (tmp_path / "parts/head.x3d").write_text(scene(f"<Shape>{look}<QuadSet>{POINTS}</QuadSet></Shape>"))
    joint = """<ProtoInstance name='Joint'><fieldValue name='name' value='skullbase'/>
      <fieldValue name='center' value='0 9 0'/><fieldValue name='children'><Inline url='"parts/head.x3d"'/>
        <HAnimSegment><Coordinate DEF='c' point='0 0 0 1 0 0 0 1 0'/><Shape><TriangleSet><Coordinate USE='c'/>
        </TriangleSet></Shape><HAnimDisplacer name='smile' coordIndex='0' displacements='0 0 1'/></HAnimSegment>
      </fieldValue></ProtoInstance>"""
    model = read(tmp_path, scene(joint, "<unit category='length' name='cm' conversionFactor='.01'/>"))
    mesh = model.parts[0].mesh
    assert (model.names[1], model.world()[1, 1, 3], model.meters, model.warnings) == ("skullbase", 9, 0.01, ())
    assert tuple(mesh.material.texture[0, 0]) == RED
    assert_allclose(mesh.uvs, mesh.positions[:, :2] * (1, -1) + (0, 1))
    assert model.parts[1].mesh.morphs[0].name == "smile"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("IndexedFaceSet", "coordIndex='3 2 1 0' ccw='false'"),
        ("IndexedTriangleSet", "index='0 1 2 0 2 3'"),
        ("IndexedTriangleStripSet", "index='0 1 3 2 -1'"),
        ("TriangleFanSet", "fanCount='4'"),
    ],
)
def test_sets_make_the_same_red_square(tmp_path, kind, fields):
    colors = "<Color color='1 0 0 1 0 0'/>"
    model = read(tmp_path, scene(f"<Shape><{kind} {fields} colorPerVertex='false'>{POINTS}{colors}</{kind}></Shape>"))
    assert_allclose(areas(model), [[0, 0, 0.5]] * 2)
    assert_allclose(model.parts[0].mesh.colors, [[1, 0, 0]] * 4)
    assert_allclose(model.parts[0].mesh.normals, [[0, 0, 1]] * 4)


def test_a_concave_face_keeps_its_notch(tmp_path):
    points = "<Coordinate point='0 0 0, 4 0 0, 4 4 0, 2 1 0, 0 4 0'/>"
    model = read(tmp_path, scene(f"<Shape><IndexedFaceSet coordIndex='0 1 2 3 4'>{points}</IndexedFaceSet></Shape>"))
    assert np.abs(areas(model)).sum() == 10


@pytest.mark.parametrize(("kind", "volume"), [("Box", 8), ("Sphere", 4.19), ("Cylinder", 6.28), ("Cone", 2.09)])
def test_primitives_enclose_their_volume(tmp_path, kind, volume):
    model = read(tmp_path, scene(f"<Shape><{kind}/></Shape>"))
    mesh = model.parts[0].mesh
    assert (areas(model) * mesh.positions[mesh.triangles[:, 0]]).sum() / 3 == pytest.approx(volume, rel=0.03)
    assert ((mesh.normals * mesh.positions).sum(1) > 0).all()


DOUBLING = "".join(f"<Group DEF='g{n + 1}'><Group USE='g{n}'/><Group USE='g{n}'/></Group>" for n in range(60))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            f"<Shape><IndexedFaceSet coordIndex='0 1 9'>{POINTS}</IndexedFaceSet></Shape>",
            "uses point 9, and there are 4",
        ),
        (f"<Shape><TriangleFanSet fanCount='2000000000'>{POINTS}</TriangleFanSet></Shape>", "there are 4"),
        ("<HAnimJoint center='0 nan 0'/>", "NaN"),
        ("<HAnimJoint center='0 1'/>", "groups of 3 in center"),
        ("<HAnimJoint center='left'/>", "other than numbers"),
        ("<Group DEF='a'><Group USE='a'/></Group>", "contains itself"),
        ("<Group DEF='hand'/><Group USE='hnad'/>", 'did you mean "hand"'),
        ("<Inline url='model'/>", "contains itself"),
        pytest.param(f"<Group DEF='g0'/>{DOUBLING}", "more nodes", id="doubling"),
    ],
)
def test_faults_are_named_with_their_line(tmp_path, content, message):
    with pytest.raises(InputError, match=f"model:2: .*{message}"):
        read(tmp_path, scene(content))
