import os

import numpy as np
import pytest
from pytest import approx

from performing import GESTICON, angle, bml, needs_shared, perform

NAMES = [entry.name for entry in GESTICON]
HANDS = ("LEFT_HAND", "RIGHT_HAND")
# Both hands and all 500 pairs take five minutes, which CI does not have.
FULL = bool(os.environ.get("ECAKIT_TEST_FULL"))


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
@pytest.mark.parametrize(
    ("name", "mode"), [(name, mode) for n, name in enumerate(NAMES) for mode in (HANDS if FULL else [HANDS[n % 2]])]
)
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


def test_the_gesticon_is_large_and_every_entry_is_described():
    assert len(GESTICON) >= 120
    assert len({entry.form for entry in GESTICON}) == len(GESTICON)
    names = [name for e in GESTICON for name in {n.replace("_", "") for n in (e.name, *e.aliases, *e.left, *e.right)}]
    assert [name for name in set(names) if names.count(name) > 1] == []
    assert [e.name for e in GESTICON if not (e.meaning and e.category and e.functions and (e.aliases or e.left))] == []


def test_a_parameter_takes_a_word_or_a_number():
    def gap(value):
        take = perform(f'<gesture id="g" lexeme="size"><param name="size" value="{value}"/></gesture>', idle="none")
        assert not take.warnings
        return (take.place("l_middle1") - take.place("r_middle1"))[take.at(take.syncs("g")["relax"]), 0]

    assert gap("small") + 0.1 < gap("medium") < gap("large") - 0.1
    assert gap("60") - gap("30") == approx(0.3, abs=0.04)


@pytest.mark.parametrize(
    ("param", "cause"), [('name="sise" value="small"', 'did you mean "size"'), ('name="size" value="lage"', '"large"')]
)
def test_a_misspelled_parameter_is_named(param, cause):
    take = perform(f'<gesture id="g" lexeme="size"><param {param}/></gesture>', fps=5)
    assert cause in take.warnings[0].message
    assert take.syncs("g")


def test_an_alias_can_pick_the_hand():
    for lexeme, side, sign in (("turn_left", "l", 1), ("turn_right", "r", -1)):
        take = perform(gesture(lexeme, 'mode="RIGHT_HAND"'))
        syncs = take.syncs("g")
        across = take.place(f"{side}_middle3")[[take.at(syncs["strokeStart"]), take.at(syncs["strokeEnd"])], 0]
        assert sign * np.diff(across)[0] > 0.1


@needs_shared
@pytest.mark.parametrize("batch", range(20 if FULL else 2))
def test_pairs_at_random_spacings_keep_to_human_limits(batch):
    random = np.random.default_rng(batch)
    for _ in range(25):
        names, modes = random.choice(NAMES, 2), random.choice(["", 'mode="LEFT_HAND"', 'mode="RIGHT_HAND"'], 2)
        after = f'strokeStart="one:strokeEnd+{random.uniform(0.15, 2.2):.2f}"'
        script = gesture(names[0], modes[0], "one") + gesture(names[1], f"{modes[1]} {after}", "two")
        take = perform(script, seed=batch)
        assert all("busy" in warning.message for warning in take.warnings), script
        assert not take.faults(), script
