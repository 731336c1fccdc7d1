"""The audio cues of one character."""

from itertools import count, filterfalse, islice

from ecakit_core.frame import AudioCue
from ecakit_core.speech import Sound

_KEPT = 2.0  # Seconds; longer than the slowest frame.
_MOST_NAMES = 4096  # That are remembered. After so many, every name has a number.


class SoundNames:
    """A name for each sound that no other has had, since a recording keeps each in a file of that name."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}
        self._numbers = count(1)

    def unique(self, wanted: str) -> str:
        if len(self._uses) >= _MOST_NAMES:
            return next(filterfalse(self._uses.__contains__, (f"{wanted}_{number}" for number in self._numbers)))
        name = wanted
        while name in self._uses:
            self._uses[wanted] += 1
            name = f"{wanted}-{self._uses[wanted]}"
        self._uses[name] = 1
        return name


class Sounds:
    """Sounds start and stop between frames; each frame is told what happened since the last."""

    def __init__(self, names: SoundNames) -> None:
        self._names = names
        self._streamed: dict[str, float] = {}  # When each piece ends.
        self._starting: dict[str, tuple[float, Sound]] = {}
        self._stopping: list[str] = []

    def start(self, name: str, time: float, sound: Sound, now: float) -> str:
        """Returns the name that the sound was given."""
        self._start(name := self._names.unique(name), time, sound, now)
        return name

    def stream(self, name: str, time: float, sound: Sound, now: float) -> None:
        for old, end in list(islice(self._streamed.items(), 2)):
            if end < now:
                del self._streamed[old]
        self._streamed[name] = time + sound.duration
        self._start(name, time, sound, now)

    def hush(self, now: float) -> None:
        """Stop all streamed sound."""
        for name, end in self._streamed.items():
            if end > now:
                self.stop(name)
        self._streamed.clear()

    def _start(self, name: str, time: float, sound: Sound, now: float) -> None:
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
