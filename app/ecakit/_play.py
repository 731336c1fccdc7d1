"""Performing in real time, with the animation following the sound."""

import os
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from time import sleep
from typing import cast

from ecakit._inputs import open_performance
from ecakit._output.soundtrack import Soundtrack
from ecakit._performance import Performance, moments
from ecakit._playback import AudioClock, SilentClock
from ecakit._render import drawn_stage
from ecakit._reporter import Reporter
from ecakit._scripts import ScriptLike
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine, Output, Translator
from ecakit_registry import Registry

# Seconds by which frames and sound are made ahead of the clock, so that a slow picture leaves no gap in the sound.
_LEAD = 0.5
_WINDOW_FPS = 60.0
# Seconds. A window must take its input this often even when no frame is due.
_LONGEST_SLEEP = 0.02


class NoWindowError(OutputError):
    """The window could not be opened."""


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def play(
    inputs: Sequence[ScriptLike],
    settings: Settings,
    presentation: Presentation,
    reporter: Reporter,
    *,
    strict: bool = False,
) -> None:
    """Returns at the end, or when the window is closed. A translator with no window writes to standard output."""
    registry = Registry()
    name = presentation.translator
    plugin = registry.engine("window") if name is None else registry.translator(name)
    window = "window" in plugin.capabilities
    if not window and "picture" in plugin.capabilities:
        raise OutputError(f'the translator "{name}" has no window; make a video with it instead: ecakit render')
    with closing(open_performance(inputs, settings, registry, reporter, strict=strict, live=True)) as performance:
        if window and not has_display():
            raise NoWindowError("there is no display for a window; make a video instead: ecakit render FILE -o out.mp4")
        fps = presentation.fps or performance.fps or (_WINDOW_FPS if window else Output().fps)
        output = Output(fps=fps, size=presentation.size or Output().size, window=window)
        stage = performance.stage
        try:
            translator = plugin.factory(
                drawn_stage(stage, output.size, presentation.orbit, reporter) if window else stage, output
            )
        except OutputError as error:
            raise NoWindowError(str(error)) from error
        with closing(translator), closing(_open_clock(reporter)) as clock:
            _run(performance, translator, clock, output)


def _open_clock(reporter: Reporter) -> AudioClock | SilentClock:
    try:
        return AudioClock()
    except OutputError as error:
        reporter.notice(f"playing without sound: {error}")
        return SilentClock()


def _run(performance: Performance, translator: Translator, clock: AudioClock | SilentClock, output: Output) -> None:
    def show() -> bool:
        return not output.window or cast(Engine, translator).present()

    soundtrack = Soundtrack()
    coming = moments(performance, output.fps)
    made, frames = next(coming)
    soundtrack.until(made, frames)
    translator.apply(frames)
    if not show():  # The first picture is the slow one, so the clock starts after it.
        return
    ahead: deque[tuple[float, Sequence[Frame]]] = deque()
    clock.start()
    more = True
    while more or ahead:
        now = clock.time
        while more and made < now + _LEAD:
            if moment := next(coming, None):
                ahead.append(moment)
                made, frames = moment
                clock.queue(soundtrack.until(made, frames))
            else:
                more = False
                clock.queue(soundtrack.until(made + _LEAD))  # Silence, on which the clock reaches the last frame.
        now = clock.time
        while ahead and ahead[0][0] <= now:
            translator.apply(ahead.popleft()[1])
        if not show():
            return
        if ahead:
            sleep(min(max(0.0, ahead[0][0] - clock.time), _LONGEST_SLEEP))
