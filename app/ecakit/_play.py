"""Performing in real time, with the animation following the sound."""

import os
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from time import sleep
from typing import cast

from ecakit._inputs import open_performance
from ecakit._output.job import drawn_stage
from ecakit._performance import Performance, moments
from ecakit._playback import AudioClock, SilentClock, if_audible
from ecakit._reporter import Reporter
from ecakit._scripts import ScriptLike
from ecakit._session import Session
from ecakit._settings import Presentation, Settings
from ecakit._speech.microphone import RATE as MICROPHONE_RATE
from ecakit._speech.microphone import Microphone
from ecakit_core.errors import OutputError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine, Output, Translator, TranslatorPlugin
from ecakit_core.soundtrack import Soundtrack
from ecakit_core.stage import Stage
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
    """Returns at the end, or when the window is closed. One with no window prints or sends the frames."""
    registry = Registry()
    plugin = choose_translator(registry, presentation.translator)
    with closing(open_performance(inputs, settings, registry, reporter, strict=strict, live=True)) as performance:
        translator, output = open_translator(plugin, performance.stage, performance.fps, presentation, reporter)
        with closing(translator), closing(_open_clock(plugin, reporter)) as clock:
            _run(performance, translator, clock, output)


def follow_microphone(settings: Settings, presentation: Presentation, reporter: Reporter) -> None:
    """The first character's lips follow it until the window is closed. Its sound is not played, as it would howl."""
    registry = Registry()
    plugin = choose_translator(registry, presentation.translator)
    with closing(Microphone()) as microphone, closing(Session(settings, registry, reporter.notice)) as session:
        stream = session.stream(session.stage.characters[0].id, MICROPHONE_RATE, audible=False)
        translator, output = open_translator(plugin, session.stage, None, presentation, reporter)
        with closing(translator):
            translator.apply(session.frames())
            if not show(translator, output):
                return
            reporter.notice("listening to the microphone; Ctrl-C stops")
            microphone.start()
            tick = 0
            while show(translator, output):
                # The microphone is the clock, so the lips cannot drift from it.
                sleep(min(max(0.0, (tick + 1) / output.fps - microphone.time), _LONGEST_SLEEP))
                stream.push(microphone.take())
                if (due := int(microphone.time * output.fps)) == tick:
                    continue
                tick = due
                for message in session.advance(tick / output.fps):
                    if isinstance(message, WarningFeedback):
                        reporter.warning(message)
                translator.apply(session.frames())


def choose_translator(registry: Registry, name: str | None) -> TranslatorPlugin:
    plugin = registry.engine("window") if name is None else registry.translator(name)
    if "window" not in plugin.capabilities and "picture" in plugin.capabilities:
        raise OutputError(f'the translator "{name}" has no window; make a video with it instead: ecakit render')
    return plugin


def plays_own_sound(plugin: TranslatorPlugin) -> bool:
    """Whether its window takes the cues too, as a page in the browser does."""
    return {"window", "sound"} <= plugin.capabilities


def open_translator(
    plugin: TranslatorPlugin, stage: Stage, recorded_fps: float | None, presentation: Presentation, reporter: Reporter
) -> tuple[Translator, Output]:
    window = "window" in plugin.capabilities
    # A page that was asked for can be opened from another machine.
    if window and not has_display() and not (presentation.translator and plays_own_sound(plugin)):
        raise NoWindowError("there is no display for a window; make a video instead: ecakit render FILE -o out.mp4")
    fps = presentation.fps or recorded_fps or (_WINDOW_FPS if window else Output().fps)
    output = Output(fps=fps, size=presentation.size or Output().size, window=window)
    try:
        shown = drawn_stage(stage, output.size, presentation.orbit, reporter) if window else stage
        return plugin.factory(shown, output), output
    except OutputError as error:
        raise NoWindowError(str(error)) from error


def show(translator: Translator, output: Output) -> bool:
    return not output.window or cast(Engine, translator).present()


def _open_clock(plugin: TranslatorPlugin, reporter: Reporter) -> AudioClock | SilentClock:
    return (None if plays_own_sound(plugin) else if_audible(AudioClock, reporter.notice)) or SilentClock()


def _run(performance: Performance, translator: Translator, clock: AudioClock | SilentClock, output: Output) -> None:
    soundtrack = Soundtrack()
    coming = moments(performance, output.fps)
    made, frames = next(coming)
    soundtrack.until(made, frames)
    translator.apply(frames)
    if not show(translator, output):  # The first picture is the slow one, so the clock starts after it.
        return
    ahead: deque[tuple[float, Sequence[Frame]]] = deque()
    more, started = True, False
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
        if not started:  # Only now, or the frames that fell due while the lead was made would come in a burst.
            clock.start()
            started = True
        now = clock.time
        while ahead and ahead[0][0] <= now:
            translator.apply(ahead.popleft()[1])
        if not show(translator, output):
            return
        if ahead:
            sleep(min(max(0.0, ahead[0][0] - clock.time), _LONGEST_SLEEP))
