import numpy as np
import pytest
from pytest import approx

from performing import needs_shared, perform


def play(lexeme, manner="", **settings):
    take = perform(f'<gesture id="g" lexeme="{lexeme}" {manner}/>', idle="none", **settings)
    assert not take.warnings
    return take


def stroke(take):
    syncs = take.syncs("g")
    return take.place("r_wrist")[take.during(syncs["strokeStart"], syncs["strokeEnd"])]


def top_speed(take):
    return np.linalg.norm(np.diff(stroke(take), axis=0), axis=1).max()


@pytest.mark.parametrize("extent", [0.5, 1.6])
def test_extent_scales_the_movement(extent):
    sizes = [np.ptp(stroke(play("beat", manner))[:, 1]) for manner in ("", f'extent="{extent}"')]
    assert sizes[1] / sizes[0] == approx(extent, rel=0.15)


def test_speed_scales_the_time_down_to_what_an_arm_can_do():
    slow, usual, quickest = (play("offer", f'speed="{speed}"').syncs("g")["end"] for speed in (0.5, 1, 3))
    assert slow == approx(2 * usual, rel=0.05)
    assert usual / 3 < quickest < 0.7 * usual


def test_power_sharpens_the_stroke_and_puts_the_head_behind_it():
    weak, usual, strong = (play("beat", f'power="{power}"') for power in (0, 1, 2))
    assert top_speed(weak) < 0.8 * top_speed(usual) < 0.72 * top_speed(strong)
    assert strong.pitch("skullbase").max() > usual.pitch("skullbase").max() + 3


def test_fluidity_pauses_round_the_stroke_or_keeps_the_hand_up():
    syncs = play("beat", 'fluidity="0"').syncs("g")
    assert syncs["strokeStart"] - syncs["ready"] > 0.2

    def lowest(fluidity):
        take = perform(
            "".join(f'<gesture id="g{n}" lexeme="beat" stroke="{n}" fluidity="{fluidity}"/>' for n in (1, 4))
        )
        return take.place("r_wrist")[take.during(1, 4), 1].min()

    assert lowest(2) > lowest(1) + 0.1


def test_repetition():
    height = stroke(play("beat", 'repetition="3"'))[:, 1]
    assert np.count_nonzero(np.diff((height < height.mean()).astype(int)) == 1) == 3


def test_a_characters_manner_multiplies_a_gestures(tmp_path):
    (scene := tmp_path / "s.toml").write_text("[characters.ada.expressivity]\nspeed = 0.5\nextent = 1.5")
    both = play("beat", 'speed="2"', scene=scene)
    assert both.rotations == approx(play("beat", 'extent="1.5"').rotations)


@needs_shared
@pytest.mark.parametrize("lexeme", ["beat", "wave", "clap", "shrug", "bow", "think", "circle", "pointing_to"])
@pytest.mark.parametrize(
    "manner",
    ['extent="2" speed="3" power="2" fluidity="2" repetition="2"', 'extent="0.3" speed="3" power="0" fluidity="0"'],
)
def test_no_manner_breaks_human_limits(lexeme, manner):
    assert not play(lexeme, manner).faults()
