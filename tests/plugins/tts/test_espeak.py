import re
from itertools import pairwise
from pathlib import Path

import espeakng_loader
import numpy as np
import pytest

import ecakit_espeak
from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup, Sound, SpeechRequest

SENTENCE = "Peter put the happy map on top. Bob, meet my elbow!"


@pytest.fixture(scope="module")
def tts():
    engine = ecakit_espeak.ecakit_tts().factory()
    yield engine
    engine.close()


@pytest.fixture(scope="module")
def say(tts):
    def say(text, *markup, voice=None):
        utterance = tts.synthesize(SpeechRequest(text, markup, voice))
        for items in (utterance.words, utterance.phonemes):
            times = [0, *(time for item in items for time in (item.start, item.end)), utterance.sound.duration]
            assert times == sorted(times)
            assert all(item.start < item.end for item in items)
        assert all(text[slice(*word.span)] == word.text for word in utterance.words)
        return utterance

    return say


def span(tag, start, end, **attributes):
    return Markup(tag, start, end, tuple(attributes.items()))


def peak(utterance, start, end):
    rate = utterance.sound.rate
    return np.abs(utterance.sound.samples[round(start * rate) : round(end * rate)].astype(int)).max()


def spelled(utterance):
    """Each word with the phonemes that fall in its time."""
    return [
        (word.text, "".join(p.symbol for p in utterance.phonemes if word.start <= p.start < word.end))
        for word in utterance.words
    ]


def test_phonemes_are_ipa_with_stress_on_the_vowel(say):
    utterance = say("Goodbye, car!")
    assert [p.symbol for p in utterance.phonemes] == ["ɡ", "ʊ", "d", "b", "aɪ", "k", "ɑː", "ɹ"]
    assert [p.symbol for p in utterance.phonemes if p.stressed] == ["aɪ", "ɑː"]
    assert (utterance.timing, utterance.warnings) == ("native", ())


@pytest.mark.parametrize(
    ("voice", "text"), [("fr", "je le petit bon"), ("ru", "привет computer"), ("zh", "你好，世界。"), ("de-AT", "Bär")]
)
def test_other_languages_give_clean_symbols(say, voice, text):
    symbols = [p.symbol for p in say(text, voice=voice).phonemes]
    assert symbols
    assert not [symbol for symbol in symbols if re.search(r"[ˈˌ(.\-A-Z0-9]|^ʲ", symbol)]


@pytest.mark.parametrize("voice", [None, "en-us", "en-gb+f3"])
def test_a_p_starts_with_its_silent_closure(say, voice):
    utterance = say(SENTENCE, voice=voice)
    stops = [p for p in utterance.phonemes if p.symbol == "p"]
    assert len(stops) == 5
    for stop in stops:
        assert peak(utterance, stop.start + 0.002, stop.start + 0.03) < 100 < peak(utterance, stop.start, stop.end)


def test_a_voice_with_a_strong_echo_still_has_closures(say):
    lengths = [p.end - p.start for p in say("happy upper", voice="alicia").phonemes if p.symbol == "p"]
    assert lengths == pytest.approx([0.08, 0.08], abs=0.02)


@pytest.mark.parametrize("text", [SENTENCE, "Bob", "“Me”"])
def test_lips_have_time_to_shut_even_at_the_start(say, text):
    bilabials = [p for p in say(text).phonemes if p.symbol in ("p", "b", "m")]
    assert bilabials[0].start == 0
    assert min(p.end - p.start for p in bilabials) > 0.04


@pytest.mark.parametrize("text", ["Hello there.", "“Papa!”", "(Always…)"])
def test_silence_at_the_ends_is_short(say, text):
    utterance = say(text)
    assert np.flatnonzero(utterance.sound.samples)[0] / utterance.sound.rate <= 0.051
    assert utterance.sound.duration - utterance.words[-1].end == pytest.approx(0.05, abs=0.001)


def test_a_word_after_a_pause_starts_with_its_sound(say):
    utterance = say("One. Eight, apples. Owls.")
    for before, word in pairwise(utterance.words):
        assert peak(utterance, before.end + 0.02, word.start) < 100
        assert peak(utterance, word.start, word.start + 0.02) > 1000


def test_every_awkward_token_gets_its_own_sounds(say):
    words = spelled(say("Dr. Smith isn't in the cafe\u0301 for a while. “Pay” $1,234.50 & go—now 🙂 e.g. here. 3 more"))
    beginnings = (
        "Dr=dɑːk Smith=smɪθ isn't=ɪzənt in=ɪn the=ðə cafe\u0301=kæfeɪ for=f a=ə while=waɪl Pay=peɪ $1,234.50=dɑːl "
        "&=ænd go=ɡoʊ now=naʊ 🙂=slaɪt e.g=fɔːɹɛɡz here=hɪɹ 3=θɹiː more=mɔːɹ"
    )
    for (word, sounds), beginning in zip(words, beginnings.split(), strict=True):
        assert f"{word}={sounds}".startswith(beginning)


@pytest.mark.parametrize("markup", [(), (span("emphasis", 0, 3),), (span("emphasis", 0, 2),), (span("s", 4, 7),)])
def test_no_word_is_lost_after_a_full_stop(say, markup):
    assert spelled(say("Go. See", *markup)) == [("Go", "ɡoʊ"), ("See", "siː")]


def test_a_long_clause_keeps_all_its_words(say):
    assert spelled(say("red box " * 150)) == [("red", "ɹɛd"), ("box", "bɑːks")] * 150


def test_text_is_never_markup(say):
    assert say('a <break time="20s"/> b').sound.duration < 10
    assert spelled(say("[[m]]")) == [("m", "ɛm")]
    assert say("Go \x01400S on").sound == say("Go  400S on").sound


def test_the_same_request_gives_the_same_sound_whatever_came_before(say):
    fresh = ecakit_espeak.ecakit_tts().factory()
    first = fresh.synthesize(SpeechRequest(SENTENCE))
    fresh.close()
    say("Guten Tag", span("prosody", 0, 5, rate="x-slow"), span("voice", 6, 9, name="fr"), voice="de")
    assert say(SENTENCE) == first


@pytest.mark.parametrize("text", ["", " ", "...", "?!"])
def test_nothing_to_say_is_a_short_silence(say, text):
    utterance = say(text)
    assert (utterance.words, utterance.phonemes) == ((), ())
    assert utterance.sound == Sound(np.zeros(1102, np.int16), 22050)


def test_breaks_stay_also_at_the_ends(say):
    breaks = span("break", 0, 0, time="0.5s"), span("break", 4, 4, time="1s"), span("break", 8, 8, time="700ms")
    utterance = say("All out.", *breaks)
    first, second = utterance.words
    gaps = [first.start, second.start - first.end, utterance.sound.duration - second.end]
    assert gaps == pytest.approx([0.5, 1, 0.7], abs=0.03)


def test_prosody_changes_only_its_own_words(say):
    text = "water water water water"
    utterance = say(text, span("prosody", 6, 11, rate="50%"), span("prosody", 18, 23, volume="-12dB"))
    first, slow, third, soft = utterance.words
    assert (slow.end - slow.start) / (first.end - first.start) == pytest.approx(2, abs=0.3)
    assert third.end - third.start == pytest.approx(first.end - first.start, abs=0.05)
    assert peak(utterance, soft.start + 0.05, soft.end) < peak(utterance, third.start, third.end) / 2


def test_sub_and_say_as_change_what_is_said(say):
    spell = Markup("say-as", 4, 6, (("interpret-as", "characters"),))
    words = spelled(say("H2O at noon", span("sub", 0, 3, alias="water"), spell))
    assert words == [("H2O", "wɔːɾɚ"), ("at", "eɪtiː"), ("noon", "nuːn")]


def test_the_voice_returns_after_another_language(say):
    words = spelled(say("water ich, water", Markup("lang", 6, 9, (("xml:lang", "de"),))))
    assert words == [("water", "wɔːɾɚ"), ("ich", "ɪç"), ("water", "wɔːɾɚ")]


@pytest.mark.parametrize(
    "markup",
    [
        span("phoneme", 0, 5, ph="x"),
        span("prosody", 0, 5, pitch="200Hz"),
        span("prosody", 0, 5, rate='50%"><break time="9s'),
        span("voice", 0, 5, name="nobody"),
        span("emphasis", 3, 99),
    ],
)
def test_what_cannot_be_honored_is_a_warning_and_changes_nothing(say, markup):
    utterance = say("Hello", markup)
    assert len(utterance.warnings) == 1
    assert utterance.sound == say("Hello").sound


def test_audio_files_are_not_played(say, tmp_path):
    path = tmp_path / "tone.wav"
    path.write_bytes(Sound(np.full(22050, 9000, np.int16), 22050).to_wav())
    utterance = say("Hello", span("audio", 0, 5, src=str(path)))
    assert utterance.sound == say("Hello").sound
    assert "<audio>" in utterance.warnings[0]


def test_extremes_are_limited_with_a_warning(say):
    utterance = say("one two", span("prosody", 0, 3, rate="900%"), span("break", 4, 4, time="99999s"))
    assert len(utterance.warnings) == 2
    assert utterance.sound.duration == pytest.approx(60.5, abs=0.5)


def test_voices_have_distinct_names_and_start_with_the_default(tts, say):
    voices = tts.voices()
    assert len({voice.name for voice in voices}) == len(voices) > 100
    assert (voices[0].language, voices[0].gender) == ("en-us", "female")
    assert say("Hello", voice=voices[0].name.upper()) == say("Hello") != say("Hello", voice="en-us")


def test_a_language_has_women_men_children_and_old_people(tts, say):
    german = [voice for voice in tts.voices() if voice.language == "de"]
    kinds = {(gender, age) for gender in ("female", "male") for age in ("child", "adult", "old")}
    assert {(voice.gender, voice.age) for voice in german} == kinds
    assert len({say("Bär", voice=voice.name).sound.samples.tobytes() for voice in german}) == 6


@pytest.mark.parametrize(("name", "nearest"), [("en-uss", "en-us"), ("de+lindaa", "linda")])
def test_an_unknown_voice_names_the_nearest(say, name, nearest):
    with pytest.raises(SpeechError, match=f'did you mean "{nearest}"'):
        say("Hello", voice=name)


def test_data_in_a_deep_folder_is_found(say, tmp_path, monkeypatch):
    deep = tmp_path / ("x" * 200) / "espeak-ng-data"
    deep.parent.mkdir()
    deep.symlink_to(Path(espeakng_loader.get_data_path()))
    monkeypatch.setattr(espeakng_loader, "get_data_path", lambda: str(deep))
    engine = ecakit_espeak.ecakit_tts().factory()
    assert engine.synthesize(SpeechRequest("Hello")) == say("Hello")
    engine.close()
