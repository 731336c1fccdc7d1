"""Sketches of locomotion."""

from ecakit_core.behavior import Locomotion
from ecakit_core.expressivity import Expressivity
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.outlook import Outlook


def sketch_locomotion(locomotion: Locomotion, outlook: Outlook, manner: Expressivity) -> Sketch:
    raise Refusal("locomotion is not supported", "BEHAVIOR_TYPE_NOT_SUPPORTED")


def sketch_turn(angle: float, outlook: Outlook) -> Sketch:
    """A turn on the spot, by radians to the left."""
    raise Refusal("the target is behind the character; move it, or turn the character to face it")
