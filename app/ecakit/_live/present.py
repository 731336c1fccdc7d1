"""What a translator that joins late needs to know."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ecakit_core.col import latest_poses
from ecakit_core.frame import AudioCue, Frame, ObjectPose


class Present:
    def __init__(self) -> None:
        self._frames: Sequence[Frame] = ()
        self._objects: Mapping[str, tuple[ObjectPose, ...]] = {}
        # By character and name: when each sound began and will end, and its cue.
        self._sounds: dict[tuple[str, str], tuple[float, float, AudioCue]] = {}

    def note(self, frames: Sequence[Frame]) -> None:
        if any(frame.objects for frame in frames):
            known = (replace(frame, objects=self._objects.get(frame.character, ())) for frame in self._frames)
            self._objects = latest_poses([*known, *frames])
        self._frames = frames
        for frame in frames:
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
                objects=self._objects.get(frame.character, ()),
                events=(),
            )
            for frame in self._frames
        )
