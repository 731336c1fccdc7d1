import re
from pathlib import Path

import pytest

import ecakit_bml
import ecakit_murml
from ecakit_core import behavior as b
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError, Location
from ecakit_core.form import Parallel, Static, Symmetrical
from ecakit_core.source import Source
from ecakit_core.speech import Markup

ROOT = Path(__file__).parents[3]
REAL_SCRIPTS = ROOT.parent / "shared" / "data" / "scripts" / "murml"
PLUGIN = ecakit_murml.ecakit_interpreter()
BML_PLUGIN = ecakit_bml.ecakit_interpreter()
FIST = '<static slot="HandShape" value="BSfist"/>'
WAVE = '<function name="wave"/>'
WORDS = '<time id="a"/>One <time id="b"/>two <time id="c" chunkborder="true"/>. Three two <time id="d"/>'


def interpret(text):
    script = PLUGIN.factory().interpret(Source(text, "a.murml", "new"))
    assert read_bml(Source(write_bml(script.blocks))) == script.blocks
    return script


def spec(content, attributes=""):
    return f'<behaviorspec id="g"><gesture {attributes}>{content}</gesture></behaviorspec>'


def utterance(content, words=WORDS):
    return interpret(f"<utterance><specification>{words}</specification>\n{content}</utterance>")


def behaviors(script):
    assert script.warnings == ()
    return script.blocks[0].behaviors


def preferred(sync, *ref):
    return b.Tie(sync, b.SyncRef(*ref), preferred=True)


def test_an_utterance_becomes_chunks_and_gestures_tied_to_their_words():
    script = interpret(Source.from_file(ROOT / "tests" / "fixtures" / "utterance.murml").text)
    first, second, hello, length = behaviors(script)
    assert first == b.Speech(id="chunk1", text="Good morning!", marks=(b.Mark("t0", 0), b.Mark("t1", 13)))
    assert second == b.Speech(
        id="chunk2",
        text="The fish was about this long.",
        marks=(b.Mark("t1", 0), b.Mark("t2", 13), b.Mark("focus", 19), b.Mark("t3", 24), b.Mark("t4", 29)),
        markup=(Markup("emphasis", 24, 29),),
    )
    ties = (preferred("strokeStart", "chunk1", "t0"), preferred("relax", "chunk1", "t1"))
    assert hello == b.Gesture(id="hello", lexeme="signal_greeting", ties=ties)
    assert length.ties == (preferred("strokeStart", "chunk2", "focus"), preferred("relax", "chunk2", "t4"))
    assert isinstance(length.form, Symmetrical)
    assert script.blocks[0].id == "fishing"
    assert script.blocks[0].constraints == (b.Constraint("after", b.SyncRef("chunk1", "end"), (b.SyncRef("chunk2"),)),)


@pytest.mark.parametrize(
    ("affiliate", "places"),
    [
        ('onset="a" end="c"', [("chunk1", 0), ("chunk1", 8)]),
        ('onset="c" end="d"', [("chunk2", 0), ("chunk2", 9)]),
        ('onset="c" end="c"', [("chunk2", 0), ("chunk2", 0)]),
        ('onset="b" end="d"', [("chunk1", 4), ("chunk2", 9)]),
        ('onset="d"', [("chunk2", 9)]),
        ('onset="c" end="d" focus="TWO"', [("chunk2", 6), ("chunk2", 9)]),
        ('onset="a" end="b" focus="two"', [("chunk1", 0), ("chunk1", 4)]),
    ],
)
def test_an_affiliate_finds_its_words_on_either_side_of_a_border(affiliate, places):
    *chunks, gesture = behaviors(utterance(spec(f"<affiliate {affiliate}/>{WAVE}")))
    offsets = {(chunk.id, mark.id): mark.offset for chunk in chunks for mark in chunk.marks}
    assert [(tie.ref.behavior, offsets[tie.ref.behavior, tie.ref.sync]) for tie in gesture.ties] == places


@pytest.mark.parametrize(
    ("words", "texts"),
    [("|a||b|", ["a", "b"]), ("Yes|, sir |!", ["Yes,", "sir !"]), ("Add |.5 more", ["Add", ".5 more"]), (" | ", [])],
)
def test_borders_leave_no_chunk_empty_or_beginning_with_punctuation(words, texts):
    chunks = behaviors(utterance("", words.replace("|", '<time chunkborder="true"/>')))
    assert [chunk.text for chunk in chunks] == texts


def test_accents_may_overlap_and_cross_a_border():
    chunks = behaviors(utterance('<focus onset="b" end="d"/><focus onset="a" end="c"/>'))
    assert [chunk.markup for chunk in chunks] == [(Markup("emphasis", 0, 9),)] * 2


def test_ids_that_bml_cannot_have_are_changed():
    content = spec(f'<affiliate onset="start" end="a:b"/>{WAVE}').replace('"g"', '"chunk1"') * 2
    speech, *gestures = behaviors(utterance(content, '<time id="start"/>Hi<time id="a:b"/>'))
    assert [behavior.id for behavior in (*gestures, speech)] == ["chunk1", "chunk1_2", "chunk1_3"]
    assert [tie.ref for tie in gestures[0].ties] == [b.SyncRef(speech.id, mark.id) for mark in speech.marks]


def test_timing_is_in_seconds_of_the_block():
    (gesture,) = behaviors(utterance(spec(f'<timing onset="1" end="2.5"/>{WAVE}'), ""))
    assert gesture.ties == (preferred("strokeStart", None, "start", 1), preferred("strokeEnd", None, "start", 2.5))


@pytest.mark.parametrize(
    ("content", "attributes", "fields"),
    [
        ('<param name="refloc" value="$Loc-A"/>', 'id="to"', {"lexeme": "to", "parameters": (("refloc", "$Loc-A"),)}),
        (
            '<function name="f"><argument name="n" value="2"/></function>',
            'id="label" scope="left_arm"',
            {"lexeme": "f", "parameters": (("n", "2"),), "mode": "LEFT_HAND"},
        ),
        (
            f'<constraints scope="left_arm">{FIST}{FIST}</constraints>',
            'id="label" scope="hand"',
            {"form": Parallel((Static("HandShape", "BSfist"),) * 2, scope="left_arm")},
        ),
    ],
)
def test_a_gesture_is_named_or_described(content, attributes, fields):
    (gesture,) = behaviors(utterance(spec(content, attributes), ""))
    assert gesture == b.Gesture(id="g", ties=(preferred("start"),), **fields)


def test_a_gesture_for_the_face_peaks_at_its_onset():
    (face,) = behaviors(utterance(spec(f'<timing onset="1"/><constraints>{FIST}</constraints>', 'scope="face"'), ""))
    assert (type(face), face.ties) == (b.FaceForm, (preferred("attackPeak", None, "start", 1),))


def test_later_utterances_are_appended():
    one = "<utterance><specification>Hi</specification></utterance>"
    blocks = interpret(f"<definition>{one}{one}</definition>{one}").blocks
    assert [(block.id, block.composition) for block in blocks] == [
        ("new", "MERGE"),
        ("new_2", "APPEND"),
        ("new_3", "APPEND"),
    ]


def test_several_roots_play_one_after_another_past_a_faulty_one():
    script = interpret(
        f"""<murml-description id="a">{FIST}</murml-description>
        <murml-spec/>
        <murml-spec scope="face">{FIST}</murml-spec>
        {FIST}
        <murmlgesture id="a" STROKE="9"><murml-description>{FIST}</murml-description></murmlgesture>"""
    )
    assert [(behavior.id, behavior.kind, behavior.ties) for behavior in script.blocks[0].behaviors] == [
        ("a", "gesture", ()),
        ("gesture3", "murmlface", (preferred("attackPeak", "a", "strokeEnd"),)),
        ("gesture4", "gesture", (preferred("strokeStart", "gesture3", "relax"),)),
        ("a_2", "gesture", (b.Tie("stroke", b.SyncRef(offset=9)),)),
    ]
    assert [(warning.id, warning.location.line) for warning in script.warnings] == [("new:gesture2", 2)]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("", "needs <constraints>"),
        (f'<affiliate onset="aa" foo="1"/>{WAVE}', 'did you mean "a"?'),
        (f'<affiliate onst="a"/>{WAVE}', 'is "onst" a misspelling'),
        (f'<afiliate onset="a"/>{WAVE}', 'did you mean "affiliate"?'),
        (f'<affiliate onset="d" end="a"/>{WAVE}', "swap them"),
        (f'<affiliate onset="a"/><timing onset="1"/>{WAVE}', "one <affiliate> or <timing>"),
        (f'<timing onset="nan"/>{WAVE}', "from 0 to 86400"),
        (f'<timing onset="2" end="1"/>{WAVE}', "from 2 to 86400"),
        ("<function/>", "needs name="),
        ('<param name="a" value="1"/>' * 2 + WAVE, "twice"),
        ("<constraints/>", "is empty"),
        ("<constraints><statc/></constraints>", 'did you mean "static"?'),
        (f'<constraints scope="left_arn">{FIST}</constraints>', 'did you mean "left_arm"?'),
    ],
)
def test_a_faulty_gesture_is_left_out_with_one_warning(content, advice):
    script = utterance(f"{spec(content)}\n{spec(WAVE)}")
    assert [behavior.id for behavior in script.blocks[0].behaviors] == ["chunk1", "chunk2", "g_2"]
    (warning,) = script.warnings
    assert (warning.id, warning.location) == ("new:g", Location("a.murml", 2))
    assert advice in warning.message


@pytest.mark.parametrize(
    ("content", "words", "advice"),
    [
        ("Hello", "Hi", "words to say go in <specification>"),
        ("<behaviourspec/>", "Hi", 'did you mean "behaviorspec"?'),
        ("<behaviorspec><gaze/></behaviorspec>", "Hi", "<gaze> is ignored"),
        ("<behaviorspec/>", "Hi", "is empty"),
        ('<focus onset="x" end="y"/>', "Hi", 'no time "x"'),
        ("", "<b>Hi</b>", "<b> is ignored"),
        ("", "Hi<time/>", "needs id="),
        ("", 'Hi<time id="a"/><time id="a"/>', "twice"),
        ("", 'Hi<time id="a" chunkborder="ture"/>', '"true" or "false"'),
        ("", 'Hi<time id="a" chunkboarder="true"/>', 'did you mean "chunkborder"?'),
    ],
)
def test_nothing_is_ignored_silently(content, words, advice):
    script = utterance(content, words)
    assert [behavior.text for behavior in script.blocks[0].behaviors] == ["Hi"]
    (warning,) = script.warnings
    assert advice in warning.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<bml/>", 'the interpreter "bml"'),
        ("<definition/>", "no <utterance>"),
        ("<definition><uterance/></definition>", 'did you mean "utterance"'),
    ],
)
def test_a_file_without_murml_is_an_error(text, cause):
    with pytest.raises(InputError, match=rf"a\.murml:1: .*{cause}"):
        interpret(text)


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ('<?xml version="1.0"?><!DOCTYPE definition SYSTEM "u.dtd"><!-- <bml> --><definition/>', True),
        ("<Utterance>", True),
        ("<m:murml-spec/>", True),
        ("<bml><murmlgesture/></bml>", False),
        ("Say <utterance> aloud.", False),
    ],
)
def test_murml_is_detected_by_its_root(text, ours):
    assert (PLUGIN.detect(Source(text)) > BML_PLUGIN.detect(Source(text))) == ours


@pytest.mark.skipif(not REAL_SCRIPTS.is_dir(), reason="other realizers' scripts are not part of the repository")
def test_real_scripts_are_read_whole_and_convert_to_canonical_bml():
    for path in REAL_SCRIPTS.iterdir():
        source = Source.from_file(path)
        script = max(PLUGIN, BML_PLUGIN, key=lambda plugin: plugin.detect(source)).factory().interpret(source)
        written = re.findall(r"<(?:gesture|murml-description|murml-spec)\b", re.sub(r"(?s)<!--.*?-->", "", source.text))
        assert len(behaviors(script)) == len(written), path.name
        assert read_bml(Source(write_bml(script.blocks))) == script.blocks, path.name
