"""Walking, sitting, objects and events in each language that has words for them."""

import json
from dataclasses import replace
from functools import cache

import pytest

import ecakit
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit_core import behavior as b
from ecakit_core.feedback import Prediction, WarningFeedback
from ecakit_registry import Registry

ROOM = """
[characters.ada]
avatar = "mannequin"
[characters.ben]
avatar = "mannequin"
position = [-1.2, 0, 1.2]
facing = 90
[objects.table]
position = [0, 0.4, 2]
size = [0.8, 0.8, 0.5]
[objects.red_cup]
position = [0, 0.85, 1.85]
size = 0.08
[objects.chair]
position = [1.5, 0.22, 0]
size = 0.44
"""
CUP = "red_cup"
registry = cache(Registry)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    path = tmp_path_factory.mktemp("world") / "room.toml"
    path.write_text(ROOM)
    return path


@pytest.fixture(scope="module")
def read(room):
    return ScriptReader(registry(), Settings(scene=room)).read


def asked(script):
    """Without ids and times."""
    behaviors = (each for block in script.blocks for each in block.behaviors)
    return [replace(each, id="", ties=()) for each in behaviors if each.priority and not isinstance(each, b.Speech)]


def made(cls, target, **fields):
    return cls(id="", target=target, **fields)


SIT, STAND = b.PostureShift(id="", stance="SITTING", seat="chair"), b.PostureShift(id="", stance="STANDING")
EMITTED = '<Mark Time="a:stroke_start"><tm time="1"/><Description LEVEL="2"/> <GAZE target=" x "/></Mark>'
PML = '<actions><object refId="chair"><hide id="h"/><transform id="t" translation="1 0 2"/></object></actions>'
MPML = '<Task><Action class="walk"><Property name="target">Table</Property></Action></Task>'


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('<bml><GRASP target="a" joint="RIGHT_HAND"/></bml>', [made(b.Grasp, "a", joint="r_wrist")]),
        ('<act><bml><grasp target="a" joint="L_Wrist"/></bml></act>', [made(b.Grasp, "a", joint="l_wrist")]),
        ('<bml><ecakit:put target="a" to="b"/></bml>', [made(b.Put, "a", to="b")]),
        ('<bml><object id="a" color="Navy"/></bml>', [made(b.ObjectChange, "a", color=(0, 0, 128 / 255))]),
        (
            '<bml><locomotion target="a" steering="flee" speed="2" distance="3" facing="user"/></bml>',
            [made(b.Locomotion, "a", steering="FLEE", speed=2, distance=3, facing="user")],
        ),
        ('<bml><postureShift seat="chair"><stance type="sitting"/></postureShift></bml>', [SIT]),
        (f'<bml><emit stroke="1">{EMITTED}</emit></bml>', [b.Emit(id="", data=EMITTED)]),
        (f"<act><bml><emit>{EMITTED}</emit></bml></act>", [b.Emit(id="", data=EMITTED)]),
        (
            '<act><bml><sbm:event message="a &amp; b"/></bml></act>',
            [b.Emit(id="", data='<event message="a &amp; b"/>')],
        ),
        (
            '<act><bml><locomotion target="1 -2 Table" manner="run" proximity="0.5"/></bml></act>',
            [made(b.Locomotion, "1 0 -2", manner="RUN"), made(b.Locomotion, "table", manner="RUN", distance=0.5)],
        ),
        ('<bml><locomotion sbm:follow="ben"/></bml>', [made(b.Locomotion, "ben", steering="FOLLOW")]),
        (
            '<bml><sbm:reach sbm:action="pick-up" target="a" sbm:use-locomotion="true" sbm:reach-type="left"/>'
            '<sbm:reach sbm:action="put-down" sbm:target-pos="0 1 2"/></bml>',
            [made(b.Locomotion, "a"), made(b.Grasp, "a", joint="l_wrist"), made(b.Put, "a", to="0 1 2")],
        ),
        (
            '<bml><sbm:grab sbm:attach-pawn="a" sbm:source-joint="r_wrist"/></bml>',
            [made(b.Grasp, "a", joint="r_wrist")],
        ),
        (PML, [made(b.ObjectChange, "chair", visible=False), made(b.ObjectChange, "chair", position=(1, 0, 2))]),
        (MPML, [made(b.Locomotion, "table")]),
        ('Gesture(grab("red_cup"))\nGive(red_cup, Ben)', [made(b.Grasp, CUP), made(b.Put, CUP, to="ben")]),
        ("Sit(chair)\nStand()", [SIT, STAND]),
        ("Take (if you must) the long road.", []),
        ("[walk table][take red cup]", [made(b.Locomotion, "table"), made(b.Grasp, CUP)]),
        ("*slowly runs over to Ben* Hello.", [made(b.Locomotion, "ben", manner="RUN")]),
        ("[pick up the red cup with her left hand]", [made(b.Grasp, CUP, joint="l_wrist")]),
        ("[put red_cup down on the big table] [put red_cup down]", [made(b.Put, CUP, to="table"), made(b.Put, CUP)]),
        ("[give Ben the red cup]", [made(b.Put, CUP, to="ben")]),
        ("[sit chair] Ah. [stand up]", [SIT, STAND]),
        ("[gives Ben a thumbs up]", [b.Gesture(id="", lexeme="thumbs_up")]),
        (
            json.dumps({"parts": [{"text": "So.", "gesture": "put", "target": CUP, "to": "table", "face": "none"}]}),
            [made(b.Put, CUP, to="table")],
        ),
    ],
)
def test_each_language_asks_for_the_same_behaviors(read, script, expected):
    result = read(script)
    assert not result.warnings
    assert asked(result) == expected


@pytest.mark.parametrize(
    ("script", "cause", "expected"),
    [
        ('<bml><object id="a" color="rde"/></bml>', '"red"', [made(b.ObjectChange, "a")]),
        ('<bml><object id="a" model="a.glb"/></bml>', "only a scene", [made(b.ObjectChange, "a")]),
        (
            '<act><bml><locomotion target="100 -250" speed="120"/></bml></act>',
            "centimeters",
            [made(b.Locomotion, "1 0 -2.5", speed=1.2)],
        ),
        ("[walk tabel] Hello.", '"table"', []),
        ("[give red_cup] Hello.", "someone", []),
    ],
)
def test_what_is_guessed_or_left_out_gets_a_warning(read, script, cause, expected):
    result = read(script)
    assert [cause in warning.message for warning in result.warnings] == [True]
    assert asked(result) == expected


def test_nothing_points_unasked_at_what_the_text_has_taken(read):
    def points(text):
        return any(isinstance(each, b.Pointing) for block in read(text).blocks for each in block.behaviors)

    assert points("Good morning to you all. Look at the red cup.")
    assert not points("[take red_cup] Good morning. [stand] Look at the red cup.")


def test_the_prompt_teaches_deeds_only_where_there_are_objects(room):
    assert "[take OBJECT]" in ecakit.prompt_for(scene=room).text
    assert "[take" not in ecakit.prompt_for().text
    fields = ecakit.prompt_for(scene=room, structured=True).schema["properties"]["parts"]["items"]["properties"]
    assert "give" in fields["gesture"]["enum"]
    assert "ben" in fields["to"]["enum"]


def test_deeds_come_in_turn_between_the_words(room):
    with ecakit.Realizer(tts="espeak", scene=room) as realizer:
        realizer.submit("Wait. [walk table][pause 0.5][take red_cup] This is mine. [put red_cup table]")
        feedback = realizer.step(20).feedback
    assert not [each for each in feedback if isinstance(each, WarningFeedback)]
    plans = {each.block: each for each in feedback if isinstance(each, Prediction)}
    spans = {}
    for plan in plans.values():
        for each in plan.behaviors:
            times = dict(each.syncs)
            spans.setdefault(each.kind, []).append(
                (plan.global_start + times["start"], plan.global_start + times["end"])
            )
    (first, second), (walk,), (take,), (put,) = (spans[kind] for kind in ("speech", "locomotion", "grasp", "put"))
    order = [first[1], walk[0], walk[1] + 0.5, take[0], second[0], take[1], put[0]]
    assert [round(each, 4) for each in order] == sorted(round(each, 4) for each in order)
    assert put[0] >= second[1] - 1e-4
