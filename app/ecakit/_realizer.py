"""The realizer that a program steps with its own clock."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from ecakit._reporter import Reporter
from ecakit._session import Session
from ecakit._settings import Paths, Settings
from ecakit._speech.stream import Stream
from ecakit._talk import TextStream
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.feedback import Feedback
from ecakit_core.frame import Frame
from ecakit_core.limits import Limit
from ecakit_core.stage import Point, Stage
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
    `density` (0 to 2), `mood` and `rules` steer the behavior that plain text gets.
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
        idle: str = "natural",
        interpreter: str | None = None,
        gestures: Paths = None,
        density: float = 1.0,
        mood: str | None = None,
        rules: Paths = None,
    ) -> None:
        settings = Settings.among(locals())
        self._session = Session(settings, Registry(), Reporter().notice, keeps_held=True)
        self._rounding = 0.0
        self._closed = False

    @property
    def time(self) -> float:
        """Seconds since the realizer was made: the sum of all steps."""
        return self._session.time

    @property
    def busy(self) -> bool:
        """Whether any block has yet to end, or any streamed sound to play. Held blocks do not count."""
        return self._session.busy

    @property
    def stage(self) -> Stage:
        """The characters with their skeletons, the objects and the camera, as they were at time 0."""
        return self._session.stage

    def submit(
        self, script: str | os.PathLike[str], character: str | None = None, *, priority: float | None = None
    ) -> list[str]:
        """Schedule a script's text, or the file at a `Path`, and return the ids of its blocks.

        A sound file is spoken. It waits for the speech. `character` performs the blocks that name none. A script
        that cannot be read raises `EcakitError`; lesser faults are warnings in the next step's feedback.
        Blocks of a `priority` above the usual 0 suspend lower ones, which resume afterwards.
        """
        session = self._open_session()
        session.check_character(character)
        read = session.reader.read(script, speaker=character)
        session.submit(read, character, priority=priority)
        return [block.id for block in read.blocks]

    def text_stream(self, character: str | None = None) -> TextStream:
        """Open a stream of text, such as a language model's tokens, which a character speaks as it comes."""
        return self._open_session().text_stream(character)

    def set_state(
        self, state: Literal["idle", "listening", "thinking", "speaking"], character: str | None = None
    ) -> None:
        """Have a character show its part in a conversation, with whatever of its body no script is using."""
        self._open_session().set_state(state, character)

    def hear(self, talking: bool, character: str | None = None) -> None:
        """Say that the user is talking, or has paused. A listening character then nods at the pauses."""
        self._open_session().hear(talking, character)

    def stream(self, rate: int, character: str | None = None, *, audible: bool = True) -> Stream:
        """Open a stream of mono sound, `rate` samples a second, for a character to speak: by default the first.

        What is pushed plays in order and without gaps, from 0.1 s after the present. If it is not `audible`,
        only the lips move.
        """
        session = self._open_session()
        return session.stream(character or self.stage.characters[0].id, rate, audible=audible)

    def step(self, dt: float) -> Step:
        """Advance the clock by `dt` seconds. `step(0)` gives the present."""
        session = self._open_session()
        if not 0 <= dt <= Limit.DURATION:
            raise InputError(f"a step must be a finite number of seconds from 0 up to {Limit.DURATION}, not {dt!r}")
        # What one sum rounds off goes into the next, so sixty steps of 1/60 make exactly a second for ever.
        parts = session.time, self._rounding, float(dt)
        time = max(math.fsum(parts), session.time)
        self._rounding = math.fsum((*parts, -time))
        feedback = session.advance(time)
        return Step(time, tuple(session.frames()), tuple(feedback))

    def interrupt(self, block: str | None = None, behavior: str | None = None, *, character: str | None = None) -> None:
        """End a block now, or one behavior of it. A block that is unknown or has ended is ignored.

        With no block, end all that `character` or everybody is doing, streams too. The body finds its way to rest.
        """
        self._open_session().interrupt(block, behavior, character=character)

    def pause(self, block: str | None = None) -> None:
        """Silence and hold a block, or all that there are now."""
        self._open_session().pause(block)

    def resume(self, block: str | None = None) -> None:
        """Go on with a paused block, or all, from the start of the phrase that was broken off."""
        self._open_session().resume(block)

    def activate(self, block: str) -> None:
        """Let a block with `bmla:preplan="true"` play."""
        self._open_session().activate(block)

    def amend(self, script: str | os.PathLike[str]) -> None:
        """Change the blocks that have the ids of this script's. Behaviors replace their namesakes, or are added."""
        session = self._open_session()
        session.amend(session.reader.read(script))

    def retime(self, block: str, behavior: str, sync: str, time: float) -> None:
        """Move a sync point that is still to come to `time` on this realizer's clock, with whatever is tied to it."""
        self._open_session().retime(block, behavior, sync, time)

    def anticipate(self, name: str, sync: str, time: float) -> None:
        """Set or move the time that scripts refer to as `anticipators:name:sync`."""
        self._open_session().anticipate(name, sync, time)

    def hold(
        self,
        character: str | None = None,
        joints: Mapping[str, Point] | None = None,
        face: Mapping[str, float] | None = None,
    ) -> None:
        """Keep joints at (x, y, z) degrees from the T pose, and face weights at values; let go of all others."""
        self._open_session().hold(character, joints or {}, face or {})

    def add_object(
        self,
        name: str,
        position: Iterable[float],
        *,
        shape: str = "box",
        size: float | Iterable[float] = 0.1,
        color: str | Iterable[float] | None = None,
        visible: bool = True,
    ) -> None:
        """Put an object on the stage, in place of any of that name. `color` is a CSS name, #hex, or sRGB to 1."""
        self._open_session().stagehand.add_object(name, position, shape, size, color, visible)

    def move_object(self, name: str, position: Iterable[float], seconds: float = 0.0) -> None:
        """Move an object's center, at once or over `seconds`. One that is held stays in the hand, with a warning."""
        self._open_session().stagehand.move_object(name, position, seconds)

    def show_object(self, name: str) -> None:
        self._open_session().stagehand.show_object(name)

    def hide_object(self, name: str) -> None:
        self._open_session().stagehand.hide_object(name)

    def close(self) -> None:
        """Stop the speech engines and close any streams. A `with` statement does it for you."""
        self._closed = True
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_session(self) -> Session:
        if self._closed:
            raise EcakitError("this Realizer has been closed")
        return self._session
