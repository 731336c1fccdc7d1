"""The installed plugins by name, and the choice among them when the user names none."""

from __future__ import annotations

from importlib.metadata import entry_points
from typing import TYPE_CHECKING, cast

from ecakit_core.errors import InputError, Location, PluginError, unknown
from ecakit_core.plugin import CompilerPlugin, InterpreterPlugin, Plugin, TranslatorPlugin, TtsPlugin
from ecakit_registry._hookspecs import KINDS, SLOTS, Kind
from ecakit_registry._listing import Listing, examine

if TYPE_CHECKING:
    from collections.abc import Callable

    from ecakit_core.gesticon import Entry
    from ecakit_core.source import Source

_GESTICONS = "ecakit.gesticons"


class Registry:
    """The plugins that were installed when it was made. Each is imported only when it is first asked for.

    A method that returns a descriptor raises `PluginError`, with the remedy, if that plugin cannot be used.
    """

    def __init__(self) -> None:
        self._entry_points = entry_points()
        self._names: dict[Kind, set[str]] = {}
        self._listings: dict[tuple[Kind, str], Listing] = {}

    def names(self, kind: Kind) -> list[str]:
        """In alphabetical order. Imports nothing."""
        if kind not in self._names:
            self._names[kind] = self._entry_points.select(group=SLOTS[kind].group).names
        return sorted(self._names[kind])

    def listings(self, kind: Kind | None = None) -> list[Listing]:
        """Every plugin, or those of one kind, whether it can be used or not. Imports no engine."""
        return [self._listing(each, name) for each in ((kind,) if kind else KINDS) for name in self.names(each)]

    def interpreter(self, name: str) -> InterpreterPlugin:
        return cast(InterpreterPlugin, self._load("interpreter", name))

    def compiler(self, name: str) -> CompilerPlugin:
        return cast(CompilerPlugin, self._load("compiler", name))

    def translator(self, name: str) -> TranslatorPlugin:
        return cast(TranslatorPlugin, self._load("translator", name))

    def tts(self, name: str | None = None) -> TtsPlugin:
        """With no name, the most natural one that can be used."""
        if name is not None:
            return cast(TtsPlugin, self._load("tts", name))
        listings = self.listings("tts")
        usable = [cast(TtsPlugin, listing.plugin) for listing in listings if listing.available]
        if not usable:
            raise PluginError(_with_problems("no speech engine can be used", listings))
        return max(usable, key=lambda plugin: plugin.naturalness)

    def interpreter_for(self, source: Source) -> InterpreterPlugin:
        """The interpreter that is surest that the source is in its language."""
        listings = self.listings("interpreter")
        sureness, _, best = max(
            ((_sureness(listing, source), listing.available, listing.name) for listing in listings),
            default=(0.0, False, ""),
        )
        if sureness > 0:
            return self.interpreter(best)
        cause = _with_problems("no interpreter knows this language; name one with --interpreter", listings)
        raise InputError(cause, Location(source.name))

    def translator_for(self, extension: str) -> TranslatorPlugin | None:
        """The translator that writes files with this extension, such as `.col`, if one is installed."""
        return self._first(lambda plugin: extension.lower() in plugin.extensions)

    def engine(self, capability: str) -> TranslatorPlugin:
        """A translator with the capability `picture` or `window`."""
        if engine := self._first(lambda plugin: capability in plugin.capabilities):
            return engine
        raise PluginError(_with_problems(f"no translator can make a {capability}", self.listings("translator")))

    def gestures(self, notify: Callable[[str], None]) -> tuple[Entry, ...]:
        """The entries of every installed gesticon, ecakit's own first. `notify` hears of any that is broken."""
        from ecakit_registry._gesticons import read_packages  # It imports lxml, which listing plugins does without.

        return read_packages(self._entry_points.select(group=_GESTICONS), notify)

    def _first(self, suits: Callable[[TranslatorPlugin], bool]) -> TranslatorPlugin | None:
        suited = [
            # Installing a plugin must not change what a command that names none does, so ecakit's own come first.
            (not listing.available, listing.distribution != "ecakit", -listing.plugin.preference, listing.name)
            for listing in self.listings("translator")
            if isinstance(listing.plugin, TranslatorPlugin) and suits(listing.plugin)
        ]
        return self.translator(min(suited)[-1]) if suited else None

    def _listing(self, kind: Kind, name: str) -> Listing:
        if (kind, name) not in self._listings:
            claims = tuple(self._entry_points.select(group=SLOTS[kind].group, name=name))
            if not claims:
                raise PluginError(unknown(kind, name, self.names(kind)))
            self._listings[kind, name] = examine(kind, name, claims)
        return self._listings[kind, name]

    def _load(self, kind: Kind, name: str) -> Plugin:
        listing = self._listing(kind, name)
        if listing.plugin is None or listing.problem:
            raise PluginError(listing.problem)
        return listing.plugin


def _sureness(listing: Listing, source: Source) -> float:
    if not isinstance(listing.plugin, InterpreterPlugin):
        return 0.0
    try:
        sureness = float(listing.plugin.detect(source))
    except Exception:  # noqa: BLE001 - One faulty detector must not stop every other language from being read.
        return 0.0
    return sureness if sureness > 0 else 0.0


def _with_problems(cause: str, listings: list[Listing]) -> str:
    return "\n  ".join([cause, *(listing.problem for listing in listings if listing.problem)])
