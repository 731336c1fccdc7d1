"""Checking rules for waiting, whose poses, gestures and expressions only a compiler knows."""

from collections.abc import Callable
from pathlib import Path

from ecakit._gesticon import all_gestures
from ecakit._scene import read_scene, scene_of, set_stage
from ecakit._session import DEFAULT_COMPILER
from ecakit._settings import Settings
from ecakit._toml_kinds import toml_kind
from ecakit_core.plugin import CompilerSettings
from ecakit_core.source import Source
from ecakit_core.tomltable import Table
from ecakit_core.waiting import read_waiting
from ecakit_registry import Registry


def check_waiting(path: Path, settings: Settings, registry: Registry, notify: Callable[[str], None]) -> None:
    """Raises `InputError` for a fault in a file of rules, or in the rules that a scene names."""
    if toml_kind(path) == "waiting":
        scene = scene_of(settings)
        rules = {scene.roles[0].id: read_waiting(Table.parse(Source.from_file(path)))}
    else:
        scene = read_scene(path)
        rules = {role.id: role.waiting for role in scene.roles if role.waiting}
    if rules:
        gestures = tuple(all_gestures(registry, (*scene.gestures, *settings.gestures), notify))
        compiler = registry.compiler(settings.compiler or DEFAULT_COMPILER)
        compiler.factory(set_stage(scene, settings, notify), CompilerSettings(gestures=gestures, waiting=rules))
