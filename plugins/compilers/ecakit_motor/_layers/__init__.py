"""Turning scheduled acts into curves. Each layer adds to some of the controls."""
