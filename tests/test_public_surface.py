"""What is public stays, and nothing becomes public by accident."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

import public_surface
from public_surface import RECORD, broken, lines_in


def test_the_public_surface_is_as_recorded(tmp_path):
    if missing := [module for module in ("aiohttp", "panda3d", "ursina") if not find_spec(module)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")
    # In a process of its own, as importing Ursina changes Panda3D's axes.
    subprocess.run([sys.executable, public_surface.__file__, tmp_path / "now.txt"], cwd=tmp_path, check=True)
    recorded, present = (lines_in(file.read_text(encoding="utf-8")) for file in (RECORD, tmp_path / "now.txt"))
    assert broken(recorded, present) == [], "users' programs rely on these; bring them back"
    added = [line for line in present if line not in recorded]
    assert added == [], "make these private or, to keep them for ever, run: python tests/public_surface.py"


@pytest.mark.parametrize(
    ("now", "breaks"),
    [
        ("f(a, b=1, d=0, *, c=2)", False),
        ("f(a, b=1, *, d=0, c=2)", False),
        ("f(a=0, b=1, c=2)", False),
        ("f(a, d=0, b=1, *, c=2)", True),
        ("f(a, *, b=1, c=2)", True),
        ("f(a, b=1, *, c=2, d)", True),
        ("f(a, b=1, *, c)", True),
        ("f(a, b=5, *, c=2)", True),
        ("f(x, b=1, *, c=2)", True),
        ("f(a, b=1)", True),
        ("async f(a, b=1, *, c=2)", True),
        ("f", True),
    ],
)
def test_a_signature_may_grow_but_not_change(now, breaks):
    assert bool(broken(["f(a, b=1, *, c=2)"], [now])) == breaks
