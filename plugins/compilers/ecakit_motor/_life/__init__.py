"""Blocks from their arrival to their end, and all that may happen to them on the way."""
