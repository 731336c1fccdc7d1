"""An export's file, and those that go beside it."""

import re
from collections.abc import Sequence
from pathlib import Path

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output
from ecakit_core.soundtrack import WavWriter
from ecakit_core.stage import Stage

# Characters of an id in a file's name, which leaves most of a file system's limit to the user.
_LONGEST_ID = 40


def required_path(output: Output, extension: str) -> Path:
    if output.path is None:
        raise OutputError(f"this translator writes a file; name one: ecakit render FILE -o out{extension}")
    return output.path


def files_by_character(stage: Stage, path: Path) -> dict[str, Path]:
    """For a format that holds one body: the first character has `talk.bvh`, and another `talk.ben.bvh`."""
    files = {character.id: path for character in stage.characters[:1]}
    taken: set[str] = set()
    for number, character in enumerate(stage.characters[1:], 2):
        name = re.sub(r"[^\w-]+", "_", character.id)[:_LONGEST_ID]
        while name.casefold() in taken:  # Some file systems ignore case.
            name += f"-{number}"
        taken.add(name.casefold())
        files[character.id] = path.with_name(f"{path.stem}.{name}{path.suffix}")
    return files


class SoundFile:
    """Everyone's sound as `talk.wav` beside `talk.glb`. A silent performance leaves no file."""

    def __init__(self, beside: Path) -> None:
        self.path = beside.with_suffix(".wav")
        self.heard = False
        self._writer = WavWriter(self.path)

    def apply(self, frames: Sequence[Frame]) -> None:
        if frames:
            self.heard |= any(cue.sound is not None for frame in frames for cue in frame.audio)
            self._writer.apply(frames)

    def close(self) -> None:
        self._writer.close()
        if not self.heard:
            self.path.unlink(missing_ok=True)
