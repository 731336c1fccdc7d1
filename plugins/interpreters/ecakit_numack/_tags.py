"""What each tag asks of the body and the voice."""

from collections.abc import Collection
from dataclasses import replace

from ecakit_core.behavior import Behavior, FaceLexeme, Gaze, GazeShift, Gesture, Head, Pose, Posture, SyncRef, Tie
from ecakit_core.errors import InputError, unknown
from ecakit_core.form import Parallel
from ecakit_core.murml import read_form
from ecakit_core.speech import Markup
from ecakit_core.xmlreader import Element, local_name
from ecakit_cues import Arguments, Reading, make_cue
from ecakit_names import HANDS, data_file, name_of
from ecakit_numack._chunk import FORMS, Chunk, Span

# These only give structure, or say what the words are.
_GROUPS = ("tree-spec", "sync", "clause", "theme", "rheme", "new", "object", "action", "contrast", "w")
_HAND_OF_TAG = {"gesture": "", "gesture_right": "right", "gesture_left": "left", "gesture_both": "both"}
_AVERTED = 20.0  # Degrees: clearly off the hearer, and within reach of the eyes.
_PAUSE, _LONGEST_PAUSE = 0.3, 60  # Seconds.
_BEHAVIORS = data_file("ecakit_numack", "behaviors.toml")


class Tags:
    """Every tie is preferred, so that nothing is left out because its words are too quick."""

    def __init__(self, chunk: Chunk, hearer: str, reading: Reading) -> None:
        self._chunk, self._hearer, self._reading = chunk, hearer, reading
        self._readers = {
            "gaze": self._gaze,
            "postureshift": self._posture,
            "headnod": self._nod,
            "eyebrows": self._brows,
            "intonation_tone": self._tone,
            "intonation_accent": self._accent,
            "intonation_break": self._break,
        } | dict.fromkeys(_HAND_OF_TAG, self._gesture)

    def behaviors(self) -> list[Behavior]:
        made = []
        for element, span in self._chunk.spans.items():
            name, location = name_of(element), self._reading.locate(element)
            with self._reading.leaving_out(f"<{local_name(element)}>"):
                if name in self._readers:
                    if behavior := self._readers[name](element, span):
                        made.append(replace(behavior, location=location))
                elif name not in _GROUPS:
                    known = map(str.upper, (*self._readers, *_GROUPS))
                    raise InputError(f"there is {unknown('tag', local_name(element), known)}", location)
        return made

    def _given(self, element: Element, *known: str) -> dict[str, str]:
        return self._reading.attributes(element, (*known, "PRIORITY"))

    def _choice(self, element: Element, name: str, value: str, known: Collection[str]) -> str:
        if value.upper() not in known:
            raise InputError(f"there is {unknown(name, value, known)}", self._reading.locate(element))
        return value.upper()

    def _ties(self, first: str, span: Span, last: str = "") -> tuple[Tie, ...]:
        offsets = {first: span.start} | ({last: span.end} if last and span.end > span.start else {})
        moments = {sync: self._chunk.moment(offset) for sync, offset in offsets.items()}
        return tuple(Tie(sync, ref, preferred=True) for sync, ref in moments.items() if ref != SyncRef())

    def _gaze(self, element: Element, span: Span) -> Behavior:
        way = self._given(element, "DIRECTION", "FOCUS").get("DIRECTION", "TOWARDS_HEARER")
        if self._choice(element, "DIRECTION", way, ("TOWARDS_HEARER", "AWAY_FROM_HEARER")) == "TOWARDS_HEARER":
            return GazeShift(id="gaze", target=self._hearer, ties=self._ties("start", span))
        ties = self._ties("start", span, "relax")
        return Gaze(id="gaze", target=self._hearer, offset_angle=_AVERTED, offset_direction="UPLEFT", ties=ties)

    def _posture(self, element: Element, span: Span) -> Behavior:
        """A shift has no direction, so the body takes a pose for the rest of the chunk and comes back."""
        given = self._given(element, "BODYPART", "ENERGY")
        part = self._choice(element, "BODYPART", given.get("BODYPART", "BOTH"), ("UPPER", "LOWER", "BOTH"))
        energy = self._choice(element, "ENERGY", given.get("ENERGY", "LOW"), ("LOW", "HIGH")).lower()
        halves = ("upper", "lower") if part == "BOTH" else (part.lower(),)
        poses = tuple(Pose(*pose.split()) for half in halves for pose in _BEHAVIORS["postures"][half][energy])
        ties = self._ties("start", Span(span.start, len(self._chunk.text)), "relax")
        return Posture(id="posture", stance="STANDING", poses=poses, ties=ties)

    def _nod(self, element: Element, span: Span) -> Behavior:
        self._given(element)
        return Head(id="head", lexeme="NOD", ties=self._ties("stroke", span))

    def _brows(self, element: Element, span: Span) -> Behavior:
        self._given(element)
        return FaceLexeme(id="brows", lexeme="RAISE_BROWS", ties=self._ties("attackPeak", span, "relax"))

    def _gesture(self, element: Element, span: Span) -> Behavior:
        given, location = self._given(element, "RETRACT", "NAME", "TYPE", "VALUE"), self._reading.locate(element)
        forms = tuple(read_form(child, location.file) for child in element if name_of(child) in FORMS)
        hand = _HAND_OF_TAG[name_of(element)]
        gesture: Behavior
        if forms:
            form = forms[0] if len(forms) == 1 else Parallel(forms, location=location)
            arm = f"{hand}_arm" if hand in ("left", "right") else None
            mode = HANDS[hand] if hand == "both" else None
            gesture = Gesture(id="gesture", form=replace(form, scope=form.scope or arm), mode=mode)
        elif name := given.get("NAME") or given.get("VALUE") or given.get("TYPE"):
            values = [("name", name), *([("hand", hand)] if hand else [])]
            gesture = make_cue("Gesture", Arguments(values, location), self._reading).behavior
        else:
            raise InputError('it needs a MURML form such as <parallel> in it, or NAME="..."', location)
        if span.start == span.end:
            sync = next((outer for outer in element.iterancestors() if name_of(outer) == "sync"), element)
            span = self._chunk.spans.get(sync, span)
        if self._choice(element, "RETRACT", given.get("RETRACT", "YES"), ("YES", "NO")) == "NO":
            span = Span(span.start, self._held_until(element, span))
        if isinstance(gesture, Gesture):
            return replace(gesture, ties=self._ties("strokeStart", span, "relax"))
        return replace(gesture, ties=self._ties("start", span))

    def _held_until(self, gesture: Element, span: Span) -> int:
        """The hand flows into a next gesture by itself, and otherwise stays to the end of the chunk."""
        last = [element for element in self._chunk.spans if name_of(element) in _HAND_OF_TAG][-1]
        return len(self._chunk.text) if gesture is last else span.end

    def _tone(self, element: Element, span: Span) -> None:
        tones = _BEHAVIORS["tones"]
        tone = self._choice(element, "ENDTONE", self._given(element, "ENDTONE").get("ENDTONE", "L-L%"), tones)
        if tones[tone] and span.end > span.start:
            start = max(span.start, self._chunk.text.rfind(" ", span.start, span.end) + 1)
            self._chunk.markup.append(Markup("prosody", start, span.end, (("pitch", tones[tone]),)))

    def _accent(self, element: Element, span: Span) -> None:
        self._given(element, "ACCENT")
        if span.end == span.start:
            raise InputError("it has no words; put it round those to stress", self._reading.locate(element))
        self._chunk.markup.append(Markup("emphasis", span.start, span.end))

    def _break(self, element: Element, span: Span) -> None:
        given = Arguments(self._given(element, "DURATION").items(), self._reading.locate(element))
        seconds = given.number("duration", 0, _LONGEST_PAUSE)
        time = f"{round(1000 * (_PAUSE if seconds is None else seconds))}ms"
        self._chunk.markup.append(Markup("break", span.end, span.end, (("time", time),)))
