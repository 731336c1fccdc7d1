"""The audio cues of one character."""

from itertools import islice

from ecakit_core.frame import AudioCue
from ecakit_core.speech import Sound

_KEPT = 2.0  # Seconds; longer than the slowest frame.


class Sounds:
    """Sounds start and stop between frames; each frame is told what happened since the last."""

    def __init__(self) -> None:
        self._starting: dict[str, tuple[float, Sound]] = {}
        self._stopping: list[str] = []

    def start(self, name: str, time: float, sound: Sound, now: float) -> None:
        # Where nobody asks for frames, sounds that have ended are not kept.
        for old, (began, earlier) in list(islice(self._starting.items(), 2)):
            if began + earlier.duration < now - _KEPT:
                del self._starting[old]
        self._starting[name] = time, sound

    def stop(self, name: str) -> None:
        if self._starting.pop(name, None) is None:
            self._stopping.append(name)

    def cues(self, now: float) -> tuple[AudioCue, ...]:
        if not (self._starting or self._stopping):
            return ()
        cues = [AudioCue(name, stop=True) for name in self._stopping]
        self._stopping = []
        for name in [name for name, (time, _) in self._starting.items() if time <= now + 1e-9]:
            time, sound = self._starting.pop(name)
            cues.append(AudioCue(name, max(now - time, 0.0), sound=sound))
        return tuple(cues)
