"""A speech that changes voice or language on the way is spoken in passages, and these are joined."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ecakit._speech.casting import Choice
from ecakit_core.soundtrack import resampled
from ecakit_core.speech import Markup, Phoneme, Sound, SpeechRequest, Utterance, Word

# Seconds between two passages where the first ends a sentence; engines leave almost none at the ends of a sound.
_SENTENCE_PAUSE = 0.3
_SWITCHES = ("voice", "lang", "s", "p")
_TRAITS = ("name", "gender", "age", "xml:lang")

Switch = Callable[[Choice, dict[str, str]], Choice | None]
"""The voice inside an element with these attributes, or None to leave the element to the engine."""


@dataclass(frozen=True, slots=True)
class Passage:
    """`request` has the text from the offset `start` of the whole."""

    choice: Choice
    start: int
    request: SpeechRequest


def switches_voice(element: Markup) -> bool:
    return element.tag in _SWITCHES and any(name in _TRAITS for name, _ in element.attributes)


def divide(request: SpeechRequest, outer: Choice, switch: Switch) -> list[Passage]:
    text = request.text
    choices = [outer] * len(text)
    markup = []
    for element in request.markup:
        if switches_voice(element) and element.start < min(element.end, len(text)):
            traits = {name: value.strip() for name, value in element.attributes if name in _TRAITS}
            if inner := switch(choices[element.start], traits):
                choices[element.start : element.end] = [inner] * len(text[element.start : element.end])
                element = replace(
                    element, attributes=tuple(pair for pair in element.attributes if pair[0] not in traits)
                )
                if not element.attributes and element.tag in ("voice", "lang"):
                    continue
        markup.append(element)
    # Spaces and punctuation have no voice of their own, and stay with the words before them.
    spoken = [(offset, choices[offset]) for offset, letter in enumerate(text) if letter.isalnum()] or [(0, outer)]
    starts = [(0, spoken[0][1])]
    for (before, earlier), (offset, choice) in pairwise(spoken):
        if choice != earlier:
            starts.append((text.rfind(" ", before, offset) + 1 or offset, choice))
    ends = [*(start for start, _ in starts[1:]), len(text)]
    return [
        Passage(choice, start, SpeechRequest(text[start:end], _within(markup, start, end, last=end == len(text))))
        for (start, choice), end in zip(starts, ends, strict=True)
    ]


def _within(markup: Sequence[Markup], start: int, end: int, *, last: bool) -> tuple[Markup, ...]:
    def inside(element: Markup) -> bool:
        if element.start == element.end:
            return start <= element.start < end + last
        return element.start < end and element.end > start

    return tuple(
        replace(element, start=max(element.start, start) - start, end=min(element.end, end) - start)
        for element in filter(inside, markup)
    )


def speak(passages: Sequence[Passage]) -> Utterance:
    utterances = [passage.choice.speak(passage.request) for passage in passages]
    if len(utterances) == 1:
        return utterances[0]
    rate = max(utterance.sound.rate for utterance in utterances)
    sounds, length = [], 0
    words: list[Word] = []
    phonemes: list[Phoneme] = []
    for passage, utterance in zip(passages, utterances, strict=True):
        time, offset = length / rate, passage.start
        words += [
            Word(word.text, (word.span[0] + offset, word.span[1] + offset), word.start + time, word.end + time)
            for word in utterance.words
        ]
        phonemes += [replace(each, start=each.start + time, end=each.end + time) for each in utterance.phonemes]
        pauses = passage is not passages[-1] and passage.request.text.rstrip(" \"'”’)").endswith(tuple(".!?…"))
        sounds.append(np.pad(resampled(utterance.sound, rate), (0, round(_SENTENCE_PAUSE * rate * pauses))))
        length += len(sounds[-1])
    native = all(utterance.timing == "native" for utterance in utterances)
    warnings = tuple(dict.fromkeys(warning for utterance in utterances for warning in utterance.warnings))
    sound = Sound(np.concatenate(sounds), rate)
    return Utterance(sound, tuple(words), tuple(phonemes), "native" if native else "aligned", warnings)
