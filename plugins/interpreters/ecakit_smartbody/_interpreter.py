"""Requests hold acts, and acts hold blocks, which are rewritten as canonical BML."""

from collections.abc import Sequence

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import Feedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_dialect import Rewriting, fit_syncs, has, modernize, read_loosely, rewrite_first_draft, take
from ecakit_names import name_of
from ecakit_smartbody._behaviors import block_id, rewrite_behaviors
from ecakit_smartbody._messages import Request, read_requests, replies
from ecakit_smartbody._world import rewrite_world


class SmartBodyInterpreter:
    def __init__(self) -> None:
        self._held: dict[str | None, str] = {}

    def interpret(self, source: Source) -> Script:
        requests, xml = read_requests(source)
        roots, rewriting = read_loosely(xml), Rewriting(source)
        if requests and len(requests) != len(roots):
            cause = "each request must have one <act> or <bml>"
            raise InputError(cause, Location(source.name, requests[-1].line))
        rewriting.set_aside(roots)
        blocks: list[Element] = []
        for number, root in enumerate(roots):
            request = requests[number] if requests else None
            for block in _blocks(root, request, rewriting):
                modernize(block)
                rewrite_behaviors(block, request and request.recipient, rewriting)
                rewrite_world(block, self._held, rewriting)
                rewrite_first_draft(block, rewriting)
                fit_syncs([block], rewriting)
                # The acts of a file are a character's turns, one after the other.
                if blocks and not has(block, "composition"):
                    block.set("composition", "APPEND")
                blocks.append(block)
        return rewriting.read(blocks)

    def reply(self, source: Source, feedback: Feedback) -> Sequence[str] | None:
        return replies(source, feedback)


def _blocks(root: Element, request: Request | None, rewriting: Rewriting) -> list[Element]:
    blocks = [each for each in (root, *root) if name_of(each) == "bml"]
    if not blocks:
        cause = f"there is no <bml> in this <{local_name(root)}>; put the behaviors inside <act><bml>...</bml></act>"
        raise InputError(cause, locate(root, rewriting.source.name))
    actor = None
    for child in () if root in blocks else list(root):
        if name_of(child) == "participant":
            actor = take(child, "id") if (take(child, "role") or "actor").lower() == "actor" else actor
        # Whose turn it is was for the planner, which has already made the behaviors.
        elif name_of(child) not in ("bml", "turn"):
            rewriting.leave_out(child, "only the <bml> of an act is performed")
    for block in blocks:
        if character := request.agent if request else actor:
            block.set("characterId", character)
    if request:
        take(blocks[0], "id")
        blocks[0].set("id", block_id(request.id))
    return blocks
