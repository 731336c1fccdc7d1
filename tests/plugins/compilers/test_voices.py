"""The compiler's side of any voice: other languages, viseme maps, accents in the sound, and streams."""

import numpy as np
import pytest
from pytest import approx

from ecakit_avatar import load_skeleton
from ecakit_core.behavior import Block, Speech
from ecakit_core.plugin import CompilerSettings
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX, VISEMES
from ecakit_core.speech import Phoneme, Sound, SpeechRequest, Utterance
from ecakit_core.stage import Character, Stage
from ecakit_espeak import ecakit_tts
from ecakit_motor import ecakit_compiler

RATE = 16000
LIPS = [FACE_INDEX[name] for name in VISEMES]


def compiler(**settings):
    stage = Stage((Character("a", load_skeleton("mannequin")[1]),))
    return ecakit_compiler().factory(stage, CompilerSettings(**settings))


def frames(motor, seconds):
    return [(motor.advance(n / 100), motor.frames()[0])[1] for n in range(round(seconds * 100))]


def speak(utterance, **settings):
    motor = compiler(**settings)
    (job,) = motor.submit(Block("b", (Speech(id="s", text="x"),)))
    motor.deliver(job, utterance)
    return frames(motor, utterance.sound.duration)


def silent(*symbols, each=0.2):
    phonemes = tuple(Phoneme(symbol, n * each, (n + 1) * each) for n, symbol in enumerate(symbols))
    return Utterance(Sound(np.zeros(round(each * len(symbols) * RATE), np.int16), RATE), (), phonemes)


def shapes(utterance, **settings):
    faces = speak(utterance, idle="none", **settings)
    return [VISEMES[faces[round(50 * (p.start + p.end))].face[LIPS].argmax()][7:] for p in utterance.phonemes]


def test_marks_on_a_symbol_change_no_shape():
    assert shapes(silent("pʰ", "ã", "t͡ʃ", "yː", "mʲ", "ø", "ç")) == ["PP", "aa", "CH", "U", "PP", "O", "SS"]


def test_every_sound_of_every_espeak_language_shapes_the_lips():
    tts, symbols = ecakit_tts().factory(), set()
    # One of its dictionaries crashes on numbers.
    for voice in {voice.language: voice.name for voice in tts.voices() if voice.language != "kl"}.values():
        utterance = tts.synthesize(SpeechRequest("1 2 3 4 5 6 7 8 9 10 abcdefg hijk lmnop qrs tuv wxyz", voice=voice))
        symbols |= {phoneme.symbol for phoneme in utterance.phonemes}
    tts.close()
    # These are made in the throat, with the lips in the next vowel's shape.
    symbols = sorted(symbol for symbol in symbols if symbol[0] not in "hɦʔ")
    assert len(symbols) > 150
    spaced = silent(*symbols)
    spaced = Utterance(spaced.sound, (), tuple(Phoneme(p.symbol, p.start, p.end - 0.1) for p in spaced.phonemes))
    faces = speak(spaced, idle="none")
    assert [p.symbol for p in spaced.phonemes if faces[round(100 * p.start) + 4].face[LIPS].max() < 0.2] == []


def test_a_character_can_have_its_own_visemes():
    own = {"a": {"f": "viseme_PP", "ɑ": "viseme_O"}}
    assert shapes(silent("f", "ɑ", "v"), visemes=own) == ["PP", "O", "FF"]
    assert shapes(silent("f", "ɑ", "v")) == ["FF", "aa", "FF"]


@pytest.mark.parametrize(("louder", "higher"), [(3, 1), (1, 1.45)], ids=["loudness", "pitch"])
def test_an_accent_in_the_sound_moves_the_head_and_brows(louder, higher):
    def hum(accented):
        times = np.arange(4 * RATE) / RATE
        accent = accented * np.exp(-(((times - 2) / 0.12) ** 2))
        wave = np.sin(2 * np.pi * np.cumsum(130 * (1 + (higher - 1) * accent)) / RATE) * (1 + (louder - 1) * accent)
        return speak(Utterance(Sound((4000 * wave).astype(np.int16), RATE), (), (Phoneme("ɑ", 0, 4),)))

    flat, accented = hum(False), hum(True)
    skull = JOINT_INDEX["skullbase"]
    nod = np.array([a.rotations[skull, 0] - b.rotations[skull, 0] for a, b in zip(accented, flat, strict=True)])
    assert nod.argmax() == approx(200, abs=5)
    assert 1 < np.degrees(2 * nod.max()) < 4
    assert accented[200].face[FACE_INDEX["browInnerUp"]] > 0.05 > max(f.face[FACE_INDEX["browInnerUp"]] for f in flat)


@pytest.mark.parametrize("audible", [True, False])
def test_a_stream_plays_piece_by_piece(audible):
    motor = compiler(idle="none")
    for n, symbol in enumerate("ɑ" * 10 + "m" * 5 + "u" * 10):
        motor.stream("a", 0.1 + 0.02 * n, silent(symbol, each=0.02), audible=audible)
    shown = frames(motor, 1)
    assert [VISEMES[shown[n].face[LIPS].argmax()] for n in (25, 35, 55)] == ["viseme_aa", "viseme_PP", "viseme_U"]
    assert shown[-1].face[LIPS].max() < 1e-6
    starts = [frame.time - cue.offset for frame in shown for cue in frame.audio]
    assert starts == approx([0.1 + 0.02 * n for n in range(25)] if audible else [])
