"""Trying a script on a spare compiler, with no sound: it finds the problems, and warms up the compiler's code."""

import re
from itertools import pairwise

import numpy as np

from ecakit_core.behavior import Script
from ecakit_core.feedback import WarningFeedback
from ecakit_core.plugin import Compiler
from ecakit_core.speech import Phoneme, Sound, Utterance, Word

# Seconds for a character of text: about 160 words a minute. An editor checks too often to wait for an engine.
_PACE = 0.065
_RATE = 8000

WARM_UP = """<bml id="warm">
  <speech id="s"><text>Hello <sync id="m"/>there.</text></speech>
  <gesture id="g" lexeme="beat" stroke="s:m"/><head id="h" lexeme="NOD"/><gaze id="e" target="camera"/>
  <faceLexeme id="f" lexeme="RAISE_BROWS"/>
</bml>"""
# Sentences that call for the gestures of the commonest words.
EVERYDAY = ("I do.", "Do you?", "Yes, right.", "No, never.", "Thank you.", "Maybe.", "Okay, good.")
# Long enough to call for most of the beats.
SMALL_TALK = (
    "Good morning. People often ask about the weather. Farmers watch the clouds closely. Sailors prefer a steady wind. "
    "Children simply love the snow. Drivers worry about the ice. Gardeners hope for gentle showers. "
    "Painters wait for golden light. Pilots study every chart. Walkers carry spare jackets. Bakers start before dawn."
)


def tried(script: Script, compiler: Compiler) -> list[WarningFeedback]:
    for block in script.blocks:
        for job in compiler.submit(block):
            compiler.deliver(job, _estimate(job.request.text))
    return [*script.warnings, *(each for each in compiler.advance(0.0) if isinstance(each, WarningFeedback))]


def _estimate(text: str) -> Utterance:
    words = tuple(Word(w[0], w.span(), w.start() * _PACE, w.end() * _PACE) for w in re.finditer(r"\S+", text))
    phonemes = tuple(
        Phoneme(symbol, start, end)
        for word in words
        for symbol, (start, end) in zip("ma", pairwise((word.start, word.start + _PACE / 2, word.end)), strict=True)
    )
    return Utterance(Sound(np.zeros(round(max(len(text), 1) * _PACE * _RATE), np.int16), _RATE), words, phonemes)
