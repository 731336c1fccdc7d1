import subprocess
import sys

import pytest

import ecakit_bml
import ecakit_plaintext
from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.errors import InputError
from ecakit_core.source import Source

TEXT = ecakit_plaintext.ecakit_interpreter()
BML = ecakit_bml.ecakit_interpreter()


def test_text_becomes_one_appended_speech():
    script = TEXT.factory().interpret(Source("  Hello,\n\n 1 < 2\t& so on.\n", block_id="b9"))
    assert script == Script((Block("b9", (Speech(id="s1", text="Hello, 1 < 2 & so on."),), composition="APPEND"),))


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_empty_text_is_an_error(text):
    with pytest.raises(InputError, match=r"a\.txt: there is nothing to say"):
        TEXT.factory().interpret(Source(text, "a.txt"))


@pytest.mark.parametrize("text", ["Hello!", "<3 you", "If a<b and b>c, stop.", "Write to <ada@example.org>.", ""])
def test_sentences_are_text(text):
    assert TEXT.detect(Source(text)) > BML.detect(Source(text)) == 0


@pytest.mark.parametrize("text", ["<bml", "\n <speech>Hi", 'bml id="b"><wait/></bml>', "Here:\n<BML/>", "<!-- a"])
def test_broken_xml_is_never_taken_for_text(text):
    assert BML.detect(Source(text)) > TEXT.detect(Source(text)) == 0


def test_listing_and_detecting_import_no_engine():
    code = (
        "import sys, ecakit_bml, ecakit_espeak, ecakit_plaintext; from ecakit_core.source import Source;"
        "ecakit_espeak.ecakit_tts(); ecakit_bml.ecakit_interpreter().detect(Source('<bml/>'));"
        "print(sorted({'numpy', 'lxml', 'espeakng_loader'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
