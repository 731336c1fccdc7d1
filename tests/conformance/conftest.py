"""Installs the plugins in specimens/ as distributions of their own."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from ecakit_registry import Registry
from speaking import served

GROUPS = {"interpreter": "interpreters", "compiler": "compilers", "tts": "tts", "translator": "translators"}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """`install(kind, name)` installs the descriptor that the function `name` in specimens/ returns.

    That is in the file for its kind, unless another `module` is named.
    """
    monkeypatch.syspath_prepend(Path(__file__).parent / "specimens")

    def install(kind, name, module=None):
        site = tmp_path / f"site-{name}"
        metadata = site / f"specimen_{name}-1.0.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: specimen-{name}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[ecakit.{GROUPS[kind]}]\n{name} = specimen_{name}\n")
        (site / f"specimen_{name}.py").write_text(
            f"from ecakit_core.plugin import hookimpl\nfrom {module or kind}_specimens import {name}\n\n"
            f"ecakit_{kind} = hookimpl({name})\n"
        )
        monkeypatch.syspath_prepend(site)
        return site

    return install


@pytest.fixture
def require(request):
    """`require(kind, name)` skips the test if that plugin lacks its engine, except in CI, which must have them all."""

    def require(kind, name):
        if (kind, name) == ("tts", "remote"):
            stack = ExitStack()
            request.addfinalizer(stack.close)
            stack.enter_context(served())
        listing = next(each for each in Registry().listings(kind) if each.name == name)
        if not listing.available:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(listing.problem)

    return require
