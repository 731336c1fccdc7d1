"""Collecting frames, and writing them as one animation of the stage's model."""

from itertools import chain

from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_glb import StageModel
from ecakit_gltf._reader import last_pose
from ecakit_takes import Export, Take, required_path


class GlbWriter(Export[Take]):
    def __init__(self, stage: Stage, output: Output) -> None:
        path = required_path(output, ".glb")
        self._model = StageModel(stage, output.size[0] / output.size[1])
        super().__init__(path, Take(stage))

    def _write(self) -> None:
        model, take = self._model, self._take
        model.set_events(take.events)
        for looks in take.looks.values():
            model.add_looks(looks)
        characters = (model.character_tracks(name, tracks) for name, tracks in take.characters.items())
        objects = (model.object_tracks(name, *take.object(name)) for name in take.looks)
        with self._path.open("wb") as file:
            model.write(file, take.times, chain.from_iterable(chain(characters, objects)))

    def _last_pose(self) -> ReadBack:
        return last_pose(self._path.read_bytes())
