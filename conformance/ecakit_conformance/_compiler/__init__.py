"""The checks for a compiler."""

from ecakit_conformance._check import Check
from ecakit_conformance._compiler import (
    behaviors,
    blocks,
    control,
    feedback,
    handling,
    motion,
    speech,
    stances,
    targets,
    walking,
)
from ecakit_conformance._compiler.subject import CompilerSubject
from ecakit_conformance._references import BEHAVIORS, CONSTRAINTS
from ecakit_conformance._suites import Suite

_CONTROL = ("control", "speech")

SUITE = Suite(
    CompilerSubject,
    (
        Check("frames", motion.frames),
        Check("start-and-end", feedback.start_and_end),
        Check("feedback-order", feedback.order),
        Check("prediction", feedback.prediction),
        Check("sync-feedback", feedback.ties),
        Check("sync-frames", behaviors.timing),
        Check("constraints", feedback.constraints, (CONSTRAINTS,)),
        *(Check(f"behavior-{kind}", behaviors.performance_of(kind), (kind,)) for kind in BEHAVIORS),
        Check("obstacles", walking.obstacles, ("locomotion",)),
        Check("feet", walking.feet, ("locomotion",)),
        Check("steering", walking.steering, ("locomotion", "steering")),
        Check("stances", stances.stances, ("stances",)),
        Check("holding", handling.holding, ("grasp", "put")),
        Check("moving-target", targets.moving, ("object",)),
        Check("target-behind", targets.behind, ("locomotion",)),
        Check("sound", speech.sound, ("speech",)),
        Check("lips", speech.lips, ("speech", "lips")),
        Check("late-speech", speech.late, ("speech",)),
        Check("failed-speech", speech.failed, ("speech",)),
        Check("unsupported", blocks.unsupported),
        Check("composition", blocks.composition),
        Check("interruption", blocks.interruption),
        Check("two-characters", blocks.two_characters),
        Check("cross-references", blocks.cross_references, ("cross-references", "speech", "head")),
        Check("control-words", control.words, _CONTROL),
        Check("control-endings", control.endings, _CONTROL),
        Check("control-pausing", control.pausing, _CONTROL),
        Check("control-order", control.order, _CONTROL),
        Check("control-changes", control.changes, _CONTROL),
        Check("behavior-interrupt", control.interrupt, _CONTROL),
        Check("behavior-activate", control.activate, _CONTROL),
        Check("behavior-parametervaluechange", control.parameter_change, ("control", "faceLexeme")),
        Check("control-hold", control.hold, ("control",)),
        Check("stream", control.stream, ("stream",)),
        Check("continuity", motion.continuity),
        Check("joint-limits", motion.joint_limits),
        Check("stillness", motion.stillness),
        Check("repeatability", motion.repeatability),
    ),
    (*BEHAVIORS, CONSTRAINTS, "lips", "control", "stream", "steering", "stances", "cross-references"),
)
