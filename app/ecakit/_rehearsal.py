"""Performing one gesture on its own, to find its faults or to picture it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ecakit._scene import set_stage
from ecakit._scene.reader import Scene
from ecakit._session import DEFAULT_COMPILER
from ecakit._settings import Settings
from ecakit_core.behavior import Block, Gesture
from ecakit_core.feedback import Feedback, Prediction, WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.gesticon import Entry
from ecakit_core.plugin import Compiler, CompilerSettings
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats
from ecakit_registry import Registry

# Frames a second: enough for a quick circle to look round.
_RATE = 60
# Frames. A longer stroke is sampled more thinly.
_MOST_FRAMES = 600
# Seconds to each side of a moment. Eyes that stay shut for most of this time are meant to be, and are not blinking.
_ROUND_A_BLINK = 0.3
# The weight by which the lids are lower than usual in a blink.
_BLINK = 0.1
# Meters. A movement that ends this much farther from its start than its first stop is best told by its end.
_GOES_ON = 0.05
_LIDS = [FACE_INDEX["eyeBlinkLeft"], FACE_INDEX["eyeBlinkRight"]]


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    """A gesture's stroke: every joint's world `rotations` (n, 54, 4) and `places` (n, 54, 3).

    `frame` is its most telling moment, and `moment` that frame's index. `rest` (54, 3) has the places before it began.
    """

    frame: Frame
    moment: int
    rotations: Floats
    places: Floats
    rest: Floats


class Rehearsal:
    """The scene's first character, standing still. Each gesture gets a new compiler, so none colors another."""

    def __init__(self, scene: Scene, settings: Settings, registry: Registry, notify: Callable[[str], None]) -> None:
        self._plugin = registry.compiler(settings.compiler or DEFAULT_COMPILER)
        self.stage = set_stage(scene, settings, notify)

    def faults(self, entry: Entry) -> list[WarningFeedback]:
        """The warnings of the gesture as it is, and with each choice of each parameter."""
        choices = [((each.name, word),) for each in entry.parameters for word, _ in each.choices]
        feedback = (message for given in ((), *choices) for message in self._begin(entry, given)[1])
        return list(dict.fromkeys(message for message in feedback if isinstance(message, WarningFeedback)))

    def take(self, entry: Entry) -> Take:
        """A gesture that cannot be made gives the character at rest."""
        compiler, feedback = self._begin(entry, ())
        timings = [each for message in feedback if isinstance(message, Prediction) for each in message.behaviors]
        syncs = dict(timings[-1].syncs) if timings else {}
        start, stroke, end = (syncs.get(sync, 0.0) for sync in ("strokeStart", "stroke", "strokeEnd"))
        first, last = max(start - _ROUND_A_BLINK, 0.0), end + _ROUND_A_BLINK
        grid = np.linspace(first, last, min(round((last - first) * _RATE), _MOST_FRAMES))
        times = np.unique([0.0, start, stroke, end, *grid])
        frames = list(_frames_at(compiler, times.tolist()))
        rotations, places = self.stage.characters[0].skeleton.pose(
            np.array([frame.rotations for frame in frames]), np.array([frame.root for frame in frames])
        )
        begins, stops, ends = np.searchsorted(times, [start, stroke, end]).tolist()
        gone = np.linalg.norm(places - places[begins], axis=-1).max(-1)
        telling = end if gone[ends] > gone[stops] + _GOES_ON else stroke
        shown = _open_eyed(np.array([frame.face[_LIDS].min() for frame in frames]), times, telling)
        kept = slice(min(begins, shown), max(ends, shown) + 1)
        return Take(frames[shown], shown - kept.start, rotations[kept], places[kept], places[0].copy())

    def _begin(self, entry: Entry, parameters: tuple[tuple[str, str], ...]) -> tuple[Compiler, Sequence[Feedback]]:
        compiler = self._plugin.factory(self.stage, CompilerSettings(idle="none", gestures=(entry,)))
        gesture = Gesture(id=entry.name, lexeme=entry.name, parameters=parameters, location=entry.location)
        compiler.submit(Block("rehearsal", (gesture,), location=entry.location))
        return compiler, compiler.advance(0.0)


def _frames_at(compiler: Compiler, times: Sequence[float]) -> Iterator[Frame]:
    for time in times:
        compiler.advance(time)
        yield compiler.frames()[0]


def _open_eyed(lids: Floats, times: Floats, wanted: float) -> int:
    """The index of the time nearest to the one wanted that is not in a blink."""
    distance = np.abs(times - wanted)
    usual = np.median(lids[distance <= _ROUND_A_BLINK])
    return int(np.where(lids <= usual + _BLINK, distance, np.inf).argmin())
