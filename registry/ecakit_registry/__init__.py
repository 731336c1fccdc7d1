"""Finding and loading ecakit's plugins."""

from ecakit_registry._hookspecs import KINDS as KINDS
from ecakit_registry._hookspecs import Kind
from ecakit_registry._listing import Listing
from ecakit_registry._registry import Registry

# KINDS is for ecakit's own packages, and may change.
__all__ = ["Kind", "Listing", "Registry"]
