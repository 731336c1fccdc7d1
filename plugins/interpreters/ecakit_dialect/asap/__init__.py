"""Asap's and Elckerlyc's `bmlt:` behaviors, descriptions and lexemes, in BML 1.0 or in its draft."""

from ecakit_dialect._spelling import BMLT
from ecakit_dialect.asap._block import rewrite_asap

__all__ = ["BMLT", "rewrite_asap"]
