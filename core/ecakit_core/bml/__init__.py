"""Canonical BML, the text form of a `Block`.

`write_bml` and the strict `read_bml` are inverses. An interpreter for a dialect respells its elements as
`VOCABULARY` has them and gives each block to `read_block`, which turns faults into warnings.
"""

from ecakit_core.bml._blocks import read_block, read_bml
from ecakit_core.bml._grammar import VOCABULARY
from ecakit_core.bml._values import read_reference
from ecakit_core.bml._writer import write_bml

__all__ = ["VOCABULARY", "read_block", "read_bml", "read_reference", "write_bml"]
