"""XML as people save it reads the same as clean XML, with true lines."""

import pytest
from lxml import etree

from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_core.xmlreader import read_xml

CLEAN = '<bml id="b">\n<speech id="s" xml:lang="fr">Thé &amp; café\u00a0’n’ “cake”</speech>\n<head id="h"/>\n</bml>'
SAVED = {
    "bare ampersand": CLEAN.replace("&amp;", "&"),
    "entities": CLEAN.replace("\u00a0", "&nbsp;").replace("é", "&eacute;").replace("&amp;", "&AMP;"),
    "codes of Windows": CLEAN.replace("’", "&#146;"),
    "curly values": CLEAN.replace('"s"', "“s”").replace('"h"', "‘h’").replace('"b"', "„b“"),
    "half curly values": CLEAN.replace('"s"', '"s”').replace('"fr"', '"fr”'),
    "special spaces": CLEAN.replace(" id=", "\u00a0id =\u00a0").replace("/>", "\u00a0/>"),
    "case": CLEAN.replace("</speech>", "</SPEECH>").replace("xml:lang", "XML:LANG"),
    "prefix of an end tag": CLEAN.replace("</speech>", "</bml:speech>"),
    "fence": f"```xml\n{CLEAN}\n```",
    "chatter": f"<think>A <head>?</think>Sure & gladly:\n\n```\n{CLEAN}\n```\nThe `<head>` nods.\n```sh\nrun\n```",
    "fence that was cut short": f"Here: ~~~xml {CLEAN}",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SAVED)
def test_it_is_the_same_tree_on_the_same_lines(name, encoding):
    source = Source.from_bytes(SAVED[name].replace("\n", "\r\n").encode(encoding))
    (root,), (clean,) = read_xml(source), read_xml(Source(CLEAN))
    assert etree.tostring(root) == etree.tostring(clean)
    first = SAVED[name].count("\n", 0, SAVED[name].index("<bml")) + 1
    assert [each.sourceline for each in root.iter()] == [first, first + 1, first + 2]
    assert source.root_name() == "bml"


def test_what_is_already_right_is_not_touched():
    (root,) = read_xml(Source("""<a b='say "x=“y”"' c="&amp;lt;">```<![CDATA[&nbsp; & </A>]]>```</a>"""))
    assert (root.get("b"), root.get("c"), root.text) == ('say "x=“y”"', "&lt;", "```&nbsp; & </A>```")


def test_an_entity_that_the_file_defines_is_not_taken_for_htmls():
    with pytest.raises(InputError, match='2: the entity "&copy;" is not expanded'):
        read_xml(Source('<!DOCTYPE a [<!ENTITY copy "Our text">]>\n<a>&copy;</a>'))


def test_a_prefix_may_be_known_without_being_declared():
    (root,) = read_xml(Source("<SBM:a/>"), {"sbm": "urn:known"})
    assert root.tag == "{urn:known}a"
