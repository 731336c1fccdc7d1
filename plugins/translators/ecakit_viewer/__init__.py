"""Internal. The three.js viewer that the translator `web` and the studio share: its files, and its rigging of a GLB."""

from ecakit_viewer._files import CDN as CDN
from ecakit_viewer._files import is_bundled as is_bundled
from ecakit_viewer._files import static_file as static_file
from ecakit_viewer._rigging import rigged as rigged

# These names are for ecakit's own packages, and may change.
__all__: list[str] = []
