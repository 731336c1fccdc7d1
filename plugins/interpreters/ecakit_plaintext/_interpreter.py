"""Plain text as blocks of speech, with what its tags ask for and what a speaker would do unasked."""

from collections import deque
from dataclasses import replace

from ecakit_core.behavior import Block, Script
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Context, Source
from ecakit_core.xmltext import legal_text
from ecakit_plaintext._answer import is_answer, tagged_text
from ecakit_plaintext._director import Director
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._rules import Rulebook
from ecakit_plaintext._turns import TurnReader

# Texts that may be arriving in pieces at once, and still not be read again from their start.
_STREAMS = 16


class TextInterpreter:
    """What it keeps between sources only saves time: while nothing moves, a source and its context decide."""

    def __init__(self) -> None:
        self._rules: tuple[Context, Rulebook] | None = None
        self._memories: deque[tuple[Context, Memory]] = deque(maxlen=_STREAMS)

    def interpret(self, source: Source) -> Script:
        if not legal_text(source.text).replace("\ufeff", "").strip():
            raise InputError("there is nothing to say: the text is empty", Location(source.name))
        context = source.context
        rules = self._rulebook(context)
        memory = self._recall(context, rules)
        script = _read(source, rules, memory)
        self._memories.append((replace(context, bearings=(), before=(*context.before, source.text)), memory))
        return script

    def _rulebook(self, context: Context) -> Rulebook:
        lasting = replace(context, speaker=None, bearings=(), before=())
        if self._rules is None or self._rules[0] != lasting:
            self._rules = lasting, Rulebook(lasting)
        return self._rules[1]

    def _recall(self, context: Context, rules: Rulebook) -> Memory:
        for number, (known, memory) in enumerate(self._memories):
            if known == replace(context, bearings=()):  # Things may move while a text arrives.
                del self._memories[number]
                return memory
        memory = Memory()
        for piece in context.before:
            _read(Source(piece, context=context), rules, memory)
        return memory


def _read(source: Source, rules: Rulebook, memory: Memory) -> Script:
    text = source.text.removeprefix("\ufeff")
    reader = TurnReader(source, rules, memory)
    turns = reader.read(tagged_text(replace(source, text=text)) if is_answer(text) else text)
    blocks = Director(source, rules, memory).blocks(turns)
    # Whoever waits for this text's end needs a block, even if nothing in it can be said or done.
    blocks = blocks or (Block(source.block_id, composition="APPEND", location=Location(source.name, 1)),)
    name = f"{source.block_id}:text"
    return Script(blocks, tuple(WarningFeedback(name, "PARSING_FAILURE", *fault) for fault in reader.faults))
