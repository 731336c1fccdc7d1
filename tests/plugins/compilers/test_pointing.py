import numpy as np
import pytest

from performing import FPS, bml, perform


def targets(count, seed):
    """All over the space in front of the body, from within reach to across a room."""
    random = np.random.default_rng(seed)
    across, ahead = random.choice([0.5, 2, 5], count), random.choice([0.25, 0.4, 0.8, 3], count)
    return np.stack([random.uniform(-1, 1, count) * across, random.uniform(0, 2.6, count), ahead], 1).round(2).tolist()


def written(target):
    return " ".join(map(str, target))


@pytest.mark.parametrize("target", targets(20, seed=1), ids=written)
@pytest.mark.parametrize(("mode", "sides"), [("LEFT_HAND", "l"), ("RIGHT_HAND", "r")])
def test_the_finger_stays_on_its_target(target, mode, sides):
    take = perform(f'<pointing id="p" target="{written(target)}" mode="{mode}"/>')
    syncs = take.syncs("p")
    assert take.finger_miss(sides, target)[take.during(syncs["stroke"], syncs["relax"])].max() < 2


@pytest.mark.parametrize("influence", ["EYES", "HEAD", "NECK", "SHOULDER", "WAIST", "WHOLE"])
@pytest.mark.parametrize("target", [*targets(8, seed=2), [-0.45, 2.5, 0.2], [0, 0, 0.2], [3, 1.5, 0.05]], ids=written)
def test_each_eye_stays_on_its_target_through_a_nod(target, influence):
    take = perform(
        f'<gaze id="z" target="{written(target)}" influence="{influence}"/>'
        '<head id="h" lexeme="NOD" amount="0.3" start="z:ready"/>'
    )
    syncs = take.syncs("z")
    assert take.eye_miss(target)[take.during(syncs["ready"], syncs["relax"])].max() < 2


def test_the_nearer_hand_points():
    for target, side, other in (("bluebox", "l", "r"), ("redball", "r", "l")):
        take = perform(f'<pointing id="p" target="{target}"/>')
        assert np.ptp(take.place(f"{side}_wrist")[:, 2]) > 0.2 > np.ptp(take.place(f"{other}_wrist")[:, 2])


def test_the_finger_keeps_its_aim_while_the_trunk_turns_away():
    take = perform(
        '<pointing id="p" target="bluebox" relax="4"/><gaze id="z" target="redball" influence="WAIST" start="1.2"/>'
        '<posture id="lean" start="1"><pose part="WHOLEBODY" lexeme="LEANING_FORWARD"/></posture>'
    )
    assert take.finger_miss("l", [0.6, 1.1, 0.7])[take.during(take.syncs("p")["stroke"], 4)].max() < 2


@pytest.mark.parametrize("avatar", ["ada", "mannequin"])
def test_a_character_that_is_moved_and_turned_still_aims(avatar, tmp_path):
    (scene := tmp_path / "s.toml").write_text(
        f'[characters.a]\navatar = "{avatar}"\nposition = [2, 0, 1]\nfacing = 120'
    )
    take = perform('<pointing id="p" target="3 1.8 -1"/><gaze id="z" target="3 1.8 -1"/>', scene=scene)
    frame = take.at(take.syncs("p")["stroke"] + 0.3)
    assert take.finger_miss("l", [3, 1.8, -1])[frame] < 2
    assert take.eye_miss([3, 1.8, -1])[frame] < 2


@pytest.mark.parametrize("fps", [30, FPS])
def test_the_arm_is_fully_out_on_the_word(fps):
    take = perform(
        '<speech id="s"><text>Please look at <sync id="w"/>that.</text></speech>'
        '<pointing id="p" target="bluebox" stroke="s:w"/>',
        idle="none",
        fps=fps,
    )
    gap = np.linalg.norm(take.place("l_index3") - [0.6, 1.1, 0.7], axis=1)
    arrived = take.times[np.argmax(gap < gap.min() + 0.0005)]
    assert abs(arrived - take.syncs("s")["w"]) <= 1 / fps


@pytest.mark.parametrize(
    "arriving",
    ['<faceLexeme id="f" lexeme="joy"/>', '<gaze id="z" target="bluebox"/>', '<gesture id="g" lexeme="beat"/>'],
)
def test_blocks_that_keep_arriving_do_not_spoil_the_aim(arriving):
    later = [(n / 20, bml(arriving, f"later{n}", "APPEND")) for n in range(1, 24)]
    take = perform('<pointing id="p" target="redball"/>', later=later, seconds=2)
    syncs = take.syncs("p")
    assert take.finger_miss("r", [-0.6, 1.1, 0.7])[take.during(syncs["stroke"], syncs["relax"])].max() < 2
