"""The rewriting is in `ecakit_dialect.greta`, because FML-APML has the same BML inside it."""

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_core.xmlreader import local_name, locate
from ecakit_dialect import Rewriting, name_of, read_loosely
from ecakit_dialect.greta import rewrite_greta


class GretaInterpreter:
    def interpret(self, source: Source) -> Script:
        roots, rewriting = read_loosely(source), Rewriting(source)
        blocks = [root for root in roots if name_of(root) == "bml"]
        if not blocks:
            cause = f"this is not BML: it starts with <{local_name(roots[0])}>; put the behaviors inside <bml>...</bml>"
            raise InputError(cause, locate(roots[0], source.name))
        for block in blocks:
            rewrite_greta(block, rewriting)
        return rewriting.read(roots)
