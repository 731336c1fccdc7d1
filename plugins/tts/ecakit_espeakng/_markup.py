"""A request's markup reduced to what eSpeak honors. Only values that were checked here reach it."""

from dataclasses import dataclass, field, replace

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup
from ecakit_espeakng._ssml import LEVELS, RATES, STRENGTHS, VOLUMES, Reader, Scale, take
from ecakit_espeakng._voices import DEFAULT, Catalog, Choice

_SAY_AS = {"characters": "characters", "spell-out": "characters", "digits": "tts:digits"}
_HEIGHTS = {"x-low": 0.6, "low": 0.8, "high": 1.25, "x-high": 1.5}
_PROSODY = {
    # Within eSpeak's 80 to 440 words a minute; above that its events drift from its sound.
    "rate": Scale(RATES, 0.5, 2.75),
    # Measured: one semitone is about a twelfth of eSpeak's normal pitch setting.
    "pitch": Scale(_HEIGHTS, 0.1, 1.98, lambda semitones: 1 + semitones / 12),
    "range": Scale(_HEIGHTS, 0.0, 1.98),
    "volume": Scale(VOLUMES, 0.0, 2.0),
}


@dataclass(frozen=True, slots=True)
class Span:
    """What is written before and after `text[start:end]`, or said in its place, and the state inside it."""

    start: int
    end: int
    voice: Choice
    opening: str = ""
    closing: str = ""
    alias: str | None = None
    prosody: dict[str, float] = field(default_factory=dict)

    @property
    def is_break(self) -> bool:
        return self.opening.startswith("<break") and not self.closing


class Translation(Reader):
    """`spans` are in document order and nest properly, inside a first one over the whole text."""

    def __init__(self, markup: tuple[Markup, ...], length: int, voice: Choice, catalog: Catalog) -> None:
        super().__init__("eSpeak NG")
        self._catalog = catalog
        self.spans = [Span(0, length, voice)]
        for element, around, attributes in self.elements(markup, length):
            outer = self.spans[around]
            plain = Span(element.start, element.end, outer.voice, prosody=outer.prosody)
            self.spans.append(self._translate(element.tag, attributes, plain))

    def _translate(self, tag: str, attributes: dict[str, str], span: Span) -> Span:
        """Takes out of `attributes` those that it honors."""
        match tag:
            case "break":
                return replace(span, opening=self._break(attributes))
            case "prosody":
                return self._prosody(attributes, span)
            case "emphasis":
                level = take(attributes, "level", LEVELS) or "moderate"
                return replace(span, opening=f'<emphasis level="{level}">', closing="</emphasis>")
            case "say-as":
                if kind := _SAY_AS.get(take(attributes, "interpret-as", (*_SAY_AS, "cardinal", "number"))):
                    return replace(span, opening=f'<say-as interpret-as="{kind}">', closing="</say-as>")
            case "sub":
                return replace(span, alias=attributes.pop("alias", None))
            case "s" | "p":
                # eSpeak's own <s> and <p> reset the voice to British English.
                pause = f'<break strength="{"strong" if tag == "s" else "x-strong"}"/>'
                return replace(span, closing=pause, voice=self._voice(attributes, span.voice))
            case "voice" | "lang" | "w":
                return replace(span, voice=self._voice(attributes, span.voice))
            case _:
                self.ignore(tag, attributes)
        return span

    def _break(self, attributes: dict[str, str]) -> str:
        strength = take(attributes, "strength", STRENGTHS) or "medium"
        seconds = self.seconds(attributes)
        return f'<break strength="{strength}"/>' if seconds is None else f'<break time="{round(1000 * seconds)}ms"/>'

    def _prosody(self, attributes: dict[str, str], span: Span) -> Span:
        factors = dict(span.prosody)
        written = ""
        for name, scale in _PROSODY.items():
            outer = factors.get(name, 1.0)
            if (factor := self.factor(attributes, name, scale, outer)) is not None:
                factors[name] = factor
                written += f' {name}="{factor / outer:.0%}"'
        return replace(span, opening=f"<prosody{written}>", closing="</prosody>", prosody=factors) if written else span

    def _voice(self, attributes: dict[str, str], voice: Choice) -> Choice:
        if gender := take(attributes, "gender", ("female", "male")):
            voice = replace(voice, variant=DEFAULT.variant if gender == "female" else "")
        language, name = attributes.pop("xml:lang", ""), attributes.pop("name", "")
        try:
            if language:
                voice = replace(voice, language=self._catalog.language(language))
            if name:
                voice = self._catalog.find(name)
        except SpeechError as error:
            self.warn(str(error))
        return voice
