import numpy as np
import pytest
from pytest import approx

from ecakit_motor._sketch.gesticon import load_gesticon
from performing import angle, bml, needs_shared, perform

NAMES = [entry.name for entry in load_gesticon().entries]


def gesture(lexeme, more="", id="g"):
    return f'<gesture id="{id}" lexeme="{lexeme}" {more}/>'


def speed(take, joint):
    return np.linalg.norm(np.gradient(take.place(joint), take.times, axis=0), axis=1)


@pytest.mark.parametrize("fps", [30, 60])
@pytest.mark.parametrize("text", ['<sync id="w"/>Now, please.', 'I would like it <sync id="w"/>now, please.'])
def test_a_beat_lands_within_a_frame_of_its_word(text, fps):
    take = perform(f'<speech id="s"><text>{text}</text></speech>' + gesture("BEAT", 'stroke="s:w"'), fps=fps)
    syncs = take.syncs("g")
    height = np.where(take.during(syncs["ready"], syncs["relax"]), take.place("r_wrist")[:, 1], np.inf)
    assert abs(take.times[height.argmin()] - take.syncs("s")["w"]) <= 1 / fps
    assert take.place("r_wrist")[take.at(syncs["strokeStart"]), 1] - height.min() > 0.06


def test_the_left_hand_mirrors_the_right():
    left, right = (perform(gesture("me", f'mode="{side}_HAND"'), idle="none") for side in ("LEFT", "RIGHT"))
    assert left.place("l_index3") * [-1, 1, 1] == approx(right.place("r_index3"), abs=1e-4)


def test_both_hands():
    take = perform(gesture("stop", 'mode="BOTH_HANDS"'))
    frame = take.at(take.syncs("g")["stroke"])
    assert max(angle(take.axis(f"{side}_wrist", [0, -1, 0])[frame], [0, 0, 1]) for side in "lr") < 20


def test_the_fingers_trail_the_arm_and_the_retraction_is_slowest():
    take = perform(gesture("thumbs_up"), idle="none")
    syncs, third = take.syncs("g"), take.at(take.syncs("g")["ready"] / 3)
    height = take.place("r_wrist")[:, 1]
    curl = angle(take.axis("r_wrist", [1, 0, 0]), take.axis("r_ring1", [1, 0, 0]))
    done = [(values[third] - values[0]) / (values[take.at(syncs["stroke"])] - values[0]) for values in (height, curl)]
    assert done[0] > 2 * done[1]
    wrist = speed(take, "r_wrist")
    assert wrist[take.during(syncs["relax"], syncs["end"])].max() < wrist[take.during(0, syncs["ready"])].max()


def test_close_gestures_flow_and_distant_ones_rest_between():
    def lowest_between(gap):
        take = perform(gesture("BEAT", 'stroke="1"', "one") + gesture("BEAT", f'stroke="{1 + gap}"', "two"))
        assert not take.warnings
        assert np.ptp(take.place("l_wrist")[:, 1]) < 0.03
        return take.place("r_wrist")[take.during(1, 1 + gap), 1].min() - take.place("r_wrist")[0, 1]

    assert lowest_between(0.7) > 0.15
    assert lowest_between(1.6) > 0.12
    assert lowest_between(4) < 0.02


def test_repeats_differ_a_little():
    take = perform(gesture("stop", 'stroke="1"', "one") + gesture("stop", 'stroke="5"', "two"), idle="none")
    assert 0.001 < np.linalg.norm(take.place("r_wrist")[take.at(1)] - take.place("r_wrist")[take.at(5)]) < 0.03


@needs_shared
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("mode", ["LEFT_HAND", "RIGHT_HAND"])
def test_every_gesture_keeps_to_human_limits(name, mode):
    take = perform(gesture(name, f'mode="{mode}"'))
    assert not take.warnings
    assert not take.faults()


@needs_shared
@pytest.mark.parametrize("seed", range(30))
def test_interruption_and_replacement_keep_to_human_limits(seed):
    random = np.random.default_rng(seed)
    first, second = (
        gesture(name) + '<gaze id="z" target="redball" influence="WAIST"/>' for name in random.choice(NAMES, 2)
    )
    then = "b" if seed % 2 else bml(second, "two", "REPLACE")
    assert not perform(first, later=[(random.uniform(0.1, 1.8), then)], seconds=4).faults()
