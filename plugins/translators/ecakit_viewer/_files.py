"""The viewer's modules and styles."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ecakit_avatar import _springs
from ecakit_core.rig import FACE, JOINTS
from ecakit_drawing import tuning

CDN = "https://cdn.jsdelivr.net"
"""Where three.js comes from unless it `is_bundled`. A page's content security policy must then allow its scripts."""

_PACKAGE = Path(__file__).parent
_STATIC = _PACKAGE / "static"

# Modules that are made from Python's constants, so that the browser cannot come to differ from the other engines.
_GENERATED: dict[str, Mapping[str, Any]] = {
    "rig.js": {"JOINTS": JOINTS, "FACE": FACE},
    "springs.js": vars(_springs),
    "tuning.js": vars(tuning) | {"LAMPS": [lamp._asdict() for lamp in tuning.LAMPS]},
}


def is_bundled() -> bool:
    """Whether npm was there to bundle three.js when ecakit was built."""
    return (_STATIC / "three.js").is_file()


def static_file(name: str) -> bytes | None:
    """A file such as `viewer.js`, or None if there is none. The name may come from the network."""
    if name in _GENERATED:
        return _exported(_GENERATED[name]).encode()
    if name == "three.js" and not is_bundled():
        return _from_cdn().encode()
    return next((path.read_bytes() for path in _STATIC.iterdir() if path.name == name), None)


def _exported(names: Mapping[str, Any]) -> str:
    texts = {name: json.dumps(value, default=np.ndarray.tolist) for name, value in names.items() if name.isupper()}
    return "".join(f"export const {name} = {text};\n" for name, text in texts.items())


def _from_cdn() -> str:
    """The bundle's entry, with each import's address at the CDN, whose `+esm` resolves their own imports too."""
    version = json.loads((_PACKAGE / "package.json").read_bytes())["dependencies"]["three"]
    entry = (_PACKAGE / "three-entry.js").read_text("utf-8").replace("/addons/", "/examples/jsm/")
    return re.sub(r'from "three([^"]*)"', rf'from "{CDN}/npm/three@{version}\1/+esm"', entry)
