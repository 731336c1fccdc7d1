"""What a check is, and what it is given."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from ecakit_conformance._report import Comparison
from ecakit_core.errors import EcakitError
from ecakit_core.plugin import Plugin

_Descriptor = TypeVar("_Descriptor", bound=Plugin)
_Value = TypeVar("_Value")

# The file in a subject's folder that names the plugin's latest call, for when the process does not live to tell.
LAST_CALL = "last-call"
_CALL_BYTES = 64


class Failure(Exception):
    """The plugin breaks its contract. The message names the likely mistake."""


class Raised(Failure):
    """The plugin raised `error`, which some checks ask for."""

    def __init__(self, call: str, error: BaseException) -> None:
        message = f"{call}() raised {type(error).__name__}: {error}"
        if not isinstance(error, EcakitError):
            place = traceback.extract_tb(error.__traceback__)[-1]
            message += f" ({Path(place.filename).name}:{place.lineno})"
        super().__init__(message)
        self.error = error


class Skip(Exception):
    """The check does not apply, for the reason given."""


@dataclass(frozen=True, slots=True)
class Check:
    """`run` takes the kind's `Subject` and says what it measured. It is skipped unless all it `needs` is declared."""

    name: str
    run: Callable[[Any], str]
    needs: tuple[str, ...] = ()


class Subject(ABC, Generic[_Descriptor]):
    """The plugin under test, in the child process. It lasts from check to check, so they can share recordings."""

    def __init__(self, plugin: _Descriptor, folder: Path) -> None:
        self.plugin = plugin
        self.folder = folder
        self.comparisons: list[Comparison] = []
        self._last_call = (folder / LAST_CALL).open("wb", buffering=0)

    @abstractmethod
    def exercise(self) -> None:
        """Open the plugin, use it a little and close it."""

    def why_undeclared(self, capability: str) -> str:
        return f'it does not declare "{capability}"'

    def call(self, name: str, function: Callable[..., _Value], *arguments: object) -> _Value:
        """Every call into the plugin goes through here, so that a hang, a crash or an exception can be placed."""
        self._last_call.seek(0)
        self._last_call.write(name.encode().ljust(_CALL_BYTES))
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise Raised(name, error) from error

    def make(self, factory: Callable[..., _Value], *arguments: object) -> _Value:
        """What the factory makes, with its methods going through `call`."""
        return cast(_Value, _Watched(self, self.call("factory", factory, *arguments)))


class _Watched:
    def __init__(self, subject: Subject[Any], target: object) -> None:
        self._subject, self._target = subject, target

    def __getattr__(self, name: str) -> Callable[..., object]:
        method = getattr(self._target, name, None)
        if not callable(method):
            raise Failure(f"the {type(self._target).__name__} that the factory returned has no method {name}()")
        return lambda *arguments: self._subject.call(name, method, *arguments)


def expect_type(value: object, kind: type[_Value], what: str) -> _Value:
    if not isinstance(value, kind):
        raise Failure(f"{what} is of type {type(value).__name__}, not {kind.__name__}")
    return value


def early_or_late(seconds: float) -> str:
    return f"{abs(seconds) * 1000:.0f} ms {'late' if seconds > 0 else 'early'}"
