"""Our walk's hip, knee and ankle angles over the gait cycle, against a captured walk.

    python benchmarks/gait.py WALK.bvh [AVATAR...]

A cycle runs from one heel strike to the same foot's next, found as the ankle's farthest place ahead of the pelvis.
Only straight cycles near the capture's top speed count. Each avatar walks at the same Froude number.
"""

import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ecakit
from ecakit_avatar.clips import load_clip
from ecakit_core.rig import JOINT_INDEX, Skeleton

FPS = 120
GRAVITY = 9.81
PHASES = np.linspace(0, 1, 51)
JOINTS = ("hip", "knee", "ankle")
STEADY = 0.85  # Of the fastest cycle's speed.
FLAT = (PHASES > 0.15) & (PHASES < 0.3)  # When the foot is flat on the floor, by which its pitch is zeroed.


class Cycle(NamedTuple):
    """Lengths are in legs. `angles` (3, phases) are degrees: the thigh from plumb, and the others' flexion."""

    angles: np.ndarray
    froude: float
    stride: float
    bob: float


def leg_of(skeleton: Skeleton) -> float:
    return float(np.linalg.norm(skeleton.offsets[[JOINT_INDEX["l_knee"], JOINT_INDEX["l_ankle"]]], axis=-1).sum())


def cycles(skeleton: Skeleton, rotations: np.ndarray, root: np.ndarray, rate: float) -> list[Cycle]:
    places, leg, found = skeleton.pose(rotations.astype(float), root)[1], leg_of(skeleton), []
    reach = round(0.3 * rate)
    padded = np.pad(root, ((reach, reach), (0, 0)), "edge")
    heading = (padded[2 * reach :] - padded[: -2 * reach]) * [1, 0, 1]
    heading /= np.maximum(np.linalg.norm(heading, axis=-1, keepdims=True), 1e-9)
    for side in "lr":
        chain = places[:, [JOINT_INDEX[f"{side}_{joint}"] for joint in (*JOINTS, "midtarsal")]]
        ahead, bones = ((chain[:, 2] - root) * heading).sum(-1), np.diff(chain, axis=1)
        thigh, shin, foot = np.degrees(np.arctan2((bones * heading[:, None]).sum(-1), -bones[..., 1]).T)
        peaks = [n for n in range(reach, len(root) - reach) if ahead[n] == ahead[n - reach : n + reach].max()]
        for first, last in pairwise(n for n in peaks if ahead[n] > 0.15 * leg):
            rows, frames = first + PHASES * (last - first), np.arange(len(root))
            hip, shank, sole = (np.interp(rows, frames, angle) for angle in (thigh, shin, foot))
            angles = np.array([hip, hip - shank, sole - sole[FLAT].mean() - shank])
            stride = float(np.linalg.norm(root[last] - root[first]))
            froude = stride * rate / (last - first) / np.sqrt(GRAVITY * leg)
            if heading[first] @ heading[last] > 0.95:
                found.append(Cycle(angles, froude, stride / leg, float(np.ptp(root[first:last, 1])) / leg))
    return [each for each in found if each.froude > STEADY * max(other.froude for other in found)]


def walked(avatar: str, froude: float) -> list[Cycle]:
    with ecakit.Realizer(avatar=avatar, tts="espeak", idle="none") as realizer:
        skeleton = realizer.stage.characters[0].skeleton
        speed = froude * np.sqrt(GRAVITY * leg_of(skeleton))
        realizer.submit(
            '<bml id="b" xmlns:ecakit="urn:ecakit:bml">'
            f'<locomotion id="l" target="0 0 {8 * speed:.2f}" ecakit:speed="{speed:.3f}"/></bml>'
        )
        frames = [realizer.step(1 / FPS).frames[0] for _ in range(8 * FPS)][FPS:-FPS]
    return cycles(
        skeleton, np.array([each.rotations for each in frames]), np.array([each.root for each in frames]), FPS
    )


def mean(found: list[Cycle]) -> Cycle:
    angles, froude, stride, bob = (np.mean(column, 0) for column in zip(*found, strict=True))
    return Cycle(angles, float(froude), float(stride), float(bob))


def describe(name: str, found: list[Cycle], captured: Cycle) -> None:
    cycle = mean(found)
    print(f"{name}: {len(found)} cycles, Froude {cycle.froude:.2f}, stride {cycle.stride:.2f}, bob {cycle.bob:.3f}")
    for joint, ours, theirs in zip(JOINTS, cycle.angles, captured.angles, strict=True):
        gap, likeness = ours - theirs, np.corrcoef(ours, theirs)[0, 1]
        tenths = " ".join(f"{angle:4.0f}" for angle in ours[:-1:5])
        print(f"  {joint:6}{ours.min():4.0f} to {ours.max():3.0f}  offset {gap.mean():3.0f}", end="")
        print(f"  rms about that {gap.std():4.1f}  r {likeness:.2f}  by tenths {tenths}")


def main(path: str, *avatars: str) -> None:
    clip = load_clip(Path(path))
    captured = cycles(clip.skeleton, clip.rotations, clip.root, clip.rate)
    if not captured:
        sys.exit(f"{path}: there is no whole cycle of straight walking")
    describe("capture", captured, mean(captured))
    for avatar in avatars or ("zoe", "ada", "ben"):
        describe(avatar, walked(avatar, mean(captured).froude), mean(captured))


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
