"""Lets characters wait, and tells from the frames alone what an onlooker would see them do."""

import os
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

import ecakit
from performing import Take, _registry

FULL = os.environ.get("ECAKIT_TEST_FULL") == "1"


def watch(seconds, fps, later=(), **settings):
    """A take for each character, by id. `later` holds times with a script, or with a function of the realizer."""
    later = sorted(later, key=lambda event: event[0])
    with patch("ecakit._realizer.Registry", _registry):
        realizer = ecakit.Realizer(**{"tts": "espeak", "seed": 1} | settings)
    with realizer:
        steps = []
        for frame in range(round(seconds * fps) + 1):
            steps.append(realizer.step(1 / fps if frame else 0))
            while later and later[0][0] <= realizer.time + 1e-6:
                action = later.pop(0)[1]
                action(realizer) if callable(action) else realizer.submit(action)
        return {
            character.id: Take(
                [SimpleNamespace(time=step.time, frames=step.frames[n:], feedback=step.feedback) for step in steps],
                character.skeleton,
            )
            for n, character in enumerate(realizer.stage.characters)
        }


def onsets(flags):
    return np.flatnonzero(flags[1:] & ~flags[:-1]) + 1


def blinks(take):
    return take.times[onsets(take.weight("eyeBlinkLeft") > 0.5)]


def tilt(take, joint):
    """Degrees by which the left one is higher."""
    line = take.place(f"l_{joint}") - take.place(f"r_{joint}")
    return np.degrees(np.arcsin(line[:, 1] / np.linalg.norm(line, axis=1)))


def arms_down(take):
    hips = take.place("HumanoidRoot")
    left, right = (take.place(f"{side}_wrist") - hips for side in "lr")
    return (np.maximum(left[:, 1], right[:, 1]) < 0.04) & (left[:, 0] - right[:, 0] > 0.33)


def states(take):
    """The frames that show each, for an adult who faces +Z."""
    hips, eyes = take.place("HumanoidRoot"), take.place("l_eyeball_joint")
    left, right = (take.place(f"{side}_wrist") - hips for side in "lr")
    high, low = np.maximum(left[:, 1], right[:, 1]), np.minimum(left[:, 1], right[:, 1])
    apart, elbows = left[:, 0] - right[:, 0], (take.place("l_elbow") - take.place("r_elbow"))[:, 0]
    down, at_head = arms_down(take), high > (eyes - hips)[:, 1] - 0.25
    aside, frowning = np.abs(take.yaw("skullbase")), take.weight("browDownLeft") > 0.3
    toes = np.maximum(*(take.place(f"{side}_midtarsal")[:, 1] for side in "lr"))
    return {
        "attentive": down & (aside < 5) & (take.weight("mouthSmileLeft") > 0.12),
        "at ease": down & (aside > 8) & (aside < 18) & (take.pitch("skullbase") > 4),
        "looking round": down & (aside > 30),
        "hands clasped": (high < 0.13) & (apart < 0.2),
        "thinking": at_head & frowning & (take.weight("browInnerUp") < 0.05),
        "self-touch": at_head & (take.weight("browInnerUp") > 0.4) & (take.weight("jawOpen") < 0.05),
        "arms crossed": (low > 0.13) & (apart < 0),
        "checking the time": (high > 0.2) & (low < 0.04) & ~at_head & (take.pitch("skullbase") > 25),
        "sighing": down & (take.weight("cheekPuff") > 0.2),
        "hands on hips": (low > 0.05) & (elbows > 0.58),
        "tapping a foot": toes > toes[0] + 0.03,
    }


def recurrence(signal, fps, least):
    """The highest autocorrelation at any lag from `least` seconds to a third of the take."""
    centered = signal - signal.mean()
    correlation = np.fft.irfft(np.abs(np.fft.rfft(centered, 2 * len(signal))) ** 2)
    return correlation[round(least * fps) : len(signal) // 3].max() / correlation[0]
