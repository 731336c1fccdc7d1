"""A draft's blocks are rewritten as canonical BML."""

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element
from ecakit_dialect import Rewriting, bml_blocks, fit_syncs, modernize, read_loosely, rewrite_first_draft
from ecakit_dialect.asap import rewrite_asap
from ecakit_draft import EMBRSCRIPT
from ecakit_draft._agents import queue_speeches, split_by_agent
from ecakit_draft._behaviors import rewrite_behaviors
from ecakit_names import name_of


class DraftInterpreter:
    def interpret(self, source: Source) -> Script:
        if not source.root_name() and (found := EMBRSCRIPT.search(source.text)):
            cause = "this is EMBRScript, which ecakit does not read; give the BML that it was made from, or use MURML"
            raise InputError(cause, Location(source.name, source.text.count("\n", 0, found.start()) + 1))
        roots, rewriting = read_loosely(source), Rewriting(source)
        rewriting.set_aside(bml_blocks(roots, source.name))
        rewritten: list[Element] = []
        for number, root in enumerate(roots, 1):
            if name_of(root) != "bml":
                rewritten.append(root)
                continue
            modernize(root)
            queue_speeches(root)
            blocks = split_by_agent(root, f"{source.block_id}_{number}", rewriting)
            for block in blocks:
                rewrite_behaviors(block, rewriting)
                rewrite_first_draft(block, rewriting)
                rewrite_asap(block, rewriting)
            fit_syncs(blocks, rewriting)
            rewritten += blocks
        return rewriting.read(rewritten)
