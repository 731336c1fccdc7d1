"""Scripts that fuzzing showed to cost the square of their length. Calls are counted, so nothing here is timed."""

import cProfile

import pytest

from ecakit_core.source import Source
from ecakit_registry import Registry

_SPEECH = '<bml><speech id="s1">{}</speech></bml>'
GROWING = [
    ("draft", "<bml>{}</bml>", '<emit start="1"/>'),
    ("smartbody", "<act><bml>{}</bml></act>", '<emit start="1"/>'),
    ("greta", _SPEECH, '<tm id="t{n}"/>word <pitchaccent id="p{n}" start="s1:t{n}" end="s1:t{n}"/>'),
    ("greta", _SPEECH, 'word <boundary id="b{n}"/>'),
    ("greta", "<bml>{}</bml>", '<head id="h{n}" lexeme="NOD" start="{n}"/>'),
]


@pytest.mark.parametrize(("language", "frame", "part"), GROWING)
def test_ten_times_the_script_is_about_ten_times_the_work(language, frame, part):
    interpreter = Registry().interpreter(language).factory()

    def calls(count):
        source = Source(frame.format("".join(part.format(n=n) for n in range(count))))
        with cProfile.Profile() as profile:
            assert interpreter.interpret(source).blocks[0].behaviors
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)  # Imports and tables.
    assert calls(200) < 13 * calls(20)
