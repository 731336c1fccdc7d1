"""Canonical BML: the frozen example, and blocks of every shape there and back."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ecakit_core import behavior as b
from ecakit_core import form as f
from ecakit_core.bml import read_bml, write_bml
from ecakit_core.errors import InputError
from ecakit_core.expressivity import RANGES, Expressivity
from ecakit_core.source import Source
from ecakit_core.speech import Markup
from ecakit_core.stage import SHAPES
from ecakit_core.xmltext import BML

CANONICAL = Path(__file__).parents[1] / "fixtures" / "canonical.bml"


def tie(sync, *ref):
    return b.Tie(sync, b.SyncRef(*ref))


SWEEP = f.Dynamic("HandLocation", (f.Segment("linear", (("direction", "DirR"), ("distance", "12"))),))
BLINK = f.Keyframes((f.Keyframe(0.1, (("lid", (1.0,)),)), f.Keyframe(0.3, (("lid", (0.0,)),))))
STEPS = (
    (b.Step("RIGHT_ARM", "wave", 0.6, delay=0.4, curve="sinerp"), b.Step("FACE", "JOY", hold=1.0)),
    (b.Step("HEAD", "nod", curve="0 0.8 1"),),
)
EXAMPLE = (
    b.Block(
        "tour",
        (
            b.Speech(
                id="s1",
                text="Look, the <red> box & lid.",
                marks=(b.Mark("red", 10), b.Mark("word-2", 16)),
                markup=(Markup("break", 6, 6, (("time", "300ms"),)), Markup("emphasis", 10, 15)),
                voice="en-gb",
                ties=(tie("red", None, "start", 2.0),),
                required=True,
            ),
            b.Gesture(id="g1", lexeme="BEAT", mode="LEFT_HAND", ties=(tie("stroke", "s1", "red", -0.1),)),
            b.Gesture(id="g2", form=f.Symmetrical(SWEEP, "right_arm", "SymMS"), ties=(tie("start", "s1", "word-2"),)),
            b.Gesture(
                id="g3",
                lexeme="size",
                parameters=(("size", "large"),),
                expressivity=Expressivity(1.3, 0.8, 1.5, 0.5, 2),
                ties=(b.Tie("strokeStart", b.SyncRef("g2", "strokeEnd"), preferred=True),),
            ),
            b.Coverbal(id="c1", sequence=STEPS, ties=(tie("start", "g3", "end"),)),
            b.FaceForm(id="m1", form=BLINK, ties=(tie("attackPeak", "s1", "red"),)),
            b.Pointing(id="p1", target="0.4 1 0.5"),
            b.Head(id="h1", lexeme="NOD", repetition=2, ties=(tie("stroke:2", "s1", "end"),)),
            b.HeadDirectionShift(id="d1", target="box"),
            b.Gaze(id="z1", target="box", influence="NECK", offset_angle=10.0, offset_direction="UP"),
            b.GazeShift(id="z2", target="camera"),
            b.FaceLexeme(id="f1", lexeme="RAISE_BROWS", amount=0.8, overshoot=0.2),
            b.FaceFacs(id="f2", au=12, side="LEFT"),
            b.Face(id="f3", parts=(b.Expression("OPEN_LIPS"), b.ActionUnit(4, amount=0.3))),
            b.FaceShift(id="f4"),
            b.Posture(id="o1", poses=(b.Pose("ARMS", "ARMS_CROSSED"),)),
            b.PostureShift(id="o2", stance="STANDING"),
            b.Locomotion(id="l1", target="door", manner="RUN"),
        ),
        (
            b.Constraint("synchronize", b.SyncRef("p1", "stroke"), (b.SyncRef("z1", "ready", 0.25),)),
            b.Constraint("before", b.SyncRef(sync="end"), (b.SyncRef("f1", "end"),), required=True),
        ),
        character="ada",
    ),
    b.Block("pause", (b.Wait(id="w1", duration=1.5, ties=(tie("start", "s1", "end", 0.0, "tour"),)),), (), "APPEND"),
)
LISTS = ("append_after", "chunk_after", "prepend_before", "chunk_before", "interrupts", "on_start")
CONTROL = (
    b.Block(
        "urgent",
        (
            b.Interrupt(id="i1", target="tour", include=("s1", "g1"), exclude=("g1",)),
            b.Activate(id="a1", target="pause", ties=(tie("start", "user", "pause", 0.2, b.ANTICIPATORS),)),
            b.ParameterChange(id="v1", target="tour:s1", parameter="volume", value=20.0, initial=100.0),
            b.Gaze(id="z1", target="camera", priority=150.0),
        ),
        priority=2.0,
        preplan=True,
        **{name: (f"b{number}", "tour") for number, name in enumerate(LISTS)},
    ),
)
WORLD = (
    b.Block(
        "tea",
        (
            b.ObjectChange(
                id="o1", target="cup", position=(0, 1, 0.5), visible=True, shape="cone", size=(1, 2, 3), color=(1, 0, 0)
            ),
            b.Locomotion(id="l1", target="cup", steering="FOLLOW", speed=1.5, distance=0.4, facing="user"),
            b.Grasp(id="g1", target="cup", joint="l_wrist", grip="handle", to="table"),
            b.Put(id="p1", target="cup", to="ben"),
            b.PostureShift(id="s1", stance="SITTING", seat="chair"),
            b.Emit(id="e1", data='<Door open="1"/>', ties=(tie("start", "p1", "stroke"),)),
        ),
    ),
)


@pytest.mark.parametrize(
    ("name", "example"), [("canonical.bml", EXAMPLE), ("control.bml", CONTROL), ("world.bml", WORLD)]
)
def test_the_canonical_form_does_not_change(name, example):
    source = Source.from_file(CANONICAL.with_name(name))
    assert write_bml(example) == source.text
    assert read_bml(source) == example


def test_the_example_has_every_kind_of_behavior():
    classes = [getattr(b, name) for name in b.__all__]
    kinds = {
        cls.kind for cls in classes if isinstance(cls, type) and issubclass(cls, b.Behavior) and cls is not b.Behavior
    }
    assert {behavior.kind for block in EXAMPLE + CONTROL + WORLD for behavior in block.behaviors} == kinds


@pytest.mark.parametrize(
    "text",
    [
        '<bml id="b"/>',
        f'<bml xmlns="{BML}"/>',
        f'<bml xmlns="{BML}" id="b" composition="append"/>',
        f'<bml xmlns="{BML}" id="b"><wait/></bml>',
        f'<bml xmlns="{BML}" id="b"><wait id="w" strat="1"/></bml>',
    ],
)
def test_the_strict_reader_refuses_what_is_not_canonical(text):
    with pytest.raises(InputError, match=r"^wire:1: "):
        read_bml(Source(text, "wire"))


def in_block(content):
    return Source(f'<bml xmlns="{BML}" xmlns:e="urn:ecakit:bml" xmlns:x="urn:x" id="b">{content}</bml>', "wire")


@pytest.mark.parametrize(
    ("content", "data"),
    [
        ("\n <Door/>\n", "<Door/>"),
        ('<x:a x:b="1"/>', '<x:a xmlns:x="urn:x" x:b="1"/>'),
        ("<![CDATA[<script>]]>", "&lt;script&gt;"),
        ('a<e:tie sync="start" ref="1"/>b', "ab"),
        ('<description type="x"/><speech/>', '<description type="x"/><speech/>'),
    ],
)
def test_an_emit_holds_what_its_author_wrote(content, data):
    assert read_bml(in_block(f'<e:emit id="e">{content}</e:emit>'))[0].behaviors[0].data == data


@pytest.mark.parametrize("data", ["<a>", "&x;", "</emit><emit>", '<!DOCTYPE a [<!ENTITY x "y">]><a/>'])
def test_an_emit_that_is_not_xml_is_not_written(data):
    with pytest.raises(InputError, match="not XML"):
        write_bml([b.Block("b", (b.Emit(id="e", data=data),))])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<e:grasp id="g" target="cup" joint="nose"/>', "l_wrist"),
        ('<e:put id="p"/>', "target"),
        ('<e:object id="o" target="a" position="1 2"/>', "three numbers"),
        ('<e:object id="o" target="a" size="0"/>', "0.001"),
        ('<e:object id="o" target="a" color="nan 0 0"/>', "0 to 1"),
        ('<e:object id="o" target="a" model="a.glb"/>', "model"),
        ('<locomotion id="l"/>', "target"),
        ('<locomotion id="l" target="a" e:speed="0"/>', "0.1 to 10"),
    ],
)
def test_bad_values_for_the_world_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read_bml(in_block(content))


def some(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=3).map(tuple)


def maybe(strategy):
    return st.none() | strategy


def one_of(literal):
    return st.sampled_from(get_args(literal))


AWKWARD = ["a", "é", "🙂", "<", ">", "&", "&amp;", '"', "'", "]]>", "<!--", '<sync id="x"/>', " ", "\n", "\t", "\r"]
texts = st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join)
names = st.text("ae1-+._é<", min_size=1, max_size=5)
fractions = st.floats(0, 1)
syncs = st.sampled_from([*b.Gesture.syncs, "stroke:2"]) | names
offsets = st.just(0.0) | st.floats(-86400, 86400)
refs = st.builds(b.SyncRef, names, syncs, offsets, maybe(names)) | st.builds(
    b.SyncRef, st.none(), st.sampled_from(["start", "end"]), offsets, maybe(names)
)
scopes = st.sampled_from([None, "left_arm", "right_arm"])
segments = st.builds(f.Segment, maybe(texts), some(st.tuples(texts, texts), 1), scope=scopes)
postures = st.dictionaries(names, some(st.floats(-3600, 3600), 1), max_size=3).map(lambda named: tuple(named.items()))
frames = st.dictionaries(st.floats(0, 3600), postures, min_size=1, max_size=3).map(
    lambda timed: tuple(f.Keyframe(*frame) for frame in sorted(timed.items()))
)
keyframes = st.builds(
    f.Keyframes,
    frames,
    st.sampled_from(["spline", "linear"]),
    st.floats(0, 100),
    fractions,
    scope=scopes | st.just("face"),
)
forms = st.recursive(
    st.builds(f.Static, texts, texts, maybe(texts), scope=scopes)
    | st.builds(f.Dynamic, texts, some(segments, 1), maybe(texts), scope=scopes)
    | keyframes,
    lambda inner: (
        st.builds(f.Parallel, some(inner, 1), scope=scopes)
        | st.builds(f.Sequence, some(inner, 1), scope=scopes)
        | st.builds(f.Repeat, inner, st.integers(1, 3), st.booleans(), scope=scopes)
        | st.builds(f.Symmetrical, inner, st.just("left_arm"), texts, scope=scopes)
    ),
    max_leaves=4,
)


@st.composite
def markups(draw, start, end, depth=0):
    """Spans within `start` and `end`, one after another, each followed by those inside it."""
    edges = sorted(draw(st.lists(st.integers(start, end), max_size=4 if depth < 2 else 0)))
    spans = []
    for first, last in zip(edges[::2], edges[1::2], strict=False):
        attributes = draw(st.dictionaries(st.sampled_from(["time", "alias", "xml:lang"]), texts, max_size=2))
        spans.append(Markup("break" if first == last else "prosody", first, last, tuple(attributes.items())))
        spans += draw(markups(first, last, depth + 1))
    return tuple(spans)


@st.composite
def speeches(draw):
    text = " ".join(draw(texts).split())
    ids = draw(st.lists(names, unique=True, max_size=3))
    places = sorted(draw(st.integers(0, len(text))) for _ in ids)
    marks = tuple(map(b.Mark, ids, places))
    recording = draw(maybe(texts))
    files = {"recording": recording, "phonemes": None if recording is None else draw(maybe(texts))}
    markup = draw(markups(0, len(text)))
    return b.Speech(id="", text=text, marks=marks, markup=markup, voice=draw(maybe(texts)), **files)


def kind(cls, **fields):
    return st.builds(cls, id=st.just(""), **fields)


STRENGTH = {"amount": fractions, "overshoot": fractions}
LOOK = {
    "target": texts,
    "influence": maybe(one_of(b.Influence)),
    "offset_angle": st.floats(-360, 360),
    "offset_direction": one_of(b.Direction),
}
POSING = {"stance": maybe(one_of(b.Stance)), "poses": some(st.builds(b.Pose, texts, texts)), "seat": maybe(texts)}
face_parts = some(
    st.builds(b.Expression, texts, maybe(fractions))
    | st.builds(b.ActionUnit, st.integers(1, 64), one_of(b.Side), maybe(fractions))
)
MANNER = {
    "parameters": st.dictionaries(texts, texts, max_size=2).map(lambda named: tuple(named.items())),
    "expressivity": st.builds(
        Expressivity,
        **{name: st.floats(*limits) for name, limits in RANGES.items()} | {"repetition": st.integers(1, 20)},
    ),
}
seconds = st.floats(0, 86400)
curves = st.sampled_from(["linear", "hermite", "sinerp", "coserp", "0 0.25 1"])
steps = st.builds(b.Step, one_of(b.Part), texts, seconds, seconds, seconds, curves)
WAY = {"speed": maybe(st.floats(0.1, 10)), "distance": maybe(st.floats(0, 1000)), "facing": maybe(texts)}
LOOKS = {
    name: maybe(st.tuples(*[st.floats(*limits)] * 3))
    for name, limits in {"position": (-1000, 1000), "size": (0.001, 1000), "color": (0, 1)}.items()
}
EMITTED = [
    *(
        "é🙂",
        " ",
        "\n",
        "&lt;&amp;",
        "<A/>",
        '<a b="&quot;"> <c/>d</a>',
        "<tie/>",
        "<description/>",
        "<bml><wait/></bml>",
    ),
    *('<x:a xmlns:x="urn:x"><b/></x:a>', '<a xmlns="urn:x"><b/></a>', '<a xmlns="urn:x"><b xmlns=""/></a>'),
]
untimed = st.one_of(
    speeches(),
    kind(b.Gesture, lexeme=texts, mode=maybe(one_of(b.Mode)), form=maybe(forms), **MANNER),
    kind(b.FaceForm, form=forms),
    kind(b.Coverbal, sequence=some(some(steps, 1), 1)),
    kind(b.Pointing, target=texts, mode=maybe(one_of(b.Mode))),
    kind(b.Head, lexeme=texts, repetition=st.integers(1, 1000), amount=fractions),
    kind(b.HeadDirectionShift, target=texts),
    kind(b.Gaze, **LOOK),
    kind(b.GazeShift, **LOOK),
    kind(b.FaceLexeme, lexeme=texts, **STRENGTH),
    kind(b.FaceFacs, au=st.integers(1, 64), side=one_of(b.Side), **STRENGTH),
    kind(b.Face, parts=face_parts, **STRENGTH),
    kind(b.FaceShift, parts=face_parts, **STRENGTH),
    kind(b.Posture, **POSING),
    kind(b.PostureShift, **POSING),
    kind(b.Locomotion, target=texts.filter(bool), manner=texts, steering=one_of(b.Steering), **WAY),
    kind(b.Locomotion, steering=st.just("WANDER"), **WAY),
    kind(b.Grasp, target=texts, joint=maybe(one_of(b.Wrist)), grip=maybe(texts), to=maybe(texts)),
    kind(b.Put, target=texts, to=maybe(texts)),
    kind(b.ObjectChange, target=texts, visible=maybe(st.booleans()), shape=maybe(st.sampled_from(SHAPES)), **LOOKS),
    kind(b.Emit, data=st.lists(st.sampled_from(EMITTED), max_size=4).map(lambda pieces: "".join(pieces).strip())),
    kind(b.Wait, duration=maybe(seconds)),
)
constraints = st.builds(
    b.Constraint, st.sampled_from(["synchronize", "before", "after"]), refs, some(refs, 1), st.booleans()
)


@st.composite
def blocks(draw):
    behaviors = []
    for name in draw(st.lists(names, unique=True, max_size=3)):
        behavior = draw(untimed)
        own = [*behavior.syncs, *(mark.id for mark in getattr(behavior, "marks", ())), "stroke:2"]
        ties = draw(some(st.builds(b.Tie, st.sampled_from(own), refs, st.booleans())))
        behaviors.append(replace(behavior, id=name, ties=ties, required=draw(st.booleans())))
    composition = draw(one_of(b.Composition))
    return b.Block(draw(names), tuple(behaviors), draw(some(constraints)), composition, draw(maybe(texts)))


quick = settings(
    max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


@quick
@given(st.lists(blocks(), max_size=2).map(tuple))
def test_any_blocks_read_back_equal(written):
    assert read_bml(Source(write_bml(written))) == written


@quick
@given(speeches())
def test_any_words_marks_and_markup_read_back_equal(speech):
    written = (b.Block("b", (replace(speech, id="s"),)),)
    assert read_bml(Source(write_bml(written))) == written
