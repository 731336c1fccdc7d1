"""Opening a translator in the way that ecakit would."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol, cast

import numpy as np

from ecakit_conformance._check import Failure, Subject, expect_type
from ecakit_conformance._comparison import Picture
from ecakit_conformance._translator.streams import FPS, Stream, body_stream
from ecakit_core.frame import Frame
from ecakit_core.plugin import Engine, Inspectable, Output, ReadBack, TranslatorPlugin
from ecakit_core.stage import Stage

# Pixels. An arm is about 25 wide, so a pixel's doubt along the outline costs the overlap about 0.01.
SIZE = (640, 480)


class Opened(Engine, Inspectable, Protocol):
    """Every method that a translator may have. A check calls only those that go with the capabilities it needs."""


class TranslatorSubject(Subject[TranslatorPlugin]):
    def __init__(self, plugin: TranslatorPlugin, folder: Path) -> None:
        super().__init__(plugin, folder)
        # Most engines take longer to open than to do all else, so a stream that has been read back is not played again.
        self.readings: dict[Callable[[], Stream], list[ReadBack]] = {}

    def why_undeclared(self, capability: str) -> str:
        reason = super().why_undeclared(capability)
        if capability == "sound" and {"picture", "window"}.intersection(self.plugin.capabilities):
            return f"{reason}, and need not: ecakit plays the sound for an engine"
        return reason

    def new_path(self, extension: str) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder)) / f"take{extension}"

    @contextmanager
    def opened(self, stage: Stage, output: Output | None = None) -> Iterator[Opened]:
        """With no `output` an engine draws offscreen, and any other translator writes its first kind of file."""
        if output is None:
            output = Output(fps=FPS, size=SIZE)
            if self.plugin.extensions and "picture" not in self.plugin.capabilities:
                output = replace(output, path=self.new_path(self.plugin.extensions[0]))
        translator = cast(Opened, self.make(self.plugin.factory, stage, output))
        try:
            yield translator
        except BaseException:
            with suppress(Failure):  # The first fault is the one to report.
                translator.close()
            raise
        translator.close()

    def read_backs(self, make: Callable[[], Stream]) -> tuple[Stream, list[ReadBack]]:
        """The stream, and what the translator holds after each moment."""
        stream, readings = make(), []
        if make in self.readings:
            return stream, self.readings[make]
        with self.opened(stream.stage) as translator:
            for frames in stream.moments:
                translator.apply(frames)
                readings.append(read_back(translator))
        return stream, readings

    def film(
        self,
        stage: Stage,
        moments: Sequence[Sequence[Frame]],
        *,
        transparent: bool = False,
        size: tuple[int, int] = SIZE,
    ) -> list[Picture]:
        """An engine's picture of each moment."""
        pictures, shape = [], (size[1], size[0], 4)
        with self.opened(stage, Output(fps=FPS, size=size, transparent=transparent)) as engine:
            for number, frames in enumerate(moments):
                engine.apply([replace(frame, time=number / FPS) for frame in frames])
                taken = expect_type(engine.picture(), np.ndarray, "the result of picture()")
                if taken.shape != shape or taken.dtype != np.uint8:
                    wanted = f"uint8 {shape}: output.size's height and width, and RGBA"
                    raise Failure(f"picture() gives {taken.dtype} {taken.shape}, not {wanted}")
                pictures.append(taken.copy())
        return pictures

    def exercise(self) -> None:
        stream = body_stream()
        with self.opened(stream.stage) as translator:
            translator.apply(stream.moments[0])
            if "picture" in self.plugin.capabilities:
                translator.picture()


def read_back(translator: Inspectable) -> ReadBack:
    """A copy, because a translator may hand out the very mappings that it goes on to change."""
    held = expect_type(translator.read_back(), ReadBack, "the result of read_back()")
    return ReadBack(
        joints={name: {joint: (x, y, z) for joint, (x, y, z) in own.items()} for name, own in held.joints.items()},
        face={name: dict(own) for name, own in held.face.items()},
        objects={name: (x, y, z) for name, (x, y, z) in held.objects.items()},
        sound=dict(held.sound),
    )
