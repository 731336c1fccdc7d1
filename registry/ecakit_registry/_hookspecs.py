"""The four hooks. Each only registers: the work is done by the object that a descriptor's factory makes."""

from typing import Literal, NamedTuple

import pluggy

from ecakit_core.plugin import CompilerPlugin, InterpreterPlugin, Plugin, TranslatorPlugin, TtsPlugin

Kind = Literal["interpreter", "compiler", "tts", "translator"]

KINDS: tuple[Kind, ...] = ("interpreter", "compiler", "tts", "translator")

hookspec = pluggy.HookspecMarker("ecakit")


@hookspec(firstresult=True)
def ecakit_interpreter() -> InterpreterPlugin | None:
    """Describe a reader of a script language."""


@hookspec(firstresult=True)
def ecakit_compiler() -> CompilerPlugin | None:
    """Describe a scheduler and animator of behaviors."""


@hookspec(firstresult=True)
def ecakit_tts() -> TtsPlugin | None:
    """Describe a speech engine."""


@hookspec(firstresult=True)
def ecakit_translator() -> TranslatorPlugin | None:
    """Describe a consumer of frames."""


class Slot(NamedTuple):
    """Where plugins of one kind are declared, and what their hook must return."""

    group: str
    hook: str
    descriptor: type[Plugin]


SLOTS: dict[Kind, Slot] = {
    "interpreter": Slot("ecakit.interpreters", "ecakit_interpreter", InterpreterPlugin),
    "compiler": Slot("ecakit.compilers", "ecakit_compiler", CompilerPlugin),
    "tts": Slot("ecakit.tts", "ecakit_tts", TtsPlugin),
    "translator": Slot("ecakit.translators", "ecakit_translator", TranslatorPlugin),
}
