"""Gesticon packages, as real little distributions on a temporary path."""

import importlib
import sys

import pytest

from ecakit_core.gesticon import Gesticon
from ecakit_registry import Registry


def gesticon(name, meaning=""):
    form = '<static slot="HandShape" value="BSfist"/>'
    return f'<gesticon>\n<gesture name="{name}" meaning="{meaning}">{form}</gesture>\n</gesticon>'


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    packages = []

    def install(package, files, target=None):
        packages.append(package)
        (tmp_path / package).mkdir()
        for name, text in {"__init__.py": "", **files}.items():
            (tmp_path / package / name).write_text(text)
        info = tmp_path / f"{package}-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.2\n")
        (info / "entry_points.txt").write_text(f"[ecakit.gesticons]\n{package} = {target or package}\n")
        importlib.invalidate_caches()

    yield install
    for package in packages:
        sys.modules.pop(package, None)


def load():
    problems = []
    return Gesticon(Registry().gestures(problems.append)), problems


def test_the_standard_gesticon_loads_without_a_fault():
    gestures, problems = load()
    assert gestures.find("wave").meaning and problems == []


def test_a_package_comes_after_the_standard_one_with_its_files_in_name_order(install):
    files = {"b.xml": gesticon("wave", "Second"), "a.xml": gesticon("wave", "First"), "notes.txt": "<", "._a.xml": "<"}
    install("acme", files)
    gestures, problems = load()
    assert gestures.find("wave").meaning == "Second" and problems == []


def test_a_faulty_file_is_reported_with_its_line_and_harms_no_other(install):
    install("acme", {"a.xml": gesticon("one").replace("meaning", "meening"), "b.xml": gesticon("jig")})
    gestures, (problem,) = load()
    assert "acme 1.2" in problem and "a.xml:2" in problem and 'did you mean "meaning"' in problem
    assert gestures.find("jig").name == "jig"


@pytest.mark.parametrize(
    ("code", "target", "cause"),
    [
        ("raise RuntimeError('boom')", None, "RuntimeError: boom"),
        ("import sys; sys.exit(3)", None, "SystemExit"),
        ("", "absent_package", "absent_package"),
        ("thing = 1", "acme:thing", "not a package"),
        ("print('Welcome!')", None, "no .xml file"),
    ],
)
def test_a_broken_package_names_the_remedy_and_harms_no_other(install, capsys, code, target, cause):
    install("acme", {"__init__.py": code}, target)
    install("zeta", {"a.xml": gesticon("jig")})
    gestures, (problem,) = load()
    assert cause in problem and "pip uninstall acme" in problem
    assert {"wave", "jig"} <= {entry.name for entry in gestures}
    assert capsys.readouterr().out == ""
