"""One character's actions, as cues."""

from dataclasses import replace
from random import Random

from ecakit_core.behavior import Speech, Wait
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.xmlreader import Element, local_name
from ecakit_cues import VERBS, Arguments, Cue, Reading, make_cue
from ecakit_names import key, name_of
from ecakit_pml._definitions import POSES, Animation, Character
from ecakit_pml._phonemes import phoneme_file
from ecakit_pml._values import look_up, needed

_ACTIONS = ("speak", "animate", "complexion", "startIdleList", "stopIdleList")
_OF_THE_SCENE = ("show", "hide", "transform")
_AIMED = ("LookAt", "PointAt", "Take", "WalkTo", "TurnTo")
_PLACES = ("translation", "position", "pos")
_OF_A_POSE = ("refId", "type", "intensity", "target", "hand")


def object_cue(name: str, action: Element, duration: float, reading: Reading) -> Cue:
    """Raises `InputError`."""
    kind, location = name_of(action), reading.locate(action)
    if kind not in _OF_THE_SCENE:
        raise InputError(f"an object cannot <{local_name(action)}>, but only show, hide or transform", location)
    given = reading.attributes(action, ("id", *(_PLACES if kind == "transform" else ())))
    values = [("target", name), *(("position", given[each]) for each in _PLACES if each in given)]
    verb = "Move" if kind == "transform" else kind.title()
    return make_cue(verb, Arguments([*values, ("duration", str(duration))], location), reading)


class Actor:
    def __init__(self, name: str | None, character: Character, reading: Reading) -> None:
        self._name, self._character, self._reading = name, character, reading

    def cues(self, action: Element, duration: float) -> list[Cue]:
        """They start together. A `duration` of 0 is the action's own. Raises `InputError`."""
        kind, location = name_of(action), self._reading.locate(action)
        match kind:
            case "speak":
                cues = [Cue(self._speech(action), duration=duration or None)]
            case "animate":
                self._reading.attributes(action, ("id",))
                if not (poses := self._reading.children(action, POSES)):
                    raise InputError('it needs a pose in it, such as <multiPoses refId="wave"/>', location)
                cues = [self._pose(pose, duration) for pose in poses]
            case "complexion":
                cues = [
                    self._pose(pose, duration, "Complexion")
                    for pose in self._reading.children(action, POSES) or [action]
                ]
            case "startidlelist" | "stopidlelist":
                self._switch_idling(action)
                cues = [Cue(Wait(id="idle", duration=duration, location=location))]
            case _ if kind in _OF_THE_SCENE:
                raise InputError(f"only an object can <{kind}>; the scene file places the characters", location)
            case _:
                raise InputError(f"there is {unknown('action', local_name(action), _ACTIONS)}", location)
        return [replace(cue, character=self._name) for cue in cues]

    def idle_round(self, location: Location) -> list[Cue]:
        """Each pose of the running idle list that there is a gesture for, once."""
        if not (idling := self._character.idling):
            return []
        poses = [(name, duration) for name, duration in idling.poses if self._is_known(name)]
        if idling.random:
            Random(f"{self._reading.source.context.seed} {self._reading.source.block_id}").shuffle(poses)
        cues = (self._animation("Gesture", {"refId": name}, duration, location) for name, duration in poses)
        return [replace(cue, character=self._name) for cue in cues]

    def _switch_idling(self, action: Element) -> None:
        given, location = self._reading.attributes(action, ("id", "refId")), self._reading.locate(action)
        if name_of(action) == "stopidlelist":
            self._character.idling = None
            return
        name, lists = needed(given, "refId", location), self._character.idle_lists
        if not (idling := look_up(name, lists)):
            raise InputError(f"there is {unknown('idle list', name, lists)}; give its <definitions> first", location)
        self._character.idling = idling
        if lacking := [f'"{pose}"' for pose, _ in idling.poses if not self._is_known(pose)]:
            cause = f"there is no gesture for the idle poses {', '.join(lacking)}, so they are left out"
            self._reading.warn(f"{cause}; give motion files of those names with --gestures", location)

    def _speech(self, speak: Element) -> Speech:
        reading, location = self._reading, self._reading.locate(speak)
        reading.attributes(speak, ("id",))
        texts, sounds = ([each for each in speak if name_of(each) == name] for name in ("text", "audio"))
        if len(texts) > 1 or len(sounds) > 1:
            raise InputError("a <speak> has one <text> and one <audio> at most; make several", location)
        if texts or sounds:
            reading.children(speak, ("text", "audio"))
        speech = Speech(id="speech", text="", location=location)
        if not sounds or any("".join(text.itertext()).strip() for text in texts):
            values = Arguments([("text", texts[0] if texts else speak), ("voice", self._character.voice)], location)
            said = make_cue("Say", values, reading).behavior
            speech = said if isinstance(said, Speech) else speech
        for audio in sounds:
            sound = needed(reading.attributes(audio, ("id", "src")), "src", reading.locate(audio))
            speech = replace(speech, recording=sound.replace("\\", "/"))
            with reading.leaving_out("the phoneme list"):
                speech = replace(speech, phonemes=phoneme_file(audio, reading))
        return speech

    def _pose(self, pose: Element, duration: float, verb: str = "") -> Cue:
        given, location = self._reading.attributes(pose, ("id", *_OF_A_POSE)), self._reading.locate(pose)
        given.pop("id", None)
        given["refId"] = given.pop("type") if "type" in given else needed(given, "refId", location)
        if name_of(pose) == "implicitpose":
            names = self._defined(given["refId"]).names
            verb = next((found for name in names if (found := VERBS.get(key(name))) in _AIMED), "")
        return self._animation(
            verb or ("ShowEmotion" if name_of(pose) == "singlepose" else "Gesture"), given, duration, location
        )

    def _animation(self, verb: str, given: dict[str, str], duration: float, location: Location) -> Cue:
        animation = self._defined(given["refId"])
        values = [pair for pair in given.items() if pair[0] != "refId"]
        if verb not in _AIMED:
            name = next(filter(self._reading.names.movement, animation.names), animation.names[0])
            values.append(("name", name))
        values.append(("duration", str(duration or animation.duration)))
        return make_cue(verb, Arguments(values, location), self._reading)

    def _defined(self, name: str) -> Animation:
        """One that is not defined is taken by its name."""
        return look_up(name, self._character.animations) or Animation((name,))

    def _is_known(self, name: str) -> bool:
        return any(map(self._reading.names.movement, self._defined(name).names))
