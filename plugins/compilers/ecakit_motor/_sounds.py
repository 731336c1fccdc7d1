"""The audio cues of one character."""

from ecakit_core.frame import AudioCue
from ecakit_core.speech import Sound


class Sounds:
    """Sounds start and stop between frames; each frame is told what happened since the last."""

    def __init__(self) -> None:
        self._starting: dict[str, tuple[float, Sound]] = {}
        self._stopping: list[str] = []

    def start(self, name: str, time: float, sound: Sound) -> None:
        # Where nobody asks for frames, sounds that have ended are not kept.
        self._starting = {key: (at, old) for key, (at, old) in self._starting.items() if at + old.duration > time - 1}
        self._starting[name] = time, sound

    def stop(self, name: str) -> None:
        if self._starting.pop(name, None) is None:
            self._stopping.append(name)

    def cues(self, now: float) -> tuple[AudioCue, ...]:
        if not (self._starting or self._stopping):
            return ()
        cues = [AudioCue(name, stop=True) for name in self._stopping]
        cues += [AudioCue(name, max(now - time, 0.0), sound=sound) for name, (time, sound) in self._starting.items()]
        self._starting, self._stopping = {}, []
        return tuple(cues)
