import numpy as np
import pytest
from pytest import approx

from ecakit_core.rig import FACE, VISEMES
from ecakit_core.speech import SpeechRequest
from ecakit_espeak import ecakit_tts
from performing import bml, perform

LEXEMES = {
    "OBLIQUE_BROWS": ("browInnerUp", "browOuterUpLeft"),
    "RAISE_BROWS": ("browOuterUpLeft", "browDownLeft"),
    "RAISE_LEFT_BROW": ("browOuterUpLeft", "browOuterUpRight"),
    "RAISE_RIGHT_BROW": ("browOuterUpRight", "browOuterUpLeft"),
    "LOWER_BROWS": ("browDownRight", "browInnerUp"),
    "LOWER_LEFT_BROW": ("browDownLeft", "browDownRight"),
    "LOWER_RIGHT_BROW": ("browDownRight", "browDownLeft"),
    "LOWER_MOUTH_CORNERS": ("mouthFrownLeft", "mouthSmileLeft"),
    "LOWER_LEFT_MOUTH_CORNER": ("mouthFrownLeft", "mouthFrownRight"),
    "LOWER_RIGHT_MOUTH_CORNER": ("mouthFrownRight", "mouthFrownLeft"),
    "RAISE_MOUTH_CORNERS": ("mouthSmileRight", "mouthFrownRight"),
    "RAISE_LEFT_MOUTH_CORNER": ("mouthSmileLeft", "mouthSmileRight"),
    "RAISE_RIGHT_MOUTH_CORNER": ("mouthSmileRight", "mouthSmileLeft"),
    "OPEN_MOUTH": ("jawOpen", "mouthClose"),
    "OPEN_LIPS": ("mouthLowerDownLeft", "jawOpen"),
    "WIDEN_EYES": ("eyeWideLeft", "eyeBlinkLeft"),
    "CLOSE_EYES": ("eyeBlinkRight", "eyeWideRight"),
    "joy": ("mouthSmileLeft", "mouthFrownLeft"),
    "sadness": ("mouthFrownLeft", "mouthSmileLeft"),
    "anger": ("browDownLeft", "browInnerUp"),
    "fear": ("mouthStretchLeft", "mouthSmileLeft"),
    "surprise": ("eyeWideLeft", "browDownLeft"),
    "disgust": ("noseSneerLeft", "mouthSmileLeft"),
}
SENTENCES = [
    "Maybe Bob will pump up my big map.",
    "Bumpy, obviously; a submarine's lamp topples improbably, mama.",
    "Put the baby's memo by the upper cupboard, Pam.",
]


def still(script, **more):
    return perform(script, idle="none", **more)


def speech(text):
    return f'<speech id="s"><text>{text}</text></speech>'


@pytest.fixture(scope="module")
def tts():
    engine = ecakit_tts().factory()
    yield engine
    engine.close()


@pytest.mark.parametrize("lexeme", LEXEMES)
def test_each_lexeme_moves_its_own_part_and_lets_go(lexeme):
    take = still(f'<faceLexeme id="f" lexeme="{lexeme}" amount="1"/>')
    moved, unmoved = (take.weight(name) for name in LEXEMES[lexeme])
    assert moved[take.during(take.syncs("f")["attackPeak"], take.syncs("f")["relax"])].min() > 0.5
    assert unmoved.max() == 0
    assert moved[[0, -1]] == approx(0, abs=1e-6)


def test_action_units_take_a_side_and_an_amount():
    take = still('<faceFacs id="f" au="12" side="RIGHT" amount="0.3"/>')
    assert (take.weight("mouthSmileRight").max(), take.weight("mouthSmileLeft").max()) == approx((0.3, 0))


def test_a_face_times_its_parts_as_one_and_overshoots():
    take = still('<face id="f" overshoot="0.5"><lexeme lexeme="RAISE_BROWS"/><facs au="12" amount="0.2"/></face>')
    frames = [take.at(take.syncs("f")[sync]) for sync in ("attackPeak", "relax")]
    assert take.weight("browInnerUp")[frames] == approx([0.75, 0.5], abs=0.01)
    assert take.weight("mouthSmileLeft")[frames] == approx([0.3, 0.2], abs=0.01)


def test_a_face_shift_stays_until_the_next():
    later = [(3, bml('<faceLexeme id="f" lexeme="RAISE_BROWS"/>', "two")), (6, bml('<faceShift id="n"/>', "three"))]
    take = still('<faceShift id="s"><lexeme lexeme="RAISE_MOUTH_CORNERS"/></faceShift>', later=later)
    assert take.weight("mouthSmileLeft")[take.during(0.5, 6)] == approx(0.5)
    assert take.weight("mouthSmileLeft")[-1] == approx(0, abs=1e-6)


@pytest.mark.parametrize("fps", [25, 60])
@pytest.mark.parametrize("text", SENTENCES)
def test_every_p_b_and_m_shuts_the_lips_even_through_a_grin(text, fps, tts):
    take = perform(speech(text) + '<faceLexeme id="f" lexeme="surprise" amount="1" start="0" end="s:end"/>', fps=fps)
    closures = [p for p in tts.synthesize(SpeechRequest(text)).phonemes if p.symbol in ("p", "b", "m")]
    assert len(closures) >= 8
    for phoneme in closures:
        frame = take.at((phoneme.start + phoneme.end) / 2)
        assert take.weight("viseme_PP")[frame] > 0.95
        assert take.weight("jawOpen")[frame] < 0.03


def test_f_and_v_touch_the_teeth(tts):
    text = "Five very fine waffles of love."
    take = perform(speech(text))
    sounds = [p for p in tts.synthesize(SpeechRequest(text)).phonemes if p.symbol in ("f", "v")]
    assert min(take.weight("viseme_FF")[take.during(p.start, p.end)].max() for p in sounds) > 0.8


def test_lips_round_ahead_of_a_rounded_vowel(tts):
    def rounding_in_the_consonant(word):
        text = f"Say {word}."
        (t,) = [p for p in tts.synthesize(SpeechRequest(text)).phonemes if p.symbol == "t"]
        take = still(speech(text))
        return take.weight("viseme_U")[take.at((t.start + t.end) / 2)]

    assert rounding_in_the_consonant("two") > 0.2 > rounding_in_the_consonant("tea") + 0.19


def test_visemes_blend_without_excess_and_rest_in_silence():
    take = perform(speech(" ".join(SENTENCES)) + '<faceLexeme id="f" lexeme="joy" amount="0.8" start="0" end="s:end"/>')
    lips = take.faces[:, [FACE.index(name) for name in VISEMES]]
    assert 0.95 < lips.sum(1).max() <= 1.001
    assert np.abs(np.diff(lips, axis=0)).max() < 0.6
    assert lips[-1].max() < 1e-6
    assert take.weight("mouthSmileLeft")[take.during(1, 5)].min() > 0.35
