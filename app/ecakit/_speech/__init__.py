"""Where a speech's sound comes from: an engine's voice, the cache, a recording or a stream."""
