"""Festival and pyttsx3, and through Festival the markup that all engines of plain text share."""

import os
import signal
import struct
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from ecakit_core.errors import SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import Markup, Sound, SpeechRequest
from ecakit_pyttsx3._aiff import read_aiff
from speaking import opened

KAL = "kal_diphone"


@pytest.fixture(scope="module")
def festival():
    with opened("festival") as tts:
        yield tts


def said(tts, text, *markup, voice=KAL):
    utterance = tts.synthesize(SpeechRequest(text, markup, voice))
    return [
        (w.text, "".join(p.symbol for p in utterance.phonemes if w.start <= p.start < w.end)) for w in utterance.words
    ]


def test_festival_keeps_offsets_through_transliteration(festival):
    words = said(festival, "Straße “cafe\u0301” €5 naïve")
    assert [word for word, _ in words] == ["Straße", "cafe\u0301", "€5", "naïve"]
    assert words[1][1].endswith("feɪ")
    assert words[2][1].startswith("faɪvj")


def test_words_in_another_script_give_a_warning(festival):
    utterance = festival.synthesize(SpeechRequest("Привет you", voice=KAL))
    assert [word.text for word in utterance.words] == ["you"]
    assert utterance.warnings == ('Festival cannot read "Привет" in this voice',)


def test_neither_text_nor_a_voice_is_run_as_scheme(festival, tmp_path):
    command = f'(fclose (fopen "{tmp_path}/ran" "w"))'
    for quote in ('"', '\\"'):
        assert said(festival, f"a{quote} {command} {quote}end")[-1][1].endswith("ɛnd")
    with pytest.raises(SpeechError, match="no voice"):
        said(festival, "Hi", voice=f"{KAL}) {command} (list")
    assert not list(tmp_path.iterdir())


def test_sub_and_say_as_change_what_is_said(festival):
    spell = Markup("say-as", 9, 11, (("interpret-as", "characters"),))
    words = said(festival, "H2O, or, us", Markup("sub", 0, 3, (("alias", "cold tea"),)), spell)
    assert (words[0], words[2]) == (("H2O", "koʊldti"), ("us", "juɛs"))


def test_a_voice_of_another_gender_and_sample_rate_joins_in(festival):
    man, woman = festival.synthesize(SpeechRequest("Hello", voice=KAL)), festival.synthesize(SpeechRequest("there"))
    both = festival.synthesize(SpeechRequest("Hello there", (Markup("voice", 0, 5, (("gender", "male"),)),)))
    assert man.sound.rate < both.sound.rate
    assert both.sound.duration == pytest.approx(man.sound.duration + woman.sound.duration, abs=0.001)
    assert both.warnings == ()


def test_a_language_that_no_voice_has_gives_a_warning(festival):
    request = SpeechRequest("Tag", (Markup("lang", 0, 3, (("xml:lang", "de"),)),), KAL)
    assert festival.synthesize(request).warnings == ('Festival ignores xml:lang="de" on <lang>',)


def test_a_long_text_without_punctuation_keeps_all_its_words(festival):
    assert [word for word, _ in said(festival, "red box " * 120)] == ["red", "box"] * 120


def test_festival_itself_is_started_again_after_it_dies(festival):
    said(festival, "Hi")
    host = festival._host._child._process.pid
    child = Path(f"/proc/{host}/task/{host}/children")
    found = child.read_text() if child.exists() else subprocess.check_output(["pgrep", "-P", str(host)])
    os.kill(int(found), signal.SIGKILL)
    with pytest.raises(SpeechError, match="stopped unexpectedly"):
        said(festival, "Hi")
    assert said(festival, "Hi") == [("Hi", "haɪ")]


def aiff(kind, compression, bits, frames):
    # 22050 as an 80-bit float, and a chunk of odd length before the two that matter.
    common = struct.pack(">HIH", 1, 3, bits) + bytes.fromhex("400dac44000000000000") + compression
    chunks = (b"ANNO", b"odd"), (b"COMM", common), (b"SSND", bytes(8) + frames)
    body = kind + b"".join(struct.pack(">4sI", name, len(data)) + data + bytes(len(data) % 2) for name, data in chunks)
    return b"FORM" + struct.pack(">I", len(body)) + body


@pytest.mark.parametrize(
    "data",
    [
        aiff(b"AIFF", b"", 16, struct.pack(">3h", 0, 16384, -8192)),
        aiff(b"AIFC", b"sowt\0\0", 16, struct.pack("<3h", 0, 16384, -8192)),
        aiff(b"AIFC", b"fl32\0\0", 32, struct.pack(">3f", 0, 0.5, -0.25)),
    ],
    ids=["plain", "little-endian", "float"],
)
def test_the_files_that_macos_writes_are_read(data):
    assert read_aiff(data) == Sound(np.array([0, 16384, -8192], np.int16), 22050)
    with pytest.raises(SpeechError, match="AIFF"):
        read_aiff(data[:-2])


def test_pyttsx3_never_cuts_a_sentence_short():
    """Left to itself it loses about one in a hundred, to a race with eSpeak's thread."""
    with closing(Host("ecakit_pyttsx3._driver:Driver", name="pyttsx3", error=SpeechError)) as host:
        voice = host.call("voices", timeout=60)[0][0]
        sizes = [len(host.call("say", "We all know more now", voice, timeout=60)) for _ in range(200)]
    assert min(sizes) > 0.9 * max(sizes) > 40_000
