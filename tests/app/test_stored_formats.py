"""What docs/formats.md promises of the files that users store."""

import shutil

from ecakit._scene import read_scene
from ecakit._scene.visemes import read_visemes
from ecakit_core.stage import Grip
from figures import figure, write_gltf


def test_a_scene_of_version_1_keeps_its_files_manner_and_grips(fixtures, tmp_path):
    for name in ("scene-world-1.toml", "gesticon.xml", "waiting-1.toml", "visemes.toml"):
        shutil.copy(fixtures / name, tmp_path)
    write_gltf(figure(), tmp_path / "cup.gltf")
    scene = read_scene(tmp_path / "scene-world-1.toml")
    [ann], [cup] = scene.roles, scene.objects
    assert scene.gestures == (tmp_path / "gesticon.xml",)
    assert (ann.idle, ann.liveliness.sway, ann.liveliness.states, ann.liveliness.blink) == ("sway", 0.5, 0, 1)
    assert ann.waiting.states
    assert ann.visemes == read_visemes(tmp_path / "visemes.toml")
    manner = ann.expressivity
    assert (manner.extent, manner.speed, manner.power, manner.fluidity, manner.repetition) == (1.3, 0.9, 1.2, 1.5, 2)
    assert (cup.model, cup.size, cup.facing, cup.visible) == (str(tmp_path / "cup.gltf"), (0.1, 0.2, 0.1), 90, False)
    assert cup.grips == (Grip("handle", (0.05, 0, 0), (-1, 0, 0)),)
