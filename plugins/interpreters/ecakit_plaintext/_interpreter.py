"""Plain text as one block of speech."""

from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_core.xmltext import legal_text


class TextInterpreter:
    def interpret(self, source: Source) -> Script:
        text = " ".join(legal_text(source.text.removeprefix("\ufeff")).split())
        if not text:
            raise InputError("there is nothing to say: the text is empty", Location(source.name))
        location = Location(source.name, 1)
        speech = Speech(id="s1", text=text, location=location)
        # Appended, so that one text after another never talks over it.
        return Script((Block(source.block_id, (speech,), composition="APPEND", location=location),))
