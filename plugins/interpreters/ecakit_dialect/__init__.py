"""What the interpreters of BML and its dialects share: each rewrites its XML as canonical BML for the core's reader.

rewriting = Rewriting(source)
for block in blocks:
    modernize(block)
    ...  # The dialect's own elements, with rewriting.gesture, .head, .face, .warn and .leave_out.
return rewriting.read(blocks)
"""

from ecakit_dialect._elements import behaviors, name_of, rename, take, take_number, unwrap
from ecakit_dialect._names import Match, Names
from ecakit_dialect._older import modernize
from ecakit_dialect._rewriting import GUESS, STAND_IN, Rewriting

__all__ = [
    "GUESS",
    "STAND_IN",
    "Match",
    "Names",
    "Rewriting",
    "behaviors",
    "modernize",
    "name_of",
    "rename",
    "take",
    "take_number",
    "unwrap",
]
