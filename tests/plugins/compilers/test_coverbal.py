"""EVA's co-verbal events."""

import numpy as np
import pytest
from pytest import approx

from ecakit_core.rig import JOINT_INDEX
from performing import FPS, ROOT, angle, needs_shared, perform

EVENT_A = ROOT / "examples" / "idea.bml"


def event(*groups):
    steps = "".join(f"<parallel>{group}</parallel>" for group in groups)
    return perform(f'<coverbal id="e"><sequence>{steps}</sequence></coverbal>', idle="none")


def moving(take, values):
    """From the last frame before the values change to the first after they stop, up to `relax`."""
    until = take.at(take.syncs("revelation")["relax"])
    changed = np.flatnonzero(np.abs(np.diff(values[:until], axis=0)).reshape(until - 1, -1).max(1) > 2e-5)
    return take.times[changed[0]], take.times[changed[-1] + 1]


def test_event_a_moves_each_part_in_its_own_time():
    take = perform(EVENT_A, idle="none")
    assert not take.warnings
    local = {name: take.rotations[:, index] for name, index in JOINT_INDEX.items()}
    expected = [
        (local["skullbase"], 0, 0.5),
        (take.weight("mouthSmileLeft"), 0, 0.5),
        (local["r_ring2"], 0.4, 0.7),
        (local["r_elbow"], 0.4, 0.967),
        (local["l_ring2"], 0.4, 1.567),
        (local["l_elbow"], 0.4, 1.567),
    ]
    for values, start, end in expected:
        assert moving(take, values) == approx((start, end), abs=1.5 / FPS)
    assert take.syncs("revelation")["ready"] == approx(1.567)
    assert angle((take.place("r_index3") - take.place("r_index1"))[take.at(1.2)], [0, 1, 0]) < 25


@needs_shared
def test_event_a_keeps_to_human_limits():
    assert not perform(EVENT_A).faults()


@pytest.mark.parametrize(
    ("curve", "shares"),
    [
        ("linear", [0.25, 0.5, 0.75]),
        ("hermite", [0.156, 0.5, 0.844]),
        ("sinerp", [0.383, 0.707, 0.924]),
        ("coserp", [0.076, 0.293, 0.617]),
        ("0 0.8 0.3 0.6 1", [0.8, 0.3, 0.6]),
    ],
)
def test_curves(curve, shares):
    take = event(f'<step part="head" shape="30 0 0" duration="4" curve="{curve}"/>')
    assert take.yaw("skullbase")[[take.at(time) for time in (1, 2, 3, 4)]] / 30 == approx([*shares, 1], abs=0.02)


def test_a_group_waits_for_the_holds_of_the_one_before():
    take = event(
        '<step part="right_arm" shape="stop" duration="0.7" hold="0.8"/>'
        '<step part="torso" shape="0 8 0" duration="0.8"/>',
        '<step part="right_arm" shape="rest" delay="0.5" duration="1"/>',
    )
    assert not take.warnings
    assert take.syncs("e")["ready"] == approx(3)
    wrist = take.place("r_wrist")
    assert wrist[take.at(0.8)] == approx(wrist[take.at(2)], abs=1e-3)
    assert wrist[take.at(3), 1] < wrist[take.at(2), 1] - 0.25
    assert take.pitch("vt6")[take.at(3)] == approx(8, abs=0.1)


def test_a_step_too_quick_for_a_person_is_slowed_with_a_warning():
    take = event('<step part="right_arm" shape="wave" duration="0.1"/>')
    assert "quicker than a person" in take.warnings[0].message
    assert take.syncs("e")["ready"] > 0.25
