"""The viewer's modules and styles."""

import json
import re
from pathlib import Path

from ecakit_core.rig import FACE, JOINTS

CDN = "https://cdn.jsdelivr.net"
"""Where three.js comes from unless it `is_bundled`. A page's content security policy must then allow its scripts."""

_PACKAGE = Path(__file__).parent
_STATIC = _PACKAGE / "static"


def is_bundled() -> bool:
    """Whether npm was there to bundle three.js when ecakit was built."""
    return (_STATIC / "three.js").is_file()


def static_file(name: str) -> bytes | None:
    """A file such as `viewer.js`, or None if there is none. The name may come from the network."""
    if name == "rig.js":
        return f"export const JOINTS = {json.dumps(JOINTS)};\nexport const FACE = {json.dumps(FACE)};\n".encode()
    if name == "three.js" and not is_bundled():
        return _from_cdn().encode()
    return next((path.read_bytes() for path in _STATIC.iterdir() if path.name == name), None)


def _from_cdn() -> str:
    """The bundle's entry, with each import's address at the CDN, whose `+esm` resolves their own imports too."""
    version = json.loads((_PACKAGE / "package.json").read_bytes())["dependencies"]["three"]
    entry = (_PACKAGE / "three-entry.js").read_text("utf-8").replace("/addons/", "/examples/jsm/")
    return re.sub(r'from "three([^"]*)"', rf'from "{CDN}/npm/three@{version}\1/+esm"', entry)
