"""`ecakit new`. CI also installs each kind with pip into a clean environment."""

import tomllib

import pytest

from ecakit_conformance import run_checks
from performing import ROOT


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder): file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("kind", ["interpreter", "compiler", "tts", "translator"])
def test_a_new_plugin_conforms(kind, run, tmp_path, monkeypatch):
    assert run(f"new {kind} my-own").status == 0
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


def test_the_example_compiler_is_the_template(run, tmp_path):
    run("new compiler puppet")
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
def test_nothing_is_written_for_a_bad_name(kind, name, cause, run, tmp_path):
    (tmp_path / "taken").mkdir()
    before = set(tmp_path.rglob("*"))
    result = run(f"new {kind} {name}")
    assert (result.status, cause in result.err) == (1, True)
    assert set(tmp_path.rglob("*")) == before
