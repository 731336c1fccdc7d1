"""Which files an item reads, and the key that changes when they or its settings do.

Files are found by the names quoted in other files, and not by reading each language, so that this works for a plugin's
language too, and a batch with nothing left to do starts no worker.
"""

import hashlib
import html
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from urllib.parse import unquote

from ecakit._batch.model import Item, Products
from ecakit._speech.files import SOUND_SUFFIXES
from ecakit_core.errors import InputError
from ecakit_core.source import Source

_QUOTING = (".bml", ".xml", ".murml", ".fml", ".txt", ".toml", ".gltf", ".x3d", ".col", ".jsonl")
_QUOTED = re.compile(r"""(?="([^"\n<>]{1,250})"|'([^'\n<>]{1,250})')""")
_HAS_EXTENSION = re.compile(r".+\.[a-z]\w{1,7}", re.IGNORECASE)
# A sound's transcript and phoneme files.
_BESIDE_SOUND = (".txt", ".TextGrid", ".textgrid", ".pho", ".ltf", ".lff", ".tsv", ".json", ".bml", ".xml")
# A model's corrections, and a voice's settings.
_AFTER_NAME = (".toml", ".json")
_GESTURES = (".xml", ".bvh", ".gltf", ".glb", ".fbx")
_CHOICES_OF_FILES = ("scene", "avatar", "voice", "background", "gestures", "rules")


def digest_of(file: str | Path) -> str:
    """Empty for a file that cannot be read."""
    with suppress(OSError), Path(file).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""


class Inputs:
    """Reads each file once, however many items use it. What is in the folder `output` is nobody's input by chance."""

    def __init__(self, output: Path) -> None:
        self._output = os.path.realpath(output)
        self._digests: dict[Path, str] = {}
        self._named: dict[Path, list[Path]] = {}

    def of(self, item: Item) -> dict[str, str]:
        """Each file's digest, by its path."""
        found: dict[Path, str] = {}
        for roots in self._roots(item).values():
            found |= self._closure(roots)
        return {str(path): digest for path, digest in found.items()}

    def key(self, item: Item, products: Products) -> str:
        """Stored in the record, so its recipe is part of that format.

        A file counts by its content and not its path, so a study can be moved. A choice that is left at its default
        does not count, so a later version may add choices.
        """
        facts: dict[str, object] = {"extension": products.extension}
        for choices, plain in (
            (item.settings, type(item.settings)()),
            (item.presentation, type(item.presentation)()),
            (products, Products(extension=products.extension)),
        ):
            chosen = {each.name: getattr(choices, each.name) for each in fields(choices)}
            facts |= {name: value for name, value in chosen.items() if value != getattr(plain, name)}
        for role, roots in self._roots(item).items():
            if digests := list(self._closure(roots).values()):
                facts[role] = digests
        if isinstance(item.script, Source):
            facts["text"] = item.script.text
        return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()

    def _roots(self, item: Item) -> dict[str, list[Path]]:
        script = item.script
        quoted = _with_take(script) if isinstance(script, Path) else _quoted(script.text, Path(script.name))
        roots = {"script": list(quoted)}
        for role in _CHOICES_OF_FILES:
            value = getattr(item.presentation if role == "background" else item.settings, role)
            paths = [Path(each) for each in (value if isinstance(value, tuple) else [value]) if each]
            folders = [file for path in paths if role == "gestures" for file in self._gestures_in(path)]
            roots[role] = [*(file for path in paths for file in _with_take(path)), *folders]
        return roots

    def _closure(self, roots: list[Path]) -> dict[Path, str]:
        found: dict[Path, str] = {}
        seen, waiting = set(), list(roots)
        for path in waiting:
            if _is_file(path) and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                if path not in self._digests:
                    self._digests[path], self._named[path] = digest_of(path), list(self._named_by(path))
                found[path] = self._digests[path]
                waiting += self._named[path]
        return found

    def _named_by(self, file: Path) -> Iterator[Path]:
        suffix = file.suffix.lower()
        if suffix in SOUND_SUFFIXES:
            yield from (file.with_suffix(each) for each in _BESIDE_SOUND)
        elif suffix in _QUOTING:
            with suppress(InputError):
                text = Source.from_file(file).text
                yield from _quoted(text, file)
                for name in _names(text) if suffix == ".toml" else ():
                    yield from self._gestures_in(file.parent / name)
        elif suffix == ".colb":
            yield from sorted(file.with_suffix(".audio").glob("*"))
        else:
            yield from (file.with_name(file.name + each) for each in _AFTER_NAME)

    def _gestures_in(self, folder: Path) -> list[Path]:
        with suppress(OSError, ValueError):
            if os.path.realpath(folder) != self._output:
                return sorted(each for each in folder.iterdir() if each.suffix.lower() in _GESTURES)
        return []


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(html.unescape(double or single) for double, single in _QUOTED.findall(text)))


def _quoted(text: str, file: Path) -> Iterator[Path]:
    """The files that a text names. SmartBody's scripts leave out a sound's extension."""
    for name in _names(text):
        if _HAS_EXTENSION.match(name):
            paths = [*_with_take(file.parent / name), file.parent / unquote(name)]
        else:
            paths = [file.parent / (name + suffix) for suffix in SOUND_SUFFIXES]
        yield from filter(_is_file, paths)


def _with_take(path: Path) -> tuple[Path, Path]:
    """`library.glb#Wave` may be a file, or a take in one."""
    return path, Path(str(path).rpartition("#")[0] or path)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path's raises for a name that is too long.
