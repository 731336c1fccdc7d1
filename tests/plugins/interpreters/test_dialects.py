"""SmartBody's BML, the drafts and EMBR's BML, and the names that they share."""

import re
import wave
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import ecakit
from ecakit_core.behavior import SyncRef, Tie
from ecakit_core.errors import InputError
from ecakit_core.feedback import Prediction, WarningFeedback
from ecakit_core.gesticon import read_gesticon
from ecakit_core.source import Context, Source
from ecakit_dialect import GUESS, STAND_IN, Names, behaviors, name_of, read_loosely
from ecakit_names import aliases, data_file
from ecakit_registry import Registry

SCRIPTS = Path(__file__).parents[4] / "shared" / "data" / "scripts"
GESTURES = tuple(
    entry
    for file in files("ecakit_gestures").iterdir()
    if file.name.endswith(".xml")
    for entry in read_gesticon(Source.from_file(str(file)))
)
REGISTRY = Registry()
LIP_SYNC = """<bml><speech id="sp1" start="0.0" ready="0.1" stroke="0.1" relax="0.2" end="0.2">
<text><sync id="T0" time="0.1"/>Ma<sync id="T1" time="0.5"/><sync id="T2" time="0.5"/>me<sync id="T3" time="0.9"/>
</text><description level="1" type="audio/x-wav"><file ref="sound"/></description></speech>
<lips viseme="BMP" articulation="1" start="0.1" end="0.2"/><lips viseme="Aa" articulation="1" start="0.2" end="0.5"/>
<lips viseme="BMP" articulation="1" start="0.5" end="0.6"/><lips viseme="Ih" articulation="1" start="0.6" end="0.9"/>
</bml>"""
GENERATED = """<?xml version="1.0"?><act><participant id=" ann " role="actor"/><fml><turn/></fml><bml>
<speech id="sp1" ref="" type="application/ssml+xml"><mark name="sp1:T0"/>Who<mark name="T1"/><mark name="T2"/>me?
<mark name="T3"/></speech>
<sbm:event message="vrSpoke ann user 1" stroke="sp1:relax"/>
<animation name="ChrBrad@Idle01_MeLf01" ready="sp1:T0" stroke="sp1:T2" priority="5"/>
<head type="NOD" amount="0.2" repeats="1.5" ready="sp1:T9" relax="sp1:relax"/>
<face type="facs" au="2" amount="1.5" start="sp1:ready" sbm:duration="2"/>
<gaze target="door:knob" direction="POLAR 270" sbm:joint-range="EYES CHEST"/>
<body posture="CrossedArms"/></bml></act>"""


def read(text, **context):
    source = Source(text, "a.xml", context=Context(gestures=GESTURES, **context))
    return REGISTRY.interpreter_for(source).factory().interpret(source)


def performed(script):
    """The times of each behavior's sync points, and the warnings."""
    with ecakit.Realizer(tts="espeak", avatar="mannequin", idle="none") as realizer:
        realizer.submit(script)
        feedback = realizer.step(0.01).feedback
    times = {b.id: dict(b.syncs) for each in feedback if isinstance(each, Prediction) for b in each.behaviors}
    return times, [each for each in feedback if isinstance(each, WarningFeedback)]


@pytest.mark.parametrize(
    ("name", "lexeme", "fit", "mode"),
    [
        ("wave", "wave", "known", None),
        ("cup_2H", "beat_palm_up", "known", "BOTH_HANDS"),
        ("performative=ask_Ges_B", "beat_palm_up", "known", "BOTH_HANDS"),
        ("LHandOnHip_RArm_GestureOffer", "offer", "known", "RIGHT_HAND"),
        ("ChrBrad@Idle01_BeatLowBt01", "beat", "guess", "BOTH_HANDS"),
        ("ChrRachel@Idle02_BigShruggingLf03", "shrug", "guess", "LEFT_HAND"),
        ("xyzzy_LH", "beat", "stand-in", "LEFT_HAND"),
    ],
)
def test_a_foreign_name_finds_the_nearest_gesture_and_its_hand(name, lexeme, fit, mode):
    assert Names(GESTURES).gesture(name)[1:] == (lexeme, fit, mode)


def test_a_users_gesture_of_the_very_name_wins_and_every_alias_leads_to_a_gesture():
    own = read_gesticon(Source('<gesticon><gesture name="cup_2H"><clip file="a.bvh"/></gesture></gesticon>'))
    assert Names((*GESTURES, *own)).gesture("CUP_2H")[1:3] == ("cup_2H", "known")
    known = {name for each in GESTURES for name in (each.name, *each.left, *each.right)}
    tables = data_file("ecakit_dialect", "names.toml")
    assert {*tables["gestures"], *tables["head_gestures"]} <= known
    assert all(Names(GESTURES).gesture(name).fit == "known" for name in aliases("gestures"))


def test_a_generated_act_is_read_with_a_warning_for_each_loss():
    script = read(GENERATED)
    (block,) = script.blocks
    speech, gesture, head, face, gaze, posture = (each for each in block.behaviors if each.kind != "emit")
    assert [each.data[:15] for each in block.behaviors if each.kind == "emit"] == ["<event message="]
    assert (block.character, speech.text, speech.recording) == ("ann", "Who me?", None)
    assert (gesture.lexeme, gesture.mode) == ("me", "LEFT_HAND")
    assert gesture.ties == (Tie("stroke", SyncRef("sp1", "T2")), Tie("ready", SyncRef("sp1", "T0"), preferred=True))
    assert (head.repetition, head.ties) == (2, (Tie("relax", SyncRef("sp1", "end")),))
    assert (face.au, face.amount, face.ties[-1].ref) == (2, 1, SyncRef("sp1", "start", 2))
    assert (gaze.kind, gaze.target, gaze.influence) == ("gazeShift", "door", "SHOULDER")
    assert (gaze.offset_direction, gaze.offset_angle) == ("LEFT", 30)
    assert (posture.kind, posture.poses[0].lexeme) == ("postureShift", "ARMS_CROSSED")
    assert [warning.location.line for warning in script.warnings] == [1, 6]


def test_names_and_values_may_be_in_any_case():
    for text in (GENERATED, '<bml><speech id="s">A <sync id="m"/>B</speech><head lexeme="NOD" start="S:M+1"/></bml>'):
        loud = re.sub(r'<[^?][^<>]*>|(?<=")S:M', lambda tag: tag[0].upper(), text).replace('"S:M', '"s:m')
        (block,), (again,) = read(text).blocks, read(loud).blocks
        for each in (block, again):
            ids = {behavior.id for behavior in each.behaviors}
            assert {tie.ref.behavior for behavior in each.behaviors for tie in behavior.ties} <= ids
        assert [b.kind for b in again.behaviors] == [b.kind for b in block.behaviors]
        assert again.behaviors[-1].id == block.behaviors[-1].id
        assert str([b.ties for b in again.behaviors]).lower() == str([b.ties for b in block.behaviors]).lower()


def test_requests_name_the_block_its_character_and_the_viewer():
    script = read(
        'vrSpeak ann captain m:1 <act>\n<bml><gaze target="captain"/></bml></act>\n'
        'vrAgentBML bo m2 request <?xml version="1.0"?><act><bml>\n<sbm:interrupt act="m:1"/><dance/></bml></act>'
    )
    assert [(b.id, b.character, b.behaviors[0].target) for b in script.blocks] == [
        ("m_1", "ann", "camera"),
        ("m2", "bo", "m_1"),
    ]
    assert [warning.location.line for warning in script.warnings] == [4]


def test_a_lip_sync_file_times_its_recording_and_without_one_is_synthesized(tmp_path):
    (path := tmp_path / "lips.bml").write_text(LIP_SYNC)
    times, (warning,) = performed(path)
    assert "synthesized instead" in warning.message and times["sp1"]["end"] > 0.3
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes((8000 * np.sin(np.arange(16000) / 9)).astype("<i2").tobytes())
    times, warnings = performed(path)
    assert not warnings and times["sp1"]["T2"] - times["sp1"]["T0"] == pytest.approx(0.4, abs=0.02)


def test_the_thesis_greeting_waves_on_its_word():
    text = """<bml><speech id="s1" type="application/ssml+xml"><text>Hello, <mark name="wb3">my name is John.</text>
    </speech><gesture id="g1" stroke="s1:wb3" relax="s1:end" type="SIGNAL"/></bml>"""
    times, warnings = performed(text)
    assert read(text).blocks[0].behaviors[1].lexeme == "wave" and [each.type for each in warnings] == [GUESS]
    assert (times["g1"]["stroke"], times["g1"]["relax"]) == pytest.approx((times["s1"]["wb3"], times["s1"]["end"]))


def test_a_first_draft_plays_with_its_predicates_and_without_its_extensions():
    times, warnings = performed("""<bml><speech id="s"><text>Take an <mark name="m"> apple</text></speech>
    <head id="h" type="NOD" stroke="s:start"/>
    <gesture id="g" stroke="s:m" relax="s:end" type="BEAT"><description level="1" type="MURML">...</description>
    </gesture><gaze id="z" target="camera" stroke="g:stroke-0.1"/>
    <body id="p" posture="RELAXED" start="after(s:end)"/>
    <lab:operate target="switch" stroke="p:ready"/></bml>""")
    assert times["z"]["ready"] == pytest.approx(times["s"]["m"] - 0.1)
    assert times["p"]["start"] >= times["s"]["end"] - 1e-6 and times["h"]["stroke"] == times["s"]["start"]
    assert [warning.location.line for warning in warnings] == [3, 6]


def test_embr_agents_get_blocks_of_their_own_or_a_warning():
    text = """<bml id="b" agent="Ann"><speech id="s" voice="Spike"><text><sync id="0"/>Hi <sync id="1"/></text></speech>
    <face id="f" type="happy" stroke_start="s:0" stroke_end="s:1+0.5"/>
    <speech id="t" agent="Bo" wait="0.5"><text>Hello.</text></speech></bml>"""
    first, second = read(text, characters=("ann", "bo")).blocks
    assert (first.character, first.behaviors[0].voice, first.behaviors[1].lexeme) == ("ann", None, "JOY")
    assert [tie.sync for tie in first.behaviors[1].ties] == ["attackPeak", "relax"]
    assert (second.character, second.behaviors[0].ties[0].ref) == ("bo", SyncRef("s", "end", 0.5, "b"))
    alone = read(text, characters=("ann",))
    assert len(alone.blocks[0].behaviors) == 3 and (alone.warnings[-1].id, alone.warnings[-1].type) == ("b:t", STAND_IN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# A pose\nBEGIN K_POSE_SEQUENCE\n CHARACTER:Amber\nEND", "a.xml:2: this is EMBRScript"),
        ("vrSpoke ann user 1 hello", "a.xml:1: this message is no request"),
        ("vrSpeak ann user 1", "a.xml:1: the XML is missing"),
    ],
)
def test_what_cannot_be_performed_is_not_read_aloud(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.skipif(not SCRIPTS.is_dir(), reason="the collected scripts are not here")
def test_every_behavior_of_every_collected_file_is_read_or_has_a_warning():
    patterns = ("smartbody/*", "other/embr-embr-bml*", "other/tester-vienna*", "asap/*draft1*")
    paths = [path for pattern in patterns for path in SCRIPTS.glob(pattern)]
    assert len(paths) > 40
    for path in paths:
        source = Source.from_file(path)
        script = read(source.text)
        seen = {each.location.line for block in script.blocks for each in block.behaviors}
        seen |= {warning.location.line for warning in script.warnings}
        blocks = [each for root in read_loosely(source) for each in root.iter() if name_of(each) == "bml"]
        written = [each for block in blocks for each in behaviors(block) if name_of(each) not in ("constraint", "lips")]
        assert script.blocks and {each.sourceline for each in written} <= seen, path.name
        made = sum(len(block.behaviors) for block in script.blocks)
        assert made + sum("left out" in each.message for each in script.warnings) >= len(written), path.name


@pytest.mark.skipif(not SCRIPTS.is_dir(), reason="the collected scripts are not here")
@pytest.mark.parametrize("pattern", ["smartbody/*saso*", "other/*multi-gesture-1*", "other/*vienna*overlap*"])
def test_every_behavior_of_a_sample_is_scheduled_or_has_a_warning(pattern):
    (path,) = SCRIPTS.glob(pattern)
    times, warnings = performed(path)
    named = {warning.id.partition(":")[2] for warning in warnings if "left out" in warning.message}
    assert {each.id for each in read(Source.from_file(path).text).blocks[0].behaviors} <= set(times) | named
