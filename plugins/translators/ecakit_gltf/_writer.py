"""Collecting frames, and writing them as one animation of the stage's model."""

from collections.abc import Sequence

from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_glb import StageModel
from ecakit_gltf._reader import last_pose
from ecakit_takes import SoundFile, Take, required_path


class GlbWriter:
    def __init__(self, stage: Stage, output: Output) -> None:
        self._stage, self._path = stage, required_path(output, ".glb")
        self._model = StageModel(stage, output.size[0] / output.size[1])
        self._take = Take(stage)
        self._sound = SoundFile(self._path)

    def apply(self, frames: Sequence[Frame]) -> None:
        self._take.add(frames)
        self._sound.apply(frames)

    def read_back(self) -> ReadBack:
        self._write()
        return last_pose(self._path.read_bytes())

    def close(self) -> None:
        self._sound.close()
        self._write()

    def _write(self) -> None:
        if self._take.times:
            for character in self._stage.characters:
                self._model.move_character(character.id, *self._take.character(character.id))
            for track in self._take.objects().values():
                self._model.move_object(*track)
            self._model.set_events(self._take.events)
        self._path.write_bytes(self._model.to_bytes(self._take.times))
