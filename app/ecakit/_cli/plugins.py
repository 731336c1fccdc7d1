"""`ecakit plugins`."""

from __future__ import annotations

from json import dumps
from typing import TYPE_CHECKING

from ecakit._cli import options
from ecakit._cli.columns import aligned

if TYPE_CHECKING:
    from ecakit_registry import Listing


def plugins(json: options.Json = False) -> None:
    """List the installed plugins, and what any of them lacks."""
    from ecakit_registry import Registry

    listings = Registry().listings()
    if json:
        print(dumps([_fields(listing) for listing in listings], indent=2))
        return
    rows = [("KIND", "NAME", "FROM", "READY", "WHAT IT DOES")]
    for each in listings:
        summary = each.plugin.summary if each.plugin else ""
        rows.append((each.kind, each.name, each.distribution, "yes" if each.available else "no", summary))
    print(aligned(rows), *(listing.problem for listing in listings if listing.problem), sep="\n\n")


def _fields(listing: Listing) -> dict[str, object]:
    plugin = listing.plugin
    return {
        "name": listing.name,
        "kind": listing.kind,
        "available": listing.available,
        "distribution": listing.distribution,
        "version": listing.version,
        "summary": plugin.summary if plugin else None,
        "capabilities": sorted(plugin.capabilities) if plugin else [],
        "extensions": list(getattr(plugin, "extensions", ())),
        "problem": listing.problem,
    }
