"""How far Piper's phonemes start from where pocketsphinx hears them, in synthetic speech.

pocketsphinx is called directly, with its own dictionary, so nothing of ecakit's aligner is in the reference.
"""

import sys
from contextlib import closing
from difflib import SequenceMatcher

import numpy as np
from pocketsphinx import Decoder

from ecakit_align import from_arpabet
from ecakit_core.speech import Sound, SpeechRequest
from ecakit_espeakng import is_vowel
from ecakit_registry import Registry

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
SENTENCES = (
    "Peter bought a map of the bay.",
    "My brother put some apples in the basket.",
    "The baby was happy to play with a spoon.",
    "Maybe we can meet by the market before supper.",
    "A big brown bear came up the mountain path.",
    "Please remember to bring the paper, and a pen.",
    "The robot moved both arms above the table.",
    "Most people sleep better in a simple bed.",
    "Bob made pumpkin soup for the whole family.",
    "Open the book, and point to the number nine.",
    "Summer brings many boats to the harbor.",
    "The plumber repaired a broken pipe on Monday.",
    "Some purple flowers bloom beside the pond.",
    "Put the lamp between the mirror and the piano.",
    "Her mother baked bread every morning.",
    "The puppy jumped into a puddle of mud.",
    "We may be able to complete the job by April.",
    "A rabbit appeared behind the empty barn.",
    "Both teams played a memorable game.",
    "Keep the important papers in a metal box.",
)
# Milliseconds: about one frame of video.
LIMIT = 30
# pocketsphinx's samples and frames a second.
RATE, FRAMES = 16000, 100


def reference(decoder: Decoder, sound: Sound, text: str) -> list[tuple[str, float]]:
    # Silence at both ends, where the recognizer expects it.
    margin = sound.rate // 4
    samples = np.pad(sound.samples, margin) + np.random.default_rng(0).normal(0, 3, len(sound.samples) + 2 * margin)
    count = round(len(samples) * RATE / sound.rate)
    pcm = (np.fft.irfft(np.fft.rfft(samples), count) * count / len(samples)).astype(np.int16).tobytes()
    for prepare in (lambda: decoder.set_align_text(text.lower().replace(",", "").strip(".")), decoder.set_alignment):
        prepare()
        decoder.start_utt()
        decoder.process_raw(pcm, full_utt=True)
        decoder.end_utt()
    phones = [(from_arpabet(phone.name)[0], phone.start) for phone in decoder.get_alignment().phones()]
    return [(symbol, start / FRAMES - margin / sound.rate) for symbol, start in phones if symbol]


def kind(symbol: str) -> str:
    """The voices' vowels are British and the dictionary's American, so any two vowels match."""
    return "vowel" if is_vowel(symbol) else symbol


def main() -> int:
    decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")
    worst = 0.0
    print(f"{'voice':24}{'phonemes':10}{'count':>6}{'median':>8}{'p90':>6}{'bias':>6}  (ms; a positive bias is late)")
    with closing(Registry().tts("piper").factory()) as tts:
        for voice in VOICES:
            errors = []
            for text in SENTENCES:
                utterance = tts.synthesize(SpeechRequest(text, voice=voice))
                ours, heard = utterance.phonemes, reference(decoder, utterance.sound, text)
                matcher = SequenceMatcher(None, [kind(p.symbol) for p in ours], [kind(s) for s, _ in heard], False)
                for i, j, size in matcher.get_matching_blocks():
                    errors += [(ours[i + n].symbol, 1000 * (ours[i + n].start - heard[j + n][1])) for n in range(size)]
            lips = [error for symbol, error in errors if symbol in ("p", "b", "m")]
            for name, chosen in (("p, b, m", lips), ("all", [error for _, error in errors])):
                median, p90 = np.percentile(np.abs(chosen), (50, 90))
                print(f"{voice:24}{name:10}{len(chosen):6}{median:8.0f}{p90:6.0f}{np.median(chosen):+6.0f}")
            worst = max(worst, float(np.median(np.abs(lips))))
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
