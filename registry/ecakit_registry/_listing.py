"""Loading one entry point so that nothing it does can harm another."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.metadata import Distribution, EntryPoint
from importlib.util import find_spec
from typing import Any

import pluggy

from ecakit_core.errors import EcakitError, PluginError
from ecakit_core.plugin import CONTRACT, Plugin
from ecakit_registry import _hookspecs
from ecakit_registry._hookspecs import SLOTS, Kind


@dataclass(frozen=True, slots=True)
class Listing:
    """An installed plugin. `problem` says why it cannot be used, and the remedy. A broken one has no `plugin`."""

    kind: Kind
    name: str
    distribution: str
    version: str
    plugin: Plugin | None = None
    problem: str | None = None
    module: str = ""

    @property
    def available(self) -> bool:
        return self.problem is None

    def __str__(self) -> str:
        return f'the {self.kind} "{self.name}" from {self.distribution} {self.version}'


def examine(kind: Kind, name: str, entry_points: Sequence[EntryPoint]) -> Listing:
    """What the entry points that claim this name amount to. Imports the plugin's light module, but no engine."""
    origins = sorted(map(origin, entry_points))
    listing = Listing(kind, name, *origins[0], module=entry_points[0].module)
    if len(origins) > 1:
        rivals = " and ".join(" ".join(each) for each in origins)
        spare = next((distribution for distribution, _ in origins if distribution != "ecakit"), origins[0][0])
        problem = f'the {kind} "{name}" is provided by {rivals}; keep only one, as with: pip uninstall {spare}'
        return replace(listing, problem=problem)
    try:
        plugin = _call_hook(kind, entry_points[0])
        missing = [module for module in plugin.requires if not _installed(module)]
        lacks_engine = not missing and plugin.available is not None and not plugin.available()
    except (Exception, SystemExit) as error:  # noqa: BLE001 - A stranger's module may raise anything.
        return replace(listing, problem=f"{listing} is broken ({describe(error)}); {remedy(listing.distribution)}")
    if plugin.contract != CONTRACT:
        older = "ecakit" if isinstance(plugin.contract, int) and plugin.contract > CONTRACT else listing.distribution
        cause = f"is written for contract {plugin.contract}, and this ecakit has contract {CONTRACT}"
        return replace(listing, problem=f"{listing} {cause}; upgrade {older}")
    if missing:
        hint = plugin.install_hint or f"pip install {' '.join(missing)}"
        problem = f"{listing} needs {', '.join(missing)}, which is not installed; to get it: {hint}"
        return replace(listing, plugin=plugin, problem=problem)
    if lacks_engine:
        cure = f"; to get it: {plugin.install_hint}" if plugin.install_hint else ""
        return replace(listing, plugin=plugin, problem=f"{listing} needs its engine, which is not installed{cure}")
    return replace(listing, plugin=_guarded(plugin, listing))


def _call_hook(kind: Kind, entry_point: EntryPoint) -> Plugin:
    slot = SLOTS[kind]
    # A manager for each plugin, because one that holds several would stop at the first that fails.
    manager = pluggy.PluginManager("ecakit")
    manager.add_hookspecs(_hookspecs)
    with redirect_stdout(sys.stderr):  # A module that prints as it loads must not spoil JSON output.
        manager.register(entry_point.load())
        plugin = getattr(manager.hook, slot.hook)()
    if plugin is None:
        raise PluginError(f"{entry_point.value} has no @hookimpl named {slot.hook}")
    if not isinstance(plugin, slot.descriptor):
        raise PluginError(f"{slot.hook} returned a {type(plugin).__name__}, not a {slot.descriptor.__name__}")
    return plugin


def _installed(module: str) -> bool:
    # Looking for a submodule would import its parent, which is the engine.
    top = module.partition(".")[0]
    return sys.modules.get(top) is not None or find_spec(top) is not None


def _guarded(plugin: Any, listing: Listing) -> Plugin:
    """The same descriptor, with a factory whose failures name the distribution."""
    factory: Callable[..., object] = plugin.factory
    hint = plugin.install_hint

    def start(*arguments: object) -> object:
        try:
            return factory(*arguments)
        except EcakitError:
            raise
        except (Exception, SystemExit) as error:
            lacks_engine = hint and isinstance(error, ImportError)
            cure = f"to get its engine: {hint}" if lacks_engine else remedy(listing.distribution)
            raise PluginError(f"{listing} could not start ({describe(error)}); {cure}") from error

    guarded: Plugin = replace(plugin, factory=start)
    return guarded


def origin(point: EntryPoint) -> tuple[str, str]:
    """The name and version of its distribution."""
    return _identify(point.dist) if point.dist else ("?", "?")


@lru_cache(maxsize=64)
def _identify(distribution: Distribution) -> tuple[str, str]:
    metadata = distribution.metadata  # Each use parses the whole file, README included.
    return metadata["Name"], metadata["Version"]


def describe(error: BaseException) -> str:
    return str(error) if isinstance(error, EcakitError) else f"{type(error).__name__}: {error}"


def remedy(distribution: str) -> str:
    if distribution == "ecakit":
        return "reinstall ecakit"
    return f"upgrade it, or remove it with: pip uninstall {distribution}"
