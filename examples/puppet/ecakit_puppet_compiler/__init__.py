"""The compiler `puppet`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Compiler, CompilerPlugin, CompilerSettings, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage


def _open(stage: Stage, settings: CompilerSettings) -> Compiler:
    from ecakit_puppet_compiler._compiler import Puppet

    return Puppet(stage)


@hookimpl
def ecakit_compiler() -> CompilerPlugin:
    return CompilerPlugin(
        summary="A puppet that moves only its lips",
        contract=1,
        factory=_open,
        capabilities=frozenset({"speech", "wait", "constraints", "lips"}),
    )
