"""Writing frames to a COL file, their sounds to WAV files, and the objects' models to GLB files."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ecakit_colfile._reader import ColReader
from ecakit_core.col import BinaryEncoder, Header, XmlEncoder
from ecakit_core.errors import InputError, OutputError
from ecakit_core.frame import AudioCue, Frame, ObjectPose
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import SceneObject, Stage

# Characters. With a number and the extension it is well within every file system's limit.
_LONGEST_NAME = 80
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


class ColWriter:
    """On standard output there is no folder for sounds, so the cues keep their names."""

    def __init__(self, stage: Stage, output: Output) -> None:
        self._path = output.path
        binary = self._path is not None and self._path.suffix.lower() == ".colb"
        self._sound_files: dict[str, str] = {}
        self._reader = ColReader(self._path) if self._path else None
        self._taken = set(_WINDOWS_DEVICES)
        self._model_files: dict[str, str] = {}
        stage = replace(stage, objects=tuple(map(self._with_own_model, stage.objects)))
        self._encoder = (BinaryEncoder if binary else XmlEncoder)(Header(stage, output.fps))
        self._stream = self._path.open("wb") if self._path else sys.stdout.buffer
        self._stream.write(self._encoder.start())

    def apply(self, frames: Sequence[Frame]) -> None:
        if path := self._path:
            frames = [self._with_files(frame, path) if frame.audio or frame.objects else frame for frame in frames]
        self._stream.write(self._encoder.encode(frames))
        if not path:
            self._stream.flush()

    def read_back(self) -> ReadBack:
        if self._reader is None:
            raise OutputError("what went to standard output cannot be read back; give the translator a path")
        if not self._stream.closed:
            self._stream.flush()
        return self._reader.read_back({file: cue for cue, file in self._sound_files.items()})

    def close(self) -> None:
        if self._stream.closed:
            return
        try:
            self._stream.write(self._encoder.finish())
            self._stream.flush()
        finally:
            if self._path:
                self._stream.close()

    def _with_files(self, frame: Frame, path: Path) -> Frame:
        poses: list[ObjectPose] = [
            replace(pose, looks=self._with_own_model(pose.looks)) if pose.looks else pose for pose in frame.objects
        ]
        return replace(frame, audio=tuple(self._stored(cue, path) for cue in frame.audio), objects=tuple(poses))

    def _with_own_model(self, looks: SceneObject) -> SceneObject:
        """A recording's models lie beside it, as a reader looks nowhere else."""
        if looks.model is None or self._path is None:
            return looks
        if looks.model not in self._model_files:
            # Most recordings have no model, and do not pay for these imports.
            from ecakit_avatar import model_size
            from ecakit_glb import object_glb

            try:
                data = object_glb(replace(looks, size=model_size(looks.model)))
            except InputError:
                return replace(looks, model=None)
            name = f"{self._path.stem}.models/{self._unused_name(Path(looks.model).stem)}.glb"
            (self._path.parent / name).parent.mkdir(exist_ok=True)
            (self._path.parent / name).write_bytes(data)
            self._model_files[looks.model] = f"./{name}"  # So that no stem is taken for a scheme or a drive.
        return replace(looks, model=self._model_files[looks.model])

    def _stored(self, cue: AudioCue, path: Path) -> AudioCue:
        """The cue under the name of its sound's file."""
        if cue.sound is not None and not cue.stop:
            name = f"{path.stem}.audio/{self._unused_name(cue.name)}.wav"
            file = path.parent / name
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(cue.sound.to_wav())
            self._sound_files[cue.name] = name
        return AudioCue(self._sound_files.get(cue.name, cue.name), cue.offset, cue.stop)

    def _unused_name(self, cue: str) -> str:
        # A cue's name is made of a script's ids, which may be anything, such as "../x".
        last_part = cue.rpartition("/")[2].removesuffix(".wav")
        name = stem = re.sub(r"[^A-Za-z0-9_-]+", "_", last_part).strip("_-")[:_LONGEST_NAME] or "sound"
        number = 1
        while name.lower() in self._taken:  # Some file systems ignore case.
            number += 1
            name = f"{stem}-{number}"
        self._taken.add(name.lower())
        return name
