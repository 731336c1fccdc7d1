"""How a plugin describes itself, and the methods that each kind has.

An entry point names a light module with one hook, which returns a descriptor:

    @hookimpl
    def ecakit_tts() -> TtsPlugin:
        return TtsPlugin(summary="...", factory=_open)

The factory imports the engine. This module imports only pluggy, so listing plugins stays quick.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

import pluggy

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from pathlib import Path

    import numpy as np
    from numpy.typing import NDArray

    from ecakit_core.behavior import Block, Script
    from ecakit_core.errors import SpeechError
    from ecakit_core.expressivity import Expressivity
    from ecakit_core.feedback import Feedback
    from ecakit_core.frame import Frame
    from ecakit_core.gesticon import Entry
    from ecakit_core.source import Source
    from ecakit_core.speech import SpeechRequest, Utterance, Voice
    from ecakit_core.stage import Point, Stage
    from ecakit_core.waiting import Liveliness, WaitingRules

__all__ = [
    "CONTRACT",
    "Compiler",
    "CompilerPlugin",
    "CompilerSettings",
    "Controllable",
    "Engine",
    "Inspectable",
    "Interpreter",
    "InterpreterPlugin",
    "Output",
    "Plugin",
    "ReadBack",
    "SpeechJob",
    "Streaming",
    "Translator",
    "TranslatorPlugin",
    "Tts",
    "TtsPlugin",
    "hookimpl",
]

CONTRACT = 1
"""The version of these contracts."""

hookimpl = pluggy.HookimplMarker("ecakit")


class Interpreter(Protocol):
    def interpret(self, source: Source) -> Script:
        """Raises `InputError` if nothing can be made of the source. Lesser faults are the script's warnings."""


class Tts(Protocol):
    def synthesize(self, request: SpeechRequest) -> Utterance:
        """Raises `SpeechError` if this request fails. May be called from any thread, one at a time."""

    def voices(self) -> Sequence[Voice]: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class CompilerSettings:
    """`idle` is `natural` (blinks, breath and sway) or `none` (only what a script asks for).

    `gestures` are the gesticon's entries, the user's last. `expressivity` is each character's, by id.
    `visemes` replace rows of a character's phoneme table: for an IPA symbol, a name of `rig.VISEMES`.
    `idles` name the entry whose clip a character loops under all else, by id.
    `liveliness` turns parts of `natural` down, and `waiting` has the user's rules for waiting, both by id.
    """

    seed: int = 0
    idle: Literal["natural", "none"] = "natural"
    gestures: tuple[Entry, ...] = ()
    expressivity: Mapping[str, Expressivity] = field(default_factory=dict)
    visemes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    idles: Mapping[str, str] = field(default_factory=dict)
    liveliness: Mapping[str, Liveliness] = field(default_factory=dict)
    waiting: Mapping[str, WaitingRules] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SpeechJob:
    """Speech that a compiler needs. `ticket` tells apart jobs that are otherwise the same."""

    ticket: int
    block: str
    behavior: str
    character: str
    request: SpeechRequest


class Compiler(Protocol):
    """Has no clock and does no IO. Its time starts at 0, and calls take effect at the time last advanced to."""

    def submit(self, block: Block) -> Sequence[SpeechJob]:
        """Take a block, which waits until each of the returned jobs is delivered. Faults become warnings."""

    def deliver(self, job: SpeechJob, result: Utterance | SpeechError) -> None:
        """Hand over a job's speech. It is ignored if the block has ended meanwhile."""

    def interrupt(self, block: str) -> None:
        """End a block now. An id that is unknown or has ended is ignored."""

    def advance(self, time: float) -> Sequence[Feedback]:
        """Move on to `time`, which may be the present. Returns the feedback since the last call, in time order."""

    def frames(self) -> Sequence[Frame]:
        """One frame for each character at the present time, with the cues and events since the last call."""


class Streaming(Compiler, Protocol):
    """A compiler with the capability `stream`, which moves the lips to sound that is still arriving."""

    def stream(self, character: str, start: float, piece: Utterance, *, audible: bool = True) -> None:
        """Have a character say a short piece from the time `start` on, outside any block.

        Its phonemes count from its own start. An `audible` piece also gets an audio cue.
        """


class Controllable(Compiler, Protocol):
    """A compiler with the capability `control`, whose blocks can be changed at any frame.

    It honors every field of `Block` and the behaviors `Interrupt`, `Activate` and `ParameterChange`. It reports words
    and held blocks, and predicts again whenever times change. A request that is unknown or impossible raises
    `InputError` and changes nothing, but ending, pausing or resuming what is not playing or waiting is ignored.
    """

    def interrupt_all(self, character: str | None) -> None:
        """End every block and streamed sound of one character, or of all."""

    def interrupt_behavior(self, block: str, behavior: str) -> None:
        """End one behavior, or see that it never starts. The rest of its block goes on."""

    def pause(self, block: str) -> None:
        """Silence and hold a block. The blocks that follow it wait."""

    def resume(self, block: str) -> None:
        """Go on from the start of the phrase that was broken off, once the voice and the arms are free."""

    def activate(self, block: str) -> None:
        """Let a preplanned block play."""

    def amend(self, block: Block) -> Sequence[SpeechJob]:
        """Change the block with this id, once the jobs are delivered. Behaviors replace those with their ids."""

    def retime(self, block: str, behavior: str, sync: str, time: float) -> None:
        """Move a sync point that is still to come to `time`, and with it whatever is tied to it."""

    def anticipate(self, name: str, sync: str, time: float) -> None:
        """Set or move the time that `anticipators:name:sync` refers to."""

    def hold(self, character: str, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        """Ease into these values and keep them whatever plays, letting go of all that were held before.

        A joint has degrees about its parent's X, then Y, then Z axis, from the T pose.
        """


@dataclass(frozen=True, slots=True, kw_only=True)
class Output:
    """Where a translator sends its frames.

    With a `path` it writes that file, and any others beside it. The path is in a scratch folder whose contents
    are moved into place after `close`, so a failure harms no earlier file. With `window` it opens one.
    With neither, an `Engine` draws offscreen and any other translator writes to standard output.
    An engine with the capability `alpha` leaves out backdrop, floor and shadows if asked to be `transparent`.
    """

    fps: float = 30.0
    size: tuple[int, int] = (1280, 720)
    path: Path | None = None
    window: bool = False
    transparent: bool = False


class Translator(Protocol):
    def apply(self, frames: Sequence[Frame]) -> None:
        """Take the frames of one moment, one for each character."""

    def close(self) -> None:
        """Finish the output and free the engine. Also called after a failure."""


class Engine(Translator, Protocol):
    """A translator that draws. ecakit makes videos and stills from its pictures and plays the sound for it."""

    def picture(self) -> NDArray[np.uint8]:
        """With the capability `picture`: draw the last frames applied. (height, width, 4) sRGB, top row first."""

    def present(self) -> bool:
        """With the capability `window`: draw to the window and take its input. False once the user has closed it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadBack:
    """What a translator's engine or output holds now, in COL's axes and meters. Each field is a capability.

    `joints` are world positions and `face` the weights that the model has shapes for, both by character and then by
    name. `objects` are world positions by id. `sound` has each playing cue's name with the seconds that it is in.
    """

    joints: Mapping[str, Mapping[str, Point]] = field(default_factory=dict)
    face: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    objects: Mapping[str, Point] = field(default_factory=dict)
    sound: Mapping[str, float] = field(default_factory=dict)


class Inspectable(Translator, Protocol):
    """A translator that declares any of `joints`, `face`, `objects` and `sound`, so that conformance can check them."""

    def read_back(self) -> ReadBack:
        """Ask the engine itself, after the last frames applied; do not answer from the frames."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Plugin:
    """`requires` names the top-level modules that the factory imports; `install_hint` says how to get them.

    Where modules do not tell, `available` says quickly whether the engine is there.
    """

    summary: str
    contract: int = CONTRACT
    capabilities: frozenset[str] = frozenset()
    requires: tuple[str, ...] = ()
    install_hint: str = ""
    available: Callable[[], bool] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class InterpreterPlugin(Plugin):
    """`detect` says how sure it is, from 0 to 1, that a source is in its language. The surest interpreter reads it.

    `samples` gives scripts in its language for the conformance suite, by the name of what each should mean.
    """

    factory: Callable[[], Interpreter]
    detect: Callable[[Source], float]
    samples: Callable[[], Mapping[str, str]] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CompilerPlugin(Plugin):
    """The capabilities are the kinds of behavior that it performs."""

    factory: Callable[[Stage, CompilerSettings], Compiler]


@dataclass(frozen=True, slots=True, kw_only=True)
class TtsPlugin(Plugin):
    """The installed engine with the highest `naturalness`, from 0 to 1, is the default."""

    factory: Callable[[], Tts]
    naturalness: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class TranslatorPlugin(Plugin):
    """`extensions` are the files that it writes itself, such as `.col`. An `Engine` declares `picture` or `window`.

    Of several that could serve where none is named, the one with the highest `preference` does.
    """

    factory: Callable[[Stage, Output], Translator]
    extensions: tuple[str, ...] = ()
    preference: float = 0.0
