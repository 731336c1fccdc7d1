"""Which Python has pivy. Listing plugins asks, so this looks at files and starts nothing."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

SETTING = "ECAKIT_INVENTOR_PYTHON"
INSTALL_HINT = (
    f"sudo apt install python3-pivy libegl1 libgl1 libgl1-mesa-dri (or set {SETTING} to a Python that has pivy)"
)

_SYSTEM = Path("/usr")
# Debian's place for packages, then Fedora's, Arch's and openSUSE's.
_PLACES = ("lib/python3/dist-packages", "lib64/python3*/site-packages", "lib/python3*/site-packages")


def find_python() -> str | None:
    """Ours if it has pivy, else the user's choice, else the system's if that has it.

    The user's choice is not checked here, so that a wrong one gets its own message when it is started.
    """
    if find_spec("pivy") is not None:
        return sys.executable
    if chosen := os.environ.get(SETTING):
        return chosen
    python = _SYSTEM / "bin/python3"
    has_pivy = any(next(_SYSTEM.glob(f"{place}/pivy"), None) for place in _PLACES)
    return str(python) if has_pivy and python.exists() else None
