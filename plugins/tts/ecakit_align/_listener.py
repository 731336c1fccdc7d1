"""Phonemes for sound that is still arriving."""

import threading
import time
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from ecakit_align._loudness import Dynamics, join_frames, smoothed
from ecakit_align._phones import Phone, has_sphinx, heard_symbol, host_sphinx
from ecakit_align._signal import FRAME_RATE, HOP, Resampler, Samples, levels
from ecakit_align._soundfiles import RATES
from ecakit_core.errors import InputError, SpeechError
from ecakit_core.speech import Sound, Utterance
from ecakit_espeakng import is_vowel

# Frames that are taken in one step, which is also about the longest piece.
_STEP = 10
# Frames from which the background and the voice's level are judged: long enough to hold a breath's pause.
_MEMORY = 5 * FRAME_RATE
# Frames of silence after which the recognizer rests, and frames from before that it gets when it starts again.
_REST = 30
_RUN_UP = 20
# Frames after which the recognizer starts again even without a pause. Its memory grows until then.
_LONGEST_RUN = 8 * FRAME_RATE
# Frames before and after speech that can belong to it: the closure of a stop is silent.
_CLOSURE = 6
# Frames that the first half of a diphthong gets. Its end is not known when it starts.
_GLIDE = 7
# Seconds to wait for the recognizer's answer, which takes a few milliseconds.
_PATIENCE = 2.0
# Frames of sound after a failure until the recognizer is started again.
_RETRY = 10 * FRAME_RATE


class Listener:
    """Gives a stream of mono 16-bit samples back in short pieces with phonemes, at most `DELAY` seconds late.

    The mouth follows the loudness in noise, without pocketsphinx, and while that starts. Use it from one thread.
    """

    DELAY: ClassVar[float] = 0.1

    def __init__(self, rate: int) -> None:
        if rate not in RATES:
            raise InputError(f"{rate} is not a sample rate; give {RATES.start} to {RATES.stop - 1} samples a second")
        self._rate = rate
        self._resampler = Resampler(rate)
        # Sound that is not yet given back, and how many samples and frames have been.
        self._waiting = np.zeros(0, np.int16)
        self._given = self._given_frames = 0
        # The latest sound at the recognizer's rate and its levels, up to frame `_frames`, and the rest of a frame.
        self._recent = self._partial = np.zeros(0, np.int16)
        self._levels = self._smooth = np.zeros(0, np.float32)
        self._dynamics = Dynamics(0.0, 0.0)
        self._frames = 0
        # The frame at which the recognizer's current run began, how far it has heard, and what it made of that.
        self._run: int | None = None
        self._fed = 0
        self._phones: list[Phone] = []
        self._first_heard: float | None = None
        self._warnings: list[str] = []
        self._retry_at: int | None = None
        self._host = host_sphinx("Recognizer")
        self._starter: threading.Thread | None = None
        self._ready = False
        if has_sphinx():
            self._start()

    def hear(self, samples: Samples) -> list[Utterance]:
        """The next pieces of the sound, without gaps. Their phonemes are timed from the start of each."""
        if samples.dtype != np.int16 or samples.ndim != 1:
            raise InputError(f"sound must be one row of int16 samples, not {samples.dtype} of shape {samples.shape}")
        self._wait_while_ahead(len(samples))
        pieces = []
        step = _STEP * self._rate // FRAME_RATE
        for start in range(0, len(samples), step):
            chunk = samples[start : start + step]
            self._waiting = np.concatenate([self._waiting, chunk])
            self._analyze(chunk)
            due = self._given + len(self._waiting) - int(self.DELAY * self._rate)
            pieces += self._give(-(-due * FRAME_RATE // self._rate))
        return pieces

    def flush(self) -> list[Utterance]:
        """The sound that is held back. More can be heard afterwards."""
        if not len(self._waiting):
            return []
        # Silence brings out the recognizer's last phones, and puts the next sound at the start of a frame.
        end = self._given + len(self._waiting)
        last = -(-end * FRAME_RATE // self._rate)
        resume = last + round(self.DELAY * FRAME_RATE)
        known = self._levels
        self._analyze(np.zeros(self._sample_at(resume) - end, np.int16), judged=False)
        pieces = self._give(last)
        self._given, self._given_frames = self._sample_at(resume), resume
        if len(known):
            # That silence is not the room's, and must not pass for its background.
            self._levels = np.maximum(self._levels, known.min())
        return pieces

    def close(self) -> None:
        if self._starter is not None:
            self._starter.join()
        self._ready, self._retry_at = False, None
        self._host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start(self) -> None:
        def start() -> None:
            try:
                self._host.call("listen", b"", True, timeout=_PATIENCE)
                self._ready = True
            except SpeechError as error:
                self._warnings.append(f"{error}; the mouth only follows the loudness")

        self._retry_at = None
        self._starter = threading.Thread(target=start, name="pocketsphinx starter", daemon=True)
        self._starter.start()

    def _wait_while_ahead(self, count: int) -> None:
        """Sound that comes faster than it plays can wait for the recognizer to start. Live sound never does."""
        now = time.monotonic()
        if self._first_heard is None:
            self._first_heard = now
        ahead = (self._given + len(self._waiting) + count) / self._rate - (now - self._first_heard) - self.DELAY
        if self._starter is not None and ahead > 0:
            self._starter.join(ahead)

    def _sample_at(self, frame: int) -> int:
        return -(-frame * self._rate // FRAME_RATE)

    def _analyze(self, samples: Samples, judged: bool = True) -> None:
        fresh = np.concatenate([self._partial, self._resampler.convert(samples)])
        count = len(fresh) // HOP
        fresh, self._partial = fresh[: count * HOP], fresh[count * HOP :]
        if not count:
            return
        self._frames += count
        self._recent = np.concatenate([self._recent[-_RUN_UP * HOP :], fresh])
        self._levels = np.concatenate([self._levels[-_MEMORY:], levels(fresh)])
        if judged:
            self._dynamics = Dynamics.of(self._levels)
        self._smooth = smoothed(self._levels)
        if self._retry_at is not None and self._frames >= self._retry_at:
            self._start()
        speech = self._smooth > self._dynamics.threshold
        if self._ready and not self._dynamics.is_noisy and speech[-_REST - count :].any():
            self._recognize()
        else:
            self._run = None

    def _recognize(self) -> None:
        anew = self._run is None or self._frames - self._run > _LONGEST_RUN
        if anew:
            self._run = self._fed = self._frames - len(self._recent) // HOP
        pcm = self._recent[(self._fed - self._frames) * HOP :].tobytes()
        self._fed = self._frames
        try:
            self._phones = self._host.call("listen", pcm, anew, timeout=_PATIENCE)
        except SpeechError as error:
            self._warnings.append(f"{error}; the mouth follows the loudness for a while")
            self._ready, self._run, self._retry_at = False, None, self._frames + _RETRY

    def _give(self, stop: int) -> list[Utterance]:
        """One piece up to this frame, if any is due."""
        if stop <= self._given_frames:
            return []
        count = self._sample_at(stop) - self._given
        sound = Sound(self._waiting[:count], self._rate)
        phonemes = join_frames(map(self._symbol_at, range(self._given_frames, stop)))
        last = (stop - self._given_frames) / FRAME_RATE
        # A frame is not a whole number of samples at every rate, and a sound that goes on must reach the piece's end.
        fitted = [
            replace(phoneme, end=sound.duration if phoneme.end == last else min(phoneme.end, sound.duration))
            for phoneme in phonemes
            if phoneme.start < sound.duration
        ]
        self._waiting, self._given, self._given_frames = self._waiting[count:], self._given + count, stop
        warnings = tuple(self._warnings.pop(0) for _ in range(len(self._warnings)))
        return [Utterance(sound, (), tuple(fitted), "aligned", warnings)]

    def _symbol_at(self, frame: int) -> str:
        index = len(self._smooth) - (self._frames - frame)
        if self._run is None:
            return self._dynamics.mouth(float(self._smooth[index]))
        if self._smooth[max(0, index - _CLOSURE) : index + _CLOSURE].max() <= self._dynamics.threshold:
            return ""
        own = frame - self._run
        phone = next((phone for phone in reversed(self._phones) if phone[1] <= own), None)
        if phone is None:
            return ""
        symbol = heard_symbol(phone)
        # A piece may hold only a moment of a diphthong, so it names the half that is due.
        return symbol[own - phone[1] >= _GLIDE] if is_vowel(symbol) and len(symbol) > 1 else symbol
