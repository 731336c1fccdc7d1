"""Completes a wheel: with three.js, so that the viewer needs no network, and the examples that `ecakit demo` plays."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_VIEWER = Path("plugins/translators/ecakit_viewer")
_BUNDLE = _VIEWER / "static/three.js"
# Seconds. An unreachable registry must not hold up the installation for long.
_PATIENCE = 120
_DEMOS = ("directions", "blocks", "weather", "conversation")


class CompleteWheel(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            bundle(Path(self.root))
        except (OSError, subprocess.SubprocessError) as error:
            self.app.display_warning(f"three.js is not bundled, so the viewer will load it from a CDN: {error}")
        build_data["artifacts"].append(f"/{_BUNDLE.as_posix()}")
        if version != "editable":  # That finds them in the checkout.
            build_data["force_include"] |= {f"examples/{name}": f"ecakit/showcase/{name}" for name in _DEMOS}


def bundle(root: Path) -> None:
    """Does nothing if the bundle was made from the same pins and entry."""
    target, sources = root / _BUNDLE, [root / _VIEWER / name for name in ("package.json", "three-entry.js")]
    version = json.loads(sources[0].read_bytes())["dependencies"]["three"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    stamp = f"// three.js {version}, bundled from {digest[:16]}\n".encode()
    if target.exists() and target.read_bytes().startswith(stamp):
        return
    target.unlink(missing_ok=True)
    if (npm := shutil.which("npm")) is None:
        raise FileNotFoundError("npm is not installed")
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            shutil.copy(source, folder)
        for arguments in (
            "install --no-package-lock --no-audit --no-fund --ignore-scripts --fetch-retries=1",
            "exec --no -- esbuild three-entry.js --bundle --minify --format=esm --outfile=bundle.js",
        ):
            subprocess.run([npm, *arguments.split()], cwd=folder, check=True, capture_output=True, timeout=_PATIENCE)
        notice = Path(folder, "node_modules/three/LICENSE").read_bytes()
        target.write_bytes(stamp + b"/*\n" + notice + b"*/\n" + Path(folder, "bundle.js").read_bytes())
