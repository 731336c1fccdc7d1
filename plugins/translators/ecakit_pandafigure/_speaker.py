"""Plays the frames' audio cues through a game's own audio manager."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from panda3d import core as p3d

from ecakit_core.frame import Frame
from ecakit_core.speech import Sound

# Seconds by which sound may lead or lag the lips: about where viewers begin to notice.
_SLACK = 0.08
# Frames in a row that must be out of step before the sound jumps. After one slow frame a game's clock catches up.
_PATIENCE = 3

# Panda3D caches sounds by file name, so no name is used twice.
_numbers = count()


@cache
def _folder() -> str:
    """A folder in memory: audio managers can seek in a file, but not in raw samples."""
    name = "/ecakit-speech"
    p3d.VirtualFileSystem.get_global_ptr().mount(p3d.VirtualFileMountRamdisk(), name, 0)
    return name


@dataclass
class _Speech:
    """`start` is on the frames' clock. `astray` counts the last frames that the sound was out of step with."""

    sound: p3d.AudioSound
    file: p3d.Filename
    start: float
    astray: int = 0

    @property
    def playing(self) -> bool:
        return bool(self.sound.status() == self.sound.PLAYING)

    def play(self, time: float) -> None:
        self.sound.set_time(time - self.start)
        self.sound.play()
        self.astray = 0

    def follow(self, time: float) -> None:
        self.astray = self.astray + 1 if abs(self.start + self.sound.get_time() - time) > _SLACK else 0
        if self.astray >= _PATIENCE:
            self.play(time)


class Speaker:
    """The frames lead: a sound that has drifted from them jumps to their time."""

    def __init__(self, manager: p3d.AudioManager) -> None:
        self._manager = manager
        self._files = p3d.VirtualFileSystem.get_global_ptr()
        # By character and cue.
        self._speeches: dict[tuple[str, str], _Speech] = {}

    def apply(self, frames: Sequence[Frame], volume: float) -> None:
        times = {frame.character: frame.time for frame in frames}
        for key, speech in list(self._speeches.items()):
            if not speech.playing:
                self._stop(key)
            elif key[0] in times:
                speech.follow(times[key[0]])
        for frame in frames:
            for cue in frame.audio:
                key = frame.character, cue.name
                if key in self._speeches:
                    self._stop(key)
                if not cue.stop and cue.sound is not None and cue.offset < cue.sound.duration:
                    self._speeches[key] = self._load(cue.sound, frame.time - cue.offset)
                    self._speeches[key].play(frame.time)
        for speech in self._speeches.values():
            speech.sound.set_volume(volume)

    def playing(self) -> dict[str, float]:
        """The seconds that each sound is in, by its cue's name."""
        return {name: speech.sound.get_time() for (_, name), speech in self._speeches.items() if speech.playing}

    def silence(self) -> None:
        for key in list(self._speeches):
            self._stop(key)

    def _load(self, samples: Sound, start: float) -> _Speech:
        file = p3d.Filename.binary_filename(f"{_folder()}/{next(_numbers)}.wav")
        self._files.write_file(file, samples.to_wav(), False)
        return _Speech(self._manager.get_sound(file), file, start)

    def _stop(self, key: tuple[str, str]) -> None:
        speech = self._speeches.pop(key)
        speech.sound.stop()
        self._files.delete_file(speech.file)
