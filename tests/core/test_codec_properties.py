"""Whatever is written reads back: feedback, the values in a log, and the lines of keys in TOML."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from ecakit._live.encoding import decoded, encoded, packed, unpacked
from ecakit._live.log import _line
from ecakit_core.behavior import Block, Mark, Speech
from ecakit_core.errors import Location
from ecakit_core.feedback import BlockProgress, SyncProgress, WarningFeedback
from ecakit_core.source import Source
from ecakit_core.speech import Phoneme, Word
from ecakit_core.tomltable import Table
from ecakit_core.xmltext import legal_text

SEEDED = settings(max_examples=40, derandomize=True, deadline=None, database=None)
TEXT = st.text(st.sampled_from("ab <>&\"'\\\n\t\x01\x85\u2028é🙂]#=[."), max_size=12)
SECONDS = st.floats(0, 86400)
PLACES = st.builds(Location, TEXT, st.integers(0, 10**6))
SPEECHES = st.builds(
    Speech, id=TEXT, text=TEXT, marks=st.tuples(st.builds(Mark, TEXT, st.integers(0, 99))), location=PLACES
)
PARTS = st.builds(Block, TEXT, st.tuples(SPEECHES)) | st.builds(Phoneme, TEXT, SECONDS, SECONDS, st.booleans())
PARTS |= st.builds(Word, TEXT, st.just((0, 1)), SECONDS, SECONDS) | st.floats(-1e12, 1e12) | st.just(float("inf"))
VALUES = st.recursive(
    PARTS, lambda inner: st.tuples(inner, inner) | st.dictionaries(TEXT, inner, max_size=2), max_leaves=4
)


@SEEDED
@given(VALUES)
def test_a_value_in_a_log_is_one_line_and_reads_back_equal(value):
    (line,) = _line(1.0, 0.0, "call", {"arguments": value}).decode().splitlines()
    assert decoded(json.loads(line)["arguments"]) == value == unpacked(packed(value))
    assert encoded(decoded(encoded(value))) == encoded(value)


@SEEDED
@given(TEXT, TEXT, SECONDS, SECONDS)
def test_feedback_says_the_same_in_xml_and_json(name, words, time, global_time):
    messages = {
        f"{name}:end": BlockProgress(block=name, sync="end", global_time=global_time, character=words),
        f"{name}:g:{words}": SyncProgress(
            block=name, behavior="g", sync=words, time=time, global_time=global_time, character=words
        ),
        name: WarningFeedback(name, "PARSING_FAILURE", words),
    }
    for identity, message in messages.items():
        element, fields = etree.fromstring(message.to_xml()), json.loads(message.to_json())
        assert (fields["id"], element.get("id")) == (identity, legal_text(identity))
        if "globalTime" in fields:
            assert abs(float(element.get("globalTime")) - global_time) < 1e-3 > abs(fields["globalTime"] - global_time)


@SEEDED
@given(
    st.lists(st.tuples(st.booleans(), TEXT, st.sampled_from(["{}", "[\n{},\n[1]]", "'''\n[x]\n''' # {}"])), max_size=6)
)
def test_each_toml_key_is_found_on_its_line(statements):
    text, table, lines = "", (), {}
    for number, (is_header, words, form) in enumerate(statements):
        key, line = f"{number}{words}", text.count("\n") + 1
        quoted = json.dumps(key, ensure_ascii=False)
        text += f"[{quoted}]\n" if is_header else f"{quoted} = {form.format(quoted)}\n"
        table = (key,) if is_header else table
        lines[table if is_header else (*table, key)] = line
    document = Table.parse(Source(text))
    assert {path: document.location(*path).line for path in lines} == lines
