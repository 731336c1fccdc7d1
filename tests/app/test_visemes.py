"""A character's own viseme map."""

from pathlib import Path

import pytest

import ecakit
from ecakit._scene.visemes import read_visemes
from ecakit_core.rig import FACE_INDEX


def test_the_frozen_map_reads_the_same(fixtures):
    rows = {"PP": "w", "FF": "θ ð", "O": "ɑ ɑː aɪ", "sil": "g ɡ"}
    expected = {symbol: f"viseme_{name}" for name, symbols in rows.items() for symbol in symbols.split()}
    assert read_visemes(fixtures / "visemes.toml") == expected


def test_a_map_changes_only_its_own_characters_lips(folder, fixtures):
    Path("room").mkdir()
    Path("room/map.toml").write_bytes((fixtures / "visemes.toml").read_bytes())
    Path("room/scene.toml").write_text('[characters.a]\nvisemes = "map.toml"\n[characters.b]')
    with ecakit.Realizer(scene="room/scene.toml", avatar="mannequin") as realizer:
        for character in "ab":
            realizer.submit("We were away.", character)
        steps = [realizer.step(0.02) for _ in range(50)]
    own, other = (max(step.frames[n].face[FACE_INDEX["viseme_PP"]] for step in steps) for n in (0, 1))
    assert own > 0.9 and other < 0.01


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('version = 2\n[visemes]\nPP = "p"', 1, "version 2"),
        ('[visemes]\nPP = "p"\naaa = "a"', 3, 'did you mean "aa"'),
        ('[visemes]\nPP = "p"\nFF = "f, p"', 3, "already under PP"),
        ('[visemes]\naa = "AA1"', 2, "not IPA"),
        ("[visemes]\naa = 3", 2, "in quotes"),
    ],
)
def test_a_fault_in_a_map_has_its_line(run, text, line, cause):
    Path("map.toml").write_text(text)
    Path("scene.toml").write_text('[characters.a]\nvisemes = "map.toml"')
    for file in ("map.toml", "scene.toml"):
        status, out, _ = run(f"check {file}")
        assert status == 1 and out.startswith(f"map.toml:{line}: ") and cause in out
