"""Motion files on the command line and in scenes."""

import base64
import json

import numpy as np
import pytest

import capturing
from ecakit._recording import Recording
from ecakit._scene import sighted
from ecakit_avatar._files.bvh import read_bvh
from ecakit_core.rotation import from_matrix


def library(folder):
    """A glTF file with the takes Hail and Sway_Loop."""
    models = {"Hail": read_bvh(folder / "hail.bvh"), "Sway_Loop": read_bvh(folder / "sway.bvh")}
    model, data, views, accessors, animations = models["Hail"], b"", [], [], []
    for name, each in models.items():
        take, first = each.takes[0], len(accessors)
        for array in (take.times, *from_matrix(take.matrices[..., :3, :3]).swapaxes(0, 1)):
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 4 * array.size})
            kind = "VEC4" if array.ndim > 1 else "SCALAR"
            accessors.append({"bufferView": len(accessors), "componentType": 5126, "count": len(array), "type": kind})
            data += array.astype("<f4").tobytes()
        samplers = [{"input": first, "output": first + 1 + n} for n in range(len(take.nodes))]
        channels = [{"sampler": n, "target": {"node": node, "path": "rotation"}} for n, node in enumerate(take.nodes)]
        animations.append({"name": name, "samplers": samplers, "channels": channels})
    nodes = [{"name": name, "translation": list(model.rest[n, :3, 3] / 100)} for n, name in enumerate(model.names)]
    for n, parent in enumerate(model.parents[1:], 1):
        nodes[parent].setdefault("children", []).append(n)
    buffer = {"byteLength": len(data), "uri": f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"}
    parts = {"nodes": nodes, "buffers": [buffer], "bufferViews": views, "accessors": accessors}
    return json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "animations": animations, **parts})


@pytest.fixture
def motions(folder):
    motions = folder / "motions"
    motions.mkdir()
    for motion in (capturing.hail, capturing.sway, capturing.leap):
        (motions / f"{motion.__name__}.bvh").write_text(capturing.plain(motion))
    (motions / "library.gltf").write_text(library(motions))
    return motions


def test_files_and_takes_are_listed_without_being_read(run, motions):
    (motions / "broken.bvh").write_text("HIERARCHY")
    result = run("gestures --gestures motions --category clips --json")
    assert [each["name"] for each in json.loads(result.out)] == ["broken", "Hail", "leap", "Sway_Loop", "sway"]
    assert "take Sway_Loop, loops" in run("gestures sway_loop --gestures motions/library.gltf").out


def test_a_motion_file_plays_inside_the_picture(run, motions):
    assert run("render motions/leap.bvh motions/library.gltf#hail -o out.col --fps 5").status == 0
    recording = Recording(motions.parent / "out.col")
    frames = []
    for time in np.arange(0, recording.duration, 0.2):
        recording.advance(time)
        frames += recording.frames()
    recording.close()
    stage = recording.stage
    places = stage.characters[0].skeleton.pose(
        *(np.array([getattr(f, n) for f in frames]) for n in ("rotations", "root"))
    )
    assert np.ptp(places[1][:, 0, 2]) > 0.8
    assert (
        0.6
        < np.abs(sighted(places[1].reshape(-1, 3), stage.camera)).max() / np.tan(np.radians(stage.camera.fov / 2))
        < 1
    )


def test_a_library_plays_its_takes_in_turn(run, motions):
    result = run("plan motions/library.gltf --json")
    first, second = json.loads(result.out)["blocks"]
    assert second["start"] == first["end"] > 2
    assert "playing all 2 takes" in result.err


@pytest.mark.parametrize(
    ("file", "message"),
    [("motions/library.gltf#Hial", 'did you mean "Hail"'), ("gone.bvh", "gone.bvh: there is no such motion file")],
)
def test_a_motion_that_cannot_be_played_is_an_error(run, motions, file, message):
    result = run(f"plan {file}")
    assert result.status == 1
    assert message in result.err


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ('file="gone.bvh"', "there is no file"),
        ('file="hail.bvh" from="1" stroke="0.5"', "must rise in the order"),
        ('file="hail.bvh" to="9"', "its take lasts 2.00 s"),
        ('file="hail.bvh" parts="ARMS HED"', 'did you mean "HEAD"'),
        ('file="hail.bvh" loop="often"', "true or false"),
        ('file="library.gltf"', "has 2 takes"),
    ],
)
def test_a_fault_in_a_declaration_has_its_line(run, motions, attributes, message):
    (motions / "own.xml").write_text(f'<gesticon>\n<gesture name="a"><clip {attributes}/></gesture></gesticon>')
    result = run("check motions/own.xml")
    assert result.status == 1
    assert "own.xml:2: " in result.out
    assert message in result.out


@pytest.mark.parametrize(
    ("idle", "message"), [("swai", 'did you mean "sway"'), ("motions/library.gltf", "library.gltf#Hail")]
)
def test_a_wrong_idle_has_its_line(run, motions, idle, message):
    (motions.parent / "room.toml").write_text(f'gestures = ["motions"]\n[characters.ada]\nidle = "{idle}"\n')
    result = run("plan hello.bml --scene room.toml")
    assert result.status == 1
    assert "room.toml:3: " in result.err
    assert message in result.err
