"""A file's blocks are rewritten as canonical BML, and the core's reader takes them from there."""

from itertools import count

from ecakit_bml._shorthand import expand_shorthand
from ecakit_bml._spelling import respell, respell_references
from ecakit_core.behavior import Script
from ecakit_core.bml import read_block
from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate, namespace, read_xml
from ecakit_core.xmltext import BML


class BmlInterpreter:
    def interpret(self, source: Source) -> Script:
        roots = read_xml(source)
        blocks = [root for root in roots if local_name(root).lower() == "bml"]
        if not blocks:
            cause = f"this is not BML: it starts with <{local_name(roots[0])}>; put the behaviors inside <bml>...</bml>"
            raise InputError(cause, locate(roots[0], source.name))
        # A block that declares itself BML 1.0 is held to that standard, which requires an id.
        informal = [block for block in blocks if namespace(block) != BML]
        for block in blocks:
            respell(block)
            expand_shorthand(block)
        respell_references(blocks)
        _name_blocks([block for block in informal if not block.get("id")], blocks, source.block_id)
        scripts = [read_block(root, source.name) for root in roots]
        return Script(
            tuple(block for script in scripts for block in script.blocks),
            tuple(warning for script in scripts for warning in script.warnings),
        )


def _name_blocks(unnamed: list[Element], blocks: list[Element], stem: str) -> None:
    taken = {block.get("id") for block in blocks}
    if len(unnamed) == 1 and stem not in taken:
        unnamed[0].set("id", stem)
        return
    free = (name for number in count(1) if (name := f"{stem}_{number}") not in taken)
    for block, name in zip(unnamed, free, strict=False):
        block.set("id", name)
