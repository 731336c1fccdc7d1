"""What a translator that joins late needs to know."""

from collections.abc import Sequence
from dataclasses import replace

from ecakit_core.frame import AudioCue, Frame, ObjectPose


class Present:
    def __init__(self) -> None:
        self._frames: Sequence[Frame] = ()
        self._objects: dict[str, tuple[str, ObjectPose]] = {}
        # By character and name: when each sound began and will end, and its cue.
        self._sounds: dict[tuple[str, str], tuple[float, float, AudioCue]] = {}

    def note(self, frames: Sequence[Frame]) -> None:
        self._frames = frames
        for frame in frames:
            self._objects |= {pose.id: (frame.character, pose) for pose in frame.objects}
            for cue in frame.audio:
                self._sounds.pop((frame.character, cue.name), None)
                if cue.sound and not cue.stop:
                    start = frame.time - cue.offset
                    self._sounds[frame.character, cue.name] = start, start + cue.sound.duration, cue
        if frames and self._sounds:
            self._sounds = {key: sound for key, sound in self._sounds.items() if sound[1] > frames[0].time}

    def frozen(self, time: float) -> tuple[Frame, ...]:
        """The last pose again, in silence, for when no frame could be made."""
        return tuple(
            replace(frame, time=time, audio=tuple(AudioCue(cue.name, stop=True) for cue in frame.audio), objects=())
            for frame in self.frames()
        )

    def frames(self) -> tuple[Frame, ...]:
        return tuple(
            replace(
                frame,
                audio=tuple(
                    replace(cue, offset=frame.time - start)
                    for (character, _), (start, _, cue) in self._sounds.items()
                    if character == frame.character
                ),
                objects=tuple(pose for character, pose in self._objects.values() if character == frame.character),
                events=(),
            )
            for frame in self._frames
        )
