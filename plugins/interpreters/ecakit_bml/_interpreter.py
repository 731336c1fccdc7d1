"""A file's blocks are rewritten as canonical BML, and the core's reader takes them from there."""

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_core.xmlreader import local_name, locate, read_xml
from ecakit_core.xmltext import ECAKIT
from ecakit_dialect import Rewriting, name_of
from ecakit_dialect.asap import BMLT, rewrite_asap


class BmlInterpreter:
    def interpret(self, source: Source) -> Script:
        roots = read_xml(source, {"bmlt": BMLT, "ecakit": ECAKIT})
        if not any(name_of(root) == "bml" for root in roots):
            cause = f"this is not BML: it starts with <{local_name(roots[0])}>; put the behaviors inside <bml>...</bml>"
            raise InputError(cause, locate(roots[0], source.name))
        rewriting = Rewriting(source)
        rewriting.set_aside(roots)
        for block in (root for root in roots if name_of(root) == "bml"):
            rewrite_asap(block, rewriting)
        return rewriting.read(roots, strict_ids=True)
