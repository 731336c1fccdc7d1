"""Writing one BVH file for each character."""

from collections.abc import Sequence

from ecakit_bvh._motion import Motion
from ecakit_bvh._reader import last_pose
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_takes import Export, files_by_character, required_path


class _Motions(dict[str, Motion]):
    """By character."""

    def add(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self[frame.character].add(frame)

    def close(self) -> None:
        for motion in self.values():
            motion.close()


class BvhWriter(Export[_Motions]):
    def __init__(self, stage: Stage, output: Output) -> None:
        path = required_path(output, ".bvh")
        self._files = files_by_character(stage, path)
        super().__init__(path, _Motions({each.id: Motion(each.skeleton, output.fps) for each in stage.characters}))

    def _write(self) -> None:
        for name, path in self._files.items():
            self._take[name].write(path)

    def _last_pose(self) -> ReadBack:
        return ReadBack(joints={name: last_pose(path.read_text("ascii")) for name, path in self._files.items()})
