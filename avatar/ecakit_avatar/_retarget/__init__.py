"""From any rigged model to our joints and face weights."""
