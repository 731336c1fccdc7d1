"""The realizer that a program steps with its own clock."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

from ecakit._reporter import Reporter
from ecakit._session import Session
from ecakit._settings import Paths, Settings, name_or_path, paths
from ecakit._speech.stream import Stream
from ecakit_core.errors import EcakitError, InputError, unknown
from ecakit_core.feedback import Feedback
from ecakit_core.frame import Frame
from ecakit_core.stage import Stage
from ecakit_registry import Registry


@dataclass(frozen=True, slots=True)
class Step:
    """One frame for each character at `time`, and the feedback since the last step, in time order."""

    time: float
    frames: tuple[Frame, ...]
    feedback: tuple[Feedback, ...]


class Realizer:
    """Turns scripts into frames. It has no clock: time passes only in `step`. Use it from one thread at a time.

    `tts`, `compiler` and `interpreter` name plugins; by default they are the most natural voice installed, `motor`,
    and whichever language a script is in. `scene` is a TOML file. `avatar` is a built-in name or a model file; it and
    `voice` are for the first character, and for any other that the scene gives none. With `idle="none"` a character
    does only what scripts ask.
    `gestures` are gesticon or motion files, or folders, which add to the installed gestures or replace them.
    The same seed, scripts and times give the same frames.
    """

    def __init__(
        self,
        *,
        tts: str | None = None,
        seed: int = 0,
        avatar: str | os.PathLike[str] | None = None,
        scene: str | os.PathLike[str] | None = None,
        voice: str | None = None,
        compiler: str | None = None,
        idle: Literal["natural", "none"] = "natural",
        interpreter: str | None = None,
        gestures: Paths = None,
    ) -> None:
        settings = Settings(
            tts=tts,
            seed=seed,
            avatar=name_or_path(avatar),
            scene=None if scene is None else Path(scene),
            voice=voice,
            compiler=compiler,
            idle=idle,
            interpreter=interpreter,
            gestures=paths(gestures),
        )
        self._session = Session(settings, Registry(), Reporter().notice)
        self._rounding = 0.0
        self._closed = False

    @property
    def time(self) -> float:
        """Seconds since the realizer was made: the sum of all steps."""
        return self._session.time

    @property
    def busy(self) -> bool:
        """Whether any block has yet to end, or any streamed sound to play."""
        return self._session.busy

    @property
    def stage(self) -> Stage:
        """The characters with their skeletons, the objects and the camera, as they were at time 0."""
        return self._session.stage

    def submit(self, script: str | os.PathLike[str], character: str | None = None) -> list[str]:
        """Schedule a script's text, or the file at a `Path`, and return the ids of its blocks.

        A sound file is spoken. It waits for the speech. `character` performs the blocks that name none. A script
        that cannot be read raises `EcakitError`; lesser faults are warnings in the next step's feedback.
        """
        session = self._open_session()
        self._check_character(character)
        read = session.reader.read(script)
        blocks = tuple(replace(block, character=block.character or character) for block in read.blocks)
        session.submit(replace(read, blocks=blocks))
        return [block.id for block in blocks]

    def stream(self, rate: int, character: str | None = None, audible: bool = True) -> Stream:
        """Open a stream of mono sound, `rate` samples a second, for a character to speak: by default the first.

        What is pushed plays in order and without gaps, from 0.1 s after the present. If it is not `audible`,
        only the lips move.
        """
        session = self._open_session()
        self._check_character(character)
        return session.stream(character or self.stage.characters[0].id, rate, audible=audible)

    def step(self, dt: float) -> Step:
        """Advance the clock by `dt` seconds. `step(0)` gives the present."""
        session = self._open_session()
        if not 0 <= dt < math.inf:
            raise InputError(f"a step must be a finite number of seconds from 0 up, not {dt!r}")
        # What one sum rounds off goes into the next, so sixty steps of 1/60 make exactly a second for ever.
        parts = session.time, self._rounding, float(dt)
        time = max(math.fsum(parts), session.time)
        self._rounding = math.fsum((*parts, -time))
        feedback = session.advance(time)
        return Step(time, tuple(session.frames()), tuple(feedback))

    def interrupt(self, block: str) -> None:
        """End a block now; the body finds its way back to rest. An id that is unknown or has ended is ignored."""
        self._open_session().interrupt(block)

    def close(self) -> None:
        """Stop the speech engines and close any streams. A `with` statement does it for you."""
        self._closed = True
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_character(self, character: str | None) -> None:
        cast = [each.id for each in self.stage.characters]
        if character is not None and character not in cast:
            raise InputError(unknown("character", character, cast))

    def _open_session(self) -> Session:
        if self._closed:
            raise EcakitError("this Realizer has been closed")
        return self._session
