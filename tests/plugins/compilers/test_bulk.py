"""Solving in bulk and ahead saves work, and changes no frame."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from ecakit import Realizer
from ecakit_core import rotation
from ecakit_motor import _animator
from ecakit_motor._curve import Curve, ease
from ecakit_motor._kernels import turns
from ecakit_motor._kernels.blocks import product

CROWD, FRAMES = 12, 200
SCRIPTS = ('<gesture lexeme="wave"/>', '<gaze target="3 1 2"/>', '<head lexeme="NOD"/>')


@pytest.mark.parametrize("shape", [(), (1,), (7, 2), (5000,)])
def test_the_kernels_rotations_are_the_cores(shape):
    random = np.random.default_rng(1)
    first, second = rotation.unit(random.normal(size=(2, *shape, 4)))
    vectors, angles = random.normal(size=(*shape, 3)), random.uniform(-4, 4, (3, *shape))
    axes, mount = rotation.unit(random.normal(size=(3, 3))), rotation.unit(random.normal(size=4))
    pairs = [
        (turns.multiply(first, second), rotation.multiply(first, second)),
        (turns.relative(mount, second), rotation.multiply(rotation.inverse(mount), second)),
        (turns.rotate(first, vectors), rotation.rotate(first, vectors)),
        (turns.Gimbal(*axes, mount=mount)(*angles), rotation.multiply(mount, *map(rotation.about, axes, angles))),
    ]
    for found, expected in pairs:
        np.testing.assert_allclose(found, expected, atol=1e-12, strict=True)


def test_a_product_in_blocks_is_the_whole_product():
    left, right = np.random.default_rng(1).normal(size=(2, 101, 101))
    np.testing.assert_allclose(product(left, right), left @ right, atol=1e-12)


def test_a_curve_is_the_sum_of_its_steps_whatever_it_has_forgotten():
    random = np.random.default_rng(1)
    starts, lengths, changes = random.uniform(0, 9, 90), random.exponential(0.5, 90), random.normal(size=(90, 3))
    curve = Curve(np.ones(3))
    for start, length, change in zip(starts, lengths, changes, strict=True):
        curve.step(start, start + length, change)
    for now in (0, 2.5, 7, 30):
        times = now + np.arange(300) / 60
        curve.forget(now)
        assert curve.at(times) == approx(1 + ease((times[:, None] - starts) / lengths) @ changes, abs=1e-9)


def crowd(folder, *, steady):
    """The rotations of a crowd that is asked and interrupted. Frames that come unsteadily are solved one by one."""
    scene = folder / "crowd.toml"
    scene.write_text("".join(f"[characters.c{n}]\nposition = [{2 * n}, 0, 0]\n" for n in range(CROWD)))
    rotations = []
    with Realizer(scene=scene, seed=1) as realizer:
        for frame in range(FRAMES):
            if frame % 20 == 0:
                realizer.submit(f"<bml>{SCRIPTS[frame % 3]}</bml>", f"c{frame // 20}")
            if frame == 90:
                realizer.interrupt()
            step = realizer.step((frame + 1) / 60 + (0 if steady else frame % 2 * 1e-8) - realizer.time)
            rotations.append([each.rotations for each in step.frames])
    return np.array(rotations)


def test_a_crowd_is_solved_in_few_small_calls_to_the_same_frames(tmp_path, monkeypatch):
    calls, solve = [], _animator.solve_poses
    monkeypatch.setattr(_animator, "solve_poses", lambda rows, *more: calls.append(len(rows)) or solve(rows, *more))
    ahead = crowd(tmp_path, steady=True)
    assert len(calls) < FRAMES / 4
    assert max(calls) < 400
    assert sum(calls) < 2 * CROWD * FRAMES
    calls.clear()
    assert np.abs(ahead - crowd(tmp_path, steady=False)).max() < 1e-5
    assert calls == [CROWD] * FRAMES
    assert np.ptp(ahead, axis=0).max() > 0.3


def test_the_benchmark_runs_and_its_characters_move():
    script = Path(__file__).parents[3] / "benchmarks" / "speed.py"
    done = subprocess.run([sys.executable, script, "2", "--alone"], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[1].split()[:2] == ["ecakit", "2"]
