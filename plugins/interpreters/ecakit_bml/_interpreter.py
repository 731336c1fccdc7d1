"""A file's blocks are rewritten as canonical BML, and the core's reader takes them from there."""

from ecakit_core.behavior import Script
from ecakit_core.source import Source
from ecakit_core.xmlreader import read_xml
from ecakit_core.xmltext import ECAKIT
from ecakit_dialect import Rewriting, bml_blocks
from ecakit_dialect.asap import BMLT, rewrite_asap


class BmlInterpreter:
    def interpret(self, source: Source) -> Script:
        roots = read_xml(source, {"bmlt": BMLT, "ecakit": ECAKIT})
        rewriting = Rewriting(source)
        rewriting.set_aside(roots)
        for block in bml_blocks(roots, source.name):
            rewrite_asap(block, rewriting)
        return rewriting.read(roots, strict_ids=True)
