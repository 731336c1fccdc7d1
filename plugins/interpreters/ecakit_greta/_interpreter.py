"""The rewriting is in `ecakit_dialect.greta`, because FML-APML has the same BML inside it."""

from ecakit_core.behavior import Script
from ecakit_core.source import Source
from ecakit_dialect import Rewriting, bml_blocks, read_loosely
from ecakit_dialect.greta import rewrite_greta


class GretaInterpreter:
    def interpret(self, source: Source) -> Script:
        roots, rewriting = read_loosely(source), Rewriting(source)
        for block in bml_blocks(roots, source.name):
            rewrite_greta(block, rewriting)
        return rewriting.read(roots)
