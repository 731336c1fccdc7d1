"""Objects that change, emitted data, and looks that keep up with both."""

import numpy as np
import pytest

from ecakit_core.feedback import Emission
from performing import bml, needs_shared, perform

SWEEP = '<ecakit:object id="o" target="bluebox" position="-0.6 1.7 0.8" start="1" end="3"/>'
BALL = '<ecakit:object id="o" target="ball" shape="sphere" size="0.2" color="1 0 0" position="0.5 1.4 1" start="0.5"/>'


def test_an_object_moves_between_its_sync_points_and_is_reported_only_then():
    take = perform(SWEEP, seconds=4)
    path = take.path("bluebox")
    assert path[take.during(0, 1)] == pytest.approx(np.tile([0.6, 1.1, 0.7], (61, 1)))
    assert path[take.at(2)] == pytest.approx([0, 1.4, 0.75])
    assert path[-1] == pytest.approx([-0.6, 1.7, 0.8])
    told = take.times[[bool(frame.objects) for frame in take.frames]]
    assert told[0] == 0 and told[1] > 1 and told[-1] < 3.02


def test_an_interrupted_object_stays_where_it_has_come():
    take = perform(SWEEP, later=[(2, "b")], seconds=6)
    assert take.path("bluebox")[-1] == pytest.approx([0, 1.4, 0.75])


def test_an_added_object_comes_once_with_its_looks_and_can_be_a_target():
    take = perform(BALL + '<gaze id="g" target="ball" start="o:end"/>')
    (first,) = [pose for frame in take.frames for pose in frame.objects if pose.id == "ball"]
    assert (first.looks.shape, first.looks.size, first.looks.color) == ("sphere", (0.2, 0.2, 0.2), (1, 0, 0))
    assert take.poses("ball")[take.at(0.45)] is None and not take.warnings
    assert take.eye_miss(first.position)[take.at(take.syncs("g")["relax"] - 0.05)] < 2


def test_a_later_block_finds_what_an_earlier_one_will_add_unless_that_is_interrupted():
    script = bml(BALL, "a") + bml('<pointing id="p" target="ball"/>', "b", "APPEND")
    take = perform(script)
    assert take.finger_miss("l", (0.5, 1.4, 1))[take.at(take.syncs("p")["stroke"])] < 2
    (warning,) = perform(script, later=[(0.2, "a")]).warnings
    assert warning.type == "NO_SUCH_TARGET" and '"ball"' in warning.message


def test_hiding_and_showing():
    switch = '<ecakit:object id="{0}" target="redball" visible="{0}" start="{1}"/>'.format
    take = perform(switch("false", 0.5) + switch("true", 1))
    assert [take.poses("redball")[take.at(time)].visible for time in (0.4, 0.6, 1.1)] == [True, False, True]


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ('target="bluebix" visible="false"', 'did you mean "bluebox"'),
        ('target="new" shape="box"', "give its shape and position"),
        ('target="ada" position="1 0 0"', "moves by <locomotion>"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(attributes, cause):
    (warning,) = perform(f'<ecakit:object id="o" {attributes}/>').warnings
    assert cause in warning.message


def test_a_script_adds_no_more_objects_than_a_scene_may_have(tmp_path):
    scene = tmp_path / "full.toml"
    scene.write_text("".join(f"[objects.o{number}]\nposition = [{number}, 0, 9]\n" for number in range(999)))
    add = '<ecakit:object id="{0}" target="{0}" shape="box" position="0 0 5" start="{1}"/>'.format
    take = perform(add("last", 0) + add("more", 0.1), scene=scene)
    (warning,) = take.warnings
    assert warning.id == "b:more" and "there are 1,000 objects already" in warning.message
    assert take.poses("last")[-1].visible


@pytest.mark.parametrize(
    "look", ['<gaze id="g" target="bluebox" start="0" end="5"/>', '<gazeShift id="g" target="bluebox"/>']
)
def test_the_eyes_follow_a_moving_object(look):
    take = perform(SWEEP + look, idle="none", seconds=4)
    assert take.eye_miss(take.path("bluebox"))[take.during(0.8, 4)].max() < 2


@needs_shared
def test_the_eyes_follow_an_object_that_a_tracker_moves():
    def report(n):
        place = f"{0.6 * np.cos(n / 20):.3f} {1.1 + 0.005 * n:.3f} 0.7"
        return 1 + n / 30, bml(f'<ecakit:object id="o" target="bluebox" position="{place}"/>', f"m{n}")

    take = perform('<gazeShift id="g" target="bluebox"/>', later=[report(n) for n in range(60)], idle="none", seconds=4)
    miss = take.eye_miss(take.path("bluebox"))
    assert miss[take.during(1, 3)].max() < 8 and miss[-1] < 1
    assert take.yaw("skullbase")[take.at(2.9)] < -15 and not take.faults()


def test_a_look_follows_for_longer_than_it_is_planned_ahead_and_alike_at_any_frame_rate():
    script = SWEEP.replace('start="1" end="3"', 'start="10" end="40"') + '<gazeShift id="g" target="bluebox"/>'
    slow, fast = (perform(script, idle="none", fps=fps, seconds=40.9) for fps in (2, 10))
    assert fast.eye_miss(fast.path("bluebox"))[fast.during(1, 41)].max() < 1
    assert slow.rotations[:80] == pytest.approx(fast.rotations[:400:5], abs=2e-4)


def test_emitted_xml_reaches_frames_and_feedback_at_its_sync_point():
    data = '<door state="open">a &amp; b</door>'
    speech = '<speech id="s"><text>Open <sync id="x"/> sesame.</text></speech>'
    take = perform(f'{speech}<ecakit:emit id="e" start="s:x">{data}</ecakit:emit>')
    ((time, event),) = [(frame.time, event) for frame in take.frames for event in frame.events]
    (emission,) = [message for message in take.feedback if isinstance(message, Emission)]
    assert (event.name, event.data, emission.data) == ("emit", data, data)
    assert emission.global_time == take.syncs("s")["x"] and 0 <= time - emission.global_time < 1 / 60


def test_an_interrupted_emit_is_not_delivered():
    take = perform('<ecakit:emit id="e" start="1"><x/></ecakit:emit>', later=[(0.5, "b")], seconds=1.5)
    assert not any(frame.events for frame in take.frames)


@pytest.mark.parametrize(("ties", "start"), [('end="5"', 0), ('start="1" end="5"', 1)])
def test_following_fills_the_time_until_its_end(ties, start):
    move = '<object id="o" target="bluebox" position="-1 1.1 3.5" start="0.3" end="3"/>'
    take = perform(f'{move}<locomotion id="l" target="bluebox" steering="FOLLOW" distance="1" {ties}/>', fps=5)
    assert take.syncs("l") == pytest.approx({"start": start, "end": 5})
    assert np.hypot(*(take.place("HumanoidRoot")[-1, ::2] - (-1, 3.5))) < 1.5
