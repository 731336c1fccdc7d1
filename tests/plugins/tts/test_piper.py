import json
import os
import threading
from contextlib import closing
from pathlib import Path

import pytest

from ecakit_core.errors import SpeechError
from ecakit_core.speech import SpeechRequest, Voice
from ecakit_piper import _engine, ecakit_tts
from speaking import mock_server, opened

HELLO = SpeechRequest("Goodbye, church!")


@pytest.fixture(scope="module")
def piper():
    with opened("piper") as tts:
        yield tts


@pytest.fixture
def fresh():
    with closing(ecakit_tts().factory()) as tts:
        yield tts


@pytest.fixture
def hub(monkeypatch):
    """A stand-in for huggingface.co, which has nothing, or says nothing while `silent` is set."""
    asked, silent, over = [], threading.Event(), threading.Event()

    def answer(request):
        asked.append(request.path)
        if silent.is_set():
            over.wait(60)
        request.reply(b"", 404)

    with mock_server(answer) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield asked, silent
        over.set()


def test_phonemes_are_whole_sounds_with_stress_on_the_vowel(piper):
    phonemes = piper.synthesize(HELLO).phonemes
    assert [p.symbol for p in phonemes] == ["ɡ", "ʊ", "d", "b", "aɪ", "tʃ", "ɜː", "tʃ"]
    assert [p.symbol for p in phonemes if p.stressed] == ["aɪ", "ɜː"]


def test_a_cached_voice_needs_no_network_and_sounds_the_same_again(piper, fresh, hub, capsys):
    assert fresh.synthesize(HELLO) == piper.synthesize(HELLO)
    assert (hub[0], capsys.readouterr().err) == ([], "")


def test_voices_come_from_a_folder_or_a_file(piper, fresh, tmp_path, monkeypatch):
    folder = tmp_path / "voices"
    folder.mkdir()
    model, config = piper._files["en_US-ljspeech-medium"]
    (folder / "Mine.onnx").symlink_to(model)
    (folder / "Mine.onnx.json").write_text(json.dumps(json.loads(Path(config).read_bytes()) | {"language": {}}))
    (tmp_path / "broken.onnx").write_text("no model")
    monkeypatch.setenv("ECAKIT_PIPER_VOICES", f"{folder}{os.pathsep}{tmp_path / 'broken.onnx'}")
    assert fresh.voices()[1:3] == (Voice("Mine", "en"), Voice("broken", "und"))
    with pytest.raises(SpeechError, match=r"cannot load .*broken\.onnx"):
        fresh.synthesize(SpeechRequest("Hi", voice="broken"))
    assert fresh.synthesize(SpeechRequest(HELLO.text, voice="mine")) == piper.synthesize(HELLO)
    with pytest.raises(SpeechError, match='no speaker "ann"'):
        fresh.synthesize(SpeechRequest("Hi", voice="mine+ann"))


@pytest.mark.parametrize(("silent", "cause"), [(False, "404"), (True, "did not answer")])
def test_a_voice_that_cannot_be_had_says_why_and_is_not_asked_for_again(
    fresh, hub, tmp_path, monkeypatch, silent, cause
):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    if silent:
        hub[1].set()
        monkeypatch.setattr(_engine, "_PATIENCE_TO_CONNECT", 0.5)
    for _ in range(2):
        with pytest.raises(SpeechError, match=f"cannot get the Piper voice .*{cause}.*ECAKIT_PIPER_VOICES"):
            fresh.synthesize(HELLO)
    assert sum(path.endswith(".onnx") for path in hub[0]) <= 1


def test_voices_are_listed_without_the_network(fresh, hub):
    assert Voice("de_DE-thorsten-medium", "de-de", "male", "adult") in fresh.voices()
    assert hub[0] == []
