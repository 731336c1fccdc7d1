"""Finding and loading ecakit's plugins."""

from ecakit_registry._hookspecs import KINDS, Kind
from ecakit_registry._listing import Listing
from ecakit_registry._registry import Registry

__all__ = ["KINDS", "Kind", "Listing", "Registry"]
