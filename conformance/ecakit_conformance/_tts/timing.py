"""That the times agree with the sound, judged by the sound's own loudness."""

from collections.abc import Sequence

import numpy as np

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._comparison import Mask, compare_masks
from ecakit_conformance._tts.subject import TtsSubject
from ecakit_core.rotation import Floats
from ecakit_core.speech import Phoneme, Sound, Utterance, Word

# Seconds: a pitch period or two, and much shorter than any phoneme.
_STEP = 0.01
# Seconds. Viewers begin to notice lips that are out by this much, and it is half of an error that all of them see.
_LIP_SYNC = 0.05
_LIMIT = f"(limit {_LIP_SYNC * 1000:.0f} ms)"
# Seconds either way that are searched for a better fit.
_REACH = 0.4
# The least correlation of loudness with the phonemes. Times that are merely spread evenly over a sentence get less.
_FIT = 0.45
# Decibels below the loudest moments at which a sound counts as silence.
_FLOOR = 40.0
# Seconds by which a mark may miss the end of a pause: a stop's closure is silent, but belongs to its word.
_CLOSURE = 0.15
# Seconds of silence that are a pause, and not the closure of a stop or two.
_PAUSE = 0.22

# How loud each class of phoneme is, from silence to a vowel. The first letter of a symbol decides.
_LOUDNESS = {
    **dict.fromkeys("ptkqcʔʈ", 0.2),
    **dict.fromkeys("bdgɡɟɖfθh", 0.4),
    **dict.fromkeys("sʃxçɕʂzʒvðʑʐ", 0.6),
    **dict.fromkeys("mnŋɲlɫrɹɾʁjw", 0.85),
}
_CHART = (640, 140)  # Pixels.


def _loudness(sound: Sound) -> Floats:
    """For each step, from 0 for silence to 1, in decibels."""
    edges = np.arange(0, len(sound.samples), _STEP * sound.rate).astype(int)
    power = np.add.reduceat(sound.samples.astype(float) ** 2, edges) / (_STEP * sound.rate)
    decibels = 10 * np.log10(power + 1)
    level: Floats = (1 + (decibels - np.percentile(decibels, 95)) / _FLOOR).clip(0, 1)
    return level


def _claimed(items: Sequence[Word | Phoneme], times: Floats) -> Floats:
    """The loudness that the items lead one to expect at these times."""
    level = np.zeros(len(times))
    for item in items:
        own = _LOUDNESS.get(item.symbol[:1], 1.0) if isinstance(item, Phoneme) else 1.0
        level[(times >= item.start) & (times < item.end)] = own
    return level


def _times(steps: int) -> Floats:
    return (np.arange(steps) + 0.5) * _STEP


def _best_lag(heard: Sequence[Floats], items: Sequence[Sequence[Word | Phoneme]]) -> tuple[float, float]:
    """The seconds by which the items are later than the sounds that they fit best, and that fit."""
    margin = round(_REACH / _STEP)
    padded = [np.pad(each, margin) for each in heard]
    # The silence around the sound helps to find the lag, but would make any times seem to fit.
    inside = np.concatenate([np.pad(np.ones(len(each), bool), margin) for each in heard])
    sound = np.concatenate(padded)
    claimed = np.concatenate(
        [_claimed(own, _times(len(each)) - _REACH) for each, own in zip(padded, items, strict=True)]
    )
    lag = max(range(-margin, margin + 1), key=lambda lag: (float(sound @ np.roll(claimed, -lag)), -abs(lag)))
    sound, claimed = sound[inside], np.roll(claimed, -lag)[inside]
    return lag * _STEP, float(np.corrcoef(sound, claimed)[0, 1]) if np.ptp(sound) and np.ptp(claimed) else 0.0


def _bars(level: Floats) -> Mask:
    width, height = _CHART
    columns = level[np.arange(width) * len(level) // width]
    bars: Mask = np.linspace(1.1, 0, height, endpoint=False)[:, None] <= columns
    return bars


def _require(utterances: Sequence[Utterance], part: str) -> None:
    if not all(getattr(each, part) and each.sound.samples.any() for each in utterances):
        raise Failure(f"there are no {part}, or there is no sound, to compare")


def phonemes(subject: TtsSubject) -> str:
    spoken = list(subject.spoken.values())
    _require(spoken, "phonemes")
    heard = [_loudness(each.sound) for each in spoken]
    for (text, utterance), level in zip(subject.spoken.items(), heard, strict=True):
        claimed = _claimed(utterance.phonemes, _times(len(level)))
        caption = f"Loudness over time, of the sound and by its phonemes: {text}"
        subject.comparisons.append(compare_masks(caption, _bars(level), _bars(claimed)))
    lag, fit = _best_lag(heard, [each.phonemes for each in spoken])
    if fit < _FIT:
        share = np.mean([each.phonemes[-1].end / each.sound.duration for each in spoken])
        cause = f"they end at {share:.0%} of the sound, so their unit or the sample rate is wrong"
        cause = cause if not 0.8 < share < 1.1 else "they seem to be estimated, and not measured"
        raise Failure(f"the phonemes do not follow the sound at any shift (fit {fit:.2f}, limit {_FIT}); {cause}")
    if abs(lag) > _LIP_SYNC:
        remedy = f"they fit the sound best {abs(lag) * 1000:.0f} ms {'earlier' if lag > 0 else 'later'}"
        raise Failure(f"the phonemes are shifted: {remedy} {_LIMIT}")
    return f"they fit the sound's loudness by {fit:.2f} at a shift of {lag * 1000:.0f} ms {_LIMIT}"


def words(subject: TtsSubject) -> str:
    """Against the phonemes, which the sound vouches for and which are much finer."""
    spoken = list(subject.spoken.values())
    _require(spoken, "words")
    _require(spoken, "phonemes")
    covered = [_claimed(each.phonemes, _times(round(each.sound.duration / _STEP))) > 0 for each in spoken]
    lag, _ = _best_lag([each.astype(float) for each in covered], [each.words for each in spoken])
    if abs(lag) > _LIP_SYNC:
        raise Failure(f"the words are {early_or_late(lag)} against the phonemes {_LIMIT}")
    for utterance in spoken:
        for word in utterance.words:
            if min(abs(word.start - phoneme.start) for phoneme in utterance.phonemes) > _LIP_SYNC:
                raise Failure(f'the word "{word.text}" starts at {word.start:.3f} s, where no phoneme does')
    return f"each word starts with a phoneme, and together they are shifted by {lag * 1000:.0f} ms"


def marks(subject: TtsSubject) -> str:
    pauses = 0
    for text, utterance in subject.spoken.items():
        _require([utterance], "words")
        offsets = [0, *(index + 1 for index, letter in enumerate(text) if letter == " "), len(text)]
        times = [utterance.time_at(offset) for offset in offsets]
        for offset, before, time in zip(offsets[1:], times, times[1:], strict=False):
            if time <= before:
                raise Failure(f'a mark before "{text[offset:]}" falls no later than the one a word earlier')
        # Speech begins, and begins again after a pause, only with a word.
        sounding = np.flatnonzero(_loudness(utterance.sound) > 0.3) * _STEP
        for onset in sounding[np.diff(sounding, prepend=-np.inf) > _PAUSE]:
            pauses += 1
            miss = min((time - onset for time in times[:-1]), key=abs)
            if not -_CLOSURE <= miss <= _LIP_SYNC:
                raise Failure(f'the mark of the word heard at {onset:.2f} s of "{text}" is {early_or_late(miss)}')
    return f"marks fall word by word, and with the sound at {pauses} places where it sets in"
