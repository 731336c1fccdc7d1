import pytest

from ecakit_core.errors import InputError, Location
from ecakit_core.form import Dynamic, Keyframe, Keyframes, Parallel, Repeat, Segment, Sequence, Static, Symmetrical
from ecakit_core.murml import Description, read_description, read_form, write_form
from ecakit_core.source import Source
from ecakit_core.xmlreader import read_xml

FIST = '<static slot="HandShape" value="BSfist"/>'


def frame(time, posture="(vc4 3 0 0 0)"):
    return f'<frame ftime="{time}"><posture>{posture}</posture></frame>'


def keyframing(*phases, attributes=""):
    return f"<dynamic><keyframing {attributes}><phase>{'</phase><phase>'.join(phases)}</phase></keyframing></dynamic>"


def read(text):
    return read_form(read_xml(Source(text))[0], "g.xml")


@pytest.mark.parametrize("xmlns", ["", 'xmlns="urn:any"'])
def test_every_constraint_is_read_and_written(xmlns):
    form = read(
        f"""<symmetrical {xmlns} dominant="right_arm" symmetry="SymMS" scope="undef"><parallel>
          <Static Slot="handshape" value="BSflat (ThExt)" scope="LEFT_ARM"/>
          <repeat_alt number="3"><sequence><dynamic slot="HandLocation" mode="m"><dynamicElement type="linear">
            <value type="direction" name="DirR"/><value id="distance" name="10"/>
          </dynamicElement></dynamic></sequence></repeat_alt>
        </parallel></symmetrical>"""
    )
    path = Dynamic("HandLocation", (Segment("linear", (("direction", "DirR"), ("distance", "10"))),), "m")
    parts = (Static("HandShape", "BSflat (ThExt)", scope="left_arm"), Repeat(Sequence((path,)), 3, alternate=True))
    assert form == Symmetrical(Parallel(parts), "right_arm", "SymMS")
    assert form.part.parts[0].location == Location("g.xml", 2)
    assert read_form(write_form(form), "") == form


def test_key_frame_times_add_up_over_phases_and_a_later_frame_replaces_an_earlier():
    first = frame(0.1, "Humanoid (vc2 3 1 2 3)(vc4 3 0 -4.5 0)") + frame(0.2, "(old 1)")
    second = frame(0, "(brow -0.5)") + frame(0.1, "\n( lid 1 100 )")
    form = read(keyframing(first, second, attributes='mode="Linear" easeScale="6" priority="50" scope="face"'))
    frames = (
        Keyframe(0.1, (("vc2", (1, 2, 3)), ("vc4", (0, -4.5, 0)))),
        Keyframe(0.2, (("brow", (-0.5,)),)),
        Keyframe(0.3, (("lid", (100,)),)),
    )
    assert form == Keyframes(frames, "linear", 6, 0.5, scope="face")
    assert read_form(write_form(form), "") == form


def test_a_dynamic_with_one_value_is_static():
    assert read('<dynamic slot="PalmOrientation" value="DirL"/>') == Static("PalmOrientation", "DirL")


@pytest.mark.parametrize(
    ("wrap", "expected"),
    [
        ("{}", {}),
        ('<murml-spec scope="hand" pointStroke="true">{}</murml-spec>', {}),
        ('<murml-gesture><MURML-description id="a">{}</MURML-description></murml-gesture>', {"id": "a"}),
        ('<murml-description scope="face">{}</murml-description>', {"face": True}),
        ('<murmlface start="1">{}</murmlface>', {"face": True, "others": (("start", "1", Location("g.xml", 1)),)}),
    ],
)
def test_a_form_is_taken_out_of_its_wrappers(wrap, expected):
    (root,) = read_xml(Source(wrap.format(FIST)))
    assert read_description(root, "g.xml") == Description(read(FIST), **expected)


def test_the_number_of_key_frames_is_bounded():
    with pytest.raises(InputError, match="at most 5000 key frames"):
        read(keyframing("".join(frame(number / 100) for number in range(5001))))


@pytest.mark.parametrize(
    ("inner", "cause"),
    [
        ("<statik/>", 'did you mean "static"'),
        ('<static slot="HandShape"/>', "needs value="),
        ('<static slot="HandShape" value="BSfist" scop="left_arm"/>', 'did you mean "scope"'),
        ("<dynamic><keyframing/></dynamic>", "is empty"),
        (keyframing(""), "<phase> is empty"),
        (keyframing('<frame ftime="1"/>'), "one <posture>"),
        (keyframing(frame("nan")), "from 0 to 3600"),
        (keyframing(frame(3000), frame(3000)), "in 3600 s"),
        (keyframing(frame(2) + frame(1)), "time order"),
        (keyframing(frame(1, "(vc4 3 0 0)")), "no key frame value"),
        (keyframing(frame(1, "(vc4 3 0 inf 0)")), "no key frame value"),
        (keyframing(frame(1, "()")), "no key frame value"),
        (keyframing(frame(1, "(vc4 3 0 0 0")), "parentheses"),
        (keyframing(frame(1, "(lid 1)(lid 0)")), "twice"),
        (keyframing(frame(1), attributes='mode="splin"'), 'did you mean "spline"'),
        (keyframing(frame(1), attributes='easeturningpoint="2"'), "from 0 to 1"),
        (f"<sequence>fist {FIST}</sequence>", "cannot be directly in <sequence>"),
        ('<dynamic slot="HandShape"><dynamicElement/></dynamic>', "is empty"),
        ("<sequence/>", "is empty"),
        (f'<symmetrical dominant="right" symmetry="Sym">{FIST}</symmetrical>', 'did you mean "right_arm"'),
        (f'<repeat number="2">{FIST}{FIST}</repeat>', "holds one constraint"),
        (f'<repeat number="0">{FIST}</repeat>', "from 1 to 1000"),
        (f'<repeat number="100"><repeat number="100">{FIST}</repeat></repeat>', "from 1 to 10$"),
    ],
)
def test_a_fault_names_its_line(inner, cause):
    with pytest.raises(InputError, match=rf"g\.xml:2: .*{cause}"):
        read(f"<parallel>\n{inner}</parallel>")
