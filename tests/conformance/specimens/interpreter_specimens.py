"""Interpreters with one mistake each."""

from dataclasses import replace

from wrapping import Wrapper, altered, wrapped

from ecakit_core.errors import NOWHERE, InputError
from ecakit_registry import Registry


def each_block(change):
    return altered("interpreter", "bml", "interpret", lambda it: replace(it, blocks=tuple(map(change, it.blocks))))


def each_behavior(change):
    return each_block(lambda block: replace(block, behaviors=tuple(map(change, block.behaviors))))


def failing(change):
    class Failing(Wrapper):
        def interpret(self, source):
            try:
                return self.inner.interpret(source)
            except InputError as error:
                raise change(error) from None

    return wrapped("interpreter", "bml", Failing)


def lost_ties():
    return each_behavior(lambda behavior: replace(behavior, ties=()))


def lost_places():
    return each_behavior(lambda behavior: replace(behavior, location=NOWHERE))


def excessive_amounts():
    return each_behavior(lambda behavior: replace(behavior, amount=50.0) if behavior.kind == "head" else behavior)


def fixed_id():
    return each_block(lambda block: replace(block, id="b0"))


def lines_from_zero():
    return failing(lambda error: InputError(error.cause, replace(error.location, line=error.location.line - 1)))


def bare_exceptions():
    return failing(lambda error: ValueError(error.cause))


def undetected():
    return replace(Registry().interpreter("bml"), detect=lambda source: 0.0)


def boastful():
    return replace(Registry().interpreter("text"), capabilities=frozenset({"speech", "gaze"}))
