"""The compiler `motor`: schedules blocks and moves the body by inverse kinematics."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Compiler, CompilerPlugin, CompilerSettings, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_compiler"]

_PERFORMS = (
    *("speech", "gesture", "pointing", "head", "headDirectionShift", "gaze", "gazeShift"),
    *("face", "faceFacs", "faceLexeme", "faceShift", "posture", "postureShift", "wait", "murmlface", "coverbal"),
    *("locomotion", "grasp", "put", "object", "emit", "stream"),
)


@hookimpl
def ecakit_compiler() -> CompilerPlugin:
    return CompilerPlugin(
        summary="Schedules BML and moves the body by inverse kinematics",
        capabilities=frozenset(
            {*_PERFORMS, "constraints", "lips", "control", "steering", "stances", "cross-references"}
        ),
        factory=_open,
    )


def _open(stage: Stage, settings: CompilerSettings) -> Compiler:
    from ecakit_motor._compiler import Motor

    return Motor(stage, settings)
