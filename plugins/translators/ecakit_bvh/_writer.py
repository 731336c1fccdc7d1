"""Writing one BVH file for each character."""

from collections.abc import Sequence

from ecakit_bvh._motion import Motion
from ecakit_bvh._reader import last_pose
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_takes import SoundFile, files_by_character, required_path


class BvhWriter:
    def __init__(self, stage: Stage, output: Output) -> None:
        path = required_path(output, ".bvh")
        self._files = files_by_character(stage, path)
        self._motions = {character.id: Motion(character.skeleton, output.fps) for character in stage.characters}
        self._sound = SoundFile(path)

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self._motions[frame.character].add(frame)
        self._sound.apply(frames)

    def read_back(self) -> ReadBack:
        self._write()
        return ReadBack(joints={name: last_pose(path.read_text("ascii")) for name, path in self._files.items()})

    def close(self) -> None:
        self._sound.close()
        self._write()

    def _write(self) -> None:
        for name, path in self._files.items():
            path.write_text(self._motions[name].text(), "ascii")
