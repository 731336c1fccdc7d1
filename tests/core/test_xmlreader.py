import gc

import pytest

from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_core.xmlreader import local_name, locate, namespace, read_xml


def read(text):
    return read_xml(Source(text, "a.xml"))


def test_several_roots_are_read_without_comments_and_instructions():
    first, second = read(
        '\n<?xml version="1.0" encoding="UTF-16"?>\n<a xmlns="urn:a">o<!-- <x> -->n<?pi <y>?>é<![CDATA[<z>]]></a>\n'
        '<?xml version="1.0"?>\n<b c="1 > 0"/>'
    )
    assert (local_name(first), namespace(first), first.text, len(first)) == ("a", "urn:a", "oné<z>", 0)
    assert (local_name(second), namespace(second), second.get("c")) == ("b", "", "1 > 0")
    assert locate(second, "a.xml") == Location("a.xml", 5)


@pytest.mark.parametrize("blank_lines", [1, 70_000])
def test_an_element_is_on_the_line_where_its_tag_begins(blank_lines):
    (root,) = read("<a>" + "\n" * blank_lines + '<b\nx="1"/>\n\n<c>\n</c></a>')
    gc.collect()
    assert [element.sourceline for element in root.iter()] == [1, blank_lines + 1, blank_lines + 4]


def test_a_dtd_is_not_loaded(tmp_path):
    dtd = tmp_path / "a.dtd"
    dtd.write_text('<!ATTLIST a from-dtd CDATA "yes">')
    (root,) = read(f'<!DOCTYPE a\nSYSTEM "{dtd.as_uri()}" [<!ATTLIST a inline CDATA "]>">]>\n<a/>')
    assert (dict(root.attrib), root.sourceline) == ({}, 3)


@pytest.mark.parametrize("use", ["<a>&own;</a>", '<a b="&own;"/>'])
def test_entities_are_not_expanded(use, tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("words")
    for definition in ('"words"', f'SYSTEM "{file.as_uri()}"'):
        with pytest.raises(InputError, match=r'a\.xml:2: the entity "&own;" is not expanded'):
            read(f"<!DOCTYPE a [<!ENTITY own {definition}>]>\n{use}")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("<a>\n<b>\n</a>", 3, "<b> from line 2 is still open"),
        ("<a>\n<b/>\n", 2, "<a> from line 1 is never closed"),
        ("<a/>\n</b>", 2, "</b> closes nothing"),
        ("<a>\nR&D; sales</a>", 2, 'or "&amp;"'),
        ("<a>\n1 < 2</a>", 2, 'write "&lt;"'),
        ("<a>\n<b id=x/></a>", 2, "straight quotation marks"),
        ("<a>\n<b id=“x”y”/></a>", 2, "straight quotation marks"),
        ('<a>\n<b id="x/></a>', 2, "closing quotation mark"),
        ('<a>\n<b c="1" c="2"/></a>', 2, '"c" is given twice'),
        ("<a>\n<b c/></a>", 2, '"c" has no value'),
        ('<a>\n<b c="1"d="2"/></a>', 2, "a tag is not written correctly"),
        ("<a>\n<x:b/></a>", 2, 'the prefix "x:" is not declared'),
        ("<a>\n<!-- note</a>", 2, "comment is never closed"),
        ('<a>\n<b c="<!DOCTYPE a>"/></a>', 2, 'has a "<"'),
        ("<a>\n<<<<<<< mine\n<b/>\n=======\n>>>>>>> yours\n</a>", 2, "version control left a conflict"),
        ("<a/>\nstray", 2, '"stray" is outside any element'),
        ("\n<!DOCTYPE a [<a/>", 2, "DOCTYPE is not closed"),
        ("<!-- nothing -->", 0, "no XML element"),
        pytest.param("<a>\n" * 5000, 101, "nested more than 100 deep", id="deep"),
        pytest.param("<a>" + "\n" * 70_000 + "< </a>", 70_001, "&lt;", id="long"),
    ],
)
def test_malformed_xml_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(InputError) as raised:
        read(text)
    assert cause in raised.value.cause
    assert raised.value.location == Location("a.xml", line)
