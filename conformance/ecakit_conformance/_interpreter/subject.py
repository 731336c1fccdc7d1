"""An interpreter and its samples."""

import re
from dataclasses import replace
from functools import cached_property

from ecakit_conformance._check import Failure, Skip, Subject, expect_type
from ecakit_conformance._references import reference_gestures, world_utterances
from ecakit_core.behavior import Script
from ecakit_core.plugin import Interpreter, InterpreterPlugin
from ecakit_core.source import Context, Source
from ecakit_registry import Registry

ERROR = re.compile(r"error(?:-.*?)??(?:-line-(\d+))?")
"""The names of faulty samples, with the line of the fault if they give one."""

# Some languages can tell a target from other words only by the scene.
_WORLD = Context(characters=("ada", "ben"), objects=("crate", "chair", "door", "ball", "key", "table", "cup", "tray"))


class InterpreterSubject(Subject[InterpreterPlugin]):
    @cached_property
    def interpreter(self) -> Interpreter:
        return self.make(self.plugin.factory)

    @cached_property
    def samples(self) -> dict[str, Source]:
        given = self.call("samples", self.plugin.samples) if self.plugin.samples else {}
        sources = {name: Source(expect_type(text, str, f'the sample "{name}"'), name) for name, text in given.items()}
        staged = {name for bodies in world_utterances().values() for name in bodies}
        return {name: replace(each, context=_WORLD) if name in staged else each for name, each in sources.items()}

    @cached_property
    def context(self) -> Context:
        """The reference utterances' gestures and targets, and ecakit's own gestures."""
        bearings = (("ada", "camera", 0.0), ("ada", "lamp", 40.0), ("ada", "box", -40.0))
        gestures = (*Registry().gestures(lambda _: None), *reference_gestures())
        objects = ("lamp", "box", *_WORLD.objects)
        return replace(_WORLD, gestures=gestures, objects=objects, bearings=bearings, density=1.0)

    def sound_samples(self) -> dict[str, Source]:
        sound = {name: source for name, source in self.samples.items() if not ERROR.fullmatch(name)}
        if not sound:
            raise Skip("it has no samples")
        return sound

    def interpret(self, source: Source) -> Script:
        return expect_type(self.interpreter.interpret(source), Script, "the result of interpret()")

    def script(self, source: Source) -> Script:
        """Of a sample that has no fault."""
        try:
            script = self.interpret(source)
        except Failure as failure:
            raise Failure(f'the sample "{source.name}" is not read: {failure}') from failure
        if script.warnings:
            raise Failure(f'the sample "{source.name}" gives a warning: {script.warnings[0]}')
        return script

    def exercise(self) -> None:
        self.make(self.plugin.factory)
        for name, source in self.samples.items():
            if not ERROR.fullmatch(name):
                self.interpret(source)
