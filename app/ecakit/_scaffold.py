"""A new plugin's package, from the templates."""

import re
from pathlib import Path

from ecakit._output.scratch import whole_or_nothing
from ecakit_core.errors import InputError, OutputError, unknown
from ecakit_registry import Registry

_TEMPLATES = Path(__file__).parent / "templates"
# For each kind: its entry-point group, what the template does, and a command that uses it.
_KINDS = {
    "interpreter": (
        "ecakit.interpreters",
        "It reads lines such as `say: Hello` and `wait: 1`.",
        "printf 'say: Hello\\nwait: 1\\n' | ecakit plan - --interpreter {}",
    ),
    "compiler": (
        "ecakit.compilers",
        "It is a puppet that speaks and waits, and warns of anything else.",
        "echo Hello | ecakit render - --compiler {} -o hello.mp4",
    ),
    "tts": (
        "ecakit.tts",
        "It hums, with a phoneme for each letter.",
        "echo Hello | ecakit render - --tts {} -o hello.wav",
    ),
    "translator": (
        "ecakit.translators",
        "It writes each joint's position to a table.",
        "echo Hello | ecakit render - --translator {} -o hello.csv",
    ),
}


def scaffold(kind: str, name: str, parent: Path) -> Path:
    """Write the package into a new folder `name` of `parent`, whole or not at all, and return that folder."""
    if kind not in _KINDS:
        raise InputError(unknown("kind of plugin", kind, _KINDS))
    if not re.fullmatch(r"[A-Za-z](?:[\w-]*[A-Za-z0-9])?", name, re.ASCII):
        raise InputError(f'"{name}" cannot name a package; start with a letter, and use letters, digits, - and _')
    if any((listing.kind, listing.name) == (kind, name) for listing in Registry().listings()):
        raise InputError(f'the {kind} "{name}" is already installed; choose another name')
    folder = parent / name
    if folder.exists():
        raise OutputError(f"{folder} already exists; choose another name, or move it away")
    # The prefixes keep a plugin called `json` or `ogre` from replacing the package of that name.
    stem = re.sub(r"^ecakit[-_]", "", name.lower())
    module = f"ecakit_{stem.replace('-', '_')}_{kind}"
    group, about, usage = _KINDS[kind]
    words = {"NAME": module.replace("_", "-"), "PLUGIN": name, "MODULE": module, "KIND": kind, "GROUP": group}
    words |= {"ABOUT": about, "USAGE": usage.format(name)}
    files = {Path(file.stem): file for file in _TEMPLATES.glob("*.in")}
    files |= {Path(module, file.stem): file for file in (_TEMPLATES / kind).glob("*.in")}
    with whole_or_nothing() as scratch:
        draft = scratch.path_for(folder)
        for path, template in files.items():
            (target := draft / path).parent.mkdir(parents=True, exist_ok=True)
            text = re.sub(r"@([A-Z]+)@", lambda match: words[match[1]], template.read_text(encoding="utf-8"))
            target.write_text(text, encoding="utf-8")
        draft.rename(folder)
    return folder
