"""Objects that a program changes while the characters go on, and blocks that are timed by later ones."""

import asyncio
import gc
import json

import numpy as np
import pytest

import ecakit
from ecakit._recording import Recording
from ecakit._refitting import refitted
from ecakit._scene import read_scene
from ecakit._server.translators import Translator
from ecakit_core.col import Decoder
from ecakit_core.errors import InputError
from ecakit_core.feedback import BlockProgress, BlockStatus, Emission, Prediction, SyncProgress, WarningFeedback
from ecakit_core.frame import Event, Frame
from ecakit_core.rig import JOINT_INDEX, Skeleton
from ecakit_core.stage import Grip

ROOM = """
[characters.ada]
[characters.ben]
avatar = "mannequin"
position = [1.2, 0, 0]
[objects.lamp]
position = [-1, 1, 1]
"""
SAY = '<bml id="say" {}><speech id="s">One two three four five six.</speech></bml>'
PAUSE = '<bml><wait duration="0.2"/></bml>'
ADA = '<bml id="a" characterId="ada"><speech id="s" start="b:s:{}">Fine.</speech></bml>'
BEN = '<bml id="b" characterId="ben"><speech id="s" {}>How are you?</speech></bml>'


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room.toml").write_text(ROOM)
    return tmp_path / "room.toml"


@pytest.fixture
def realizer(room):
    with ecakit.Realizer(tts="espeak", scene=room, avatar="mannequin") as opened:
        opened.step(0)
        yield opened


def poses(steps, name):
    return [pose for step in steps for frame in step.frames for pose in frame.objects if pose.id == name]


def heard(steps, kind):
    return [message for step in steps for message in step.feedback if isinstance(message, kind)]


def sync_times(messages):
    return {(m.block, m.sync): m.global_time for m in messages if isinstance(m, SyncProgress)}


def test_a_scene_gives_facing_visibility_and_grips(tmp_path):
    text = "[objects.cup]\nposition = [0, 1, 0]\nfacing = 30\nvisible = false\n"
    (tmp_path / "s.toml").write_text(text + "[objects.cup.grips.handle]\nposition = [0.05, 0, 0]\npalm = [-2, 0, 0]")
    (cup,) = read_scene(tmp_path / "s.toml").objects
    assert (cup.facing, cup.visible, cup.grips) == (30, False, (Grip("handle", (0.05, 0, 0), (-1, 0, 0)),))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('visible = "no"', "true or false"),
        ("grips = [1]", r"\[objects.cup.grips.NAME\]"),
        ("grips.top = {palm = [0, 1, 0]}", "needs a position"),
        ("grips.top = {position = [0, 0, 0], palm = [0, 0, 0]}", "all zeros"),
        ('model = "s.toml"', "s.toml"),
    ],
)
def test_a_faulty_object_is_named_with_its_line(tmp_path, line, cause):
    (tmp_path / "s.toml").write_text(f"[objects.cup]\nposition = [0, 1, 0]\n{line}")
    with pytest.raises(InputError, match=cause) as fault:
        read_scene(tmp_path / "s.toml")
    assert fault.value.location.line == 3


@pytest.mark.parametrize(
    ("size", "expected"), [("", (2, 1, 4)), ("size = 2", (1, 0.5, 2)), ("size = [1, 1, 1]", (1,) * 3)]
)
def test_a_model_keeps_its_proportions_unless_three_sizes_are_given(tmp_path, size, expected):
    wedge = '<IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="0 0 0, 2 0 0, 0 1 4"/></IndexedFaceSet>'
    (tmp_path / "wedge.x3d").write_text(f"<X3D><Scene><Shape>{wedge}</Shape></Scene></X3D>")
    (tmp_path / "s.toml").write_text(f'[objects.wedge]\nposition = [0, 1, 0]\nmodel = "wedge.x3d"\n{size}')
    (wedge,) = read_scene(tmp_path / "s.toml").objects
    assert wedge.size == pytest.approx(expected)
    assert wedge.model == str(tmp_path / "wedge.x3d")


def test_an_object_is_added_moved_and_hidden_in_the_next_frame(realizer):
    realizer.add_object("ball", np.array([0, 1, 1]), shape="sphere", size=0.2, color="navy")
    realizer.move_object("Ball", (1, 1, 1))
    (pose,) = poses([step := realizer.step(0)], "ball")
    assert (pose.position, pose.looks.shape, pose.looks.color) == ((1, 1, 1), "sphere", (0, 0, 128 / 255))
    assert not step.feedback
    realizer.hide_object("ball")
    assert not poses([realizer.step(0.1)], "ball")[0].visible
    realizer.show_object("ball")
    assert poses([realizer.step(0.1)], "ball")[0].visible


def test_a_move_goes_on_through_whatever_the_blocks_do_and_delays_none(realizer):
    realizer.move_object("lamp", (1, 1, 1), seconds=1)
    assert not realizer.busy
    realizer.submit(SAY.format('composition="APPEND"'), priority=3)
    steps = [realizer.step(0.1) for _ in range(3)]
    assert heard(steps, BlockProgress)[0].global_time == 0
    assert not heard(steps, BlockStatus)
    for upset in (realizer.pause, realizer.interrupt, lambda: realizer.submit(SAY.format('composition="REPLACE"'))):
        upset()
        steps += [realizer.step(0.1) for _ in range(3)]
    across = [pose.position[0] for pose in poses(steps, "lamp")]
    assert len(across) == 10
    assert across == sorted(across)
    assert (across[4], across[-1]) == pytest.approx((0, 1))


def test_a_tracker_leaves_nothing_behind_and_keeps_ended_blocks_in_mind(realizer):
    def track(seconds):
        for _ in range(30 * seconds):
            realizer.move_object("lamp", (np.sin(realizer.time), 1, 1))
            assert not realizer.step(1 / 30).feedback
        gc.collect()
        return len(gc.get_objects())

    realizer.submit('<bml id="first"><wait id="w" duration="0"/></bml>')
    realizer.step(0)
    early = track(3)
    assert track(7) - early < 210  # Less than one for each call.
    realizer.submit('<bml id="next"><wait id="w" duration="0" start="first:w:end+11"/></bml>')
    assert not heard([realizer.step(0)], WarningFeedback)


@pytest.mark.parametrize(
    ("method", "arguments", "options", "cause"),
    [
        ("add_object", ("Ben", (0, 0, 0)), {}, "already a character"),
        ("add_object", ("1 2 3", (0, 0, 0)), {}, "needs a letter"),
        ("add_object", (None, (0, 0, 0)), {}, "name"),
        ("add_object", ("a", "0 0 0"), {}, "three numbers"),
        ("add_object", ("a", (0, 0, 0)), {"size": 0}, "size"),
        ("add_object", ("a", (0, 0, 0)), {"shape": "spere"}, "sphere"),
        ("add_object", ("a", (0, 0, 0)), {"color": (255, 0, 0)}, "from 0 to 1"),
        ("move_object", ("lamb", (0, 0, 0)), {}, "lamp"),
        ("move_object", ("lamp", (0, float("nan"), 0)), {}, "three numbers"),
        ("move_object", ("lamp", (0, 0, 0), -1), {}, "seconds"),
        ("hide_object", ("ada",), {}, "no object"),
    ],
)
def test_bad_arguments_are_refused(realizer, method, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(realizer, method)(*arguments, **options)


def test_text_points_at_an_added_object_but_not_at_a_hidden_one(realizer):
    realizer.add_object("globe", (0.6, 1.2, 0.8))
    realizer.hide_object("lamp")
    for text, points in (("Look at the globe.", True), ("Look at the lamp.", False), ("[point globe] There.", True)):
        realizer.interrupt()
        realizer.step(2)
        realizer.submit(text)
        steps = [realizer.step(0)]
        assert not heard(steps, WarningFeedback)
        assert any(b.kind == "pointing" for each in heard(steps, Prediction) for b in each.behaviors) == points


def test_a_block_may_be_timed_by_another_character_s_later_in_the_script(realizer):
    realizer.submit(ADA.format("end+0.5") + BEN.format(""))
    step = realizer.step(5)
    times = sync_times(step.feedback)
    assert not heard([step], WarningFeedback)
    assert times["a", "start"] == pytest.approx(times["b", "end"] + 0.5)


def test_blocks_that_wait_for_each_other_are_named_and_still_end(realizer):
    realizer.submit(ADA.format("end") + BEN.format('start="a:s:end"'))
    step = realizer.step(5)
    assert any("in a circle" in each.message and '"b"' in each.message for each in heard([step], WarningFeedback))
    assert not realizer.busy


def test_live_commands_reach_a_late_translator_the_log_and_its_replay(room, tmp_path):
    log, big = tmp_path / "log.jsonl", "x" * 40_000
    emits = f'<emit><Door Open="1"/></emit><emit>{big}</emit><emit>{big}</emit>'

    async def session():
        async with ecakit.Live(tts="espeak", scene=room, avatar="mannequin", fps=30, log=log) as live:
            feedback = []
            live.subscribe(lambda step: feedback.extend(step.feedback))
            added = {"do": "add_object", "name": "ball", "position": [0, 1, 1], "size": 0.3}
            assert (await live.command(added))["kind"] == "reply"
            assert "model" in (await live.command(added | {"model": "room.toml"}))["message"]
            assert not (await live.command({"do": "check", "script": "[point ball] There."}))["problems"]
            await live.say(PAUSE)
            live.move_object("ball", np.array([1, 1, 1], np.float32), 0.1)
            live.hide_object("lamp")
            await live.say(PAUSE)
            late = Translator(live, "binary")
            live.subscribe(late.take)
            await live.say(ADA.format("start") + BEN.format("") + f'<bml id="e">{emits}</bml>')
            await live.say(PAUSE)
            return feedback, b"".join(late._due(True))

    feedback, sent = asyncio.run(session())
    times = sync_times(feedback)
    assert not [each for each in feedback if isinstance(each, WarningFeedback)]
    assert times["a", "start"] == pytest.approx(times["b", "start"])
    frames = [each for each in Decoder().feed(sent) if isinstance(each, Frame)]
    first = {pose.id: pose for pose in frames[0].objects}
    assert first["ball"].position == pytest.approx((1, 1, 1))
    assert not first["lamp"].visible
    assert first["ball"].looks.size == pytest.approx((0.3,) * 3)
    data = ['<Door Open="1"/>', big, big]
    assert [event for frame in frames for event in frame.events] == [Event("emit", each) for each in data]
    assert [each.data for each in feedback if isinstance(each, Emission)] == data

    ecakit.render(log, tmp_path / "again.col", plan=tmp_path / "plan.json")
    assert [each["data"] for each in json.loads((tmp_path / "plan.json").read_text())["emissions"]] == data
    recording = Recording(tmp_path / "again.col")
    recording.advance(recording.duration)
    last = {pose.id: pose for frame in recording.frames() for pose in frame.objects}
    assert last["ball"].position == pytest.approx((1, 1, 1))
    assert not last["lamp"].visible
    assert last["ball"].looks.size == pytest.approx((0.3,) * 3)


def test_what_is_held_stays_in_the_hand_with_one_warning_and_on_another_body(realizer):
    realizer.add_object("cup", (-0.2, 1.1, 0.35), size=0.07)
    realizer.submit("[take cup right]")
    realizer.step(4)
    realizer.move_object("cup", (0, 0, 0))
    realizer.move_object("cup", (0, 0, 1))
    step = realizer.step(0.5)
    assert ["in the hand" in each.message for each in heard([step], WarningFeedback)] == [True]

    def from_wrist(frame, skeleton):
        (cup,) = (pose for pose in frame.objects if pose.id == "cup")
        return cup.position - skeleton.pose(frame.rotations, frame.root)[1][JOINT_INDEX["r_wrist"]]

    frame, adult = step.frames[0], realizer.stage.characters[0].skeleton
    child = Skeleton(adult.offsets * 0.7)
    assert np.linalg.norm(from_wrist(frame, adult)) < 0.15
    assert from_wrist(refitted(frame, adult, child), child) == pytest.approx(from_wrist(frame, adult), abs=1e-5)
