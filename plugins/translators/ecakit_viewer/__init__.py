"""The three.js viewer that the translator `web` and the studio share: its files, and what it needs in a stage's GLB."""

from ecakit_viewer._files import CDN, is_bundled, static_file
from ecakit_viewer._rigging import rigged

__all__ = ["CDN", "is_bundled", "rigged", "static_file"]
