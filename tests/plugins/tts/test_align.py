"""Accuracy with the real engines, by the benchmark's own measures."""

import os
import runpy
import subprocess
import sys
import threading
import tracemalloc
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from ecakit_align import Aligner, Listener, _dtw, _listener, _signal
from ecakit_core.errors import InputError, SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import Phoneme, Sound, SpeechRequest
from ecakit_espeakng import Espeak

bench = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "lip_sync.py")))
SENTENCES = bench.SENTENCES[:6]
TRICKY = "Dr. Smith paid $1,234.50 in 1999. It isn't a café 😀 and 3 < 4 & Zorblax agrees."
# What a person would say, word for word.
TRICKY_SAID = [
    *("Doctor", "Smith", "paid", "one thousand two hundred thirty four dollars and fifty cents", "in"),
    *("nineteen ninety nine.", "It", "isn't", "a", "cafe", "grinning face", "and", "three", "less than", "four"),
    *("and", "Zorblax", "agrees."),
]


@pytest.fixture(scope="module")
def spoken():
    try:
        return bench.festival([*SENTENCES, " ".join(TRICKY_SAID)], "kal_diphone")
    except (FileNotFoundError, subprocess.CalledProcessError):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the system packages festival, festvox-kallpc16k")


@pytest.fixture
def truths(spoken):
    return spoken[:-1]


@pytest.fixture(scope="module")
def aligner():
    with Aligner() as aligner:
        yield aligner


@pytest.fixture
def no_sphinx(monkeypatch):
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)


@pytest.fixture
def broken_sphinx(monkeypatch):
    call = Host.call

    def fail(host, method, *arguments, timeout):
        if method in ("align", "recognize", "listen") and arguments[0]:
            raise SpeechError("pocketsphinx did not answer")
        return call(host, method, *arguments, timeout=timeout)

    monkeypatch.setattr(Host, "call", fail)


def checked(utterance, text=""):
    for items in (utterance.words, utterance.phonemes):
        times = [0, *(time for item in items for time in (item.start, item.end)), utterance.sound.duration]
        assert times == sorted(times)
    assert all(text[slice(*word.span)] == word.text for word in utterance.words)
    assert utterance.timing == "aligned"
    return utterance


def score(truths, utterances):
    return bench.score(truths, [bench.shapes(utterance.phonemes) for utterance in utterances])


def word_errors(utterance, truth):
    return np.abs([ours.start - true.start for ours, true in zip(utterance.words, truth.words, strict=True)])


def joined(sounds):
    return Sound(np.concatenate([sound.samples for sound in sounds]), sounds[0].rate)


def mouth_follows_speech(truth, phonemes):
    """The share of the vowels' time with a shaped mouth, and of the silence."""
    true, ours = (bench.frames(bench.shapes(own), truth.sound.duration) for own in (truth.phonemes, phonemes))
    shaped = ours != "sil"
    return shaped[np.isin(true, ["aa", "E", "I", "O"])].mean() > 0.9 and shaped[true == "sil"].mean() < 0.15


def test_a_transcript_gives_exact_lips(aligner, truths):
    aligned = [checked(aligner.align(t.sound, text), text) for t, text in zip(truths, SENTENCES, strict=True)]
    result = score(truths, aligned)
    assert result.median <= 15 and result.agreement >= 0.84
    assert not any(utterance.warnings for utterance in aligned)
    assert [(p.symbol, p.stressed) for p in aligned[1].phonemes[2:7]] == [
        *(("b", False), ("ɹ", False), ("ʌ", True), ("ð", False), ("ɚ", False))
    ]
    assert aligner.align(truths[0].sound, SENTENCES[0]) == aligned[0]


def test_without_pocketsphinx_the_transcript_is_warped(aligner, truths, no_sphinx):
    aligned = [checked(aligner.align(t.sound, text), text) for t, text in zip(truths, SENTENCES, strict=True)]
    result = score(truths, aligned)
    assert result.median <= 20 and result.agreement >= 0.7
    assert not any(utterance.warnings for utterance in aligned)


def test_sound_alone(aligner, truths):
    heard = [checked(aligner.recognize(truth.sound)) for truth in truths]
    assert score(truths, heard).agreement >= 0.7
    assert not heard[0].words


def test_in_noise_the_mouth_follows_the_loudness(aligner, truths):
    phonemes = checked(aligner.recognize(bench.with_noise(truths[0].sound, 5))).phonemes
    assert {phoneme.symbol for phoneme in phonemes} <= {"a", "ə", "d"}
    assert mouth_follows_speech(truths[0], phonemes)


def test_marks_land_on_tricky_words(aligner, spoken):
    utterance = checked(aligner.align(spoken[-1].sound, TRICKY), TRICKY)
    firsts = np.cumsum([0, *(len(words.split()) for words in TRICKY_SAID[:-1])])
    offsets = np.cumsum([0, *(len(word) + 1 for word in TRICKY.split()[:-1])])
    assert [utterance.time_at(offset) for offset in offsets] == pytest.approx(
        [spoken[-1].words[first].start for first in firsts], abs=0.08
    )
    assert not utterance.warnings


def test_signs_that_are_not_said_get_no_time(aligner, truths):
    text = SENTENCES[0].replace("map", "😀 map <")
    utterance = checked(aligner.align(truths[0].sound, text), text)
    assert word_errors(utterance, truths[0]).max() < 0.08


def test_another_language(aligner):
    text = "Fünf müde Bären möchten am Montag zum Bahnhof gehen."
    espeak = Espeak()
    truth = espeak.synthesize(SpeechRequest(text, voice="de+f3"))
    espeak.close()
    # Played a fifth slower, which also lowers the voice.
    slow = Sound(truth.sound.samples, truth.sound.rate * 5 // 6)
    utterance = checked(aligner.align(slow, text, "de-DE"), text)
    assert [word.start for word in utterance.words] == pytest.approx([1.2 * w.start for w in truth.words], abs=0.08)
    assert not utterance.warnings


@pytest.mark.parametrize("text", [bench.SENTENCES[-1], "Please bring", " ".join(SENTENCES)])
def test_a_wrong_transcript_is_warned_about(aligner, truths, text):
    utterance = checked(aligner.align(truths[0].sound, text), text)
    assert len(utterance.words) == len(text.split())
    assert "does not seem to fit" in utterance.warnings[0]


def test_a_long_recording_stays_in_step(aligner, truths):
    pause = Sound(np.zeros(45 * truths[0].sound.rate, np.int16), truths[0].sound.rate)
    sounds = [truth.sound for truth in truths]
    starts = np.cumsum([0, *(sound.duration for sound in (*sounds, pause, *sounds))])
    true = [start + w.start for start, t in zip([*starts[:6], *starts[7:13]], truths * 2, strict=True) for w in t.words]
    text = " ".join(SENTENCES * 2)
    utterance = checked(aligner.align(joined([*sounds, pause, *sounds]), text), text)
    errors = np.abs(np.subtract([word.start for word in utterance.words], true))
    assert np.median(errors) < 0.02 and errors.max() < 0.15
    assert not utterance.warnings


def test_warping_takes_bounded_memory(monkeypatch):
    monkeypatch.setattr(_dtw, "WINDOW", 200)
    monkeypatch.setattr(_dtw, "_REACH", 500)
    reference = np.random.default_rng(1).normal(size=(2000, 8)).astype(np.float32)
    reference /= np.linalg.norm(reference, axis=1, keepdims=True)
    tracemalloc.start()
    places, _ = _dtw.warp(reference[np.arange(2400) * 5 // 6], reference)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert places == pytest.approx(1.2 * np.arange(2001), abs=1)
    assert peak < 2000 * 2400 / 10


@pytest.mark.parametrize("count", [0, 1, 200, 16000])
def test_silence_has_no_phonemes_but_keeps_its_words(aligner, count):
    silence = Sound(np.zeros(count, np.int16), 44100)
    utterance = checked(aligner.align(silence, "Hello there"), "Hello there")
    assert (len(utterance.words), utterance.phonemes) == (2, ())
    assert utterance.warnings == ("there is no speech in the sound",)
    assert not aligner.recognize(silence).phonemes


def test_text_that_cannot_be_read_still_moves_the_lips(aligner, truths):
    sound = truths[0].sound
    assert aligner.align(sound, " ... ") == aligner.recognize(sound)
    utterance = checked(aligner.align(sound, SENTENCES[0], "xx-nowhere"), SENTENCES[0])
    assert utterance.phonemes and word_errors(utterance, truths[0]).max() < 0.4
    assert "guessed" in utterance.warnings[0]


def test_a_failing_recognizer_gives_a_warning_and_cruder_times(aligner, truths, broken_sphinx):
    aligned, heard = aligner.align(truths[0].sound, SENTENCES[0]), aligner.recognize(truths[0].sound)
    assert "did not answer" in aligned.warnings[0] and "did not answer" in heard.warnings[0]
    assert np.median(word_errors(aligned, truths[0])) < 0.03
    assert mouth_follows_speech(truths[0], heard.phonemes)


def test_given_phonemes_are_kept_and_place_the_words(aligner, truths):
    truth, text = truths[1], SENTENCES[1]
    utterance = checked(aligner.with_phonemes(truth.sound, truth.phonemes, text), text)
    assert (utterance.phonemes, utterance.warnings) == (truth.phonemes, ())
    assert word_errors(utterance, truth).max() < 0.05
    assert not aligner.with_phonemes(truth.sound, truth.phonemes, "").words
    too_long = checked(aligner.with_phonemes(truth.sound, [Phoneme("a", 0, 99)], text), text)
    assert "another recording" in too_long.warnings[0]


def test_mouth_shapes_place_the_words(aligner, truths):
    typical = {"PP": "m", "FF": "f", "aa": "ɑ", "E": "ɛ", "O": "ɔ", "U": "u", "RR": "ɔ"}
    truth, text = truths[0], SENTENCES[0]
    runs = [(key, list(run)) for key, run in groupby(bench.shapes(truth.phonemes), lambda s: typical.get(s[0], "s"))]
    shapes = [Phoneme(symbol, run[0][1], run[-1][2]) for symbol, run in runs]
    errors = word_errors(checked(aligner.with_phonemes(truth.sound, shapes, text), text), truth)
    assert np.median(errors) < 0.04 and errors.max() < 0.2


@pytest.mark.parametrize("rate", [8000, 22050, 48000])
def test_resampling_keeps_time_however_the_sound_is_cut(rate):
    tone = np.int16(9000 * np.sin(2 * np.pi * 700 * np.arange(rate) / rate))
    resampler = _signal.Resampler(rate)
    result = np.concatenate([resampler.convert(chunk) for chunk in np.split(tone, [1, 1, 8, 500, 4001])])
    assert len(result) > 15980
    assert np.abs(result - 9000 * np.sin(2 * np.pi * 700 * np.arange(len(result)) / 16000))[50:].max() < 60


def stream(listener, sound, sizes):
    """The pieces and their phonemes on one clock, after checking that nothing is late or lost."""
    pieces, heard, given = [], 0, 0
    while heard < len(sound.samples):
        chunk = sound.samples[heard : heard + next(sizes)]
        new = listener.hear(chunk)
        pieces, heard, given = pieces + new, heard + len(chunk), given + sum(len(p.sound.samples) for p in new)
        assert heard - given <= Listener.DELAY * sound.rate
    pieces += listener.flush()
    assert joined([checked(piece).sound for piece in pieces]) == sound
    assert all(0 < piece.sound.duration < 0.12 for piece in pieces)
    starts = np.cumsum([0, *(piece.sound.duration for piece in pieces)])
    return pieces, [
        replace(p, start=start + p.start, end=start + p.end)
        for start, piece in zip(starts, pieces, strict=False)
        for p in piece.phonemes
    ]


def chunks(size):
    return iter(lambda: size, None)


def test_listening(truths):
    # Fed faster than it plays, the opening silence gives the recognizer all the time it needs to start.
    truths = truths[:4]
    found = bench.listen([Sound(np.zeros(2 * 16000, np.int16), 16000), *(truth.sound for truth in truths)])
    assert not found[0]
    assert bench.score(truths, [bench.shapes(phonemes) for phonemes in found[1:]]).agreement >= 0.65


@pytest.mark.parametrize("rate", [11025, 44100])
def test_any_chunks_come_back_whole_and_on_time(truths, no_sphinx, rate):
    samples = truths[0].sound.samples
    sound = Sound(samples[np.arange(len(samples) * rate // 16000) * 16000 // rate], rate)
    sizes = iter(np.random.default_rng(2).choice([0, 1, 77, 441, 9000], 10**4))
    with Listener(rate) as listener:
        for _ in range(2):
            assert mouth_follows_speech(truths[0], stream(listener, sound, sizes)[1])
        assert listener.flush() == []


def test_listening_in_noise_follows_the_loudness(truths):
    with Listener(16000) as listener:
        _, phonemes = stream(listener, bench.with_noise(truths[0].sound, 5), chunks(320))
    assert {phoneme.symbol for phoneme in phonemes} <= {"a", "ə", "d"}
    assert mouth_follows_speech(truths[0], phonemes)


def test_live_sound_does_not_wait_for_the_recognizer(truths, monkeypatch):
    started = threading.Event()
    monkeypatch.setattr(Host, "call", lambda *_, timeout: started.wait())
    clock = iter(np.arange(0, 99, 0.02))
    monkeypatch.setattr(_listener, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    with Listener(16000) as listener:
        try:
            assert mouth_follows_speech(truths[0], stream(listener, truths[0].sound, chunks(320))[1])
        finally:
            started.set()


def test_listening_outlives_the_recognizer(truths, broken_sphinx):
    with Listener(16000) as listener:
        stream(listener, Sound(np.zeros(20 * 16000, np.int16), 16000), chunks(10**6))
        pieces, phonemes = stream(listener, truths[0].sound, chunks(320))
    assert len([warning for piece in pieces for warning in piece.warnings]) == 1
    assert mouth_follows_speech(truths[0], phonemes)


def test_the_listener_refuses_other_sound(no_sphinx):
    with pytest.raises(InputError, match="not a sample rate"):
        Listener(0)
    with pytest.raises(InputError, match="int16"):
        Listener(16000).hear(np.zeros(9, np.float32))
