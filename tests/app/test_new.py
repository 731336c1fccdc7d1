"""`ecakit new`. CI also installs each kind with pip into a clean environment."""

import subprocess
import sys
import tomllib

import pytest

from ecakit_conformance import run_checks
from performing import ROOT


def new(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "ecakit", "new", *arguments], cwd=folder, capture_output=True, text=True
    )


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder): file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("kind", ["interpreter", "compiler", "tts", "translator"])
def test_a_new_plugin_conforms(kind, tmp_path, monkeypatch):
    assert new(tmp_path, kind, "my-own").returncode == 0
    package = tmp_path / "my-own"
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    ((group, points),) = project["entry-points"].items()
    (metadata := package / "my_own-0.1.dist-info").mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\nmy-own = {points['my-own']}\n")
    monkeypatch.syspath_prepend(package)
    report = run_checks(kind, "my-own")
    assert report.passed, report.to_text()
    assert sum(check.status == "passed" for check in report.checks) >= 6


def test_the_example_compiler_is_the_template(tmp_path):
    new(tmp_path, "compiler", "puppet")
    assert contents(tmp_path / "puppet") == contents(ROOT / "examples" / "puppet")


@pytest.mark.parametrize(
    ("kind", "name", "cause"),
    [
        ("translater", "mine", 'did you mean "translator"'),
        ("tts", "../mine", "cannot name a package"),
        ("tts", "espeak", "already installed"),
        ("tts", "taken", "already exists"),
    ],
)
def test_nothing_is_written_for_a_bad_name(kind, name, cause, tmp_path):
    (tmp_path / "taken").mkdir()
    result = new(tmp_path, kind, name)
    assert (result.returncode, cause in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]
