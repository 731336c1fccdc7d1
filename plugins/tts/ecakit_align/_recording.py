"""A sound made ready for the recognizer, which takes it in pieces without their long silences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ecakit_align._loudness import speech_frames
from ecakit_align._signal import FRAME_RATE, HOP, levels, resample
from ecakit_core.speech import Phoneme, Sound

# Frames that the recognizer gets at once. Its memory grows with the length times the number of words.
LONGEST_PIECE = 20 * FRAME_RATE
# Frames of a pause that it gets on each side of the speech. More would skew its idea of the voice.
_LEAD_IN = 30
# Frames of silence that belong to a sound after a pause: the mouth is shut before a stop is heard.
_CLOSURE = 5


class Recording:
    """`levels` and `speech` have one value for each frame."""

    def __init__(self, sound: Sound) -> None:
        self.samples = resample(sound)
        self.levels = levels(self.samples)
        # Piece by piece, because the background and the speaker's distance change in a long recording.
        self.speech = np.concatenate([speech_frames(self.levels[piece.start : piece.stop]) for piece in self.pieces()])

    def pcm(self, frames: range) -> bytes:
        return self.samples[frames.start * HOP : frames.stop * HOP].tobytes()

    def pieces(self) -> Iterator[range]:
        """Cut at the quietest moments."""
        start, half = 0, LONGEST_PIECE // 2
        while len(self.levels) - start > LONGEST_PIECE:
            # Never near the end, where it would leave a scrap too short to judge.
            choices = self.levels[start + half : min(start + LONGEST_PIECE, len(self.levels) - half // 2)]
            stop = start + half + int(np.argmin(np.convolve(choices, np.ones(_LEAD_IN), "valid"))) + _LEAD_IN // 2
            yield range(start, stop)
            start = stop
        yield range(start, len(self.levels))

    def trimmed(self, frames: range) -> range:
        """Empty if there is no speech in them."""
        loud = np.flatnonzero(self.speech[frames.start : frames.stop])
        return frames[max(0, loud[0] - _LEAD_IN) : loud[-1] + _LEAD_IN] if len(loud) else frames[:0]

    def tightened(self, phonemes: Sequence[Phoneme]) -> Iterator[Phoneme]:
        """The recognizer lets the sounds beside a pause reach into it. These end where they can be heard."""
        for index, phoneme in enumerate(phonemes):
            start, end = phoneme.start, phoneme.end
            first = round(start * FRAME_RATE)
            loud = (first + np.flatnonzero(self.speech[first : round(end * FRAME_RATE)])).tolist()
            if loud and (index == 0 or phonemes[index - 1].end < start):
                start = max(start, (loud[0] - (_CLOSURE if phoneme.symbol[0] in "pbtdkɡ" else 0)) / FRAME_RATE)
            if loud and (index + 1 == len(phonemes) or phonemes[index + 1].start > end):
                end = min(end, (loud[-1] + 1) / FRAME_RATE)
            yield replace(phoneme, start=start, end=end)
