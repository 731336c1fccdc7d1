"""An interpreter and its samples."""

import re
from functools import cached_property

from ecakit_conformance._check import Failure, Skip, Subject, expect_type
from ecakit_core.behavior import Script
from ecakit_core.plugin import Interpreter, InterpreterPlugin
from ecakit_core.source import Source

ERROR = re.compile(r"error(?:-.*?)??(?:-line-(\d+))?")
"""The names of faulty samples, with the line of the fault if they give one."""


class InterpreterSubject(Subject[InterpreterPlugin]):
    @cached_property
    def interpreter(self) -> Interpreter:
        return self.make(self.plugin.factory)

    @cached_property
    def samples(self) -> dict[str, Source]:
        given = self.call("samples", self.plugin.samples) if self.plugin.samples else {}
        return {name: Source(expect_type(text, str, f'the sample "{name}"'), name) for name, text in given.items()}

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
