"""Writing one table for each character, a row to a frame."""

import csv
from collections.abc import Sequence
from contextlib import ExitStack, closing

from ecakit_arkit._layout import HEADINGS, row
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_takes import ARKIT, SPOKEN, SoundFile, capitalized, files_by_character, required_path


class FaceWriter:
    def __init__(self, stage: Stage, output: Output) -> None:
        path = required_path(output, ".csv")
        self._paths = files_by_character(stage, path)
        with ExitStack() as opened:
            self._sound = opened.enter_context(closing(SoundFile(path)))
            self._files = {
                name: opened.enter_context(each.open("w", encoding="ascii")) for name, each in self._paths.items()
            }
            self._opened = opened.pop_all()
        for file in self._files.values():
            print(*HEADINGS, sep=",", file=file)

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            print(*row(frame), sep=",", file=self._files[frame.character])
        self._sound.apply(frames)

    def read_back(self) -> ReadBack:
        """Leaves out the shapes that speech is mixed into, whose columns are not the frames' weights."""
        face = {}
        for name, path in self._paths.items():
            self._files[name].flush()
            for last in list(csv.DictReader(path.read_text("ascii").splitlines()))[-1:]:
                face[name] = {shape: float(last[capitalized(shape)]) for shape in ARKIT if shape not in SPOKEN}
        return ReadBack(face=face)

    def close(self) -> None:
        self._opened.close()
