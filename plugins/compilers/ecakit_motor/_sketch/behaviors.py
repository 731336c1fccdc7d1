"""The sketch of any behavior."""

from dataclasses import dataclass, replace

from ecakit_core import behavior as b
from ecakit_core.errors import SpeechError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.gesticon import Gesticon
from ecakit_core.speech import Utterance
from ecakit_motor._body import Body
from ecakit_motor._clips.travel import traveling, with_legs_free
from ecakit_motor._hands.full import with_full_hands
from ecakit_motor._hands.sketches import sketch_handling
from ecakit_motor._intents import Playing, Speaking
from ecakit_motor._legs.sketches import sketch_locomotion
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sketch.coverbal import sketch_coverbal
from ecakit_motor._sketch.face import sketch_face
from ecakit_motor._sketch.gaze import sketch_gaze, sketch_head_direction
from ecakit_motor._sketch.gestures import sketch_face_form, sketch_gesture
from ecakit_motor._sketch.head import sketch_head
from ecakit_motor._sketch.pointing import sketch_pointing_at
from ecakit_motor._sketch.posture import sketch_posture
from ecakit_motor._sketch.prosody import find_accents
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._world.changes import sketch_change
from ecakit_motor._world.outlook import Outlook

_PARAMETERS = {"volume": 100, "amount": 1}  # That can be changed, with their highest values.


@dataclass(frozen=True, eq=False)
class Sketcher:
    """Sketches for one character."""

    body: Body
    gesticon: Gesticon
    manner: Expressivity
    clips: Clips

    def sketch(self, behavior: b.Behavior, speech: Utterance | SpeechError | None, outlook: Outlook) -> Sketch:
        """Raises `Refusal` if the behavior cannot be done."""
        body = self.body
        match behavior:
            case b.Speech() if isinstance(speech, Utterance):
                return _sketch_speech(behavior, speech)
            case b.Speech():
                raise Refusal(f"it could not be spoken: {speech}")
            case b.Gesture(form=None) if entry := self.clips.find(behavior.lexeme):
                mode = entry.hand_named(behavior.lexeme) or behavior.mode
                manner = self.manner.times(behavior.expressivity)
                sketch = with_legs_free(self.clips.gesture(entry, mode, manner), outlook)
                assert isinstance(sketch.intent, Playing)
                return with_full_hands(replace(sketch, deed=traveling(outlook.character, sketch.intent)), outlook)
            case b.Gesture():
                sketch = sketch_gesture(behavior, body, self.gesticon, self.manner, outlook.locate)
                return with_full_hands(sketch, outlook)
            case b.FaceForm():
                return sketch_face_form(behavior, body)
            case b.Coverbal():
                return with_full_hands(sketch_coverbal(behavior, body, self.gesticon), outlook)
            case b.Pointing():
                return sketch_pointing_at(behavior, outlook, self.manner)
            case b.Grasp() | b.Put():
                return sketch_handling(behavior, outlook, self.manner)
            case b.Head():
                return sketch_head(behavior)
            case b.HeadDirectionShift():
                return sketch_head_direction(behavior.target, outlook)
            case b.Gaze() | b.GazeShift():
                return sketch_gaze(behavior, outlook)
            case b.Face() | b.FaceFacs() | b.FaceLexeme() | b.FaceShift():
                return sketch_face(behavior)
            case b.Posture() | b.PostureShift():
                return sketch_posture(behavior, outlook, self.clips)
            case b.Locomotion():
                return sketch_locomotion(behavior, outlook)
            case b.ObjectChange():
                return sketch_change(behavior, outlook)
            case b.ParameterChange():
                return _sketch_change(behavior)
            case b.Wait(duration=None) | b.Interrupt() | b.Activate() | b.Emit():
                return Sketch(None, (Phase.hold("end"),))
            case b.Wait(duration=float() | int() as duration):
                # With both ends tied, the ties say how long it is.
                return Sketch(None, (Phase.hold("end") if len(behavior.ties) > 1 else Phase.fixed("end", duration),))
        raise Refusal(f"{behavior.kind} is not supported", "BEHAVIOR_TYPE_NOT_SUPPORTED")


def _sketch_change(change: b.ParameterChange) -> Sketch:
    most = _PARAMETERS.get(change.parameter.lower())
    if most is None:
        raise Refusal(unknown("parameter", change.parameter, _PARAMETERS))
    if not all(0 <= value <= most for value in (change.value, change.initial or 0)):
        raise Refusal(f"the {change.parameter} must be from 0 to {most}")
    return Sketch(None, (Phase.hold("end"),))


def _sketch_speech(speech: b.Speech, utterance: Utterance) -> Sketch:
    duration, phases, reached = utterance.sound.duration, [], 0.0
    for mark in sorted(speech.marks, key=lambda mark: mark.offset):
        if mark.id not in speech.syncs:
            time = min(max(utterance.time_at(mark.offset), reached), duration)
            phases.append(Phase.fixed(mark.id, time - reached))
            reached = time
    phases.append(Phase.fixed("end", duration - reached))
    shortfalls = tuple(Refusal(warning, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED") for warning in utterance.warnings)
    return Sketch(Speaking(utterance, find_accents(utterance.sound)), tuple(phases), ("voice",), shortfalls=shortfalls)
