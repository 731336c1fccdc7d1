"""Turning a behavior into a sketch: what this body will do for it, and how long each phase takes."""
