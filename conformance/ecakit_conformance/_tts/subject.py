"""A TTS engine and what it has said."""

from contextlib import closing
from functools import cached_property

from ecakit_conformance._check import Subject, expect_type
from ecakit_core.plugin import Tts, TtsPlugin
from ecakit_core.speech import SpeechRequest, Utterance

# Stops and pauses at uneven intervals, so that the times fit the sound at only one shift. The accent comes early, so
# that offsets in bytes go wrong.
SENTENCES = (
    "Stop. Take a cup, a pot, and a packet of tea.",
    "The café is shut, but Peter kept a big, dark cake.",
    "Pick it up! Is that the ticket, or the ticket stub?",
)


class TtsSubject(Subject[TtsPlugin]):
    @cached_property
    def tts(self) -> Tts:
        return self.make(self.plugin.factory)

    @cached_property
    def spoken(self) -> dict[str, Utterance]:
        return {text: self.say(SpeechRequest(text)) for text in SENTENCES}

    def say(self, request: SpeechRequest) -> Utterance:
        return expect_type(self.tts.synthesize(request), Utterance, "the result of synthesize()")

    def exercise(self) -> None:
        with closing(self.tts):
            self.say(SpeechRequest(SENTENCES[0]))
