"""What the interpreters of BML and its dialects share: each rewrites its XML as canonical BML for the core's reader.

rewriting = Rewriting(source)
for block in blocks:
    modernize(block)
    ...  # The dialect's own elements, with rewriting.gesture, .head, .face, .warn and .leave_out.
return rewriting.read(blocks)
"""

from ecakit_dialect._early import add_pose, rewrite_early
from ecakit_dialect._elements import behaviors, has, name_of, rename, take, take_number, unwrap
from ecakit_dialect._loose import read_loosely
from ecakit_dialect._names import Match, Names
from ecakit_dialect._older import modernize
from ecakit_dialect._rewriting import GUESS, STAND_IN, Rewriting
from ecakit_dialect._seven import fit_syncs, later
from ecakit_dialect._shorthand import name_behaviors

__all__ = [
    "GUESS",
    "STAND_IN",
    "Match",
    "Names",
    "Rewriting",
    "add_pose",
    "behaviors",
    "fit_syncs",
    "has",
    "later",
    "modernize",
    "name_behaviors",
    "name_of",
    "read_loosely",
    "rename",
    "rewrite_early",
    "take",
    "take_number",
    "unwrap",
]
