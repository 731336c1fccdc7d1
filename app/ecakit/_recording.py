"""A COL file as a performance."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from ecakit._original_col import ORIGINAL_FPS, original_frames
from ecakit._performance import SAME_MOMENT, KeyMoment
from ecakit._refitting import refitted
from ecakit._reporter import Reporter
from ecakit._scene import framed
from ecakit_avatar import AVATARS, load_skeleton
from ecakit_core.col import Decoder, Header, is_original, latest_poses, read_original
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.limits import Limit, check_count
from ecakit_core.rig import Skeleton
from ecakit_core.source import Source
from ecakit_core.speech import Sound
from ecakit_core.stage import Camera, Character, Stage

EXTENSIONS = (".col", ".colb")

# Bytes read at a time.
_CHUNK = 1 << 16
# A recording has no sync points, so a contact sheet shows this many evenly spaced moments.
_KEY_MOMENTS = 12


class Recording:
    """The whole file is checked first, and then streamed. Each frame holds until the next, at any rate of output."""

    def __init__(self, path: Path, reporter: Reporter | None = None) -> None:
        self._path = path
        self._notify = (reporter or Reporter()).notice
        self._original = is_original(next(self._chunks(), b""))
        self._silent: set[str] = set()
        self._latest: dict[str, Frame] = {}
        self._bodies: dict[str, tuple[Skeleton, Skeleton]] = {}
        self._passed: list[Frame] = []  # Those with objects, since the last that was asked for.
        self._time = self.duration = 0.0
        self._stream = (item for item in self._items() if isinstance(item, Frame))
        self._next: Frame | None = None
        if self._original:
            # It has no frames of ours until `restage` brings its skeleton.
            deque(read_original(Source.from_file(path, largest=Limit.MOTION_FILE)), 0)
            self.stage, self.fps = Stage((Character("ada", load_skeleton("mannequin")[1]),)), ORIGINAL_FPS
        else:
            self._survey()

    def restage(self, stage: Stage) -> None:
        """Play on another stage with the same characters."""
        if self._original:
            self.stage = replace(stage, camera=framed(stage, "auto")) if stage.camera == Camera() else stage
            self._survey()
            return
        cast = []
        for old, new in zip(self.stage.characters, stage.characters, strict=True):
            self._bodies[old.id] = old.skeleton, new.skeleton
            cast.append(self._with_avatar(new) if new is old and new.avatar not in AVATARS else new)
        self.stage = replace(stage, characters=tuple(cast))

    def advance(self, time: float) -> None:
        self._time = time
        while (frame := self._next) and frame.time <= time + SAME_MOMENT:
            earlier = self._latest[frame.character]
            self._latest[frame.character] = replace(
                frame,
                audio=(*_later(earlier, frame.time), *(self._with_sound(cue) for cue in frame.audio)),
                events=earlier.events + frame.events,
            )
            self._passed += [frame] if frame.objects else []
            self._next = next(self._stream, None)

    def frames(self) -> Sequence[Frame]:
        frames, objects = [], latest_poses(self._passed)
        for name in (character.id for character in self.stage.characters if character.id in self._latest):
            frame = self._latest[name]
            now = replace(frame, time=self._time, audio=_later(frame, self._time), objects=objects.get(name, ()))
            frames.append(refitted(now, *self._bodies[name]) if name in self._bodies else now)
            self._latest[name] = _pose_only(frame)
        self._passed = []
        return frames

    def key_moments(self) -> Iterator[KeyMoment]:
        for time in sorted(set(np.linspace(0, self.duration, _KEY_MOMENTS).tolist())):
            self.advance(time)
            yield KeyMoment(time)

    def close(self) -> None:
        self._stream.close()

    def _survey(self) -> None:
        """Find the stage, each character's first pose and the end, which waits for sounds that are still playing."""
        sound_ends: dict[str, float] = {}
        for item in self._items():
            if isinstance(item, Header):
                self.stage, self.fps = item.stage, item.fps
                continue
            if item.character not in self._latest:
                self._latest[item.character] = _pose_only(item)
            self.duration = item.time
            for cue in item.audio:
                sound = self._with_sound(cue).sound
                sound_ends[cue.name] = item.time + (sound.duration - cue.offset if sound else 0.0)
        if not self._latest:
            raise InputError("it has no frames", Location(str(self._path)))
        self.duration = max([self.duration, *sound_ends.values()])
        check_count(int(self.duration), Limit.DURATION, "seconds in a recording", Location(str(self._path)))
        self._next = next(self._stream, None)

    def _items(self) -> Iterator[Header | Frame]:
        if self._original:
            for frame in original_frames(self._path, self.stage.characters[0]):
                yield replace(frame, audio=tuple(filter(None, map(self._as_wav, frame.audio))))
            return
        decoder = Decoder(str(self._path), folder=self._path.absolute().parent)
        for chunk in self._chunks():
            yield from decoder.feed(chunk)
        yield from decoder.close()

    def _chunks(self) -> Iterator[bytes]:
        try:
            with self._path.open("rb") as file:
                while chunk := file.read(_CHUNK):
                    yield chunk
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", Location(str(self._path))) from None

    def _with_avatar(self, character: Character) -> Character:
        """Its file where it was, or else beside the recording, as when the two have been moved together."""
        beside = self._path.absolute().parent / re.split(r"[/\\]", character.avatar)[-1]
        for place in (character.avatar, str(beside)):
            # On Windows even looking for a path such as //host/share uses the network.
            if not re.match(r"[/\\]{2}", place) and os.path.isfile(place):  # noqa: PTH113
                with suppress(InputError):  # Whatever draws it says why the mannequin stands in.
                    return replace(character, avatar=load_skeleton(place, notify=self._notify)[0])
                return character
        return replace(character, avatar=beside.name)

    def _as_wav(self, cue: AudioCue) -> AudioCue | None:
        """The original names AIFF files, which were not kept with it."""
        wav = replace(cue, name=re.sub(r"(?i)\.aif[fc]?$", ".wav", cue.name))
        try:
            self._with_sound(wav)
        except InputError:
            if cue.name not in self._silent:
                self._silent.add(cue.name)
                self._notify(f'{self._path}: "{cue.name}" is left out; for sound, put a mono "{wav.name}" beside it')
            return None
        return wav

    def _with_sound(self, cue: AudioCue) -> AudioCue:
        if cue.stop or cue.sound is not None:
            return cue
        where = Location(str(self._path))
        folder = self._path.resolve().parent
        try:
            file = (folder / cue.name).resolve()
            if not file.is_relative_to(folder):
                raise InputError("it is outside the recording's folder")
            if not file.is_file():
                raise InputError("there is no such file; keep a recording and its .audio folder together")
            return replace(cue, sound=Sound.from_wav(file.read_bytes()))
        except (InputError, OSError, ValueError, RuntimeError) as error:
            raise InputError(f'cannot play the sound "{cue.name}": {error}', where) from None


def _pose_only(frame: Frame) -> Frame:
    return replace(frame, audio=(), objects=(), events=())


def _later(frame: Frame, time: float) -> tuple[AudioCue, ...]:
    """The frame's cues as they would be at a later time."""
    return tuple(
        cue if cue.stop else replace(cue, offset=max(0.0, cue.offset + time - frame.time)) for cue in frame.audio
    )
