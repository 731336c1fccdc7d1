"""Which translator makes a file and on what background, or why none can."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ecakit._output import captions
from ecakit._settings import Presentation
from ecakit_core.errors import InputError, OutputError, PluginError
from ecakit_core.plugin import TranslatorPlugin
from ecakit_registry import Registry

if TYPE_CHECKING:
    from ecakit._output.background import Background

VIDEO_HINT = 'pip install av (or pip install ".[video]" in the ecakit checkout)'

_WITH_ALPHA = (".webm", ".mov")
VIDEOS = (*_WITH_ALPHA, ".mp4")
_DRAWN = (".gif", *VIDEOS, ".png")
_UNDRAWN = (".wav", *captions.EXTENSIONS)


def choose(registry: Registry, output: Path | None, presentation: Presentation) -> tuple[str, TranslatorPlugin | None]:
    """Which of ecakit's own kinds of file to make, if any, and the translator that it takes."""
    extension = output.suffix.lower() if output else ""
    name = presentation.translator
    if presentation.at is not None and extension != ".png":
        raise InputError("--at makes one still, so the output must be a .png file")
    if name is None:
        if extension in _UNDRAWN:
            return extension, None
        plugin = registry.engine("picture") if extension in _DRAWN else registry.translator_for(extension)
        if plugin is None:
            listed = (listing.plugin for listing in registry.listings("translator"))
            others = [e for each in listed if isinstance(each, TranslatorPlugin) for e in each.extensions]
            known = ", ".join(dict.fromkeys([*_DRAWN, *_UNDRAWN, *others]))
            raise OutputError(f"cannot tell what to write to {output}: its name must end in one of {known}")
    else:
        plugin = registry.translator(name)
    if extension in plugin.extensions:
        return "", plugin
    play = f"ecakit play FILE --translator {name}"
    if "live" in plugin.capabilities:
        raise OutputError(f'the translator "{name}" sends in real time; use: {play}')
    if "picture" in plugin.capabilities and extension in _DRAWN:
        if extension in VIDEOS and find_spec("av") is None:
            raise PluginError(f"video needs PyAV, which is not installed; to get it: {VIDEO_HINT}")
        return extension, plugin
    if extension in (*_DRAWN, *_UNDRAWN) or plugin.capabilities & {"picture", "window"}:
        writes = [*(_DRAWN if "picture" in plugin.capabilities else ()), *plugin.extensions]
        cause = f'the translator "{name}" cannot write {output or "to standard output"}'
        remedy = f"it writes {', '.join(writes)}" if writes else f"leave out --translator, or use: {play}"
        raise OutputError(f"{cause}; {remedy}")
    return "", plugin


def choose_background(kind: str, plugin: TranslatorPlugin | None, presentation: Presentation) -> Background | None:
    """None is the engine's own studio."""
    if presentation.background is None and kind not in _WITH_ALPHA:
        return None
    from ecakit._output.background import TRANSPARENT, read_background  # It imports Pillow.

    if plugin is None or kind not in _DRAWN:
        raise InputError(f"--background is for pictures, so the output must be one of {', '.join(_DRAWN)}")
    background = read_background(TRANSPARENT if presentation.background is None else presentation.background)
    if background is None:
        return None
    if "alpha" not in plugin.capabilities:
        raise OutputError("this engine cannot leave out its backdrop; use another, or --background studio")
    if background.transparent and kind == ".mp4":
        raise OutputError("an .mp4 file cannot be transparent; write .webm or .mov, or give a color or an opaque image")
    if background.transparent and kind == ".png" and presentation.at is None:
        raise InputError("a contact sheet cannot be transparent; add --at SECONDS for one still")
    return background
