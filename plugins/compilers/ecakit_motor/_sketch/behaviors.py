"""The sketch of any behavior."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ecakit_core import behavior as b
from ecakit_core.errors import SpeechError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.gesticon import Gesticon
from ecakit_core.rotation import Floats
from ecakit_core.speech import Utterance
from ecakit_core.stage import Character
from ecakit_motor._body import Body, body_of
from ecakit_motor._intents import Speaking
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sketch.coverbal import sketch_coverbal
from ecakit_motor._sketch.face import sketch_face
from ecakit_motor._sketch.gaze import sketch_gaze, sketch_head_direction
from ecakit_motor._sketch.gestures import sketch_face_form, sketch_gesture
from ecakit_motor._sketch.head import sketch_head
from ecakit_motor._sketch.pointing import sketch_pointing
from ecakit_motor._sketch.posture import sketch_posture
from ecakit_motor._sketch.prosody import find_accents
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sketch.targets import locate

_PARAMETERS = {"volume": 100, "amount": 1}  # That can be changed, with their highest values.


@dataclass(frozen=True, eq=False)
class Sketcher:
    """Sketches for one character. `places` are the targets in the world."""

    character: Character
    places: dict[str, Floats]
    gesticon: Gesticon
    manner: Expressivity
    clips: Clips

    def sketch(self, behavior: b.Behavior, speech: Utterance | SpeechError | None) -> Sketch:
        """Raises `Refusal` if the behavior cannot be done."""
        body = body_of(self.character.skeleton)
        match behavior:
            case b.Speech() if isinstance(speech, Utterance):
                return _sketch_speech(behavior, speech)
            case b.Speech():
                raise Refusal(f"it could not be spoken: {speech}")
            case b.Gesture(form=None) if entry := self.clips.find(behavior.lexeme):
                mode = entry.hand_named(behavior.lexeme) or behavior.mode
                return self.clips.gesture(entry, mode, self.manner.times(behavior.expressivity))
            case b.Gesture():
                return sketch_gesture(behavior, body, self.gesticon, self.manner, self.locate)
            case b.FaceForm():
                return sketch_face_form(behavior, body)
            case b.Coverbal():
                return sketch_coverbal(behavior, body, self.gesticon)
            case b.Pointing():
                return _sketch_pointing(tuple(self.locate(behavior.target)), behavior.mode, body, self.manner)
            case b.Head():
                return sketch_head(behavior)
            case b.HeadDirectionShift():
                return sketch_head_direction(behavior.target, self.locate(behavior.target), body)
            case b.Gaze() | b.GazeShift():
                return sketch_gaze(behavior, self.locate(behavior.target), body)
            case b.Face() | b.FaceFacs() | b.FaceLexeme() | b.FaceShift():
                return sketch_face(behavior)
            case b.Posture() | b.PostureShift():
                return sketch_posture(behavior, body, self.clips)
            case b.ParameterChange():
                return _sketch_change(behavior)
            case b.Wait(duration=None) | b.Interrupt() | b.Activate():
                return Sketch(None, (Phase.hold("end"),))
            case b.Wait(duration=float() | int() as duration):
                # With both ends tied, the ties say how long it is.
                return Sketch(None, (Phase.hold("end") if len(behavior.ties) > 1 else Phase.fixed("end", duration),))
        raise Refusal(f"{behavior.kind} is not supported", "BEHAVIOR_TYPE_NOT_SUPPORTED")

    def locate(self, target: str) -> Floats:
        return locate(target, self.character, self.places)


@lru_cache(maxsize=256)
def _sketch_pointing(target: tuple[float, ...], mode: str | None, body: Body, manner: Expressivity) -> Sketch:
    return sketch_pointing(np.array(target), mode, body, manner)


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
