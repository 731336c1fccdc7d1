"""The limits on a script in any language, a plugin's too: first on its text, and then on what was read from it."""

import re

from ecakit_core.behavior import Script, Speech
from ecakit_core.errors import Location
from ecakit_core.limits import Limit, check_count
from ecakit_core.source import Source

_OPENS_WITH_TAG = re.compile(r"[\s\ufeff]*+<")
_IN_FILES = "divide it into several files"


def check_source(source: Source, *, plain: bool) -> None:
    """Text that is `plain` is all spoken, whatever it starts with."""
    is_markup = not plain and _OPENS_WITH_TAG.match(source.text)
    limit, what = (Limit.MARKUP, "an XML script") if is_markup else (Limit.WORDS, "a text")
    if len(source.text) > limit:
        where = Location(source.name, source.text.count("\n", 0, limit) + 1)
        check_count(len(source.text), limit, f"characters in {what}", where, _IN_FILES)


def check_script(script: Script) -> None:
    spoken = 0
    for number, block in enumerate(script.blocks, 1):
        check_count(number, Limit.BLOCKS, "blocks in a script", block.location, _IN_FILES)
        parts = len(block.behaviors) + len(block.constraints)
        check_count(parts, Limit.BEHAVIORS, "behaviors and constraints in a block", block.location)
        for speech in (each for each in block.behaviors if isinstance(each, Speech)):
            spoken += len(speech.text)
            check_count(spoken, Limit.WORDS, "spoken characters in a script", speech.location, _IN_FILES)
