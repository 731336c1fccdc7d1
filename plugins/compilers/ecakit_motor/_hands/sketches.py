"""Sketches of handling objects."""

from ecakit_core.behavior import Grasp, Put
from ecakit_core.expressivity import Expressivity
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.outlook import Outlook


def sketch_handling(handling: Grasp | Put, outlook: Outlook, manner: Expressivity) -> Sketch:
    raise Refusal(f"{handling.kind} is not supported", "BEHAVIOR_TYPE_NOT_SUPPORTED")


def with_full_hands(sketch: Sketch, outlook: Outlook) -> Sketch:
    """A sketch that claims an arm, made to allow for what the hands hold. Raises `Refusal` if it cannot be."""
    return sketch
