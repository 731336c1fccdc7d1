"""A stage as binary glTF: `stage_glb` gives it at rest, and a `StageModel` can be animated first."""

from ecakit_glb._paint import alpha_mode, repeats, texture_png
from ecakit_glb._stage import StageModel, camera_turn, object_glb, stage_glb

__all__ = ["StageModel", "alpha_mode", "camera_turn", "object_glb", "repeats", "stage_glb", "texture_png"]
