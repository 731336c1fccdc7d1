"""Internal. A stage as binary glTF: `stage_glb` gives it at rest, and a `StageModel` can be animated first."""

from ecakit_glb._paint import alpha_mode as alpha_mode
from ecakit_glb._paint import repeats as repeats
from ecakit_glb._paint import texture_png as texture_png
from ecakit_glb._stage import StageModel as StageModel
from ecakit_glb._stage import camera_turn as camera_turn
from ecakit_glb._stage import object_glb as object_glb
from ecakit_glb._stage import stage_glb as stage_glb

# These names are for ecakit's own packages, and may change.
__all__: list[str] = []
