"""pocketsphinx. This module runs in the hosted process: the decoder holds the GIL, and can crash or hang.

Sound is 16-bit mono at 16 kHz, and times are in frames of 10 ms.
"""

from typing import Any, NamedTuple

from pocketsphinx import Decoder, get_model_path

# How much the phone loop trusts English phone sequences. More than this loses short consonants.
_LANGUAGE_WEIGHT = 2.0
# The chance of a pause between two words. At the default of 0.005, words are stretched over short pauses.
_PAUSE_CHANCE = 0.1
# Seconds of sound for each frame. A little less than the default gives sharper boundaries.
_WINDOW = 0.02


def _phone_loop() -> Any:
    model = get_model_path("en-us/en-us-phone.lm.bin")
    return Decoder(lm=None, dict=None, allphone=model, allphone_ci=True, lw=_LANGUAGE_WEIGHT, loglevel="FATAL")


def _decode(decoder: Any, pcm: bytes) -> None:
    # Otherwise the noise estimate of one sound carries over to the next.
    decoder.reinit_feat()
    decoder.start_utt()
    try:
        decoder.process_raw(pcm, full_utt=True)
    finally:
        decoder.end_utt()


def _segments(decoder: Any) -> list[tuple[str, int, int]]:
    return [(segment.word, segment.start_frame, segment.end_frame + 1) for segment in decoder.seg() or ()]


class Recognizer:
    """Phones without a transcript, as a name, the first frame and the frame after the last."""

    def __init__(self) -> None:
        self._decoder = _phone_loop()
        self._listening = False

    def recognize(self, pcm: bytes) -> list[tuple[str, int, int]]:
        _decode(self._decoder, pcm)
        return _segments(self._decoder)

    def listen(self, pcm: bytes, anew: bool) -> list[tuple[str, int, int]]:
        """The best guess so far for all sound since the last call with `anew`, which frees what came before."""
        if anew:
            if self._listening:
                self._decoder.end_utt()
            self._decoder.start_utt()
            self._listening = True
        if pcm:
            self._decoder.process_raw(pcm)
        return _segments(self._decoder)


class _Entry(NamedTuple):
    spelling: str
    guesses: tuple[str, ...]


class Forcer:
    """Forced alignment."""

    def __init__(self) -> None:
        self._decoder = Decoder(lm=None, bestpath=False, silprob=_PAUSE_CHANCE, wlen=_WINDOW, loglevel="FATAL")
        self._names: dict[_Entry, str] = {}

    def align(
        self, pcm: bytes, words: list[tuple[str, tuple[str, ...]]]
    ) -> tuple[list[list[tuple[str, int, int]]], float] | None:
        """Each word's phones and the acoustic score per frame, or `None` if the words cannot be found in the sound.

        A word is its spelling and guesses at its phones, which count if the dictionary lacks it.
        """
        try:
            self._decoder.set_align_text(" ".join(self._name(_Entry(*word)) for word in words))
            _decode(self._decoder, pcm)
            if self._decoder.hyp() is None:
                return None
            self._decoder.set_alignment()
            _decode(self._decoder, pcm)
        except RuntimeError:
            return None
        alignment = self._decoder.get_alignment()
        found, score, frames = [], 0, 0
        for word in alignment or ():
            if word.name.startswith("_"):
                found.append([(phone.name, phone.start, phone.start + phone.duration) for phone in word])
                score, frames = score + word.score, frames + word.duration
        return (found, score / frames) if frames and len(found) == len(words) else None

    def _name(self, entry: _Entry) -> str:
        if entry not in self._names:
            name = self._names[entry] = f"_{len(self._names)}"
            spelling, known = entry.spelling.lower(), list[str]()
            while spelling and (phones := self._decoder.lookup_word(_variant(spelling, len(known)))):
                known.append(phones)
            # "US" may be read as letters, although the dictionary has "us".
            if not known or entry.spelling.isupper():
                known += entry.guesses
            for index, phones in enumerate(dict.fromkeys(known)):
                self._decoder.add_word(_variant(name, index), phones, update=False)
        return self._names[entry]


def _variant(word: str, index: int) -> str:
    return f"{word}({index + 1})" if index else word
