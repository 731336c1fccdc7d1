"""Plays the frames' audio cues through a game's own audio manager."""

from collections.abc import Sequence
from functools import cache
from itertools import count

from panda3d import core as p3d

from ecakit_core.frame import Frame
from ecakit_core.speech import Sound

# Panda3D caches sounds by file name, so no name is used twice.
_numbers = count()


@cache
def _folder() -> str:
    """A folder in memory: audio managers can seek in a file, but not in raw samples."""
    name = "/ecakit-speech"
    p3d.VirtualFileSystem.get_global_ptr().mount(p3d.VirtualFileMountRamdisk(), name, 0)
    return name


class Speaker:
    def __init__(self, manager: p3d.AudioManager) -> None:
        self._manager = manager
        self._files = p3d.VirtualFileSystem.get_global_ptr()
        # By character and cue.
        self._sounds: dict[tuple[str, str], tuple[p3d.AudioSound, p3d.Filename]] = {}

    def apply(self, frames: Sequence[Frame], volume: float) -> None:
        for key, (sound, _) in list(self._sounds.items()):
            if sound.status() != sound.PLAYING:
                self._stop(key)
        for frame in frames:
            for cue in frame.audio:
                key = frame.character, cue.name
                if key in self._sounds:
                    self._stop(key)
                if not cue.stop and cue.sound is not None and cue.offset < cue.sound.duration:
                    self._start(key, cue.sound, cue.offset)
        for sound, _ in self._sounds.values():
            sound.set_volume(volume)

    def playing(self) -> dict[str, float]:
        """The seconds that each sound is in, by its cue's name."""
        sounds = ((name, sound) for (_, name), (sound, _) in self._sounds.items())
        return {name: sound.get_time() for name, sound in sounds if sound.status() == sound.PLAYING}

    def silence(self) -> None:
        for key in list(self._sounds):
            self._stop(key)

    def _start(self, key: tuple[str, str], samples: Sound, offset: float) -> None:
        file = p3d.Filename.binary_filename(f"{_folder()}/{next(_numbers)}.wav")
        self._files.write_file(file, samples.to_wav(), False)
        sound = self._manager.get_sound(file)
        sound.set_time(offset)
        sound.play()
        self._sounds[key] = sound, file

    def _stop(self, key: tuple[str, str]) -> None:
        sound, file = self._sounds.pop(key)
        sound.stop()
        self._files.delete_file(file)
