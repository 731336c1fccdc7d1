"""The Python interface for stepping."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ecakit
from ecakit_core.feedback import BlockProgress, Prediction, WarningFeedback

NOD = '<bml id="b1"><head id="h1" lexeme="NOD" start="0.1" end="1"/></bml>'


@pytest.fixture
def realizer():
    with ecakit.Realizer(avatar="mannequin", tts="espeak", seed=1) as realizer:
        yield realizer


def of_kind(kind, step):
    return [message for message in step.feedback if isinstance(message, kind)]


def test_importing_ecakit_and_its_command_is_light():
    code = "import sys, ecakit, ecakit._cli; print({'numpy', 'lxml', 'PIL', 'av', 'pluggy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert set(ecakit.__all__) <= set(dir(ecakit)) and not hasattr(ecakit, "Realiser")


def test_a_script_is_stepped_from_its_start_to_its_end(realizer, folder):
    assert not realizer.busy
    assert realizer.submit(Path("hello.bml")) == ["b1"] and realizer.busy
    steps = [realizer.step(0)]
    while realizer.busy:
        steps.append(realizer.step(1 / 30))
    (frame,) = steps[0].frames
    assert (frame.time, frame.character, frame.rotations.shape, frame.rotations.dtype) == (
        0,
        "ada",
        (54, 4),
        np.float32,
    )
    (prediction,) = of_kind(Prediction, steps[0])
    progress = [(m.sync, m.global_time) for step in steps for m in of_kind(BlockProgress, step)]
    assert progress == [("start", 0), ("end", prediction.global_end)]
    (cue,) = [cue for step in steps for cue in step.frames[0].audio]
    assert cue.sound.duration > 0.3


def test_time_does_not_drift(realizer):
    for _ in range(600):
        step = realizer.step(1 / 60)
    assert realizer.time == step.time == step.frames[0].time == 10


def test_the_same_seed_gives_the_same_frames_whatever_the_steps():
    def pose(seed, steps):
        with ecakit.Realizer(avatar="mannequin", seed=seed) as realizer:
            realizer.submit("Many happy people.")
            frame = [realizer.step(1 / steps) for _ in range(steps)][-1].frames[0]
            return np.concatenate([frame.rotations.ravel(), frame.face])

    assert np.allclose(pose(1, 1), pose(1, 20), atol=1e-5)
    assert not np.allclose(pose(1, 1), pose(2, 1), atol=1e-5)


def test_blocks_without_ids_get_unused_ones(realizer):
    scripts = ['<bml id="block1"/>', "One.", "<bml/><bml/>", "Two.", "<bml/>"]
    ids = [name for script in scripts for name in realizer.submit(script)]
    assert len(set(ids)) == len(ids) == 6


def test_an_interrupted_block_ends_at_once(realizer):
    (block,) = realizer.submit("This sentence will not be finished.")
    realizer.step(0.4)
    realizer.interrupt(block)
    assert not realizer.busy
    step = realizer.step(0.1)
    assert [(m.sync, m.global_time) for m in of_kind(BlockProgress, step)] == [("end", 0.4)]
    assert [cue.stop for cue in step.frames[0].audio] == [True]


def test_malformed_input_raises_and_the_realizer_goes_on(realizer):
    for script in ("<bml><speech></bml>", Path("absent.bml"), b"bytes"):
        with pytest.raises(ecakit.EcakitError):
            realizer.submit(script)
    assert realizer.submit(NOD) == ["b1"] and realizer.busy


def test_lesser_faults_are_warnings_in_the_next_step(realizer):
    speech = '<speech id="s1" xmlns:e="urn:ecakit:bml" e:voice="nobody"><text>Hi.</text></speech>'
    realizer.submit(f'<bml id="b1">\n<juggle id="j1"/>\n{speech}<head id="h1" lexeme="NOD"/></bml>')
    step = realizer.step(0)
    assert [(w.id, w.location.line) for w in of_kind(WarningFeedback, step)] == [("b1:j1", 2), ("b1:s1", 3)]
    assert "h1" in [behavior.id for behavior in of_kind(Prediction, step)[0].behaviors]


def test_a_refused_block_leaves_it_idle(realizer):
    realizer.submit('<bml id="b1"><required><gesture id="g1" lexeme="no-such"/></required></bml>')
    assert not realizer.busy and of_kind(WarningFeedback, realizer.step(0))


@pytest.mark.parametrize("option", ["tts", "voice", "avatar", "compiler", "interpreter", "idle", "scene", "seed"])
def test_a_name_that_does_not_exist_is_an_error_up_front(option):
    with pytest.raises(ecakit.EcakitError, match="nonesuch"):
        ecakit.Realizer(**{"avatar": "mannequin", option: "nonesuch"})


@pytest.mark.parametrize("dt", [-0.1, float("nan"), float("inf")])
def test_time_only_goes_forward(realizer, dt):
    with pytest.raises(ecakit.EcakitError, match="step"):
        realizer.step(dt)
    assert realizer.step(1).time == 1


def test_each_character_has_its_frame_and_its_voice(fixtures):
    with ecakit.Realizer(scene=fixtures / "scene.toml") as realizer:
        for character in ("ann", "bo"):
            realizer.submit("Tomato water.", character=character)
        ann, bo = realizer.step(0).frames
        assert (ann.character, bo.character) == ("ann", "bo") and ann.root[0] < 0 < bo.root[0]
        assert abs(ann.audio[0].sound.duration - bo.audio[0].sound.duration) > 0.005
        with pytest.raises(ecakit.EcakitError, match='did you mean "ann"'):
            realizer.submit("Hi.", character="anne")
    with pytest.raises(ecakit.EcakitError, match="closed"):
        realizer.step(0)
