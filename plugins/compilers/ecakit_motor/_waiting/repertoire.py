"""The poses and gestures that rules can name, for one body."""

from functools import cache

from ecakit_core.behavior import Gesture, Mode, Pose, Posture
from ecakit_core.errors import InputError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.gesticon import Entry, Gesticon, read_gesticon
from ecakit_core.rotation import Floats
from ecakit_core.source import Source
from ecakit_core.waiting import WaitingState
from ecakit_motor._body import Body
from ecakit_motor._expressions import named_weights
from ecakit_motor._intents import Holding, Stroke
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sketch.gestures import find_entry, sketch_gesture
from ecakit_motor._sketch.posture import sketch_posture
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch
from ecakit_motor._tables import DATA, read_table
from ecakit_motor._world.outlook import Outlook

TAP = "tap_foot"  # No form moves the feet, so this gesture is made in code.


@cache
def fidgets() -> tuple[Entry, ...]:
    return read_gesticon(Source((DATA / "fidgets.xml").read_text(encoding="utf-8"), "fidgets.xml"))


@cache
def _arm_poses() -> frozenset[str]:
    return frozenset(read_table("postures")["arms"])


class Repertoire:
    """Its methods raise `Refusal`."""

    def __init__(self, body: Body, gesticon: Gesticon) -> None:
        self._body, self._gesticon = body, gesticon

    def gesture(self, name: str, mode: Mode | None, outlook: Outlook) -> Sketch:
        """The `mode` is for a gesture of one hand whose name does not say which."""
        entry = find_entry(self._gesticon, name)
        gesture = Gesture(id="waiting", lexeme=name, mode=None if entry.both else mode)
        return sketch_gesture(gesture, self._body, self._gesticon, Expressivity(), outlook.locate)

    def pose(self, name: str, mode: Mode | None, outlook: Outlook) -> dict[str, Floats]:
        """The arms of a posture's lexeme, or as a gesture leaves them."""
        if name.upper() in _arm_poses():
            posture = Posture(id="waiting", poses=(Pose("ARMS", name),))
            held = sketch_posture(posture, outlook, Clips(Gesticon(), self._body)).intent
            assert isinstance(held, Holding)
            return {part: held.parts[part] for part in ARM_NAMES if part in held.parts}
        try:
            self._gesticon.find(name)
        except InputError:
            names = [*sorted(_arm_poses()), *(entry.name for entry in self._gesticon)]
            raise Refusal(unknown("arm pose or gesture", name, names)) from None
        stroke = self.gesture(name, mode, outlook).intent
        assert isinstance(stroke, Stroke)
        if not stroke.arms:
            raise Refusal(f'"{name}" moves no arm, so it is no pose; give it as the gesture')
        return {ARM_NAMES[side]: controls[-1] for side, controls in stroke.arms.items()}

    def check(self, state: WaitingState, outlook: Outlook) -> None:
        """Raises `InputError` if the state names what there is not."""
        try:
            for name in state.pose:
                self.pose(name, None, outlook)
            for name in (name for name in state.gesture if name.lower() != TAP):
                self.gesture(name, None, outlook)
            for name in " ".join(state.face).split():
                named_weights(name)
        except Refusal as refusal:
            raise InputError(f"in [states.{state.name}]: {refusal}", state.location) from None
