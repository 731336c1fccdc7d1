"""Internal, not for other plugins: what the interpreters of BML and its dialects share.

Each rewrites its XML as canonical BML for the core's reader:

    rewriting = Rewriting(source)
    for block in blocks:
        modernize(block)
        ...  # The dialect's own elements, with rewriting.gesture, .head, .face, .warn and .leave_out.
    return rewriting.read(blocks)
"""

from ecakit_dialect._elements import behaviors, bml_blocks, has, rename, take, take_number, unwrap
from ecakit_dialect._first_draft import add_pose, rewrite_first_draft
from ecakit_dialect._loose import read_loosely
from ecakit_dialect._modernizing import modernize
from ecakit_dialect._names import Names
from ecakit_dialect._rewriting import GUESS, STAND_IN, Rewriting
from ecakit_dialect._shorthand import name_behaviors
from ecakit_dialect._syncs import fit_syncs, later
from ecakit_names import name_of

__all__ = [
    "GUESS",
    "STAND_IN",
    "Names",
    "Rewriting",
    "add_pose",
    "behaviors",
    "bml_blocks",
    "fit_syncs",
    "has",
    "later",
    "modernize",
    "name_behaviors",
    "name_of",
    "read_loosely",
    "rename",
    "rewrite_first_draft",
    "take",
    "take_number",
    "unwrap",
]
