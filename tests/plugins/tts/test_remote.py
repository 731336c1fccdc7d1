import json
import time
from contextlib import closing

import pytest

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Markup, SpeechRequest
from ecakit_remote import _engine, ecakit_tts
from speaking import mock_server, opened

REQUEST = SpeechRequest("Peter made a map.")


@pytest.fixture(scope="module")
def spoken():
    with opened("espeak") as tts:
        return tts.synthesize(REQUEST)


@pytest.fixture(scope="module")
def ask():
    """Speaks through a server that answers with the given function."""
    answers, paths = [], []

    def answer(request):
        paths.append(request.path)
        if request.path == "/tts/voices":
            return request.reply(b"", 404)
        return answers[-1](request)

    with mock_server(answer) as url, closing(_engine.Remote(f"{url}/tts/")) as tts:

        def ask(answer, request=REQUEST):
            answers.append(answer)
            paths.clear()
            return tts.synthesize(request)

        ask.paths = paths
        yield ask


def test_there_is_no_default_address(monkeypatch):
    monkeypatch.delenv("ECAKIT_TTS_URL", raising=False)
    assert not ecakit_tts().available()
    with pytest.raises(SpeechError, match="ECAKIT_TTS_URL"):
        ecakit_tts().factory()


@pytest.mark.parametrize("url", ["127.0.0.1:1", "ftp://127.0.0.1", "http://a:secret@127.0.0.1", "http://127.0.0.1:x"])
def test_an_address_of_another_form_is_refused(url, monkeypatch):
    monkeypatch.setenv("ECAKIT_TTS_URL", url)
    with pytest.raises(SpeechError, match="must have the form") as caught:
        ecakit_tts().factory()
    assert "secret" not in str(caught.value)


def test_request_and_utterance_pass_unchanged(ask, spoken):
    request, received = SpeechRequest(REQUEST.text, (Markup("emphasis", 0, 5),), "zoë"), []

    def answer(handler):
        received.append(SpeechRequest.from_json(handler.body.decode()))
        handler.reply(spoken.to_json().encode())

    assert ask(answer, request) == spoken
    assert (received, ask.paths) == ([request], ["/tts/synthesize"])


@pytest.mark.parametrize("form", ["wav", "json"])
def test_sound_alone_is_aligned(ask, spoken, form):
    body = spoken.sound.to_wav() if form == "wav" else json.dumps({"wav": json.loads(spoken.to_json())["wav"]}).encode()
    utterance = ask(lambda request: request.reply(body), SpeechRequest(REQUEST.text, (Markup("emphasis", 0, 5),)))
    assert utterance.timing == "aligned"
    assert [word.start for word in utterance.words] == pytest.approx([word.start for word in spoken.words], abs=0.07)
    assert "<emphasis>" in utterance.warnings[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"wav": "AAAA"}, "not a WAV"),
        ({"timing": "guessed"}, '"timing"'),
        ({"warnings": "none"}, '"warnings"'),
        ({"words": [{"text": "Peter", "span": [1, 6], "start": 0, "end": 0.3}]}, '"span" of word 1'),
        ({"words": [{"text": "Peter", "span": [0, 5.0], "start": 0, "end": 0.3}]}, '"span" of word 1'),
        ({"phonemes": [{"symbol": "p", "start": 0, "end": 80}]}, "must be seconds"),
        ({"phonemes": [{"symbol": "p", "start": float("nan"), "end": 0.1}]}, "must be seconds"),
        ({"phonemes": [{"symbol": "p", "start": "0", "end": 0.1}]}, "must be seconds"),
        ({"phonemes": [{"symbol": 7, "start": 0, "end": 0.1}]}, "IPA"),
    ],
)
def test_a_reply_that_breaks_the_contract_is_refused(ask, spoken, change, cause):
    with pytest.raises(SpeechError, match=cause):
        ask(lambda request: request.reply(json.dumps(json.loads(spoken.to_json()) | change).encode()))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda request: request.reply(b"<html>"), "not JSON"),
        (lambda request: request.reply(b"[]"), "JSON object"),
        (lambda request: request.reply(b"no such\nvoice\x1b", 422), "answered 422: no such voice$"),
        (lambda request: request.reply(b"", 307, Location="/elsewhere"), "redirects"),
        (lambda request: request.reply(b"{", Content_Length=99), "broke off"),
        (lambda request: request.reply(b"", Content_Length=2**40), "more than 64 MiB"),
        (lambda request: request.reply(bytes(2**26 + 1)), "more than 64 MiB"),
        (lambda request: None, "no reply"),
    ],
)
def test_a_bad_answer_is_an_error_that_says_why(ask, answer, cause):
    with pytest.raises(SpeechError, match=cause):
        ask(answer)
    assert ask.paths == ["/tts/synthesize"]


def test_a_reply_that_trickles_is_given_up_and_the_next_one_works(ask, spoken):
    def trickle(request):
        request.reply(b"")
        for _ in range(300):
            request.wfile.write(b" ")
            time.sleep(0.05)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(SpeechError, match="did not answer within"):
        patch.setattr(_engine, "_PATIENCE", 0.3)
        ask(trickle, SpeechRequest("Hi"))
    assert ask(lambda request: request.reply(spoken.to_json().encode())) == spoken


@pytest.mark.parametrize("voices", [{}, [{"name": "a"}], [{"name": "a", "language": "en", "age": 40}]])
def test_a_bad_list_of_voices_is_refused(voices):
    server = mock_server(lambda request: request.reply(json.dumps(voices).encode()))
    with server as url, closing(_engine.Remote(url)) as tts, pytest.raises(SpeechError, match="bad list of voices"):
        tts.voices()
