"""Plays the performance with three.js, on a page of its own in the browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import TranslatorPlugin, hookimpl
from ecakit_web._chromium import find_chromium

if TYPE_CHECKING:
    from ecakit_core.plugin import Output, Translator
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    # Any browser can play the sound, but only a headless Chromium is there to be asked about the pose.
    inspected = {"face", "joints", "objects"} if find_chromium() else set()
    return TranslatorPlugin(
        summary="three.js: a page in the browser, with sound",
        capabilities=frozenset({"sound", "window", *inspected}),
        factory=_open,
        preference=-1.0,
    )


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_web._translator import WebTranslator

    return WebTranslator(stage, output)
