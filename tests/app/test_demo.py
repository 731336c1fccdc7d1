"""Whoever plays a demo goes by its own name, or by none."""

from pathlib import Path

import pytest

from figures import figure, write_gltf


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        ("--avatar ben", "My name is Ben."),
        ("--avatar mannequin", "I am your character."),
        ("--avatar robot.gltf", "I am your character."),
        ("conversation --avatar mannequin", "Hi.\n"),
    ],
)
def test_only_ada_is_called_ada(run, options, heard):
    write_gltf(figure(), Path("robot.gltf"))
    assert run(f"demo {options} --strict -o words.srt")[:2] == (0, "wrote words.srt\n")
    assert heard in (captions := Path("words.srt").read_text()) and "Ada" not in captions


@pytest.mark.parametrize("command", ["demo", "say Hello"])
def test_an_option_for_files_asks_for_a_file(run, command):
    status, _, err = run(f"{command} --at 0")
    assert status == 2 and "--at needs a file to write, such as: -o out.png" in err
