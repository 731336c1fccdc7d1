"""Recordings and streamed sound, which eSpeak NG makes so that their true times are known."""

import json
import os
import re
import runpy
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import av
import numpy as np
import pytest

import ecakit
import ecakit_align
from ecakit_core.rig import FACE_INDEX, VISEMES
from ecakit_core.speech import Sound, SpeechRequest
from ecakit_registry import Registry

TEXT = "All people buy a big map."
MOUTH = [FACE_INDEX[name] for name in VISEMES[1:]]
LIPS = '<bml><lips viseme="BMP" articulation="1" start="0.2" ready="0.2" relax="0.4" end="0.4"/></bml>'


@pytest.fixture(scope="module")
def truth():
    with closing(Registry().tts("espeak").factory()) as engine:
        return engine.synthesize(SpeechRequest(TEXT, voice="en-us"))


@pytest.fixture
def take(folder, truth):
    (folder / "talk").mkdir()
    (folder / "talk/take.wav").write_bytes(truth.sound.to_wav())
    return folder / "talk/take.wav"


@pytest.fixture
def realizer():
    with ecakit.Realizer(avatar="mannequin", idle="none") as realizer:
        yield realizer


def planned(run, content=None, file="talk/take.bml"):
    """The first behavior, and the warnings."""
    if content:
        Path(file).write_text(f"<bml>\n{content}\n</bml>")
    plan = json.loads(run(f"plan {file} --json").out)
    return plan["blocks"][0]["behaviors"][0], plan["warnings"]


def test_a_mark_in_a_transcript_lands_on_its_word(run, take, truth):
    speech, warnings = planned(run, '<speech ref="take.wav">All people buy a <sync id="m"/>big map.</speech>')
    assert not warnings and speech["syncs"]["end"] == pytest.approx(truth.sound.duration, abs=1e-5)
    assert speech["syncs"]["m"] == pytest.approx(truth.words[4].start, abs=0.08)


def test_times_come_from_the_named_file_then_the_one_beside_then_the_sound(run, take):
    def starts(attributes=""):
        speech, warnings = planned(run, f'<speech ref="take" {attributes}/>', "talk/script.bml")
        return [phoneme["start"] for phoneme in speech["phonemes"]], [each["message"] for each in warnings]

    Path("talk/take.json").write_text('{"blocks": []}')
    heard, warnings = starts()
    assert len(heard) > 5 and not warnings
    Path("talk/take.bml").write_text(LIPS)
    Path("talk/cues.tsv").write_text("0.50\tA\n0.70\tX\n")
    assert starts() == ([0.2], []) and starts('phonemes="cues.tsv"') == ([0.5], [])
    times, (warning,) = starts('phonemes="absent.pho"')
    assert times == [0.2] and "absent.pho: there is no such file" in warning


@pytest.mark.parametrize(("suffix", "codec"), [(".flac", "flac"), (".mp3", "libmp3lame")])
def test_a_sound_file_is_spoken_with_the_transcript_beside_it(run, folder, truth, suffix, codec):
    with av.open(f"take{suffix}", "w") as file:
        stream = file.add_stream(codec, truth.sound.rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(truth.sound.samples[None], format="s16", layout="mono")
        frame.sample_rate = truth.sound.rate
        file.mux([*stream.encode(frame), *stream.encode()])
    Path("take.txt").write_text(TEXT.replace(" ", "\n"))
    speech, warnings = planned(run, file=f"take{suffix}")
    assert [word["text"] for word in speech["words"]] == TEXT[:-1].split() and not warnings


@pytest.mark.parametrize("name", ["absent.wav", "take.bml", ".", "", "x" * 300])
def test_a_recording_that_cannot_be_read_is_a_warning_and_the_rest_plays(run, take, name):
    speech, (warning,) = planned(run, f'<speech ref="{name}">Hello.</speech>')
    assert speech["words"][0]["text"] == "Hello" and (warning["file"], warning["line"]) == ("talk/take.bml", 2)
    nod, (warning,) = planned(run, f'<speech ref="{name}"/><head lexeme="NOD"/>')
    assert nod["type"] == "head" and warning["line"] == 2


def test_a_bad_sound_file_is_an_error_and_no_output_replaces_a_good_one(run, take):
    Path("bad.wav").write_text("RIFF")
    Path("talk/take.txt").write_text(TEXT)
    Path("s.bml").write_text('<bml><speech ref="talk/take.wav"/></bml>')
    assert run("plan bad.wav").err.startswith("bad.wav: ") and run("plan absent.mp3").status == 1
    for line in ("render s.bml -o talk/take.wav", "render talk/take.wav -o talk/take.txt"):
        assert "also an input" in run(line).err


def test_a_recording_is_cached_by_its_content(take, truth, monkeypatch):
    def heard(script):
        with ecakit.Realizer(avatar="mannequin") as realizer:
            realizer.submit(script)
            return [cue.sound for cue in realizer.step(0).frames[0].audio]

    monkeypatch.setenv("ECAKIT_CACHE", "cache")
    monkeypatch.setenv("ECAKIT_SPEECH_CACHE_MB", "9")
    assert heard(take) == [truth.sound]
    take.rename("other.wav")
    half = Sound(truth.sound.samples[:9000], truth.sound.rate)
    take.write_bytes(half.to_wav())
    assert heard(take) == [half]
    monkeypatch.setattr(ecakit_align, "Aligner", None)
    assert heard('<bml><speech ref="other.wav"/></bml>') == [truth.sound]


def follow(realizer, steps):
    return [realizer.step(0.01).frames[0] for _ in range(steps)]


def assert_plays(frames, samples, rate, start):
    cues = [(frame.time - cue.offset, cue.sound.samples) for frame in frames for cue in frame.audio]
    assert np.array_equal(np.concatenate([piece for _, piece in cues]), samples)
    before = np.cumsum([0, *(len(piece) for _, piece in cues[:-1])])
    assert [time for time, _ in cues] == pytest.approx(start + before / rate, abs=1e-6)


@pytest.mark.parametrize(
    ("chunk", "text"), [(0.01, "Many people."), (0.01, "Some people."), (0.01, "Big map."), (0.07, TEXT), (60, TEXT)]
)
def test_pushed_sound_plays_without_gaps_and_the_lips_follow_within_120_ms(realizer, chunk, text):
    with closing(Registry().tts("espeak").factory()) as engine:
        truth = engine.synthesize(SpeechRequest(text, voice="en-us"))
    rate, pause = truth.sound.rate, 0.5
    samples = np.pad(truth.sound.samples, (round(pause * rate), 0))
    frames, pushed = [], 0
    with realizer.stream(rate) as stream:
        while pushed < len(samples) or realizer.busy:
            if pushed <= realizer.time * rate + 1:
                stream.push(samples[pushed : pushed + round(chunk * rate)])
                pushed += round(chunk * rate)
            frames += follow(realizer, 1)
    assert_plays(frames, samples, rate, 0.1)
    mouth = np.array([frame.face[MOUTH].sum() for frame in frames])
    onset = np.flatnonzero(np.abs(samples) > 1000)[0] / rate
    assert onset - 0.1 < frames[np.flatnonzero(mouth > 0.25)[0]].time <= onset + 0.12
    assert mouth.max() > 0.5 and follow(realizer, 50)[-1].face[MOUTH].sum() < 0.01


def test_bytes_floats_and_a_second_stream_follow_in_order(realizer, truth):
    samples, rate = truth.sound.samples[:9000], truth.sound.rate
    with realizer.stream(rate) as stream:
        assert not realizer.busy
        stream.push(samples[:3000].tobytes()[:1001])
        stream.push(samples[:3000].tobytes()[1001:])
        stream.push(samples[3000:6000, None] / 32767)
    with realizer.stream(rate) as stream:
        stream.push(samples[6000:])
    assert realizer.busy
    assert_plays(follow(realizer, 60), samples, rate, 0.1)
    assert not realizer.busy


def test_sound_after_a_pause_plays_at_once_and_an_inaudible_stream_only_moves_the_lips(realizer, truth):
    with realizer.stream(truth.sound.rate, audible=False) as stream:
        for _ in range(2):
            stream.push(truth.sound.samples[:11025])
            assert stream.end == pytest.approx(realizer.time + 0.6)
            frames = follow(realizer, 100)
            assert max(frame.face[MOUTH].sum() for frame in frames) > 0.5 and not any(frame.audio for frame in frames)


def test_a_stream_refuses_what_it_cannot_play(realizer):
    for arguments in ((0,), (16000.5,), ("fast",), (16000, "nobody")):
        with pytest.raises(ecakit.EcakitError):
            realizer.stream(*arguments)
    with realizer.stream(16000) as stream:
        for pcm in ("text", None, 0.5, np.zeros((9, 2)), np.zeros(9, np.int32), [[0.1], []]):
            with pytest.raises(ecakit.EcakitError):
                stream.push(pcm)
        with pytest.raises(ecakit.EcakitError, match="already"):
            realizer.stream(16000)
    with pytest.raises(ecakit.EcakitError, match="closed"):
        stream.push(b"")


def test_the_microphone_needs_a_device_and_no_files(run, monkeypatch):
    monkeypatch.setenv("ECAKIT_AUDIO", "wasapi" if sys.platform != "win32" else "alsa")
    assert run("play --microphone --translator text") == (1, "", "no microphone was found\n")
    assert run("play").status == run("play hello.bml --microphone").status == 2


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_microphone_drives_the_frames_until_ctrl_c():
    command = [sys.executable, "-um", "ecakit", "play", "--microphone", "--translator=text", "--avatar=mannequin"]
    environment = {**os.environ, "ECAKIT_AUDIO": "null"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        reached = any(re.match(r"[1-9]\S* s  ada", line) for line in child.stdout)
        child.send_signal(signal.SIGINT)
        _, err = child.communicate()
    assert reached and child.returncode == 130 and "Traceback" not in err


def test_sound_and_mouth_agree_within_a_frame_in_a_video(tmp_path):
    """The benchmark runs the same for five minutes."""
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "long_video.py"))
    assert benchmark["offsets"](4, tmp_path) == pytest.approx([0, 0], abs=1 / benchmark["FPS"])
