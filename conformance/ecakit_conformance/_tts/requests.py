"""How an engine takes requests that are unusual, or that ask for more than text."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ecakit_conformance._check import Failure, Raised, expect_type
from ecakit_conformance._tts.subject import SENTENCES, TtsSubject
from ecakit_conformance._tts.utterances import check_sound, check_times, check_words
from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup, SpeechRequest, Utterance, Voice

_ODD = (
    "It costs $1,234.50 on 3/4, i.e. 12% more.",
    "x < y & y > z; <b>not bold</b> &amp; <break/>",
    '-v "quoted" \\ %s {0} [[double]] `tick`',
    "naïve 🙂 Привет 你好 e\u0301 the end",
    "tab\tand\nnewline\x00and\x1bescape",
    "a" * 120,
)
# Seconds of sound that may stand for no words.
_BRIEF = 1.0
# Seconds asked of a break, and the share of it that must be heard: it may replace a natural pause.
_BREAK, _HONORED = 1.0, 0.7
_TEXT = "Wait for the bell"


def _say_or_refuse(subject: TtsSubject, request: SpeechRequest) -> Utterance | None:
    """A well-formed utterance, or None after a `SpeechError` that has left the engine usable."""
    try:
        utterance = subject.say(request)
    except Raised as raised:
        if not isinstance(raised.error, SpeechError):
            raise Failure(f"for {request.text!r}, {raised}; speak it or raise SpeechError") from raised
        if not subject.say(SpeechRequest(_TEXT)).words:
            raise Failure(f"after refusing {request.text!r} the engine says nothing") from raised
        return None
    try:
        check_sound(utterance)
        check_words(request.text, utterance)
        check_times("phoneme", utterance.phonemes, utterance)
    except Failure as failure:
        raise Failure(f"for {request.text!r}, {failure}") from failure
    return utterance


def empty_text(subject: TtsSubject) -> str:
    for text in ("", "  "):
        utterance = _say_or_refuse(subject, SpeechRequest(text))
        if utterance and (utterance.words or utterance.phonemes or utterance.sound.duration > _BRIEF):
            raise Failure(f"for {text!r} it gives words, phonemes or over {_BRIEF:g} s of sound")
    _say_or_refuse(subject, SpeechRequest("... ?!"))
    return "empty text, spaces and bare punctuation do it no harm"


def odd_text(subject: TtsSubject) -> str:
    refused = sum(_say_or_refuse(subject, SpeechRequest(text)) is None for text in _ODD)
    return (
        f"of {len(_ODD)} texts with numbers, tags, other alphabets and controls, it refuses {refused} and maps the rest"
    )


def voices(subject: TtsSubject) -> str:
    offered = [expect_type(voice, Voice, "an item of voices()") for voice in subject.tts.voices()]
    if not offered:
        raise Failure("voices() is empty; list at least the default voice")
    if len({voice.name for voice in offered}) < len(offered):
        raise Failure("two of its voices have the same name")
    voice = next((voice for voice in offered if voice.language.lower().startswith("en")), offered[0])
    if not subject.say(SpeechRequest(_TEXT, voice=voice.name)).words:
        raise Failure(f'its own voice "{voice.name}" says nothing')
    stranger = _say_or_refuse(subject, SpeechRequest(_TEXT, voice="no such voice"))
    if stranger and not stranger.warnings:
        raise Failure("an unknown voice is accepted silently; raise SpeechError, or add a warning to the utterance")
    return f'it lists {len(offered)}, speaks with "{voice.name}" and reports an unknown one'


def threads(subject: TtsSubject) -> str:
    subject.say(SpeechRequest(_TEXT))
    with ThreadPoolExecutor(1) as pool:
        try:
            utterance = pool.submit(subject.say, SpeechRequest(_TEXT)).result()
        except Raised as raised:
            raise Failure(f"from a second thread, {raised}; give such an engine a Host of its own") from raised
    if not utterance.words:
        raise Failure("from a second thread it says nothing; give such an engine a Host of its own")
    return "it speaks from another thread than the one that opened it"


def _with_break(subject: TtsSubject) -> tuple[Utterance, float]:
    """An utterance with a break before its last word, and the seconds that the break has added there."""
    offset = _TEXT.rindex(" ") + 1
    plain = subject.say(SpeechRequest(_TEXT))
    broken = subject.say(SpeechRequest(_TEXT, (Markup("break", offset, offset, (("time", f"{_BREAK:g}s"),)),)))
    check_words(_TEXT, broken)
    return broken, min(broken.time_at(offset) - plain.time_at(offset), broken.sound.duration - plain.sound.duration)


def markup(subject: TtsSubject) -> str:
    broken, added = _with_break(subject)
    strange = subject.say(SpeechRequest(_TEXT, (Markup("nosuchtag", 5, 8),)))
    check_words(_TEXT, strange)
    if not strange.warnings or (added < _HONORED * _BREAK and not broken.warnings):
        raise Failure("markup is ignored silently; name what is not honored in the utterance's warnings")
    return "markup that it does not honor gives a warning, and the words are still spoken"


def ssml(subject: TtsSubject) -> str:
    _, added = _with_break(subject)
    if added < _HONORED * _BREAK:
        raise Failure(
            f"a break of {_BREAK:g} s is ignored in the sound or the times: it delays a word by {added:.2f} s"
        )
    return f"a break of {_BREAK:g} s delays the next word by {added:.2f} s"


def native_timing(subject: TtsSubject) -> str:
    if any(utterance.timing != "native" for utterance in subject.spoken.values()):
        raise Failure('it declares "native-timing", but its utterances say that they were aligned')
    return "its utterances say that the times are the engine's own"


def repeatability(subject: TtsSubject) -> str:
    first, again = subject.spoken[SENTENCES[0]], subject.say(SpeechRequest(SENTENCES[0]))
    if again != first:
        part = "times" if np.array_equal(first.sound.samples, again.sound.samples) else "samples"
        raise Failure(f'it declares "deterministic", but the same text gives other {part} the second time')
    return "the same text gives the same samples and times"
