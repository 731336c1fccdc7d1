"""`ecakit check` tells each kind of file that users write, and finds its faults at their lines."""

import shutil
from pathlib import Path

import pytest

from figures import figure, write_gltf


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("looks.toml", "hairstyle =", "hairstyel ="),
        ("rules.toml", "priority =", "prioirty ="),
        ("lexicon-1.toml", "posture =", "postrue ="),
    ],
)
def test_a_frozen_file_passes_and_a_slip_in_it_is_found(run, fixtures, name, right, wrong):
    text = Path(shutil.copy(fixtures / name, name)).read_text(encoding="utf-8")
    assert run(f"check {name}")[:2] == (0, "")
    Path(name).write_text(text.replace(right, wrong), encoding="utf-8")
    status, out, _ = run(f"check {name}")
    line = text[: text.index(right)].count("\n") + 1
    assert status == 1 and out.startswith(f"{name}:{line}: ") and f'did you mean "{right[:-2]}"' in out


def test_a_mapping_is_checked_against_its_model(run):
    write_gltf(figure(), Path("robot.gltf"))
    Path("robot.gltf.toml").write_text("height = 1.2\n")
    assert run("check robot.gltf.toml")[:2] == (0, "")
    Path("robot.gltf.toml").write_text('[bones]\nl_wrist = "paw"\n')
    status, out, _ = run("check robot.gltf.toml")
    assert status == 1 and out.startswith("robot.gltf.toml:2: ") and "paw" in out


def test_each_row_of_a_batch_table_is_checked_under_its_conditions(run):
    rows = ["name,script,mood,seed", "a,Hello.,happy,1", "b,Hello.,hapy,1", "c,Hello.,,x", "d,faulty.bml,,"]
    Path("study.csv").write_text("\n".join(rows))
    status, out, _ = run("check study.csv")
    mood, seed, script = out.splitlines()
    assert status == 1 and mood.startswith("study.csv:3: ") and 'did you mean "happy"' in mood
    assert seed.startswith("study.csv:4: in the column seed") and script.startswith("study.csv:5: faulty.bml:3: ")
