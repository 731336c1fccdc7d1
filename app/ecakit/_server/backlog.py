"""Frames that wait for a translator, in bounded memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ecakit_core.col import latest_poses
from ecakit_core.frame import AudioCue, Frame, ObjectPose
from ecakit_core.limits import ServerLimit

Moment = Sequence[Frame]

# Seconds of frames that are kept one by one. A translator that is further behind skips to the present.
_LONGEST = 0.5


class Backlog:
    """Skipping loses poses, and sounds that are over. It keeps every stop, event and object's latest pose."""

    def __init__(self) -> None:
        self._moments: list[Moment] = []

    @property
    def overflowing(self) -> bool:
        """Whether what cannot be skipped has grown past the limit."""
        oldest = self._moments[0] if self._moments else ()
        return sum(len(frame.events) + len(frame.audio) for frame in oldest) > ServerLimit.LONGEST_QUEUE

    def add(self, moment: Moment) -> None:
        self._moments.append(moment)
        if moment[0].time - self._moments[0][0].time > _LONGEST:
            objects = latest_poses(frame for each in self._moments for frame in each)
            self._moments = [[_merged(frames, objects) for frames in zip(*self._moments, strict=True)]]

    def take(self) -> list[Moment]:
        moments, self._moments = self._moments, []
        return moments


def _merged(frames: Sequence[Frame], objects: Mapping[str, tuple[ObjectPose, ...]]) -> Frame:
    last = frames[-1]
    stops: dict[str, AudioCue] = {}
    starts: dict[str, AudioCue] = {}
    for frame in frames:
        for cue in frame.audio:
            if cue.stop:
                stops[cue.name] = cue
                starts.pop(cue.name, None)
            else:
                starts[cue.name] = replace(cue, offset=cue.offset + last.time - frame.time)
    playing = [cue for cue in starts.values() if cue.sound is None or cue.offset < cue.sound.duration]
    return replace(
        last,
        audio=(*stops.values(), *playing),
        objects=objects.get(last.character, ()),
        events=tuple(event for frame in frames for event in frame.events),
    )
