"""The checks for a TTS engine."""

from ecakit_conformance._check import Check
from ecakit_conformance._suites import Suite
from ecakit_conformance._tts import requests, timing, utterances
from ecakit_conformance._tts.subject import TtsSubject

SUITE = Suite(
    TtsSubject,
    (
        Check("sound", utterances.sound),
        Check("words", utterances.words),
        Check("phonemes", utterances.phonemes),
        Check("phoneme-timing", timing.phonemes),
        Check("word-timing", timing.words),
        Check("marks", timing.marks),
        Check("empty-text", requests.empty_text),
        Check("odd-text", requests.odd_text),
        Check("voices", requests.voices),
        Check("threads", requests.threads),
        Check("markup", requests.markup),
        Check("ssml", requests.ssml, ("ssml",)),
        Check("native-timing", requests.native_timing, ("native-timing",)),
        Check("repeatability", requests.repeatability, ("deterministic",)),
    ),
    ("ssml", "native-timing", "deterministic"),
)
