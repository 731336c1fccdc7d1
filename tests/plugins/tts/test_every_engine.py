"""What holds for every engine, tried on the real ones."""

import os
import signal
import sys
from functools import cache
from importlib import import_module

import numpy as np
import pytest

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup, SpeechRequest
from speaking import opened

TEXT = "We all know more now"
KNOW = (7, 11)


@pytest.fixture(scope="module", params=["espeak", "festival", "piper", "pyttsx3", "remote"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def tts(name):
    with opened(name) as engine:
        yield engine


@pytest.fixture(scope="module")
def say(tts):
    @cache
    def say(text, *markup, voice=None):
        utterance = tts.synthesize(SpeechRequest(text, markup, voice))
        for items in (utterance.words, utterance.phonemes):
            times = [0, *(time for item in items for time in (item.start, item.end)), utterance.sound.duration]
            assert times == sorted(times)
        assert [text[slice(*word.span)] for word in utterance.words] == [word.text for word in utterance.words]
        return utterance

    return say


def element(tag, span=KNOW, **attributes):
    return Markup(tag, *span, tuple(attributes.items()))


def samples(utterance, start, end):
    rate = utterance.sound.rate
    return utterance.sound.samples[round(start * rate) : round(end * rate)].astype(float)


def sounds_from(utterance, time):
    return "".join(phoneme.symbol for phoneme in utterance.phonemes if phoneme.start >= time)


def measure(utterance, index):
    """A word's length, pitch and loudness."""
    word, rate = utterance.words[index], utterance.sound.rate
    wave = samples(utterance, word.start, word.end)
    size, shortest = rate // 20, rate // 400
    periods = []
    for start in range(0, len(wave) - size, rate // 100):
        frame = wave[start : start + size]
        periods.append(shortest + np.correlate(frame, frame, "full")[size - 1 :][shortest : rate // 70].argmax())
    return np.array([word.end - word.start, rate / np.median(periods), wave.std()])


def test_a_mark_lands_on_its_word(say):
    text = "Dr. Smith isn't paying $1,234.50 for cafe\u0301 milk 🙂 jam < beans & fish. Look, e.g. here. See"
    utterance = say(text)
    beginnings = "Dr=d Smith=sm isn't=ɪz paying=p for=f cafe=k milk=m jam=dʒ beans=b fish=f Look=l here=h See=s"
    for word, sounds in (pair.split("=") for pair in beginnings.split()):
        assert sounds_from(utterance, utterance.time_at(text.index(word))).startswith(sounds), word
    lengths = {word.text: word.end - word.start for word in utterance.words}
    assert lengths["$1,234.50"] > 2 > lengths["🙂"] > 0.7 > lengths["&"] > 0.05
    assert utterance.words[1].start - utterance.words[0].end < 0.35


def test_a_mark_after_a_full_stop_is_where_the_sound_sets_in(say):
    utterance = say("Go on. All of it.")
    mark = utterance.time_at(7)
    assert samples(utterance, mark - 0.15, mark - 0.06).std() < samples(utterance, mark, mark + 0.1).std() / 10


def test_text_is_never_a_command(say):
    assert say('a <break time="20s"/> b').sound.duration < 10
    assert sounds_from(say("[[m]]"), 0) == "ɛm"
    assert sounds_from(say('one") (exit) (" \\" `two` \\ $(six'), 0).endswith("sɪks")


def test_rate_pitch_and_volume_change_their_own_word(say):
    plain = say(TEXT)
    for index, attributes, least, most in [
        (0, {"rate": "50%"}, 1.5, 2.5),
        (1, {"pitch": "+4st"}, 1.12, 1.45),
        (2, {"volume": "-12dB"}, 0.15, 0.45),
    ]:
        changed = say(TEXT, element("prosody", **attributes))
        assert changed.warnings == ()
        assert least < (measure(changed, 2) / measure(plain, 2))[index] < most, attributes
        assert measure(changed, 0) / measure(plain, 0) == pytest.approx([1, 1, 1], abs=0.25)


def test_emphasis_makes_a_word_longer_and_louder(say):
    length, _, loudness = measure(say(TEXT, element("emphasis", level="strong")), 2) / measure(say(TEXT), 2)
    assert length > 1.1
    assert loudness > 1.1


def test_breaks_are_silent_and_as_long_as_asked(say):
    breaks = element("break", (0, 0), time="0.5s"), element("break", (4, 4), time="1s")
    utterance = say("All out.", *breaks, element("break", (8, 8), time="700ms"))
    first, second = utterance.words
    gaps = [first.start, second.start - first.end, utterance.sound.duration - second.end]
    assert gaps == pytest.approx([0.5, 1, 0.7], abs=0.03)
    assert samples(utterance, first.end + 0.1, second.start - 0.1).std() < 10


def test_what_cannot_be_honored_is_a_warning(say):
    markup = element("prosody", (0, 2), pitch="200Hz"), element("voice", (3, 6), name="nobody"), element("phoneme")
    utterance = say(TEXT, *markup)
    assert len(utterance.warnings) == 3
    assert len(utterance.words) == 5


@pytest.mark.parametrize("text", ["Hello there.", "Pass the map"])
def test_silence_at_the_ends_is_short(say, text):
    utterance = say(text)
    wave = np.abs(samples(utterance, 0, utterance.sound.duration))
    heard = np.flatnonzero(wave > wave.max() / 100) / utterance.sound.rate
    assert heard[0] < 0.13  # A closure, and a burst that may be too faint to count.
    assert utterance.sound.duration - heard[-1] < 0.11
    assert utterance.sound.duration - utterance.words[-1].end == pytest.approx(0.05, abs=0.001)


def test_a_stop_starts_at_its_closure(say):
    utterance = say("Peter keeps a happy puppy.")
    stops = [phoneme for phoneme in utterance.phonemes if phoneme.symbol == "p"]
    assert len(stops) == 5
    for stop in stops:
        levels = [samples(utterance, time, time + 0.01).std() for time in np.arange(stop.start, stop.end, 0.005)]
        assert min(levels) < utterance.sound.samples.std() / 5


def test_voices_have_a_language_and_a_gender(tts):
    first = tts.voices()[0]
    assert first.language.startswith("en")
    assert first.gender in ("female", "male")


def test_an_unknown_voice_is_refused_with_the_nearest(tts):
    name = tts.voices()[0].name
    with pytest.raises(SpeechError, match="did you mean"):
        tts.synthesize(SpeechRequest(TEXT, voice=name + "x"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot stop a process")
@pytest.mark.parametrize(("sent", "cause"), [("SIGKILL", "stopped unexpectedly"), ("SIGSTOP", "did not answer")])
def test_the_next_sentence_works_after_a_crash_or_a_hang(name, tts, sent, cause):
    tts.synthesize(SpeechRequest("Hi"))
    os.kill(tts._host._child._process.pid, getattr(signal, sent))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SpeechError, match=cause):
        patch.setattr(import_module(type(tts).__module__), "_PATIENCE", 0.1 if sent == "SIGSTOP" else 30)
        tts.synthesize(SpeechRequest("Hi"))
    assert [word.text for word in tts.synthesize(SpeechRequest("Hi there")).words] == ["Hi", "there"]
