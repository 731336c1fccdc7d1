"""Running the scripts of tests/js, some of which drive Chromium."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

JS = Path(__file__).parent / "js"


def needs(found, what):
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def chromium():
    return needs(shutil.which("chromium"), "the system package chromium")


def node(script, *arguments):
    """What the script prints, as JSON."""
    needs(shutil.which("node") and (JS / "node_modules").is_dir(), "Node.js, and npm install in tests/js")
    done = subprocess.run(["node", JS / script, *map(str, arguments)], capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
