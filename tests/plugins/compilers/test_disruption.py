"""Whatever is done to blocks, and whenever, the feedback is whole, the lips work and the motion is human."""

import contextlib
import gc
import random
import runpy
from collections import Counter

import numpy as np
import pytest

import ecakit
from directing import SHORT, Scene, block
from ecakit_core.errors import InputError
from ecakit_core.feedback import BlockProgress, Prediction, SyncProgress, WordProgress
from ecakit_core.rig import VISEMES
from performing import ROOT, Take, needs_shared

PARTS = (
    SHORT,
    '<speech id="s" start="0.3"><text>One, <sync id="w"/>two more.</text></speech>',
    '<gesture id="g" lexeme="BEAT" stroke="s:w"/>',
    '<gesture id="g" lexeme="offer" bmla:priority="120"/>',
    '<gaze id="z" target="bluebox"/>',
    '<faceLexeme id="f" lexeme="OPEN_MOUTH" start="{other}:s:w"/>',
    '<head id="h" lexeme="NOD" stroke="anticipators:user:pause"/>',
    '<bmla:interrupt id="i" target="{other}" start="0.4"/>',
    '<bmla:interrupt id="i" target="{other}" include="s" start="0.2"/>',
    '<bmla:activate id="a" target="{other}" start="0.1"/>',
    '<bmla:parametervaluechange id="v" target="{other}:s" paramId="volume" start="0.1" end="0.5">'
    '<bmla:trajectory targetValue="40"/></bmla:parametervaluechange>',
)
ATTRIBUTES = (
    *("", 'composition="APPEND"', 'composition="APPEND"', 'composition="REPLACE"', 'bmla:preplan="true"'),
    *(f'bmla:{name}="{{other}}"' for name in ("appendAfter", "chunkAfter", "chunkAfter", "interrupt", "onStart")),
    *('bmla:prependBefore="{other}"', 'bmla:chunkBefore="{other}" composition="APPEND"'),
)


def disrupt(scene, dice, names):
    other = dice.choice(names[-4:])
    body = "".join(
        {part.split('"')[1]: part for part in [PARTS[0], *dice.sample(PARTS, 3)][dice.randrange(2) :]}.values()
    )
    behavior, time = dice.choice("sgzh"), scene.time + dice.uniform(0, 2)
    if dice.random() < 0.4:
        names.append(f"b{len(names)}")
        script = block(names[-1], body, dice.choice(ATTRIBUTES)).format(other=other)
        scene.submit(script, priority=dice.choice([None, None, None, 1, 2, -1]))
        return
    requests = [
        *[(scene.pause, other), (scene.resume, other), (scene.resume, other), (scene.pause,), (scene.resume,)] * 2,
        *[(scene.interrupt, other), (scene.interrupt, other, behavior), (scene.activate, other)] * 2,
        *[(scene.amend, block(other, body).format(other=dice.choice(names)))] * 4,
        *[(scene.retime, other, behavior, dice.choice(["start", "stroke", "relax", "end"]), time)] * 4,
        (scene.anticipate, "user", "pause", time),
        (scene.interrupt,),
    ]
    request, *arguments = dice.choice(requests)
    with contextlib.suppress(InputError):
        request(*arguments)


@pytest.mark.parametrize("seed", range(6))
def test_every_block_starts_and_ends_once_and_the_next_utterance_has_lips(seed):
    scene, dice, names = Scene(block("b0", SHORT), fps=25), random.Random(seed), ["b0"]
    for _ in range(40):
        disrupt(scene, dice, names)
        scene.steps.append(scene.step(dice.choice([0, 0.02, 0.2, 0.7])))
    if seed % 2:
        scene.resume()
        scene.steps += [scene.step(20) for _ in range(5)]
        assert not scene.busy
    scene.submit(block("last", SHORT, 'composition="REPLACE"'))
    first = len(scene.steps)
    take = scene.play().play(0.4).take
    refused = {warning.id for warning in take.warnings if "the block is left out" in warning.message}
    for name in {*names, "last"} - refused:
        assert scene.span(name) == pytest.approx(scene.predicted(name), abs=1e-6)
        own = scene.told(BlockProgress | SyncProgress | WordProgress, name)
        assert [type(own[0]), type(own[-1])] == [BlockProgress, BlockProgress]
        ends = Counter((each.behavior, each.sync) for each in scene.told(SyncProgress, name))
        assert all(count == ends[behavior, "end"] for (behavior, sync), count in ends.items() if sync == "start")
    assert np.diff([each.global_time for each in scene.told(BlockProgress | SyncProgress | WordProgress)]).min() > -1e-6
    assert scene.words("last") == "Mind the map"
    assert take.weight("viseme_PP")[first + 8 :].max() > 0.9 and take.weight("viseme_aa")[first + 3 :].max() > 0.4
    assert max(take.weight(name)[-1] for name in VISEMES) < 1e-6
    stops = {cue.name: time for time, cue in scene.cues() if cue.stop}
    sounds = [(time - cue.offset, cue) for time, cue in scene.cues() if cue.sound]
    replaced = scene.span("last")[0]
    assert all(cue.name in stops for start, cue in sounds[:-1] if start + cue.sound.duration > replaced + 1e-3)


@needs_shared
def test_the_motion_around_interruptions_is_human():
    interrupted = runpy.run_path(ROOT / "benchmarks" / "interruptions.py")["interrupted"]
    with ecakit.Realizer(tts="espeak", seed=1) as realizer:
        skeleton = realizer.stage.characters[0].skeleton
        faults = {seed: Take(interrupted(realizer, seed), skeleton).faults() for seed in range(40)}
    assert not {seed: found for seed, found in faults.items() if found}


def test_an_endless_run_of_chunks_keeps_no_more_and_more():
    scene, counts = Scene(), []
    for number in range(1, 401):
        scene.submit(block(f"c{number}", '<wait id="w" duration="1"/>', f'bmla:chunkAfter="c{number - 1}"'))
        scene.anticipate(f"a{number}", "next", scene.time)
        if number % 10 == 0:
            assert sum(isinstance(each, Prediction) for each in scene.step(20).feedback) == 10
        if number in (300, 400):
            gc.collect()
            counts.append(len(gc.get_objects()))
    assert counts[1] - counts[0] < 50
