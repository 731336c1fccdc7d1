"""Sending frames to the page, and hearing back from it."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty
from time import monotonic
from typing import Any

from ecakit_core.col import Header
from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_glb import stage_glb
from ecakit_viewer import rigged
from ecakit_web._browser import Browser
from ecakit_web._feed import Feed
from ecakit_web._site import Site

# Seconds for a headless page to start or answer, on a slow and busy machine. A person gets as long as they like.
_PATIENCE = 60.0
# Seconds for which a page may be away, as when it is reloaded, before it counts as closed.
_RELOAD = 2.0
# Seconds for the page to play what it has been sent, once the stream has ended.
_LAST_WORDS = 3.0
_POLL = 0.1


class WebTranslator:
    """With a window the page opens at once. Without, a headless one opens when it is first asked something."""

    def __init__(self, stage: Stage, output: Output) -> None:
        self._output = output
        self._feed = Feed(Header(stage, output.fps))
        self._site = Site(rigged(stage_glb(stage), stage), self._feed)
        self._browser: Browser | None = None
        self._seen: float | None = None
        if output.window:
            print(f"playing in the browser at {self._site.address} (Ctrl-C stops)", file=sys.stderr, flush=True)
            self._browser = Browser(self._site.address, output)

    def apply(self, frames: Sequence[Frame]) -> None:
        self._feed.send(frames)

    def present(self) -> bool:
        """The first call waits until the page shows the stage and may make sound."""
        if self._seen is None and self._hear("ready", None if self._output.window else _PATIENCE) is None:
            return False
        if self._seen is None or self._feed.watched:
            self._seen = monotonic()
        return monotonic() - self._seen < _RELOAD

    def read_back(self) -> ReadBack:
        if self._browser is None:
            self._browser = Browser(self._site.address + "?unseen", self._output)
        if self.present():
            self._feed.ask()
            if held := self._hear("held", _PATIENCE):
                joints = {who: {name: tuple(at) for name, at in own.items()} for who, own in held["joints"].items()}
                objects = {name: tuple(at) for name, at in held["objects"].items()}
                return ReadBack(joints=joints, face=held["face"], objects=objects, sound=held["sound"])
        raise OutputError("the page in the browser has been closed")

    def close(self) -> None:
        watched = self._feed.watched
        self._feed.finish()
        try:
            if watched and self._output.window:
                with suppress(OutputError):
                    self._hear("ended", _LAST_WORDS)
        finally:
            if self._browser is not None:
                self._browser.close()
            self._site.close()

    def _hear(self, kind: str, patience: float | None) -> dict[str, Any] | None:
        """The page's next report of this kind, or None if the user closes the browser first."""
        start = monotonic()
        while self._browser is not None and self._browser.check():
            if patience is not None and monotonic() - start > patience:
                raise OutputError(f"the page in the browser did not answer within {patience:g} s")
            with suppress(Empty):
                report = self._site.reports.get(timeout=_POLL)
                if report.get("kind") == "failed":
                    raise OutputError(f"the browser cannot show the stage: {report.get('message')}")
                if report.get("kind") == kind:
                    return report
        return None
