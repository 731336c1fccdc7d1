import re
from pathlib import Path

import pytest

import ecakit_bml
from ecakit_core import behavior as b
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError, Location
from ecakit_core.expressivity import Expressivity
from ecakit_core.form import Static
from ecakit_core.source import Source
from ecakit_core.speech import Markup
from ecakit_core.xmltext import BML, MURML

ROOT = Path(__file__).parents[3]
REAL_SCRIPTS = ROOT.parent / "shared" / "data" / "scripts"
PLUGIN = ecakit_bml.ecakit_interpreter()
FIST = '<murml-description><static slot="HandShape" value="BSfist"/></murml-description>'
STEP = '<step part="head" shape="nod"/>'
KEY_FRAMES = "<murml-description><dynamic><keyframing/></dynamic></murml-description>"


def interpret(text):
    return PLUGIN.factory().interpret(Source(text, "a.bml", "new"))


def block_of(content):
    return interpret(f'<bml id="b">\n{content}\n</bml>')


def only(content):
    script = block_of(content)
    assert script.warnings == ()
    (behavior,) = script.blocks[0].behaviors
    return behavior


def description(kind, content, priority=1):
    return f'<description type="{kind}" priority="{priority}">{content}</description>'


def ssml(content, priority=1):
    return description("application/ssml+xml", f'<speak version="1.1">{content}</speak>', priority)


@pytest.mark.parametrize("spelling", ["canonical", "no namespaces", "upper case", "lower case"])
def test_every_behavior_is_read_in_any_spelling(spelling):
    source = Source.from_file(ROOT / "tests" / "fixtures" / "canonical.bml")
    text = source.text
    if spelling != "canonical":
        text = re.sub(r' xmlns(:\w+)?="[^"]*"|\b(ext|ecakit):', "", text)
    if spelling.endswith("case"):
        names = r'(?<=<)/?[\w-]+|\w+(?==")|LEFT_HAND|NECK|APPEND|STANDING|(?<=:)(stroke|ready|end)\b'
        text = re.sub(names, lambda name: name[0].upper() if spelling == "upper case" else name[0].lower(), text)
    assert interpret(text) == b.Script(read_bml(source))


def test_a_bml_root_is_surer_than_other_xml():
    assert PLUGIN.detect(Source('<?xml version="1.0"?><!-- <a> --><BML/>')) > PLUGIN.detect(Source("<col><bml/></col>"))


def test_other_xml_is_an_error():
    with pytest.raises(InputError, match=r"a\.bml:2: this is not BML: it starts with <speech>"):
        interpret("\n<speech>Hello</speech>")


@pytest.mark.parametrize(
    ("text", "ref"),
    [
        (" 2.5 ", b.SyncRef(offset=2.5)),
        ("bml:start+2.5", b.SyncRef(offset=2.5)),
        ("bml:end", b.SyncRef(sync="end")),
        ("g1:start - 2", b.SyncRef("g1", "start", -2)),
        ("my-beat-2:stroke-.5", b.SyncRef("my-beat-2", "stroke", -0.5)),
        ("g1:STROKEEND+1e-1", b.SyncRef("g1", "strokeEnd", 0.1)),
        ("b0:s1:mark+1", b.SyncRef("s1", "mark", 1, "b0")),
        ("b0:bml:end", b.SyncRef(None, "end", 0, "b0")),
        ("s:1", b.SyncRef("s", "1")),
        ("nod:stroke:1", b.SyncRef("nod", "stroke")),
        ("b0:nod:stroke:2+1", b.SyncRef("nod", "stroke:2", 1, "b0")),
    ],
)
def test_sync_references(text, ref):
    assert only(f'<wait start="{text}"/>').ties == (b.Tie("start", ref),)


def test_a_mark_keeps_a_name_that_looks_like_an_offset_or_a_sync_point():
    script = block_of(
        '<speech id="s"><sync id="w-2"/>a <sync id="Ready"/>b</speech><wait start="s:w-2" end="s:Ready"/>'
    )
    assert [tie.ref for tie in script.blocks[0].behaviors[1].ties] == [b.SyncRef("s", "w-2"), b.SyncRef("s", "Ready")]


def test_ties_are_in_the_order_of_the_sync_points():
    speech = only('<speech end="9" start="1"><text>One <sync id="m" ref="4"/>two</text></speech>')
    assert [(tie.sync, tie.ref.offset) for tie in speech.ties] == [("start", 1), ("m", 4), ("end", 9)]


@pytest.mark.parametrize("wrap", ["{}", "<text>{}</text>", ssml("{}"), "<text>Not this.</text>" + ssml("{}")])
def test_words_marks_and_ssml_are_read_wherever_they_stand(wrap):
    words = '\n  Go<break time="1s"/>to &lt;the&gt;\n <emphasis><mark name="a"/>red</emphasis> box. <sync id="z"/>\n'
    speech = only(f"<speech>{wrap.format(words)}</speech>")
    assert speech.text == "Go to <the> red box."
    assert speech.marks == (b.Mark("a", 12), b.Mark("z", 20))
    assert speech.markup == (Markup("break", 2, 2, (("time", "1s"),)), Markup("emphasis", 12, 15))


def test_the_supported_description_with_the_highest_priority_wins():
    others = ssml("Low", 1) + description("maryxml", "<x/>", 9) + ssml("First", 2) + ssml("Second", 2)
    assert only(f"<speech><text>Core</text>{others}</speech>").text == "First"
    assert only(f"<speech><text>Core</text>{ssml('Zero', 0)}</speech>").text == "Core"


def test_a_faulty_description_gives_way_to_the_next():
    text, lacking, good = '<text><sync id="m" ref="2"/>Core</text>', ssml("Bad", 2), ssml('<mark name="m"/>Good')
    script = block_of(f'<speech id="s">{text}\n{lacking}{good}</speech>')
    (speech,) = script.blocks[0].behaviors
    assert (speech.text, speech.ties) == ("Good", (b.Tie("m", b.SyncRef(offset=2)),))
    assert [(warning.id, warning.location.line) for warning in script.warnings] == [("b:s", 3)]


@pytest.mark.parametrize(
    "content",
    [
        f'<murmlgesture id="g" start="1">{FIST}</murmlgesture>',
        f'<gesture id="g" start="1">{description("murmlgesture", FIST)}</gesture>',
        '<gesture id="g" start="5">'
        + description("murmlgesture", f'<murmlgesture start="1">{FIST}</murmlgesture>')
        + "</gesture>",
    ],
)
def test_murml_gives_a_gesture_its_form(content):
    ties = (b.Tie("start", b.SyncRef(offset=1)),)
    assert only(content) == b.Gesture(id="g", form=Static("HandShape", "BSfist"), ties=ties)


def test_faulty_murml_falls_back_to_the_lexeme():
    script = block_of(f'<gesture id="g" lexeme="Wave">{description("murmlgesture", KEY_FRAMES)}</gesture>')
    assert script.blocks[0].behaviors == (b.Gesture(id="g", lexeme="Wave"),)
    assert [warning.type for warning in script.warnings] == ["CANNOT_CREATE_BEHAVIOR"]


@pytest.mark.parametrize(
    "content",
    [
        f'<murmlface id="f" start="1">{FIST}</murmlface>',
        '<murmlgesture id="f" start="1">' + FIST.replace(">", ' scope="face">', 1) + "</murmlgesture>",
        f'<face id="f" start="1">{description("murmlface", FIST)}</face>',
        '<faceLexeme id="f" lexeme="JOY">'
        + description("murmlface", f'<murmlface start="1">{FIST}</murmlface>')
        + "</faceLexeme>",
    ],
)
def test_murml_for_the_face_is_a_face_form(content):
    ties = (b.Tie("start", b.SyncRef(offset=1)),)
    assert only(content) == b.FaceForm(id="f", form=Static("HandShape", "BSfist"), ties=ties)


def test_faulty_murml_for_the_face_falls_back_to_the_lexeme():
    script = block_of(f'<faceLexeme id="f" lexeme="JOY">{description("murmlface", KEY_FRAMES)}</faceLexeme>')
    assert script.blocks[0].behaviors == (b.FaceLexeme(id="f", lexeme="JOY"),)
    assert len(script.warnings) == 1


def test_untimed_gestures_that_were_converted_from_ace_follow_each_other():
    first, second = block_of(f"<murml-gesture>{FIST}</murml-gesture>" * 2).blocks[0].behaviors
    assert (first.ties, second.ties) == ((), (b.Tie("strokeStart", b.SyncRef(first.id, "strokeEnd"), True),))


@pytest.mark.parametrize(
    "wrap",
    ['<gesture lexeme="size" {}>{}</gesture>', f'<murmlgesture xmlns="{MURML}" {{}}>{FIST}{{}}</murmlgesture>'],
)
def test_expressivity_parameters_and_preferred_ties_need_no_prefix(wrap):
    children = '<param name="size" value="large"/><tie sync="stroke" ref="2" preferred="True"/>'
    gesture = only(wrap.format('extent="1.3" Repetition="2"', children))
    assert gesture.expressivity == Expressivity(extent=1.3, repetition=2)
    assert gesture.parameters == (("size", "large"),)
    assert gesture.ties == (b.Tie("stroke", b.SyncRef(offset=2), preferred=True),)


@pytest.mark.parametrize(
    ("content", "sizes"),
    [
        (STEP, [1]),
        (f"<parallel>{STEP}{STEP}</parallel>", [2]),
        (f"<sequence>{STEP}<parallel>{STEP}{STEP}</parallel></sequence>", [1, 2]),
    ],
)
def test_a_lone_step_or_group_needs_no_wrapper(content, sizes):
    assert only(f"<coverbal>{content}</coverbal>").sequence == tuple((b.Step("HEAD", "nod"),) * size for size in sizes)


def test_wait_takes_max_wait_as_its_duration():
    assert only('<wait max-wait="2"/>').duration == 2


FAULTS = [
    ('<gestur id="x"/>', "BEHAVIOR_TYPE_NOT_SUPPORTED", 'did you mean "gesture"?'),
    ('<n:wait xmlns:n="urn:n" id="x"/>', "CUSTOM_BEHAVIOUR_NOT_SUPPORTED", "urn:n"),
    (f'<murmlgesture id="x">{KEY_FRAMES}</murmlgesture>', "CANNOT_CREATE_BEHAVIOR", "key frames"),
    ('<head id="x" lexem="NOD" strok="1"/>', "PARSING_FAILURE", 'is "lexem" a misspelling'),
    ('<head id="x" lexeme="NOD" amount="NaN"/>', "PARSING_FAILURE", "from 0 to 1"),
    ('<head id="x" lexeme="NOD" amount="0,5"/>', "PARSING_FAILURE", "decimal point"),
    ('<head id="x" lexeme="NOD" repetition="1001"/>', "PARSING_FAILURE", "from 1 to 1000"),
    ('<head id="x" lexeme="NOD" repetition="1.5"/>', "PARSING_FAILURE", "whole number"),
    ('<gaze id="x" target="a" offsetAngle="1e999"/>', "PARSING_FAILURE", "from -360 to 360"),
    ('<gesture id="x" lexeme="BEAT" mode="left"/>', "PARSING_FAILURE", 'did you mean "LEFT_HAND"?'),
    ('<gesture id="x"/>', "PARSING_FAILURE", "needs a lexeme"),
    ('<gesture id="x" lexeme="BEAT" extent="9"/>', "PARSING_FAILURE", "from 0.3 to 2"),
    ('<gesture id="x" lexeme="a">' + '<param name="a" value="1"/>' * 2 + "</gesture>", "PARSING_FAILURE", "twice"),
    ('<wait id="x"><tie sync="end" ref="1" preferred="maybe"/></wait>', "PARSING_FAILURE", '"true" or "false"'),
    ('<murmlface id="x"/>', "CANNOT_CREATE_BEHAVIOR", "one MURML constraint"),
    ('<coverbal id="x"><sequence><parallel/></sequence></coverbal>', "PARSING_FAILURE", "needs a <step"),
    (f'<coverbal id="x">{STEP}{STEP}</coverbal>', "PARSING_FAILURE", "put several in"),
    ('<coverbal id="x"><step part="HEAD" shape="a" curve="sinrp"/></coverbal>', "PARSING_FAILURE", '"sinerp"?'),
    ('<coverbal id="x"><step part="HEAD" shape="a" curve="0 2"/></coverbal>', "PARSING_FAILURE", "from 0 to 1"),
    ('<wait id="x" duration="-1"/>', "PARSING_FAILURE", "from 0 to 86400"),
    ('<wait id="x" end="86401"/>', "PARSING_FAILURE", "24 hours"),
    ('<wait id="x" end="inf"/>', "PARSING_FAILURE", "is not a time"),
    ('<wait id="x" end="w:end+soon"/>', "PARSING_FAILURE", "is not a time"),
    ('<wait id="x" end="w:relax:2"/>', "PARSING_FAILURE", "only strokes"),
    ('<wait id="w"/>', "PARSING_FAILURE", "already used on line 2"),
    ('<wait id="x:y"/>', "PARSING_FAILURE", '":"'),
    ('<wait id="bml"/>', "PARSING_FAILURE", "reserved"),
    ('<speech id="x"/>', "PARSING_FAILURE", "needs a <text>"),
    ('<speech id="x"><sync id="m"/>a<sync id="m"/></speech>', "PARSING_FAILURE", "twice"),
    ('<speech id="x"><sync id="end"/>a</speech>', "PARSING_FAILURE", "reserved"),
    ('<posture id="x"><stance type="FLYING"/></posture>', "PARSING_FAILURE", 'no value "FLYING"'),
    ('<constraint><befor ref="1"/></constraint>', "PARSING_FAILURE", 'did you mean "before"?'),
    ('<constraint><after><sync ref="1"/></after></constraint>', "PARSING_FAILURE", "needs ref="),
    ('<constraint><synchronize><sync ref="1"/></synchronize></constraint>', "PARSING_FAILURE", "two or more"),
]


@pytest.mark.parametrize(("faulty", "kind", "advice"), FAULTS)
def test_a_faulty_item_is_left_out_with_one_warning(faulty, kind, advice):
    script = block_of(f'<wait id="w"/>\n{faulty}\n<wait id="v"/>')
    assert script.blocks == (b.Block("b", (b.Wait(id="w"), b.Wait(id="v"))),)
    (warning,) = script.warnings
    name = re.search(r' id="(.*?)"', faulty)
    assert (warning.id, warning.type) == (f"b:{name[1]}" if name else "b", kind)
    assert warning.location == Location("a.bml", 3)
    assert advice in warning.message


@pytest.mark.parametrize("faulty", [FAULTS[0][0], FAULTS[4][0], FAULTS[-1][0]])
def test_a_faulty_required_item_drops_only_its_block(faulty):
    script = interpret(f'<bml id="b"><dance/><required>{faulty}</required></bml><bml id="c"/>')
    assert script.blocks == (b.Block("c"),)
    (warning,) = script.warnings
    assert "the block is left out" in warning.message


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('<gesture lexeme="BEAT" strok="1"/>', 'did you mean "stroke"?'),
        ('<gesture lexeme="BEAT" xmlns:n="urn:n" n:priority="1"/>', '"priority" is not supported'),
        ('<wait duration="1" max-wait="2"/>', '"max-wait"'),
        ('<gesture lexeme="BEAT"><head lexeme="NOD"/></gesture>', "cannot be inside <gesture>"),
        ('<speech>Hi <snyc id="m"/>there</speech>', 'did you mean "sync"?'),
        ("<speech><text>Hi</text> there</speech>", '"there" directly in <speech> is ignored'),
        ("Hello <wait/>", '"Hello" directly in <bml> is ignored'),
        ('<face><lexem lexeme="JOY"/></face>', 'did you mean "lexeme"?'),
    ],
)
def test_nothing_is_ignored_silently(content, advice):
    script = block_of(content)
    assert len(script.blocks[0].behaviors) == 1
    (warning,) = script.warnings
    assert advice in warning.message


def test_an_unknown_composition_merges_with_a_warning():
    script = interpret('<bml id="b" characterId="ada" composition="apend"/>')
    assert script.blocks == (b.Block("b", character="ada"),)
    assert [(w.id, w.character, w.message.endswith('"APPEND"?')) for w in script.warnings] == [("b", "ada", True)]


def test_a_block_in_the_namespace_needs_an_id():
    script = interpret(f'<bml xmlns="{BML}" unknown="1"><dance/></bml>')
    assert (script.blocks, len(script.warnings)) == ((), 1)


def test_missing_ids_are_made_unique():
    assert interpret("<bml/>").blocks[0].id == "new"
    assert [block.id for block in interpret('<bml/><bml id="new_1"/><bml/>').blocks] == ["new_2", "new_1", "new_3"]
    behaviors = block_of('<wait/><required><wait/></required><wait id="wait1"/>').blocks[0].behaviors
    assert [behavior.id for behavior in behaviors] == ["wait2", "wait3", "wait1"]


@pytest.mark.skipif(not REAL_SCRIPTS.is_dir(), reason="other realizers' scripts are not part of the repository")
class TestRealScripts:
    def test_saiba_core_scripts_give_no_warning_but_for_the_missing_id(self):
        paths = REAL_SCRIPTS.glob("asap/tester__bml-1-core-*")
        warned = [path.stem for path in paths for _ in interpret(Source.from_file(path).text).warnings]
        assert warned == ["tester__bml-1-core-bmlnoid"]

    def test_asap_scripts_convert_to_canonical_bml(self):
        malformed = []
        for path in REAL_SCRIPTS.glob("asap/*"):
            try:
                blocks = interpret(Source.from_file(path).text).blocks
            except InputError:
                malformed.append(path.name)
            else:
                assert read_bml(Source(write_bml(blocks))) == blocks, path.name
        assert len(malformed) <= 1


def test_a_speech_may_be_a_recording_with_or_without_a_transcript():
    alone = only('<speech id="s" REF="a b.wav" phonemes="a.pho"/>')
    assert alone == b.Speech(id="s", text="", recording="a b.wav", phonemes="a.pho")
    assert only('<speech id="s" ref="a.wav">Hi.</speech>') == b.Speech(id="s", text="Hi.", recording="a.wav")
    assert 'ecakit:ref="a b.wav" ecakit:phonemes="a.pho"' in write_bml([b.Block("b", (alone,))])
    (warning,) = block_of('<speech phonemes="a.pho">Hi.</speech>').warnings
    assert 'ref="..."' in warning.message


def test_a_speech_is_in_the_nearest_language_above_it():
    speeches = '<speech>Hallo </speech><speech xml:lang="fr">Salut</speech><speech xml:lang="">Hi</speech>'
    script = interpret(f'<bml xml:lang="de">{speeches}</bml>')
    expected = [(Markup("lang", 0, 5, (("xml:lang", tag),)),) for tag in ("de", "fr")]
    assert [speech.markup for speech in script.blocks[0].behaviors] == [*expected, ()] and not script.warnings
    assert read_bml(Source(write_bml(script.blocks))) == script.blocks


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('composition="APPEND-AFTER(a, c)">', 'bmla:appendAfter="a,c">'),
        ('composition="chunk-after(a)" bmlt:allowexternalrefs="true">', 'bmla:chunkAfter="a">'),
        (
            'bmlt:preplan="TRUE" bmlt:onstart="a"><bmlt:activate id="x" target="a"/>',
            'bmla:preplan="true" bmla:onStart="a"><bmla:activate id="x" target="a"/>',
        ),
        (
            '><bmlt:interrupt id="i" target="a"><bmlt:interruptspec behavior="s" interruptSync="m" onStart="c"/>'
            "</bmlt:interrupt>",
            '><bmla:interrupt id="i" target="a" exclude="s"/><bmla:interrupt target="a" include="s" start="a:s:m"/>'
            '<bmla:activate target="c" start="a:s:m"/>',
        ),
    ],
)
def test_the_older_spellings_of_asaps_controls(old, new):
    start = '<bml id="b" xmlns:bmla="http://www.asap-project.org/bmla" xmlns:bmlt="http://hmi.ewi.utwente.nl/bmlt" '
    scripts = [interpret(f"{start}{rest}</bml>") for rest in (old, new, ">")]
    assert scripts[0] == scripts[1] != scripts[2]
    assert not scripts[0].warnings
