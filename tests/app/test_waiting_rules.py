"""Users' rules for waiting and levels of automatic movement: reading, checking and logging them."""

import asyncio
import shutil

import numpy as np
import pytest

import ecakit
from ecakit._inputs import open_performance
from ecakit._performance import moments
from ecakit._reporter import Reporter
from ecakit._settings import Settings
from ecakit_registry import Registry
from onlooking import arms_down, states, watch

SCENE = '[characters.ada]\nwaiting = "rules.toml"\n'


@pytest.fixture
def scene(folder, fixtures):
    shutil.copy(fixtures / "waiting-1.toml", folder / "rules.toml")
    (folder / "scene.toml").write_text(SCENE)
    return folder / "scene.toml"


def test_the_frozen_rules_replace_the_built_in_states(run, scene):
    assert run("check rules.toml scene.toml").status == 0
    take = watch(70, 4, scene=scene)["ada"]
    seen = states(take)
    assert seen["arms crossed"][take.times < 7].any()
    assert take.times[seen["sighing"]].min() > 20
    assert arms_down(take)[take.times > 45].all()


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ("version = 2\ncalm = 1", "rules.toml:1: these rules are version 2"),
        (
            'calm = 1\n[states.a]\ngesture = "sihg"',
            'rules.toml:2: in [states.a]: no gesture "sihg"; did you mean "sigh"',
        ),
        ('[states.a]\npose = "ARMS_CROSED"', 'did you mean "ARMS_CROSSED"'),
        ('[states.a]\npose = "nod"', '"nod" moves no arm'),
        ('[states.a]\nface = "JOI"', 'did you mean "JOY"'),
        ('[states.a]\nlook = "lef"', 'rules.toml:2: no direction "lef"'),
        ('[states.a]\nlook = "source"', "name the event"),
        ('[states.a]\non = "aproach"', 'did you mean "approach"'),
        ("[states.a]\nseconds = 0", "rules.toml:2: seconds must be from 1 to 600"),
        ("[states.a]\nwieght = 1", 'did you mean "weight"'),
        ("[events]\nspeech = 2", "rules.toml:2: speech must be from 0 to 1"),
    ],
)
def test_check_names_a_fault_in_rules_alone_and_in_a_scene(run, scene, rules, problem):
    (scene.parent / "rules.toml").write_text(rules)
    for file in ("rules.toml", "scene.toml"):
        result = run(f"check {file}")
        assert result.status == 1
        assert problem in result.out


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ("liveliness = { swai = 0 }", 'did you mean "sway"'),
        ("liveliness = { sway = 2 }", "scene.toml:2: sway must be from 0 to 1"),
        ("idle = { sway = 0 }", "levels go in liveliness"),
        ('waiting = "absent.toml"', "scene.toml:2: there is no file"),
    ],
)
def test_check_names_a_fault_in_a_character(run, scene, setting, problem):
    scene.write_text(f"[characters.ada]\n{setting}")
    assert problem in run("check scene.toml").out


@pytest.mark.parametrize(
    ("idle", "problem"),
    [("blnk=1", 'did you mean "blink"'), ("sway=2", "from 0 to 1"), ("sway", "sway=0.5"), ("calm", "natural")],
)
def test_wrong_levels_are_refused(run, idle, problem):
    assert run(f"plan hello.bml --idle {idle}").status == 2
    with pytest.raises(ecakit.EcakitError, match=problem):
        ecakit.Realizer(idle=idle)


def test_a_log_replays_with_its_rules_and_levels(scene):
    (scene.parent / "rules.toml").write_text('[states.glad]\non = "emit"\nface = "JOY"\nseconds = 1')

    async def session():
        options = {"scene": scene, "avatar": "mannequin", "idle": "sway=0.3,weight=0", "tts": "espeak"}
        async with ecakit.Live(**options, log="log.jsonl") as live:
            frames, smiled = list(live.snapshot()), asyncio.Event()
            live.subscribe(lambda step: frames.extend(step.frames))
            live.subscribe(lambda step: step.time > 0.5 and smiled.set())
            await live.submit('<bml id="b" xmlns:ecakit="urn:ecakit:bml"><ecakit:emit id="e"><x/></ecakit:emit></bml>')
            await smiled.wait()
        return frames

    lived = asyncio.run(asyncio.wait_for(session(), 60))
    (scene.parent / "rules.toml").unlink()
    replay = open_performance([scene.parent / "log.jsonl"], Settings(), Registry(), Reporter())
    for frame, (_, (again,)) in zip(lived, moments(replay, 60), strict=True):
        assert np.array_equal(frame.rotations, again.rotations)
        assert np.array_equal(frame.face, again.face)
