"""Piper's voices by name: the user's own files, and some of those published at huggingface.co."""

import json
import os
import re
from pathlib import Path

from ecakit_core.speech import Voice

VARIABLE = "ECAKIT_PIPER_VOICES"
DEFAULT = "en_US-ljspeech-medium"

_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_WOMEN = (
    DEFAULT,
    "en_US-amy-medium",
    "en_US-kristin-medium",
    "en_US-lessac-medium",
    "en_GB-cori-high",
    "en_GB-alba-medium",
    "de_DE-kerstin-low",
    "fr_FR-siwis-medium",
    "it_IT-paola-medium",
    "nl_BE-nathalie-medium",
    "pl_PL-gosia-medium",
    "ru_RU-irina-medium",
    "zh_CN-huayan-medium",
)
_MEN = (
    "en_US-john-medium",
    "en_US-joe-medium",
    "en_US-ryan-medium",
    "en_GB-alan-medium",
    "de_DE-thorsten-medium",
    "es_ES-davefx-medium",
    "fr_FR-tom-medium",
    "it_IT-riccardo-x_low",
    "pl_PL-darkman-medium",
    "pt_BR-faber-medium",
    "ru_RU-dmitri-medium",
)


def _language(name: str) -> str:
    return name.partition("-")[0].replace("_", "-").lower()


_PUBLISHED = {
    name: Voice(name, _language(name), "female" if name in _WOMEN else "male", "adult") for name in (*_WOMEN, *_MEN)
}


def voices() -> tuple[Voice, ...]:
    """The default, then the user's own, then the other published ones. Needs no network."""
    own = {name: _PUBLISHED.get(name) or _described(name, path) for name, path in local_models().items()}
    return tuple(({DEFAULT: _PUBLISHED[DEFAULT]} | own | _PUBLISHED).values())


def local_models() -> dict[str, Path]:
    """By name. Where two have the same name, the one that is listed first."""
    models: dict[str, Path] = {}
    for entry in filter(None, os.environ.get(VARIABLE, "").split(os.pathsep)):
        place = Path(entry).expanduser().absolute()
        for path in sorted(place.rglob("*.onnx")) if place.is_dir() else [place] * place.is_file():
            models.setdefault(path.stem, path)
    return models


def published_file(name: str) -> str | None:
    """Where the repository has the model of this name, if the name has the form of a published one."""
    found = _NAME.fullmatch(name)
    return f"{found[2]}/{found[1]}/{found[3]}/{found[4]}/{name}.onnx" if found else None


def _described(name: str, model: Path) -> Voice:
    try:
        config = json.loads(Path(f"{model}.json").read_bytes())
        return Voice(
            name, (config.get("language", {}).get("code") or config["espeak"]["voice"]).replace("_", "-").lower()
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        # Using the voice says what is wrong with it.
        return Voice(name, "und")
