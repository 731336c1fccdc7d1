"""A request's markup reduced to what eSpeak honors. Only values that were checked here reach it."""

import re
from dataclasses import dataclass, field, replace

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup
from ecakit_espeakng._voices import DEFAULT, Catalog, Choice

# Seconds. A break is rendered as samples, so a slip such as 5000s would fill the memory.
_LONGEST_BREAK = 60
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+"
_TIME = re.compile(rf"({_NUMBER})\s*(ms|s)")
_CHANGE = re.compile(rf"([+-]?)({_NUMBER})\s*(%|st|db|)")
_STRENGTHS = ("none", "x-weak", "weak", "medium", "strong", "x-strong")
_LEVELS = ("none", "reduced", "moderate", "strong")
_SAY_AS = {"characters": "characters", "spell-out": "characters", "digits": "tts:digits"}
_HEIGHTS = {"x-low": 0.6, "low": 0.8, "high": 1.25, "x-high": 1.5}
# For each part of prosody: its named values, then its least and greatest, as factors of the voice's own.
# The rate stays within eSpeak's 80 to 440 words a minute; above that its events drift from its sound.
_PROSODY = {
    "rate": ({"x-slow": 0.6, "slow": 0.8, "fast": 1.25, "x-fast": 1.6}, 0.5, 2.75),
    "pitch": (_HEIGHTS, 0.1, 1.98),
    "range": (_HEIGHTS, 0.0, 1.98),
    "volume": ({"silent": 0.0, "x-soft": 0.3, "soft": 0.6, "loud": 1.4, "x-loud": 1.8}, 0.0, 2.0),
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


class Translation:
    """`spans` are in document order and nest properly, inside a first one over the whole text."""

    def __init__(self, markup: tuple[Markup, ...], length: int, voice: Choice, catalog: Catalog) -> None:
        self._catalog = catalog
        self.warnings: list[str] = []
        self.spans = [Span(0, length, voice)]
        around = self.spans[:]
        for element in markup:
            while len(around) > 1 and around[-1].end <= element.start:
                around.pop()
            outer = around[-1]
            end = element.start if element.tag == "break" else element.end
            if not self.spans[-1].start <= element.start <= end <= outer.end:
                self._warn(f"<{element.tag}> does not nest properly in the text and is ignored")
                continue
            plain = Span(element.start, end, outer.voice, prosody=outer.prosody)
            attributes = {name: value.strip() for name, value in element.attributes}
            self.spans.append(self._translate(element.tag, attributes, plain))
            around.append(self.spans[-1])
            for name, value in attributes.items():
                self._warn(f'eSpeak NG ignores {name}="{value}" on <{element.tag}>')

    def _warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def _translate(self, tag: str, attributes: dict[str, str], span: Span) -> Span:
        """Takes out of `attributes` those that it honors."""
        match tag:
            case "break":
                return replace(span, opening=self._break(attributes))
            case "prosody":
                return self._prosody(attributes, span)
            case "emphasis":
                level = _take(attributes, "level", _LEVELS) or "moderate"
                return replace(span, opening=f'<emphasis level="{level}">', closing="</emphasis>")
            case "say-as":
                if kind := _SAY_AS.get(_take(attributes, "interpret-as", (*_SAY_AS, "cardinal", "number"))):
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
                attributes.clear()
                self._warn(f"eSpeak NG ignores <{tag}>; any text inside it is spoken as usual")
        return span

    def _break(self, attributes: dict[str, str]) -> str:
        strength = _take(attributes, "strength", _STRENGTHS) or "medium"
        time = _TIME.fullmatch(attributes.get("time", "").lower())
        if not time:
            return f'<break strength="{strength}"/>'
        del attributes["time"]
        seconds = float(time[1]) / (1000 if time[2] == "ms" else 1)
        if seconds > _LONGEST_BREAK:
            self._warn(f"a <break> is shortened to {_LONGEST_BREAK} s; use <wait> for a longer silence")
        return f'<break time="{round(1000 * min(seconds, _LONGEST_BREAK))}ms"/>'

    def _prosody(self, attributes: dict[str, str], span: Span) -> Span:
        factors = dict(span.prosody)
        written = ""
        for name, (named, least, most) in _PROSODY.items():
            value, outer = attributes.get(name, "").lower(), factors.get(name, 1.0)
            wanted = (named | {"medium": 1.0, "default": 1.0}).get(value)
            if wanted is None and (change := _change(name, value)) is not None:
                wanted = outer * change
            if wanted is None or not outer:
                continue
            del attributes[name]
            factors[name] = min(max(wanted, least), most)
            if factors[name] != wanted:
                self._warn(f'{name}="{value}" is beyond eSpeak NG, which uses {factors[name]:.0%} of the usual {name}')
            written += f' {name}="{factors[name] / outer:.0%}"'
        return replace(span, opening=f"<prosody{written}>", closing="</prosody>", prosody=factors) if written else span

    def _voice(self, attributes: dict[str, str], voice: Choice) -> Choice:
        if gender := _take(attributes, "gender", ("female", "male")):
            voice = replace(voice, variant=DEFAULT.variant if gender == "female" else "")
        language, name = attributes.pop("xml:lang", ""), attributes.pop("name", "")
        try:
            if language:
                voice = replace(voice, language=self._catalog.language(language))
            if name:
                voice = self._catalog.find(name)
        except SpeechError as error:
            self._warn(str(error))
        return voice


def _take(attributes: dict[str, str], name: str, choices: tuple[str, ...]) -> str:
    return attributes.pop(name).lower() if attributes.get(name, "").lower() in choices else ""


def _change(name: str, value: str) -> float | None:
    """The factor that `150%`, `+20%`, `-2st`, `+6dB` or a rate of `1.5` stands for."""
    found = _CHANGE.fullmatch(value)
    if not found:
        return None
    sign, unit = found[1], found[3]
    number = float(sign + found[2])
    match name, unit:
        case _, "%":
            return number / 100 + bool(sign)
        case "rate", "" if not sign:
            return number
        case "pitch", "st":
            # Measured: one semitone is about a twelfth of eSpeak's normal pitch setting.
            return 1 + number / 12
        case "volume", "db":
            return float(10 ** (min(number, 100) / 20))
    return None
