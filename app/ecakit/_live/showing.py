"""Showing a live realizer with a translator, and playing its sound, without either holding up the frames."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from queue import Empty, SimpleQueue

from ecakit._play import choose_translator, open_translator, plays_own_sound, show
from ecakit._playback import CuePlayer, if_audible
from ecakit._realizer import Step
from ecakit._reporter import Reporter
from ecakit._settings import Presentation
from ecakit_core.errors import EcakitError, OutputError
from ecakit_core.frame import Frame
from ecakit_core.hosting import Host
from ecakit_core.stage import Stage
from ecakit_registry import Registry

AUTOMATIC = "auto"
# Seconds for an engine to open its window with the first picture, and to draw any other.
_PATIENCE_TO_OPEN, _PATIENCE = 180.0, 30.0

_Moment = Sequence[Frame]


class Screen:
    """A translator at work. One that draws is in a process of its own, where it has the main thread."""

    def __init__(self, name: str | None, stage: Stage, fps: float) -> None:
        plugin = choose_translator(Registry(), name)
        self._translator, self._output = open_translator(plugin, stage, fps, Presentation(translator=name), Reporter())

    def show(self, moments: Sequence[_Moment]) -> bool:
        """False once the user has closed the window."""
        for moment in moments:
            happens = any(frame.audio or frame.objects or frame.events for frame in moment)
            if happens or moment is moments[-1] or not self._output.window:
                self._translator.apply(moment)
        return show(self._translator, self._output)

    def close(self) -> None:
        self._translator.close()


class Showing:
    """It is open, with its first picture drawn, once it is made. `on_end` is called on its thread, with any error."""

    def __init__(
        self, name: str, stage: Stage, fps: float, first: _Moment, on_end: Callable[[EcakitError | None], object]
    ) -> None:
        chosen = None if name == AUTOMATIC else name
        plugin = choose_translator(Registry(), chosen)
        self._on_end = on_end
        self._moments: SimpleQueue[_Moment | None] = SimpleQueue()
        self._show: Callable[[Sequence[_Moment]], bool]
        with ExitStack() as stack:
            if "picture" in plugin.capabilities:
                target, arguments = f"{__name__}:Screen", (chosen, stage, fps)
                host = Host(target, *arguments, name="the window", error=OutputError, start_timeout=_PATIENCE_TO_OPEN)
                stack.enter_context(host).call("show", [first], timeout=_PATIENCE_TO_OPEN)
                self._show = lambda moments: bool(host.call("show", moments, timeout=_PATIENCE))
            else:
                self._show = stack.enter_context(closing(Screen(chosen, stage, fps))).show
            self._player = None if plays_own_sound(plugin) else if_audible(CuePlayer, Reporter().notice)
            if self._player:
                stack.callback(self._player.close)
            self._opened = stack.pop_all()
        self._thread = threading.Thread(target=self._run, name="ecakit-translator", daemon=True)
        self._thread.start()

    def take(self, step: Step) -> None:
        if self._player:
            self._player.apply(step.frames)
        self._moments.put(step.frames)

    def close(self) -> None:
        self._moments.put(None)
        self._thread.join()
        self._opened.close()

    def _run(self) -> None:
        try:
            while True:
                taken = self._waiting()
                moments = [moment for moment in taken if moment]
                if (moments and not self._show(moments)) or taken[-1] is None:
                    break
        except Exception as error:  # noqa: BLE001 - Whoever waits for the window must hear of it.
            failure = error if isinstance(error, EcakitError) else OutputError(f"the translator failed: {error!r}")
            self._on_end(failure)
        else:
            self._on_end(None)

    def _waiting(self) -> list[_Moment | None]:
        taken = [self._moments.get()]
        try:
            while taken[-1] is not None:
                taken.append(self._moments.get_nowait())
        except Empty:
            pass
        return taken
