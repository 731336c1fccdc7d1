"""Choosing voices among engines, the cache, and engines that fail. The engines are little installed plugins."""

import importlib
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

import ecakit
from ecakit._speech.cache import SpeechCache, key_of
from ecakit_core.feedback import Prediction, WarningFeedback
from ecakit_core.speech import Phoneme, Sound, Utterance, Word
from ecakit_registry import Registry

ACME = """
import os, re, time
import numpy as np
from ecakit_core.errors import SpeechError
from ecakit_core.hosting import Host
from ecakit_core.plugin import TtsPlugin, hookimpl
from ecakit_core.speech import Phoneme, Sound, Utterance, Voice, Word

VOICES = [Voice("eve", "en-US", "female"), Voice("tom", "en-US", "male"), Voice("uta", "de-DE", "female")]
VOICES += [Voice("udo", "de-DE", "male")]
log = []

class Child:
    def say(self, text):
        if text == "Hang.":
            time.sleep(600)
        if text == "Die.":
            os._exit(3)

class Acme:
    def __init__(self):
        log.append("start")
        self.host = Host("acme_voice:Child", name="Acme", error=SpeechError)

    def voices(self):
        return VOICES

    def synthesize(self, request):
        log.append((request.voice, request.text))
        if os.environ.get("ACME_OFFLINE"):
            raise SpeechError("the voice cannot be downloaded")
        if request.voice not in (None, *(voice.name for voice in VOICES)):
            raise SpeechError("Acme has no such voice")
        if request.text in ("Hang.", "Die.", "Fine."):
            self.host.call("say", request.text, timeout=0.3 if request.text == "Hang." else 60)
        if request.text == "Raise.":
            raise ZeroDivisionError
        found = list(re.finditer(r"\\w+", request.text))
        words = tuple(Word(word[0], word.span(), n / 4, (n + 1) / 4) for n, word in enumerate(found))
        phonemes = tuple(Phoneme("a", word.start, word.end) for word in words)
        return Utterance(Sound(np.full(2000 * len(words), 7, np.int16), 8000), words, phonemes)

    def close(self):
        self.host.close()

@hookimpl
def ecakit_tts():
    return TtsPlugin(summary="Test", factory=Acme, naturalness=1.0)
"""


@pytest.fixture
def acme(folder, monkeypatch):
    """The calls to an engine that is more natural than eSpeak NG, which is the only other."""
    info = folder / "site" / "acme_voice-1.2.dist-info"
    info.mkdir(parents=True)
    (info.parent / "acme_voice.py").write_text(ACME)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: acme-voice\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text("[ecakit.tts]\nacme = acme_voice\n")
    monkeypatch.syspath_prepend(info.parent)
    names = Registry.names
    monkeypatch.setattr(
        Registry, "names", lambda self, kind: ["acme", "espeak"] if kind == "tts" else names(self, kind)
    )
    monkeypatch.delenv("ECAKIT_TTS")
    yield importlib.import_module("acme_voice").log
    del sys.modules["acme_voice"]


@pytest.fixture
def cache(folder, monkeypatch):
    monkeypatch.setenv("ECAKIT_CACHE", str(folder / "cache"))
    monkeypatch.delenv("ECAKIT_SPEECH_CACHE_MB")
    return folder / "cache" / "speech"


def say(*scripts, **options):
    """The sounds, and the warnings."""
    sounds, warnings = [], []
    with ecakit.Realizer(avatar="mannequin", **options) as realizer:
        for script in scripts:
            realizer.submit(script)
            while True:
                step = realizer.step(1)
                sounds += [cue.sound for cue in step.frames[0].audio]
                warnings += [each.message for each in step.feedback if isinstance(each, WarningFeedback)]
                if not realizer.busy:
                    break
    return sounds, warnings


def spoken(log):
    return [call for call in log if call != "start" and call[1] != "a"]


@pytest.mark.parametrize(
    ("voice", "chosen"),
    [(None, None), ("TOM", "tom"), ("male", "tom"), ("de", "uta"), ("Male, de_AT", "udo"), ("acme:de male", "udo")],
)
def test_the_most_natural_engine_that_has_the_voice_speaks(acme, voice, chosen):
    assert not say("Hi there.", voice=voice)[1] and spoken(acme) == [(chosen, "Hi there.")]


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"voice": "fr female old"}, "fr-fr+grandma"),
        ({"voice": "en-gb"}, "en-gb"),
        ({"voice": "en-gb+f2"}, "en-gb+f2"),
        ({"voice": "espeak:de", "tts": "acme"}, "de"),
        ({"voice": "de female", "tts": "espeak"}, "de+f5"),
    ],
)
def test_another_engine_speaks_if_it_is_named_or_alone_has_the_voice(acme, options, name):
    assert say("Hallo.", **options) == say("Hallo.", tts="espeak", voice=name) and not spoken(acme)


def test_a_description_that_nobody_fits_gets_the_nearest_with_a_notice(acme, caplog):
    say("Hi.", tts="acme", voice="de male child")
    assert spoken(acme) == [("udo", "Hi.")] and caplog.messages == [
        'no voice is "de male child"; the nearest is acme:udo'
    ]
    for voice, message in (("tomm", 'did you mean "tom"'), ("xx male", 'no voice is "xx male"')):
        with pytest.raises(ecakit.EcakitError, match=message):
            say(voice=voice)


@pytest.mark.parametrize("voice", [None, "de male"])
def test_the_next_engine_speaks_when_a_voice_cannot_be_had_and_the_first_is_asked_once(
    acme, monkeypatch, caplog, voice
):
    monkeypatch.setenv("ACME_OFFLINE", "1")
    sounds, warnings = say("One.", "Two.", voice=voice)
    assert [sound.rate for sound in sounds] == [22050, 22050] and not warnings and len(acme) == 2
    assert len(caplog.messages) == 1 and "cannot be downloaded" in caplog.text


@pytest.mark.parametrize(
    ("script", "voice", "calls"),
    [
        ('<bml xml:lang="de"><speech>Hallo.</speech></bml>', None, [("uta", "Hallo.")]),
        ('<bml><speech xml:lang="de">Hallo.</speech></bml>', "tom", [("udo", "Hallo.")]),
        ('<bml xml:lang="en-GB"><speech>Hi.</speech></bml>', "tom", [("tom", "Hi.")]),
        ('<bml xml:lang="de"><speech voice="tom">Hi.</speech></bml>', None, [("tom", "Hi.")]),
        ('<bml><speech voice="male">Hallo.</speech></bml>', "uta", [("udo", "Hallo.")]),
        (
            '<bml><speech>I say <voice gender="male">no</voice>, then.</speech></bml>',
            None,
            [(None, "I say "), ("tom", "no, "), (None, "then.")],
        ),
    ],
)
def test_markup_changes_only_what_it_names(acme, script, voice, calls):
    assert not say(script, voice=voice)[1] and spoken(acme) == calls


def test_marks_keep_their_words_in_a_speech_of_two_engines(acme):
    words = 'He says <lang xml:lang="fr"><sync id="a"/>bonjour</lang> <sync id="b"/>to me'
    with ecakit.Realizer(avatar="mannequin") as realizer:
        realizer.submit(f"<bml><speech>{words}</speech></bml>")
        step = realizer.step(0)
    syncs = dict(next(each for each in step.feedback if isinstance(each, Prediction)).behaviors[0].syncs)
    sound = step.frames[0].audio[0].sound
    assert 0.5 <= syncs["a"] < 0.6 and syncs["end"] - syncs["b"] == pytest.approx(0.5, abs=1e-3)
    assert sound.samples[sound.rate // 4] == 7 and sound.samples.max() > 1000


def test_voices_are_listed_and_searched(acme, run):
    found = json.loads(run("voices de male --json").out)
    assert found[0] == {"name": "udo", "engine": "acme", "language": "de-DE", "gender": "male", "age": None}
    assert {voice["engine"] for voice in found[1:]} == {"espeak"}
    assert [line.split()[0] for line in run("voices eve --tts acme").out.splitlines()] == ["NAME", "eve"]
    assert run("voices nonesuch").status == run("voices --tts nonesuch").status == 1


@pytest.mark.parametrize(("text", "cause"), [("Hang.", "did not answer"), ("Die.", "status 3"), ("Raise.", "Zero")])
def test_an_engine_that_hangs_or_dies_gives_a_warning_and_the_next_sentence_works(acme, text, cause):
    (sound,), (warning,) = say(text, "Fine.")
    assert cause in warning and sound.rate == 8000


@pytest.mark.parametrize("options", [{}, {"tts": "acme"}, {"voice": "tom"}])
def test_a_cached_sentence_does_not_start_the_engine(acme, cache, options):
    first = say("Hi there.", **options)
    acme.clear()
    assert say("Hi there.", **options) == first and not acme


def test_whatever_changes_the_sound_is_another_entry(acme, cache, monkeypatch):
    say("Hi.", "Hi!", "<bml><speech><emphasis>Hi.</emphasis></speech></bml>", "Hi.")
    say("Hi.", voice="tom")
    monkeypatch.setenv("ECAKIT_ACME_SPEED", "2")
    say("Hi.")
    metadata = Path("site/acme_voice-1.2.dist-info/METADATA")
    metadata.write_text(metadata.read_text().replace("1.2", "1.3"))
    say("Hi.")
    assert len(spoken(acme)) == 6


@pytest.mark.parametrize("damage", [lambda data: data[:-2], lambda data: data[:-1] + b"x", lambda data: b""])
def test_a_damaged_entry_is_made_again(acme, cache, damage):
    first = say("Hi.")
    for entry in cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert say("Hi.") == say("Hi.") == first and len(spoken(acme)) == 2


def test_a_cache_that_is_off_or_cannot_be_written_only_loses_the_caching(acme, cache, monkeypatch):
    cache.parent.write_text("not a folder")
    assert len(say("Hi.", "Hi.")[0]) == 2
    cache.parent.unlink()
    monkeypatch.setenv("ECAKIT_SPEECH_CACHE_MB", "0")
    assert len(say("Hi.", "Hi.")[0]) == 2 and len(spoken(acme)) == 4 and not cache.exists()
    monkeypatch.setenv("ECAKIT_SPEECH_CACHE_MB", "lots")
    with pytest.raises(ecakit.EcakitError, match="megabytes"):
        say()


def utterance(number):
    sound = Sound(np.full(15_000, number, np.int16), 8000)
    return Utterance(sound, (Word("é", (0, 1), 0.1, 1 / 3),), (Phoneme("e", 0.1, 1 / 3, True),), "native", ("Hm",))


def test_the_entry_that_was_used_longest_ago_goes_first(cache, monkeypatch):
    monkeypatch.setenv("ECAKIT_SPEECH_CACHE_MB", "0.1")
    store = SpeechCache()
    for number in range(3):
        store.put(key_of(number), utterance(number))
        os.utime(cache / key_of(number), (number, number))
    (cache / "notes.txt").write_text("mine" * 100_000)
    assert store.get(key_of(0)) == utterance(0)
    store.put(key_of(3), utterance(3))
    assert {entry.name for entry in cache.iterdir()} == {"notes.txt", *map(key_of, (0, 2, 3))}


def test_processes_that_share_a_folder_never_see_half_an_entry(cache, monkeypatch):
    monkeypatch.setenv("ECAKIT_SPEECH_CACHE_MB", "0.1")

    churn = f"""
import runpy
from ecakit._speech.cache import SpeechCache, key_of
utterance, store = runpy.run_path({__file__!r})["utterance"], SpeechCache()
print(flush=True), input()
for number in [*range(5)] * 100:
    store.put(key_of(number), utterance(number))
    assert store.get(key_of(number)) in (None, utterance(number))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen([sys.executable, "-c", churn], **pipes)) for _ in range(2)]
        assert all(process.stdout.readline() for process in processes)  # Both are ready before either starts.
        for process in processes:
            os.write(process.stdin.fileno(), b"\n")
        assert [process.wait(120) for process in processes] == [0, 0]
    assert 0 < sum(entry.stat().st_size for entry in cache.iterdir()) <= 100_000


def test_a_built_in_man_has_a_mans_voice_unless_he_is_given_another(tmp_path):
    def sound(**settings):
        ecakit.render("Good morning.", tmp_path / "out.wav", tts="espeak", density=0, **settings)
        return (tmp_path / "out.wav").read_bytes()

    usual, male = sound(avatar="mannequin"), sound(avatar="mannequin", voice="male")
    assert usual != male
    assert sound(avatar="ben") == male
    assert sound(avatar="ben", voice="female") == usual
