"""Greta's BML, FML-APML, APML and Asap's `bmlt:`."""

import json
import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

import ecakit
import ecakit_bml
import ecakit_draft
import ecakit_fml
import ecakit_greta
import ecakit_plaintext
from ecakit._gesticon import all_gestures
from ecakit_core import behavior as b
from ecakit_core.bml import write_bml
from ecakit_core.errors import InputError
from ecakit_core.gesticon import Gesticon
from ecakit_core.source import Context, Source
from ecakit_core.xmlreader import local_name, read_xml
from ecakit_registry import Registry

ROOT = Path(__file__).parents[3]
REAL = ROOT.parent / "shared" / "data" / "scripts"
LEXICON = Source.from_file(ROOT / "tests" / "fixtures" / "lexicon-1.toml")
PLUGINS = [package.ecakit_interpreter() for package in (ecakit_bml, ecakit_draft, ecakit_fml, ecakit_greta)]
WORDS = (
    '<speech id="s1" start="0"><tm id="tm1"/>Good morning to you all,<tm id="tm2"/>and welcome<tm id="tm3"/></speech>'
)
real_files = pytest.mark.skipif(not REAL.is_dir(), reason="the real scripts are not here")


@cache
def gestures():
    return all_gestures(Registry(), (), lambda _: None)


def read(text, **context):
    source = Source(text, "test.xml", context=Context(gestures=gestures(), **context))
    return max(PLUGINS, key=lambda plugin: plugin.detect(source)).factory().interpret(source)


def parts(text, **context):
    script = read(text, **context)
    assert not script.warnings
    return {each.id: each for each in script.blocks[0].behaviors}


def greta(content):
    return f'<bml character="Greta" composition="blend">{content}</bml>'


def fml(content):
    return f"<fml-apml><bml>{WORDS}</bml>\n<fml>{content}</fml></fml-apml>"


def asap(content, standard=True):
    space = 'xmlns="http://www.bml-initiative.org/bml/bml-1.0"' * standard
    return f'<bml {space} id="b" xmlns:bmlt="http://hmi.ewi.utwente.nl/bmlt">{content}</bml>'


def times(behavior):
    return {tie.sync: str(tie.ref) for tie in behavior.ties}


def described(reference, rank="priority", **values):
    more = "".join(f"<{name}.value>{value}</{name}.value>" for name, value in values.items())
    return f'<description {rank}="1" type="gretabml"><reference>{reference}</reference>{more}</description>'


def planned(script, folder):
    ecakit.render(script, folder / "out.txt", plan=folder / "plan.json", fps=2, idle="none", tts="espeak")
    return json.loads((folder / "plan.json").read_text())


def test_a_reference_gives_the_gesture_its_hands_and_its_manner():
    description = described("performative=refuse_Ges_B", SPC=1, TMP=-0.5, REP=0.5)
    gesture = parts(greta(f'<gesture id="g" lexeme="x">{description}</gesture>'))["g"]
    assert (gesture.lexeme, gesture.mode, gesture.expressivity.repetition) == ("reject", "BOTH_HANDS", 2)
    assert gesture.expressivity.speed < 1 < gesture.expressivity.extent


def test_every_alias_is_a_gesture_that_exists():
    aliases = tomllib.loads(files("ecakit_dialect").joinpath("data", "greta.toml").read_text())["gestures"]
    assert all(Gesticon(gestures()).find(name) for name in aliases)


def test_an_unknown_gesture_has_a_stand_in_and_a_warning():
    script = read(greta('<gesture id="g" lexeme="zzz_Ges_L"/>'))
    assert script.blocks[0].behaviors[0].mode == "LEFT_HAND"
    assert [warning.type for warning in script.warnings] == ["BEHAVIOR_SUBSTITUTED"]


@pytest.mark.parametrize(("rank", "end"), [("level", "7"), ("priority", "5")])
def test_a_numeric_end_is_a_duration_only_in_old_files(rank, end):
    face = parts(f'<bml><face id="f" start="2" end="5">{described("affect=joy", rank)}</face></bml>')["f"]
    assert times(face) == {"start": "2", "end": end}


def test_the_oldest_files_spread_a_gesture_over_several_elements():
    pieces = "<gesture id='g' type='adjectival=large' start='2' end='3'/><gesture id='g' stroke='1'/>"
    (gesture,) = parts(f"<bml>{pieces}<gesture id='g' expressivityspc='-1'/></bml>").values()
    assert times(gesture) == {"start": "2", "stroke": "3", "end": "5"}
    assert gesture.expressivity.extent < 1


def test_negative_times_delay_the_rest_and_repeated_ids_both_play():
    found = parts(greta(f'{WORDS}<head id="h" lexeme="NOD" start="-0.5"/><head id="h" lexeme="SHAKE" start="1"/>'))
    assert {name: times(each)["start"] for name, each in found.items()} == {"s1": "0.5", "h": "0", "h_2": "1.5"}


@pytest.mark.parametrize(
    ("element", "slot", "signs"),
    [
        ('head lexeme="Down_Aside_Right"', "Neck", [0, 1, 1]),
        ('head lexeme="UP_LEFT"', "Neck", [1, -1, 0]),
        ('torso lexeme="BodyRecline"', "Trunk", [0, -1, 0]),
        ('greta:shoulder lexeme="up" side="left"', "Shoulders", [1, 0]),
    ],
)
def test_poses_go_the_way_that_they_say(element, slot, signs):
    form = parts(greta(f'<{element} id="p"/>'))["p"].form
    assert (form.slot, [(float(n) > 0) - (float(n) < 0) for n in form.value.split()]) == (slot, signs)


def test_a_masked_emotion_shows_less_than_its_mask():
    face = parts(greta(f'<face id="f">{described("affect=complex:sadness_maskedby_joy")}</face>'))["f"]
    amounts = {part.lexeme: part.amount for part in face.parts}
    assert 0 < amounts["SADNESS"] < amounts["JOY"]


def test_accents_and_boundaries_are_heard_and_can_be_referred_to():
    prosody = '<pitchaccent id="a" start="s:t1" end="s:t2"/><boundary type="LH" start="s:t2" end="s:t2+0.5"/>'
    speech = f'<speech id="s" language="french"><tm id="t1"/>un magnifique<tm id="t2"/>jardin{prosody}</speech>'
    found = parts(greta(f'{speech}<head id="h" lexeme="NOD" start="a:end"/>'))
    spans = {span.tag: (found["s"].text[span.start : span.end], dict(span.attributes)) for span in found["s"].markup}
    assert found["s"].text == "un magnifique jardin"
    assert spans["emphasis"][0] == "magnifique"
    assert (spans["break"][1], spans["lang"][1]) == ({"time": "500ms"}, {"xml:lang": "fr"})
    assert times(found["h"]) == {"start": "s:t2"}


def test_semaines_second_copy_of_the_words_is_not_spoken():
    words = '<mark name="s:t1"/><phrase>Hi<mark name="s:t2"/>you</phrase>Hi<syllable/><mark name="s:t2"/>you'
    speech = parts(greta(f'<speech id="s">{words}</speech>'))["s"]
    assert [(mark.id, speech.text[mark.offset :].strip()) for mark in speech.marks] == [("t1", "Hi you"), ("t2", "you")]


def test_an_intention_becomes_signals_on_its_words():
    found = parts(fml('<performative id="p" type="greet" start="s1:tm2" end="s1:tm3"/>'))
    assert (found["p_gesture"].lexeme, found["p_face"].lexeme, found["p_head"].lexeme) == ("wave", "JOY", "NOD")
    assert times(found["p_gesture"])["stroke"].startswith("s1:tm2")
    assert found["p_gesture"].location.line == 2


@pytest.mark.parametrize(("importance", "winner", "loser"), [(0.9, "me", "b"), (0.1, "you", "a")])
def test_importance_settles_who_gets_the_hands(importance, winner, loser):
    when = 'start="s1:tm2" end="s1:tm3"'
    script = read(
        fml(f'<deictic id="a" type="self" importance="{importance}" {when}/><deictic id="b" type="you" {when}/>')
    )
    assert [each.lexeme for each in script.blocks[0].behaviors[1:]] == [winner]
    assert [warning.id for warning in script.warnings] == [f"block1:{loser}"]


def test_the_seed_picks_among_alternatives():
    text = fml('<performative id="p" type="inform" start="s1:tm1"/>')
    assert len({parts(text, seed=seed)["p_gesture"].lexeme for seed in range(12)}) == 3
    assert read(text, seed=5) == read(text, seed=5)


def test_open_keys_name_gestures_targets_and_other_intentions_times():
    found = parts(
        fml('<iconic id="a" type="thumbs_up" start="s1:tm1"/><world id="w" ref_id="Door" start="a:end"/>'),
        objects=("door",),
    )
    assert (found["a_gesture"].lexeme, found["w_pointing"].target) == ("thumbs_up", "door")


def test_one_file_serves_as_a_lexicon_and_as_rules_for_text():
    found = parts(
        fml('<performative id="p" type="greet" start="s1:tm1"/><sales id="o" type="offer" start="s1:tm3"/>'),
        rules=(LEXICON,),
    )
    assert (found["p_gesture"].lexeme, found["o_gesture"].lexeme) == ("bow", "money")
    assert found["o_posture"].poses == (b.Pose("ARMS", "ARMS_CROSSED"),)
    text = Source("It is a rocket.", context=Context(gestures=gestures(), rules=(LEXICON,), density=1))
    script = ecakit_plaintext.ecakit_interpreter().factory().interpret(text)
    assert "rise" in [getattr(each, "lexeme", "") for each in script.blocks[0].behaviors]


def test_the_built_in_lexicon_passes_the_checks_of_a_users():
    own = Source(files("ecakit_fml").joinpath("data", "lexicon.toml").read_text(), "lexicon.toml")
    text = fml('<emotion id="e" type="joy" start="s1:tm1"/>')
    assert read(text, rules=(own,)) == read(text)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('gesture = "wafe"', '"wave"'),
        ('face = "smile 3"', "0 to 1"),
        ('head = "zzz"', "no head"),
        ("hed = 1", '"head"'),
    ],
)
def test_a_fault_in_a_lexicon_has_its_line(line, cause):
    with pytest.raises(InputError, match=f"mine.toml:2: .*{cause}"):
        read(fml(""), rules=(Source(f"[intentions.a.b]\n{line}", "mine.toml"),))


def test_apml_wraps_its_words():
    words = '<rheme affect="anger">it is<emphasis deictic="self">my</emphasis>turn<boundary type="LL"/>now</rheme>'
    speech, *others = parts(f"<apml>{words}</apml>").values()
    me = next(each for each in others if getattr(each, "lexeme", "") == "me")
    assert speech.text == "it is my turn now"
    assert {mark.id: speech.text[mark.offset :].strip() for mark in speech.marks}[me.ties[0].ref.sync] == "my turn now"
    assert "ANGER" in [getattr(each, "lexeme", "") for each in others]


@pytest.mark.parametrize("draft", ["", '<head id="h" action="ROTATION" rotation="NOD"/>'])
def test_bmlt_plays_in_bml_and_in_its_draft(draft):
    content = """<bmlt:procanimation id="a" name="headbob">
        <bmlt:parameter name="repeats" value="3"/></bmlt:procanimation>
        <bmlt:procanimationgesture id="g" fileName="gestures/greta_refuse.xml"/>
        <bmlt:facemorph id="m" targetname="Smile" intensity="0.4"/><bmlt:audiofile id="s" fileName="a.wav"/>"""
    found = parts(asap(content + draft, standard=not draft))
    assert (found["a"].lexeme, found["a"].repetition, found["g"].lexeme) == ("NOD", 3, "reject")
    assert (found["m"].lexeme, found["m"].amount, found["s"].recording) == ("JOY", 0.4, "a.wav")


@pytest.mark.parametrize(
    ("encoding", "numbers", "degrees"),
    [
        ('rotationEncoding="axisangles"', "0 1 0 0.5236", (0, 0, 30)),
        ('encoding="T1R"', "9 9 9 0.9659 0.2588 0 0", (0, 30, 0)),
        ('rotationEncoding="xyzw"', "0 0 0.2588 0.9659", (30, 0, 0)),
    ],
)
def test_inline_key_frames_keep_their_angles(encoding, numbers, degrees):
    inline = f'<SkeletonInterpolator xmlns="" parts="skullbase" {encoding}>1 {numbers}</SkeletonInterpolator>'
    (frame,) = parts(asap(f'<bmlt:keyframe id="k">{inline}</bmlt:keyframe>'))["k"].form.frames
    assert dict(frame.values)["skullbase"] == pytest.approx(degrees, abs=0.05)


def test_face_key_frames_keep_their_side():
    inline = '<FaceInterpolator parts="12.LEFT">1 0.8</FaceInterpolator>'
    (frame,) = parts(asap(f'<bmlt:facekeyframe id="k" type="facs">{inline}</bmlt:facekeyframe>'))["k"].form.frames
    assert frame.values == (("mouthSmileLeft", (0.8,)),)


def test_what_cannot_be_done_keeps_its_time_for_others():
    script = read(asap('<bmlt:controller id="c" class="Ragdoll" end="2"/><head id="h" lexeme="NOD" start="c:end"/>'))
    assert [(each.kind, *times(each).values()) for each in script.blocks[0].behaviors] == [
        ("wait", "2"),
        ("head", "c:end"),
    ]
    assert [warning.id for warning in script.warnings] == ["b:c"]


def test_a_robots_joint_and_a_head_axis_move_ours():
    nao = 'xmlns="http://hmi.ewi.utwente.nl/stomprosnaoengine" jointName="HeadYaw" angle="0.5236"'
    turn, shake = read(asap(f'<moveJoint {nao}/><head lexeme="Y"/>')).blocks[0].behaviors
    assert dict(turn.form.frames[0].values)["skullbase"] == pytest.approx((0, 0, 30), abs=0.05)
    assert shake.lexeme == "SHAKE"


def test_a_sapi_description_is_spoken():
    sapi = '<description priority="1" type="application/msapi+xml"><sapi>Say <spell>BML</spell></sapi></description>'
    speech = parts(asap(f'<speech id="s"><text>Plain</text>{sapi}</speech>'))["s"]
    assert (speech.text, [span.tag for span in speech.markup]) == ("Say BML", ["say-as"])


def test_gretas_times_never_cost_a_behavior(tmp_path):
    crowded = "".join(
        f'<gesture id="g" lexeme="{name}" ready="0" relax="0.2"/>' for name in ("greet_Ges_R", "ask_Ges_B")
    )
    looks = (
        '<gaze id="a" offsetDirection="UP" start="0" end="5"/><gaze id="b" offsetDirection="DOWN" start="1" end="2"/>'
    )
    script = read(greta(crowded + looks))
    (tmp_path / "canonical.bml").write_text(write_bml(script.blocks))
    plan = planned(tmp_path / "canonical.bml", tmp_path)
    assert len(plan["blocks"][0]["behaviors"]) == 4
    assert not plan["warnings"]


@cache
def real_scripts():
    found = {}
    for pattern in ("greta/*", "asap/*", "other/greta*", "other/semaine*"):
        for path in sorted(REAL.glob(pattern)):
            text = Source.from_file(path).text
            try:
                found[path.name] = text, read(text)
            except InputError:
                found[path.name] = text, None
    return found


@real_files
def test_real_files_are_read_and_each_behavior_is_kept_or_warned_of():
    assert sum(bool(script and script.blocks) for _, script in real_scripts().values()) >= 0.95 * len(real_scripts())
    for name, (text, script) in real_scripts().items():
        if not script or not script.blocks:
            continue
        heard = {each.location.line for block in script.blocks for each in block.behaviors}
        heard |= {warning.location.line for warning in script.warnings}
        holders = [each for root in read_xml(Source(text)) for each in root.iter("{*}bml", "{*}fml", "{*}required")]
        for element in (child for holder in holders for child in holder):
            continued = all(re.match("id|stroke|expressivity", key) for key in element.attrib) and "semaine" in name
            if local_name(element) not in ("constraint", "required") and not continued:
                assert element.sourceline in heard, f"{name}:{element.sourceline}"


@real_files
def test_real_files_mean_the_same_in_capitals():
    def shout(tag):
        ids = "id|name|start|end|ready|relax|stroke|character|target|ref_id"
        kept = rf"""(?:\b(?:{ids}|xmlns(?::\w+)?)\s*=\s*("[^"]*"|'[^']*'))"""
        return re.sub(rf"{kept}|xml:lang|\w+:|\w+", lambda m: m[0] if m[1] or ":" in m[0] else m[0].upper(), tag[0])

    for name, (text, script) in real_scripts().items():
        if script and name.startswith(("greta", "semaine")):
            loud = read(re.sub(r"</?[a-zA-Z][^<>]*>|(?<=<reference>)[^<]*", shout, text))
            assert loud.blocks == script.blocks, name


@real_files
@pytest.mark.parametrize(
    "name",
    [
        "greta/greta__BML-1-Welcome_490.xml",
        "other/greta-fml-apml__Replan2.xml",
        "asap/asapres__bmlt-internalkeyframe.xml",
    ],
)
def test_a_sample_of_real_files_is_performed_whole(name, tmp_path):
    _, script = real_scripts()[Path(name).name]
    (tmp_path / "canonical.bml").write_text(write_bml(script.blocks))
    plan = planned(tmp_path / "canonical.bml", tmp_path)
    assert len(plan["blocks"][0]["behaviors"]) == len(script.blocks[0].behaviors) > 0


@pytest.mark.parametrize("document", [greta("{}"), "<fml-apml><bml>{}</bml><fml/></fml-apml>"])
def test_what_an_emit_holds_is_sent_as_it_was_written(document):
    content = '<tm id="x" time="3" stroke_start="1"/>'
    assert parts(document.format(f'<emit id="e" start="1">{content}</emit>'))["e"].data == content
