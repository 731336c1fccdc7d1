import pytest

from ecakit_core.errors import InputError, Location
from ecakit_core.form import Dynamic, Parallel, Repeat, Segment, Sequence, Static, Symmetrical
from ecakit_core.murml import read_form, write_form
from ecakit_core.source import Source
from ecakit_core.xmlreader import read_xml

FIST = '<static slot="HandShape" value="BSfist"/>'


def read(text):
    return read_form(read_xml(Source(text))[0], "g.xml")


@pytest.mark.parametrize("xmlns", ["", 'xmlns="urn:any"'])
def test_every_constraint_is_read_and_written(xmlns):
    form = read(
        f"""<symmetrical {xmlns} dominant="right_arm" symmetry="SymMS" scope="undef"><parallel>
          <Static Slot="handshape" value="BSflat (ThExt)" scope="LEFT_ARM"/>
          <repeat_alt number="3"><sequence><dynamic slot="HandLocation"><dynamicElement type="linear">
            <value type="direction" name="DirR"/><value id="distance" name="10"/>
          </dynamicElement></dynamic></sequence></repeat_alt>
        </parallel></symmetrical>"""
    )
    path = Dynamic("HandLocation", (Segment("linear", (("direction", "DirR"), ("distance", "10"))),))
    parts = (Static("HandShape", "BSflat (ThExt)", scope="left_arm"), Repeat(Sequence((path,)), 3, alternate=True))
    assert form == Symmetrical(Parallel(parts), "right_arm", "SymMS")
    assert form.part.parts[0].location == Location("g.xml", 2)
    assert read_form(write_form(form), "") == form


@pytest.mark.parametrize(
    ("inner", "cause"),
    [
        ("<statik/>", 'did you mean "static"'),
        ('<static slot="HandShape"/>', "needs value="),
        ('<static slot="HandShape" value="BSfist" scop="left_arm"/>', 'did you mean "scope"'),
        ("<dynamic><keyframing/></dynamic>", "key frames are not supported"),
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
